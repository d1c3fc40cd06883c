"""Suggests the move that maximizes the foes' loss per tick relative to the actor's."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from rulebook.authoring import Hint, Move, Option, format_count
from rulebook.games.fatewalker.data import Weapon
from rulebook.games.fatewalker.entries import (
    Aim,
    Burst,
    Maneuver,
    Reaction,
    Shot,
    TwinPistols,
    UnarmedAttack,
)
from rulebook.games.fatewalker.fight.context import ActorContext
from rulebook.games.fatewalker.fight.estimates import (
    estimate_attack_value,
    estimate_reaction_losses,
)
from rulebook.games.fatewalker.fight.moves.shooting import build_shot_attack, get_next_aim
from rulebook.games.fatewalker.fight.moves.unarmed import build_swing_attack
from rulebook.games.fatewalker.fight.sparring import SparringPolicy
from rulebook.games.fatewalker.fight.state import FighterState, FightState
from rulebook.games.fatewalker.fight.training import rank_blows
from rulebook.games.fatewalker.mechanics.blows import Blow
from rulebook.games.fatewalker.mechanics.cover_and_objects import TakeCover
from rulebook.games.fatewalker.mechanics.volleys import Volley

_MAX_CANDIDATE_BLOW_COUNT = 4

_DEFAULT_REASONS = {
    "carry-on": "Your action is declared, and nobody has stopped it.",
    "covering-shot": "The shot is free, and comes before their action.",
    "let-pass": "Cutting in would gain you nothing now.",
    "continue-movement": "You have not arrived yet, and carrying on is free.",
    "keep-moving": "There is nothing to attack until you arrive.",
    "begin-movement": "You cannot attack from here, so close the distance.",
    "stand-up": "From the ground you cannot run, or use your best blows.",
    "draw-weapon": "Your weapon is no use until it is ready, and this cannot be fumbled.",
    "quick-draw": "Your weapon is no use until it is ready, and you are trained to hurry.",
    "reload": "Your weapon is empty.",
    "quick-reload": "Your weapon is empty, and you are trained to hurry.",
    "slip": "A grapple leaves you only weak blows, so get out of it.",
    "sweep": "It ends the grapple and puts you back on your feet, in one action.",
    "aim": "Your target is behind cover, and an aim buys a die back.",
    "disarm": "A foe without their weapon must spend an action to get it back.",
    "grapple": "A grapple keeps a foe from their weapon and their best blows.",
    "let-go": "Holding on leaves you only weak blows.",
    "hold-action": "Nothing useful is open, so wait for a foe to commit.",
}


class _Plan(NamedTuple):
    """A candidate attack. `rate` is the target's expected loss per tick of its cost."""

    rate: float
    move: Move
    target: FighterState


class HintPolicy(SparringPolicy):
    def suggest_move(self, state: FightState, options: Mapping[str, Option]) -> Hint:
        context = ActorContext(self.config, state, state.actor)
        hints = (
            _iter_reaction_hints(context)
            if state.incoming
            else _iter_action_hints(context, options)
        )
        taught_ids = self.config.get_taught_moves(context.actor.side)
        if "hold-action" in taught_ids and not state.incoming:
            hints = chain(_iter_hold_hints(context), hints)
        move_ids = taught_ids or options
        best = next((h for h in hints if h.move.id in move_ids and h.move.id in options), None)
        return best or _create_default_hint(self.choose_move(state, options))


def _create_default_hint(move: Move) -> Hint:
    return Hint(move, _DEFAULT_REASONS.get(move.id, "Only harm ends the fight, so keep attacking."))


def _iter_reaction_hints(context: ActorContext) -> Iterator[Hint]:
    attack, success_count = context.state.incoming[0]
    losses = estimate_reaction_losses(context, attack, success_count)
    for key in sorted(losses, key=losses.__getitem__):
        if key == "no-reaction":
            reason = "Every defence costs more in ticks than it is likely to save you in harm."
        else:
            ticks = format_count(context.data.get_entry(key, Reaction).ticks, "tick")
            reason = f"It is the best trade between the harm that it stops and its cost, {ticks}."
        yield Hint(Move(key), reason)


def _iter_hold_hints(context: ActorContext) -> Iterator[Hint]:
    """Suggest waiting for foes who must close the distance, and preempting once they have."""
    actor = context.actor
    if any(map(_has_ranged_weapon, (actor, *context.foes))):
        return
    plans = sorted(_iter_plans(context), key=lambda plan: -plan.rate)
    if context.state.declared:
        for plan in plans:
            yield Hint(plan.move, f"You are holding, so you strike before {plan.target.name} does.")
        yield Hint(Move("let-pass"), "Nobody is in reach yet, and waiting costs nothing.")
    elif not plans:
        reason = f"Let {context.foes[0].name} spend the ticks to close the distance."
        yield Hint(Move("hold-action"), reason)


def _iter_action_hints(context: ActorContext, options: Mapping[str, Option]) -> Iterator[Hint]:
    actor, state = context.actor, context.state
    if state.declared or state.due_mover:
        return
    if actor.clinch:
        yield _create_default_hint(Move("let-go"))
        return
    if actor.prone and not _has_ranged_weapon(actor):
        yield _create_default_hint(Move("stand-up"))
    if actor.weapon and not actor.armed:
        yield _create_default_hint(Move("draw-weapon"))
    if _has_ranged_weapon(actor) and not actor.rounds:
        return
    plans = sorted(
        _iter_plans(context),
        key=lambda plan: plan.rate / plan.target.remaining_points,
        reverse=True,
    )
    best = next((plan for plan in plans if plan.move.id in options), None)
    if best is None:
        return
    if _has_ranged_weapon(actor):
        yield from _iter_cover_hints(context, best)
    name = best.target.name
    if isinstance(context.data.actions.get(best.move.id), Aim):
        yield Hint(best.move, f"An extra die against {name} is worth more than the ticks it takes.")
    else:
        left = f"{name} is {format_count(best.target.remaining_points, 'point')} from yielding"
        toll = f"this costs {name} the most, in harm and in time spent defending"
        yield Hint(best.move, f"{left}. For each tick that you spend, {toll}.")


