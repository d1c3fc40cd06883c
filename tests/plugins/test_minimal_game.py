"""Every call, cell, link, command and shared page works for `coin_toss`, or says what it lacks."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import rulebook
import widgets
from rulebook import MissingFeatureError, UnknownNameError, api
from rulebook.book.contents import list_chapters
from rulebook.book.loading import StockBook
from rulebook.book.registry import get_stock_registry
from tests.plugins.coin_toss import GAME
from tests.server.helpers import write_notebook
from widgets.cli.main import main
from widgets.export.engine import copy_worker_sources
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import Contents
from widgets.pages.rendered_chapter import RenderedChapter
from widgets.panels import each_game
from widgets.views import router

ID, NAME, TOSS, TOSS_NAME = "coin-toss", "Coin & Toss", "coin-toss/toss", "Toss for it"
NO_FIGHT = f"{NAME} has no fight rules."
NO_MATCHUPS = f"{NAME} has no list of attacks and defences."
BOOK = StockBook(get_stock_registry().add_game(GAME))


@pytest.fixture(autouse=True)
def install_game(monkeypatch):
    monkeypatch.setattr(api, "_stock_book", BOOK)
    monkeypatch.setenv(api.HOUSE_ENV_VAR, "")


@pytest.fixture
def house_file(tmp_path):
    path = tmp_path / "house.yaml"
    path.write_text("version: 1\ncoin-toss:\n  actions:\n    toss: {defaults: {coin_count: 3}}\n")
    return path


def extract_text(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text(" ").split())


def render_cell(cell):
    """Return the text of a figure, or of a widget's link as the server opens it."""
    if hasattr(cell, "data") and not hasattr(cell, "press"):
        return extract_text(cell.data)
    reply = router.open_link(BOOK, cell._current_reply.link)
    assert reply.notices == ()
    return extract_text(reply.html)


def get_result(call):
    """Return the result of `call`, or the message that says what the game lacks."""
    try:
        return call()
    except (MissingFeatureError, UnknownNameError) as error:
        return str(error)


CALLS = {
    "action": (lambda: rulebook.action(TOSS).name, TOSS_NAME),
    "actions": (lambda: [action.id for action in rulebook.actions(ID)], [TOSS]),
    "challenges": (lambda: rulebook.challenges(ID), {}),
    "compare_rules": (lambda: rulebook.compare_rules(f"{ID}/duel", "house.yaml"), NO_FIGHT),
    "compute_matchups": (lambda: rulebook.compute_matchups(ID), NO_MATCHUPS),
    "estimate_odds": (
        lambda: set(rulebook.estimate_odds(TOSS, sample_count=100).outcomes),
        {"failure", "success"},
    ),
    "generate_challenges": (lambda: rulebook.generate_challenges(ID), NO_FIGHT),
    "inputs": (lambda: list(rulebook.inputs(TOSS)), ["coin_count"]),
    "load": (lambda: list(rulebook.load().games)[-1], ID),
    "load_stock": (lambda: rulebook.load_stock().registry[ID], GAME),
    "odds": (lambda: rulebook.odds(TOSS).outcomes["success"], Fraction(3, 4)),
    "play": (lambda: rulebook.play(f"{ID}/duel"), NO_FIGHT),
    "roll": (lambda: rulebook.roll(TOSS, dice=[0, 0]).outcome, "failure"),
    "scenes": (lambda: rulebook.scenes(ID), {}),
    "search": (lambda: rulebook.search("toss for it")[0].id, TOSS),
}


@pytest.mark.parametrize(
    "name", [name for name in rulebook.__all__ if hasattr(api, name) and name.islower()]
)
def test_a_public_call(name):
    call, expected = CALLS[name]
    assert get_result(call) == expected


