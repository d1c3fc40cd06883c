"""Creates the initial state of a fighter."""

from rulebook.authoring import RefusedError
from rulebook.games.fatewalker.fight.context import FightConfig
from rulebook.games.fatewalker.fight.state import Fighter, FighterState, Grip
from rulebook.games.fatewalker.inputs import Sheet


def create_fighter_state(config: FightConfig, fighter: Fighter, tick: int) -> FighterState:
    if fighter.at > config.scene.meters:
        raise RefusedError(
            f"{fighter.name} starts at {fighter.at} m, "
            f"but the ground ends at {config.scene.meters} m."
        )
    weapon, sheet = (
        config.data.weapons.get(fighter.weapon),
        Sheet.from_inputs(fighter.name, fighter),
    )
    grip: Grip = "ready" if fighter.drawn else "sheathed"
    return FighterState(
        fighter.name,
        fighter.side,
        fighter,
        sheet,
        weapon,
        tick,
        fighter.at,
        grip,
        weapon.rounds if weapon else 0,
    )
