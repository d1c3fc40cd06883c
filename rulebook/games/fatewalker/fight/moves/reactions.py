"""Starts attacks, and builds the moves that react to them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from math import copysign

from rulebook.authoring import (
    Control,
    FightMove,
    Modifier,
    Move,
    MoveSpec,
    Number,
    RefusedError,
    Verdict,
    create_pick,
    format_count,
    format_list,
    format_number,
    require,
)
from rulebook.games.fatewalker.actions.unarmed import ExchangeInputs
from rulebook.games.fatewalker.data import LeapName, Table
from rulebook.games.fatewalker.entries import FriendlyFire, Reaction
from rulebook.games.fatewalker.fight.context import ActorContext, FightMoveSpec, MoveResult
from rulebook.games.fatewalker.fight.effects import apply_aftermath
from rulebook.games.fatewalker.fight.errata import DIVERTED_ATTACK_LOSES_AIM_BONUSES
from rulebook.games.fatewalker.fight.state import FighterState, FightState, IncomingAttack
from rulebook.games.fatewalker.fight.training import (
    UNTRAINED_GROUP,
    find_reactions,
    find_untrained_keys,
    get_base_defence,
)
from rulebook.games.fatewalker.mechanics.dice import get_target_number, roll_successes
from rulebook.games.fatewalker.mechanics.evasion import Footwork
from rulebook.games.fatewalker.mechanics.exchange import (
    Attack,
    Defence,
    check_answers,
    clamp_lead,
    compute_lead,
    divert_attack,
    is_hit,
    note_reaction_cost,
    record_exchange,
    resolve_lead,
    roll_defence,
    score_contest,
)
from rulebook.games.fatewalker.mechanics.jumping import compute_leap_meters, compute_run_up_penalty

EXCHANGE_CONTROLS = ExchangeInputs.build_controls(None)
_REDIRECT_PICK = create_pick(
    "send", "Send them", "Where the attacker ends up.", {"past": "Past you", "back": "Backward"}
)


def launch_attacks(
    context: ActorContext, state: FightState, table: Table, *attacks: Attack
) -> MoveResult:
    """Start `attacks`. Each is resolved immediately unless its target can react."""
    texts = []
    for attack in attacks:
        target = ActorContext(context.config, state, state[attack.target])
        state, verdict = _launch_attack(target, table, attack)
        texts.append(verdict.text)
    return state, Verdict(verdict.outcome, " ".join(texts)) if attacks[1:] else verdict


def _launch_attack(target: ActorContext, table: Table, attack: Attack) -> MoveResult:
    state, rulings = target.state, target.config.rulings
    answers = find_reactions(target.config, attack.kinds)
    if target.actor.out or not any(_iter_open_defences(target, attack, answers)):
        state, (outcome, text) = _resolve_unopposed(target, table, IncomingAttack(attack))
        if outcome == "hit" and not target.actor.out:
            text = (
                f"{attack.target} cannot react: "
                f"{_explain_no_reaction(target.actor, answers)}. {text}"
            )
        return state, Verdict(outcome, text)
    if rulings["reaction-timing"] == "before-roll":
        incoming = IncomingAttack(attack)
        verdict = Verdict("declared", f"{attack.target} may react before it is rolled.")
    else:
        success_count = roll_successes(table, attack.attempt)
        table.explain(score_contest, attack, success_count)
        incoming = IncomingAttack(attack, success_count)
        if not is_hit(target.data, rulings["hit"], success_count):
            return _resolve_unopposed(target, table, incoming)
        text = (
            f"It has {format_count(success_count, 'success')}: enough, "
            f"unless {attack.target} reacts."
        )
        verdict = Verdict("threatens", text)
    table.note("reaction-timing", f"{attack.target} chooses a reaction now.")
    return state._replace(incoming=(*state.incoming, incoming)), verdict


def _explain_no_reaction(target: FighterState, answers: Sequence[Reaction]) -> str:
    if not answers:
        return "no reaction answers such an attack"
    if target.clinch:
        return "no answer to it is open in this grapple"
    return f"the penalties leave no dice for {format_list((each.name for each in answers), 'or')}"


def generate_reactions(
    context: ActorContext, incoming: IncomingAttack
) -> Iterator[FightMove[FightState]]:
    keys = ("no-reaction", *context.data.reactions)
    return filter(None, (find_reaction(context, incoming, key) for key in keys))


def find_reaction(
    context: ActorContext, incoming: IncomingAttack, key: str
) -> FightMove[FightState] | None:
    """Return the reaction `key` to `incoming`, which is no longer in the state of `context`."""
    if key == "no-reaction":
        spec = MoveSpec(
            lambda _, table: _resolve_unopposed(context, table, incoming),
            cost="0 ticks",
            help="Keep your place in line.",
        )
        return FightMove(key, "No reaction", lambda: spec, "Reactions")
    action = context.data.reactions.get(key)
    if action is None:
        return None
    if isinstance(action, Reaction):
        build_spec = partial(_build_reaction_spec, context, incoming, action)
    else:
        build_spec = partial(_build_friendly_fire_spec, context, incoming, action)
    is_untrained = key in find_untrained_keys(context.config, context.actor.sheet)
    group = UNTRAINED_GROUP if is_untrained else "Reactions"
    return FightMove(key, action.name, build_spec, group, action)


def build_base_defence(
    context: ActorContext,
    attack: Attack,
    action: Reaction,
    friendly_fire: FriendlyFire | None = None,
) -> Defence:
    """Return the actor's defence without parameters. Raise `RefusedError` if it is closed."""
    actor = context.actor
    defence = get_base_defence(context.config, actor.sheet, actor.hand_full, action, friendly_fire)
    check_answers(action, attack)
    if action.leaps:
        context.require_upright()
    elif action.kind == "evasion":
        context.require_no_grapple()
    if actor.clinch and actor.clinch.role == "locked":
        require(action.key == "slip", "In a lock you can only Slip.")
    dice = defence.build_attempt(attack).dice + count_usable_footwork(context)
    require(dice > 0, "The penalties would leave you no dice.")
    return defence


