"""Maps each action to the function that builds its `MoveSpec`, and to its menu group."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from rulebook.authoring import FightMove, RefusedError
from rulebook.games.fatewalker.data import Fatewalker
from rulebook.games.fatewalker.entries import CalledBlow, Maneuver, TwoWay, UnarmedAttack
from rulebook.games.fatewalker.fight.context import ActorContext, FightConfig, FightMoveSpec
from rulebook.games.fatewalker.fight.moves.cover_and_objects import (
    build_pick_up_object_spec,
    build_put_down_spec,
    build_take_cover_spec,
)
from rulebook.games.fatewalker.fight.moves.draw_and_reload import (
    build_draw_weapon_spec,
    build_quick_draw_spec,
    build_reload_spec,
)
from rulebook.games.fatewalker.fight.moves.evasion import (
    build_evasive_running_spec,
    build_footwork_spec,
)
from rulebook.games.fatewalker.fight.moves.holding import (
    build_break_hold_spec,
    build_hold_action_spec,
)
from rulebook.games.fatewalker.fight.moves.jumping import build_jump_spec, build_leap_spec
from rulebook.games.fatewalker.fight.moves.looking import build_quick_look_spec, build_study_spec
from rulebook.games.fatewalker.fight.moves.movement import (
    build_begin_movement_spec,
    build_change_movement_spec,
    build_continue_movement_spec,
    build_declare_sooner_spec,
    build_keep_moving_spec,
    build_posture_spec,
    build_sprint_spec,
    build_stop_movement_spec,
)
from rulebook.games.fatewalker.fight.moves.shooting import (
    build_aim_spec,
    build_burst_spec,
    build_shot_spec,
    build_twin_pistols_spec,
)
from rulebook.games.fatewalker.fight.moves.skills import build_improvised_spec
from rulebook.games.fatewalker.fight.moves.unarmed import (
    build_let_go_spec,
    build_swing_spec,
    build_unarmed_called_shot_spec,
    build_unarmed_spec,
)
from rulebook.games.fatewalker.fight.state import FightState
from rulebook.games.fatewalker.fight.training import UNTRAINED_GROUP, find_untrained_keys
from rulebook.games.fatewalker.inputs import Sheet

SpecBuilder = Callable[..., FightMoveSpec]
"""Takes the context, and then the action's entry if the move has one."""


class _MenuRow(NamedTuple):
    key: str
    label: str
    spec_builder: SpecBuilder
    group: str
    action: Maneuver | None = None

    def create_move(self, context: ActorContext) -> FightMove[FightState]:
        key, label, spec_builder, group, action = self
        spec = partial(spec_builder, context, action) if action else partial(spec_builder, context)
        return FightMove(key, label, spec, group, action)


FREE_MOVEMENT_GROUP = "Movement, free as the tick begins"
_BUILDERS_BY_GROUP: dict[str, dict[str, SpecBuilder]] = {
    "Weapon": {
        "shot": build_shot_spec,
        "aim": build_aim_spec,
        "burst": build_burst_spec,
        "twin-pistols": build_twin_pistols_spec,
        "quick-draw": build_quick_draw_spec,
        "draw-weapon": build_draw_weapon_spec,
        "reload": build_reload_spec,
        "pick-up-object": build_pick_up_object_spec,
    },
    "Unarmed": {
        "unarmed-attack": build_unarmed_spec,
        "two-way": build_unarmed_spec,
        "unarmed-called-shot": build_unarmed_called_shot_spec,
    },
    "Move or wait": {
        "begin-movement": build_begin_movement_spec,
        "sprint": build_sprint_spec,
        "evasive-running": build_evasive_running_spec,
        "footwork": build_footwork_spec,
        "take-cover": build_take_cover_spec,
        "posture": build_posture_spec,
        "jump": build_jump_spec,
        "leap": build_leap_spec,
        "hold-action": build_hold_action_spec,
    },
    "Other": {
        "quick-look": build_quick_look_spec,
        "study": build_study_spec,
        "put-down": build_put_down_spec,
        "other-acrobatics": build_improvised_spec,
        "use-skill": build_improvised_spec,
    },
}
_DISTANT_GROUP_ORDER = ("Weapon", "Move or wait", "Unarmed", "Other")
_UNCATALOGUED_MOVES: dict[str, tuple[str, str, SpecBuilder]] = {
    "Weapon": ("swing", "Swing", build_swing_spec),
    "Unarmed": ("let-go", "Let go", build_let_go_spec),
    "Move or wait": ("keep-moving", "Just keep moving", build_keep_moving_spec),
}
_FREE_MOVEMENT_BUILDERS: dict[str, SpecBuilder] = {
    "continue-movement": build_continue_movement_spec,
    "change-movement": build_change_movement_spec,
    "stop-movement": build_stop_movement_spec,
}


