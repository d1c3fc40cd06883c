from itertools import islice

import pytest

import rulebook
from rulebook.book.links import FightLink
from rulebook.engine.controls import Number, get_defaults
from tests.fight.coaching.positions import iter_positions

BOOK = rulebook.load()

pytestmark = pytest.mark.parametrize("scene", [next(iter(BOOK.scenes(g))) for g in BOOK.games])


def find_settled_position(scene):
    return next(f for f in iter_positions(scene, seed=1) if len(f.log) > 4 and f.settled)


def can_replay_and_finish(fight):
    link = FightLink.from_fight(BOOK, fight, None)
    return link.replay(BOOK) == (fight, None) and fight.play_out(1, seed=1).wins["neither"] == 0


def test_a_meter_is_corrected_by_a_move_that_undo_and_links_carry(scene):
    fight = find_settled_position(scene)
    name, meter = fight.cast[0].name, next(iter(fight.rules.meter_kinds))
    after = fight.apply(f"gm:set-{meter}", fighter=name, value=1)
    assert (after.meters[name][meter], after.log[-1].actor) == (1, "GM")
    assert after.undo() == fight
    assert can_replay_and_finish(after)


def test_a_fighter_joins_and_another_leaves(scene):
    fight = find_settled_position(scene)
    leaving = fight.cast[0]
    if len(fight.cast) == fight.rules.max_fighter_count:
        fight = fight.apply("gm:remove", fighter=fight.cast[-1].name)
    after = fight.apply("gm:add", name="Zoë", side=leaving.side)
    after = after.apply("gm:remove", fighter=leaving.name)
    assert after.side_of("Zoë") == leaving.side
    assert "Zoë" in after.meters
    assert leaving.name not in after.meters
    assert can_replay_and_finish(after)


def test_a_name_is_not_taken_twice(scene):
    fight = find_settled_position(scene)
    with pytest.raises(rulebook.InputError, match="is taken"):
        fight.apply("gm:add", name=fight.cast[0].name.upper())


def test_every_open_correction_plays_at_its_defaults_or_says_why_not(scene):
    fight = find_settled_position(scene)
    assert "gm:place" in [option.id for option in fight.corrections()]
    for option in fight.corrections():
        if option.closed is None and option.id != "gm:remove":
            assert can_replay_and_finish(fight.apply(option)), option.id


def test_corrections_wait_while_an_action_is_under_way(scene):
    fight = next(
        (f for seed in range(9) for f in iter_positions(scene, seed) if not f.settled), None
    )
    if fight is None:
        pytest.skip("Nobody in this scene can react.")
    with pytest.raises(rulebook.ChoiceError, match="under way"):
        fight.apply("gm:remove")


def test_a_renamed_fighter_plays_on_as_before(scene):
    for fight in islice((f for f in iter_positions(scene, seed=1) if f.settled), 2, 20, 4):
        name, renamed = fight.cast[0].name, fight
        for old_name, new_name in ((name, "Zoë"), ("Zoë", name)):
            renamed = renamed.apply(f"gm:sheet:{old_name}", name=new_name)
            assert f"'{old_name}'" not in repr(renamed.state)
        assert (renamed.meters, renamed.turn) == (fight.meters, fight.turn)
        assert renamed.options() == fight.options()


def test_a_sheet_is_corrected_only_in_the_given_fields(scene):
    fight = find_settled_position(scene)
    move_id = f"gm:sheet:{fight.cast[0].name}"
    control = next(c for c in fight.params_for(move_id, {}) if isinstance(c, Number))
    after = fight.apply(move_id, **{control.name: control.default + 1})
    expected = get_defaults(fight.params_for(move_id, {})) | {control.name: control.default + 1}
    assert get_defaults(after.params_for(move_id, {})) == expected
    assert after.log[-1].move.params == {control.name: control.default + 1}
    assert can_replay_and_finish(after)
