"""Resolves an Influence against Focus, and the response that its target must choose."""

from typing import NamedTuple

from rulebook.authoring import PAGE, Choice, Option, Verdict, format_signed
from rulebook.games.sojourner.entries import Ability, Influence, ResponseId, Rolled
from rulebook.games.sojourner.mechanics.boons import take_boons
from rulebook.games.sojourner.mechanics.contests import Contest, extend_contest, roll_contest
from rulebook.games.sojourner.mechanics.context import (
    RuleContext,
    find_taxing_refusal,
    get_reason_if,
)
from rulebook.games.sojourner.mechanics.creature import Bond, Creature, Grant
from rulebook.games.sojourner.mechanics.dice import Check


class DeclaredInfluence(NamedTuple):
    """An Influence that has been declared and not yet rolled."""

    action: Influence
    speaker: str
    target: str


def get_influence_range(action: Influence, speaker: Creature) -> int:
    return action.spaces or speaker.reach


def resolve_influence(context: RuleContext, declared: DeclaredInfluence) -> Verdict:
    action, speaker, target = declared
    context.note("difficulty", f"{target} answers {action.name} with Focus.")
    spaces = get_influence_range(action, context[speaker])
    others = [
        enemy.name
        for enemy in context.list_enemies(speaker)
        if enemy.name != target
        and enemy.is_known_to(speaker)
        and context.get_distance(speaker, enemy.name) <= spaces
    ]
    mass_refusal = get_reason_if(not others, "Nobody else is in range.")
    check = Check(
        speaker, action.skills, action.traits, (), target, {"mass-influence": mass_refusal}
    )
    rolled = roll_contest(context, check, _create_focus_check(context, declared), action.margin)
    verdict = _create_partial_verdict(context, declared, rolled)
    if rolled.success:
        context.table.record_offers(_build_response_choice(context, declared, None))
    taken = take_boons(context, rolled.actor_claim, verdict)
    removed_response, extra_targets = None, []
    if "muddle" in taken:
        removed_response = _ask_removed_response(context, declared, verdict)
    if mass := taken.get("mass-influence"):
        extra_targets = _ask_extra_targets(context, speaker, others, mass.amount, verdict)

    verdict = _apply_outcome(context, declared, rolled, removed_response)
    for other in extra_targets:
        display_name = context[other].mid_sentence_name
        context.note("mass-influence", f"Mass Influence: {display_name} must Focus too.")
        extra_declared = declared._replace(target=other)
        focus = _create_focus_check(context, extra_declared)
        extra_contest = extend_contest(context, rolled, focus, action.margin)
        extra_text = _apply_outcome(context, extra_declared, extra_contest, removed_response).text
        verdict = verdict._replace(text=f"{verdict.text} {extra_text}")
    return verdict


def _create_focus_check(context: RuleContext, declared: DeclaredInfluence) -> Check:
    skills = context.data.get_entry("focus", Rolled).skills
    return Check(declared.target, skills, ("focus",), against=declared.speaker)


def _create_partial_verdict(
    context: RuleContext, declared: DeclaredInfluence, rolled: Contest
) -> Verdict:
    name, target = declared.action.name, context[declared.target]
    if rolled.success:
        return Verdict(rolled.outcome, f"{name} works on {target.mid_sentence_name}.")
    return Verdict(rolled.outcome, f"{target.name} keeps Focus, and {name} fails.")


def _ask_removed_response(
    context: RuleContext, declared: DeclaredInfluence, partial_verdict: Verdict
) -> str | None:
    responses = {key: context.data.responses[key] for key in declared.action.responses}
    options = (Option(key, f"No {r.name}", r.text) for key, r in responses.items())
    prompt = "Muddle: which choice is taken away?"
    removed_response = context.ask_option(declared.speaker, prompt, options, partial_verdict)
    context.note(PAGE, "Muddle takes one of the choices away.")
    return removed_response


def _ask_extra_targets(
    context: RuleContext, speaker: str, others: list[str], max_count: int, partial_verdict: Verdict
) -> list[str]:
    extra_targets: list[str] = []
    while len(extra_targets) < min(max_count, len(others)):
        options = [Option(f"add {name}", name) for name in others if name not in extra_targets]
        options.append(Option("enough", "Nobody"))
        chosen = context.ask_option(speaker, "Who else?", options, partial_verdict)
        if chosen in (None, "enough"):
            break
        extra_targets.append(str(chosen).removeprefix("add "))
    return extra_targets


def _apply_outcome(
    context: RuleContext, declared: DeclaredInfluence, rolled: Contest, removed_response: str | None
) -> Verdict:
    action, verdict = declared.action, _create_partial_verdict(context, declared, rolled)
    if rolled.success:
        choice = _build_response_choice(context, declared, removed_response)
        chosen = context.ask_choice(choice, verdict)
        key = next((key for key in action.responses if key == chosen), None)
        if key:
            verdict = verdict._replace(text=_apply_response(context, declared, key, verdict))
        else:
            context.note("forced-choice", f"{declared.target} has no choice open, so none is made.")
    if rolled.great:
        if not context[declared.target].exhausted:
            extra = f"; the wide margin also costs them {action.stress} Stress."
            verdict = verdict._replace(text=verdict.text.removesuffix(".") + extra)
        reason = f"A margin of {action.margin} or more"
        context.add_stress(declared.target, action.stress, reason, "margin")
    take_boons(context, rolled.opponent_claim, verdict)
    return verdict


