"""Implements `FightRules` for Sojourner's Tactical Mode."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from math import dist

from rulebook.authoring import (
    GM,
    SIDES,
    FightMove,
    FightRules,
    MeterValues,
    Move,
    MoveSpec,
    Side,
    Turn,
    Verdict,
    require,
)
from rulebook.games.sojourner.actions.ready_aid_aim import create_aim_grant
from rulebook.games.sojourner.data import Battle, Sojourner, Table
from rulebook.games.sojourner.entries import Ability, Aim
from rulebook.games.sojourner.fight import menu, turns
from rulebook.games.sojourner.fight.agenda import get_task_turn
from rulebook.games.sojourner.fight.bonds import can_move, describe_obligation, get_mandatory_bonds
from rulebook.games.sojourner.fight.character import Fighter
from rulebook.games.sojourner.fight.config import FightConfig, find_position_error
from rulebook.games.sojourner.fight.context import MoveContext
from rulebook.games.sojourner.fight.corrections import Editor, remove_references
from rulebook.games.sojourner.fight.errata import ERRATA, MOVEMENT_BONDS_PERSIST
from rulebook.games.sojourner.fight.guide import Guide
from rulebook.games.sojourner.fight.hints import HintPolicy
from rulebook.games.sojourner.fight.meters import METERS, read_creature_meters
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import FightState
from rulebook.games.sojourner.mechanics.creature import Square
from rulebook.games.sojourner.mechanics.dice import Check, prepare_roll

_FORECAST_IGNORED_INSTANTS = frozenset({"speak", "hold-breath"})
"""The sparring partner never uses these, so spending them cannot affect a forecast."""


class SojournerFightRules(FightRules[FightState, Fighter], FightConfig):
    character_model = Fighter
    max_fighter_count = 8
    errata = ERRATA
    extra_move_ids = ("end-turn", "dodge", "guard", "step", "pass")
    meter_kinds = METERS
    policy_class = HintPolicy
    guide_class = Guide
    editor_class = Editor
    data: Sojourner
    scene: Battle

    def create_state(self, cast: tuple[Fighter, ...]) -> FightState:
        creatures = tuple(
            self.create_creature(self.grid, f, cast[:n], cast) for n, f in enumerate(cast)
        )
        state = FightState(creatures, self.scene.surprise, self.grid.toxic)
        has_both_sides = all(turns.list_unit_members(state, side) for side in SIDES)
        require(has_both_sides, "Each side needs somebody who is not a mount.")
        return turns.start_round(state, self.revision) if state.first else state

    def generate_start_positions(
        self, new_fighter: Fighter, cast: tuple[Fighter, ...]
    ) -> Iterator[Square]:
        ally = next((f for f in cast if f.side == new_fighter.side), new_fighter)
        for x, y in sorted(self.grid.terrain, key=partial(dist, ally.square)):
            if not find_position_error(self.grid, (x, y), cast):
                yield x + 1, y + 1

    def get_actor(self, state: FightState) -> str | None:
        if self._describe_ending(state):
            return None
        return state.agenda[0].who if state.agenda else state.active or GM

    def get_turn(self, state: FightState) -> Turn:
        if ending := self._describe_ending(state):
            return Turn(None, ending, turns.get_winner(state, self.scene.morale))
        if state.active is None:
            return Turn(GM, "One member of each unit rolls, to see which unit goes first.")
        if state.agenda:
            return get_task_turn(self.create_turn_layout(state), state.agenda[0])
        creature = state[state.active]
        unspent_slots = [
            f"the {slot}" for slot in ("action", "maneuver") if slot not in creature.spent
        ]
        unspent_text = (
            f"with {' and '.join(unspent_slots)} to spend"
            if unspent_slots
            else "and only instants are left"
        )
        lines = [
            f"It is the {creature.side}' turn, {unspent_text}.",
            *map(describe_obligation, get_mandatory_bonds(creature)),
        ]
        if creature.get_bond("maneuver") and MOVEMENT_BONDS_PERSIST.applies_to(self.revision):
            if not can_move(self.create_turn_layout(state), creature.name):
                lines.append("That move waits until they can make it.")
            elif creature.riding:
                lines.append("A rider makes that move by Steer Mount.")
        if (
            creature.square in state.foul
            and self.create_turn_layout(state)[creature.name].suffocating
        ):
            lines.append("By our ruling their breath has run out, until they reach clear air.")
        return Turn(creature.name, " ".join(lines))

    def generate_moves(self, state: FightState) -> Iterable[FightMove[FightState]]:
        layout = self.create_turn_layout(state)
        if state.active is None:
            spec, text = (
                MoveSpec(partial(_roll_initiative, layout)),
                "The order holds for the whole fight.",
            )
            return [FightMove("initiative", "Roll initiative", lambda: spec, help=text)]
        return (
            menu.generate_task_moves(layout, state.agenda[0])
            if state.agenda
            else menu.generate_turn_moves(layout, state)
        )

    def find_move(self, state: FightState, move_id: str) -> FightMove[FightState] | None:
        if state.active is None:
            return None
        return menu.find_move(self.create_turn_layout(state), move_id)

    def advance_state(self, before: FightState, after_move: FightState, table: Table) -> FightState:
        """End the turn of a defeated creature, or begin that of a mount that was just mounted."""
        if after_move.active is None:
            return after_move
        active = after_move[after_move.active]
        if active.defeated and not after_move.agenda and not self._describe_ending(after_move):
            return turns.end_turn(after_move, self.revision)
        return turns.begin_mount_turn(after_move) if active.riding else after_move

    def read_meters(self, state: FightState) -> MeterValues:
        """Return the readings, omitting non-player creatures that no enemy has located."""
        return {
            creature.name: read_creature_meters(creature)
            for creature in state.fighters
            if creature.player
            or not creature.hidden_from
            or any(c.side != creature.side and creature.is_known_to(c.name) for c in state.fighters)
        }

    def get_hidden_fighters(self, state: FightState, side: Side) -> frozenset[str]:
        observers = [c.name for c in state.fighters if c.side == side and not c.defeated]
        return frozenset(
            creature.name
            for creature in state.fighters
            if creature.side != side and not any(map(creature.is_known_to, observers))
        )

    def remove_hidden_fighters(self, state: FightState, names: frozenset[str]) -> FightState:
        remaining = (creature for creature in state.fighters if creature.name not in names)
        return state._replace(
            fighters=tuple(reduce(remove_references, names, creature) for creature in remaining),
            active=None if state.active in names else state.active,
            done=state.done - names,
        )

    def is_settled(self, state: FightState) -> bool:
        return not state.agenda

    def normalize_for_forecast(self, state: FightState) -> FightState:
        """Clear the fields that cannot affect a forecast, so that equivalent states merge.

        Only the current turn's moves read `swing` and Banter, and `breathless` matters only if the
        map has toxic squares.
        """
        creatures = tuple(
            c._replace(
                banter=None,
                spent=c.spent - _FORECAST_IGNORED_INSTANTS,
                breathless=c.breathless and bool(state.foul),
            )
            if c.banter or c.breathless or c.spent & _FORECAST_IGNORED_INSTANTS
            else c
            for c in state.fighters
        )
        return state._replace(fighters=creatures, swing=None)

    def get_prepared_attack(self, state: FightState, move: Move) -> tuple[FightState, Move] | None:
        action = self.data.actions.get(move.id)
        if not isinstance(action, Aim) or state.agenda:
            return None
        started = turns.begin_turn(state)
        actor = started[str(state.active)]
        aimed = actor._replace(grants=(*actor.grants, create_aim_grant(actor, action)))
        return started.replace_fighters(aimed), Move("shoot")

    def list_reactions(self, fighter: Fighter) -> list[Ability]:
        return [
            each for each in self.data.get_entries(Ability).values() if "reaction" in each.traits
        ]

    def get_fighters(self, state: FightState) -> tuple[Fighter, ...]:
        return tuple(Fighter.from_creature(creature, self.data) for creature in state.fighters)

    def _describe_ending(self, state: FightState) -> str | None:
        return turns.describe_ending(state, self.scene.morale, self.data.tables.most_rounds)


def _roll_initiative(layout: Layout, move: Move, table: Table) -> tuple[FightState, Verdict]:
    context, skills = MoveContext(table, layout), layout.data.tables.initiative
    results = []
    for side in SIDES:
        leader = max(
            turns.list_unit_members(layout.state, side), key=lambda c: c.get_best_die(skills)
        )
        results.append(prepare_roll(context, Check(leader.name, skills)).roll_total(table))
    heroes, foes = results
    first = SIDES[foes > heroes]
    table.note("initiative", f"The heroes have {heroes} and the foes {foes}.")
    opened = turns.start_round(layout.state._replace(first=first), layout.revision)
    return opened, Verdict("done", f"The {first} go first.")