CELLS = {
    "action_index": ((), TOSS_NAME),
    "aid": ((ID,), TOSS_NAME),
    "challenge": ((f"{ID}/first",), "Unknown challenge 'coin-toss/first'. There are none."),
    "character": ((ID,), f"{NAME} has no character sheet."),
    "class_results": ((), "Result codes"),
    "clocks": ((), "Fatewalker"),
    "compare": ((TOSS, (TOSS, {"coin_count": 3})), "87.5%"),
    "course": ((ID,), TOSS_NAME),
    "encounter": ((f"{ID}/duel",), NO_FIGHT),
    "exercises": ((ID,), TOSS_NAME),
    "fixed_rulings": ((ID,), f"{NAME} has no rulings."),
    "game_credits": ((), NAME),
    "games": ((), "Fatewalker"),
    "glossary": ((ID,), f"{NAME} has no glossary."),
    "house_rules": ((), "house"),
    "my_turn": ((ID,), NO_FIGHT),
    "not_covered": ((ID,), f"{NAME} has no list of topics that are not covered."),
    "panel": ((TOSS,), "75%"),
    "picture": ((f"{ID}/coin",), "Unknown picture 'coin'. There are none."),
    "predict": ((TOSS,), TOSS_NAME),
    "ruling": ((f"{ID}/edge",), "Unknown ruling 'coin-toss/edge'."),
    "sample": ((TOSS,), TOSS_NAME),
    "show_balance": ((f"{ID}/duel",), NO_FIGHT),
    "show_matchups": ((ID,), NO_MATCHUPS),
    "show_me": ((TOSS, "failure"), "You lose."),
    "show_practice": ((ID,), NO_FIGHT),
    "show_progress": ((), ""),
    "summary": ((TOSS,), TOSS_NAME),
    "sweep": ((TOSS, "coin_count"), "87.5%"),
    "switches": ((ID,), f"{NAME} has no switchable rulings."),
    "table": ((f"{ID}/coins",), "Unknown table 'coin-toss/coins'."),
    "worksheet": ((ID,), TOSS_NAME),
}
SEPARATELY_TESTED_CELLS = {"house_panels", "projector", "use_game", "use_house"}


@pytest.mark.parametrize("name", sorted(set(widgets.__all__) - SEPARATELY_TESTED_CELLS))
def test_a_cell(name):
    arguments, expected = CELLS[name]
    assert expected in get_result(lambda: render_cell(getattr(widgets, name)(*arguments)))


def test_the_projector_cell():
    assert TOSS_NAME in render_cell(widgets.projector(widgets.panel(TOSS)))


def test_the_house_cells(house_file, capsys):
    house_file.write_text(house_file.read_text() + "    flip: {like: toss}\n")
    assert NAME in render_cell(widgets.use_house(house_file))
    assert rulebook.odds(TOSS).outcomes["success"] == Fraction(7, 8)
    widgets.house_panels()
    assert "flip" in capsys.readouterr().out.lower()


def test_a_house_cannot_add_a_scene(house_file):
    scene = "  scenes:\n    duel: {name: Duel, blurb: Two meet., cast: [{name: Ann}]}\n"
    house_file.write_text(house_file.read_text() + scene)
    with pytest.raises(rulebook.DataError, match=f"line 6: .*{NO_FIGHT}"):
        rulebook.load(house_file)


SETUP = {"action": TOSS, "inputs": {}, "rulings": {}}
FIGHT = {
    "scene": f"{ID}/duel",
    "cast": [],
    "rulings": {},
    "reader": None,
    "moves": [],
    "result": "",
}
SPEC = {
    "title": "",
    "situation": "",
    "position": {"scene": "duel", "cast": [], "moves": [], "revision": 1},
    "objective": {"kind": "hurt", "fighter": "Ann"},
    "deadline": {"fighter": "Ann"},
    "offers": {"toss": {}, "wait": {}},
}
LINKS = {
    "aid": ({"game": ID}, TOSS_NAME),
    "balance": ({"scene": f"{ID}/duel"}, NO_FIGHT),
    "booklet": ({"paths": [f"rule/{TOSS}"]}, "QR"),
    "challenge": ({"game": ID, "attempt": {"spec": SPEC, "rulings": {}}}, NO_FIGHT),
    "challenge-maker": ({"fight": {"book": "", **FIGHT}, "fight_fields": {}}, NO_FIGHT),
    "class": ({}, "Result codes"),
    "clocks": ({}, "Fatewalker"),
    "compare": ({"sides": [SETUP, SETUP]}, "75%"),
    "course": ({"game": ID}, f"{NAME} has no challenges."),
    "exercises": ({"subjects": [ID]}, TOSS_NAME),
    "fight": (FIGHT, NO_FIGHT),
    "index": ({"view": {"game": ID}}, TOSS_NAME),
    "matchups": ({"game": ID}, NO_MATCHUPS),
    "my-turn": (FIGHT, NO_FIGHT),
    "practice": ({"game": ID}, NO_FIGHT),
    "predict": (SETUP, TOSS_NAME),
    "progress": ({}, ""),
    "roll": (SETUP, "75%"),
    "sample": (SETUP, TOSS_NAME),
    "sheet": ({"game": ID, "topic": "character", "values": {}}, f"{NAME} has no character sheet."),
    "sweep": (SETUP, TOSS_NAME),
    "worksheet": ({"subjects": [ID]}, TOSS_NAME),
}


