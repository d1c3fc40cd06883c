"""The `effect` sentence of each action, built from its entry and the game's tables."""

from collections.abc import Iterable, Mapping

from rulebook.authoring import Action, format_count, format_list, format_number, format_signed
from rulebook.games.fatewalker.actions.evasion import EvadeAoe
from rulebook.games.fatewalker.actions.looking import QuickLook, Study
from rulebook.games.fatewalker.actions.movement import BeginMovement
from rulebook.games.fatewalker.actions.skills import Improvised, UseSkill
from rulebook.games.fatewalker.data import Fatewalker, HitRule, Leap
from rulebook.games.fatewalker.entries import (
    Aim,
    Burst,
    CalledBlow,
    Damage,
    Effect,
    FriendlyFire,
    Location,
    Maneuver,
    Mode,
    Reaction,
    RolledManeuver,
    Shot,
    TwinPistols,
    TwoWay,
    UnarmedAttack,
)
from rulebook.games.fatewalker.mechanics.cover_and_objects import PickUp, PutDown, TakeCover
from rulebook.games.fatewalker.mechanics.draw_and_reload import QuickDraw, Reload, TimedByRoll
from rulebook.games.fatewalker.mechanics.evasion import EvasiveRunning, Footwork
from rulebook.games.fatewalker.mechanics.movement import Posture, Sprint, format_rate_formula

_CONDITION_TEXTS: Mapping[Effect, str] = {
    "prone": "knocks the foe prone",
    "grappled": "grapples the foe",
    "grounded": "leaves you both prone and grappling",
    "locked": "locks the foe in a hold",
    "freed": "frees you from a grapple",
    "risen": "frees you from a grapple and stands you up",
    "disarmed": "disarms the foe",
    "disabled": "disables the foe as the GM rules",
    "unbalanced": "unbalances the foe as the GM rules",
}
_HEIGHT_TEXTS = {"chest": "at chest height", "overhead": "overhead", "low": "below the knee"}
_LANDING_TEXTS = {
    "feet": "Let what you hold fall at your feet",
    "away": "Throw what you hold to another spot",
    "reach": "Put what you hold on or in something within reach",
}
_TAG_TEXTS = {"blow": "punch or kick", "hand-strike": "punch"}


def format_effect(action: Action, data: Fatewalker, rulings: Mapping[str, str]) -> str | None:
    return (
        _format_movement(action, data)
        or _format_common_action(action, data)
        or _format_evasion(action, data)
        or _format_ranged_action(action, data, data.tables.hits[rulings["hit"]])
        or _format_unarmed_action(action, data, data.tables.hits[rulings["hit"]])
    )


def _format_movement(action: Action, data: Fatewalker) -> str | None:
    tables = data.tables
    period = format_count(tables.movement_ticks, "tick")
    match action:
        case BeginMovement():
            rates = "; ".join(
                f"{gait.name.lower()} {format_rate_formula(data, key)}"
                for key, gait in tables.gaits.items()
            )
            return f"Start moving, and act as you go, at these meters per {period}: {rates}."
        case Sprint():
            return (
                f"Roll {action.roll} and cover (Speed + successes) × {action.multiplier} m "
                f"per {period}, doing nothing else."
            )
        case Posture(ends="prone"):
            return (
                f"Lie prone: you can only crawl, and shots at you roll "
                f"{_format_dice(tables.samples.prone_target)} (our number)."
            )
        case Posture():
            return "Stop being prone, so that you can walk and run again."
        case RolledManeuver(rule="jump"):
            return (
                f"Roll {action.roll} and jump {_format_leap(tables.leaps['standing'])} across, "
                f"or {_format_leap(tables.leaps['up'])} up."
            )
        case RolledManeuver(rule="leap"):
            return (
                f"Roll {action.roll} and leap {_format_leap(tables.leaps['running'])}, at "
                f"{_format_dice(tables.run_up.dice_per_meter_short)} per meter short of a "
                f"{tables.run_up.meters} m run-up."
            )
        case Maneuver(rule="stop-movement"):
            return "Halt as any tick begins: standing, prone after a crawl, or treading water."
        case Maneuver(rule="change-movement"):
            walk, run = format_rate_formula(data, "walk"), format_rate_formula(data, "run")
            return f"Go from a walk to a run or back: {walk} or {run} m per {period}."
        case Maneuver(rule="continue-movement"):
            return f"Keep your pace for another {period}."
    return None


