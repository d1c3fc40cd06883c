"""The fighters' meters, which forecasts read and a game master may set."""

from rulebook.authoring import Meter, format_number, require
from rulebook.games.fatewalker.fight.context import ActorContext
from rulebook.games.fatewalker.fight.state import FighterState, FightState

METERS = {
    "stun": Meter("Stun", weight=0.08),
    "damage": Meter("damage", weight=0.08),
    "yielded": Meter("out of the fight", weight=0.3, condition=True),
    "prone": Meter("prone", weight=0.05, condition=True),
    "held": Meter("held in a grapple", weight=0.1, condition=True),
    "disarmed": Meter("disarmed", weight=0.15, condition=True),
}


def read_meters(fighter: FighterState) -> dict[str, int]:
    clinch = fighter.clinch
    return {
        "stun": fighter.stun,
        "damage": fighter.damage,
        "yielded": int(fighter.out),
        "prone": int(fighter.prone),
        "held": int(clinch is not None and clinch.role != "holding"),
        "disarmed": int(fighter.weapon_down),
    }


def set_meter(context: ActorContext, meter: str, value: int) -> FightState:
    actor, state = context.actor, context.state
    name, limit = actor.name, actor.fighter.limit
    if value == read_meters(actor)[meter]:
        return state
    match meter:
        case "stun" | "damage":
            require(value <= limit, f"{name} yields at {limit}, so that is the most.")
            stun, damage = (value, actor.damage) if meter == "stun" else (actor.stun, value)
            return apply_harm(state, actor._replace(stun=stun, damage=damage))
        case "yielded":
            require(value, f"To bring {name} back, set Stun and damage below {limit} in all.")
            return apply_harm(state, actor._replace(stun=actor.stun + actor.remaining_points))
        case "prone":
            return state.replace_fighters(
                actor.fall_prone(state.now)
                if value
                else actor.stop_moving(state.now)._replace(prone=False)
            )
        case "held" if value:
            near = [foe for foe in context.foes if actor.get_distance(foe.at) <= context.reach]
            require(not actor.out, f"{name} has yielded.")
            require(near, f"No foe is within {format_number(context.reach)} m to hold {name}.")
            return state.start_grapple(near[0].name, name)
        case "held":
            return state.end_grapple(name)
    require(actor.weapon, f"{name} has no weapon.")
    return state.replace_fighters(
        actor.drop_weapon(actor.at) if value else actor._replace(grip="ready")
    )


def apply_harm(state: FightState, fighter: FighterState) -> FightState:
    """Store `fighter`. One who rejoins the fight acts no earlier than the current tick."""
    if fighter.out:
        return state.replace_fighters(fighter).apply_yield(fighter.name)
    return state.replace_fighters(fighter._replace(tick=max(fighter.tick, state.now)))
