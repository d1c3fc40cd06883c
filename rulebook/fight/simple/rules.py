"""The `FightRules` of a `Fighter` subclass. Fighters make one move each, in cast order."""

from collections.abc import Iterator, Mapping
from functools import partial
from inspect import getdoc
from typing import Any, ClassVar

from rulebook.catalogue.schema import Character
from rulebook.engine.controls import create_pick
from rulebook.engine.notation.notation import DieCheck
from rulebook.engine.results import Choice, Verdict
from rulebook.engine.table import Table
from rulebook.errors import RuleError, look_up, require
from rulebook.fight.coaching.forecast_policy import END_TURN_ID, ForecastPolicy
from rulebook.fight.simple.fighter import TARGET_CONTROL_NAME, Fighter, MoveMethod
from rulebook.fight.simple.state import DEFEATED_METER_ID, FighterSchema, FighterState, SimpleState
from rulebook.game.fight_editor import FightEditor
from rulebook.game.fight_rules import FightRules, Turn
from rulebook.game.fight_state import list_allies, list_opponents
from rulebook.game.meters import Meter, MeterValues
from rulebook.game.moves import FightMove, Move, MoveSpec
from rulebook.text import quote_value, to_sentence_case

_DEFEATED_METER = Meter("defeated", weight=0.5, condition=True, is_derived=True)


class _SimplePolicy(ForecastPolicy[SimpleState]):
    config: SimpleRules

    def choose_option(self, state: SimpleState, choice: Choice) -> str:
        fighters = {fighter.name: fighter for fighter in state.fighters}
        chooser = self.config.schema.create_fighter(look_up("fighter", choice.who, fighters))
        option_ids = [option.id for option in choice.open]
        answer = str(chooser.choose_option(choice.prompt, option_ids))
        if answer not in option_ids:
            raise RuleError(f"choose_option must return one of {option_ids}; got {answer!r}.")
        return answer


class _SimpleEditor(FightEditor["SimpleRules", SimpleState, Character]):
    name_fields = frozenset({"name", "values"})

    def read_sheet(self, state: SimpleState, name: str) -> Character:
        return next(each for each in self.config.get_fighters(state) if each.name == name)

    def set_sheet(self, state: SimpleState, before: Character, after: Character) -> SimpleState:
        changes = {key: value for key, value in after if value != getattr(before, key)}
        return self._set_fields(state, after.name, changes)

    def set_meter(self, state: SimpleState, name: str, meter: str, value: int) -> SimpleState:
        return self._set_fields(state, name, {meter: value})

    def add_fighter(self, state: SimpleState, new_fighter: Character) -> SimpleState:
        after = state.add_fighter(self.config.schema.read_character(new_fighter))
        return self.config.skip_defeated_actor(after)

    def remove_fighter(self, state: SimpleState, name: str) -> SimpleState:
        removed_index, after = state.fighters.index(state[name]), state.remove_fighter(name)
        actor_index = (state.actor_index - (removed_index < state.actor_index)) % len(
            after.fighters
        )
        if removed_index == state.actor_index:
            return self.config.start_turn(after, actor_index)
        return after._replace(actor_index=actor_index)

    def _set_fields(self, state: SimpleState, name: str, values: Mapping[str, Any]) -> SimpleState:
        schema = self.config.schema
        fighter = schema.create_fighter(state[name])
        vars(fighter).update(values)
        after = state.replace_fighters(schema.freeze_fighter(fighter))
        return self.config.skip_defeated_actor(after)


