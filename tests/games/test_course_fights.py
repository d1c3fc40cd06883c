"""Each course's fight needs the moves that the course teaches."""

from functools import partial

import pytest

import rulebook
from rulebook.book.links import FightLink
from rulebook.game.moves import Move
from tests.games import course_fights as strategies
from tests.views.driver import ViewDriver

SEEDS = range(20_000, 20_100)
MIN_PLAN_WIN_RATE = 0.65
MIN_LEAD = 0.10
"""The scenes are designed for a lead of 0.15. The difference allows for the error of 100 seeds."""

# For each game: the taught plan, and the most successful strategy that repeats one attack.
STRATEGIES = {
    "fatewalker": (
        strategies.list_fatewalker_plan_moves,
        partial(strategies.list_fatewalker_repeat_moves, "martial-strike", ()),
    ),
    "gempunks": (
        strategies.list_gempunks_plan_moves,
        partial(strategies.list_gempunks_repeat_moves, "assault", Move("move", {"to": "Cutpurse"})),
    ),
    "heroic-action": (
        strategies.list_heroic_action_plan_moves,
        lambda _: ["attack", "dodge", "pass"],
    ),
    "sojourner": (strategies.list_sojourner_plan_moves, lambda _: ["strike", "dodge", "end-turn"]),
}


@pytest.mark.parametrize("game_id", STRATEGIES)
def test_the_taught_plan_beats_repeating_one_attack(game_id):
    plan_rate, repeat_rate = (
        strategies.compute_win_rate(game_id, strategy, SEEDS) for strategy in STRATEGIES[game_id]
    )
    assert plan_rate >= MIN_PLAN_WIN_RATE
    assert plan_rate - repeat_rate >= MIN_LEAD


@pytest.mark.parametrize("game_id", STRATEGIES)
def test_the_panel_keeps_the_storage_key_of_the_scene_that_it_replaces(game_id):
    book = rulebook.load()
    for key, expected in (("course-fight", f"{game_id}/first-fight"), ("first-fight", None)):
        panel = ViewDriver(FightLink.from_fight(book, book.play(f"{game_id}/{key}"), "heroes"))
        assert panel.page.select_one("[data-scene]").get("data-storage-key") == expected


def list_hinted_moves(game_id, seed):
    fight, move_ids = rulebook.play(f"{game_id}/course-fight", seed=seed), []
    while not fight.over:
        is_hero = fight.side_of(fight.actor) == "heroes"
        move = fight.hint().move if is_hero else fight.spar()
        if is_hero and not fight.pending:
            move_ids.append(move.id)
        fight = fight.apply(move)
    return move_ids


@pytest.mark.parametrize(
    ("game_id", "expected_ids"),
    [
        ("fatewalker", {"hold-action", "let-pass", "block", "martial-strike"}),
        ("gempunks", {"melee-guard", "guard-attack", "aim", "assault"}),
        ("heroic-action", {"storm-of-the-tiger", "hard-lessons", "dodge"}),
        ("sojourner", {"rally", "feint", "strike"}),
    ],
)
def test_hints_follow_the_taught_plan(game_id, expected_ids):
    hinted_ids = {move_id for seed in range(8) for move_id in list_hinted_moves(game_id, seed)}
    taught_ids = rulebook.play(f"{game_id}/course-fight").scene.taught_moves
    assert expected_ids <= hinted_ids <= {*taught_ids, "pass"}


def test_the_review_compares_a_move_only_with_a_taught_hint():
    fight = rulebook.play("fatewalker/course-fight")
    assert fight.apply("begin-movement").find_decision(0).hint_label == "Hold Action"
    prone_fight = fight.apply("gm:set-prone", fighter="Ren", value=True)
    prone_fight = prone_fight.apply("gm:place", fighter="Ren", at=5)
    assert prone_fight.hint().move.id not in fight.scene.taught_moves
    assert prone_fight.apply("hold-action").find_decision(2) is None