def generate_priority_moves(context: ActorContext) -> Iterator[FightMove[FightState]]:
    near = context.actor.get_distance(context.foes[0].at) <= context.reach
    for row in _build_rows(context.config, context.actor.sheet, near).values():
        yield row.create_move(context)


def find_priority_move(context: ActorContext, key: str) -> FightMove[FightState] | None:
    row = _build_rows(context.config, context.actor.sheet, True).get(key)
    return row and row.create_move(context)


@lru_cache
def _build_rows(config: FightConfig, sheet: Sheet, near: bool) -> dict[str, _MenuRow]:
    """Return the menu rows by key: the likeliest group first, and untrained maneuvers last."""
    rows: list[_MenuRow] = []
    last: list[_MenuRow] = []
    for group in _BUILDERS_BY_GROUP if near else _DISTANT_GROUP_ORDER:
        grappling: list[_MenuRow] = []
        if group in _UNCATALOGUED_MOVES:
            rows.append(_MenuRow(*_UNCATALOGUED_MOVES[group], group))
        for action, spec_builder in _iter_entries(config.data, _BUILDERS_BY_GROUP[group]):
            label = action.name + " (unarmed)" * isinstance(action, CalledBlow)
            if action.key in find_untrained_keys(config, sheet):
                last.append(_MenuRow(action.key, label, spec_builder, UNTRAINED_GROUP, action))
            elif _is_grappling(action):
                grappling.append(_MenuRow(action.key, label, spec_builder, "Grappling", action))
            else:
                rows.append(_MenuRow(action.key, label, spec_builder, group, action))
        rows += grappling
    return {row.key: row for row in rows + last}


def generate_free_moves(context: ActorContext) -> Iterator[FightMove[FightState]]:
    """Yield the movement declarations, which need no priority, of the actor and all movers."""
    yield from _generate_declarations(context)
    for other in context.others:
        if other.motion:
            name = other.name
            for move in _generate_declarations(context.switch_actor(name)):
                yield replace(move, id=f"{move.id}:{name}", label=f"{name}: {move.label}", who=name)


def _generate_declarations(context: ActorContext) -> Iterator[FightMove[FightState]]:
    for action, spec_builder in _iter_entries(context.data, _FREE_MOVEMENT_BUILDERS):
        yield FightMove(
            action.key,
            action.name,
            partial(spec_builder, context, action),
            FREE_MOVEMENT_GROUP,
            action,
        )
    if context.actor.motion:
        sooner = partial(build_declare_sooner_spec, context)
        yield FightMove(
            "declare-sooner", "Stop or change on a later tick", sooner, FREE_MOVEMENT_GROUP
        )


def generate_break_hold_moves(context: ActorContext) -> Iterator[FightMove[FightState]]:
    for other in context.others:
        if other.held_since is not None:
            spec, name = (
                partial(build_break_hold_spec, context.switch_actor(other.name)),
                other.name,
            )
            yield FightMove(
                f"break-hold:{name}", f"{name}: Break the hold", spec, "Holding", who=name
            )


def generate_closed_reactions(context: ActorContext) -> Iterator[FightMove[FightState]]:
    for key, action in context.data.reactions.items():
        if not isinstance(action, TwoWay):
            yield FightMove(key, action.name, _refuse_reaction, "Reactions", action)


def _is_grappling(action: Maneuver) -> bool:
    return isinstance(action, UnarmedAttack) and action.close_quarters and "blow" not in action.tags


def _refuse_reaction() -> FightMoveSpec:
    raise RefusedError("It is a reaction, and no attack is coming.")


def _iter_entries(
    data: Fatewalker, by_rule: dict[str, SpecBuilder]
) -> Iterator[tuple[Maneuver, SpecBuilder]]:
    for rule, spec_builder in by_rule.items():
        for action in data.by_rule.get(rule, ()):
            if not action.left_to_gm:
                yield action, spec_builder
