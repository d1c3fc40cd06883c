"""The reference tables that the chapters print, derived from the data."""

from collections.abc import Iterable

from rulebook.authoring import (
    PAGE,
    ReferenceTable,
    format_list,
    format_number,
    format_signed,
    to_sentence_case,
)
from rulebook.games.fatewalker.data import Fatewalker
from rulebook.games.fatewalker.entries import Aim, Burst, Damage, Reaction, Shot, UnarmedAttack
from rulebook.games.fatewalker.inputs import SAMPLE_SPEED
from rulebook.games.fatewalker.mechanics.dice import get_band
from rulebook.games.fatewalker.mechanics.draw_and_reload import TimedByRoll
from rulebook.games.fatewalker.mechanics.movement import compute_movement_rate, format_rate_formula

EMPTY_CELL = "–"


def build_reference_tables(data: Fatewalker) -> dict[str, ReferenceTable]:
    return _build_common_tables(data) | _build_ranged_tables(data) | _build_melee_tables(data)


def _create_table(
    title: str, columns: str, rows: Iterable[Iterable[object]], basis_id: str = PAGE
) -> ReferenceTable:
    cells = tuple(tuple(map(str, row)) for row in rows)
    return ReferenceTable(title, tuple(columns.split(" | ")), cells, basis_id)


def _format_modifier(amount: int) -> str:
    return format_signed(amount) if amount else EMPTY_CELL


def _build_common_tables(data: Fatewalker) -> dict[str, ReferenceTable]:
    tables, samples = data.tables, data.tables.samples
    dice_by_situation = {
        **{f"Shooting at {percent}% cover": dice for percent, dice in samples.cover.items()},
        "Shooting at a prone target": samples.prone_target,
        "Shooting at a running target": samples.running_target,
        "Attacking on the run": samples.running_attacker,
        "The off hand": -samples.offhand,
    }
    penalties = [(name, format_signed(dice)) for name, dice in dice_by_situation.items()]
    grades = [(n, data.results.outcomes[grade]) for n, grade in tables.grades.items()]
    failures = [(n, to_sentence_case(name)) for n, name in tables.failures.items()]
    rates = {key: compute_movement_rate(data, key, SAMPLE_SPEED) for key in tables.gaits}
    gaits = [
        (gait.name, format_rate_formula(data, key), format_number(rates[key]))
        for key, gait in tables.gaits.items()
    ]
    leaps = [
        (leap.name, f"Speed ÷ {leap.over}" + (f" + {leap.plus}" if leap.plus else ""))
        for leap in tables.leaps.values()
    ]
    draw_times = [(to_sentence_case(size), n) for size, n in tables.drawing.ticks.items()]
    return {
        "grades": _create_table(
            "What the successes mean", "At least | Grade", grades, "core-mechanic"
        ),
        "failures": _create_table(
            "Grades of failure", "Least degree | Grade", failures, "core-mechanic"
        ),
        "gaits": _create_table(
            f"Meters per {tables.movement_ticks} ticks",
            f"Gait | Rate | At Speed {SAMPLE_SPEED}",
            gaits,
        ),
        "leaps": _create_table("How far a jump goes", "Jump | Meters", leaps),
        "draw-times": _create_table("Time to draw a weapon", "Weapon size | Ticks", draw_times),
        "penalties": _create_table(
            "Penalties in our scenes", "Situation | Dice", penalties, "gm-numbers"
        ),
    }


def _build_pace_table(data: Fatewalker) -> ReferenceTable:
    actions = data.get_entries(TimedByRoll).values()
    max_successes = max(min_successes for action in actions for min_successes in action.paces)
    rows = [["0", *("Dropped" for _ in actions)]]
    for count in range(1, max_successes + 1):
        changes = (_format_modifier(get_band(action.paces, count).ticks) for action in actions)
        rows.append([f"{count}+" if count == max_successes else str(count), *changes])
    columns = " | ".join(["Successes", *(action.name for action in actions)])
    return _create_table("Ticks added or saved", columns, rows)


def _build_weapon_table(data: Fatewalker) -> ReferenceTable:
    rows = []
    for weapon in data.weapons.values():
        figures = (weapon.rounds, weapon.rounds and weapon.reload_ticks, weapon.recoil)
        rows.append((weapon.name, weapon.ticks, weapon.damage, *(n or EMPTY_CELL for n in figures)))
    columns = "Weapon | Ticks | Damage | Rounds | Reload | Recoil"
    return _create_table("Our sample weapons", columns, rows, "sample-weapons")


def _build_ranged_tables(data: Fatewalker) -> dict[str, ReferenceTable]:
    shots, bursts = data.get_entries(Shot).values(), data.get_entries(Burst)
    extras = {**data.get_entries(Aim), **bursts}
    modes = [
        (
            f"{burst.name}, {mode.name}",
            burst.rounds,
            EMPTY_CELL if burst.most_aim is None else format_signed(burst.most_aim),
            _format_modifier(mode.dice),
            _format_modifier(mode.damage),
        )
        for burst in bursts.values()
        for mode in burst.modes.values()
    ]
    locations = [
        (shot.name, spot.name, _format_modifier(spot.dice), _format_modifier(spot.damage))
        for shot in shots
        for spot in shot.locations.values()
    ]
    combinations = [
        (shot.name, format_list(a.name for key, a in extras.items() if key in shot.combines_with))
        for shot in shots
    ]
    return {
        "paces": _build_pace_table(data),
        "bursts": _create_table("Bursts", "Burst | Rounds | Aim cap | Dice | Damage", modes),
        "locations": _create_table("Picking a spot", "Shot | Aimed at | Dice | Damage", locations),
        "combinations": _create_table("What combines", "Shot | Combines with", combinations),
        "weapons": _build_weapon_table(data),
    }


def _build_reaction_table(data: Fatewalker, kind: str, title: str) -> ReferenceTable:
    rows = [
        (r.name, r.ticks, "Special" if r.special else _format_modifier(r.roll.dice), r.answers_text)
        for r in data.get_entries(Reaction).values()
        if r.kind == kind
    ]
    columns = "Reaction | Ticks | Dice | Answers"
    return _create_table(f"{title}, and what we let each answer", columns, rows, "answers")


def _format_counters(data: Fatewalker, attack: UnarmedAttack) -> str:
    return format_list(
        reaction.name
        for reaction in data.get_entries(Reaction).values()
        if reaction.kind == attack.kind and reaction.get_dice_against(attack.kinds) is not None
    )


def _build_melee_tables(data: Fatewalker) -> dict[str, ReferenceTable]:
    attacks = data.get_entries(UnarmedAttack).values()
    blows = [
        (a.name, a.ticks, _format_modifier(a.roll.dice), a.damage, format_number(a.damage.average))
        for a in attacks
        if isinstance(a.damage, Damage) and not a.revised
    ]
    holds = [(a.name, _format_counters(data, a)) for a in attacks if "grab" in a.tags or a.escape]
    return {
        "evasion-reactions": _build_reaction_table(data, "evasion", "Dodges"),
        "unarmed-reactions": _build_reaction_table(data, "unarmed", "Defences"),
        "blows": _create_table("Blows compared", "Blow | Ticks | Dice | Damage | Average", blows),
        "counters": _create_table(
            "What counters what", "Maneuver | Unarmed answers", holds, "answers"
        ),
    }
