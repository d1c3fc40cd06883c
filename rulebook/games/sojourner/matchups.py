"""The Attack and Influence abilities of the matchup grid, and their defences."""

from collections.abc import Iterable
from fractions import Fraction

from rulebook.authoring import (
    MatchupAttack,
    MatchupDefence,
    MatchupGroup,
    MatchupMeasure,
    MatchupPlan,
    Odds,
    get_character_inputs,
)
from rulebook.games.sojourner.data import Sojourner
from rulebook.games.sojourner.entries import (
    Aim,
    Attack,
    Defend,
    Escape,
    Influence,
    OffHandAttack,
    Rolled,
    Shoot,
)
from rulebook.games.sojourner.fight.character import Fighter


def plan_matchups(data: Sojourner, attacker: Fighter | None, foe: Fighter | None) -> MatchupPlan:
    inputs = get_character_inputs(attacker, ("stamina", "stress", "fatigue", "player"))
    inputs |= get_character_inputs(foe, ("stamina", "player"), "defender_")
    inputs |= get_character_inputs(foe, ("armor_block", "armor_edge", "secrets"))
    inputs |= {"defender_stress": foe.stress + foe.fatigue} if foe else {}
    focus = data.get_entry("focus", Rolled)
    influence = MatchupGroup(
        "Influence",
        [
            MatchupAttack(action, inputs | _get_best_die(attacker, action.skills, "skill"))
            for action in data.get_entries(Influence).values()
        ],
        [_plan_defence(focus.key, focus.name, foe, focus.skills, focus.cost)],
        "Each leaves its target other responses to choose from.",
    )
    return MatchupPlan(
        [_plan_attacks(data, attacker, foe, inputs), influence],
        MatchupMeasure("Chance to succeed", _compute_success_chance),
    )


def _plan_attacks(
    data: Sojourner, attacker: Fighter | None, foe: Fighter | None, inputs: dict[str, object]
) -> MatchupGroup:
    keys = (attacker.main_hand, attacker.off_hand, *attacker.carried) if attacker else ()
    items = [data.items[key] for key in keys if key in data.items]
    melee_kind = next((item.kind for item in items if item.melee), "flex")
    aim, attacks = data.get_entry("aim", Aim), []
    for action in data.get_entries(Attack).values():
        cases = action.get_sheet_cases(data).get("skill")
        skills = cases.names[melee_kind] if cases else action.skills
        own_inputs = inputs | {"weapon": melee_kind} | _get_best_die(attacker, skills, "skill")
        attack = MatchupAttack(action, own_inputs)
        if isinstance(action, Escape):
            attack = attack._replace(defence_keys=frozenset(["guard"]), condition="if grappled")
        attacks.append(attack)
        if isinstance(action, Shoot):
            variant = f"aimed-{action.key}", f"{aim.name}, then {action.name}"
            attacks.append(MatchupAttack(action, own_inputs | {"edge": aim.edge}, variant, aim))
    off_hand, strike = data.get_entry("off-hand-attack", OffHandAttack), data.actions["strike"]
    off_hand_inputs = inputs | _get_best_die(attacker, data.tables.weapon_skills["flex"], "skill")
    condition = f"a second {strike.name}, for {off_hand.stress} Stress"
    attacks.append(MatchupAttack(off_hand, off_hand_inputs, condition=condition))
    defend = data.get_entry("defend", Defend)
    guard_cost = f"{defend.cost}, {defend.guard_stress} Stress"
    defences = [
        _plan_defence("dodge", "Dodge", foe, defend.dodge_skills, defend.cost),
        _plan_defence("guard", "Guard", foe, defend.guard_skills, guard_cost),
    ]
    note = (
        f"Strike uses a {melee_kind} weapon, and Shoot our sample bow. A success does "
        "something different for each attack, and some harm lands even through a Guard."
    )
    return MatchupGroup("Attacks", attacks, defences, note)


def _plan_defence(
    key: str, name: str, foe: Fighter | None, skills: Iterable[str], cost: str
) -> MatchupDefence:
    inputs = {"defense": key} | _get_best_die(foe, skills, "defender_skill")
    return MatchupDefence(key, name, inputs, cost)


def _get_best_die(fighter: Fighter | None, skills: Iterable[str], name: str) -> dict[str, object]:
    return {name: max(getattr(fighter, skill) for skill in skills)} if fighter else {}


def _compute_success_chance(odds: Odds) -> Fraction:
    """The outcome `critical` is a failed roll that a Critical Success turned into a success."""
    successes = ("critical", "success", "great")
    return sum((p for outcome, p in odds.outcomes.items() if outcome in successes), Fraction(0))
