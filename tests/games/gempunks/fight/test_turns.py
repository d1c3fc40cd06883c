import rulebook
from tests.games.gempunks.yard import play_moves, start_fight
from tests.support import get_option


def test_each_side_shares_one_initiative_die_and_ties_go_by_lot():
    yard = rulebook.play("gempunks/guarded-yard")
    order = ("Wren", "Ash", "Cole", "Dunn", "Borin")
    assert yard.apply("initiative", dice=[2, 3]).state.order == order
    assert yard.apply("initiative", dice=[3, 3, 4]).state.order == order
    assert yard.apply("initiative", dice=[3, 3, 3]).state.order[:2] == ("Wren", "Borin")


def move_hal_to_goal():
    fight = start_fight({"x": 22.5, "y": 4}, {"main_hand": "shortbow"}, {"name": "Ivy"})
    return play_moves(fight, "open-door").apply("move", to="H1")


def test_reaching_the_goal_is_reported_and_ends_that_fighters_turns():
    fight = move_hal_to_goal()
    assert "Hal reaches the street, and is safe." in fight.result.text
    assert fight.actor == "Ivy"
    fight = play_moves(fight, "end-turn")
    assert "Hal" not in get_option(fight, "assault").params[0].options
    assert play_moves(fight, "end-turn").actor == "Ivy"


def test_one_who_is_safe_wins_when_the_last_friend_falls():
    fight = move_hal_to_goal().apply("gm:set-down", fighter="Ivy", value=True)
    assert fight.why == "The heroes win: Hal reached the street, leaving Ivy behind."