class SimpleRules(FightRules[SimpleState, Character]):
    schema: ClassVar[FighterSchema]
    methods: ClassVar[Mapping[str, MoveMethod]]
    policy_class = _SimplePolicy
    editor_class = _SimpleEditor

    def create_state(self, cast: tuple[Character, ...]) -> SimpleState:
        state = SimpleState(tuple(map(self.schema.read_character, cast)))
        return self.skip_defeated_actor(state)

    def get_turn(self, state: SimpleState) -> Turn:
        sides = {fighter.side for fighter in state.fighters if not fighter.is_defeated}
        if len(sides) > 1:
            return Turn(state.fighters[state.actor_index].name, "One move each.")
        winner = next(iter(sides), None)
        return Turn(None, f"The {winner} win." if winner else "Nobody is left standing.", winner)

    def generate_moves(self, state: SimpleState) -> Iterator[FightMove[SimpleState]]:
        for move_id, method in self.methods.items():
            action = self.data.actions.get(move_id)
            label = action.name if action else to_sentence_case(move_id)
            docstring = (getdoc(method.function) or "").partition("\n\n")[0].replace("\n", " ")
            build_spec = partial(self._build_spec, state, method, label)
            yield FightMove(move_id, label, build_spec, action=action, help=docstring or None)
        if END_TURN_ID not in self.methods:
            spec = MoveSpec(partial(self._play_end_turn, state))
            yield FightMove(END_TURN_ID, "End turn", lambda: spec, help="Do nothing.")

    def get_fighters(self, state: SimpleState) -> tuple[Character, ...]:
        # `model_construct` skips validation, and drops the fields that have no control.
        return tuple(
            self.character_model.model_construct(
                name=fighter.name, side=fighter.side, **self.schema.get_values(fighter)
            )
            for fighter in state.fighters
        )

    def read_meters(self, state: SimpleState) -> MeterValues:
        return {fighter.name: self.schema.read_meters(fighter) for fighter in state.fighters}

    def start_turn(self, state: SimpleState, start_index: int) -> SimpleState:
        """Pass the turn to the first undefeated fighter at or after `start_index`."""
        index = start_index
        while self.get_turn(state._replace(actor_index=0)).actor is not None:
            index %= len(state.fighters)
            if not state.fighters[index].is_defeated:
                fighter = self.schema.create_fighter(state.fighters[index])
                fighter.start_turn()
                state = state.replace_fighters(self.schema.freeze_fighter(fighter))
                if not state.fighters[index].is_defeated:
                    break
            index += 1
        return state._replace(actor_index=index % len(state.fighters))

    def skip_defeated_actor(self, state: SimpleState) -> SimpleState:
        is_defeated = state.fighters[state.actor_index].is_defeated
        return self.start_turn(state, state.actor_index) if is_defeated else state

    def _build_spec(
        self, state: SimpleState, method: MoveMethod, label: str
    ) -> MoveSpec[SimpleState]:
        actor, controls = state.fighters[state.actor_index], method.controls
        if method.when:
            require(method.when(self.schema.create_fighter(actor)), method.reason)
        if method.target_name:
            names = {name: name for name in _list_names(state, actor, method.target_name)}
            require(names, f"{actor.name} has no {method.target_name} standing.")
            target_pick = create_pick(TARGET_CONTROL_NAME, "Target", "", names, on_board=True)
            controls = (target_pick, *controls)
        return MoveSpec(partial(self._play_move, state, method, label), controls)

    def _play_move(
        self, state: SimpleState, method: MoveMethod, label: str, move: Move, table: Table
    ) -> tuple[SimpleState, Verdict]:
        actor = state.fighters[state.actor_index]
        fighters = {each.name: self.schema.create_fighter(each) for each in state.fighters}
        arguments: dict[str, Any] = dict(move.params)
        target = arguments.pop(TARGET_CONTROL_NAME, None)
        for role in method.role_names:
            arguments[role] = (
                fighters[target]
                if role == method.target_name
                else [fighters[name] for name in _list_names(state, actor, role)]
            )
        table.default_chooser = table.roller = actor.name
        returned = method.function(fighters[actor.name], table, **arguments)
        after = state._replace(fighters=tuple(map(self.schema.freeze_fighter, fighters.values())))
        summary = f"{actor.name} uses {label}{f' on {target}' if target else ''}"
        verdict = self._create_verdict(method, summary, returned)
        return self.start_turn(after, state.actor_index + 1), verdict

    def _play_end_turn(
        self, state: SimpleState, move: Move, table: Table
    ) -> tuple[SimpleState, Verdict]:
        verdict = Verdict("done", f"{state.fighters[state.actor_index].name} does nothing.")
        return self.start_turn(state, state.actor_index + 1), verdict

    def _create_verdict(self, method: MoveMethod, summary: str, returned: object) -> Verdict:
        match returned:
            case Verdict():
                return returned
            case None:
                return Verdict("done", f"{summary}.")
            case bool() | DieCheck():
                outcome = "success" if returned else "failure"
            case str() if returned.strip():
                outcome = returned
            case _:
                raise RuleError(
                    f"The move {method.function.__name__} returned {quote_value(returned)}. Return "
                    'an outcome such as "hit", True or False, a Verdict, or nothing.'
                )
        return Verdict(outcome, f"{summary}: {self.data.results.outcomes[outcome].rstrip('.')}.")


def create_fight_rules(fighter_class: type[Fighter]) -> type[SimpleRules]:
    """Raise `RuleError` if `fighter_class` has an invalid field, no meter or no move."""
    schema = FighterSchema(fighter_class)
    attributes = {k: v for base in fighter_class.__mro__[::-1] for k, v in vars(base).items()}
    methods = {
        name.replace("_", "-"): value
        for name, value in attributes.items()
        if isinstance(value, MoveMethod)
    }
    if not methods:
        raise RuleError("no method is marked with @move.")
    if not any(meter.weight for meter in schema.meters.values()):
        raise RuleError(
            "no field is a meter with a weight. Add one, such as "
            'harm: Annotated[int, Meter("harm", weight=0.25)] = 0.'
        )
    class_attributes = {
        "schema": schema,
        "methods": methods,
        "character_model": schema.create_character_model(),
        "meter_kinds": {**schema.meters, DEFEATED_METER_ID: _DEFEATED_METER},
    }
    return type(f"{fighter_class.__name__}Rules", (SimpleRules,), class_attributes)


def _list_names(state: SimpleState, actor: FighterState, role: str) -> list[str]:
    """Return the undefeated opponents or allies of `actor`, as the parameter `role` requires."""
    list_fighters = list_opponents if role in ("foe", "foes") else list_allies
    return [each.name for each in list_fighters(actor, state.fighters) if not each.is_defeated]
