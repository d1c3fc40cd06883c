import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import rulebook


@pytest.mark.parametrize(("game", "paper"), [("heroic-action", "A4"), ("gempunks", "Letter")])
def test_a_game_prints_with_every_action_as_a_worked_example_and_a_code(desktop, game, paper):
    desktop.goto(f"/{game}/course")
    desktop.locator(".contents details[open]").get_by_role("link", name="booklet").click()
    expect(desktop.get_by_role("button", name="Print the booklet")).to_be_enabled()
    expect(desktop.locator("[data-code]:empty")).to_have_count(0)
    paths = desktop.locator("[data-code]").evaluate_all("all => all.map((e) => e.dataset.code)")
    assert {f"rule/{action.id}" for action in rulebook.actions(game)} <= set(paths)
    assert desktop.locator(".rb-example .rb-die").count() > 10
    pages = PdfReader(BytesIO(desktop.pdf(format=paper))).pages
    texts = [" ".join(page.extract_text().split()) for page in pages]
    assert "Contents" in texts[0]
    assert "for the QR codes" not in texts[0]
    aid_index = int(re.search(r"The aid (\d+)", texts[0])[1]) - 1
    numbered_texts, aid_texts = texts[:aid_index], texts[aid_index:]
    assert len(aid_texts) in (1, 2)
    game_name = rulebook.load().get_game(game).data.about.name
    for page_number, text in enumerate(numbered_texts, 1):
        assert re.search(rf"{game_name} · \D+ {page_number}(?!\d)", text), page_number
    assert rulebook.load().get_game(game).data.about.tagline in aid_texts[0]
    assert "This aid is unofficial" in aid_texts[-1]
    for action in rulebook.actions(game):
        page_number = int(re.search(rf"(?:\d|actions) ?{action.name} (\d+)", numbered_texts[-1])[1])
        assert "".join(action.effect.split())[:25] in texts[page_number - 1].replace(" ", "")
