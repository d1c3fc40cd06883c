"""Each action's `effect` sentence, under the stock rules, switches and house files."""

import pytest

import rulebook
from rulebook.book.links import RollLink
from tests.views.driver import ViewDriver
from widgets.cli.text_output import format_actions
from widgets.views.reference.aid import AidLink
from widgets.views.reference.index import IndexLink

BOOK = rulebook.load_stock()
# Fields that only order the index, bound an input, or do not apply to the entry.
UNSTATED_FIELDS = {
    ("begin-movement", "climbing_reach"),
    ("quick-draw", "ticks"),
    ("draw-weapon", "ticks"),
    ("cure", "section"),
}


@pytest.mark.parametrize(
    ("action_id", "expected_phrases"),
    [
        ("fatewalker/aim", ["+1 die", "up to your Observe"]),
        ("fatewalker/leap", ["÷ 2 + 1 m", "−3 dice", "5 m run-up"]),
        ("fatewalker/reload", ["1/2/3/4+ successes take +5/+3/+1/+0 ticks"]),
        ("fatewalker/full-auto", ["20 rounds", "+4 dice", "−3 dice, +6 damage", "12 ticks"]),
        ("fatewalker/dodge-missile", ["arrow (−2)", "bullet (−4)", "laser (−6)", "tachyon (−8)"]),
        ("fatewalker/martial-kick", ["4x1/2x3 @6"]),
        ("gempunks/cure", ["60", "DC 6 Nature", "1 wound"]),
        ("gempunks/melee-guard", ["+2 inside", "−1 outside", "2 non-heavy melee attacks"]),
        ("heroic-action/basic-action", ["counter by 3"]),
        ("sojourner/rally", ["1 space", "1 Stress", "or 3"]),
        ("sojourner/analyze", ["20 spaces", "take 2 Stress", "+2 edge", "win by 3"]),
    ],
)
def test_an_effect_has_the_numbers_of_the_source_page(action_id, expected_phrases):
    effect = BOOK.action(action_id).effect
    assert [phrase for phrase in expected_phrases if phrase not in effect] == []


@pytest.mark.parametrize("game", BOOK.games.values(), ids=BOOK.games)
def test_every_action_has_one_sentence_that_depends_on_each_numeric_field(game):
    format_effect, rulings = game.definition.code.format_effect, game.read_rulings({})
    for action in game.data.actions.values():
        assert action.effect == format_effect(action, game.data, rulings)
        assert action.effect.endswith(".")
        assert ". " not in action.effect
        for name in type(action).model_fields:
            value = getattr(action, name)
            is_unused = (action.key, name) in UNSTATED_FIELDS or (
                name == "balance_successes" and not action.balance
            )
            if type(value) in (int, float) and value and not is_unused:
                changed = action.model_copy(update={name: value + 1})
                changed_texts = changed.cost, format_effect(changed, game.data, rulings)
                assert changed_texts != (action.cost, action.effect), (action.id, name)


def test_a_house_rewrites_effects_through_entries_tables_and_rulings(house):
    book = house("""
        fatewalker:
          rulings: {hit: net-two}
          tables: {movement_ticks: 8}
          actions:
            throw: {effect: disarmed}
            haymaker: {like: strike, damage: 2x4 @7, effect: prone}
        """)
    assert "per 8 ticks" in book.action("fatewalker/sprint").effect
    assert "disarms the foe" in book.action("fatewalker/throw").effect
    haymaker = book.action("fatewalker/haymaker")
    assert haymaker.effect == (
        "Roll Prowess(Unarmed): a hit (2+ net successes) deals 2x4 @7 Stun, "
        "and knocks the foe prone."
    )
    assert book.search("haymaker")[0].text == haymaker.effect
    [change] = book.get_game("fatewalker").data.house.get_changes("actions", "throw")
    assert change.text == "Effect: disarmed, in place of prone."
    assert "per 6 ticks" in BOOK.action("fatewalker/sprint").effect


def test_views_show_the_effect_under_the_readers_switches():
    action_id, rulings = "gempunks/heavy-attack", {"heavy": "damage"}
    effect = BOOK.get_action_with_rulings(action_id, rulings).effect
    assert "+2 damage" in effect
    panel = ViewDriver(RollLink.create(BOOK, BOOK.set_up(action_id, {}, rulings)))
    assert panel.page.select_one(".rb-summary").text == effect
    assert effect in ViewDriver(AidLink(book=BOOK.digest, game="gempunks", switched=rulings)).text
    assert effect in format_actions(BOOK.get_game("gempunks").list_actions(rulings))
    assert BOOK.action(action_id).effect in ViewDriver(IndexLink(book=BOOK.digest, view={})).text