def _build_response_choice(
    context: RuleContext, declared: DeclaredInfluence, removed_response: str | None
) -> Choice:
    target = context[declared.target]
    closed = {
        "exhaust": find_taxing_refusal(target),
        "fumble": get_reason_if(
            target.prone and not target.held, "They are prone and hold nothing."
        ),
        removed_response: "Muddle has taken it away.",
    }
    responses = ((key, context.data.responses[key]) for key in declared.action.responses)
    options = tuple(
        Option(key, r.name, r.text, closed.get(key), "Responses") for key, r in responses
    )
    prompt = f"How does {target.mid_sentence_name} respond to {declared.action.name}?"
    return Choice(target.name, prompt, options)


def _apply_response(
    context: RuleContext, declared: DeclaredInfluence, key: ResponseId, partial_verdict: Verdict
) -> str:
    """Apply the response `key` to the target, and return a sentence that describes it."""
    speaker, target = context[declared.speaker], context[declared.target]
    name, response = target.name, context.data.responses[key]
    context.note(PAGE, f"{name} chooses {response.name}. {response.text}")
    match key:
        case "exhaust":
            context.add_stress(name, response.amount, response.name)
            return f"{name} bears it, for {response.amount} Stress."
        case "be-obvious":
            return _apply_be_obvious(context, name, response.amount, partial_verdict)
        case "unveil" if target.secrets:
            context.update_creature(name, secrets=target.secrets - 1)
            return f"{name} gives away a weakness or a special ability."
        case "fumble":
            return _apply_fumble(context, target, partial_verdict)
        case "disarm":
            return _apply_disarm(context, declared, partial_verdict)
        case "unveil" | "expose":
            return _grant_opponent_edge(context, declared, key, "attack")
        case "blunder":
            return _grant_opponent_edge(context, declared, key, "defend")
        case "rile" if context.get_distance(name, speaker.name) <= 1:
            return _grant_opponent_edge(context, declared, key, "defend")
    context.add_bond(name, Bond(key, speaker.name))
    obligations = {
        "flee": f"maneuver on getting away from {speaker.mid_sentence_name}",
        "rile": f"maneuver on closing with {speaker.mid_sentence_name}",
        "relax": "action on a Rally",
        "thrash": f"action on attacking {speaker.mid_sentence_name}, who will defend with edge",
    }
    return f"{name} must spend their next {obligations[key]}."


def _grant_opponent_edge(
    context: RuleContext, declared: DeclaredInfluence, key: ResponseId, roll: str
) -> str:
    response, until = context.data.responses[key], context[declared.speaker].get_turn_end()
    grant = Grant(response.name, response.amount, roll, until, to_opponent=True)
    context.renew_grant(declared.target, grant)
    target_name = context[declared.target].mid_sentence_name
    roll_text = f"Attack on {target_name}" if roll == "attack" else f"Defend against {target_name}"
    return f"The next {roll_text} has {format_signed(response.amount)} edge."


def _apply_be_obvious(
    context: RuleContext, name: str, stress: int, partial_verdict: Verdict
) -> str:
    actions = context.data.actions
    kinds = {"action": "", "maneuver": "The action, spent on a maneuver"}
    options = (
        Option(key, action.name, group=group)
        for kind, group in kinds.items()
        for key, action in actions.items()
        if action.kind == kind
    )
    prompt = f"Which action does {context[name].mid_sentence_name} declare?"
    key = str(context.ask_option(name, prompt, options, partial_verdict))
    context.add_bond(name, Bond("be-obvious", key))
    declared = context.data.get_entry(key, Ability).base_name
    return f"{name} declares {declared}, and will take {stress} Stress for any other action."


def _apply_fumble(context: RuleContext, target: Creature, partial_verdict: Verdict) -> str:
    options = (
        Option("drop", "Drop an item", "", get_reason_if(not target.held, "They hold nothing.")),
        Option("prone", "Fall prone", "", get_reason_if(target.prone, "They are already prone.")),
    )
    prompt = f"How does {target.mid_sentence_name} Fumble?"
    if context.ask_option(target.name, prompt, options, partial_verdict) == "prone":
        context.update_creature(target.name, prone=True)
        return f"{target.name} stumbles and falls prone."
    item = context.pick_item(target.name, target.held, partial_verdict)
    context.drop_item(target.name, item)
    return f"{target.name} fumbles the {item.name.lower()}."


def _apply_disarm(
    context: RuleContext, declared: DeclaredInfluence, partial_verdict: Verdict
) -> str:
    target = context[declared.target]
    weapons = [item for item in target.held if item.kind != "gear"]
    unarmed = get_reason_if(not weapons, "They hold no weapon.")
    options = (
        Option("drop", "Drop a weapon", closed=unarmed),
        Option("sheathe", "Sheathe a weapon", closed=unarmed),
        Option("lower-guard", "Leave an opening", "The next Attack on them has edge."),
    )
    prompt = f"How does {target.mid_sentence_name} Disarm?"
    option_id = None
    if weapons:
        option_id = context.ask_option(target.name, prompt, options, partial_verdict)
    if option_id in (None, "lower-guard"):
        return _grant_opponent_edge(context, declared, "disarm", "attack")
    weapon = context.pick_item(target.name, weapons, partial_verdict)
    if option_id == "drop":
        context.drop_item(target.name, weapon)
        return f"{target.name} lets the {weapon.name.lower()} fall."
    context.release_item(target.name, weapon)
    context.update_creature(target.name, carried=(*target.carried, weapon))
    return f"{target.name} puts the {weapon.name.lower()} away."
