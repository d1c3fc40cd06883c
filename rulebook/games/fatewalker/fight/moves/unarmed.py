"""Melee attack moves."""

from functools import lru_cache

from rulebook.authoring import (
    Control,
    Move,
    MoveSpec,
    RefusedError,
    create_pick,
    format_count,
    format_number,
    require,
)
from rulebook.games.fatewalker.data import Table, Weapon
from rulebook.games.fatewalker.entries import CalledBlow, UnarmedAttack
from rulebook.games.fatewalker.fight.context import (
    ActorContext,
    FightConfig,
    FightMoveSpec,
    MoveResult,
)
from rulebook.games.fatewalker.fight.moves.attacks import (
    build_location_pick,
    get_situation_modifiers,
    make_attacks,
)
from rulebook.games.fatewalker.fight.moves.reactions import EXCHANGE_CONTROLS
from rulebook.games.fatewalker.fight.state import FighterState
from rulebook.games.fatewalker.mechanics.blows import (
    Blow,
    CalledShot,
    build_armed_attack,
    compute_max_approach,
    get_called_locations,
    note_blow_cost,
    note_weapon_cost,
)
from rulebook.games.fatewalker.mechanics.exchange import Attack


def build_unarmed_spec(context: ActorContext, action: UnarmedAttack) -> FightMoveSpec:
    params: tuple[Control, ...] = (context.build_target_pick(_require_targets(context, action)),)
    if action.damage == "special":
        params += (EXCHANGE_CONTROLS["special_damage"],)
    return MoveSpec(
        lambda move, table: _play_strike(context, action, move, table),
        params,
        help=action.fight_help,
    )


def build_unarmed_called_shot_spec(context: ActorContext, action: CalledBlow) -> FightMoveSpec:
    blows, reached, refusals = {}, {}, []
    for key, blow in context.data.get_entries(UnarmedAttack).items():
        if action.tag in blow.tags:
            try:
                reached[key], blows[key] = _require_targets(context, blow), blow
            except RefusedError as refusal:
                refusals.append(refusal)
    if not blows:
        raise refusals[0] if refusals else RefusedError("You have no blow to aim.")
    locations = get_called_locations(context.data, action)

    def play(move: Move, table: Table) -> MoveResult:
        call = CalledShot(action, locations[move.text("location")])
        return _play_strike(context, blows[move.text("attack")], move, table, call)

    default_targets = next(iter(reached.values()))
    names = {
        key: f"{blow.name}, {blow.ticks + action.ticks} ticks"
        for key, blow in blows.items()
        if len(reached[key]) >= len(default_targets)
    }
    params = (
        context.build_target_pick(default_targets),
        create_pick("attack", "Attack", "", names),
        build_location_pick(locations.items()),
    )
    special = any(blows[key].damage == "special" for key in names)
    return MoveSpec(
        play, params + (EXCHANGE_CONTROLS["special_damage"],) * special, f"+{action.ticks} ticks"
    )


def build_swing_spec(context: ActorContext) -> FightMoveSpec:
    weapon = context.require_weapon()
    require(not weapon.rounds, "Your weapon is not made for swinging.")
    context.require_upright()

    def play(move: Move, table: Table) -> MoveResult:
        target = context.state[move.text("target")]
        state = context.pay_ticks(table, note_weapon_cost(table, weapon.ticks))
        attack = build_swing_attack(context, weapon, target)
        return make_attacks(context, state, table, f"swings at {target.name}", attack)

    targets = context.build_target_pick(_require_nearby_foes(context, context.foes, 0))
    return MoveSpec(
        play, (targets,), format_count(weapon.ticks, "tick"), f"Damage {weapon.damage}."
    )


def build_swing_attack(context: ActorContext, weapon: Weapon, target: FighterState) -> Attack:
    data, actor = context.data, context.actor
    modifiers = get_situation_modifiers(data, actor.running, target, ranged=False)
    attack = build_armed_attack(
        data, weapon.threat, actor.sheet, target.name, weapon.damage, *modifiers
    )
    return attack._replace(name=weapon.name.lower())


def build_let_go_spec(context: ActorContext) -> FightMoveSpec:
    require(
        context.actor.clinch and context.actor.clinch.role == "holding", "You have hold of nobody."
    )

    def play(move: Move, table: Table) -> MoveResult:
        table.note("grappling", "Whoever has the grip may let go.")
        return context.pay_ticks(table, 1).end_grapple(context.actor.name), context.create_verdict(
            "done", "lets go."
        )

    return MoveSpec(play, cost="1 tick", help="End the grapple.")


def _require_nearby_foes(
    context: ActorContext, foes: list[FighterState], extra: float
) -> list[FighterState]:
    near = [foe for foe in foes if context.actor.get_distance(foe.at) <= context.reach + extra]
    if not near:
        raise RefusedError(
            f"It reaches {format_number(context.reach + extra)} m, "
            f"and {foes[0].name} is {format_number(context.actor.get_distance(foes[0].at))} m away."
        )
    return near


def _require_targets(context: ActorContext, action: UnarmedAttack) -> list[FighterState]:
    actor, foes = context.actor, context.foes
    if action.condition == "risen":
        require(actor.prone and actor.clinch, "You have not been taken down.")
    elif action.condition == "freed":
        require(actor.clinch and actor.clinch.role != "holding", "Nobody has hold of you.")
    if not action.close_quarters:
        context.require_upright()
    if actor.clinch:
        require(
            actor.clinch.role != "locked" or action.condition == "freed",
            "In a lock you can only Slip.",
        )
        require(
            actor.clinch.role != "holding" or action.condition != "grappled",
            "You have the grip already.",
        )
        foes = [context.state[actor.clinch.partner]]
    else:
        foes = _require_nearby_foes(context, foes, compute_max_approach(action, actor.sheet.speed))
    if action.condition == "disarmed":
        foes = [foe for foe in foes if foe.hand_full]
        require(foes, "Nobody within reach holds a weapon.")
    return foes


def _play_strike(
    context: ActorContext,
    action: UnarmedAttack,
    move: Move,
    table: Table,
    call: CalledShot | None = None,
) -> MoveResult:
    actor, target = context.actor, context.state[move.text("target")]
    distance = (
        0 if actor.clinch else max(round(actor.get_distance(target.at) - context.reach, 6), 0)
    )
    if distance:
        # A charge or leap includes its approach, so the running penalty does not apply.
        actor = context.move_toward(target.name, distance).stop_moving(context.now)
    modifiers = get_situation_modifiers(context.data, actor.running, target, ranged=False)
    special = move.number("special_damage") if action.damage == "special" else 0
    blow = Blow(
        action, actor.sheet, target.name, modifiers, distance, special, actor.hand_full, call
    )
    state = context.pay_ticks(table, note_blow_cost(table, blow), actor)
    attack = _get_blow_attack(context.config, blow)
    return make_attacks(context, state, table, f"tries {action.name} on {target.name}", attack)


@lru_cache(512)
def _get_blow_attack(config: FightConfig, blow: Blow) -> Attack:
    return blow.attack
