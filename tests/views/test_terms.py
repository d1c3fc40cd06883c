import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.book.links import RollLink
from rulebook.catalogue.schema import Term
from tests.views.driver import ViewDriver
from widgets.views.terms import TermMarker

BOOK = rulebook.load()


def list_marked_terms(text, prose=""):
    glossary = {
        "shot": Term(name="Shot", forms=["shots"], basis="page", text='A "beat" <i>.'),
        "counter": Term(name="Shot counter", basis="page", text="What is left."),
        "guard": Term(name="Guard", basis="page", text="A watch."),
        "reach": Term(name="Reach", basis="page", text="How far."),
        "hits": Term(name="Hits", basis="page", text="Blows that you can take."),
        "ad": Term(name="Avoid Defense", forms=["AD"], basis="page", text="A total."),
    }
    data = BOOK.get_game("gempunks").data.model_copy(update={"glossary": glossary})
    page = BeautifulSoup(TermMarker("game", data, prose)(text), "html.parser")
    assert page.text == text
    return [term.text for term in page.find_all()]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Three shots, then one shot.", ["shots"]),
        ("Your shot counter <b>falls</b> a shot.", ["shot counter", "shot"]),
        ("A snapshot, a one-shot, an ad.", []),
        ("It must reach the AD.", ["AD"]),
        ("A shot\ncounter.", ["shot\ncounter"]),
        ("Ranged Guard is one guard.", ["guard"]),
        ("Within your reach.", ["reach"]),
        ("Foes guard the way.", []),
    ],
)
def test_the_first_true_mention_of_a_term_is_marked(text, terms):
    assert list_marked_terms(text) == terms


def test_a_phrase_that_only_holds_a_terms_name_is_not_marked():
    mark = TermMarker("fatewalker", BOOK.get_game("fatewalker").data)
    assert "rb-term" not in mark("Speed loader")
    assert "rb-term" in mark("Speed")


def test_a_term_that_the_game_writes_with_a_capital_needs_it():
    assert list_marked_terms(
        "She hits, and he has no Hits.", prose="You have three Hits left."
    ) == ["Hits"]


@pytest.mark.parametrize(
    ("action", "term"),
    [
        ("sojourner/escape", "Taxing"),
        ("sojourner/wrestle", "Edge"),
        ("heroic-action/dodge", "Shot"),
    ],
)
def test_a_panels_header_marks_its_terms(action, term):
    driver = ViewDriver(RollLink.create(BOOK, BOOK.set_up(action, {})))
    assert driver.page.select(f'.rb-head .rb-term[data-name="{term}"]')


def test_the_verb_hits_is_not_marked_as_the_term_hits():
    mark = TermMarker("heroic-action", rulebook.load().get_game("heroic-action").data)
    assert ">Hits</span>" in mark("Kit hits Doorman, who has 3 Hits left.")
