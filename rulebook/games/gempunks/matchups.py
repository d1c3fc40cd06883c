"""The attacks and the target's postures in the matchup grid."""

from fractions import Fraction
from functools import partial

from rulebook.authoring import (
    MatchupAttack,
    MatchupDefence,
    MatchupGroup,
    MatchupMeasure,
    MatchupPlan,
    Odds,
    compute_mean,
    compute_positive_chance,
    get_character_inputs,
)
from rulebook.games.gempunks.data import Gempunks
from rulebook.games.gempunks.entries import AttackAction, Guard, TieUp
from rulebook.games.gempunks.fight.character import Fighter
from rulebook.games.gempunks.mechanics.guards import is_guard_weapon

_TIED_OUTCOMES = ("tied", "tied-fast", "escaped")


def plan_matchups(data: Gempunks, attacker: Fighter | None, foe: Fighter | None) -> MatchupPlan:
    inputs = get_character_inputs(attacker, data.about.sheet)
    inputs |= get_character_inputs(foe, ("avoid_defense", "grab_defense", "toughness", "hp"))
    inputs |= get_character_inputs(foe, ("stealth", "speed"), "their_")
    inputs |= get_character_inputs(foe, ("legerdemain",), "captive_")
    inputs |= {"moved": foe.speed} if foe else {}
    items = (attacker.main_hand, attacker.off_hand, *attacker.worn) if attacker else ()
    weapon_keys = [key for key in items if key in data.weapons]
    inputs |= {"weapon": weapon_keys[0]} if weapon_keys else {}
    aim, attacks = data.actions["aim"], []
    for action in data.get_entries(AttackAction).values():
        if isinstance(action, Guard):
            attacks.append(_plan_guard(data, action, inputs, weapon_keys))
            continue
        attack = MatchupAttack(action, inputs)
        if isinstance(action, TieUp):
            attack = attack._replace(defence_keys=frozenset(["none"]), condition="in a grapple")
        variant = f"aimed-{action.key}", f"{aim.name}, then {action.name}"
        aimed_inputs = {**attack.inputs, "aimed": True}
        attacks += [attack, attack._replace(inputs=aimed_inputs, variant=variant, preparation=aim)]
    lie_down, cower = data.actions["lie-down"], data.actions["cower"]
    defences = [
        MatchupDefence("none", "In the open", {}),
        MatchupDefence(lie_down.key, lie_down.name, {"target_prone": True}, lie_down.cost),
        MatchupDefence("total-cover", "Total cover", {"total_cover": True}),
        MatchupDefence(
            cower.key, f"{cower.name} in cover", {"total_cover": True, "cowering": True}, cower.cost
        ),
    ]
    weapon_name = data.weapons[weapon_keys[0]].name if weapon_keys else "the panels’ sample"
    note = (
        f"Weapon: {weapon_name}. Some attacks also move you, or cut an item out. A guard attacks "
        "only a foe whom it notices. Tie Up ties the foe where it would wound."
    )
    return MatchupPlan(
        [MatchupGroup("Attacks", attacks, defences, note)],
        MatchupMeasure("Chance to wound", _compute_wound_chance),
        MatchupMeasure("Mean wounds", partial(compute_mean, fact="wounds")),
    )


def _plan_guard(
    data: Gempunks, guard: Guard, inputs: dict[str, object], weapon_keys: list[str]
) -> MatchupAttack:
    """Use the first of `weapon_keys` that `guard` allows, or else the game's first such weapon."""
    key = next(k for k in (*weapon_keys, *data.weapons) if is_guard_weapon(guard, data.weapons[k]))
    weapon_label = f"{data.weapons[key].name.lower()}, " if weapon_keys else ""
    return MatchupAttack(
        guard,
        inputs | {"weapon": key} if weapon_keys else inputs,
        defence_keys=frozenset(["none", "lie-down"]),
        condition=f"{weapon_label}if the foe moves",
    )


def _compute_wound_chance(odds: Odds) -> Fraction:
    """Tie Up records no wounds. It ties its target if the attack would wound."""
    if "escape_dc" in odds.facts:
        return sum((p for key, p in odds.outcomes.items() if key in _TIED_OUTCOMES), Fraction(0))
    return compute_positive_chance(odds, "wounds")
