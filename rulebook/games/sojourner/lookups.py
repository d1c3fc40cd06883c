"""The reference tables that the chapters display."""

from rulebook.authoring import (
    ReferenceTable,
    SolvingTable,
    Verdict,
    format_count,
    format_list,
    format_signed,
)
from rulebook.games.sojourner.data import Sojourner, Table
from rulebook.games.sojourner.entries import Attack, Influence, Rally, Shoot, Wrestle
from rulebook.games.sojourner.inputs import create_edge_grants
from rulebook.games.sojourner.mechanics.contests import roll_contest
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Creature, create_uniform_dice
from rulebook.games.sojourner.mechanics.dice import Check
from rulebook.games.sojourner.mechanics.wrestling import build_wrestle_options

_EDGES = range(-3, 4)
_ACTOR_SIDES, _OPPONENT_SIDES = 8, 6


def build_reference_tables(data: Sojourner) -> dict[str, ReferenceTable]:
    return {
        "ranks": ReferenceTable(
            "Skill dice",
            ("Rank", "Die"),
            tuple((name, f"d{sides}") for sides, name in data.tables.ranks.items()),
            "skills",
        ),
        "edge-readings": _build_edge_table(data),
        "wrestle-effects": _build_wrestle_table(data),
        "range": _build_range_table(data),
        "boons": _build_all_boons_table(data),
        "harm": _build_harm_table(data),
        "responses": _build_response_table(data),
        "weapons": ReferenceTable(
            "Our sample weapons",
            ("Weapon", "Kind", "Hands", "Reach or increment"),
            tuple(
                (i.name, i.kind.title(), str(i.hands), str(i.reach if i.melee else i.increment))
                for i in data.items.values()
                if i.kind != "gear"
            ),
            "samples",
        ),
        "terrain": ReferenceTable(
            "Squares on the map",
            ("Square", "What it does"),
            tuple((terrain.name, terrain.help) for terrain in data.terrain.values()),
            "grid",
        ),
        "basic-boons": _build_boon_table(data, "Boons for any roll", "basic"),
        "attack-boons": _build_boon_table(data, "Boons of Attacks and Defend", "attack", "defend"),
        "influence-boons": _build_boon_table(
            data, "Boons of Influence and Focus", "influence", "focus"
        ),
        "instant-boons": _build_boon_table(data, "Boons of Resist and of falls", "resist", "fall"),
        **{
            f"{key}-choices": ReferenceTable(
                f"{action.name}: the target's choices",
                ("Choice", "What it does to them"),
                tuple((data.responses[r].name, data.responses[r].text) for r in action.responses),
            )
            for key, action in data.actions.items()
            if isinstance(action, Influence)
        },
    }


def _build_boon_table(data: Sojourner, title: str, *rolls: str) -> ReferenceTable:
    rows = ((b.name, b.faces, b.text) for b in data.boons.values() if b.roll in rolls)
    return ReferenceTable(title, ("Boon", "Range", "Effect"), tuple(rows))


def _build_wrestle_table(data: Sojourner) -> ReferenceTable:
    effects = build_wrestle_options(data.get_entry("wrestle", Wrestle))
    rows = tuple((effect.label, effect.help) for effect in effects)
    headings = ("Choice", "What it does to the target")
    return ReferenceTable("Wrestle: the winner's choices", headings, rows)


def _build_harm_table(data: Sojourner) -> ReferenceTable:
    jab, rally = data.get_entry("jab", Attack), data.get_entry("rally", Rally)
    exhausted = (
        f"Exhausted: {format_signed(data.tables.exhausted_edge)} edge on every roll, "
        "nothing Taxing, "
        f"and a {jab.name} deals {jab.exhausted_damage} Damage."
    )
    rows = (
        ("Stress and Fatigue reach Stamina", exhausted),
        (
            f"You {rally.name}",
            f"Lose {rally.stress} Stress, or {rally.action_stress} for an action.",
        ),
        ("Damage reaches Vitality", "You are defeated."),
    )
    return ReferenceTable("Stress and Damage", ("When", "Then"), rows, "exhausted")


def _build_response_table(data: Sojourner) -> ReferenceTable:
    influences = data.get_entries(Influence).values()
    rows = []
    for key, response in data.responses.items():
        names = [action.name for action in influences if key in action.responses]
        prefix = "Any Influence" if len(names) == len(influences) else format_list(names)
        rows.append((response.name, f"{prefix}: {response.text}"))
    return ReferenceTable("Influence: the target's choices", ("Choice", "Effect"), tuple(rows))


def _build_all_boons_table(data: Sojourner) -> ReferenceTable:
    rows = []
    for boon in data.boons.values():
        roll = "any roll" if boon.roll == "basic" else boon.roll.title()
        rows.append((boon.faces, f"{boon.name} ({roll}). {boon.text}"))
    return ReferenceTable("Boons", ("d20", "Boon"), tuple(rows))


def _build_range_table(data: Sojourner) -> ReferenceTable:
    shoot = data.get_entry("shoot", Shoot)
    rows = (
        ("Each increment after the first", format_signed(shoot.edge_per_increment)),
        ("An enemy is adjacent to you", format_signed(shoot.crowded_edge)),
        (f"Beyond {format_count(shoot.increments, 'increment')}", "No shot"),
    )
    return ReferenceTable("Edge on a shot", ("When", "Edge"), rows)


def _build_edge_table(data: Sojourner) -> ReferenceTable:
    readings = data.rulings["edge"].options
    rows = (
        (
            format_signed(edge) if edge else "0",
            *(_format_success_chance(data, edge, reading) for reading in readings),
        )
        for edge in _EDGES
    )
    title = f"How often a d{_ACTOR_SIDES} meets or beats a d{_OPPONENT_SIDES}"
    return ReferenceTable(title, ("Edge", *readings.values()), tuple(rows), "edge")


def _format_success_chance(data: Sojourner, edge: int, reading: str) -> str:
    grants = create_edge_grants(edge)
    actor = Creature("Mine", create_uniform_dice(_ACTOR_SIDES), player=False, grants=grants)
    opponent = Creature("Theirs", create_uniform_dice(_OPPONENT_SIDES))

    def roll_check(table: Table) -> Verdict:
        checks = Check(actor.name, ("might",)), Check(opponent.name, ("might",))
        return Verdict(roll_contest(RuleContext(table, (actor, opponent)), *checks).outcome, "")

    solved = SolvingTable(data, {"edge": reading, "ties": "actor"}).solve_rule(roll_check)
    return f"{float(solved.distribution.to_chances().get('success', 0)):.0%}"
