"""Estimated odds on a panel, in a sweep, in exercises and in a class room."""

import csv
import io
import re
from fractions import Fraction
from math import sqrt
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.game import estimated_odds
from rulebook.game.function_rules import checked_table
from rulebook.teaching import budget, sweeping
from tests.rooms.clients import Client, open_service, run_async
from widgets import exercises, panel, predict, sample, sweep, worksheet
from widgets.views import router
from widgets.views.messages import EXTRA, Request
from widgets.views.teaching.correction import build_correction

SAMPLE_COUNT = 400


@pytest.fixture(autouse=True)
def lower_limits(monkeypatch):
    monkeypatch.setattr(checked_table, "MAX_BRANCH_COUNT", 100)
    monkeypatch.setattr(estimated_odds, "_PANEL_SAMPLE_COUNT", SAMPLE_COUNT)
    monkeypatch.setattr(estimated_odds, "_REPLAY_COUNT", 5)
    monkeypatch.setattr(sweeping, "_MAX_SAMPLE_COUNT", SAMPLE_COUNT)


@rulebook.rule
def roll_singly(table, dice_count: int = 3):
    """It has exact odds for up to 2 dice, under `lower_limits`."""
    faces = [table.roll("d6") for _ in range(dice_count)]
    table.record(total=sum(faces))
    return "six" if 6 in faces else "five" if 5 in faces else "low"


def parse_page(widget):
    return BeautifulSoup(widget._current_reply.html, "html.parser")


def read_csv(page):
    text = unquote(page.select_one("a[download]")["href"].partition(",")[2], "utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_the_interval_of_a_mean_has_the_width_of_its_standard_error():
    distribution = rulebook.estimate_odds("3d6", sample_count=900).get_distribution("total")
    low, high = distribution.mean_interval
    assert low < 10.5 < high
    assert high - low == pytest.approx(2 * 1.96 * sqrt(35 / 4) / 30, rel=0.1)
    assert "/900" not in distribution._repr_html_()


def test_an_estimated_panel_has_modes_statistics_a_table_and_csv():
    widget = panel(roll_singly)
    widget.press("mode:at-least")
    page = parse_page(widget)
    assert "Total, at least" in page.text
    statistics = r"average [\d.]+ \(([\d.]+) to ([\d.]+)\), median 1[01], standard deviation"
    low, high = map(float, re.search(statistics, page.text).groups())
    assert low < 10.5 < high
    assert f"/{SAMPLE_COUNT}" not in str(page)

    request = Request(state=widget.link.partition("#")[2], press=f"{EXTRA}:table")
    html = router.respond(rulebook.load().add_function_rules(roll_singly), request).extras["table"]
    table = BeautifulSoup(html, "html.parser")
    assert "fraction" not in table.text
    assert len(table.select("td .rb-interval")) == len(table.select("td")) > 30
    [row] = [row for row in read_csv(table) if row["Value"] == "11"]
    assert float(row["At least, 95% low"]) < 0.5 < float(row["At least, 95% high"])
    assert row["Estimated from rolls"] == str(SAMPLE_COUNT)


def test_a_sweep_estimates_only_the_points_that_exceed_a_limit():
    widget = sweep(roll_singly, "dice_count", between=(1, 4), of="six")
    page = parse_page(widget)
    assert "at 2 of 4 points. Each of those is estimated from at least 400 rolls" in page.text
    assert len(page.select("td .rb-interval")) == len(page.select(".rb-error-bar")) == 2
    assert widget.value["outcome:six"][2] == Fraction(11, 36)
    rows = read_csv(page)
    assert [row["Estimated from rolls"] for row in rows] == ["", "", "400", "400"]
    for dice_count, row in enumerate(rows[2:], 3):
        low, high = (float(row[f"Chance: Six, 95% {end}"]) for end in ("low", "high"))
        assert low < 1 - (5 / 6) ** dice_count < high


def test_a_sweep_solves_no_setup_outside_its_range_or_between_two_limit_errors():
    solved_counts = set()

    @rulebook.rule
    def roll_many(table, dice_count: int = 9):
        if isinstance(table, checked_table.CheckedTable):
            solved_counts.add(dice_count)
        return sum(table.roll("d6") for _ in range(dice_count)) > 10

    sweep(roll_many, between=(2, 6))
    assert solved_counts == {2, 3, 6}


def test_a_sweep_estimates_the_points_beyond_its_budget_and_stops_at_its_timeout(monkeypatch):
    monkeypatch.setattr(budget, "MAX_CPU_SECONDS", 0)
    rows = read_csv(parse_page(sweep(roll_singly, between=(1, 2), of="total")))
    assert (
        float(rows[1]["Average: Total, 95% low"]) < 7 < float(rows[1]["Average: Total, 95% high"])
    )
    monkeypatch.setattr(sweeping, "_ESTIMATE_TIMEOUT_SECONDS", -1)
    assert "at least 1 roll," in parse_page(sweep(roll_singly, between=(5, 7))).text


def test_exercises_ask_only_what_an_estimate_settles():
    """“Five” and “Low”, at 61 and 64 in 216, are too close for 400 rolls to rank. “Six” has 91."""
    paper = exercises(roll_singly, length=6).value
    assert {exercise.kind for exercise in paper} - {"likelier"} == {"dice", "number"}
    assert all(exercise.key == "Six" for exercise in paper if exercise.chances)
    for exercise in paper:
        if exercise.kind == "number":
            assert int(exercise.key) == sum(roll.faces[0] for roll in exercise.rolls)
            assert "other dice" in build_correction(exercise, str(int(exercise.key) + 1)).text


def test_an_exercise_on_distant_chances_says_that_they_are_estimated():
    @rulebook.rule
    def roll_any_high(table):
        return max(table.roll("d6") for _ in range(4)) >= 5

    widget = worksheet(roll_any_high, kinds=["likelier"], length=1, key=True)
    [exercise] = widget.value
    assert exercise.key == "Success"
    assert "estimated from 400 rolls" in parse_page(widget).text
    assert "(about " in build_correction(exercise, str(1 - exercise.answer)).text


@run_async
async def test_a_room_predicts_and_samples_against_an_estimate(tmp_path):
    book = rulebook.load().add_function_rules(roll_singly)
    async with open_service(str(tmp_path / "rooms.sqlite3"), book=book) as service:
        state = predict(roll_singly, of="six").link.partition("#")[2]
        teacher = await Client(service).create_room("class", state)
        await teacher.send_press("reveal:0")
        pattern = r"is about [\d.]+% \(95% interval: ([\d.]+)–([\d.]+)%\)"
        low, high = map(float, re.search(pattern, teacher.text).groups())
        assert low < 100 * 91 / 216 < high
        assert "estimated from 400 rolls" in teacher.text

        state = sample(roll_singly).link.partition("#")[2]
        teacher = await Client(service).create_room("class", state)
        await teacher.send_press("roll:1")
        assert "1 roll from 1 person" in teacher.text
        assert "About" in teacher.text
        assert "Exact" not in teacher.text
