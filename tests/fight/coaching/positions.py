"""Positions of seeded fights, for tests and the benchmark."""

from contextlib import suppress
from random import Random

import rulebook


def iter_positions(scene, seed, random_share=0.0, max_move_count=150):
    """Yield each position of one fight. `random_share` is the share of moves that are random."""
    fight, rng = rulebook.play(scene, seed=seed), Random(seed)
    while not fight.over and len(fight.log) < max_move_count:
        yield fight
        move = rng.choice(get_open_options(fight)) if rng.random() < random_share else fight.spar()
        with suppress(rulebook.RefusedError):
            fight = fight.apply(move)


def get_open_options(fight):
    return [option for option in fight.options() if option.closed is None]


def play_to_end(scene, seed):
    fight = rulebook.play(scene, seed=seed)
    while not fight.over:
        fight = fight.apply(fight.spar())
    return fight