def _iter_open_defences(
    context: ActorContext,
    attack: Attack,
    actions: Iterable[Reaction],
    friendly_fire: FriendlyFire | None = None,
) -> Iterator[Defence]:
    for action in actions:
        try:
            defence = build_base_defence(context, attack, action, friendly_fire)
        except RefusedError:
            continue
        yield defence


def count_usable_footwork(context: ActorContext) -> int:
    banked = context.actor.count_footwork_dice(context.now)
    return banked and min(banked, context.data.get_entry("footwork", Footwork).most_dice)


def _build_params(context: ActorContext, *actions: Reaction) -> tuple[Control, ...]:
    params = []
    if footwork_dice := count_usable_footwork(context):
        bank = f"You have {context.actor.count_footwork_dice(context.now)} banked."
        params.append(
            Number("Footwork dice", bank, 0, footwork_dice, name="footwork", default=footwork_dice)
        )
    extras: list[Control] = [
        EXCHANGE_CONTROLS["special_penalty"] for action in actions if action.special
    ]
    extras += [_REDIRECT_PICK for action in actions if action.meters_per_success]
    if any(action.leaps for action in actions):
        running = context.actor.get_run_up(context.now)
        leaps = context.data.tables.leaps.items()
        kinds: dict[str, str] = {k: leap.name for k, leap in leaps if running or k != "running"}
        extras.append(
            create_pick("leap", "Kind of leap", "You leap away from the attacker.", kinds)
        )
    return (*params, *{control.name: control for control in extras}.values())


def _build_reaction_spec(
    context: ActorContext, incoming: IncomingAttack, action: Reaction
) -> FightMoveSpec:
    defence = build_base_defence(context, incoming.attack, action)
    attempt = defence.build_attempt(incoming.attack)
    dice, tn = (
        format_count(max(attempt.dice, 0), "die", "dice"),
        get_target_number(context.data, attempt.level),
    )
    play = partial(_play_reaction, context, incoming, defence)
    return MoveSpec(
        play, _build_params(context, action), help=f"{dice} at TN {tn}. {action.summary}"
    )


def _build_friendly_fire_spec(
    context: ActorContext, incoming: IncomingAttack, friendly_fire: FriendlyFire
) -> FightMoveSpec:
    attack, near = incoming.attack, context.data.tables.samples.near_meters
    bases = [context.data.get_entry(key, Reaction) for key in friendly_fire.modifies]
    dodges = {d.action.key: d for d in _iter_open_defences(context, attack, bases, friendly_fire)}
    require(dodges, "None of the dodges that it builds on is open.")
    others = [
        o
        for o in context.others
        if o.name != attack.attacker and context.actor.get_distance(o.at) <= near
    ]
    require(others, f"Nobody else is within {format_number(near)} m of you.")

    def play(move: Move, table: Table) -> MoveResult:
        return _play_reaction(context, incoming, dodges[move.text("dodge")], move, table)

    names = {key: f"{d.action.name}, {format_count(d.ticks, 'tick')}" for key, d in dodges.items()}
    params = (
        context.build_target_pick(others, label="New target"),
        create_pick("dodge", "Built on", "", names),
    )
    extras = _build_params(context, *(dodge.action for dodge in dodges.values()))
    return MoveSpec(play, (*params, EXCHANGE_CONTROLS["out_of_line"], *extras))


