"""Histograms, tables, CSV files and compared curves. Expected chances come from icepool."""

import csv
import io
from fractions import Fraction
from urllib.parse import unquote

import icepool
import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.book.links import RollLink, SetupState
from tests.views.driver import ViewDriver
from widgets.views import router
from widgets.views.distribution.axis import Axis
from widgets.views.messages import Request
from widgets.views.teaching.compare import CompareLink
from widgets.views.wording import format_fraction, format_percent

BOOK = rulebook.load()
FIREBALL = 8 @ icepool.d6


def open_panel(action, **inputs):
    return ViewDriver(RollLink.create(BOOK, BOOK.set_up(action, inputs)))


def open_comparison(*actions):
    sides = tuple(SetupState.from_setup(BOOK.set_up(action, {})) for action in actions)
    return ViewDriver(CompareLink(book=BOOK.digest, sides=sides))


def request_extra(view, key):
    fields = view.fields
    request = Request(state=fields.pop("rb.state"), fields=fields, press=f"extra:{key}")
    return BeautifulSoup(router.respond(BOOK, request).extras[key], "html.parser")


def read_csv(page):
    url = page.select_one("[download]")["href"]
    return list(csv.reader(io.StringIO(unquote(url.partition(",")[2], "utf-8-sig"))))


@pytest.mark.parametrize(
    ("mode", "operator"), [("exactly", "=="), ("at-least", ">="), ("at-most", "<=")]
)
def test_every_total_has_a_bar_in_each_mode(mode, operator):
    panel = open_panel("8d6").press(f"mode:{mode}")
    assert [bar["title"] for bar in panel.page.select(".rb-graph > span")] == [
        f"{total}: {format_percent(FIREBALL.probability(operator, total))}"
        for total in range(8, 49)
    ]
    assert "average 28, median 28, standard deviation 4.83" in panel.text


def test_the_mode_and_the_roll_survive_each_other():
    panel = open_panel("2d6").press("show:total:10")
    result = panel.value
    assert panel.press("mode:at-least").value == result
    assert "This result, 10: 8.3% , or 1/12. At least 10: 16.7% . At most: 91.7%" in panel.text
    panel.press("roll").press(input__notation="2d").press(input__notation="3d6")
    assert panel.page.select_one("[aria-pressed=true]").text == "At least"


@pytest.mark.parametrize("notation", ["8d6", "d6!", "d6!-d6!", "30d100", "d6*1000+d6", "d1000"])
def test_the_columns_cover_all_but_the_rarest_values_and_give_examples(notation):
    total = rulebook.odds(notation).get_distribution("total")
    intervals = Axis.from_distributions([total]).intervals
    assert len(intervals) <= 100
    assert Fraction(999, 1000) <= sum(total.get_chance_between(*each) for each in intervals) <= 1
    panel = open_panel(notation)
    bar = panel.page.select(".rb-graph > [data-press]")[-1]
    marked = panel.press(bar["data-press"]).page.select_one(".rb-graph > .rb-this")
    assert marked["title"] == bar["title"]


def test_the_table_is_sent_on_request_with_fractions_and_a_csv_file():
    panel = open_panel("8d6")
    assert not panel.page.select("table, [download]")
    table = request_extra(panel, "table")
    expected = {
        total: [FIREBALL.probability(operator, total) for operator in ("==", ">=", "<=")]
        for total in range(8, 49)
    }
    for row in table.select("tbody tr")[1:-1]:
        assert [Fraction(cell.text) for cell in row.select("td span")] == expected[int(row.th.text)]
    assert len(table.select("tbody tr")) == len(expected)
    assert read_csv(table) == [
        ["Fact", "Value", "Exactly", "At least", "At most"],
        *(["Total", str(v), *(str(float(p)) for p in chances)] for v, chances in expected.items()),
    ]


def test_a_long_table_is_sent_in_pages():
    panel = open_panel("2d300")
    keys = [slot["data-extra"] for slot in request_extra(panel, "table").select("[data-extra]")]
    assert len(read_csv(request_extra(panel, keys[0]))) == 1 + 599
    totals = [
        int(th.text) for key in keys[1:] for th in request_extra(panel, key).select("tbody th")
    ]
    assert totals == list(range(2, 601))


def test_a_fraction_may_exceed_pythons_limit_on_digits():
    assert format_fraction(Fraction(1, 10**5000)) == "1/1" + "0" * 5000


def test_a_comparison_has_curves_and_the_chance_to_beat():
    view = open_comparison("2d6", "d12")
    assert [len(line["points"].split()) for line in view.page.select("polyline")] == [11, 12]
    two_dice = 2 @ icepool.d6
    contests = (two_dice > icepool.d12, (two_dice - icepool.d12) == 0, two_dice < icepool.d12)
    assert [Fraction(cell.text) for cell in view.page.select(".rb-contests td span")] == [
        contest.probability(True) for contest in contests
    ]
    assert {row[0] for row in read_csv(request_extra(view, "table"))[1:]} == {
        "A: Total",
        "B: Total",
    }
    assert "Total, at most" in view.press("mode:at-most").text


@pytest.mark.parametrize("first", ["2d6", "d6!"])
def test_a_comparison_omits_an_outcome_that_every_side_always_has(first):
    assert "Rolled" not in open_comparison(first, "d12").text


def test_a_notebook_shows_every_value_with_cumulative_chances():
    odds = rulebook.odds("8d6")
    for value in (odds, odds.get_distribution("total")):
        rows = BeautifulSoup(value._repr_html_(), "html.parser").select("tr")[2:]
        assert [row.td.text for row in rows] == [str(total) for total in range(8, 49)]
        assert format_percent(FIREBALL.probability(">=", 30)) in rows[22].text
        assert str(FIREBALL.probability(30)) in rows[22].text
