"""Lazily generates every move of a state, with its cost."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rulebook.authoring import PAGE, FightMove, Move, MoveSpec, RefusedError, Verdict, format_number
from rulebook.games.gempunks.data import Gempunks, Table
from rulebook.games.gempunks.entries import BasicAction, Catch, Delay
from rulebook.games.gempunks.fight.context import (
    PAID,
    PASS,
    THIS_TURN_GROUP,
    MoveContext,
    Plan,
    Planner,
    Prompt,
    SpecBuilder,
    plan_action,
)
from rulebook.games.gempunks.fight.interrupts import ReadyPrompt, declare_action
from rulebook.games.gempunks.fight.moves.attacks import (
    AttackAgainPrompt,
    plan_aim,
    plan_assault,
    plan_attack,
    plan_cut_out,
    plan_rush,
)
from rulebook.games.gempunks.fight.moves.capture import plan_tie_up
from rulebook.games.gempunks.fight.moves.doors import plan_door
from rulebook.games.gempunks.fight.moves.guards import plan_guard
from rulebook.games.gempunks.fight.moves.immediate import plan_throw, plan_unprompted
from rulebook.games.gempunks.fight.moves.lesser import (
    plan_deep_inhalation,
    plan_draw_item,
    plan_drop_item,
    plan_plug_ears,
    plan_talk,
)
from rulebook.games.gempunks.fight.moves.mending import plan_mending, plan_stop_drop_and_roll
from rulebook.games.gempunks.fight.moves.movement import (
    plan_keep_moving,
    plan_lie_down,
    plan_move,
    plan_stand_up,
)
from rulebook.games.gempunks.fight.moves.senses import (
    plan_cower,
    plan_pay_attention,
    plan_search,
    plan_sneak,
    plan_tactile_search,
)
from rulebook.games.gempunks.fight.moves.waiting import plan_concentrate, plan_delay, plan_ready
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState, FightState
from rulebook.games.gempunks.fight.turns import (
    advance_to_decision,
    end_turn,
    pay_owed_move,
    roll_initiative,
    try_escape,
)
from rulebook.games.gempunks.mechanics.costs import spend_actions
from rulebook.games.gempunks.mechanics.lesser import REFUSAL_BY_TIMING

PLANNERS: Mapping[str, Planner] = {
    "aim": plan_aim,
    "assault": plan_assault,
    "catch": plan_unprompted,
    "concentrate": plan_concentrate,
    "cower": plan_cower,
    "cut-out": plan_cut_out,
    "deep-inhalation": plan_deep_inhalation,
    "delay": plan_delay,
    "door": plan_door,
    "draw-item": plan_draw_item,
    "drop-item": plan_drop_item,
    "foil-search": plan_unprompted,
    "grab-ledge": plan_unprompted,
    "heavy-attack": plan_attack,
    "lie-down": plan_lie_down,
    "melee-guard": plan_guard,
    "mend": plan_mending,
    "move": plan_move,
    "pay-attention": plan_pay_attention,
    "plug-ears": plan_plug_ears,
    "ranged-guard": plan_guard,
    "ready": plan_ready,
    "rush": plan_rush,
    "search": plan_search,
    "sneak": plan_sneak,
    "stand-up": plan_stand_up,
    "stop-drop-and-roll": plan_stop_drop_and_roll,
    "tactile-search": plan_tactile_search,
    "talk": plan_talk,
    "throw": plan_throw,
    "tie-up": plan_tie_up,
}

_SHORT_COSTS = {
    "move": "1 move action",
    "standard": "1 standard action",
    "lesser": "free",
    "immediate": "owe a move",
    "combination": "both actions",
}
"""In the order of the menu."""


class MenuEntry(NamedTuple):
    """`entry` is the action's entry in the catalogue, which a throw lacks."""

    key: str
    action: BasicAction
    group: str
    entry: BasicAction | None
    cost: str

    def create_move(self, build_spec: SpecBuilder) -> FightMove[FightState]:
        key, action, group, entry, cost = self
        return FightMove(key, action.name, build_spec, group, entry, cost, action.summary)


def build_menu(data: Gempunks) -> tuple[MenuEntry, ...]:
    """Return the actions sorted by kind, including the throw that Catch needs."""
    throw = data.get_entry("catch", Catch).model_copy(
        update={
            "id": "gempunks/throw",
            "rule": "throw",
            "name": "Throw to a friend",
            "kind": "standard",
            "summary": "Toss something that you hold. They may Catch it, and owe a move.",
        }
    )

    def create_entry(action: BasicAction) -> MenuEntry:
        cost = "either action" if isinstance(action, Delay) else _SHORT_COSTS[action.kind]
        group, entry = f"{data.about.kinds[action.kind]}s", None if action is throw else action
        return MenuEntry(action.key, action, group, entry, cost)

    kinds = list(_SHORT_COSTS)
    actions = sorted((*data.actions.values(), throw), key=lambda action: kinds.index(action.kind))
    return tuple(map(create_entry, actions))


