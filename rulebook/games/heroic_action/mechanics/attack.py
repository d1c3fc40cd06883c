"""Resolves one attack, from approach to knock-out. Used by every action that attacks."""

from typing import Literal, NamedTuple

from rulebook.authoring import Verdict, format_count, format_number, format_signed
from rulebook.games.heroic_action.data import UNARMED, HeroicAction, Table, Weapon
from rulebook.games.heroic_action.mechanics.dice import roll_skill
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.movement import find_reach_refusal, move_into_reach
from rulebook.games.heroic_action.schticks import Recovery, Schtick, Strike

Harm = Literal["miss", "soaked", "wound", "severe"]


class Blow(NamedTuple):
    """A rolled attack, with the resulting states of `attacker` and `target`."""

    attacker: FighterState
    target: FighterState
    verdict: Verdict
    six: bool
    unarmed: bool


def get_weapon(data: HeroicAction, attacker: FighterState, strike: Strike) -> Weapon:
    """Return the carried weapon, or bare hands if `strike` cannot use it."""
    arms = strike.arms
    bare = arms == "unarmed" or (arms == "melee" and attacker.weapon.range)
    return data.tables.weapons[UNARMED] if bare else attacker.weapon


def get_attack_skill(data: HeroicAction, attacker: FighterState, strike: Strike) -> tuple[str, int]:
    """Return the name and level of the skill that `strike` rolls."""
    if get_weapon(data, attacker, strike).range:
        return "Shoot", attacker.sheet.shoot
    return "Melee", attacker.sheet.melee


def find_strike_refusal(
    data: HeroicAction, attacker: FighterState, target: FighterState, strike: Strike
) -> str | None:
    weapon, gap = get_weapon(data, attacker, strike), attacker.get_distance(target)
    if not target.hits:
        return f"{target.name} is already knocked out."
    if weapon.range is None:
        if strike.arms == "gun":
            return f"{strike.name} needs a gun."
        if strike.leap and min(gap, attacker.sheet.move) < strike.leap:
            return (
                f"{strike.name} needs a leap of {strike.leap} m: "
                f"{target.mid_sentence_name} is {gap} m "
                f"away, and Move is {attacker.sheet.move}."
            )
        return find_reach_refusal(data, attacker, target)
    if strike.fresh_gun and attacker.gun_fired:
        return f"{strike.name} needs a gun that has not been fired in this fight."
    if gap > weapon.range.most:
        return f"{target.name} is {gap} m away, and this gun carries {weapon.range.most} m."
    return None


def note_schtick(table: Table, schtick: Schtick) -> None:
    table.note(schtick.companion, f"{schtick.name}: {schtick.summary}")


def approach_target(
    table: Table, attacker: FighterState, target: FighterState, strike: Strike
) -> FighterState:
    if get_weapon(table.data, attacker, strike).range:
        return attacker
    return move_into_reach(table, attacker, target, strike.leap)


def compute_defense(table: Table, target: FighterState) -> int:
    table.note("melee", f"{target.name} has Dodge {target.sheet.dodge}.")
    raised = ("Escalation", target.escalation, "emote-gifts")
    bonus = table.sum_modifiers((raised, target.dodge_bonus), "to the difficulty")
    return target.sheet.dodge + bonus


def compute_damage_value(table: Table, attacker: FighterState, strike: Strike) -> int:
    sheet, weapon = attacker.sheet, get_weapon(table.data, attacker, strike)
    mind_stances = [stance for stance in attacker.stances if stance.mind_for_body]
    if weapon.range:
        basis_id, base, source = "guns", sheet.reflexes, "Reflexes"
    elif mind_stances:
        basis_id, base = mind_stances[0].companion, sheet.mind
        source = f"Mind ({mind_stances[0].name})"
    else:
        basis_id, base, source = "melee", sheet.body, "Body"
    adds = [(weapon.name, weapon.add), (strike.name, strike.damage + strike.adds_mind * sheet.mind)]
    if attacker.stances and _is_bare(table.data, weapon):
        adds += [(stance.name, stance.unarmed_damage) for stance in attacker.stances]
    value = base + sum([amount for _, amount in adds])
    table.explain(_note_damage_value, basis_id, value, f"{source} {base}", adds)
    return value


def _note_damage_value(
    table: Table, basis_id: str, value: int, base_text: str, adds: list[tuple[str, int]]
) -> None:
    addends = [base_text, *(f"{name} {format_signed(n)}" for name, n in adds if n)]
    table.note(basis_id, f"The damage value is {format_number(value)}: {', '.join(addends)}.")


