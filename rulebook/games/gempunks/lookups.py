"""The reference tables that the chapters print, derived from the data."""

from rulebook.authoring import ReferenceTable, format_count, format_number, format_signed
from rulebook.games.gempunks.data import Gempunks, format_dice


def build_reference_tables(data: Gempunks) -> dict[str, ReferenceTable]:
    return {
        "basics": _build_basics_table(data),
        "weapons": _build_weapons_table(data),
        "penalties": _build_penalties_table(data),
        "conditions": _build_conditions_table(data),
        "older-edition": _build_older_edition_table(data),
        "detection": _build_detection_table(data),
        "doors": _build_doors_table(data),
    }


def _build_basics_table(data: Gempunks) -> ReferenceTable:
    tables = data.tables
    rows = (
        ("A 6 on an attack roll counts as", str(tables.six_counts_as)),
        ("A round lasts (from Round and actions)", f"{tables.round_seconds} seconds"),
        ("The most that you may owe (from Basic actions)", format_count(tables.most_owed, "move")),
        ("Unconscious at", f"{format_number(tables.down_at)} HP"),
        ("Dead at", f"{format_number(tables.dead_at)} HP"),
    )
    return ReferenceTable("Numbers to know", ("Rule", "Number"), rows, "godpunks")


def _build_weapons_table(data: Gempunks) -> ReferenceTable:
    rows = tuple(
        (
            weapon.name + (" (older edition)" if weapon.older_edition else ""),
            format_dice(1, weapon.damage)
            + (" + Muscle" if weapon.adds_muscle else "")
            + (f", {format_signed(weapon.two_handed)} in two hands" if weapon.two_handed else ""),
            ", ".join(map(format_number, weapon.ranges)) if weapon.ranges else "Melee",
            "Yes" if weapon.heavy else "No",
        )
        for weapon in data.weapons.values()
    )
    return ReferenceTable("Weapons", ("Weapon", "Damage", "Range (m)", "Heavy"), rows, "edition")


def _build_penalties_table(data: Gempunks) -> ReferenceTable:
    penalties = data.tables.penalties
    rows = (
        ("Each range band after the first", format_signed(penalties.range_band)),
        ("Each weapon after the first", format_signed(penalties.extra_weapon)),
        ("The target has cover", format_signed(penalties.cover)),
        ("The target has total cover", format_signed(penalties.total_cover)),
    )
    return ReferenceTable("Attack penalties", ("Situation", "Accuracy"), rows, "penalties")


def _build_conditions_table(data: Gempunks) -> ReferenceTable:
    tables, penalties = data.tables, data.tables.penalties
    rows = (
        (
            "Prone",
            f"{format_signed(penalties.prone_melee)} to your melee attacks, cover against shots, "
            f"1/{tables.prone_divisor} of your speed",
        ),
        (
            "Grappled",
            f"{format_signed(penalties.outside_grapple)} to attack outsiders, one hand is taken, "
            "and speed is divided by the number in the grapple",
        ),
        ("Paralyzed", "Only mental actions, and no movement"),
    )
    return ReferenceTable("Conditions", ("Condition", "Effect"), rows, "status-effects")


def _build_older_edition_table(data: Gempunks) -> ReferenceTable:
    tables, penalties = data.tables, data.tables.penalties
    run = (
        f"{format_number(tables.run_multiplier)} times your speed in a straight line, "
        f"{format_signed(penalties.running_stealth)} Stealth"
    )
    shove_penalty, fire_damage = format_signed(penalties.shove), format_dice(1, tables.fire_damage)
    rows = (
        ("Run", run),
        ("Grapple", "An unarmed attack on GD that would wound takes hold instead"),
        ("Shove", f"The same at {shove_penalty}, and it flings 1 m for each wound"),
        ("On fire", f"{fire_damage} as your turn ends, growing until it wounds"),
    )
    return ReferenceTable("From the older edition", ("Rule", "Effect"), rows, "older-edition")


def _build_detection_table(data: Gempunks) -> ReferenceTable:
    margins = sorted(data.tables.detection)
    suffixes = {margins[0]: " or less", margins[-1]: " or more"}
    rows = tuple(
        (format_number(n) + suffixes.get(n, ""), data.tables.detection[n]) for n in margins
    )
    columns = ("Stealth minus Perception", "The hider is noticed")
    return ReferenceTable("Being noticed", columns, rows, "detection")


def _build_doors_table(data: Gempunks) -> ReferenceTable:
    capacity = data.tables.compute_capacity(0)
    rows = []
    for door in data.list_door_actions():
        comparison = "Under" if door.under else "Up to"
        pull, push = format_number(door.pull * capacity), format_number(door.push * capacity)
        rows.append((door.cost, f"{comparison} {pull} kg", f"{comparison} {push} kg"))
    title = f"Doors for somebody who can carry {format_number(capacity)} kg"
    return ReferenceTable(title, ("Cost", "Pulling", "Pushing"), tuple(rows))
