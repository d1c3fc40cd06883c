"""A game master's corrections to the fighters, their positions, action ticks and cover."""

from collections.abc import Iterator
from functools import partial

from rulebook.authoring import (
    BoardEditor,
    FightMove,
    Move,
    MoveSpec,
    Number,
    Pick,
    Text,
    create_correction_verdict,
    create_fighter_spec,
    create_pick,
    format_number,
    merge_changes,
    quote_value,
    require,
    to_mid_sentence_case,
)
from rulebook.games.fatewalker.data import Cover, Table
from rulebook.games.fatewalker.fight.context import (
    ActorContext,
    FightConfig,
    FightMoveSpec,
    MoveResult,
)
from rulebook.games.fatewalker.fight.meters import apply_harm, set_meter
from rulebook.games.fatewalker.fight.setup import create_fighter_state
from rulebook.games.fatewalker.fight.state import Fighter, FightState
from rulebook.games.fatewalker.mechanics.cover_and_objects import TakeCover

_MAX_COVER_COUNT = 8
_MAX_DELAY_TICKS = 200


class Editor(BoardEditor[FightConfig, FightState, Fighter]):
    move_fighter_help = "That ends their movement, their cover and any grapple."
    name_fields = frozenset({"name", "partner", "goal", "first"})
    fixed_fields = ("first_tick",)

    def read_sheet(self, state: FightState, name: str) -> Fighter:
        return state[name].fighter.model_copy(update={"drawn": state[name].grip == "ready"})

    def set_sheet(self, state: FightState, before: Fighter, after: Fighter) -> FightState:
        if after.side != before.side:
            state = state.end_grapple(after.name)
        old, new = (create_fighter_state(self.config, sheet, 0) for sheet in (before, after))
        fighter = merge_changes(state[after.name], old, new)
        if (after.weapon, after.drawn) != (before.weapon, before.drawn):
            fighter = fighter._replace(grip=new.grip, aiming=None, covering=None)
        return (
            apply_harm(state, fighter)
            if after.limit != before.limit
            else state.replace_fighters(fighter)
        )

    def set_meter(self, state: FightState, name: str, meter: str, value: int) -> FightState:
        return set_meter(ActorContext(self.config, state, state[name]), meter, value)

    def add_fighter(self, state: FightState, new_fighter: Fighter) -> FightState:
        """Add `new_fighter`, whose `first_tick` is relative to the current tick."""
        added = create_fighter_state(
            self.config, new_fighter, state.now + new_fighter.first_tick - 1
        )
        return state.add_fighter(added)

    def remove_fighter(self, state: FightState, name: str) -> FightState:
        return state.end_grapple(name).remove_fighter(name)

    def create_position_pick(self, state: FightState) -> Pick:
        return _build_position_pick(self.config, default=round(state.fighters[0].at))

    def get_position(self, state: FightState, name: str) -> tuple[float, str]:
        return state[name].at, f"{format_number(state[name].at)} m"

    def move_fighter(self, state: FightState, move: Move, table: Table) -> MoveResult:
        name, position = move.text("fighter"), move.measure("at")
        free = state.end_grapple(name)
        placed = free.replace_fighters(free[name].stop_moving(state.now).move_to(position))
        return placed, create_correction_verdict(f"puts {name} at {format_number(position)} m.")

    def generate_corrections(self, state: FightState) -> Iterator[FightMove[FightState]]:
        yield FightMove("tick", "Set an action tick", partial(_build_tick_spec, state))
        yield FightMove("cover", "Add cover", partial(_build_add_cover_spec, self.config, state))
        build_spec = partial(_build_remove_cover_spec, self.config, state)
        yield FightMove("remove-cover", "Remove cover", build_spec)


def _build_position_pick(config: FightConfig, default: int = 0) -> Pick:
    return config.scene.board.create_position_pick("at", "At", "From the left end.", default)


def _build_tick_spec(state: FightState) -> FightMoveSpec:
    def play(move: Move, table: Table) -> MoveResult:
        target, tick = state[move.text("fighter")], move.number("tick")
        motion = target.motion and target.motion._replace(idle=False)
        after = state.replace_fighters(target._replace(tick=tick, held_since=None, motion=motion))
        return after, create_correction_verdict(f"sets {target.name}'s action tick to {tick}.")

    now = state.now
    tick = Number("Acts on tick", "", now, now + _MAX_DELAY_TICKS, name="tick", default=now)
    return create_fighter_spec(
        play, state.fighters, tick, lambda name: max(state[name].tick, now), "That ends a hold."
    )


def _build_add_cover_spec(config: FightConfig, state: FightState) -> FightMoveSpec:
    require(
        len(state.cover) < _MAX_COVER_COUNT, f"The ground takes at most {_MAX_COVER_COUNT} covers."
    )
    taken = {cover.name for cover in state.cover} | {each.name for each in state.fighters}

    def play(move: Move, table: Table) -> MoveResult:
        cover = Cover(
            name=move.text("name"), at=move.measure("at"), percent=int(move.text("percent"))
        )
        require(
            cover.name not in taken, f"The name {quote_value(cover.name)} is taken; pick another."
        )
        text = f"adds {cover.name} at {format_number(cover.at)} m, as {cover.percent}% cover."
        return state._replace(cover=(*state.cover, cover)), create_correction_verdict(text)

    name = min({f"Cover {n + 1}" for n in range(len(taken) + 1)} - taken, key=lambda s: (len(s), s))
    levels = {str(n): f"{n}%" for n in config.data.get_entry("take-cover", TakeCover).levels}
    params = (
        Text("Name", name="name", default=name),
        _build_position_pick(config),
        create_pick("percent", "Hides", "", levels),
    )
    return MoveSpec(play, params, help="Fighters must still Take Cover behind it.")


def _build_remove_cover_spec(config: FightConfig, state: FightState) -> FightMoveSpec:
    require(state.cover, "There is no cover on the ground.")
    within = config.data.get_entry("take-cover", TakeCover).within

    def play(move: Move, table: Table) -> MoveResult:
        name = move.text("cover")
        after = state._replace(cover=tuple(cover for cover in state.cover if cover.name != name))
        for each in state.fighters:
            best = max(
                (c.percent for c in after.cover if each.get_distance(c.at) <= within), default=0
            )
            after = after.replace_fighters(each._replace(cover=min(each.cover, best)))
        return after, create_correction_verdict(f"takes away {to_mid_sentence_case(name)}.")

    covers = create_pick("cover", "Cover", "", {c.name: c.name for c in state.cover}, on_board=True)
    return MoveSpec(play, (covers,), help="Whoever hid behind it loses that cover.")
