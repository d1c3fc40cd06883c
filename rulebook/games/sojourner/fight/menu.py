"""Generates a state's moves: those of a turn, or the responses to the pending task."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rulebook.authoring import (
    Control,
    FightMove,
    Move,
    MoveSpec,
    Verdict,
    format_count,
    refuse,
    require,
)
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.entries import Ability, Defend, Rolled, format_skills
from rulebook.games.sojourner.fight import turns
from rulebook.games.sojourner.fight.abilities import (
    find_unmet_obligation,
    get_anytime_instants,
    has_jump_variant,
    is_move_ability,
    iter_move_abilities,
    prepare_ability,
)
from rulebook.games.sojourner.fight.agenda import run_agenda
from rulebook.games.sojourner.fight.context import Effect, MoveContext
from rulebook.games.sojourner.fight.grid import parse_square
from rulebook.games.sojourner.fight.moves.attacks import describe_defense, resolve_defense
from rulebook.games.sojourner.fight.moves.hazards import (
    FALL,
    find_forced_fall_reason,
    get_remaining_height,
    resolve_fall,
    start_falling,
    start_gliding,
    start_hanging,
)
from rulebook.games.sojourner.fight.moves.ready_aid_aim import use_readied
from rulebook.games.sojourner.fight.positions import Layout, create_name_pick, create_square_pick
from rulebook.games.sojourner.fight.state import (
    END_TURN,
    PASS,
    AbilityOffer,
    ChooseSquare,
    Fall,
    FightState,
    Interrupt,
    Midair,
    PendingAttack,
    Task,
    Walk,
)
from rulebook.games.sojourner.inputs import DIFFICULTY
from rulebook.games.sojourner.mechanics.attack_declaration import ATTACK_RULES

_COSTS = {
    "action": "◆ Action",
    "maneuver": "⬖ Maneuver",
    "movement": "⬖ Maneuver",
    "instant": "◇ Instant",
}
_GROUPS = {
    "action": "◆ Other actions",
    "maneuver": "⬖ Other maneuvers",
    "movement": "⬖ With a jump",
    "instant": "◇ Instants",
}
_MAIN_GROUPS = {
    **dict.fromkeys(ATTACK_RULES, "◆ Attacks"),
    "influence": "◆ Influence",
    **dict.fromkeys(("reposition", "rally"), "⬖ Maneuvers"),
}
_DEFENSES = ("dodge", "guard")
_FALL_HELP = "Drop from here. A long enough fall allows another Glide."

Moves = Iterator[FightMove[FightState]]


def find_move(layout: Layout, move_id: str) -> FightMove[FightState] | None:
    """Return the move `move_id` if it is a defence, End turn, or an ability of the turn."""
    state = layout.state
    if state.agenda:
        if isinstance(task := state.agenda[0], PendingAttack) and move_id in _DEFENSES:
            return _create_defense_move(layout, task, move_id)
        return None
    if move_id == END_TURN:
        return _create_end_turn_move(layout, str(state.active))
    action = layout.data.actions.get(move_id)
    if action and is_move_ability(action):
        return _create_ability_move(layout, str(state.active), action, None)
    return None


def generate_turn_moves(layout: Layout, before: FightState) -> Moves:
    """Yield the active creature's moves. In `before`, its turn may not have started yet."""
    name = str(before.active)
    yield _create_end_turn_move(layout, name)
    if height := layout[name].aloft:
        build_spec = partial(
            _build_effect_spec, layout, name, lambda c, _: start_falling(c, name, height)
        )
        yield FightMove(FALL, "Fall", build_spec, help=_FALL_HELP)
    if before is not layout.state and (
        others := [n for n in turns.list_waiting_names(before) if n != name]
    ):
        text = "The members of a unit act in any order."
        build_spec = partial(_build_hand_over_spec, before, others)
        yield FightMove("hand-over", "Let another go first", build_spec, help=text)
    yield from _generate_ability_moves(layout, name, None)
    if allies := [ally.name for ally in layout.list_allies(name) if not ally.steed]:
        text = "Some instants work on anybody's turn."
        build_spec = partial(
            _build_effect_spec,
            layout,
            name,
            _offer_ally_instant,
            (create_name_pick("member", "Who", allies),),
        )
        yield FightMove("cut-in", "An ally's instant", build_spec, _GROUPS["instant"], help=text)


