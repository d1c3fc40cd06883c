"""Invariants of every scene of every game."""

from contextlib import suppress
from random import Random

import pytest

import rulebook
from rulebook.engine.controls import Flag, MultiPick, Number, Pick

pytestmark = pytest.mark.parametrize("scene", rulebook.scenes())


def choose_value(control, rng):
    if isinstance(control, Number):
        return rng.choice([control.low, control.default, control.high])
    if isinstance(control, MultiPick):
        return [value for value in control.options if rng.random() < 0.3]
    if isinstance(control, Pick):
        return rng.choice(list(control.options))
    return rng.random() < 0.5 if isinstance(control, Flag) else control.default


def replay_fight(fight):
    replayed = rulebook.play(fight.scene_id, cast=fight.cast, rulings=fight.rulings)
    for entry in fight.log:
        replayed = replayed.apply(entry.move, dice=[face for roll in entry.rolls for face in roll])
    return replayed


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_open_moves_are_accepted_closed_ones_refused_and_all_replays(scene, seed):
    rng = Random(seed)
    fight = rulebook.play(scene, seed=seed)
    while not fight.over and len(fight.log) < 40:
        options = fight.options()
        assert fight.why
        assert len({option.id for option in options}) == len(options)
        open_options = [option for option in options if option.closed is None]
        for option in options:
            if option in open_options:
                assert fight.apply(option).undo() == fight
            else:
                assert option.closed
                with pytest.raises(rulebook.ChoiceError, match="is closed"):
                    fight.apply(option)
        option = rng.choice(open_options)
        with suppress(rulebook.RefusedError):
            fight = fight.apply(option, **{c.name: choose_value(c, rng) for c in option.params})
    assert fight.log
    assert replay_fight(fight) == fight


@pytest.mark.parametrize("seed", range(3))
def test_sparring_partners_finish_the_fight(scene, seed):
    fight = rulebook.play(scene, seed=seed)
    while not fight.over:
        fight = fight.apply(fight.spar())
    assert fight.options() == ()
    assert replay_fight(fight) == fight
