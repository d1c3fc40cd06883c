"""Moves that aim and shoot."""

from functools import lru_cache

from rulebook.authoring import (
    PAGE,
    Control,
    Modifier,
    Move,
    MoveSpec,
    Number,
    create_pick,
    format_count,
    format_signed,
    require,
)
from rulebook.games.fatewalker.data import Fatewalker, Table, Weapon
from rulebook.games.fatewalker.entries import Aim, Burst, Shot, TwinPistols
from rulebook.games.fatewalker.fight.context import (
    ActorContext,
    FightConfig,
    FightMoveSpec,
    MoveResult,
)
from rulebook.games.fatewalker.fight.errata import COVERING_FIRE_KEEPS_ITS_DICE
from rulebook.games.fatewalker.fight.moves.attacks import (
    build_location_pick,
    describe_choice,
    get_situation_modifiers,
    make_attacks,
)
from rulebook.games.fatewalker.fight.state import Covering, FighterState, FightState
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.costs import note_listed_cost
from rulebook.games.fatewalker.mechanics.dice import create_gm_modifier
from rulebook.games.fatewalker.mechanics.exchange import Attack
from rulebook.games.fatewalker.mechanics.volleys import (
    Aiming,
    Volley,
    build_twin_shots,
    check_repeat,
)

_GM_DICE_CONTROL = Number(
    "Extra dice", "From the GM, as for range or bad light.", -12, 6, name="modifier"
)


def build_aim_spec(context: ActorContext, action: Aim) -> FightMoveSpec:
    _require_ranged_weapon(context)
    held, observe = context.actor.aiming, context.actor.sheet.observe
    if held:
        require(held.action == action, f"It does not combine with your {held.action.name}.")
    aiming = get_next_aim(context.actor, action)
    check_repeat(action, aiming.times)
    is_below_cap = (aiming.times - 1) * action.bonus < aiming.get_max_bonus(observe)
    require(is_below_cap, f"The bonus cannot pass your Observe of {observe}.")

    def play(move: Move, table: Table) -> MoveResult:
        state = context.pay_ticks(table, note_listed_cost(table, action))
        table.note(PAGE, "The bonus is lost if anything comes between the aim and the shot.")
        bonus = format_signed(aiming.compute_bonus(observe).amount)
        state = state.replace_fighters(state[context.actor.name]._replace(aiming=aiming))
        return state, context.create_verdict("edge", f"takes aim, for {bonus} on the next shot.")

    return MoveSpec(play)


def get_next_aim(actor: FighterState, action: Aim) -> Aiming:
    return Aiming(action, actor.aiming.times + 1 if actor.aiming else 1)


def build_shot_spec(context: ActorContext, action: Shot) -> FightMoveSpec:
    weapon = _require_ranged_weapon(context)
    single = Volley(action, aiming=context.actor.aiming)
    single.validate(context.data, context.actor.rounds)
    params: list[Control] = [context.build_target_pick(context.foes)]
    if action.locations:
        params.append(build_location_pick(action.locations.items()))
    volleys = {"single": single}
    if weapon.recoil and action.key != "shoot":
        volleys |= {
            f"{key}-{name}": single._replace(burst=fired, mode=mode)
            for key, fired in context.data.bursts.items()
            if key in action.combines_with and fired.rounds <= context.actor.rounds
            for name, mode in fired.modes.items()
            if not mode.covers
        }
    if len(volleys) > 1:
        names = {
            key: f"{v.burst.name}, {v.mode.name}" if v.burst and v.mode else "A single shot"
            for key, v in volleys.items()
        }
        params.append(create_pick("burst", "Fired as", "A burst is priced by recoil.", names))

    def play(move: Move, table: Table) -> MoveResult:
        volley = volleys[str(move.params.get("burst", "single"))]
        if action.locations:
            volley = volley._replace(location=action.locations[move.text("location")])
        return _play_volley(context, weapon, volley, move, table)

    return MoveSpec(play, (*params, _GM_DICE_CONTROL), _format_cost(weapon, single))


def build_burst_spec(context: ActorContext, action: Burst) -> FightMoveSpec:
    weapon = _require_ranged_weapon(context)
    require(weapon.recoil, "Your weapon does not fire bursts.")
    volley = Volley(context.data.get_entry("shoot", Shot), action, aiming=context.actor.aiming)
    volley.validate(context.data, context.actor.rounds)

    def play(move: Move, table: Table) -> MoveResult:
        mode = action.modes[move.text("mode")]
        if not mode.covers:
            return _play_volley(context, weapon, volley._replace(mode=mode), move, table)
        target, until = context.state[move.text("target")], context.now + mode.covers
        state = _pay_for_volley(context, weapon, volley, table)
        table.note("covering-fire", f"Until tick {until}, each action there draws a free shot.")
        covering = Covering(target.at, until, action.key, move.text("mode"))
        if context.config.has_erratum(COVERING_FIRE_KEEPS_ITS_DICE):
            covering = covering._replace(aiming=volley.aiming, extra_dice=move.number("modifier"))
        state = state.replace_fighters(state[context.actor.name]._replace(covering=covering))
        return state, context.create_verdict(
            "ready", f"lays covering fire around {target.name}, until tick {until}."
        )

    modes = create_pick(
        "mode", "Mode", "", {key: describe_choice(mode) for key, mode in action.modes.items()}
    )
    return MoveSpec(
        play,
        (context.build_target_pick(context.foes), modes, _GM_DICE_CONTROL),
        _format_cost(weapon, volley),
    )


