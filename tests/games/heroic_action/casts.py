"""Small casts, and helpers that start fights with them."""

import rulebook

SCENE = "heroic-action/rooftop"
HIT, MISS, SIX = [5, 2], [1, 5], [6, 1, 2]
ANY_TIME = {"limit-break": "any-time"}
ANN = {"name": "Ann", "reflexes": 7, "melee": 12, "shoot": 12}
BOB = {**ANN, "name": "Bob", "side": "foes", "role": "villain", "player": False, "spot": 1}
CAT = {**BOB, "name": "Cat", "role": "minion"}


def add_schticks(character, *schticks, **values):
    return {**character, "schticks": schticks, **values}


def start_fight(*cast, **rulings):
    return rulebook.play(SCENE, cast=cast, **rulings)


def start_countdown(*starts, **rulings):
    """Return a fight in its first countdown. `starts` are (character, starting shot) pairs."""
    fight = start_fight(
        *({**character, "reflexes": shot - 1} for character, shot in starts), **rulings
    )
    while fight.actor != "GM":
        fight = fight.apply("pass")
    return fight.apply("initiative", dice=[1] * len(starts))
