"""Pools and decks in the moves of a `Fighter`."""

from fractions import Fraction

import pytest

import rulebook
from rulebook.book.links import FightLink
from tests.views.driver import ViewDriver

RULES = """\
from typing import Annotated
from rulebook.authoring import Fighter, Meter, move, rule

@rule
def count_hits(table, dice_count: int = 3):
    return table.roll_pool(["miss", "hit", "hit"], dice_count=dice_count).count("hit")

class Gambler(Fighter):
    harm: Annotated[int, Meter("harm", weight=0.2, limit=5)] = 0
    _cards: tuple[str, ...] = ("ace", "ace", "two", "ten")

    def is_defeated(self):
        return self.harm >= 5

    @move
    def volley(self, table, foe):
        foe.harm += count_hits(table)

    @move
    def match(self, table, foe):
        pool = table.roll_pool("3d4")
        size, _ = pool.get_largest_set()
        if size > 1 and table.choose_option("Cash in?", ["yes", "no"]) == "yes":
            foe.harm += pool.get_highest(1)[0]

    @move
    def gamble(self, table, foe):
        deck = table.shuffle_deck({"ace": 2, "other": 3})
        foe.harm += deck.draw_cards(2).count("ace")
        if table.choose_option("Draw again?", ["yes", "no"]) == "yes":
            foe.harm += deck.draw_cards(1).count("ace")

    @move(when=lambda self: self._cards, reason="Your deck is empty.")
    def discard(self, table, foe):
        [card] = table.shuffle_deck(self._cards).draw_cards(1)
        index = self._cards.index(card)
        self._cards = self._cards[:index] + self._cards[index + 1 :]
        foe.harm += card == "ace"
"""
SCENES = """\
saloon:
  name: Saloon
  blurb: A saloon.
  cast: [{name: Ada, side: heroes}, {name: Bo, side: foes}]
"""


@pytest.fixture
def book(write_game):
    return rulebook.load(games=[write_game(rules=RULES, scenes=SCENES)])


@pytest.fixture
def fight(book):
    return book.play("ember/saloon", seed=1)


def forecast_harm(fight, move):
    return {harm: p for harm, p in fight.forecast(move).changes["Bo"]["harm"].items() if harm}


def to_chances(weights, total):
    return {harm: Fraction(weight, total) for harm, weight in weights.items()}


@pytest.mark.parametrize(
    ("move", "weights", "total"),
    [
        ("volley", {1: 6, 2: 12, 3: 8}, 27),
        ("match", {1: 1, 2: 7, 3: 13, 4: 19}, 64),
        ("gamble", {1: 6, 2: 3}, 10),
        ("discard", {1: 1}, 2),
    ],
)
def test_a_forecast_is_exact(fight, move, weights, total):
    assert forecast_harm(fight, move) == to_chances(weights, total)


def test_a_forecast_at_a_choice_knows_the_dice_and_the_cards_drawn(fight):
    assert forecast_harm(fight.apply("match", dice=[2, 3, 2]), "yes") == {3: 1}
    pending = fight.apply("gamble", dice="other other")
    assert forecast_harm(pending, "yes") == {1: Fraction(2, 3)}
    with pytest.raises(rulebook.DiceError):
        fight.apply("gamble", dice="ace ace").apply("yes", dice="ace")


def test_a_deck_in_a_fighters_state_shrinks_between_turns(fight):
    later = fight.apply("discard", dice="ace").apply("end-turn")
    assert forecast_harm(later, "discard") == {1: Fraction(1, 3)}


def test_a_link_replays_every_pool_and_card(book, fight):
    for move in ("match", "gamble", "discard", "discard", "gamble", "volley"):
        fight = fight.apply(move)
        while fight.result.pending:
            fight = fight.apply("yes")
        if fight.over:
            break
    reopened = ViewDriver(FightLink.from_fight(book, fight, None), book).value
    assert reopened.state == fight.state
    assert reopened.log == fight.log


def test_the_screen_forecasts_and_plays_a_draw(book, fight):
    view = ViewDriver(FightLink.from_fight(book, fight, "heroes"), book)
    view.press("pick:gamble").press("play")
    assert "Draw again?" in view.text
    assert not view.reply.notices


def test_play_outs_continue_from_the_cards_drawn(fight):
    fight = fight.apply("gm:set-harm", fighter="Bo", value=4)
    fight = fight.apply("gm:set-harm", fighter="Ada", value=4)
    play_out = fight.apply("gamble", dice="other other").play_out(300, seed=1)
    assert play_out.wins["neither"] == 0
    # Ada draws an ace 2 times in 3. Otherwise Bo's volley misses 1 time in 27.
    assert play_out.wins["heroes"] / 300 == pytest.approx(2 / 3 + 1 / 84, abs=0.08)
