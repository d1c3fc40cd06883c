from tests.games.fatewalker.support import get_pool_sizes, start_duel, start_gunfight
from tests.support import get_closed_reason, get_open_ids


def test_cover_must_be_near_and_takes_dice_from_a_shot():
    assert "within 2 m" in get_closed_reason(start_duel({"at": 5}), "take-cover")
    fight = start_duel({}, {"weapon": "revolver", "drawn": True, "at": 12}).apply(
        "take-cover", cover="90"
    )
    assert get_pool_sizes(fight.apply("shoot").result) == [1]


def test_picking_a_weapon_up_does_not_undercut_readying_it():
    fight = start_gunfight("carbine").apply("drop-object")
    assert fight.apply("draw-weapon").result.facts["ticks"] == 5
    fight = fight.apply("pick-up-object")
    assert "not ready" in get_closed_reason(fight, "shoot")
    assert fight.apply("draw-weapon").result.facts["ticks"] == 5 - 1
    assert "drop-object" in get_open_ids(fight)