def generate_task_moves(layout: Layout, task: Task) -> Moves:
    """Yield the responses to `task`. An Attack, a trigger or a fall also allows instants."""
    match task:
        case PendingAttack():
            yield from (_create_defense_move(layout, task, key) for key in _DEFENSES)
        case AbilityOffer():
            if not task.mandatory:
                text = "Do nothing with this chance."
                yield _create_pass_move(layout, "Let it go", text, "lets the chance go by")
            yield from _generate_ability_moves(layout, task.who, task)
        case Interrupt():
            yield from _generate_interrupt_moves(layout, task)
        case ChooseSquare():
            text = f"Up to {format_count(task.spaces, 'space')}."
            yield FightMove(
                "step", f"Move {task.mover}", partial(_build_step_spec, layout, task), help=text
            )
            if task.gait != "push":
                yield _create_pass_move(layout, "Stay put", "", "stays put")
        case Fall():
            yield from _generate_fall_moves(layout, task)
        case Midair():
            yield from _generate_midair_moves(layout, task)
    if isinstance(task, PendingAttack | Interrupt | Fall):
        instants = AbilityOffer(task.who, "", get_anytime_instants(layout.data))
        yield from _generate_ability_moves(layout, task.who, instants)


def _create_end_turn_move(layout: Layout, name: str) -> FightMove[FightState]:
    build_spec = partial(_build_end_turn_spec, layout, name)
    return FightMove(END_TURN, "End turn", build_spec, help="Whatever is unspent is lost.")


def _create_defense_move(layout: Layout, task: PendingAttack, key: str) -> FightMove[FightState]:
    defend = layout.data.get_entry("defend", Defend)
    build_spec = partial(_build_response_spec, layout, partial(resolve_defense, task))
    text = describe_defense(layout[task.who], defend, key)
    return FightMove(key, key.title(), build_spec, defend.name, defend, help=text)


def _generate_interrupt_moves(layout: Layout, task: Interrupt) -> Moves:
    ready = layout.data.get_entry("ready", Rolled)
    build_spec = partial(_build_response_spec, layout, partial(use_readied, task))
    yield FightMove(
        "act-after", "Act just after it", build_spec, "", ready, "", "No roll is needed."
    )
    text = f"Roll {format_skills(ready.skills)} to get in first."
    yield FightMove(
        "act-first",
        "Act before it",
        partial(_build_act_first_spec, layout, task),
        "",
        ready,
        "",
        text,
    )
    yield _create_pass_move(layout, "Keep waiting", "Save it for a later trigger.", "keeps waiting")


def _generate_fall_moves(layout: Layout, task: Fall) -> Moves:
    effects: dict[str, Effect] = {
        "glide": lambda context, _: start_gliding(context, task),
        "break-fall": lambda context, _: resolve_fall(context, task),
    }
    for key, effect in effects.items():
        action = layout.data.actions[key]
        yield FightMove(
            key, action.name, partial(_build_response_spec, layout, effect), action=action
        )


def _generate_midair_moves(layout: Layout, task: Midair) -> Moves:
    build_spec = partial(
        _build_response_spec, layout, lambda context, _: start_hanging(context, task)
    )
    yield FightMove(
        "hang", "Hang there", build_spec, help="Until your next turn ends, at the latest."
    )
    height = get_remaining_height(layout, task)
    build_spec = partial(
        _build_response_spec, layout, lambda context, _: start_falling(context, task.who, height)
    )
    yield FightMove(FALL, "Fall", build_spec, help=_FALL_HELP)


def _create_pass_move(
    layout: Layout, label: str, text: str, action_text: str
) -> FightMove[FightState]:
    verdict = Verdict("nothing", f"{layout.state.agenda[0].who} {action_text}.")
    return FightMove(
        PASS, label, partial(_build_response_spec, layout, lambda *_: verdict), help=text
    )


def _generate_ability_moves(layout: Layout, name: str, opening: AbilityOffer | None) -> Moves:
    actions = list(iter_move_abilities(layout.data, opening.keys if opening else None))
    yield from (_create_ability_move(layout, name, action, opening) for action in actions)
    for action in actions:
        if has_jump_variant(layout, action):
            yield _create_ability_move(layout, name, action, opening, jumping=True)


