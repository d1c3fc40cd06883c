from tests.games.fatewalker.support import compute_odds, create_pool, make_faces, roll_action
from tests.support import to_chances


def test_evasive_running():
    facts = roll_action("evasive-running", speed=7, dice=make_faces(4, 4)).facts
    assert (facts["meters"], facts["ranged_penalty"], facts["melee_penalty"]) == (13, 3, 1)
    assert roll_action("evasive-running", dice=make_faces(0, 4)).facts["ranged_penalty"] == 0


def test_evading_a_blast_matches_icepool():
    assert compute_odds("evade-aoe", dive=True).facts["gained"] == to_chances(create_pool(4, 3) + 2)


def test_footwork_matches_icepool():
    assert compute_odds("footwork", awareness=6, agility=5).facts["bank"] == to_chances(
        create_pool(5, 5)
    )