def _has_ranged_weapon(fighter: FighterState) -> bool:
    return bool(fighter.weapon and fighter.weapon.rounds and not fighter.weapon_down)


def _iter_plans(context: ActorContext) -> Iterator[_Plan]:
    actor = context.actor
    for foe in context.foes:
        if actor.armed and actor.rounds:
            yield from _iter_shot_plans(context, foe)
        if actor.get_distance(foe.at) <= context.reach:
            yield from _iter_melee_plans(context, foe)


def _iter_melee_plans(context: ActorContext, foe: FighterState) -> Iterator[_Plan]:
    actor, aimed = context.actor, {"target": foe.name}
    if actor.weapon and actor.armed and not actor.weapon.rounds:
        value = estimate_attack_value(context, build_swing_attack(context, actor.weapon, foe))
        yield _Plan(value / actor.weapon.ticks, Move("swing", aimed), foe)
    for key in rank_blows(context.config, actor.sheet, actor.prone)[:_MAX_CANDIDATE_BLOW_COUNT]:
        action = context.data.get_entry(key, UnarmedAttack)
        value = estimate_attack_value(context, Blow(action, actor.sheet, foe.name).attack)
        yield _Plan(value / max(action.ticks, 1), Move(key, aimed), foe)


def _iter_shot_plans(context: ActorContext, foe: FighterState) -> Iterator[_Plan]:
    """Yield each volley with and without a further aim. Includes ticks already spent aiming."""
    actor, weapon = context.actor, context.actor.weapon
    assert weapon
    aim = context.data.get_entry("aim", Aim)
    spent = actor.aiming.times * actor.aiming.action.ticks if actor.aiming else 0
    for move, volley in _iter_volleys(context, weapon, foe.name):
        if volley.rounds > max(actor.rounds, 1):
            continue
        ticks = max(volley.compute_ticks(weapon.ticks, weapon.recoil), 1) + spent
        shots = 2 if isinstance(volley.shot, TwinPistols) else 1
        value = estimate_attack_value(context, build_shot_attack(context, weapon, volley, foe.name))
        yield _Plan(shots * value / ticks, move, foe)
        if aim.key in volley.shot.combines_with:
            aimed = volley._replace(aiming=get_next_aim(actor, aim))
            value = estimate_attack_value(
                context, build_shot_attack(context, weapon, aimed, foe.name)
            )
            yield _Plan(value / (ticks + aim.ticks), Move(aim.key), foe)


def _iter_volleys(
    context: ActorContext, weapon: Weapon, target: str
) -> Iterator[tuple[Move, Volley]]:
    actor, data, aimed = context.actor, context.data, {"target": target}
    for key, shot in data.get_entries(Shot).items():
        volley = Volley(shot, aiming=actor.aiming)
        if isinstance(shot, TwinPistols):
            if weapon.pistols == 2:
                yield Move(key, aimed | {"second_target": target}), volley
        elif not shot.locations:
            yield Move(key, aimed), volley
        for name, location in shot.locations.items():
            if location.damage:
                yield Move(key, aimed | {"location": name}), volley._replace(location=location)
    for key, burst in data.get_entries(Burst).items() if weapon.recoil else ():
        for name, mode in burst.modes.items():
            if not mode.covers:
                volley = Volley(data.get_entry("shoot", Shot), burst, mode, aiming=actor.aiming)
                yield Move(key, aimed | {"mode": name}), volley


def _iter_cover_hints(context: ActorContext, attack: _Plan) -> Iterator[Hint]:
    """Suggest cover or going prone if that reduces the total harm taken despite its cost."""
    actor, data = context.actor, context.data
    if actor.aiming or not attack.rate or not all(map(_has_ranged_weapon, context.foes)):
        return
    ticks_to_win = sum(foe.remaining_points for foe in context.foes) / attack.rate
    exposed = _estimate_incoming_harm(context, actor)

    def is_beneficial(sheltered: FighterState, ticks: int) -> bool:
        return (
            _estimate_incoming_harm(context, sheltered) * (ticks_to_win + ticks)
            < exposed * ticks_to_win
        )

    action = data.get_entry("take-cover", TakeCover)
    near = max(
        (c.percent for c in context.state.cover if actor.get_distance(c.at) <= action.within),
        default=0,
    )
    percent = max((level for level in action.levels if level <= near), default=0)
    if percent > actor.cover and is_beneficial(
        actor._replace(cover=percent), action.levels[percent]
    ):
        reason = (
            f"{percent}% cover takes dice from every shot at you, and you pay for it only once."
        )
        yield Hint(Move("take-cover", {"cover": str(percent)}), reason)
    if is_beneficial(actor._replace(prone=True), data.get_entry("go-prone", Maneuver).ticks):
        yield Hint(Move("go-prone"), "Shots at you lose dice, and you shoot as well lying down.")


def _estimate_incoming_harm(context: ActorContext, actor: FighterState) -> float:
    """Return the harm per tick that the foes' best shots would deal to `actor`."""
    state = context.state.replace_fighters(actor)
    shooters = (context.switch_actor(foe.name, state) for foe in context.foes)
    return sum(
        max((plan.rate for plan in _iter_shot_plans(each, actor)), default=0) for each in shooters
    )
