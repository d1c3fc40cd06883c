"""Asks for the boons after a roll, and applies those that are common to all rolls."""

from collections.abc import Mapping

from rulebook.authoring import PAGE, Option, Verdict, format_count, format_signed
from rulebook.games.sojourner.data import BOON_DIE, Boon, BoonId
from rulebook.games.sojourner.mechanics.boon_die import NO_BOON, BoonClaim
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Grant
from rulebook.games.sojourner.mechanics.dice import Check

_EXTRAORDINARY = Option("extraordinary", "An extraordinary success", "Describe it with the GM.")


def take_boons(
    context: RuleContext, boon_claim: BoonClaim | None, partial_verdict: Verdict
) -> dict[BoonId, Boon]:
    """Ask for boons and return those taken. The caller applies any that alter its action."""
    if not boon_claim or not boon_claim.die.boons:
        return {}
    context.table.stop_odds(partial_verdict)
    roller = context[boon_claim.die.check.who]
    if boon_claim.rescued or roller.defeated or not boon_claim.face.reached:
        return {}
    options = boon_claim.build_options()
    prompt = f"Which boon does {roller.mid_sentence_name} take?"
    key = _ask_boon(context, roller.name, prompt, options, NO_BOON, partial_verdict)
    keys = [key]
    if key == "critical-success":
        keys = _ask_critical_boons(context, roller.name, options, partial_verdict)
    taken = {key: context.data.boons[key] for key in keys if key}
    for key in taken:
        _apply_boon(context, boon_claim.die.check, key, partial_verdict)
    return taken


def _ask_boon(
    context: RuleContext,
    who: str,
    prompt: str,
    options: Mapping[BoonId, Option],
    decline_option: Option,
    partial_verdict: Verdict,
) -> BoonId | None:
    if decline_option is NO_BOON and all(option.closed for option in options.values()):
        return None
    chosen = context.ask_option(who, prompt, (*options.values(), decline_option), partial_verdict)
    return next((key for key, option in options.items() if option.id == chosen), None)


def _ask_critical_boons(
    context: RuleContext, who: str, options: Mapping[BoonId, Option], partial_verdict: Verdict
) -> list[BoonId | None]:
    boons = context.data.boons
    boon_count = boons["critical-success"].amount
    context.note(
        PAGE, f"Critical Success on a success gives {format_count(boon_count, 'other boon')}."
    )
    remaining_options: dict[BoonId, Option] = {
        key: option
        for key, option in options.items()
        if boons[key].lowest < BOON_DIE and key != "critical-success"
    }
    keys: list[BoonId | None] = []
    for n in range(boon_count):
        decline_option = NO_BOON if keys else _EXTRAORDINARY
        prompt = f"Choose boon {n + 1} of {boon_count}."
        key = _ask_boon(context, who, prompt, remaining_options, decline_option, partial_verdict)
        if key is None:
            break
        keys.append(key)
        del remaining_options[key]
    if not keys:
        context.note(PAGE, "The success is extraordinary instead: the table decides how.")
    return keys


def _apply_boon(context: RuleContext, check: Check, key: BoonId, partial_verdict: Verdict) -> None:
    who, boon = check.who, context.data.boons[key]
    creature, edge = context[who], f"{format_signed(boon.amount)} edge"
    display_name = creature.mid_sentence_name
    match key:
        case "discern":
            context.update_creature(who, discerned=True)
            context.note(PAGE, f"Discern: the GM tells {display_name} about the place.")
        case "quick-rally":
            context.spend_quick_rally(who)
            context.remove_stress(who, boon.amount, boon.name)
            spaces = format_count(boon.spaces, "space")
            context.note(PAGE, f"{who} may move {spaces}, provoking nobody.")
            context.offer_step(who, boon.spaces, boon.name)
        case "banter":
            context.update_creature(who, banter=creature.get_turn_end())
            context.note(PAGE, f"Banter: {display_name} may pay a maneuver for one Influence.")
        case "assist":
            allies = (ally.name for ally in context.list_allies(who))
            ally = context[context.pick_name(who, "Assist whom?", allies, partial_verdict)]
            grant = Grant(boon.name, boon.amount, until=ally.get_turn_end(), optional=True)
            context.add_grant(ally.name, grant)
            context.note(
                PAGE, f"Assist: {ally.mid_sentence_name} has {edge} for a roll of their choice."
            )
        case "center":
            until = creature.get_turn_end(boon.rounds)
            context.renew_grant(who, Grant(boon.name, boon.amount, "focus", until, lasting=True))
            context.note(PAGE, f"Center: {display_name} has {edge} on Focus for a minute.")
        case "immunize":
            toxin = check.against
            grant = Grant(boon.name, boon.amount, "resist", None, toxin, lasting=True)
            context.renew_grant(who, grant)
            context.note(PAGE, f"Immunize: {display_name} has {edge} on {toxin} for a day.")
