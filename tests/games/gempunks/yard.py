"""Helpers that set up a small cast in the guarded yard, for tests of single rules."""

import rulebook

ARCHER = {"main_hand": "shortbow", "post": "ranged-guard", "facing": "south"}

BESIDE = {"y": 15.5}

MISS, HOLD = [1], [5, 5]


def start_fight(hal=(), foe=(), *others):
    """Return a fight in which Hal, on E6, has the first turn. Foe is 9 m north, on E3."""
    base_stats = {"hp": 5, "avoid_defense": 4}
    cast = [
        {"name": "Hal", "x": 13.5, "y": 16.5, "agility": 1, **base_stats, **dict(hal)},
        {"name": "Foe", "side": "foes", "x": 13.5, "y": 7.5, **base_stats, **dict(foe)},
        *others,
    ]
    return rulebook.play("gempunks/guarded-yard", cast=cast).apply("initiative", dice=[6, 1])


def play_moves(fight, *moves):
    """Play moves that need no dice and no parameters."""
    for move in moves:
        fight = fight.apply(move, dice=[])
    return fight


def get_fighter(fight, name):
    return fight.state[name]
