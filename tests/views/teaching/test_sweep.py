import csv
import io
from urllib.parse import quote, unquote

from tests.views.teaching.tools import open_tool
from widgets.views.csv_export import build_csv_url


def parse_csv_url(url):
    return list(csv.reader(io.StringIO(unquote(url.partition(",")[2], "utf-8-sig"))))


def test_a_sweep_is_a_chart_a_table_and_a_file():
    view = open_tool("sweep").press(measure="outcome:dropped", span__prowess__to="3")
    assert len(view.page.select(".rb-line text")) == 3
    assert "1 60% 2 36% 3 21.6%" in view.text
    assert parse_csv_url(view.page.select_one("[download]")["href"]) == [
        ["Prowess", "Chance: Dropped", "Not allowed"],
        ["1", "0.6", ""],
        ["2", "0.36", ""],
        ["3", "0.216", ""],
    ]
    assert "must not end below" in view.press(span__prowess__from="4").text
    assert "Heavy Not allowed" in view.press(vary="encumbrance").text


def test_text_stays_text_in_a_file():
    row = ["=1+1", " @x", "-2 dice", 'a,"b"\nc', "Zoë", -2]
    assert parse_csv_url(build_csv_url([row])) == [
        ["'=1+1", "' @x", "'-2 dice", 'a,"b"\nc', "Zoë", "-2"]
    ]


def test_a_sweep_offers_a_file_for_spreadsheets_with_decimal_commas():
    link = open_tool("sweep", agility=3).page.find("a", string="CSV with decimal commas")
    rows = unquote(link["href"].partition(",")[2], "utf-8-sig").splitlines()
    assert all("." not in row and ";" in row for row in rows)
    assert build_csv_url([[3, 0.216, "a.b"]], decimal_comma=True).endswith(quote("3;0,216;a.b\r\n"))
