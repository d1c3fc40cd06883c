import rulebook
from tests.games.fatewalker.support import make_faces, start_duel, start_gunfight
from tests.support import get_option


def test_an_action_and_then_a_block_add_to_the_action_tick():
    fight = start_duel({"first_tick": 4}, {"first_tick": 5}).apply("kick", dice=make_faces(0, 4))
    assert (fight.state["Ann"].tick, fight.actor) == (11, "Bob")
    fight = fight.apply("strike", dice=make_faces(2, 4))
    assert fight.actor == "Ann"
    assert fight.apply("block", dice=make_faces(2, 4)).state["Ann"].tick == 16
    taken = fight.apply("no-reaction", dice=make_faces(3, 5)).state["Ann"]
    assert (taken.tick, taken.stun) == (11, 3)


def test_a_reaction_chosen_before_the_roll_is_paid_for_even_against_a_miss():
    assert start_duel().apply("strike", dice=make_faces(1, 4)).state["Bob"].tick == 1
    fight = start_duel(rulings={"reaction-timing": "before-roll"}).apply("strike")
    assert (fight.actor, fight.result.rolls) == ("Bob", ())
    assert fight.apply("block", dice=make_faces(1, 4) + make_faces(0, 4)).state["Bob"].tick == 1 + 5
    assert (
        fight.apply("no-reaction", dice=make_faces(2, 4) + make_faces(3, 5)).state["Bob"].stun == 3
    )


def test_nobody_is_asked_to_react_without_an_open_reaction():
    fight = start_gunfight().apply("shoot", dice=make_faces(2, 4) + make_faces(3, 4))
    assert (fight.actor, fight.state["Bob"].damage, fight.state["Ann"].rounds) == ("Ann", 6, 5)


def test_redirects_and_leaps_change_positions():
    fight = start_duel({}, {"unarmed": 4, "agility": 4}).apply("strike", dice=make_faces(2, 4))
    assert fight.apply("redirect", dice=make_faces(4, 4)).state["Ann"].at == 6
    assert fight.apply("leaping-dodge", dice=make_faces(4, 5)).state["Bob"].at == 8


def test_friendly_fire_lets_the_new_target_react_with_fewer_dice():
    fight = start_duel({}, {"agility": 5, "observe": 4}, {"name": "Cy", "at": 6})
    fight = fight.apply("strike", dice=make_faces(2, 4))
    fight = fight.apply("friendly-fire", dice=make_faces(4, 6) + make_faces(3, 6))
    assert (fight.actor, fight.state["Bob"].tick) == ("Cy", 10)
    assert fight.apply("block", dice=make_faces(0, 2) + make_faces(5, 5)).state["Cy"].stun == 5


def test_a_target_who_cannot_react_is_told_why():
    fight = start_gunfight().apply("shoot", dice=make_faces(2, 4) + make_faces(3, 4))
    assert "Bob cannot react: the penalties leave no dice for Dodge Missile" in fight.result.text


def test_a_reaction_names_the_target_number_that_it_rolls(tmp_path):
    house = tmp_path / "house.yaml"
    house.write_text("version: 1\nname: Low\nfatewalker: {tables: {highest_tn: 2}}")
    fight = (
        rulebook.load(house).play("fatewalker/first-fight").apply("strike", dice=make_faces(2, 6))
    )
    assert "TN 2" in get_option(fight, "block").help
    assert "TN 2" in fight.apply("block").result.rolls[0].label


def test_friendly_fire_drops_the_damage_bonus_of_a_called_shot():
    fight = start_duel({"prowess": 8}, {"agility": 5, "observe": 4}, {"name": "Cy", "at": 6})
    fight = fight.apply(
        "unarmed-called-shot", attack="strike", location="face", dice=make_faces(2, 3)
    )
    fight = fight.apply("friendly-fire", dice=make_faces(4, 6) + make_faces(3, 6))
    assert fight.apply("no-reaction", dice=make_faces(0, 5)).state["Cy"].stun == 0
