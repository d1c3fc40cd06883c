from fractions import Fraction

import pytest

import rulebook
from rulebook.fight.coaching.review import ReviewedAction, ReviewTotals, build_review, is_better
from tests.fight.coaching.positions import iter_positions


def test_luck_is_what_the_dice_gave_less_the_forecast():
    start = rulebook.play("fatewalker/brawl", seed=4)
    forecast, fight = start.forecast("kick"), start.apply("kick")
    while not fight.settled:
        fight = fight.apply(fight.spar())
    for meter, chances in forecast.changes["Knuckles"].items():
        expected = sum(change * chance for change, chance in chances.items())
        dealt = fight.meters["Knuckles"][meter] - start.meters["Knuckles"][meter]
        assert fight.review().luck["heroes"].get(meter, 0) == dealt - expected
    assert any(fight.review().luck["heroes"].values())


@pytest.mark.parametrize("game", rulebook.load().games)
def test_turning_points_are_few_in_order_and_can_be_replayed(game):
    *_, fight = iter_positions(f"{game}/first-fight", seed=2)
    points = fight.review().turning_points
    assert 1 <= len(points) <= 3
    assert list(points) == sorted(points)
    for point in points:
        assert fight.rewound(point.start).settled
        assert fight.log[point.start].label == point.label


def test_a_move_is_better_only_beyond_the_interval_of_the_difference():
    assert is_better(gained=20, lost=5, times=100)
    assert not is_better(gained=12, lost=8, times=100)
    assert not is_better(gained=0, lost=0, times=100)


@pytest.mark.parametrize(
    ("surplus", "expected"),
    [
        (
            {("heroes", "wounds"): "0.2", ("heroes", "down"): "-0.3"},
            "Fewer heroes than expected were down. "
            "Against that, the foes dealt 0.2 wounds more than expected.",
        ),
        (
            {("foes", "wounds"): "2", ("foes", "prone"): "0.5", ("foes", "grappled"): "0.5"},
            "The heroes dealt 2 wounds more than expected. More foes than expected were prone.",
        ),
        ({("foes", "wounds"): "0.02"}, "The heroes dealt 0.02 wounds more than expected."),
    ],
)
def test_a_turning_point_states_the_cause_of_its_swing(surplus, expected):
    meters = rulebook.play("gempunks/first-fight").rules.meter_kinds
    surplus = {key: Fraction(points) for key, points in surplus.items()}
    totals = ReviewTotals(0, {}, ()).add_action(ReviewedAction(0, 1, "Mei", "Hit", surplus), meters)
    [point] = build_review(totals, meters).turning_points
    assert point.text == f"The dice favoured the heroes. {expected}"


def test_a_turn_that_ends_with_an_attack_open_is_told_before_the_luck():
    fight = rulebook.play("sojourner/own-table", seed=1)
    while fight.actor != "Hero":
        fight = fight.apply(fight.spar())
    review = fight.apply("end-turn").review()
    [choice] = [each for each in review.choices if each.actor == "Hero"]
    assert choice.start == len(fight.log)
    assert review.text.index("Hero ended the turn with") < review.text.index("dealt")
    assert not [c for c in fight.apply("end-turn").review("foes").choices if c.actor == "Hero"]


def test_a_move_that_throws_a_duel_away_is_clearly_worse_and_the_hints_are_not():
    start = rulebook.play("fatewalker/high-noon", seed=3)
    [choice] = start.apply("detailed-search").review("heroes").choices
    assert (choice.start, choice.actor) == (0, "Rosa")
    assert "was clearly better" in choice.text
    assert not start.apply(start.hint().move).review("heroes").choices
