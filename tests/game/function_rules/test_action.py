import re
from fractions import Fraction
from typing import Annotated, Literal

import icepool
import pytest
from pydantic import Field

import rulebook
from rulebook.book.links import unpack_link
from tests.support import to_chances
from widgets import compare, exercises, panel, predict, projector, sample, show_me, sweep, worksheet
from widgets.views import router
from widgets.views.messages import Request


@rulebook.rule
def sneak(table, bonus: int = 2, target: int = 15):
    """Slip past the guard."""
    total = table.roll("2d20kh1") + bonus
    table.note(f"The total is <{total}>.")
    table.record(total=total)
    return "unseen" if total >= target else "spotted"


def test_a_rule_has_steps_own_dice_and_exact_odds():
    result = rulebook.roll(sneak, dice=[4, 12], bonus=3)
    assert (result.outcome, result.facts) == ("unseen", {"total": 15})
    assert (result.steps[-1].text, result.steps[-1].basis) == ("The total is <15>.", "own-rule")
    with pytest.raises(rulebook.MoreDiceError):
        rulebook.roll(sneak, dice=[4])
    odds = rulebook.odds(sneak, bonus=3)
    assert odds.outcomes == {"spotted": Fraction(121, 400), "unseen": Fraction(279, 400)}
    assert odds.facts["total"] == to_chances(icepool.d20.highest(2) + 3)


def test_every_tool_takes_a_rule():
    assert sweep(sneak, "bonus", between=(2, 3)).value == {
        "outcome:unseen": {2: Fraction(256, 400), 3: Fraction(279, 400)}
    }
    assert compare((sneak, {"bonus": 0}), "d20").value["total"] == [Fraction(553, 40), 10.5]
    assert sample(sneak, times=20).value.count_rolls("outcome", ["spotted", "unseen"]) == 20
    assert show_me(sneak, "total", 22).result.facts["total"] == 22
    assert predict(sneak, of="unseen").value is None
    assert exercises(sneak, length=2).value[0].subject == "Sneak"
    assert len(worksheet(sneak, length=3).value) == 3
    shown = projector(panel(sneak, dice=[20, 1]))
    assert "The total is &lt;22&gt;." in shown._current_reply.html


def test_a_link_carries_no_code_so_it_needs_the_kernel():
    shown, book = panel(sneak), rulebook.load()
    assert unpack_link(shown.link)["action"] == "own/sneak"
    assert not shown._is_cacheable(book.digest)
    with pytest.raises(rulebook.LinkError, match="no link or id carries its code"):
        router.respond(book, Request(state=shown.link))


def test_two_rules_with_one_name_remain_distinct():
    def create_rule(notation):
        return rulebook.rule(lambda table: table.roll(notation))

    both = compare(create_rule("(d4)>=4"), create_rule("(d6)>=4"))
    assert both.value["outcome:success"] == [Fraction(1, 4), Fraction(1, 2)]


def test_a_new_panel_sees_a_changed_global():
    settings = {"target": 6}
    check = rulebook.rule(lambda table: table.roll("d6") >= settings["target"])
    assert "16.7%" in panel(check)._current_reply.html
    settings["target"] = 4
    assert "16.7%" not in panel(check)._current_reply.html


def test_a_panel_distinguishes_an_exception_from_a_refusal():
    shown = panel(rulebook.rule(lambda table, parts=1: table.roll("d6") / parts > 2))
    shown._send_request({"input.parts": "0"})
    assert "<b>This rule needs mending.</b>" in shown._current_reply.html


def test_a_question_states_the_rule_since_no_chapter_has_taught_it():
    assert "Slip past the guard." in exercises(sneak, length=1)._current_reply.html


def test_exercises_on_a_function_rule_give_no_result_code():
    for subject, is_given in ((sneak, False), ("fatewalker/kick", True)):
        paper = exercises(subject, kinds=["dice"], length=1)
        paper.press(re.search('data-press="(answer:.*?)"', paper._current_reply.html)[1])
        assert ("result code" in paper._current_reply.html) == is_given


def test_parameters_give_the_controls():
    @rulebook.rule
    def strike(
        table,
        size: Annotated[int, Field(gt=0, le=8, title="Pool", description="How many.")],
        stance: Literal["high", "low"] = "low",
        *,
        observe=True,
    ) -> Literal["miss", "hit"]:
        return "hit" if table.roll(f"{size}d6") == size else "miss"

    size, stance, observe = rulebook.inputs(strike).values()
    assert (size.label, size.help, size.default) == ("Pool", "How many.", 1)
    assert size.allowed == "a whole number from 1 to 8"
    assert (stance.allowed, stance.default, observe.allowed) == ("high or low", "low", "yes or no")
    assert list(rulebook.odds(strike).outcomes) == ["miss", "hit"]
    shown = panel(strike)
    shown.size, shown.observe_ = 3, False
    assert shown.roll().inputs == {"size": 3, "stance": "low", "observe": False}


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda: "hit", "takes the table first"),
        (lambda bonus=1: "hit", "takes the table first"),
        (lambda table, dice=3: "hit", "the name dice is taken"),
        (lambda table, *more: "hit", "more must be a plain parameter"),
        ("sneak", "on the line above a def"),
    ],
)
def test_a_function_that_cannot_be_a_rule_is_refused_at_once(function, message):
    with pytest.raises(rulebook.RuleError, match=re.escape(message)):
        rulebook.rule(function)


