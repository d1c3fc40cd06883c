"""A server with two game directories, a `rules.py` beside its chapters, and a house file."""

import pytest

from tests.own_games.conftest import ABOUT, ACTIONS
from tests.server.helpers import fetch, post_panel_request, write_notebook
from tests.servers import serve_book

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("own-games")]

RULES = '''\
import rulebook, limits


@rulebook.rule
def sneak(table, bonus: int = 0):
    """Slip past the guard."""
    return "unseen" if table.roll("d10") + bonus >= limits.TARGET else "spotted"
'''
HOUSE = """\
version: 1
fatewalker: {actions: {sprint: {name: Dash}}}
ember: {actions: {defy-danger: {summary: Risk it all.}}}
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    directory = tmp_path_factory.mktemp("host")
    for name in ("ember", "frost"):
        (directory / name).mkdir()
        (directory / name / "about.yaml").write_text(ABOUT.replace("Ember", name.title()))
        (directory / name / "actions.yaml").write_text(ACTIONS)
    cells = ("from rules import sneak\nfrom widgets import panel", "panel(sneak)")
    write_notebook(directory / "lessons" / "stealth.ipynb", "# Stealth", *cells)
    (directory / "lessons" / "rules.py").write_text(RULES)
    (directory / "lessons" / "limits.py").write_text("TARGET = 8")
    (directory / "house.yaml").write_text(HOUSE)
    return directory


@pytest.fixture(scope="module")
def server(root):
    flags = ["--game=ember", "--game=frost", "--only=ember", "--only=Frost", "--title=Our club"]
    flags += ["--chapters=lessons", "--house=house.yaml", "--no-warm", "--live-kernels=0"]
    with serve_book(*flags, "--no-rooms", cwd=root) as server:
        yield server


def get_state(response):
    return response.page.select_one('.rb-panel:not([hidden]) [name="rb.state"]')["value"]


def search_text(server, query):
    return fetch(server, f"/search?q={query}").page.main.text


def test_the_cover_and_search_have_only_the_selected_games(server):
    cover = fetch(server, "/")
    assert cover.page.h1.text == "Our club"
    assert [card.b.text for card in cover.page.select(".rb-games a")] == ["Ember", "Frost"]
    assert "Risk it all." in cover.text
    assert "fatewalker" not in cover.text.lower()
    assert "Fatewalker" not in search_text(server, "sprint")
    assert fetch(server, "/fatewalker/moving").status == 404


def test_a_rule_beside_the_chapters_rolls_without_a_kernel_and_follows_an_edit(server, root):
    chapter = fetch(server, "/own/stealth")
    assert chapter.status == 200
    assert "30%" in post_panel_request(server, get_state(chapter), "roll").json["html"]
    assert fetch(server, "/rule/own/sneak").headers["Location"] == "/own/all-rules#own-sneak"
    (root / "lessons" / "limits.py").write_text("TARGET = 10")
    assert "Slip past the guard." in search_text(server, "sneak")
    assert "10%" in post_panel_request(server, get_state(chapter), "roll").json["html"]


def test_an_invalid_edit_shows_its_message_and_spares_the_other_games(server, root):
    actions = root / "ember" / "actions.yaml"
    actions.write_text(ACTIONS.replace("2d6", "2q6"))
    failure = fetch(server, "/ember/actions")
    assert failure.status == 500
    assert failure.page.pre.text.startswith("ember/actions.yaml, line 7")
    cover = fetch(server, "/")
    assert cover.page.select_one(".game-error pre").text == failure.page.pre.text
    assert "frost/defy-danger" in post_panel_request(server, get_state(cover), "roll").json["html"]
    actions.write_text(ACTIONS.replace("Defy Danger", "Brave Peril"))
    assert "Brave Peril" in fetch(server, "/").page.article.text