@pytest.mark.parametrize("kind", router.VIEWS)
def test_a_link(kind):
    fields, expected = LINKS[kind]
    link = router.find_view(kind)[0].model_validate_json(
        json.dumps({"book": BOOK.digest, **fields})
    )
    assert expected in get_result(lambda: extract_text(router.open_link(BOOK, link).html))


@pytest.mark.parametrize(
    ("command", "exit_code", "expected"),
    [
        ("list", 0, TOSS),
        (f"list {ID} --json", 0, TOSS),
        (f"list {TOSS}", 0, "coin_count"),
        (f"roll {TOSS} --dice 0,1", 0, "You win."),
        (f"odds {TOSS} coin_count=3", 0, "87.5%"),
        ("search toss", 0, TOSS),
        (f"simulate {ID}/duel", 2, NO_FIGHT),
        ("check house.yaml", 0, NAME),
    ],
)
def test_a_command(command, exit_code, expected, house_file, monkeypatch, capsys):
    monkeypatch.chdir(house_file.parent)
    assert main(command.split()) == exit_code
    assert expected in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("reference/character", "has no character sheet."),
        ("reference/glossary", "has no glossary."),
        ("reference/my-turn", "has no fight rules."),
        ("reference/rulings", "has no rulings."),
        ("reference/your-own-table", "has no fight rules."),
    ],
)
def test_a_reference_page_has_a_section_for_the_game(address, expected, monkeypatch):
    outputs = []
    monkeypatch.setattr(each_game, "display", lambda output, **_options: outputs.append(output))
    (chapter,) = (
        chapter for chapter in list_chapters(BOOK.games.values()) if chapter.address == address
    )
    cells = json.loads(chapter.file.read_bytes())["cells"]
    exec("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"), {})
    markdown = "".join(output["text/markdown"] for output in outputs if isinstance(output, dict))
    page = BeautifulSoup(markdown, "html.parser")
    assert [(h2.text, h2["id"]) for h2 in page("h2")] == [
        (h.text, h.anchor) for h in chapter.headings
    ]
    assert page("h2")[-1].text == NAME
    assert page("p")[-1].text == f"{NAME} {expected}"


def create_page_builder(book):
    return PageBuilder(book, Contents(book), Assets(), "/")


def test_the_search_page_the_booklet_and_the_missing_page():
    pages = create_page_builder(BOOK)
    assert TOSS_NAME in pages.render_search("toss", ID, {})[0]
    assert NAME in extract_text(pages.render_booklet(ID, {}))
    assert TOSS_NAME in pages.render_not_found("toss")


def test_a_chapter_directory_adds_a_section_and_a_reference_page(tmp_path):
    (tmp_path / "reference").mkdir()
    write_notebook(tmp_path / "01-tossing.ipynb", "# Tossing", f'panel("{TOSS}")')
    write_notebook(tmp_path / "reference" / "05-coin-toss-aid.ipynb", "# One sheet")
    book = StockBook(get_stock_registry().add_game(replace(GAME, chapter_directory=tmp_path)))
    chapters = Contents(book).list_chapters()
    chapter, aid = (chapter for chapter in chapters if chapter.section == ID)
    assert aid.address == "reference/coin-toss-aid"
    assert (chapter.address, chapter.subjects) == (f"{ID}/tossing", (TOSS,))
    rendered = RenderedChapter(
        '<a href="reference/05-coin-toss-aid.ipynb">Aid</a>', False, False, ()
    )
    html = create_page_builder(book).render_chapter("chapter.html", chapter, rendered, chapters)
    assert BeautifulSoup(html, "html.parser").article.a["href"] == "/reference/coin-toss-aid"


def test_the_export_copies_the_data(tmp_path):
    copy_worker_sources(BOOK.registry, tmp_path)
    assert (tmp_path / "rulebook" / "data" / ID / "actions.yaml").is_file()


def test_the_game_changes_no_other_digest():
    stock = StockBook(get_stock_registry())
    assert BOOK.get_digest(*stock.games) == stock.get_digest(*stock.games)
    assert BOOK.digest != stock.digest


def test_a_taken_id_is_refused():
    with pytest.raises(rulebook.DataError, match="'coin-toss' is already taken"):
        BOOK.registry.add_game(GAME)