def test_a_parameter_without_a_control_is_refused_when_the_rule_is_played_directly():
    with pytest.raises(rulebook.RuleError, match="foes has no control"):
        rulebook.odds(rulebook.rule(lambda table, foes=(): "hit"))


def test_an_undecorated_function_raises_an_error_that_names_the_decorator():
    with pytest.raises(rulebook.InputError, match=r"@rulebook\.rule"):
        rulebook.odds(sneak.function)


def test_a_rule_that_is_called_as_a_function_says_how_to_play_it():
    with pytest.raises(rulebook.RuleError, match=re.escape("rulebook.roll(sneak)")):
        sneak(bonus=3)


def test_a_sweep_goes_on_past_values_at_which_the_rule_fails():
    pool = rulebook.rule(lambda table, size=1: table.roll(f"1d{6 * size}>=6") > 0)
    swept = sweep(pool, between=(0, 1), of="success").value["outcome:success"]
    assert swept == {0: None, 1: Fraction(1, 6)}


DIFFICULTY = 10


@rulebook.rule
def check_difficulty(table, bonus: int = 0):
    table.record(difficulty=DIFFICULTY)
    return table.roll("d20") + bonus >= DIFFICULTY


def test_a_panel_follows_a_global_that_its_rule_reads(monkeypatch):
    widget = panel(check_difficulty)
    assert "11/20" in widget._current_reply.html
    monkeypatch.setitem(globals(), "DIFFICULTY", 18)
    widget.bonus = 1
    widget.bonus = 0
    assert "3/20" in widget._current_reply.html
    assert "11/20" not in widget._current_reply.html
    monkeypatch.setitem(globals(), "DIFFICULTY", 20)
    request = {"state": widget._current_reply.link.pack(), "press": "roll"}
    widget._handle_message(widget, {"ticket": "1", "request": request}, [])
    assert "19/20" in widget._current_reply.html


def test_every_tool_follows_a_global_that_its_rule_reads(monkeypatch):
    swept = sweep(check_difficulty, "bonus", between=(0, 1), of="success")
    compared = compare(check_difficulty, (check_difficulty, {"bonus": 1}), by="success")
    sampled = sample(check_difficulty, times=10, seed=1)
    paper = exercises(check_difficulty, kinds=["dice"], length=1)
    monkeypatch.setitem(globals(), "DIFFICULTY", 18)
    for widget in (swept, compared, paper):
        widget.press("")
    sampled.press("roll:10")
    assert swept.value == {"outcome:success": {0: Fraction(3, 20), 1: Fraction(4, 20)}}
    assert compared.value["outcome:success"] == [Fraction(3, 20), Fraction(4, 20)]
    assert "15%" in sampled._current_reply.html
    assert paper.value[0].setup.compute_odds().outcomes["success"] == Fraction(
        3 + paper.value[0].setup.inputs["bonus"], 20
    )


def test_a_rule_without_dice_follows_its_closure():
    state = {"is_open": False}

    @rulebook.rule
    def open_door(table):
        return state["is_open"]

    widget = panel(open_door)
    state["is_open"] = True
    widget.press("")
    assert widget.result.outcome == "success"


@rulebook.rule
def split_loot(table, bonus: int = 0):
    table.record(share=Fraction(1, 3) * table.roll("d2") + bonus, tiny=Fraction(1, 3**40))
    return "split"


def test_a_fraction_fact_is_exact():
    odds = rulebook.odds(split_loot)
    assert odds.facts["share"] == {Fraction(1, 3): Fraction(1, 2), Fraction(2, 3): Fraction(1, 2)}
    assert (odds.mean("share"), odds.mean("tiny")) == (Fraction(1, 2), Fraction(1, 3**40))
    assert [row["value"] for row in odds.rows("share")] == [1 / 3, 2 / 3]
    assert rulebook.roll(split_loot, dice=[2]).facts["share"] == Fraction(2, 3)


def test_every_tool_takes_a_fraction_fact():
    assert show_me(split_loot, "share", Fraction(2, 3)).result.dice == (2,)
    counted = sample(split_loot, times=20).value
    assert counted.count_rolls("share", [Fraction(1, 3), Fraction(2, 3)]) == 20
    assert sweep(split_loot, "bonus", between=(0, 1), of="share").value == {
        "share": {0: Fraction(1, 2), 1: Fraction(3, 2)}
    }
    assert len(worksheet(split_loot, length=6, key=True).value) == 6


def test_the_mean_of_a_float_fact_is_that_of_the_fractions_it_rounds():
    @rulebook.rule
    def divide_roll(table):
        total = table.roll("d2")
        table.record(thirds=total / 3, tenths=total / 10)
        return "divided"

    odds = rulebook.odds(divide_roll)
    assert (odds.mean("thirds"), odds.mean("tenths")) == (Fraction(1, 2), Fraction(3, 20))


@pytest.mark.parametrize("method", ["mean", "rows"])
def test_a_fact_that_only_some_branches_record_has_no_odds(method):
    @rulebook.rule
    def attack_target(table):
        if is_hit := table.roll("d20") >= 11:
            table.record(damage=table.roll("d6"))
        return is_hit

    with pytest.raises(rulebook.InputError, match=r"'damage' has no odds.*every roll sets"):
        getattr(rulebook.odds(attack_target), method)("damage")


def test_a_sample_does_not_mix_counts_from_two_values_of_a_global(monkeypatch):
    widget = sample(check_difficulty, times=10, seed=1)
    monkeypatch.setitem(globals(), "DIFFICULTY", 21)
    widget.press("roll:1")
    assert widget.value.counts["outcome"] == {"failure": 1}
