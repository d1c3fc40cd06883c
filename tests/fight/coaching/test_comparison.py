import pytest

import rulebook
from rulebook.fight.coaching.comparison import Comparison
from rulebook.fight.coaching.play_out import RunResult

SCENE = "fatewalker/brawl"


def create_comparison(both, only_after, only_before, neither):
    counts = {
        ("heroes", "heroes"): both,
        ("foes", "heroes"): only_after,
        ("heroes", "foes"): only_before,
        ("foes", "foes"): neither,
    }
    return Comparison.from_counts(counts, {}, {}, {})


@pytest.mark.parametrize(
    ("counts", "expected"),
    [((36, 12, 2, 0), (0.2, 0.0569, 0.3404)), ((20, 12, 2, 16), (0.2, 0.0562, 0.3292))],
)
def test_the_interval_is_newcombes_for_paired_proportions(counts, expected):
    """Newcombe (1998), method 10."""
    comparison = create_comparison(*counts)
    assert comparison.get_difference("heroes") == pytest.approx(expected, abs=1e-4)
    estimate, low, high = expected
    assert comparison.get_difference("foes") == pytest.approx((-estimate, -high, -low), abs=1e-4)


def test_a_few_equal_fights_do_not_prove_that_nothing_changed():
    difference = create_comparison(5, 0, 0, 0).get_difference("heroes")
    assert difference.low < -0.3 < 0.3 < difference.high
    assert not difference.is_significant


@pytest.mark.slow
def test_compare_rules_gives_the_play_outs_of_both_books(tmp_path):
    house = tmp_path / "table.yaml"
    house.write_text("version: 1\nfatewalker:\n  actions:\n    kick: {ticks: 4}\n")
    comparison = rulebook.compare_rules(SCENE, house=house, fight_count=6, seed=7)
    assert comparison.before == rulebook.play(SCENE).play_out(6, seed=7)
    assert comparison.after == rulebook.load(house).play(SCENE).play_out(6, seed=7)
    kick = next(move for move in comparison.list_move_usage() if move.id == "kick")
    assert kick[1:] == ("Kick", 0, comparison.after.move_counts["kick"] / 6)

    unchanged = rulebook.compare_rules(SCENE, house, fight_count=2, baseline=house)
    assert unchanged.before == unchanged.after
    with pytest.raises(rulebook.InputError, match="fight_count must be a whole number from 1"):
        rulebook.compare_rules(SCENE, house, fight_count=0)
    with pytest.raises(rulebook.UnknownNameError, match="heroes"):
        comparison.get_difference("heros")


def test_a_label_omits_the_fighter_that_differs_between_fights():
    runs = [RunResult("heroes", ("step",), {"step": f"Move {name}"}) for name in ("Mira", "Cook")]
    comparison = Comparison.from_runs((run, run) for run in runs)
    assert [move.label for move in comparison.list_move_usage()] == ["Move"]
