"""Action's fight rules: the shot countdown."""

from rulebook.authoring import (
    PAGE,
    Action,
    FightRules,
    Meter,
    MeterValues,
)
from rulebook.games.heroic_action.data import LineScene, Table
from rulebook.games.heroic_action.fight import turns
from rulebook.games.heroic_action.fight.attack_stages import resume_attack
from rulebook.games.heroic_action.fight.config import PASS, ROLL, WAIT, FightConfig
from rulebook.games.heroic_action.fight.corrections import Editor
from rulebook.games.heroic_action.fight.guide import Guide
from rulebook.games.heroic_action.fight.hints import HintPolicy
from rulebook.games.heroic_action.fight.menu import find_move, generate_moves
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.fighter import Fighter

METERS = {
    "hits": Meter("Hit", "Hits", weight=-0.25),
    "focused": Meter("focused", weight=-0.1, condition=True),
    "paralyzed": Meter("paralyzed", weight=0.05, condition=True),
}


class HeroicActionFightRules(FightRules[FightState, Fighter], FightConfig):
    character_model = Fighter
    max_fighter_count = 8
    extra_move_ids = (PASS, WAIT, ROLL)
    meter_kinds = METERS
    policy_class = HintPolicy
    guide_class = Guide
    editor_class = Editor
    scene: LineScene

    get_actor = turns.get_actor
    get_turn = turns.get_turn
    generate_moves = generate_moves
    find_move = find_move

    def create_state(self, cast: tuple[Fighter, ...]) -> FightState:
        return turns.begin_round(self, tuple(map(self.create_fighter_state, cast)), 1)

    def list_move_ids(self, initial_state: FightState) -> list[str]:
        return [*super().list_move_ids(initial_state), *self.schticks]

    def generate_start_positions(
        self, new_fighter: Fighter, cast: tuple[Fighter, ...]
    ) -> list[tuple[int]]:
        board = self.scene.board
        end = 0 if new_fighter.side == "heroes" else board.length
        return [(board.find_free_position(end, {sheet.spot for sheet in cast}),)]

    def advance_state(self, before: FightState, after_move: FightState, table: Table) -> FightState:
        after = turns.advance_to_decision(self, resume_attack(table, self, after_move))
        if after.round > before.round:
            table.note(PAGE, f"Round {before.round} is over, and the count will start afresh.")
            if any(fighter.stances for fighter in after_move.fighters):
                table.note("between-rounds", "Its stances lapse, ahead of any Limit Break.")
        return after

    def read_meters(self, state: FightState) -> MeterValues:
        return {
            f.name: {"hits": f.hits, "focused": int(f.focused), "paralyzed": int(f.paralyzed)}
            for f in state.fighters
        }

    def is_settled(self, state: FightState) -> bool:
        return state.declared is None

    def list_reactions(self, fighter: Fighter) -> list[Action]:
        known = self.list_known(self.create_fighter_state(fighter), ("reflex",))
        return [priced.action for priced in known]

    def get_state_between_rounds(self, state: FightState, name: str) -> FightState | None:
        is_open_now = state.phase == "limit-breaks" or (
            state.mid_round and self.limit_breaks_any_time
        )
        if is_open_now or not state[name].focused:
            return None
        fighters = tuple(f._replace(focused=f.name == name) for f in state.fighters)
        between = turns.begin_round(self, fighters, state.round + state.mid_round)
        return between if between.phase == "limit-breaks" else None

    def get_fighters(self, state: FightState) -> tuple[Fighter, ...]:
        return tuple(fighter.sheet for fighter in state.fighters)
