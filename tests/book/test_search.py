import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulebook
from rulebook.book.chapters import read_chapters
from rulebook.book.contents import list_chapters
from rulebook.book.loading import read_content
from rulebook.book.search.ranking import search_book
from rulebook.book.search.tokens import tokenize
from tests.views.driver import ViewDriver
from widgets.cli.main import main
from widgets.views.reference.aid import AidLink


def search_ids(query):
    return [hit.id for hit in rulebook.search(query)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("quickdraw", "fatewalker/quick-draw"),
        ("  QUICK-draw! ", "fatewalker/quick-draw"),
        ("qiuck drwa", "fatewalker/quick-draw"),
        ("quick dr", "fatewalker/quick-draw"),
        ("run", "fatewalker/sprint"),
        ("overwatch", "gempunks/ranged-guard"),
        ("overwach", "gempunks/ranged-guard"),
        ("wrèstle", "sojourner/wrestle"),
        ("wrestling", "sojourner/wrestle"),
        ("how do I hide?", "sojourner/hide"),
        ("sojourner dodge", "sojourner/defend"),
        ("TN", "fatewalker/target-number"),
    ],
)
def test_the_best_hit_comes_first(query, first):
    assert search_ids(query)[0] == first


def test_an_alias_matches_in_each_game_that_has_it():
    assert set(search_ids("grab")[:2]) == {"fatewalker/grapple", "sojourner/wrestle"}


def test_every_action_is_found_by_its_name_and_by_each_alias():
    games = rulebook.load().games.values()
    for action in rulebook.actions():
        assert search_book(games, [], action.name)[0].name == action.name
        for alias in action.aliases:
            assert action.id in [hit.id for hit in search_book(games, [], alias)], alias


def test_actions_come_before_terms_and_terms_before_headings():
    kinds = [hit.kind for hit in rulebook.search("focus")]
    assert list(dict.fromkeys(kinds)) == [
        k for k in ("action", "term", "mention", "heading") if k in kinds
    ]
    assert {"action", "term", "heading"} <= set(kinds)


def test_an_action_is_not_listed_again_as_its_heading():
    assert [hit.kind for hit in rulebook.search("grab") if hit.name == "Grab Ledge"] == ["action"]


def test_a_hit_names_its_game_and_cost():
    hit = rulebook.search("overwatch")[0]
    assert (hit.name, hit.game, hit.cost) == ("Ranged Guard", "gempunks", "Standard action")


def test_a_heading_leads_to_its_anchor(tmp_path):
    (tmp_path / "club").mkdir()
    cells = [{"cell_type": "markdown", "source": "# Week one\n## Tidy the zeppelin"}]
    (tmp_path / "club" / "01-first.ipynb").write_text(json.dumps({"cells": cells}))
    (hit,) = search_book([], read_chapters(tmp_path), "zepelin")
    assert (hit.id, hit.text, hit.game) == ("club/first#Tidy-the-zeppelin", "Week one", None)


@pytest.mark.parametrize("query", ["", "  ", "?!", "xqzzyk"])
def test_nonsense_finds_nothing(query):
    assert rulebook.search(query) == ()


@pytest.mark.parametrize("query", [None, 5, "a" * 101])
def test_a_query_must_be_short_text(query):
    with pytest.raises(rulebook.InputError, match="text of at most 100 characters"):
        rulebook.search(query)


@given(st.text(max_size=100))
def test_any_text_can_be_searched_for(query):
    assert all(0 < hit.score <= 1 for hit in rulebook.search(query))


def test_the_command_prints_game_and_cost_or_says_that_nothing_matches(capsys):
    assert main(["search", "ranged", "gaurd"]) == 0
    first = " ".join(capsys.readouterr().out.splitlines()[1].split())
    assert first == "gempunks/ranged-guard Ranged Guard Gempunks Standard action"
    main(["search", "quickdraw", "--json"])
    assert json.loads(capsys.readouterr().out)[0]["id"] == "fatewalker/quick-draw"
    main(["search", "xqzzyk"])
    assert "Nothing matches 'xqzzyk'" in capsys.readouterr().out


@pytest.mark.parametrize(
    "pair",
    [
        "defence defense",
        "defences defenses",
        "armour armor",
        "manoeuvre maneuver",
        "manoeuvring maneuvering",
        "metres meters",
        "analyse analyze",
        "duelling dueling",
        "cancelled canceled",
        "practise practice",
        "centre center",
    ],
)
def test_both_spellings_find_the_same(pair):
    british, american = map(rulebook.search, pair.split())
    assert british == american != ()


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("assail", "Assail"),
        ("banter", "Banter"),
        ("carbine", "Automatic carbine"),
        ("speed loader", "Speed loader"),
        ("d20", "Boon"),
        ("aid", "Aid"),
        ("aid", "Fatewalker on one sheet"),
    ],
)
def test_other_names_are_found(query, name):
    assert name in [hit.name for hit in rulebook.search(query)]


def iter_names(content):
    if isinstance(content, dict):
        if isinstance(content.get("name"), str):
            yield content["name"]
        for key, value in content.items():
            yield from iter_names(value) if key != "cast" else ()


@pytest.mark.parametrize("game_id", rulebook.load().games)
def test_every_name_in_the_data_has_a_hit_with_a_valid_address(game_id):
    chapters = list_chapters(rulebook.load_stock().games.values())
    addresses = {c.address for c in chapters}
    addresses |= {f"{c.address}#{heading.anchor}" for c in chapters for heading in c.headings}
    for section, content in read_content(rulebook.load().registry[game_id]).items():
        for name in iter_names(content) if section not in ("about", "companions") else ():
            hits = [hit for hit in rulebook.search(name) if hit.game == game_id]
            found = next((hit for hit in hits if tokenize(hit.name) == tokenize(name)), None)
            assert found, name
            if found.kind == "mention" and not found.id.startswith("rule/"):
                assert found.id.partition("#not-covered")[0] in addresses, name


def test_what_the_book_leaves_out_is_found_on_the_aid(tmp_path):
    path = tmp_path / "table.yaml"
    topic = "{name: Zeppelins, text: Ask the GM., aliases: [airship]}"
    path.write_text(f"version: 1\ngempunks: {{not_covered: {{zeppelins: {topic}}}}}")
    book = rulebook.load(house=path, try_out=False)
    address, _, anchor = book.search("airship")[0].id.partition("#")
    assert address == "reference/gempunks-aid"
    assert (
        "Ask the GM."
        in ViewDriver(AidLink(book=book.digest, game="gempunks"), book).page.find(id=anchor).text
    )
