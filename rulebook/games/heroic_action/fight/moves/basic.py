"""Basic actions: an attack, a Full Move, or waiting."""

from functools import partial

from rulebook.authoring import Move, MoveSpec, Pick, Verdict
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.entries import FullMove
from rulebook.games.heroic_action.fight.attack_stages import declare_attack, roll_declared
from rulebook.games.heroic_action.fight.config import FightConfig, PricedSchtick
from rulebook.games.heroic_action.fight.context import ActorContext
from rulebook.games.heroic_action.fight.state import DeclaredAttack, FightState, MoveResult
from rulebook.games.heroic_action.mechanics.fighter import FighterState
from rulebook.games.heroic_action.mechanics.movement import run_towards
from rulebook.games.heroic_action.mechanics.shots import pay_shots


def play_attack(
    context: ActorContext, priced: PricedSchtick, move: Move, table: Table
) -> MoveResult:
    config, state, actor = context
    assert priced.schtick.effect == "strike"
    declared = DeclaredAttack(actor.name, move.text("target"), priced.schtick, priced.shots)
    return declare_attack(table, config, state, actor, declared)


def play_roll(config: FightConfig, state: FightState, move: Move, table: Table) -> MoveResult:
    return roll_declared(table, config, state)


def play_wait(state: FightState, actor: FighterState, move: Move, table: Table) -> MoveResult:
    actor = pay_shots(table, actor, table.data.tables.wait_shots, "Waiting", "waiting")
    return state.replace_fighters(actor), Verdict("passed", f"{actor.name} waits.")


def build_full_move_spec(
    config: FightConfig, state: FightState, runner: FighterState, action: FullMove
) -> MoveSpec[FightState]:
    """Return the spec of a Full Move, whose default position is beside the nearest foe."""
    max_meters, start = action.multiplier * runner.sheet.move, runner.spot
    positions = {
        position: f"{abs(position - start)} m {'left' if position < start else 'right'}"
        for position in config.scene.board.list_positions_within(start, max_meters)
    }
    foe, reach = state.list_foes(runner)[0], config.data.tables.reach
    default_position = min(
        positions,
        key=lambda position: (abs(abs(position - foe.spot) - reach), abs(position - start)),
    )
    position_pick = Pick(
        "Run", "Where to stop.", positions, name="spot", default=default_position, on_board=True
    )
    play = partial(_play_full_move, state, runner, action)
    return MoveSpec(play, (position_pick,), help=f"Run up to {max_meters} m, and do nothing else.")


def _play_full_move(
    state: FightState, runner: FighterState, action: FullMove, move: Move, table: Table
) -> MoveResult:
    moved = run_towards(table, action, runner, move.number("spot"))
    text = f"{runner.name} runs {runner.get_distance(moved)} m."
    return state.replace_fighters(moved), Verdict("arrived", text)
