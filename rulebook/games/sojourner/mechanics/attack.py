"""Resolves an Attack against Dodge or Guard, including its boons."""

from rulebook.authoring import PAGE, Modifier, Option, Verdict, format_count, format_list
from rulebook.games.sojourner.data import Boon, BoonId
from rulebook.games.sojourner.entries import Defend, Escape, Wrestle, format_harm
from rulebook.games.sojourner.mechanics.attack_declaration import DeclaredAttack
from rulebook.games.sojourner.mechanics.boons import take_boons
from rulebook.games.sojourner.mechanics.contests import Contest, roll_contest
from rulebook.games.sojourner.mechanics.context import (
    RuleContext,
    create_stress_option,
)
from rulebook.games.sojourner.mechanics.dice import Check
from rulebook.games.sojourner.mechanics.wrestling import choose_wrestle_effect


def resolve_attack(context: RuleContext, declared: DeclaredAttack, defense: str) -> Verdict:
    action, attacker, target = declared.action, declared.attacker, declared.target
    defend = context.data.get_entry("defend", Defend)
    guarding = defense == "guard"
    stress, damage = action.stress, action.damage
    if action.exhausted_damage and context[target].exhausted:
        context.note(PAGE, f"{target} is exhausted, so {action.name} deals Damage, not Stress.")
        stress, damage = 0, action.exhausted_damage

    context.note(PAGE, f"{target} answers {action.name} with {defense.title()}.")
    armor = (Modifier("Armor", context[target].armor_edge, "armor"),) if guarding else ()
    skills = defend.guard_skills if guarding else defend.dodge_skills
    can_counter = context.can_counter(target, attacker)
    refusal = None if can_counter else f"No Attack can reach {attacker}."
    defence = Check(
        target, skills, ("defend", defense), armor, attacker, {"counterattack": refusal}
    )
    great_margin = action.margin if isinstance(action, Escape) else 0
    rolled = roll_contest(context, declared.check, defence, great_margin)

    block = 0
    if guarding:
        context.add_stress(target, defend.guard_stress, "Guard")
    if rolled.success:
        verdict = _apply_hit(context, declared, rolled, stress, damage)
    elif guarding:
        block = max(defend.block - stress, 0)
        outcome = "guarded" if rolled.outcome in ("success", "failure") else rolled.outcome
        verdict = Verdict(outcome, _apply_guard(context, declared, defend, stress, damage))
    else:
        verdict = Verdict(rolled.outcome, f"{target} dodges, and {action.name} fails.")

    taken = take_boons(context, rolled.actor_claim, verdict)
    if assail := taken.get("assail"):
        if block:
            absorbed = min(block, assail.amount)
            context.note("guard", f"The Block absorbs {absorbed} Stress of Assail.")
        context.add_stress(target, max(assail.amount - block, 0), assail.name)
    if (skirmish := taken.get("skirmish")) and not context[target].defeated:
        _apply_skirmish(context, declared, skirmish, verdict)
    if "counterattack" in take_boons(context, rolled.opponent_claim, verdict):
        target_name = context[target].mid_sentence_name
        context.note("counterattack", f"Counterattack: {target_name} attacks at no cost.")
        if countered := context.start_counterattack(target, attacker, verdict):
            return verdict._replace(text=f"{verdict.text} Counterattack: {countered.text}")
    return verdict


def escape_effect(context: RuleContext, name: str, action: Escape, difficulty: int) -> Verdict:
    """Roll an Escape from an effect such as a net, which has `difficulty` and no Guard."""
    barred: dict[BoonId, str] = dict.fromkeys(
        ("assail", "skirmish"), "An effect takes no Stress and cannot step aside."
    )
    check = Check(name, action.skills, action.traits, barred=barred)
    rolled = roll_contest(context, check, difficulty, action.margin)
    verdict = Verdict(rolled.outcome, f"{name} is still held.")
    if rolled.success:
        verdict = _apply_escape(context, name, str(context[name].grappled_by), action, rolled)
    take_boons(context, rolled.actor_claim, verdict)
    return verdict


