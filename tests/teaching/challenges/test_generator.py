"""Generated challenges."""

from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import rulebook
from rulebook.checkpoints import use_monitor
from rulebook.game.moves import Move
from rulebook.teaching.challenges import duels, generator, offers
from rulebook.teaching.challenges.gamble import SolverCache
from rulebook.teaching.challenges.goals import Deadline, Objective, build_goal
from rulebook.teaching.challenges.position import (
    ChallengeSpec,
    FightPosition,
    PositionChallenge,
    format_offer,
)
from rulebook.teaching.exercises.exercise import StableRandom
from widgets.cli.main import main

BOOK = rulebook.load()
COUNT = 5


@cache
def generate_set(game_id):
    return list(rulebook.generate_challenges(game_id, count=COUNT, seed=7).values())


@pytest.mark.slow
@pytest.mark.parametrize("game_id", BOOK.games)
def test_each_best_offer_leads_by_ten_points_and_the_answers_vary(game_id):
    challenges = generate_set(game_id)
    assert len(challenges) == COUNT
    for challenge in challenges:
        best, runner_up, *_ = sorted(challenge.chances().values(), reverse=True)
        assert best - runner_up >= Fraction(1, 10)
        assert challenge.offers[challenge.best[0]] not in challenge.entry.name
        assert challenge.verdict.count("%") >= 2
    assert max(Counter(c.best[0] for c in challenges).values()) <= COUNT / 2
    assert len({list(c.offers).index(c.best[0]) for c in challenges}) > 1
    assert len({c.entry.goal.kind for c in challenges}) > 1


def test_a_seed_gives_the_same_challenges_whatever_the_count():
    def generate_specs(count, seed):
        challenges = rulebook.generate_challenges("heroic-action", count=count, seed=seed)
        return [challenge.spec for challenge in challenges.values()]

    assert generate_specs(2, 7) == [c.spec for c in generate_set("heroic-action")[:2]]
    assert generate_specs(1, 8) != generate_specs(1, 7)


def test_a_chance_agrees_with_the_share_of_plays_that_meet_the_goal():
    challenge, play_count = generate_set("heroic-action")[0], 150
    for key, chance in challenge.chances().items():
        share = sum(challenge.play(key, seed).met for seed in range(play_count)) / play_count
        assert share == pytest.approx(chance, abs=0.13)


def test_a_deadline_of_one_action_has_the_odds_of_its_forecast():
    fight = rulebook.play(
        "fatewalker/high-noon",
        cast=[
            {"character": "rosa", "at": 4, "drawn": True},
            {"character": "slade", "at": 16, "first_tick": 9},
        ],
    )
    spec = ChallengeSpec(
        title="",
        situation="",
        position=FightPosition.from_fight(fight),
        objective=Objective(kind="meter", fighter="Slade", meter="damage", value=4),
        deadline=Deadline(fighter="Rosa", turn=0),
        offers={"shoot": {}, "go-prone": {}},
    )
    challenge = PositionChallenge(fight.game, spec, fight.rulings)
    damage = fight.forecast("shoot").changes["Slade"]["damage"]
    expected = sum(chance for points, chance in damage.items() if points >= 4)
    assert challenge.goal == "Deal Slade at least 4 damage before this action ends."
    assert challenge.chances() == {"shoot": pytest.approx(expected, abs=0.002), "go-prone": 0}


def test_a_move_that_leaves_the_best_one_open_is_not_offered_as_a_mistake():
    """The sparring partner would put out the fire after Aim, but a reader could Rush."""
    cast = [
        {"name": "Osk", "hp": 4, "burning": True, "x": 4.5, "y": 4.5},
        {"name": "Pike", "side": "foes", "x": 13.5, "y": 4.5},
    ]
    fight = rulebook.play("gempunks/own-table", cast=cast).apply("initiative", dice=[6, 1])
    goal = build_goal(fight, Objective(kind="hurt", fighter="Pike"), Deadline(fighter="Pike"))
    moves = [fight.get_position(Move(key)).pending_move.move for key in ("rush", "aim", "end-turn")]
    assert list(offers.select_offers(fight, goal, moves, SolverCache()).moves) == [
        "rush",
        "end-turn",
    ]


def list_plausible_ids(fight):
    return {move.id for move in offers.list_plausible_moves(fight, is_defence=False)}


