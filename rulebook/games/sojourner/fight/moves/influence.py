"""The Influence actions in a fight."""

from rulebook.authoring import PAGE, Move, Verdict, require
from rulebook.games.sojourner.entries import Influence
from rulebook.games.sojourner.fight.context import EffectAndParams, MoveContext
from rulebook.games.sojourner.fight.moves.attacks import format_range_error
from rulebook.games.sojourner.fight.positions import Layout, create_name_pick
from rulebook.games.sojourner.fight.state import AbilityUse, PendingInfluence
from rulebook.games.sojourner.mechanics.influence import DeclaredInfluence, get_influence_range


def prepare_influence(layout: Layout, use: AbilityUse[Influence]) -> EffectAndParams:
    action, name = use.action, use.who
    spaces = get_influence_range(action, layout[name])
    targets = layout.list_targets(name, spaces, attack=False)
    require(targets, format_range_error(spaces))

    def start_influence(context: MoveContext, move: Move) -> Verdict:
        if use.slot == "exert" or (use.slot == "maneuver" and not use.opening):
            context.update_creature(name, banter=None)
            context.note(PAGE, "Banter lets this Influence cost a maneuver.")
        context.reveal_creature(name)
        declared = DeclaredInfluence(action, name, move.text("target"))
        context.enqueue_with_interrupts(name, "influences", PendingInfluence(declared))
        return Verdict("waiting", f"{name} uses {action.name} on {declared.target}.")

    return start_influence, (create_name_pick("target", "Target", targets),)
