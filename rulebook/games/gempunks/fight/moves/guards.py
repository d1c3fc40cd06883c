"""Going on Ranged Guard or Melee Guard."""

from rulebook.authoring import PAGE, Move, RefusedError, format_number
from rulebook.games.gempunks.entries import Guard, RangedGuard
from rulebook.games.gempunks.fight.cones import create_direction_pick, read_heading
from rulebook.games.gempunks.fight.context import MoveContext, Plan
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState, GuardState
from rulebook.games.gempunks.mechanics.attacks import count_attacks
from rulebook.games.gempunks.mechanics.guards import get_perception_modifier


def create_guard_state(
    situation: Situation, actor: FighterState, action: Guard, heading: float
) -> GuardState:
    weapons = len(situation.list_wielded(actor))
    return GuardState(
        action.key,
        heading,
        action.compute_attack_count(weapons),
        weapons,
        situation.get_speed(actor),
    )


def plan_guard(situation: Situation, actor: FighterState, action: Guard) -> Plan:
    ranged = isinstance(action, RangedGuard)
    if ranged and not situation.list_guard_weapons(actor, action):
        raise RefusedError("It needs a ranged weapon in hand, and not a heavy one.")
    targets = {other.name: other.at for other in situation.list_opponents(actor)}

    def perform(context: MoveContext, move: Move) -> None:
        watch = create_guard_state(
            situation, actor, action, read_heading(actor, move, targets) if ranged else 0
        )
        area = context.get_guarded_area(context.update_fighter(actor.name, watch=watch))
        count_attacks(context.table, action, watch.weapons)
        inside, outside = (
            actor.perception + get_perception_modifier(action, at) for at in (True, False)
        )
        context.table.note(
            PAGE, f"Perception is {format_number(inside)} inside, {format_number(outside)} outside."
        )
        shape = f"a {area.width}° cone" if ranged else f"{format_number(area.radius)} m all round"
        context.add_sentence(f"{actor.name} guards {shape}.")

    return Plan(
        perform, (create_direction_pick({name: name for name in targets}),) if ranged else ()
    )
