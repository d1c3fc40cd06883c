import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import rulebook
from rulebook.book.links import FightLink, RollLink
from rulebook.book.loading import StockBook
from rulebook.book.registry import Registry
from tests.views.driver import ViewDriver
from widgets.export.engine import copy_worker_sources
from widgets.views import pictures, rendering

BOARD_MODULE = """
from widgets.views.rendering import render

def draw(board):
    return render(f"{__package__}:board.html", name=board.fight.actor)
"""
LIST_IMPORTED_MODULES = """
import sys
from widgets.views.rendering import build_stylesheet

build_stylesheet()
print(*sys.modules)
"""


def install_book(monkeypatch, views):
    game = replace(rulebook.load_stock().registry["fatewalker"], views=views)
    book = StockBook(Registry({game.id: game}))
    monkeypatch.setattr("rulebook.api._stock_book", book)
    return book


def open_fight(book):
    fight = book.play("fatewalker/high-noon", seed=1)
    return ViewDriver(FightLink.from_fight(book, fight, "heroes"), book)


def test_a_game_without_views_rolls_and_fights(monkeypatch):
    book = install_book(monkeypatch, None)
    roll = ViewDriver(RollLink.create(book, book.set_up("fatewalker/sprint", {})), book)
    assert roll.press("roll").value.dice
    assert open_fight(book).press("take-hint").value.log
    assert "fatewalker" not in rendering.build_stylesheet()
    with pytest.raises(rulebook.UnknownNameError, match="picture"):
        pictures.render_picture(book.get_game("fatewalker"), "clock")


def test_dice_notation_has_no_views():
    book = rulebook.load_stock()
    assert ViewDriver(RollLink.create(book, book.set_up("2d6", {}))).press("roll").value.dice


def test_views_can_be_in_any_package(monkeypatch, tmp_path):
    files = {"board.py": BOARD_MODULE, "board.html": "Ring: {{ name }}", "ring.css": ".rb-ring {}"}
    (tmp_path / "ring_views").mkdir()
    for name, text in {"__init__.py": "", **files}.items():
        (tmp_path / "ring_views" / name).write_text(text, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    view = open_fight(install_book(monkeypatch, "ring_views"))
    assert f"Ring: {view.value.actor}" in view.text
    assert rendering.build_stylesheet().endswith(".rb-ring {}")
    assert "ring_views:board.html" in rendering.list_template_names()
    copy_worker_sources(view.book.registry, tmp_path / "worker")
    assert (tmp_path / "worker/ring_views/board.html").is_file()


def test_every_style_sheet_is_in_the_cascade():
    stylesheet = rendering.build_stylesheet()
    for path in Path(rendering.__file__).parent.rglob("*.css"):
        assert path.read_text("utf-8") in stylesheet, path


@pytest.mark.slow
def test_building_the_stylesheet_imports_no_rules_or_boards():
    output = subprocess.check_output([sys.executable, "-c", LIST_IMPORTED_MODULES], text=True)
    assert "widgets.game_views.gempunks" in output
    assert not re.search(r"(rulebook\.games|widgets\.game_views)\.\w+\.", output)
