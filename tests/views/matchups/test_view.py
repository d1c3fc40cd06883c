import pytest

import rulebook
import widgets
from rulebook.book.links import RollLink, unpack_link
from tests.server.links import SAMPLE_LINKS
from tests.views.driver import ViewDriver
from widgets.views.matchups.view import MatchupsLink

BOOK = rulebook.load()
SUCCESS_PREDICATES = {
    "fatewalker": ("hit", bool),
    "gempunks": ("wounds", bool),
    "heroic-action": ("hit", bool),
    "sojourner": ("outcome", {"critical", "success", "great"}.__contains__),
}


def open_grid(game, store=None, **fields):
    return ViewDriver(MatchupsLink(book=BOOK.get_digest(game), game=game, **fields), store=store)


def list_cell_links(driver):
    return [
        RollLink.from_content(unpack_link(anchor["data-path"]))
        for anchor in driver.page.select("td > a")
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", SUCCESS_PREDICATES)
def test_each_cell_equals_the_odds_of_its_panel(game):
    attacker, *_, foe = BOOK.get_game(game).data.characters
    driver = open_grid(game, attacker=attacker, foe=foe)
    assert driver.value == rulebook.compute_matchups(game, attacker=attacker, foe=foe)
    links, (fact, is_success) = list_cell_links(driver), SUCCESS_PREDICATES[game]
    for link, chance in zip(links, driver.value.values(), strict=True):
        odds = rulebook.odds(link.action, rulings=link.rulings, **link.inputs)
        if link.action == "gempunks/tie-up":
            failures = ("miss", "too-weak")
            assert chance == sum(p for key, p in odds.outcomes.items() if key not in failures)
        else:
            assert chance == sum(p for value, p in odds.chances(fact).items() if is_success(value))
    assert ViewDriver(links[-1]).reply.link.inputs == links[-1].inputs


@pytest.mark.parametrize("game", ["gempunks", "heroic-action", "sojourner"])
def test_every_sample_character_fits_the_panels(game):
    for key in BOOK.get_game(game).data.characters:
        assert rulebook.compute_matchups(game, attacker=key, foe=key)


def test_my_character_replaces_the_fallback_and_is_not_shared():
    driver = open_grid("sojourner", fallback="mira", foe="chief")
    assert driver.value == rulebook.compute_matchups("sojourner", attacker="mira", foe="chief")
    assert "Copy link" in driver.text
    driver.store["character/sojourner"] = {"might": 12}
    driver.press(side__foe="thug")
    expected = rulebook.compute_matchups("sojourner", attacker={"might": 12}, foe="thug")
    assert driver.value == expected
    assert "Copy link" not in driver.text


def test_a_switch_applies_to_the_cells_and_their_links():
    switch = BOOK.get_game("sojourner").switches["ties"]
    option = next(key for key in switch.options if key != switch.default)
    driver = open_grid("sojourner")
    stock_chances = driver.value
    driver.press(ruling__sojourner__ties=option)
    assert driver.value != stock_chances
    assert driver.value == rulebook.compute_matchups("sojourner", rulings={"ties": option})
    assert {link.rulings["ties"] for link in list_cell_links(driver)} == {option}


def test_the_chart_marks_dominated_attacks_by_shape_and_text():
    chart = open_grid("sojourner", attacker="mira", foe="chief").page.select_one("figure")
    [dominated] = chart.select("li.rb-matchup-dominated")
    assert "Wrestle" in dominated.text
    assert "beaten by Strike" in dominated.text
    assert [cross.text for cross in chart.select(".rb-matchup-cross")] == ["Wrestle"]


@pytest.mark.parametrize("game", SUCCESS_PREDICATES)
def test_the_chart_has_a_point_for_every_attack(game):
    for group in open_grid(game).page.select(".rb-matchup-group"):
        names = [next(cell.stripped_strings) for cell in group.select("tbody th")]
        assert sorted(title.text for title in group.select("svg title")) == sorted(names)


@pytest.mark.parametrize(
    ("store", "foe", "message"),
    [
        ({}, "@0/Deleted", "does not have that character"),
        ({"character/sojourner": {"might": 7}}, "chief", "My character does not fit"),
    ],
)
def test_an_unusable_character_gives_a_notice(store, foe, message):
    driver = open_grid("sojourner", store, foe=foe)
    assert message in driver.text
    assert driver.press(side__attacker="mira", side__foe="chief").value


def test_the_stored_link_opens():
    driver = ViewDriver(MatchupsLink.from_content(unpack_link(SAMPLE_LINKS["matchups"])))
    assert driver.value == rulebook.compute_matchups("sojourner", attacker="borin", foe="chief")


def test_the_cell_rejects_an_unknown_character():
    with pytest.raises(rulebook.UnknownNameError, match="chief"):
        widgets.show_matchups("sojourner", foe="cheif")
