"""A game master's corrections. Each is a move, so it can be undone and stored in a link."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from rulebook.engine.controls import Control, Flag, Number, Pick, Value, Values, create_pick
from rulebook.engine.results import Verdict
from rulebook.errors import require
from rulebook.fight.cast import check_unique_names
from rulebook.game.fight_editor import BoardEditor, FightEditor
from rulebook.game.fight_rules import FightRules
from rulebook.game.moves import FightMove, Move, MoveSpec
from rulebook.game.records import replace_name
from rulebook.text import format_list, to_sentence_case

CORRECTION_PREFIX = "gm:"
"""The prefix of every correction's move id."""

_MAX_METER_VALUE = 999
_ONE_SIDED_MESSAGE = "A fight needs somebody on each side."

AnyFightRules = FightRules[Any, Any]
AnyFightEditor = FightEditor[Any, Any, Any]


def generate_corrections(rules: AnyFightRules, state: Any) -> Iterator[FightMove[Any]]:
    """Yield every correction, or none if `rules` has no editor."""
    if rules.editor:
        for move in _generate_unprefixed_corrections(rules, rules.editor, state):
            yield replace(move, id=CORRECTION_PREFIX + move.id)


def create_fighter_spec[State](
    play: Callable[[Move, Any], tuple[State, Verdict]],
    fighters: Iterable[Any],
    control: Control,
    get_value: Callable[[str], Value],
    help_text: str = "",
) -> MoveSpec[State]:
    """Return the spec that sets one value of a fighter. `get_value(name)` is the current one."""
    pick = _create_fighter_pick(fighters)

    def narrow(values: Values) -> tuple[Control, ...]:
        return pick, replace(control, default=get_value(str(values["fighter"])))

    return MoveSpec(play, (pick, control), help=help_text, narrow=narrow)


def _create_fighter_pick(fighters: Iterable[Any]) -> Pick:
    """Return the pick `fighter`, whose options are the `name` of each of `fighters`."""
    return create_pick("fighter", "Fighter", "", {each.name: each.name for each in fighters})


def create_correction_verdict(text: str) -> Verdict:
    """Return a verdict whose sentence is "The GM " followed by `text`."""
    return Verdict("corrected", f"The GM {text}")


def _generate_unprefixed_corrections(
    rules: AnyFightRules, editor: AnyFightEditor, state: Any
) -> Iterator[FightMove[Any]]:
    for key, meter in rules.meter_kinds.items():
        if meter.is_derived:
            continue
        build_spec = partial(_build_set_meter_spec, rules, editor, state, key)
        yield FightMove(f"set-{key}", f"Set {meter.plural or meter.singular}", build_spec)
    if isinstance(editor, BoardEditor):
        build_spec = partial(_build_position_spec, rules, editor, state)
        yield FightMove("place", "Move a fighter", build_spec, help=editor.move_fighter_help)
    yield from editor.generate_corrections(state)
    for fighter in rules.get_fighters(state):
        build_spec = partial(_build_sheet_spec, rules, editor, state, fighter.name)
        yield FightMove(f"sheet:{fighter.name}", f"Change {fighter.name}’s sheet", build_spec)
    yield FightMove("add", "Add a fighter", partial(_build_add_spec, rules, editor, state))
    yield FightMove("remove", "Remove a fighter", partial(_build_remove_spec, rules, editor, state))


def _build_position_spec(
    rules: AnyFightRules, editor: BoardEditor[Any, Any, Any], state: Any
) -> MoveSpec[Any]:
    fighter_pick = _create_fighter_pick(rules.get_fighters(state))
    position_pick = editor.create_position_pick(state)

    def narrow(values: Values) -> tuple[Control, ...]:
        position, label = editor.get_position(state, str(values["fighter"]))
        options = position_pick.options
        options = options if position in options else {position: label, **options}
        return fighter_pick, replace(position_pick, options=options, default=position)

    play = partial(editor.move_fighter, state)
    return MoveSpec(play, (fighter_pick, position_pick), narrow=narrow)


