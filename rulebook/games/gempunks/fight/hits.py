"""Rolls an attack on the map, and applies the effects of a hit."""

from typing import NamedTuple

from rulebook.authoring import format_number, remove_first
from rulebook.games.gempunks.actions.capture import roll_knots
from rulebook.games.gempunks.entries import AttackAction, CutOut, TieUp
from rulebook.games.gempunks.fight.context import MoveContext
from rulebook.games.gempunks.fight.errata import OUTCOMES_MATCH_PANELS
from rulebook.games.gempunks.fight.immediate_prompts import fling_fighter
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import Bonds, DoorState, FighterState
from rulebook.games.gempunks.fight.targeting import build_attack, get_target_name
from rulebook.games.gempunks.mechanics.attacks import (
    HOLDS,
    Attack,
    Manner,
    build_wound_verdict,
    can_keep_item,
    note_extraction,
    roll_capped_wounds,
    sum_attack,
)

_VERBS = {"grapple": "tries to grapple", "shove": "tries to shove", "tie": "tries to tie up"}


class DeclaredAttack(NamedTuple):
    """`target` is a fighter's name or a door's key. `using` is a weapon, or one of `HOLDS`.

    A Cut Out sets the `item_type` to extract, and whether to `keep` it.
    """

    who: str
    action: AttackAction
    target: str
    using: str
    weapons: int = 1
    item_type: str = ""
    keep: bool = False

    def build_attack(self, situation: Situation, ignore_range: bool = False) -> Attack:
        return build_attack(
            situation,
            situation.fighters[self.who],
            self.action,
            self.target,
            self.using,
            ignore_range,
            self.weapons,
        )

    def format_target(self, situation: Situation) -> str:
        name = get_target_name(situation, self.target)
        return name if self.target in situation.fighters else name.lower()


def resolve_attack(context: MoveContext, declared: DeclaredAttack, attack: Attack) -> None:
    who, table = declared.who, context.table
    context.add_sentence(
        f"{who} {_VERBS.get(attack.manner, 'attacks')} {declared.format_target(context)}."
    )
    summed = sum_attack(table, attack)
    cap = _compute_wound_cap(context, declared.target, attack.manner)
    table.roller = who
    wounds = table.solve(roll_capped_wounds, summed, cap).wounds
    table.record_attempt(who, bool(wounds))
    actor = context.update_fighter(who, aimed=False) if attack.aimed else context.fighters[who]
    if attack.manner == "sunder":
        _apply_sunder(context, context.get_door(declared.target), wounds)
    elif attack.manner not in HOLDS:
        context.apply_wounds(declared.target, wounds)
    elif wounds:
        _apply_hold(context, declared, wounds)
    elif wounds is None:
        context.add_sentence("It misses.", "miss")
    else:
        context.add_sentence("The grip is too weak.", "too-weak")
    if wounds and isinstance(declared.action, CutOut):
        _apply_cut_out(context, declared)
    handless = (
        not attack.weapon.hands and attack.manner != "tie" and context.count_free_hands(actor) < 1
    )
    if wounds is None and handless and not actor.prone:
        table.note("unarmed", "An unarmed miss with no hand free leaves you prone.")
        context.add_sentence(f"{who} falls prone.")
        context.update_fighter(who, prone=True)
        context.stop_movement(who)


def _compute_wound_cap(situation: Situation, target: str, manner: Manner) -> int:
    if manner == "shove":
        return situation.ground.width + situation.ground.height
    if manner in HOLDS:
        return 1
    return max(
        (situation.fighters.get(target) or situation.get_door(target)).hp
        - situation.data.tables.dead_at,
        1,
    )


def _apply_sunder(context: MoveContext, door: DoorState, wounds: int | None) -> None:
    name = get_target_name(context, door.key)
    outcome, text = build_wound_verdict(context.table, wounds, door.hp, name, is_object=True)
    context.add_sentence(text, outcome)
    context.update_door(door.key, hp=door.hp - (wounds or 0), open=door.open or outcome == "broken")


def _apply_hold(context: MoveContext, declared: DeclaredAttack, wounds: int) -> None:
    actor, defender = context.fighters[declared.who], context.fighters[declared.target]
    if isinstance(declared.action, TieUp):
        _apply_tie_up(context, declared.action, actor, defender)
    elif declared.using == "shove":
        context.table.note("older-edition", "A shove deals no wounds, but flings 1 m for each.")
        fling_fighter(context, defender, actor.at.compute_heading(defender.at), wounds)
    else:
        context.table.note("older-edition", "A grapple that would wound takes hold instead.")
        context.start_grapple(actor.name, defender.name)
        context.add_sentence("They are locked in a grapple.", "grappled")


def _apply_tie_up(
    context: MoveContext, action: TieUp, actor: FighterState, defender: FighterState
) -> None:
    rope = context.find_rope(actor)
    if rope is None or defender.name not in actor.grappling:
        context.add_sentence("The grapple is over, so nothing can be tied.")
        return
    context.table.roller = actor.name
    escape_dc = roll_knots(context.table, action, actor.sheet.items)
    context.table.record(escape_dc=escape_dc)
    context.update_fighter(actor.name, held=remove_first(actor.held, rope))
    context.disable_fighter(defender.name)
    context.update_fighter(defender.name, bonds=Bonds(rope, escape_dc))
    context.add_sentence(
        f"{defender.name} is tied up, and needs {format_number(escape_dc)} to escape.", "tied"
    )


def _apply_cut_out(context: MoveContext, declared: DeclaredAttack) -> None:
    actor, defender = context.fighters[declared.who], context.fighters.get(declared.target)
    item = declared.item_type
    is_retained = can_keep_item(
        declared.keep,
        declared.using,
        context.count_free_hands(actor),
        context.count_item_hands(item),
    )
    outcome = note_extraction(
        context.table, bool(defender and item in defender.implants), is_retained
    )
    if defender is None or outcome == "nothing-inside":
        context.add_sentence(
            "Nothing comes out.", outcome if context.has_erratum(OUTCOMES_MATCH_PANELS) else None
        )
        return
    context.update_fighter(defender.name, implants=remove_first(defender.implants, item))
    name = context.get_item_name(item).lower()
    if is_retained:
        context.update_fighter(actor.name, held=(*actor.held, item))
        context.add_sentence(f"{actor.name} now holds the {name}.", outcome)
    else:
        context.drop_items(defender, [item])
        context.add_sentence(f"The {name} falls out.", outcome)
