"""What just happened: each roll with its roller and score, and the meters that moved."""

from bs4 import BeautifulSoup

import rulebook
from tests.games.sojourner.support import start_brawl
from widgets.views.fight.panel import FightPanel
from widgets.views.rendering import render


def start_kick_duel():
    sheet = {"prowess": 6, "unarmed": 4, "agility": 3, "strength": 2, "limit": 18}
    cast = [
        {"name": "Kit", "at": 2, **sheet},
        {"name": "Moss", "side": "foes", "at": 3, "first_tick": 3, **sheet},
    ]
    return rulebook.play("fatewalker/own-table", cast=cast)


def read_news(fight, selector, reader="heroes"):
    """Return the text of each element that matches `selector`, without its dice."""
    panel = FightPanel(fight, reader, own_dice=False, revealed=False)
    html = render("fight/news.html", panel=panel, fight=fight, data=fight.game.data)
    page = BeautifulSoup(html, "html.parser")
    for dice in page.select(".rb-dice"):
        dice.decompose()
    return [" ".join(element.text.split()) for element in page.select(selector)]


def test_a_kick_labels_each_pool_with_its_roller_and_what_it_needed():
    fight = start_kick_duel().apply("martial-kick", dice=[0, 0, 0, 9, 9, 9])
    fight = fight.apply("dodge", dice=[0, *[9] * 8, 0, 0, 9, 9, 0, 9])
    assert read_news(fight, ".rb-scored-roll") == [
        "Kit: Martial Kick, TN 4 3 successes, needs 2 ✓",
        "Moss: Dodge, TN 3 1 success, needs 3 ✗",
        "Kit: Damage ×1, TN 6 2 points",
        "Damage ×3, TN 6 3 points",
    ]
    assert read_news(fight, ".rb-meter-change") == ["Moss: Stun 0 → 5"]


def test_a_miss_shows_its_total_and_the_defence():
    cast = [
        {"name": "Zoë", "reflexes": 9, "melee": 10},
        {"name": "Bob", "side": "foes", "player": False, "reflexes": 5, "spot": 0},
    ]
    fight = rulebook.play("heroic-action/rooftop", cast=cast).apply("initiative", dice=[3, 1])
    fight = fight.apply("attack").apply("pass", dice=[1, 5])
    assert read_news(fight, "summary .rb-scored-roll") == [
        "Zoë: Positive die",
        "Negative die total 6, needs 12 ✗",
    ]


def test_an_opposed_roll_needs_the_total_of_the_defender():
    fight = start_brawl().apply("jab").apply("dodge", dice=[2, 5, 3, 3])
    assert read_news(fight, ".rb-scored-roll b") == ["total 2, needs 5 ✗"]


def test_an_attack_is_scored_against_the_defence_and_its_damage_against_toughness():
    cast = [
        {"name": "Tamsin", "accuracy": 1, "main_hand": "sword", "x": 1.5, "y": 4.5},
        {"name": "Bandit", "side": "foes", "avoid_defense": 4, "x": 10.5, "y": 4.5},
    ]
    fight = rulebook.play("gempunks/own-table", cast=cast).apply("initiative", dice=[6, 1])
    assert read_news(fight.apply("rush", dice=[4, 1]), ".rb-scored-roll") == [
        "Tamsin: Attack on AD 4 total 5, needs 4 ✓",
        "Damage, 1d6+2 total 3, needs 4 ✗",
    ]


def test_the_action_of_the_reader_is_apart_from_the_moves_that_follow():
    fight = start_kick_duel().apply("martial-kick", dice=[9] * 6)
    fight = fight.apply("martial-kick", dice=[9] * 6)
    (own_text,) = read_news(fight, ".rb-own-action summary:has(.rb-why)")
    (later_text,) = read_news(fight, ".rb-later-moves summary:has(.rb-why)")
    assert "misses Moss" in own_text
    assert "misses Kit" in later_text
    assert "misses Kit" not in own_text