def build_twin_pistols_spec(context: ActorContext, action: TwinPistols) -> FightMoveSpec:
    weapon = _require_ranged_weapon(context)
    require(weapon.pistols == 2, "You need a pistol in each hand.")
    volley = Volley(action, aiming=context.actor.aiming)
    volley.validate(context.data, context.actor.rounds)

    def play(move: Move, table: Table) -> MoveResult:
        names = move.text("target"), move.text("second_target")
        gm, offhand = (
            create_gm_modifier(move.number("modifier")),
            context.data.tables.samples.offhand,
        )
        first, second = (build_shot_attack(context, weapon, volley, name, gm) for name in names)
        shots = build_twin_shots(action, first, second, names[0] != names[1], offhand)
        state = _pay_for_volley(context, weapon, volley, table)
        text = f"fires both pistols at {' and '.join(dict.fromkeys(names))}"
        return make_attacks(context, state, table, text, *shots)

    targets = (
        context.build_target_pick(context.foes),
        context.build_target_pick(context.foes, "second_target", "Off-hand target"),
    )
    return MoveSpec(play, (*targets, _GM_DICE_CONTROL), _format_cost(weapon, volley))


def build_covering_shot_spec(context: ActorContext, target: str) -> FightMoveSpec:
    require(
        is_covering(context.data, context.actor, context.state[target]),
        f"You have no covering fire on {target}.",
    )
    covering, weapon = context.actor.covering, context.require_weapon()
    assert covering
    fired = context.data.get_entry(covering.burst, Burst)
    volley = Volley(
        context.data.get_entry("shoot", Shot),
        fired,
        fired.modes[covering.mode],
        aiming=covering.aiming,
    )

    def play(move: Move, table: Table) -> MoveResult:
        table.note("covering-fire", "The shot costs no ticks and no more rounds.")
        attack = build_shot_attack(
            context, weapon, volley, target, create_gm_modifier(covering.extra_dice)
        )
        return make_attacks(
            context, context.state, table, f"catches {target} in the covering fire", attack
        )

    return MoveSpec(play, cost="0 ticks", help="A free shot, before their action.")


def is_covering(data: Fatewalker, shooter: FighterState, other: FighterState) -> bool:
    covering = shooter.covering
    return (
        covering is not None
        and other.get_distance(covering.at) <= data.tables.samples.covered_meters
    )


def _require_ranged_weapon(context: ActorContext) -> Weapon:
    weapon = context.require_weapon()
    require(weapon.rounds, "Your weapon does not shoot.")
    return weapon


def _compute_cost(weapon: Weapon, volley: Volley) -> int:
    return max(volley.compute_ticks(weapon.ticks, weapon.recoil), 1)


def _format_cost(weapon: Weapon, volley: Volley) -> str:
    return format_count(_compute_cost(weapon, volley), "tick")


def build_shot_attack(
    context: ActorContext, weapon: Weapon, volley: Volley, target: str, *extra_modifiers: Modifier
) -> Attack:
    extra_modifiers += get_situation_modifiers(
        context.data, context.actor.running, context.state[target], ranged=True
    )
    sheet = context.actor.sheet
    return _get_volley_attack(context.config, weapon, volley, sheet, target, extra_modifiers)


@lru_cache(512)
def _get_volley_attack(
    config: FightConfig,
    weapon: Weapon,
    volley: Volley,
    sheet: Sheet,
    target: str,
    modifiers: tuple[Modifier, ...],
) -> Attack:
    return volley.build_attack(config.data, sheet, target, weapon.threat, weapon.damage, *modifiers)


def _pay_for_volley(
    context: ActorContext, weapon: Weapon, volley: Volley, table: Table
) -> FightState:
    actor = context.actor._replace(rounds=context.actor.rounds - volley.rounds)
    table.record(rounds_left=actor.rounds)
    table.explain(volley.note_cost, weapon.ticks, weapon.recoil)
    return context.pay_ticks(table, _compute_cost(weapon, volley), actor)


def _play_volley(
    context: ActorContext, weapon: Weapon, volley: Volley, move: Move, table: Table
) -> MoveResult:
    target = move.text("target")
    state = _pay_for_volley(context, weapon, volley, table)
    attack = build_shot_attack(
        context, weapon, volley, target, create_gm_modifier(move.number("modifier"))
    )
    manner = attack.attempt.purpose
    text = f"shoots at {target}" + ("" if manner == "Shoot" else f", using {manner}")
    return make_attacks(context, state, table, text, attack)
