"""Gempunks' `FightRules`: a standard and a move action each turn, minus any moves owed."""

from collections.abc import Iterator
from functools import cached_property

from rulebook.authoring import (
    CORRECTION_PREFIX,
    GM,
    Action,
    FightMove,
    FightRules,
    MeterValues,
    Move,
    MoveSpec,
    OpenOptions,
    Turn,
    Verdict,
    format_count,
    format_list,
)
from rulebook.games.gempunks.data import Gempunks, Table
from rulebook.games.gempunks.entries import Aim
from rulebook.games.gempunks.fight.character import Fighter
from rulebook.games.gempunks.fight.context import MoveContext, create_scratch_context
from rulebook.games.gempunks.fight.corrections import (
    Editor,
)
from rulebook.games.gempunks.fight.ending import describe_ending, find_winner
from rulebook.games.gempunks.fight.errata import ERRATA
from rulebook.games.gempunks.fight.guide import Guide
from rulebook.games.gempunks.fight.hints import HintPolicy
from rulebook.games.gempunks.fight.menu import (
    PLANNERS,
    MenuEntry,
    build_menu,
    create_action_move,
    generate_moves,
    get_open_prompt,
)
from rulebook.games.gempunks.fight.meters import METERS, read_meters
from rulebook.games.gempunks.fight.setup import (
    create_initial_state,
    list_free_spots,
)
from rulebook.games.gempunks.fight.situation import FightConfig, get_situation
from rulebook.games.gempunks.fight.sparring import SparringPartner, get_actor
from rulebook.games.gempunks.fight.state import FighterState, FightState, TurnState
from rulebook.games.gempunks.fight.turns import advance_to_decision
from rulebook.games.gempunks.geometry import Point
from rulebook.games.gempunks.mechanics.costs import BOTH
from rulebook.games.gempunks.scenes import MapScene


class GempunksFightRules(FightRules[FightState, Fighter], FightConfig):
    character_model = Fighter
    errata = ERRATA
    extra_move_ids = ("end-turn", "attack-again", "guard-attack", "keep-moving", "pass")
    meter_kinds = METERS
    policy_class = HintPolicy
    guide_class = Guide
    editor_class = Editor
    planners = PLANNERS
    data: Gempunks
    scene: MapScene

    create_state = create_initial_state

    def generate_start_positions(
        self, new_fighter: Fighter, cast: tuple[Fighter, ...]
    ) -> list[Point]:
        return list_free_spots(self.scene, new_fighter, cast)

    def list_reactions(self, fighter: Fighter) -> list[Action]:
        return [action for action in self.data.actions.values() if action.kind == "immediate"]

    def get_actor(self, state: FightState) -> str | None:
        situation = get_situation(self, state)
        return None if not state.agenda and situation.is_over() else get_actor(situation)

    def get_turn(self, state: FightState) -> Turn:
        situation = get_situation(self, state)
        if prompt := get_open_prompt(state):
            return prompt.get_turn(situation)
        if situation.is_over():
            return Turn(None, describe_ending(situation), find_winner(situation))
        if state.turn is None:
            return Turn(GM, "Roll initiative: one die for each side, and everybody adds Agility.")
        return Turn(
            state.turn.who,
            _describe_remaining_actions(state.turn, situation.fighters[state.turn.who]),
        )

    def generate_moves(self, state: FightState) -> Iterator[FightMove[FightState]]:
        return generate_moves(get_situation(self, state), self._menu.values())

    def find_move(self, state: FightState, move_id: str) -> FightMove[FightState] | None:
        menu_entry = self._menu.get(move_id)
        if menu_entry is None or state.agenda or state.turn is None:
            return None
        return create_action_move(get_situation(self, state), menu_entry)

    def read_meters(self, state: FightState) -> MeterValues:
        return {
            fighter.name: read_meters(fighter, self.data.tables.down_at)
            for fighter in state.fighters
        }

    def is_settled(self, state: FightState) -> bool:
        if state.agenda or not (state.turn and state.turn.attacks) or state.turn.attacks.paused:
            return not state.agenda
        situation, who = get_situation(self, state), state.turn.who
        partner = SparringPartner(situation, situation.fighters[who], OpenOptions(self, state, who))
        return situation.is_over() or partner.choose_next_attack() is None

    def get_prepared_attack(self, state: FightState, move: Move) -> tuple[FightState, Move] | None:
        action = self.data.actions.get(move.id)
        if not (isinstance(action, Aim) and state.turn):
            return None
        situation, who = get_situation(self, state), state.turn.who
        partner = SparringPartner(situation, situation.fighters[who], OpenOptions(self, state, who))
        attack = partner.choose_next_attack()
        if attack is None and state.turn.actions == BOTH:
            attacks = map(partner.choose_attack, ("assault", "rush", "heavy-attack"))
            attack = partner.choose_if_open("tie-up") or next(filter(None, attacks), None)
        context = create_scratch_context(self, state)
        context.update_fighter(who, aimed=True)
        return (context.build_result()[0], attack) if attack else None

    def get_fighters(self, state: FightState) -> tuple[Fighter, ...]:
        """Return the sheets with current positions, so that a newcomer is placed clear of them."""
        return tuple(
            fighter.sheet.model_copy(update=fighter.at._asdict()) for fighter in state.fighters
        )

    def apply(
        self, state: FightState, move: Move, table: Table, spec: MoveSpec[FightState] | None = None
    ) -> tuple[FightState, Verdict]:
        """Play `move`, and advance the fight if it is a correction.

        Other moves advance the fight themselves, so that their verdict includes what follows.
        """
        after, verdict = super().apply(state, move, table, spec)
        if move.id.startswith(CORRECTION_PREFIX):
            context = MoveContext(self, after, table)
            context.add_sentence(verdict.text, verdict.outcome)
            advance_to_decision(context)
            return context.build_result()
        return after, verdict

    @cached_property
    def _menu(self) -> dict[str, MenuEntry]:
        return {menu_entry.key: menu_entry for menu_entry in build_menu(self.data)}


def _describe_remaining_actions(turn: TurnState, actor: FighterState) -> str:
    remaining = ["a standard action"] * turn.actions.standard + [
        "a move action"
    ] * turn.actions.move
    if turn.attacks:
        remaining.append(format_count(turn.attacks.left, "more attack"))
    when = "this delayed turn" if turn.delayed else "this turn"
    lines = [f"Left in {when}: {format_list(remaining) if remaining else 'only lesser actions'}."]
    if actor.owed:
        payable = (
            "to be paid from those" if turn.actions.remaining_count else "to be paid next turn"
        )
        lines.append(f"Owed: {format_count(actor.owed, 'move')}, {payable}.")
    if actor.bonds:
        lines.append("The ropes allow only mental actions, and one try at escape.")
    return " ".join(lines)
