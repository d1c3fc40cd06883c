"""The attacks and defences of the matchup grid."""

from fractions import Fraction
from functools import partial

from rulebook.authoring import (
    MatchupAttack,
    MatchupDefence,
    MatchupGroup,
    MatchupMeasure,
    MatchupPlan,
    Odds,
    compute_positive_chance,
    get_character_inputs,
)
from rulebook.games.heroic_action.data import HeroicAction
from rulebook.games.heroic_action.entries import Attack
from rulebook.games.heroic_action.mechanics.fighter import Fighter
from rulebook.games.heroic_action.schticks import Guard, Strike


def plan_matchups(data: HeroicAction, attacker: Fighter | None, foe: Fighter | None) -> MatchupPlan:
    inputs = get_character_inputs(attacker, ("weapon", "body", "mind", "reflexes", "move"))
    inputs |= get_character_inputs(foe, ("dodge",))
    inputs |= get_character_inputs(foe, ("role", "body", "armor"), "target_")
    attacks = [
        MatchupAttack(action, inputs | _get_skill_input(data, attacker, action.strike))
        for action in data.get_entries(Attack).values()
    ]
    for key, strike in data.schticks.items():
        if isinstance(strike, Strike):
            own_inputs = inputs | _get_skill_input(data, attacker, strike) | {"schtick": key}
            attacks.append(_plan_schtick(data, key, strike, own_inputs))
    dodge, reflex = data.actions["dodge"], data.actions["reflex-action"]
    foe_dodge = (foe or Fighter(name="Foe")).dodge
    defences = [
        MatchupDefence("none", "No reflex", {}),
        MatchupDefence(dodge.key, dodge.name, {"dodging": True}, dodge.cost),
        *(
            MatchupDefence(key, guard.name, {"dodge": foe_dodge + guard.bonus}, reflex.cost)
            for key, guard in data.schticks.items()
            if isinstance(guard, Guard)
        ),
    ]
    weapon = f"Weapon: {data.tables.weapons[attacker.weapon].name}. " if attacker else ""
    note = (
        f"{weapon}Every schtick is listed, known or not; some have other effects, or need a "
        "weapon. A defending schtick’s cells open the panel with its bonus in the target’s Dodge."
    )
    return MatchupPlan(
        [MatchupGroup("Attacks", attacks, defences, note)],
        MatchupMeasure("Chance to hit", partial(compute_positive_chance, fact="hit")),
        MatchupMeasure("Mean Hits lost", _compute_mean_hits_lost),
    )


def _plan_schtick(
    data: HeroicAction, key: str, strike: Strike, inputs: dict[str, object]
) -> MatchupAttack:
    """No reflex can answer a reflex, or a Limit Break between rounds."""
    attack = MatchupAttack(data.actions["basic-action"], inputs, (key, strike.name))
    if strike.kind == "basic":
        return attack
    attack = attack._replace(defence_keys=frozenset(["none"]))
    if strike.kind == "limit-break":
        action, focus = data.actions["limit-break"], data.actions["focus-action"]
        return attack._replace(action=action, preparation=focus, condition="a Limit Break")
    return attack._replace(action=data.actions["reflex-action"], condition="a reflex")


def _get_skill_input(
    data: HeroicAction, attacker: Fighter | None, strike: Strike
) -> dict[str, object]:
    if attacker is None:
        return {}
    is_shot = strike.arms != "unarmed" and data.tables.weapons[attacker.weapon].range
    return {"skill": attacker.shoot if is_shot else attacker.melee}


def _compute_mean_hits_lost(odds: Odds) -> Fraction:
    """The fact `hits` is the target's remainder. The dice explode, so a miss gives its maximum."""
    chances = odds.chances("hits")
    return sum(((max(chances) - hits) * p for hits, p in chances.items()), Fraction(0))
