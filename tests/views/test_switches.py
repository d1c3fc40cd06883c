"""Switches apply to every view, and each view displays the option that it uses."""

from fractions import Fraction

import pytest

import rulebook
from rulebook.book.links import FightLink, RollLink, unpack_link
from tests.views.driver import ViewDriver
from widgets.cli.main import main
from widgets.views.reference.aid import AidLink
from widgets.views.reference.index import IndexLink
from widgets.views.reference.sheets import list_fills
from widgets.views.teaching import compare
from widgets.views.teaching.paper_link import WorksheetLink

BOOK = rulebook.load()
KICK, FOCUS = "fatewalker/kick", "heroic-action/focus-action"
SWITCHES = [
    (game, name) for game, loaded_game in BOOK.games.items() for name in loaded_game.switches
]


@pytest.fixture(scope="module")
def house_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("house") / "table.yaml"
    path.write_text(
        "version: 1\nname: Ours\nfatewalker: {rulings: {hit: net-one}}\n"
        "action: {rulings: {focus-cost: basic}}\n"
    )
    return path


@pytest.fixture(scope="module")
def house(house_file):
    return rulebook.load(house=house_file)


def open_with_saved_switch(link, game, name, option):
    """Open `link`, and fill in the saved switch `name` as the browser would."""
    fields = {
        fill["field"]: option
        for fill in list_fills(BOOK, unpack_link(link.pack()))
        if (fill["sheet"], fill["names"]) == (f"rulings/{game}", (name,))
    }
    return ViewDriver(link).press(**fields)


def get_listed_cost(driver, action):
    return driver.page.select_one(f'[data-path="rule/{action}"] .rb-price').text


@pytest.mark.parametrize(("game", "name"), SWITCHES)
def test_a_saved_switch_reaches_fights_the_index_and_the_aid(game, name):
    ruling = BOOK.get_game(game).data.rulings[name]
    option = next(option for option in ruling.options if option != ruling.default)
    assert option in ruling.meanings
    fight = FightLink.from_fight(BOOK, BOOK.play(next(iter(BOOK.scenes(game)))), "heroes")
    assert open_with_saved_switch(fight, game, name, option).value.rulings[name] == option
    for link in (fight, IndexLink(book=BOOK.digest, view={}), AidLink(book=BOOK.digest, game=game)):
        expected_text = f"{ruling.name}. {ruling.options[option]}."
        assert expected_text not in ViewDriver(link).text
        assert expected_text in open_with_saved_switch(link, game, name, option).press().text


def test_a_fight_under_way_keeps_its_rulings():
    fight = BOOK.play("fatewalker/high-noon", seed=1)
    while not any(fight.side_of(entry.actor) == "heroes" for entry in fight.log):
        fight = fight.apply(fight.spar())
    driver = ViewDriver(FightLink.from_fight(BOOK, fight, "heroes")).press(ruling__hit="net-one")
    assert driver.value.rulings["hit"] == "two-and-ahead"
    assert driver.value.log[: len(fight.log)] == fight.log


def test_the_index_lists_and_filters_by_the_switched_cost():
    index = open_with_saved_switch(
        IndexLink(book=BOOK.digest, view={}), "heroic-action", "focus-cost", "basic"
    )
    assert get_listed_cost(index, FOCUS).startswith("3 shots")
    cheap = [action.id for action in index.press(view__cost="heroic-action/1").value]
    assert "heroic-action/dodge" in cheap
    assert FOCUS not in cheap


def test_the_aid_explains_the_edge_that_is_played():
    aid = open_with_saved_switch(
        AidLink(book=BOOK.digest, game="sojourner"), "sojourner", "edge", "flat"
    )
    assert "Edge is added to the result" in aid.text
    assert "adds a die" not in aid.text


def test_the_terminal_lists_the_switched_cost(capsys, house_file):
    for flags in (["--ruling", "focus-cost=basic"], ["--house", str(house_file)]):
        for subject in ([FOCUS], ["heroic-action"], []):
            assert main(["list", *subject, *flags]) == 0
            assert "3 shots (our ruling)" in capsys.readouterr().out


def test_a_ruling_that_the_house_chose_sets_the_cost_everywhere(house):
    assert (
        get_listed_cost(ViewDriver(IndexLink(book=house.digest, view={}), house), FOCUS)[0] == "3"
    )
    assert (
        ViewDriver(RollLink.create(house, house.set_up(FOCUS, {})), house).text.count(
            "3 shots (our"
        )
        == 1
    )
    assert house.search("focus action")[0].cost.startswith("3 shots")


def test_a_switched_ruling_is_explained_as_it_is_played():
    panel = ViewDriver(RollLink.create(BOOK, BOOK.set_up("sojourner/wrestle", {"edge": 3})))
    text = panel.press("roll", ruling__edge="flat").text
    assert text.count("Edge is added to the result") >= 2
    assert "adds a skill die" not in text


def test_a_stock_link_takes_the_rulings_of_the_house(house):
    setup = BOOK.set_up(KICK, {})
    for link in (RollLink.create(BOOK, setup), compare.create_link(BOOK, setup)):
        driver = ViewDriver(link, house)
        assert "87%" in driver.text
        assert "52.5%" not in driver.text
    assert house.odds(KICK).outcomes["hit"] > Fraction(86, 100)


def test_a_link_that_chose_its_ruling_keeps_it_and_says_so(house):
    link = RollLink.create(BOOK, BOOK.set_up(KICK, {}, {"hit": "net-two"}))
    driver = ViewDriver(link, house)
    assert driver.reply.link.rulings["hit"] == "net-two"
    assert "keeps its own ruling on “What counts as a hit”" in driver.text


def test_a_paper_on_two_games_carries_the_house_mark(house):
    link = WorksheetLink(book=house.digest, subjects=(KICK, "gempunks/assault"), length=2)
    assert "“Ours” makes 1 change to Fatewalker" in ViewDriver(link, house).text


def test_a_house_link_from_another_version_keeps_its_switches(house):
    link = RollLink.create(house, house.set_up(KICK, {}, {"hit": "two-and-ahead"}))
    driver = ViewDriver(link.model_copy(update={"book": "0123abcd+456789"}), house)
    assert "keeps its own switches" in driver.text
    assert driver.reply.link.rulings == link.rulings