def _apply_hit(
    context: RuleContext, declared: DeclaredAttack, rolled: Contest, stress: int, damage: int
) -> Verdict:
    action, target = declared.action, declared.target
    context.add_stress(target, stress, action.name)
    context.add_damage(target, damage, action.name)
    if isinstance(action, Wrestle):
        text = choose_wrestle_effect(context, declared, action, rolled.outcome)
        return Verdict(rolled.outcome, text)
    if isinstance(action, Escape):
        return _apply_escape(context, declared.attacker, target, action, rolled)
    victim, harm = context[target], format_harm(stress, damage)
    hit = f"{declared.attacker} hits {victim.mid_sentence_name} for {harm}"
    return Verdict(rolled.outcome, f"{hit}, and defeats them." if victim.defeated else f"{hit}.")


def _apply_guard(
    context: RuleContext, declared: DeclaredAttack, defend: Defend, stress: int, damage: int
) -> str:
    name, target = declared.action.name, context[declared.target]
    if stress or damage:
        context.note(PAGE, f"Guard foils {name}, but not its {format_harm(stress, damage)}.")
    else:
        context.note("guard", f"Guard foils {name}, which has no harm of its own to land.")
    if stress:
        context.note(PAGE, f"The Block absorbs {min(stress, defend.block)} Stress.")
    if damage and target.armor_block:
        context.note("armor", f"Armor absorbs {min(damage, target.armor_block)} Damage.")
    stress, damage = max(stress - defend.block, 0), max(damage - target.armor_block, 0)
    context.add_stress(target.name, stress, name)
    context.add_damage(target.name, damage, name)
    if context.get_distance(target.name, declared.attacker) <= target.reach:
        context.add_stress(declared.attacker, defend.recoil, "Guarded at close quarters")
    unblocked = f", though {format_harm(stress, damage)} gets through" if stress or damage else ""
    return f"{target.name} guards, and {name} fails{unblocked}."


def _apply_escape(
    context: RuleContext, name: str, holder: str, action: Escape, rolled: Contest
) -> Verdict:
    others = [other for other in context[name].holders if other != holder]
    context.set_holders(name, others)
    if others:
        context.note(PAGE, f"An Escape breaks one hold, so that of {format_list(others)} remains.")
        return Verdict(rolled.outcome, f"{name} breaks free of {holder}, but is still held.")
    context.note(PAGE, f"{name} is no longer grappled.")
    if not rolled.great:
        return Verdict(rolled.outcome, f"{name} breaks free.")
    spaces = format_count(action.spaces, "space")
    context.note("margin", f"A margin of {action.margin} or more allows a Move of {spaces}.")
    context.offer_step(name, action.spaces, action.name, provokes=True)
    return Verdict(rolled.outcome, f"{name} breaks free, and may move {spaces}.")


def _apply_skirmish(
    context: RuleContext, declared: DeclaredAttack, boon: Boon, partial_verdict: Verdict
) -> None:
    name, spaces = declared.target, format_count(boon.spaces, "space")
    display_name = context[name].mid_sentence_name
    direction_text = f"{declared.attacker} picks the direction."
    options = (
        create_stress_option(context[name], boon.amount),
        Option("give-ground", f"Move {spaces}", direction_text, context.find_step_refusal(name)),
    )
    match context.ask_option(name, f"Does {display_name} give ground?", options, partial_verdict):
        case "stress":
            context.add_stress(name, boon.amount, boon.name)
        case "give-ground":
            context.note(PAGE, f"Skirmish: {display_name} moves {spaces}. {direction_text}")
            context.offer_push(name, boon.spaces, declared.attacker)
        case _:
            context.note("forced-choice", f"Skirmish: {display_name} can choose neither.")