@pytest.mark.parametrize("implants", [[], ["knife"]])
def test_a_move_is_plausible_only_if_it_is_of_use_against_the_foe(implants):
    cast = [
        {"name": "Osk", "main_hand": "sword", "x": 4.5, "y": 4.5},
        {"name": "Pike", "side": "foes", "implants": implants, "x": 5.5, "y": 4.5},
    ]
    fight = rulebook.play("gempunks/own-table", cast=cast).apply("initiative", dice=[6, 1])
    move_ids = list_plausible_ids(fight)
    assert "assault" in move_ids
    assert "cure" not in move_ids
    assert ("cut-out" in move_ids) == bool(implants)


@pytest.mark.parametrize(("weapon", "can_shoot"), [("sword", False), ("bow", True)])
def test_a_preparation_is_plausible_only_if_its_attack_is_open(weapon, can_shoot):
    cast = [
        {"character": "mira", "main_hand": weapon, "off_hand": "none", "column": 2, "row": 2},
        {"character": "thug", "column": 4, "row": 2},
    ]
    fight = rulebook.play("sojourner/first-fight", cast=cast)
    assert ("aim" in list_plausible_ids(fight)) == can_shoot
    assert "intimidate" in list_plausible_ids(fight)


def test_a_duel_states_and_varies_its_skill_dice():
    game, rng = BOOK.get_game("sojourner"), StableRandom("1")
    cast = [
        {"character": "mira", "column": 2, "row": 2},
        {"character": "thug", "column": 3, "row": 2},
    ]
    text = duels.describe_position(rulebook.play("sojourner/first-fight", cast=cast))
    assert "Mira: Finesse d10, Might d4, Reflex d8" in " ".join(text.split())
    sheets = duels.vary_cast(game, [{"finesse": 12, "might": 6}] * 30, rng)
    assert {sheet["finesse"] for sheet in sheets} == {10, 12}
    assert {sheet["might"] for sheet in sheets} == {4, 6, 8}


def test_an_offer_names_the_variant_of_its_move():
    cast = [{"character": "rosa", "at": 4, "drawn": True}, {"character": "slade", "at": 16}]
    options = offers.get_open_options(rulebook.play("fatewalker/high-noon", cast=cast))
    assert format_offer("called-shot", {}, options).startswith("Called Shot (A limb")
    assert format_offer("shoot", {}, options) == "Shoot"


def test_a_variation_has_the_same_answer_and_other_numbers():
    original = generate_set("heroic-action")[0]
    source = generator.ChallengeGenerator(original.game, original.rulings, 1)
    variation = source.vary_challenge(original.spec, original.idea.id)
    assert variation.best == original.best
    assert variation.start.cast != original.start.cast
    assert variation.chances() != original.chances()


@pytest.mark.slow
def test_challenges_follow_the_house_and_the_switches():
    book = rulebook.load(Path(__file__).parents[2] / "fixtures/house-1.yaml")
    name, switch = next(iter(book.get_game("gempunks").switches.items()))
    rulings = {name: next(option for option in switch.options if option != switch.default)}
    (challenge,) = rulebook.generate_challenges(
        "gempunks", count=1, seed=1, rulings=rulings, book=book
    ).values()
    assert challenge.start.game is book.get_game("gempunks")
    assert rulings.items() <= challenge.start.rulings.items()


def test_an_own_game_with_fights_has_challenges(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "brawl", "--fight"]) == 0
    book = rulebook.load(games=[tmp_path / "brawl"])
    challenges = rulebook.generate_challenges("brawl", count=4, seed=1, book=book).values()
    assert [len(challenge.best) for challenge in challenges] == [1] * 4
    assert all("strike" in c.offers for c in challenges if c.entry.goal.kind != "unhurt")


def test_a_search_that_finds_nothing_ends_with_a_message_and_can_be_paused(monkeypatch):
    class Monitor:
        checkpoint_count = 0

        def checkpoint(self):
            self.checkpoint_count += 1

    monkeypatch.setattr(offers, "_REQUIRED_LEAD", 2)
    monkeypatch.setattr(generator, "_MAX_WORK", 500)
    with use_monitor(monitor := Monitor()), pytest.raises(rulebook.MissingFeatureError, match="10"):
        rulebook.generate_challenges("heroic-action", count=1, seed=1)
    assert monitor.checkpoint_count


@pytest.mark.parametrize("arguments", [{"count": 0}, {"count": "many"}, {"seed": 1.5}])
def test_an_invalid_argument_is_named(arguments):
    with pytest.raises(rulebook.InputError, match=next(iter(arguments))):
        rulebook.generate_challenges("gempunks", **arguments)
