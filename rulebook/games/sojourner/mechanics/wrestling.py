"""The effects that the winner of a Wrestle chooses from."""

from functools import partial

from rulebook.authoring import PAGE, Option, Verdict, format_count
from rulebook.games.sojourner.entries import Wrestle
from rulebook.games.sojourner.mechanics.attack_declaration import DeclaredAttack
from rulebook.games.sojourner.mechanics.context import (
    RuleContext,
    create_stress_option,
    get_reason_if,
)


def build_wrestle_options(
    action: Wrestle, *, prone: bool = False, held: bool = False
) -> tuple[Option, ...]:
    effect = partial(Option, group="Effects")
    grapple_help = "They cannot move until they Escape."
    prone_refusal = get_reason_if(prone, "They are already prone.")
    push_help = f"They go up to {format_count(action.push, 'space')}, where you say."
    squeeze_help = f"They take {action.squeeze} Stress (Taxing), or drop an item."
    return (
        effect("prone", "Knock prone", "They fall.", prone_refusal),
        effect("grapple", "Grapple", grapple_help, get_reason_if(held, "They are already held.")),
        effect("push", "Push", push_help),
        effect("squeeze", "Twist an arm", squeeze_help),
    )


def choose_wrestle_effect(
    context: RuleContext, declared: DeclaredAttack, action: Wrestle, outcome: str
) -> str:
    attacker, target = context[declared.attacker], context[declared.target]
    target_name, spaces = target.mid_sentence_name, format_count(action.push, "space")
    partial_verdict = Verdict(outcome, f"{attacker.name} gets the better of {target_name}.")
    is_held = attacker.name in target.holders
    options = build_wrestle_options(action, prone=target.prone, held=is_held)
    prompt = f"Choose what {action.name} does."
    match context.ask_option(attacker.name, prompt, options, partial_verdict):
        case "prone":
            context.update_creature(target.name, prone=True)
            text = f"{attacker.name} knocks {target_name} prone."
        case "grapple":
            context.add_grapple(target.name, attacker.name)
            text = f"{attacker.name} grapples {target_name}."
        case "push":
            context.offer_push(target.name, action.push, attacker.name)
            text = f"{attacker.name} pushes {target_name} up to {spaces}."
        case _:
            return _apply_squeeze(context, target.name, action, partial_verdict)
    context.note(PAGE, text)
    return text


def _apply_squeeze(
    context: RuleContext, name: str, action: Wrestle, partial_verdict: Verdict
) -> str:
    target = context[name]
    options = (
        create_stress_option(target, action.squeeze),
        Option("drop", "Drop an item", "", get_reason_if(not target.held, "They hold nothing.")),
    )
    prompt = f"Does {target.mid_sentence_name} hold on, or let go?"
    match context.ask_option(name, prompt, options, partial_verdict):
        case "stress":
            context.add_stress(name, action.squeeze, action.name)
            return f"{name} holds on, and takes {action.squeeze} Stress."
        case "drop":
            item = context.pick_item(name, target.held, partial_verdict)
            context.drop_item(name, item)
            return f"{name} is made to drop the {item.name.lower()}."
    context.note(
        "forced-choice", f"{name} is exhausted and holds nothing, so neither can be chosen."
    )
    return f"{name} has nothing left to give up."
