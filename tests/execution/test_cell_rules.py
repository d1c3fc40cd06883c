"""A rule in a notebook cell runs only in that notebook's kernel."""

import pytest
from bs4 import BeautifulSoup

import rulebook
from widgets import panel, projector, sample
from widgets.panels.view import SERVED_VARIABLE
from widgets.views.teaching import projector as projector_view


@rulebook.rule
def climb(table, bonus: int = 1):
    """Scale the wall."""
    return "up" if table.roll("d6") + bonus >= 5 else "down"


@pytest.mark.parametrize("create_widget", [panel, sample])
def test_a_page_without_the_kernel_shows_odds_and_no_button(create_widget, monkeypatch):
    monkeypatch.setenv(SERVED_VARIABLE, "1")
    data, _ = create_widget(climb)._repr_mimebundle_()
    page = BeautifulSoup(data["text/html"], "html.parser")
    assert "Climb" in page.text
    assert "50" in page.text
    assert not page.select(".rb-button")
    assert page.fieldset.has_attr("disabled")


@pytest.mark.parametrize(
    ("address", "expected"), [("own/walls", ["http://192.0.2.1/own/walls"]), ("", [])]
)
def test_the_qr_code_leads_to_the_chapter(address, expected, monkeypatch):
    urls, create_qr_code = [], projector_view.create_qr_code

    def record_url(*arguments):
        qr_code = create_qr_code(*arguments)
        urls.append(qr_code.address)
        return qr_code

    monkeypatch.setattr(projector_view, "create_qr_code", record_url)
    monkeypatch.setenv(projector_view.CHAPTER_ENV_VAR, address)
    widget = projector(panel(climb))
    widget._send_request({"projector.home": "http://192.0.2.1/"})
    assert urls == expected
    assert ("no link can open it" in widget._reply["html"]) is not bool(expected)
