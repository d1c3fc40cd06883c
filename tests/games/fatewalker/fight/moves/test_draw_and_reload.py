from tests.games.fatewalker.support import make_faces, start_gunfight
from tests.support import get_closed_reason


def test_ammunition_runs_out_and_a_reload_can_fail():
    fight = start_gunfight("carbine", ranged=4).apply("full-auto")
    assert "holds 10" in get_closed_reason(fight, "full-auto")
    assert fight.apply("reload", dice=make_faces(0, 4)).state["Ann"].rounds == 10
    assert fight.apply("reload", dice=make_faces(1, 4)).state["Ann"].rounds == 30


def test_a_fumbled_draw_must_be_fetched():
    fight = start_gunfight(drawn=False).apply("quick-draw", dice=[6, 9, 9, 9])
    assert "3 m away" in get_closed_reason(fight, "draw-weapon")
