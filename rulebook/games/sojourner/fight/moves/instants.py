"""Exert, Speak, Drop Prone and Hold Breath in a fight."""

from rulebook.authoring import Move, Text, Verdict, require
from rulebook.games.sojourner.actions.instants import apply_drop_prone, apply_hold_breath
from rulebook.games.sojourner.entries import Ability, Exert, Influence
from rulebook.games.sojourner.fight.bonds import can_move
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext
from rulebook.games.sojourner.fight.errata import MOVEMENT_BONDS_PERSIST, NO_UNLISTED_REQUIREMENTS
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import AbilityOffer, AbilityUse
from rulebook.games.sojourner.mechanics.limits import get_ability_keys, pay_for_ability, use_ability


def prepare_exert(layout: Layout, use: AbilityUse[Exert]) -> EffectAndParams:
    action, name, creature = use.action, use.who, layout[use.who]
    bound = creature.get_bond("maneuver") and can_move(layout, name)
    if MOVEMENT_BONDS_PERSIST.applies_to(layout.revision):
        bound = bound and "maneuver" not in creature.spent
    require(not bound, "The maneuver that they are bound to comes first.")

    def apply_exert(context: MoveContext, move: Move) -> Verdict:
        pay_for_ability(context, name, action, action.stress)
        keys = get_ability_keys(context.data, "maneuver")
        if creature.banter:
            keys += tuple(context.data.get_entries(Influence))
        context.enqueue_tasks(
            AbilityOffer(name, "Exert has bought one more maneuver.", keys, "exert")
        )
        return Verdict("done", f"{name} pays {action.stress} Stress to Exert.")

    return apply_exert, ()


def prepare_speak(layout: Layout, use: AbilityUse[Ability]) -> EffectAndParams:
    def apply_speak(context: MoveContext, move: Move) -> Verdict:
        use_ability(context, use.who, use.action)
        return Verdict("done", f"{use.who} says: “{move.text('words')}”")

    return apply_speak, (
        Text("Words", "A few seconds' worth.", 80, name="words", default="Stand down!"),
    )


def prepare_drop_prone(layout: Layout, use: AbilityUse[Ability]) -> EffectAndParams:
    if not NO_UNLISTED_REQUIREMENTS.applies_to(layout.revision):
        require(not layout[use.who].prone, f"{use.who} is already prone.")
    return lambda context, _: apply_drop_prone(context, use.who, use.action), ()


def prepare_hold_breath(layout: Layout, use: AbilityUse[Ability]) -> EffectAndParams:
    if not NO_UNLISTED_REQUIREMENTS.applies_to(layout.revision):
        require(not layout[use.who].breathless, f"{use.who} is already breathless.")
    return lambda context, _: apply_hold_breath(context, use.who, use.action), ()
