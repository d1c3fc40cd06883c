from tests.games.gempunks.yard import BESIDE, HOLD, get_fighter, play_moves, start_fight
from tests.support import get_closed_reason, get_open_ids


def test_a_capture_from_grapple_to_escape():
    fight = start_fight({"main_hand": "rope"}, BESIDE | {"legerdemain": 3})
    assert "in a grapple" in get_closed_reason(fight, "tie-up")
    fight = play_moves(
        fight.apply("heavy-attack", using="grapple", dice=HOLD), "end-turn", "end-turn"
    )
    fight = play_moves(fight.apply("tie-up", dice=[*HOLD, 5]), "end-turn")
    assert (get_fighter(fight, "Foe").hp, get_fighter(fight, "Foe").bonds.escape) == (5, 8)
    assert "paralyzed" in get_closed_reason(fight, "move")
    assert "move" in get_open_ids(fight.apply("escape", dice=[5]))
    held = fight.apply("escape", dice=[4])
    assert "escape" not in get_open_ids(held)
    assert "captured" in play_moves(held, "end-turn", "end-turn", "end-turn").why
