"""A game master's corrections to meters, positions, shot counters and the cast."""

from collections.abc import Iterator
from functools import partial

from rulebook.authoring import (
    BoardEditor,
    FightMove,
    Move,
    MoveSpec,
    Number,
    Pick,
    create_correction_verdict,
    create_fighter_spec,
    format_count,
    merge_changes,
    require,
)
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.data import Table
from rulebook.games.heroic_action.fight.config import FightConfig
from rulebook.games.heroic_action.fight.state import FightState, MoveResult
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState


class Editor(BoardEditor[FightConfig, FightState, Fighter]):
    name_fields = frozenset({"name", "responders"})

    def read_sheet(self, state: FightState, name: str) -> Fighter:
        return state[name].sheet

    def set_sheet(self, state: FightState, before: Fighter, after: Fighter) -> FightState:
        current = state[after.name]
        old, new = map(self.config.create_fighter_state, (before, after))
        fighter = merge_changes(current, old, new)
        if new.max_hits != old.max_hits:
            fighter = _set_hits(fighter, max(current.hits + new.max_hits - old.max_hits, 0))
        return _reopen_fight(state.replace_fighters(fighter))

    def set_meter(self, state: FightState, name: str, meter: str, value: int) -> FightState:
        fighter = state[name]
        if meter == "focused":
            require(fighter.standing or not value, f"{name} is knocked out, and cannot gain focus.")
            fighter = fighter._replace(focused=bool(value))
        elif meter == "paralyzed":
            fighter = _set_hits(fighter, 0) if value else fighter
            fighter = fighter._replace(paralyzed=bool(value))
        else:
            max_hits_text = format_count(fighter.max_hits, "Hit")
            require(value <= fighter.max_hits, f"{name} has at most {max_hits_text}.")
            fighter = _set_hits(fighter, value)
        return _reopen_fight(state.replace_fighters(fighter))

    def add_fighter(self, state: FightState, new_fighter: Fighter) -> FightState:
        """Add `new_fighter`, who rolls initiative with the others when the next round begins."""
        state = state.add_fighter(self.config.create_fighter_state(new_fighter))
        if state.mid_round or state.phase == "over":
            return _reopen_fight(state)
        phase = "stances" if state.phase == "initiative" else state.phase
        return state._replace(phase=phase, responders=(*state.responders, new_fighter.name))

    def remove_fighter(self, state: FightState, name: str) -> FightState:
        asked = tuple(other for other in state.responders if other != name)
        return _reopen_fight(state.remove_fighter(name)._replace(responders=asked))

    def create_position_pick(self, state: FightState) -> Pick:
        board, spot = self.config.scene.board, state.fighters[0].spot
        return board.create_position_pick("spot", "Place", "From the left edge.", spot)

    def get_position(self, state: FightState, name: str) -> tuple[int, str]:
        return state[name].spot, f"{state[name].spot} m"

    def move_fighter(self, state: FightState, move: Move, table: Table) -> MoveResult:
        moved = state[move.text("fighter")]._replace(spot=move.number("spot"))
        verdict = create_correction_verdict(f"puts {moved.name} at {moved.spot} m.")
        return state.replace_fighters(moved), verdict

    def generate_corrections(self, state: FightState) -> Iterator[FightMove[FightState]]:
        yield FightMove("counter", "Set a shot counter", partial(_build_counter_spec, state))


def _build_counter_spec(state: FightState) -> MoveSpec[FightState]:
    require(state.mid_round, "Nobody has shots until initiative is rolled.")

    def play(move: Move, table: Table) -> MoveResult:
        changed, shots = state[move.text("fighter")], move.number("value")
        require(changed.standing, f"{changed.name} is knocked out.")
        changed = changed._replace(counter=shots, initiative=max(changed.initiative, shots))
        return state.replace_fighters(changed), create_correction_verdict(
            f"puts {changed.name} on shot {shots}."
        )

    shot = Number("Shot", "", 0, inputs.MAX_SHOT_COUNT, name="value", default=state.shot)
    return create_fighter_spec(play, state.fighters, shot, lambda name: state[name].counter)


def _set_hits(fighter: FighterState, hits: int) -> FighterState:
    if hits:
        return fighter._replace(hits=hits, paralyzed=False)
    return fighter.knock_out()._replace(focused=False)


def _reopen_fight(state: FightState) -> FightState:
    """Return a finished fight to the countdown, so that its end is evaluated again."""
    return state._replace(phase="countdown") if state.phase == "over" else state
