"""A game master's corrections to the fighters, their positions and the walls."""

from collections.abc import Iterator
from functools import partial

from rulebook.authoring import (
    BoardEditor,
    FightMove,
    Move,
    MoveSpec,
    Pick,
    Verdict,
    create_correction_verdict,
    create_pick,
    require,
)
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.fight.character import EMPTY, Fighter
from rulebook.games.gempunks.fight.context import MoveContext, create_scratch_context
from rulebook.games.gempunks.fight.meters import set_meter
from rulebook.games.gempunks.fight.setup import (
    apply_start_conditions,
    check_sheet,
    create_fighter,
    find_position_error,
)
from rulebook.games.gempunks.fight.situation import FightConfig, Situation
from rulebook.games.gempunks.fight.state import FightState
from rulebook.games.gempunks.fight.turns import begin_next_turn
from rulebook.games.gempunks.scenes import get_square_box, get_square_name

_GEAR_FIELDS = ("worn", "implants", "treated")
"""The fields of a sheet whose current values are in the fighter's state."""


class Editor(BoardEditor[FightConfig, FightState, Fighter]):
    move_fighter_help = (
        "Put a fighter on any free square. That ends a grapple, and sets off no guard."
    )
    name_fields = frozenset(
        {"name", "grappling", "due", "triggered_by", "until", "who"}
        | {"order", "stepping", "queued"}
    )

    def read_sheet(self, state: FightState, name: str) -> Fighter:
        fighter = state[name]
        main_hand, off_hand, *_ = (*fighter.held, EMPTY, EMPTY)
        gear = {key: getattr(fighter, key) for key in _GEAR_FIELDS}
        return fighter.sheet.model_copy(
            update={"main_hand": main_hand, "off_hand": off_hand, **gear}
        )

    def set_sheet(self, state: FightState, before: Fighter, after: Fighter) -> FightState:
        context, name = create_scratch_context(self.config, state), after.name
        current, hands = state[name], (after.main_hand, after.off_hand)
        held = (*(item for item in hands if item != EMPTY), *current.held[len(hands) :])
        gear = {key: getattr(after, key) for key in _GEAR_FIELDS}
        fighter = context.update_fighter(name, side=after.side, sheet=after, held=held, **gear)
        check_sheet(context, fighter)
        if (after.post, after.facing) != (before.post, before.facing):
            context.fighters[name] = apply_start_conditions(context, fighter._replace(watch=None))
        elif held != current.held:
            context.update_fighter(name, watch=None)
        if after.hp != before.hp:
            context.set_hp(name, current.hp + after.hp - before.hp)
        return context.build_result()[0]

    def set_meter(self, state: FightState, name: str, meter: str, value: int) -> FightState:
        context = create_scratch_context(self.config, state)
        set_meter(context, name, meter, value)
        return context.build_result()[0]

    def add_fighter(self, state: FightState, new_fighter: Fighter) -> FightState:
        """Add `new_fighter`, last in the initiative order."""
        context = create_scratch_context(self.config, state)
        context.fighters[new_fighter.name] = create_fighter(context, new_fighter)
        if state.order:
            context.update_state(order=(*state.order, new_fighter.name))
        return context.build_result()[0]

    def remove_fighter(self, state: FightState, name: str) -> FightState:
        context = create_scratch_context(self.config, state)
        context.disable_fighter(name)
        context.update_fighter(name, fallen=True, delayed=None)
        state = context.state
        if state.turn and state.turn.who == name:
            begin_next_turn(context, state.order.index(name) + 1)
        for other in list(context.fighters.values()):
            if other.foil and other.foil.until == name:
                context.update_fighter(other.name, foil=None)
        del context.fighters[name]
        order, queued = (
            tuple(n for n in names if n != name) for names in (state.order, state.queued)
        )
        context.update_state(order=order, queued=queued)
        if context.state.turn and context.turn.who == name:
            context.update_turn(who=order[0])
        return context.build_result()[0]

    def create_position_pick(self, state: FightState) -> Pick:
        situation, spots = Situation(self.config, state), self.config.scene.spots
        labels = {
            name: name
            for name in sorted(spots, key=lambda name: name in situation.ground.goal_spots)
            if find_position_error(situation, spots[name]) is None
        }
        require(labels, "No square is free.")
        return create_pick("square", "To", "", labels, on_board=True)

    def get_position(self, state: FightState, name: str) -> tuple[str, str]:
        square = get_square_name(state[name].at)
        return square, square

    def move_fighter(
        self, state: FightState, move: Move, table: Table
    ) -> tuple[FightState, Verdict]:
        name, spot = move.text("fighter"), move.text("square")
        context = MoveContext(self.config, state, table)
        context.end_grapple(name)
        context.stop_movement(name)
        context.update_fighter(name, at=context.ground.spots[spot], fallen=False, safe=False)
        return context.build_result()[0], create_correction_verdict(f"moves {name} to {spot}.")

    def generate_corrections(self, state: FightState) -> Iterator[FightMove[FightState]]:
        help_text = "Wall up a square, or clear one that you walled up. A wall is total cover."
        build_spec = partial(_build_wall_spec, Situation(self.config, state))
        yield FightMove("wall", "Add or remove a wall", build_spec, help=help_text)


def _build_wall_spec(situation: Situation) -> MoveSpec[FightState]:
    walls, spots = situation.state.added_walls, situation.ground.spots
    labels = {
        name: f"{name}: {'remove the' if name in walls else 'add a'} wall"
        for name in sorted(spots, key=lambda name: name in situation.ground.goal_spots)
        if not any(
            get_square_box(spots[name]).contains(other.at) for other in situation.list_present()
        )
    }
    require(labels, "No square is free.")

    def play(move: Move, table: Table) -> tuple[FightState, Verdict]:
        spot = move.text("square")
        after = situation.state._replace(added_walls=tuple(sorted({*walls} ^ {spot})))
        return after, create_correction_verdict(
            f"{'removes the' if spot in walls else 'adds a'} wall on {spot}."
        )

    return MoveSpec(play, (create_pick("square", "Square", "", labels, on_board=True),))