def generate_moves(
    situation: Situation, menu: Iterable[MenuEntry]
) -> Iterator[FightMove[FightState]]:
    state = situation.state
    if prompt := get_open_prompt(state):
        yield (accept_move := _create_prompt_move(situation, prompt))
        label, help_text = prompt.decline
        yield FightMove(
            PASS,
            label,
            partial(_build_simple_spec, situation, prompt.run),
            accept_move.group,
            help=help_text,
        )
        if prompt.is_interruption(situation):
            lesser = (menu_entry for menu_entry in menu if menu_entry.action.kind == "lesser")
            yield from (menu_entry.create_move(_refuse_interrupted) for menu_entry in lesser)
    elif state.turn is None:
        build_spec, help_text = (
            partial(_build_simple_spec, situation, roll_initiative),
            "The highest total goes first.",
        )
        yield FightMove("initiative", "Roll initiative", build_spec, "Begin", help=help_text)
    else:
        yield from _generate_turn_moves(situation, situation.fighters[state.turn.who])
        yield from (create_action_move(situation, menu_entry) for menu_entry in menu)
        holders = (other for other in state.fighters if other.readied)
        yield from (_create_prompt_move(situation, ReadyPrompt(holder.name)) for holder in holders)


def create_action_move(situation: Situation, menu_entry: MenuEntry) -> FightMove[FightState]:
    return menu_entry.create_move(partial(_build_action_spec, situation, menu_entry.action))


def get_open_prompt(state: FightState) -> Prompt | None:
    return state.agenda[0] if state.agenda and isinstance(state.agenda[0], Prompt) else None


def build_move_spec(situation: Situation, plan: Plan) -> MoveSpec[FightState]:
    """Return a spec that pops any open prompt, performs `plan` and advances the fight."""

    def play(move: Move, table: Table) -> tuple[FightState, Verdict]:
        context = MoveContext(situation.config, situation.state, table)
        if situation.state.agenda:
            context.pop_task()
        elif situation.state.turn and situation.turn.attacks:
            context.update_turn(attacks=situation.turn.attacks._replace(paused=True))
        plan.perform(context, move)
        advance_to_decision(context)
        return context.build_result()

    return MoveSpec(play, plan.params, narrow=plan.narrow)


def _build_simple_spec(
    situation: Situation, perform: Callable[[MoveContext], None]
) -> MoveSpec[FightState]:
    return build_move_spec(situation, Plan(lambda context, move: perform(context)))


def _create_prompt_move(situation: Situation, prompt: Prompt) -> FightMove[FightState]:
    return prompt.create_move(
        situation, lambda: build_move_spec(situation, prompt.build_plan(situation))
    )


def _refuse_interrupted() -> MoveSpec[FightState]:
    raise RefusedError(REFUSAL_BY_TIMING["interrupted"])


def _generate_turn_moves(
    situation: Situation, actor: FighterState
) -> Iterator[FightMove[FightState]]:
    """Yield End turn, and the moves that continue or pay for earlier ones."""
    turn, bind_spec = situation.turn, partial(partial, _build_simple_spec, situation)
    unpaid = " What you owe is paid from your unspent actions." if actor.owed else ""
    help_text = f"Unspent actions are lost.{unpaid}"
    yield FightMove("end-turn", "End turn", bind_spec(end_turn), THIS_TURN_GROUP, help=help_text)
    if actor.bonds and not (turn.struggled or turn.delayed):
        help_text = f"A Legerdemain check that must reach {format_number(actor.bonds.escape)}."
        yield FightMove(
            "escape",
            "Try to escape",
            bind_spec(try_escape),
            THIS_TURN_GROUP,
            None,
            "free",
            help_text,
        )
    if actor.owed and turn.actions.remaining_count:
        help_text = "Paying now makes room for another immediate action."
        cost = _SHORT_COSTS["move"]
        yield FightMove(
            "pay",
            "Pay a move owed",
            bind_spec(pay_owed_move),
            THIS_TURN_GROUP,
            None,
            cost,
            help_text,
        )
    if turn.attacks:
        yield _create_prompt_move(
            situation, AttackAgainPrompt(actor.name, turn.attacks, spread=True)
        )
    if turn.stride:
        help_text = (
            f"Turn a corner with the {format_number(round(turn.stride, 1))} m that are left."
        )
        build_spec = partial(_build_keep_moving_spec, situation, actor)
        yield FightMove(
            "keep-moving", "Keep moving", build_spec, THIS_TURN_GROUP, None, PAID, help_text
        )


def _build_keep_moving_spec(situation: Situation, actor: FighterState) -> MoveSpec[FightState]:
    return build_move_spec(situation, plan_keep_moving(situation, actor))


def _build_action_spec(situation: Situation, action: BasicAction) -> MoveSpec[FightState]:
    turn = situation.turn
    actor, before = situation.fighters[turn.who], turn.actions
    remaining_actions = spend_actions(before, action, actor.owed)
    plan = plan_action(situation, actor, action)

    def perform(context: MoveContext, move: Move) -> None:
        if action.kind == "lesser":
            context.table.note(PAGE, "A lesser action costs nothing on your own turn.")
        else:
            if action.kind == "move" and not before.move:
                context.table.note(PAGE, "The standard action is spent as a move action.")
            context.update_turn(actions=remaining_actions)
            if not (actor.sheet.hero and action.key == "assault"):
                context.stop_movement(
                    actor.name
                )  # Only a Hero's Assault fits into the middle of a move.
        declare_action(context, actor, action, plan, move)

    return build_move_spec(situation, Plan(perform, plan.params, narrow=plan.narrow))