def _format_common_action(action: Action, data: Fatewalker) -> str | None:
    match action:
        case UseSkill():
            return (
                f"Roll any other skill at {_format_dice(action.chaos)}, in the GM’s estimate "
                f"of the time + {_format_ticks(action.overhead)}."
            )
        case Improvised():
            overhead = _format_ticks(action.overhead)
            return f"Perform any other stunt, in the GM’s estimate of the time + {overhead}."
        case TakeCover():
            levels = (f"{percent}% for {_format_ticks(n)}" for percent, n in action.levels.items())
            distance = format_number(action.within)
            return f"Get behind cover within {distance} m: {format_list(levels, 'or')}."
        case QuickLook():
            return (
                f"Ask a yes-or-no question and roll {action.roll}: {action.maybe}+ successes "
                f"get a maybe, and {action.definite}+ a firm answer."
            )
        case Study():
            return (
                f"Roll {action.roll}: learn 1 fact per success after the first, "
                f"and all at {action.complete}; more reveal {action.surplus}."
            )
        case PickUp():
            heights = ", ".join(f"{n} {_HEIGHT_TEXTS[key]}" for key, n in action.heights.items())
            return f"Take an object in hand; ticks: {heights}, +{action.two_hands} for two hands."
        case PutDown():
            return f"{_LANDING_TEXTS[action.lands]}, rolling only to be precise."
        case Maneuver(rule="draw-weapon"):
            drawing = data.tables.drawing
            sizes = ", ".join(f"{size.replace('-', ' ')} {n}" for size, n in drawing.ticks.items())
            at_hand = format_signed(drawing.at_hand)
            return f"Ready a weapon with no roll; ticks: {sizes}, and {at_hand} from hand level."
        case Maneuver(rule="hold-action"):
            wait = _format_ticks(action.ticks)
            return f"Wait without moving; after {wait} you may act ahead of another’s action."
    return None


def _format_evasion(action: Action, data: Fatewalker) -> str | None:
    match action:
        case EvadeAoe():
            return (
                f"Roll {action.roll}: get {action.meters_per_success} m farther from a blast per "
                f"success, and {action.dive_meters} m more if you dive prone."
            )
        case EvasiveRunning():
            return (
                f"Run Speed × {action.multiplier} − {action.slowed} m and roll {action.roll}: "
                f"shots at you lose successes − {action.wasted} dice, and close attacks "
                f"1/{action.melee_divisor} of that."
            )
        case Footwork():
            room = format_number(action.room)
            return (
                f"With {room} × {room} m of room, roll {action.roll}: each success is 1 die for a "
                f"defence in the next {_format_ticks(action.lasts)}, up to {action.most_dice} each."
            )
        case FriendlyFire():
            dodges = format_list((data.actions[key].name for key in action.modifies), "or")
            return (
                f"{dodges} at {_format_dice(action.dice)}; if you beat the attack, turn it on "
                f"another target with {action.roll} + your net successes."
            )
    return None


def _format_ranged_action(action: Action, data: Fatewalker, hit: HitRule) -> str | None:
    match action:
        case Aim():
            limit = "repeat it for a total up to your Observe" if action.repeats else "once only"
            bonus = _format_dice(action.bonus)
            return f"Get {bonus} on a shot that follows at once; {limit}."
        case TwinPistols():
            return (
                f"Fire 2 pistols, each at {action.roll}, with {_format_dice(action.two_targets)} "
                f"more at two targets and {format_signed(-data.tables.samples.offhand)} for the "
                "off hand (our number)."
            )
        case Shot() if action.locations:
            return f"Shoot with {action.roll} at {_format_locations(action.locations.values())}."
        case Shot():
            return f"Roll {action.roll}: {_format_hit(hit)} deals the weapon’s damage."
        case Burst():
            modes = format_list(map(_format_mode, action.modes.values()), "or")
            cap = "" if action.most_aim is None else f"; aim adds at most {action.most_aim}"
            return f"Fire {format_count(action.rounds, 'round')} with {action.roll}: {modes}{cap}."
        case Reload():
            care = f"; buy dice at {_format_ticks(action.ticks_per_die or 0)} each"
            paces = _format_paces(action, "rounds")
            return f"Reload with {action.roll}: {paces}{care if action.ticks_per_die else ''}."
        case QuickDraw():
            return f"Draw with {action.roll}: {_format_paces(action, 'weapon')}."
    return None


