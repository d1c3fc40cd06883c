"""Rolling initiative, which opens each round."""

from functools import partial

from rulebook.authoring import PAGE, FightMove, Move, MoveSpec, Verdict
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.entries import Initiative
from rulebook.games.heroic_action.fight.config import FightConfig
from rulebook.games.heroic_action.fight.state import FightState, MoveResult
from rulebook.games.heroic_action.mechanics.shots import roll_initiative


def create_initiative_move(config: FightConfig, state: FightState) -> FightMove[FightState]:
    action = config.data.get_entry("initiative", Initiative)
    spec = partial(MoveSpec, partial(_roll_for_all, action, state))
    return FightMove("initiative", "Roll initiative", spec, action=action, cost="")


def _roll_for_all(action: Initiative, state: FightState, move: Move, table: Table) -> MoveResult:
    rolled = [roll_initiative(table, action, f) for f in state.fighters if f.standing]
    state = state.replace_fighters(*rolled, phase="countdown")
    first = state.queue[0]
    table.note(PAGE, "The countdown begins at the best initiative.")
    text = f"Round {state.round} opens on shot {first.counter}, with {first.mid_sentence_name}."
    return state, Verdict("rolled", text)