def roll_attack(
    table: Table,
    attacker: FighterState,
    target: FighterState,
    strike: Strike,
    modifier: int = 0,
    unreliable: bool = False,
) -> Blow:
    weapon = get_weapon(table.data, attacker, strike)
    if strike.source:
        table.explain(note_schtick, strike)
    skill = _compute_skill(table, attacker, target, strike, modifier)
    dodge = compute_defense(table, target)
    value = compute_damage_value(table, attacker, strike)
    body, armor = target.sheet.body, table.data.tables.armor[target.sheet.armor].add
    table.roller = attacker.name
    harm, six = table.solve(_roll_harm, skill, dodge, value, body, armor, unreliable)
    table.record_attempt(attacker.name, harm in ("wound", "severe"))
    if harm in ("wound", "severe"):
        target = apply_wound(table, target, strike, harm == "severe")
    table.record(hits=target.hits)
    if weapon.range and not attacker.gun_fired:
        attacker = attacker._replace(gun_fired=True)
    if strike.exposes:
        attacker = attacker._replace(exposed=True)
    verdict = _create_verdict(attacker, target, harm)
    return Blow(attacker, target, verdict, six, _is_bare(table.data, weapon))


def compute_wound_bonus(
    table: Table, attacker: FighterState, target: FighterState, strike: Strike
) -> int:
    """Return the minimum dice bonus with which `strike` removes a Hit from `target`."""
    to_hit = compute_defense(table, target) - _compute_skill(table, attacker, target, strike, 0)
    toughness = target.sheet.body + table.data.tables.armor[target.sheet.armor].add
    return to_hit + max(toughness - compute_damage_value(table, attacker, strike), 0)


def _is_bare(data: HeroicAction, weapon: Weapon) -> bool:
    return weapon is data.tables.weapons[UNARMED]


def _compute_skill(
    table: Table, attacker: FighterState, target: FighterState, strike: Strike, modifier: int
) -> int:
    weapon_range = get_weapon(table.data, attacker, strike).range
    gap = attacker.get_distance(target)
    name, level = get_attack_skill(table.data, attacker, strike)
    table.note(name.lower(), f"{attacker.name} attacks with {name} {level}.")
    changes = (
        (strike.name, strike.skill, strike.companion),
        ("Escalation", attacker.escalation, "emote-gifts"),
        (f"A range of {gap} m", -(gap // weapon_range.step) if weapon_range else 0, "guns"),
        ("The GM", modifier, "modifier"),
    )
    return level + table.sum_modifiers(changes, "skill")


def _roll_harm(
    table: Table, skill: int, dodge: int, value: int, body: int, armor: int, unreliable: bool
) -> tuple[Harm, bool]:
    margin, six = roll_skill(table, skill, dodge, unreliable)
    if margin < 0:
        table.record(damage=0)
        return "miss", six
    damage = max(value + margin, 0)
    over = damage - (body + armor)
    harm: Harm = "soaked"
    if over >= 0:
        harm = "severe" if over >= table.data.tables.setback_over_soak else "wound"
    table.record(damage=damage)
    table.explain(_note_harm, value, margin, damage, body, armor, harm)
    return harm, six


def _note_harm(
    table: Table, value: int, margin: int, damage: int, body: int, armor: int, harm: Harm
) -> None:
    table.note("hits", f"Damage value {format_number(value)} + Outcome {margin} = {damage} damage.")
    soak = f"Toughness {body + armor} (Body {body}{f' + armor {armor}' if armor else ''})"
    if harm == "soaked":
        table.note("toughness", f"That is under {soak}, so it is soaked.")
    else:
        table.note("hits", f"That reaches {soak}, so it takes away 1 Hit.")


def apply_wound(
    table: Table, target: FighterState, strike: Strike, severe: bool = False
) -> FighterState:
    if severe:
        over = table.data.tables.setback_over_soak
        table.note("hits", f"At {over} or more over Toughness, it is also a Damage Setback.")
        table.record(setback=True)
    target = target._replace(hits=target.hits - 1, setback=target.setback or severe)
    if not target.standing:
        table.note("attribute-schticks", f"{target.name} has no Hits left, and is knocked out.")
        target = target.knock_out()
    if target.focused and not _resolve_focus_retention(table, target, strike):
        return target._replace(focused=False)
    return target


def _resolve_focus_retention(table: Table, target: FighterState, strike: Strike) -> bool:
    if strike.breaks_focus:
        table.note(strike.companion, f"{target.name} loses focus to {strike.name}.")
        return False
    if target.standing:
        table.note("keeping-focus", "Damage alone does not break focus.")
        return True
    known = (table.data.schticks[key] for key in target.sheet.schticks)
    self_recovery = next((s for s in known if isinstance(s, Recovery) and s.heals == "self"), None)
    if self_recovery and not target.setback:
        table.note(
            "getting-up", f"{target.name} stays focused, and may get up with {self_recovery.name}."
        )
        return True
    table.note("keeping-focus", "A knock-out breaks focus.")
    return False


def _create_verdict(attacker: FighterState, target: FighterState, harm: Harm) -> Verdict:
    who, whom = attacker.name, target.mid_sentence_name
    if harm == "miss":
        return Verdict("miss", f"{who} misses {whom}.")
    if harm == "soaked":
        return Verdict("soaked", f"{who} hits {whom}, but not hard enough to do harm.")
    if target.standing:
        hits = format_count(target.hits, "Hit")
        return Verdict("wound", f"{who} hurts {whom}, who has {hits} left.")
    return Verdict("knock-out", f"{who} knocks out {whom}!")