def _format_unarmed_action(action: Action, data: Fatewalker, hit: HitRule) -> str | None:
    match action:
        case TwoWay():
            attack = _format_attack(action, hit)
            return f"{attack}; or react to cancel successes of {_format_answers(action)}."
        case UnarmedAttack():
            return f"{_format_attack(action, hit)}."
        case Reaction():
            return f"{_format_reaction(action)}."
        case CalledBlow():
            locations = _format_locations(data.get_entry(action.borrows, Shot).locations.values())
            return f"Aim a {_format_tag(action.tag)} at {locations}."
    return None


def _format_attack(attack: UnarmedAttack, hit: HitRule) -> str:
    opening = "Run in and roll" if attack.run else "Roll"
    if attack.leap_divisor:
        opening = f"Leap up to Speed ÷ {attack.leap_divisor} m and roll"
    one_handed = f" ({format_signed(attack.one_handed)} one-handed)" if attack.one_handed else ""
    results = [_CONDITION_TEXTS[attack.condition]] if attack.condition else []
    if isinstance(attack.damage, Damage):
        results.insert(0, f"deals {attack.damage} Stun")
    elif attack.damage:
        results.append("deals damage that the GM sets")
    result = ", and ".join(results) or "deals no damage"
    return f"{opening} {attack.roll}{one_handed}: {_format_hit(hit)} {result}"


def _format_reaction(reaction: Reaction) -> str:
    penalty = " less a GM’s penalty" if reaction.special else ""
    answers = _format_answers(reaction)
    clauses = [f"Roll {reaction.roll}{penalty} to cancel successes of {answers}"]
    counters = [_CONDITION_TEXTS[reaction.counter]] if reaction.counter else []
    if reaction.counter_damage:
        counters.append(f"deals {reaction.counter_damage} Stun")
    if reaction.meters_per_success:
        counters.append(f"moves the foe {reaction.meters_per_success} m per net success")
    if counters:
        clauses.append(f"beating it {format_list(counters)}")
    if reaction.leaps:
        clauses.append("you also leap clear")
    if reaction.balance:
        successes = format_count(reaction.balance_successes, "success")
        clauses.append(f"if hit, you fall without {successes} on {reaction.balance} − damage")
    return "; ".join(clauses)


def _format_answers(reaction: Reaction) -> str:
    answers = format_list(
        (
            _format_tag(tag) + (f" ({format_signed(dice)})" if dice else "")
            for tag, dice in reaction.answers.items()
        ),
        "or",
    )
    return f"{'an' if answers[0] in 'aeiou' else 'a'} {answers}"


def _format_tag(tag: str) -> str:
    return _TAG_TEXTS.get(tag, tag.replace("-", " "))


def _format_hit(hit: HitRule) -> str:
    if hit.rolled <= hit.net:
        return f"a hit ({hit.net}+ net successes)"
    return f"a hit ({hit.rolled}+ successes, {hit.net}+ net)"


def _format_locations(locations: Iterable[Location]) -> str:
    return format_list(
        (f"{each.name.lower()} ({_format_modifiers(each)})" for each in locations), "or"
    )


def _format_mode(mode: Mode) -> str:
    free_shots = f", a free shot at all who act there for {_format_ticks(mode.covers)}"
    return f"{mode.name} ({_format_modifiers(mode)}{free_shots if mode.covers else ''})"


def _format_modifiers(option: Location | Mode) -> str:
    return _format_dice(option.dice) + (f", +{option.damage} damage" if option.damage else "")


def _format_paces(action: TimedByRoll, dropped_item: str) -> str:
    """Return the change in ticks for each minimum success count."""
    counts = sorted(action.paces)
    changes = "/".join(format_signed(action.paces[count].ticks) for count in counts)
    return (
        f"{'/'.join(map(str, counts))}+ successes take {changes} ticks, "
        f"and 0 drops the {dropped_item}"
    )


def _format_leap(leap: Leap) -> str:
    return f"(Speed + successes) ÷ {leap.over}{f' + {leap.plus}' if leap.plus else ''} m"


def _format_dice(count: int) -> str:
    return f"{format_signed(count)} {'die' if abs(count) == 1 else 'dice'}"


def _format_ticks(count: int) -> str:
    return format_count(count, "tick")
