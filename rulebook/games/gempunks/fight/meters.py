"""Reads a fighter's meters for the coach, and sets them for a game master."""

from rulebook.authoring import Meter, RefusedError, format_count, require
from rulebook.games.gempunks.data import Gempunks
from rulebook.games.gempunks.entries import TieUp
from rulebook.games.gempunks.fight.context import MoveContext
from rulebook.games.gempunks.fight.state import Bonds, FighterState
from rulebook.games.gempunks.mechanics.dice import SIX

METERS = {
    "wounds": Meter("wound", "wounds", weight=0.25),
    "down": Meter("down", weight=0.4, condition=True, caps="wounds"),
    "fallen": Meter("in the pit", weight=1, condition=True),
    "tied": Meter("tied up", weight=0.8, condition=True),
    "grappled": Meter("in a grapple", condition=True),
    "prone": Meter("prone", weight=0.05, condition=True),
    "burning": Meter("on fire", weight=0.2, condition=True),
    "owed": Meter("move owed", "moves owed"),
}


def read_meters(fighter: FighterState, down_at: int) -> dict[str, int]:
    return {
        "wounds": fighter.sheet.hp - max(fighter.hp, down_at),
        "down": int(fighter.hp <= down_at),
        "fallen": int(fighter.fallen),
        "tied": int(fighter.bonds is not None),
        "grappled": int(bool(fighter.grappling)),
        "prone": int(fighter.prone and not (fighter.felled and fighter.hp <= down_at)),
        "burning": int(fighter.heat is not None),
        "owed": fighter.owed,
    }


def set_meter(context: MoveContext, name: str, meter: str, value: int) -> None:
    fighter, tables = context.fighters[name], context.data.tables
    if read_meters(fighter, tables.down_at)[meter] == value:
        return
    require(not fighter.safe, f"{name} has left the fight. Move them back onto the map first.")
    match meter:
        case "wounds":
            max_value = fighter.sheet.hp - tables.down_at
            require(
                value <= max_value,
                f"{name} is down at {format_count(max_value, 'wound')}, the most to set.",
            )
            context.set_hp(name, fighter.sheet.hp - value)
        case "down":
            context.set_hp(name, tables.down_at + (not value))
        case "owed":
            max_value = tables.most_owed
            require(
                value <= max_value, f"Nobody may owe more than {format_count(max_value, 'move')}."
            )
            context.update_fighter(name, owed=value)
        case "burning":
            context.update_fighter(name, heat=0 if value else None)
        case "prone":
            require(
                value or context.is_awake(fighter), f"{name} is out of the fight, and cannot stand."
            )
            context.update_fighter(name, prone=bool(value), felled=False)
            context.stop_movement(name)
        case "fallen":
            context.disable_fighter(name)
            context.update_fighter(name, fallen=bool(value), delayed=None)
        case "tied":
            context.disable_fighter(name)
            context.update_fighter(
                name, bonds=_create_default_bonds(context.data) if value else None
            )
        case "grappled" if value:
            near = (
                o
                for o in context.list_opponents(fighter)
                if context.can_act(o) and context.can_touch(o, fighter)
            )
            holder = next(near, None)
            if holder is None or not context.can_act(fighter):
                raise RefusedError(f"A grapple needs {name} and an opponent, able and in reach.")
            context.start_grapple(holder.name, name)
        case "grappled":
            context.end_grapple(name)


def _create_default_bonds(data: Gempunks) -> Bonds:
    """Return the bonds that an average Items check would give."""
    rope = next((key for key, gear in data.gear.items() if gear.binds), None)
    if rope is None:
        raise RefusedError("No gear in this book can tie anybody.")
    return Bonds(rope, SIX // 2 + data.get_entry("tie-up", TieUp).escape_margin)