def _create_ability_move(
    layout: Layout, name: str, action: Ability, opening: AbilityOffer | None, jumping: bool = False
) -> FightMove[FightState]:
    build_spec = partial(_build_ability_spec, layout, name, action, opening, jumping)
    cost = "" if opening else _COSTS[action.kind]
    if jumping:
        label, group = f"{action.name} with a jump", _GROUPS["movement"]
        return FightMove(f"{action.key}-jump", label, build_spec, group, action, cost)
    group = _MAIN_GROUPS.get(action.rule) or _GROUPS[action.kind]
    return FightMove(action.key, action.name, build_spec, group, action, cost)


def _build_ability_spec(
    layout: Layout, name: str, action: Ability, opening: AbilityOffer | None, jumping: bool
) -> MoveSpec[FightState]:
    slot, effect, params, narrow = prepare_ability(layout, name, action, opening, jumping)
    if opening and opening is layout.state.agenda[0]:
        return replace(_build_response_spec(layout, effect, params), narrow=narrow)
    cost = "" if opening else _COSTS[slot]
    return MoveSpec(partial(_apply_effect, layout, name, effect), params, cost, narrow=narrow)


def _build_effect_spec(
    layout: Layout, name: str, effect: Effect, params: tuple[Control, ...] = ()
) -> MoveSpec[FightState]:
    return MoveSpec(partial(_apply_effect, layout, name, effect), params)


def _build_response_spec(
    layout: Layout, effect: Effect, params: tuple[Control, ...] = ()
) -> MoveSpec[FightState]:
    """Return the spec of a move that removes the pending task and then applies `effect`."""

    def resolve_task(context: MoveContext, move: Move) -> Verdict | None:
        del context.agenda[0]
        return effect(context, move)

    return _build_effect_spec(layout, layout.state.agenda[0].who, resolve_task, params)


def _apply_effect(
    layout: Layout, name: str, effect: Effect, move: Move, table: Table
) -> tuple[FightState, Verdict]:
    context = MoveContext(table, layout, name)
    context.add_verdict(effect(context, move))
    run_agenda(context)
    return context.to_state(), context.verdict


def _build_act_first_spec(layout: Layout, task: Interrupt) -> MoveSpec[FightState]:
    require(
        not task.late, "By our ruling, only a move, an Attack or an Influence can be forestalled."
    )
    opposed = layout[task.who].side != layout[task.rival].side
    params = () if opposed else (replace(DIFFICULTY, name="difficulty", default=4),)
    return _build_response_spec(layout, partial(use_readied, task), params)


def _build_step_spec(layout: Layout, task: ChooseSquare) -> MoveSpec[FightState]:
    paths = layout.find_task_paths(task)

    def start_step(context: MoveContext, move: Move) -> None:
        path = paths[parse_square(move.text("to"))]
        context.start_walk(Walk(task.mover, path, task.gait, task.provokes, through=task.through))

    square = create_square_pick(paths, layout[task.mover].square)
    return _build_response_spec(layout, start_step, (square,))


def _build_end_turn_spec(layout: Layout, name: str) -> MoveSpec[FightState]:
    refuse(find_unmet_obligation(layout, name) or find_forced_fall_reason(layout[name]))
    verdict = Verdict("done", f"{name} ends the turn.")
    return MoveSpec(lambda *_: (turns.end_turn(layout.state, layout.revision), verdict))


def _build_hand_over_spec(state: FightState, others: list[str]) -> MoveSpec[FightState]:
    def switch_active(move: Move, table: Table) -> tuple[FightState, Verdict]:
        table.note("tactical-mode", "The members of a unit act in any order that they like.")
        member = move.text("member")
        return state._replace(active=member), Verdict("done", f"{member} goes first.")

    return MoveSpec(switch_active, (create_name_pick("member", "Who", others),))


def _offer_ally_instant(context: MoveContext, move: Move) -> Verdict:
    member, reason = move.text("member"), "They may use an instant out of turn."
    context.enqueue_tasks(AbilityOffer(member, reason, get_anytime_instants(context.data)))
    context.note("out-of-turn", "A fight offers this on the turn of any ally.")
    return Verdict("waiting", f"{member} cuts in.")
