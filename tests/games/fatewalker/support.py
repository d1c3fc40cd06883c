"""Dice faces, icepool dice and small fights for Fatewalker's tests."""

import icepool

import rulebook


def make_faces(successes, dice):
    """Return `dice` faces that score `successes` at any target number."""
    return [0] * successes + [9] * (dice - successes)


def create_pool(dice, tn):
    return max(dice, 0) @ (icepool.Die(range(10)) <= tn)


def roll_action(action, /, **inputs):
    return rulebook.roll(f"fatewalker/{action}", **inputs)


def compute_odds(action, /, **inputs):
    return rulebook.odds(f"fatewalker/{action}", **inputs)


def get_pool_sizes(result):
    """Return the number of dice in each roll of `result`."""
    return [len(thrown.faces) for thrown in result.rolls]


def start_duel(ann=(), bob=(), *more, rulings=None):
    """Start a fight of Ann and Bob, within reach, with attributes of 4 and skills of 3."""
    cast = [
        {"name": "Ann", "at": 4, "limit": 60, **dict(ann)},
        {"name": "Bob", "side": "foes", "at": 5, "limit": 60, **dict(bob)},
        *more,
    ]
    return rulebook.play("fatewalker/high-noon", cast=cast, rulings=rulings, seed=1)


def start_gunfight(weapon="revolver", bob=(), **ann):
    return start_duel(
        {"weapon": weapon, "drawn": True, **ann}, {"at": 16, "first_tick": 30, **dict(bob)}
    )
