"""The chapter “Design a rule” defines the book's example rules, and states correct odds."""

import json
from fractions import Fraction

import pytest

import rulebook
from rulebook.paths import CHAPTER_DIRECTORY
from widgets import panel
from widgets.views import router
from widgets.views.messages import Request


def run_chapter(old="", new=""):
    (file,) = CHAPTER_DIRECTORY.glob("teaching/*-design-a-rule.ipynb")
    cells = json.loads(file.read_bytes())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    namespace = {}
    exec(code.replace(old, new), namespace)
    return namespace


@pytest.mark.parametrize("name", ["sneak", "creep", "pick_lock", "search_desk", "flee"])
def test_the_site_can_play_the_chapters_rules(name):
    shown, book = panel(run_chapter()[name]), rulebook.load()
    assert shown._is_cacheable(book.digest)
    assert router.respond(book, Request(state=shown.link, press="roll")).value.dice


@pytest.mark.parametrize(("old", "new"), [("margin >= -4", "margin >= -5"), ("le=8", "le=9")])
def test_a_changed_rule_is_the_readers_own(old, new):
    assert rulebook.odds(run_chapter(old, new)["creep"]).action == "own/creep"


def test_the_odds_stated_in_the_prose():
    def get_success_chance(notation):
        return rulebook.odds(notation).outcomes["success"]

    assert get_success_chance("d20+2>=15") == Fraction(8, 20)
    assert get_success_chance("2d20kh1+2>=15") > get_success_chance("d20+5>=15")
    for in_shadow, chance in ((True, Fraction(3, 4)), (False, Fraction(1, 2))):
        odds = rulebook.odds("example/creep", target=13, in_shadow=in_shadow)
        assert odds.outcomes["unseen"] == chance


def test_the_odds_of_the_deck_and_the_chase_stated_in_the_prose():
    def get_percentages(choices):
        outcomes = rulebook.odds("example/search-desk", choices=choices).outcomes
        return round(100 * outcomes["found"]), round(100 * outcomes["caught"])

    assert get_percentages([]) == (37, 25)
    assert get_percentages(["look again"]) == (53, 38)
    assert rulebook.odds("example/flee").outcomes["away"] == Fraction(2, 5)