def _roll_contest(
    table: Table, incoming: IncomingAttack, defence: Defence | None
) -> tuple[int, int]:
    """Return the lead, and the successes that extend a leap. Roll the attack if needed."""
    attack, success_count = incoming
    success_count = (
        roll_successes(table, attack.attempt) if success_count is None else success_count
    )
    defence_count = roll_defence(table, attack, defence) if defence else 0
    table.explain(score_contest, attack, success_count, defence, defence_count)
    lead = clamp_lead(compute_lead(table, success_count, defence_count), defence)
    return lead, defence_count if defence and defence.action.leaps else 0


def _resolve_unopposed(context: ActorContext, table: Table, incoming: IncomingAttack) -> MoveResult:
    attack = incoming.attack
    after = resolve_lead(table, attack, None, table.solve(_roll_contest, incoming, None)[0])
    table.explain(record_exchange, attack, None, after)
    return apply_aftermath(context.state, table, attack, after)


def _apply_params(context: ActorContext, defence: Defence, move: Move) -> Defence:
    if not move.params:
        return defence
    spent, special = (
        int(str(move.params.get(name, 0))) for name in ("footwork", "special_penalty")
    )
    modifiers = [
        Modifier("Footwork", spent),
        Modifier("The GM's Special penalty", -special, "special"),
    ]
    leap: LeapName = "up" if move.params.get("leap") == "up" else "standing"
    run_up = context.actor.get_run_up(context.now)
    if defence.action.leaps and move.params["leap"] == "running" and run_up:
        leap = "running"
        modifiers.append(compute_run_up_penalty(context.data, run_up.meters))
    return defence._replace(modifiers=(*defence.modifiers, *modifiers), leap=leap)


def _play_reaction(
    context: ActorContext, incoming: IncomingAttack, defence: Defence, move: Move, table: Table
) -> MoveResult:
    attack, actor, defence = incoming.attack, context.actor, _apply_params(context, defence, move)
    lead, defence_count = table.solve(_roll_contest, incoming, defence)
    after = resolve_lead(table, attack, defence, lead)
    table.explain(record_exchange, attack, defence, after)
    if actor.bank and "footwork" in move.params:
        actor = actor._replace(
            bank=actor.bank._replace(dice=actor.bank.dice - move.number("footwork"))
        )
    attacker = context.state[attack.attacker]
    direction = copysign(1, actor.at - attacker.at)
    if defence.action.leaps and defence.leap != "up":
        meters = compute_leap_meters(context.data, defence.leap, actor.sheet.speed + defence_count)
        actor = actor.move_to(context.clamp_position(actor.at + direction * float(meters)))
    table.explain(note_reaction_cost, defence)
    state = context.pay_ticks(table, defence.ticks, actor)
    if after.shifted:
        shift = after.shifted * (direction if move.text("send") == "past" else -direction)
        state = state.replace_fighters(
            attacker.move_to(context.clamp_position(attacker.at + shift))
        )
        state = state.end_grapple(attacker.name)
    state, verdict = apply_aftermath(state, table, attack, after)
    is_miss = verdict.outcome == "miss"
    suffix = f", and{verdict.text.removeprefix(actor.name)}" if is_miss else f". {verdict.text}"
    text = f"answers with {(defence.friendly_fire or defence.action).name}{suffix}"
    if defence.friendly_fire and after.ahead:
        target = move.text("target")
        stray = divert_attack(attack, defence, after.ahead, target, move.number("out_of_line"))
        if not context.config.has_erratum(DIVERTED_ATTACK_LOSES_AIM_BONUSES):
            stray = stray._replace(aim_bonuses=attack.aim_bonuses)
        state, verdict = launch_attacks(context, state, table, stray)
        text += f" It goes for {target} instead. {verdict.text}"
    return state, context.create_verdict(verdict.outcome, text)
