"""Fatewalker's fight rules: the turn order and the available moves."""

from collections.abc import Iterable, Iterator

from rulebook.authoring import (
    CORRECTION_PREFIX,
    Action,
    FightMove,
    FightRules,
    MeterValues,
    Move,
    Turn,
    cache_last_state,
    format_count,
    format_list,
)
from rulebook.games.fatewalker.data import Fatewalker, LineScene, Table
from rulebook.games.fatewalker.entries import Aim
from rulebook.games.fatewalker.fight.clock import advance_to_decision
from rulebook.games.fatewalker.fight.context import ActorContext, FightConfig
from rulebook.games.fatewalker.fight.corrections import Editor
from rulebook.games.fatewalker.fight.errata import ERRATA
from rulebook.games.fatewalker.fight.guide import Guide
from rulebook.games.fatewalker.fight.hints import HintPolicy
from rulebook.games.fatewalker.fight.menu import (
    find_priority_move,
    generate_break_hold_moves,
    generate_closed_reactions,
    generate_free_moves,
    generate_priority_moves,
)
from rulebook.games.fatewalker.fight.meters import METERS, read_meters
from rulebook.games.fatewalker.fight.moves.reactions import find_reaction, generate_reactions
from rulebook.games.fatewalker.fight.moves.shooting import get_next_aim
from rulebook.games.fatewalker.fight.preempting import (
    defer_move,
    generate_preempt_moves,
    generate_resume_moves,
    list_preemptors,
)
from rulebook.games.fatewalker.fight.setup import create_fighter_state
from rulebook.games.fatewalker.fight.state import Fighter, FightState


class FatewalkerFightRules(FightRules[FightState, Fighter], FightConfig):
    character_model = Fighter
    errata = ERRATA
    extra_move_ids = ("no-reaction", "let-pass", "covering-shot", "carry-on")
    meter_kinds = METERS
    policy_class = HintPolicy
    guide_class = Guide
    editor_class = Editor
    data: Fatewalker
    scene: LineScene

    def create_state(self, cast: tuple[Fighter, ...]) -> FightState:
        fighters = tuple(
            create_fighter_state(self, fighter, fighter.first_tick) for fighter in cast
        )
        return FightState(fighters, min(each.tick for each in fighters), self.scene.cover)

    def generate_start_positions(
        self, new_fighter: Fighter, cast: tuple[Fighter, ...]
    ) -> list[tuple[int]]:
        ally_at = next((fighter.at for fighter in cast if fighter.side == new_fighter.side), 0)
        return [(self.scene.board.find_free_position(ally_at, {fighter.at for fighter in cast}),)]

    def get_turn(self, state: FightState) -> Turn:
        if state.over:
            standing = format_list(each.name for each in state.active)
            winner = state.active[0].side if state.active else None
            return Turn(
                None, f"Tick {state.now}: the other side has yielded to {standing}.", winner
            )
        return Turn(state.actor.name, _describe_turn(state))

    def get_actor(self, state: FightState) -> str | None:
        return None if state.over else state.actor.name

    def find_move(self, state: FightState, move_id: str) -> FightMove[FightState] | None:
        context = _get_acting_context(self, state)
        if state.incoming:
            return find_reaction(context, state.incoming[0], move_id)
        if state.declared or state.due_mover or list_preemptors(context):
            return None
        return find_priority_move(context, move_id)

    def generate_moves(self, state: FightState) -> Iterator[FightMove[FightState]]:
        context = ActorContext(self, state, state.actor)
        if state.incoming:
            yield from generate_reactions(_get_acting_context(self, state), state.incoming[0])
        elif declared := state.declared:
            yield from (
                generate_preempt_moves(context, declared)
                if declared.preemptors
                else generate_resume_moves(context)
            )
        elif state.due_mover:
            yield from generate_free_moves(context)
        else:
            acted_context = _get_acting_context(self, state)
            yield from generate_free_moves(context)
            yield from generate_break_hold_moves(context)
            if preemptors := list_preemptors(context):
                yield from (
                    defer_move(acted_context, move, preemptors)
                    for move in generate_priority_moves(acted_context)
                )
            else:
                yield from generate_priority_moves(acted_context)
            yield from generate_closed_reactions(context)

    def advance_state(self, before: FightState, after_move: FightState, table: Table) -> FightState:
        return advance_to_decision(self, after_move)

    def read_meters(self, state: FightState) -> MeterValues:
        return {each.name: read_meters(each) for each in state.fighters}

    def is_settled(self, state: FightState) -> bool:
        return not (state.incoming or state.declared)

    def get_prepared_attack(self, state: FightState, move: Move) -> tuple[FightState, Move] | None:
        action, actor = self.data.actions.get(move.id), state.actor
        if not (isinstance(action, Aim) and actor.rounds):
            return None
        return state.replace_fighters(actor._replace(aiming=get_next_aim(actor, action))), Move(
            "shoot"
        )

    def get_yield_move(self, state: FightState, name: str) -> Move | None:
        """Delay the actor with a correction. A hold would let the actor preempt `name`."""
        if not self.is_settled(state) or state.due_mover:
            return None
        return Move(
            f"{CORRECTION_PREFIX}tick", {"fighter": state.actor.name, "tick": state[name].tick + 1}
        )

    def list_reactions(self, fighter: Fighter) -> Iterable[Action]:
        return self.data.reactions.values()

    def get_fighters(self, state: FightState) -> tuple[Fighter, ...]:
        return tuple(each.fighter for each in state.fighters)


@cache_last_state
def _get_acting_context(config: FightConfig, state: FightState) -> ActorContext:
    """Return the context in which the actor reacts to the first incoming attack, or else acts."""
    if state.incoming:
        return ActorContext(config, state._replace(incoming=state.incoming[1:]), state.actor)
    return ActorContext(config, state._replace(acted=True), state.actor)


def _describe_turn(state: FightState) -> str:
    now = f"Tick {state.now}"
    if state.incoming:
        attack, success_count = state.incoming[0]
        how = (
            "is coming"
            if success_count is None
            else f"has {format_count(success_count, 'success')}"
        )
        return f"{now}: {attack.attacker}'s {attack.name} {how}. Reacting delays your next action."
    if declared := state.declared:
        if not declared.preemptors:
            return f"{now}: nobody else can cut in on {declared.label}."
        return f"{now}: {declared.actor} is about to use {declared.label}, and you may act first."
    if state.due_mover:
        return f"{now}: it is time to declare your movement again, at no cost."
    actor, *tied = state.ready
    why = f"{now} is {actor.name}'s action tick."
    if tied:
        broke = state.first == actor.name
        reason = "a broken hold" if broke else "by our ruling whoever is listed higher"
        others = format_list(each.name for each in tied)
        return f"{why} It is shared with {others}, and {reason} goes first."
    following = min(
        (each for each in state.active if each is not actor), key=lambda each: each.tick
    )
    return (
        f"{why} Next comes {following.name}, in {format_count(following.tick - state.now, 'tick')}."
    )