def _build_sheet_spec(
    rules: AnyFightRules, editor: AnyFightEditor, state: Any, name: str
) -> MoveSpec[Any]:
    """Its parameters omit the fields that `gm:place` and the meters' corrections set."""
    before = editor.read_sheet(state, name)
    values = before.to_values()
    omitted_names = (*before.position_fields, *editor.fixed_fields, *rules.meter_kinds)
    controls = {
        key: replace(
            control, default=values[key], ours=control.ours and values[key] == control.default
        )
        for key, control in rules.character_model.build_controls(rules.data).items()
        if key not in omitted_names
    }

    def play(move: Move, table: object) -> tuple[Any, Verdict]:
        after = before.model_copy(update=move.params)
        fighters = (*(f for f in rules.get_fighters(state) if f.name != name), after)
        check_unique_names(fighters)
        require(len({f.side for f in fighters}) > 1, _ONE_SIDED_MESSAGE)
        renamed = replace_name(state, name, after.name, editor.name_fields)
        changes = [
            f"{controls[key].label} to {controls[key].format_value(value) or 'nothing'}"
            for key, value in move.params.items()
        ]
        text = f"sets {name}’s {format_list(changes)}." if changes else f"leaves {name} unchanged."
        return editor.set_sheet(renamed, before, after), create_correction_verdict(text)

    return MoveSpec(play, tuple(controls.values()), is_sparse=True)


def _build_set_meter_spec(
    rules: AnyFightRules, editor: AnyFightEditor, state: Any, key: str
) -> MoveSpec[Any]:
    meter = rules.meter_kinds[key]

    def play(move: Move, table: object) -> tuple[Any, Verdict]:
        name, value = move.text("fighter"), int(move.number("value"))
        after = editor.set_meter(state, name, key, value)
        if meter.condition:
            return after, create_correction_verdict(
                f"rules that {name} is {'' if value else 'not '}{meter.singular}."
            )
        return after, create_correction_verdict(f"sets {name} to {meter.format_amount(value)}.")

    label = to_sentence_case(meter.plural or meter.singular)
    value = (
        Flag(label, name="value")
        if meter.condition
        else Number(label, "", 0, _MAX_METER_VALUE, name="value", default=0)
    )
    return MoveSpec(play, (_create_fighter_pick(rules.get_fighters(state)), value))


def _build_add_spec(rules: AnyFightRules, editor: AnyFightEditor, state: Any) -> MoveSpec[Any]:
    fighters, max_count = rules.get_fighters(state), rules.max_fighter_count
    require(len(fighters) < max_count, f"A fight takes at most {max_count} characters.")

    def play(move: Move, table: object) -> tuple[Any, Verdict]:
        new_fighter = rules.character_model(**move.params)
        check_unique_names((*fighters, new_fighter))
        verdict = create_correction_verdict(f"adds {new_fighter.name} to the {new_fighter.side}.")
        return editor.add_fighter(state, new_fighter), verdict

    used_names = {fighter.name.casefold() for fighter in fighters}
    names = (f"Stranger {number}" for number in count(len(fighters) + 1))
    default_fighter = rules.character_model(
        name=next(n for n in names if n.casefold() not in used_names)
    )
    defaults = rules.assign_start_position(default_fighter, fighters).to_values()
    controls = rules.character_model.build_controls(rules.data)
    return MoveSpec(play, tuple(replace(c, default=defaults[name]) for name, c in controls.items()))


def _build_remove_spec(rules: AnyFightRules, editor: AnyFightEditor, state: Any) -> MoveSpec[Any]:
    def play(move: Move, table: object) -> tuple[Any, Verdict]:
        name = move.text("fighter")
        sides = {fighter.side for fighter in rules.get_fighters(state) if fighter.name != name}
        require(len(sides) > 1, _ONE_SIDED_MESSAGE)
        return editor.remove_fighter(state, name), create_correction_verdict(
            f"takes {name} out of the fight."
        )

    return MoveSpec(play, (_create_fighter_pick(rules.get_fighters(state)),))
