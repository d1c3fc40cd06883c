from tests.games.heroic_action.casts import ANN, BOB, CAT, start_countdown


def test_an_attack_goes_to_the_foe_who_falls_soonest_and_names_the_dice_that_it_needs():
    hint = start_countdown(
        (ANN, 10), (BOB, 2), ({**CAT, "spot": 4, "armor": "mail-shirt"}, 2)
    ).hint()
    assert hint.move.params == {"target": "Cat"}
    assert "+1 or better" in hint.reason


def test_a_dodge_is_advised_only_where_it_changes_much():
    def get_hinted_id(melee):
        return (
            start_countdown((ANN, 8), ({**BOB, "melee": melee}, 10)).apply("attack").hint().move.id
        )

    assert (get_hinted_id(12), get_hinted_id(1)) == ("dodge", "pass")
