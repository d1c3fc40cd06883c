from tests.games.fatewalker.support import get_pool_sizes, make_faces, start_duel
from tests.support import get_closed_reason, get_open_ids, get_option


def test_a_grapple_pins_both_until_a_slip():
    fight = start_duel().apply("grapple", dice=make_faces(2, 4)).apply("no-reaction")
    assert all(
        "grapple with Ann" in get_closed_reason(fight, move) for move in ("kick", "begin-movement")
    )
    assert "elbow-strike" in get_open_ids(fight)
    fight = fight.apply("slip", dice=make_faces(2, 4))
    assert get_open_ids(fight) == {"no-reaction", "grapple"}
    assert fight.apply("grapple", dice=make_faces(2, 4)).state["Bob"].clinch
    assert not any(f.clinch for f in fight.apply("grapple", dice=make_faces(1, 4)).state.fighters)


def test_a_sweep_is_the_way_up_from_a_takedown():
    fight = start_duel().apply("takedown", dice=make_faces(2, 4)).apply("no-reaction")
    assert all(fighter.prone for fighter in fight.state.fighters)
    assert get_closed_reason(fight, "stand-up")
    bob = fight.apply("sweep", dice=make_faces(2, 4)).apply("no-reaction").state["Bob"]
    assert (bob.prone, bob.clinch) == (False, None)


def test_a_lock_leaves_only_a_slip():
    fight = start_duel({"unarmed": 4}).apply("hold", dice=make_faces(2, 4)).apply("no-reaction")
    assert "only Slip" in get_closed_reason(fight, "headbutt")


def test_a_charge_runs_in_and_can_be_thrown():
    fight = start_duel({"at": 0}, {"at": 6}).apply("charge", dice=make_faces(2, 4))
    ann = fight.apply("defensive-throw", dice=make_faces(3, 4)).state["Ann"]
    assert (ann.at, ann.tick, ann.prone) == (5, 1 + 8 + 3, True)


def test_unarmed_attacks_work_while_armed_but_a_grapple_needs_both_hands():
    armed = {"weapon": "club", "drawn": True}
    fight = start_duel(armed, armed)
    assert get_pool_sizes(fight.apply("strike").result)[0] == 4
    assert get_pool_sizes(fight.apply("grapple").result) == [1]
    fight = fight.apply("swing", dice=make_faces(2, 4))
    assert "block-weapon" in get_open_ids(fight)
    assert "no answer to the club" in get_closed_reason(fight, "block")


def test_any_blow_that_reaches_can_be_a_called_shot():
    assert "trip-kick" in get_option(start_duel(), "unarmed-called-shot").params[1].options
    apart = get_option(start_duel({}, {"at": 7}), "unarmed-called-shot")
    assert list(apart.params[1].options) == ["leap-kick"]
