from tests.games.fatewalker.support import make_faces, start_duel, start_gunfight


def get_hinted_move(fight):
    move = fight.hint().move
    return move.id, dict(move.params)


def test_a_gunfighter_is_sent_to_good_cover():
    fight = start_duel({"weapon": "revolver", "drawn": True}, {"weapon": "revolver", "at": 16})
    assert get_hinted_move(fight) == ("take-cover", {"cover": "90"})


def test_an_empty_weapon_is_reloaded_and_not_aimed():
    assert get_hinted_move(start_gunfight("bow").apply("shoot"))[0] == "reload"


def test_the_foe_who_is_nearest_to_yielding_is_attacked():
    fight = start_duel({}, {}, {"name": "Cy", "side": "foes", "at": 3, "limit": 5})
    assert get_hinted_move(fight)[1] == {"target": "Cy"}


def test_a_hopeless_defence_is_not_paid_for():
    assert (
        get_hinted_move(start_duel({"prowess": 9}).apply("strike", dice=make_faces(9, 9)))[0]
        == "no-reaction"
    )
    assert (
        get_hinted_move(start_duel({}, {"limit": 2}).apply("strike", dice=make_faces(2, 4)))[0]
        != "no-reaction"
    )


def test_a_fighter_whose_blows_are_weak_spends_ticks_on_a_dodge():
    assert get_hinted_move(start_duel().apply("strike", dice=make_faces(2, 4)))[0] == "dodge"
