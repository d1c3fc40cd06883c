"""The reference tables that the chapters print, derived from the data."""

from typing import get_args

from rulebook.authoring import ReferenceTable, format_signed, to_sentence_case
from rulebook.games.heroic_action.data import HeroicAction
from rulebook.games.heroic_action.schticks import Kind


def build_reference_tables(data: HeroicAction) -> dict[str, ReferenceTable]:
    tables = data.tables
    roles = tuple(
        (role.name, f"Body, and at least {role.hits}" if role.by_body else str(role.hits))
        for role in tables.roles.values()
    )
    weapons = tuple(
        (
            weapon.name,
            format_signed(weapon.add),
            f"−1 per {weapon_range.step} m, up to {weapon_range.most} m"
            if (weapon_range := weapon.range)
            else "Melee",
        )
        for weapon in tables.weapons.values()
    )
    armor = tuple((gear.name, format_signed(gear.add)) for gear in tables.armor.values())
    return {
        "roles": ReferenceTable("Hits by role", ("Role", "Hits"), roles, "hits"),
        "weapons": ReferenceTable("Weapons", ("Weapon", "Add", "Range"), weapons, "weapons"),
        "armor": ReferenceTable("Armor", ("Armor", "Toughness"), armor, "armor"),
        **{f"{kind}-schticks": _build_schtick_table(data, kind) for kind in get_args(Kind)},
    }


def _build_schtick_table(data: HeroicAction, kind: Kind) -> ReferenceTable:
    rows = tuple(
        (schtick.name, schtick.summary + (f" ({schtick.source})" if schtick.source else ""))
        for schtick in data.schticks.values()
        if schtick.kind == kind
    )
    title = "Limit Break" if kind == "limit-break" else to_sentence_case(kind)
    return ReferenceTable(f"{title} schticks", ("Schtick", "Effect (and its page)"), rows, "wiki")
