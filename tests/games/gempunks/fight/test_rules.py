from contextlib import suppress
from random import Random

import pytest

import rulebook
from rulebook.engine.controls import Pick
from tests.games.gempunks.yard import get_fighter


@pytest.mark.parametrize("scene", rulebook.scenes("gempunks"))
@pytest.mark.parametrize("seed", range(3))
def test_random_play_keeps_the_invariants(scene, seed):
    rng, fight = Random(seed), rulebook.play(scene, seed=seed)
    ground, expected_item_count = fight.scene, None
    while not fight.over and len(fight.log) < 120:
        before = fight.state
        option = rng.choice([o for o in fight.options() if o.closed is None])
        picks = (c for c in option.params if type(c) is Pick)
        with suppress(rulebook.RefusedError):
            fight = fight.apply(option, **{c.name: rng.choice(list(c.options)) for c in picks})
        state = fight.state
        assert state.round >= before.round
        assert sorted(state.order) == sorted(fighter.name for fighter in state.fighters)
        item_count = len(state.loose) - len(state.found)
        for fighter in state.fighters:
            item_count += len(fighter.held + fighter.worn + fighter.implants) + bool(fighter.bonds)
            assert 0 <= fighter.owed <= 2
            assert ground.bounds.contains(fighter.at)
            assert not any(
                wall.box.find_entry(fighter.at, fighter.at) is not None for wall in ground.walls
            )
            assert all(
                fighter.name in get_fighter(fight, other).grappling for other in fighter.grappling
            )
            assert fighter.watch is None or (
                fighter.watch.attacks > 0 and fighter.watch.meters >= 0
            )
        if not state.agenda:  # A thrown item is nowhere until it lands.
            assert expected_item_count in (None, item_count)
            expected_item_count = item_count
