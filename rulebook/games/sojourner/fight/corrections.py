"""A game master's corrections to a fight's meters, cast and map."""

from collections.abc import Iterator
from functools import partial

from rulebook.authoring import (
    SIDES,
    BoardEditor,
    DiceSource,
    FightMove,
    Move,
    MoveSpec,
    Pick,
    QuietTable,
    Verdict,
    create_correction_verdict,
    merge_changes,
    refuse,
    require,
)
from rulebook.games.sojourner.data import Table
from rulebook.games.sojourner.fight import turns
from rulebook.games.sojourner.fight.character import Fighter
from rulebook.games.sojourner.fight.config import FightConfig
from rulebook.games.sojourner.fight.context import MoveContext
from rulebook.games.sojourner.fight.errata import MOUNT_SHARES_RIDER_TURN
from rulebook.games.sojourner.fight.grid import format_square, parse_square
from rulebook.games.sojourner.fight.positions import Layout, create_square_pick
from rulebook.games.sojourner.fight.state import FightState
from rulebook.games.sojourner.mechanics.creature import Creature, Square

_NO_UNIT_MESSAGE = "Each side needs somebody who stands and is no mount."


class Editor(BoardEditor[FightConfig, FightState, Fighter]):
    name_fields = frozenset(
        {"name", "active", "done", "riding", "against", "other"}
        | {"grappled_by", "also_grappled_by", "hidden_from", "located_by"}
    )

    def read_sheet(self, state: FightState, name: str) -> Fighter:
        return Fighter.from_creature(state[name], self.config.data)

    def set_sheet(self, state: FightState, before: Fighter, after: Fighter) -> FightState:
        enemy_names = frozenset(c.name for c in state.fighters if c.side != after.side)
        current = state[after.name]
        old, new = (
            s.to_creature(self.config.data, enemy_names - {after.name}) for s in (before, after)
        )
        creature = merge_changes(current, old, new)
        layout = self.config.create_layout(state.replace_fighters(creature))
        for side in SIDES:
            require(
                turns.list_unit_members(layout.state, side)
                or not turns.list_unit_members(state, side),
                _NO_UNIT_MESSAGE,
            )
        if current.defeated and not creature.defeated:
            refuse(_find_occupancy_error(layout, after.name, creature.square))
        return _clear_invalid_effects(layout)

    def set_meter(self, state: FightState, name: str, meter: str, value: int) -> FightState:
        layout = self.config.create_layout(state)
        creature = layout[name]
        vitality, max_stress = creature.vitality or 0, max(creature.stamina - creature.fatigue, 0)
        match meter:
            case "damage":
                require(value <= vitality, f"{name} can take at most {vitality} Damage.")
                layout.update_creature(name, damage=value)
            case "stress":
                require(value <= max_stress, f"{name} can hold at most {max_stress} Stress.")
                layout.update_creature(name, stress=value)
            case "defeated":
                layout.update_creature(
                    name, damage=vitality if value else min(creature.damage, vitality - 1)
                )
            case "exhausted":
                require(value or max_stress, f"Fatigue alone keeps {name} exhausted.")
                layout.update_creature(
                    name, stress=max_stress if value else min(creature.stress, max_stress - 1)
                )
            case "prone":
                layout.update_creature(name, prone=bool(value))
            case "grappled":
                adjacent_names = [
                    e.name
                    for e in layout.list_enemies(name)
                    if layout.get_distance(name, e.name) <= 1
                ]
                require(
                    adjacent_names or not value, f"No enemy is adjacent to {name}, to hold them."
                )
                layout.set_holders(name, (creature.holders or adjacent_names[:1]) if value else ())
        if creature.defeated and not layout[name].defeated:
            refuse(_find_occupancy_error(layout, name, creature.square))
        return _clear_invalid_effects(layout)

    def add_fighter(self, state: FightState, new_fighter: Fighter) -> FightState:
        """Add `new_fighter`, who acts this round unless their unit's turn has already ended."""
        cast = [Fighter.from_creature(c, self.config.data) for c in state.fighters]
        standing = [f for f, c in zip(cast, state.fighters, strict=True) if not c.defeated]
        grid = self.config.create_layout(state).grid
        creature = self.config.create_creature(grid, new_fighter, standing, cast)
        active = state[state.active] if state.active else None
        has_missed_turn = (
            active and creature.side == state.first != active.side and not creature.steed
        )
        if (
            active
            and creature.steed
            and not MOUNT_SHARES_RIDER_TURN.applies_to(self.config.revision)
        ):
            creature = creature._replace(beat=1)
        others = (
            c._replace(hidden_from=c.hidden_from | {creature.name})
            if c.hidden_from and c.side != creature.side
            else c
            for c in state.fighters
        )
        done = state.done | {creature.name} if has_missed_turn else state.done
        return state._replace(fighters=(*others, creature), done=done)

    def remove_fighter(self, state: FightState, name: str) -> FightState:
        removed = state[name]
        remaining = tuple(
            remove_references(creature, name)
            for creature in state.fighters
            if creature is not removed
        )
        after = state._replace(fighters=remaining, done=state.done - {name})
        require(turns.list_unit_members(after, removed.side), _NO_UNIT_MESSAGE)
        if state.active != name:
            return after
        defeated = removed._replace(damage=removed.vitality or 0, grants=())
        ended = turns.end_turn(
            after._replace(fighters=(*remaining, defeated)), self.config.revision
        )
        return ended._replace(fighters=ended.fighters[:-1], done=ended.done - {name})

    def create_position_pick(self, state: FightState) -> Pick:
        layout = self.config.create_layout(state)
        occupied = {creature.square for creature in layout.undefeated}
        free = [s for s in layout.grid.terrain if layout.grid.is_passable(s) and s not in occupied]
        require(free, "No square is free.")
        return create_square_pick(free, None)

    def get_position(self, state: FightState, name: str) -> tuple[str, str]:
        square = format_square(state[name].square)
        return square, square

    def move_fighter(
        self, state: FightState, move: Move, table: Table
    ) -> tuple[FightState, Verdict]:
        name, square = move.text("fighter"), parse_square(move.text("to"))
        context = MoveContext(table, self.config.create_layout(state))
        refuse(_find_occupancy_error(context, name, square))
        context.update_creature(name, aloft=0, hangs_until=None)
        context.set_position(name, square)
        verdict = create_correction_verdict(f"moves {name} to {format_square(square)}.")
        return _clear_invalid_effects(context), verdict

    def generate_corrections(self, state: FightState) -> Iterator[FightMove[FightState]]:
        yield FightMove(
            "cover", "Put or clear cover", partial(_build_cover_spec, self.config, state)
        )


def _build_cover_spec(config: FightConfig, state: FightState) -> MoveSpec[FightState]:
    layout = config.create_layout(state)

    def toggle_cover(move: Move, table: Table) -> tuple[FightState, Verdict]:
        square = parse_square(move.text("to"))
        action_text = (
            "clears the cover from" if layout.grid.terrain[square].cover else "puts cover on"
        )
        cover_changes = state.cover_changes ^ {square}
        changed = config.create_layout(state._replace(cover_changes=cover_changes))
        after = _clear_invalid_effects(changed)._replace(foul=changed.grid.toxic)
        return after, create_correction_verdict(f"{action_text} {format_square(square)}.")

    occupied = {creature.square for creature in state.fighters}
    free = [square for square in layout.grid.terrain if square not in occupied]
    require(free, "No square is free.")
    return MoveSpec(toggle_cover, (create_square_pick(free, None, "Square"),))


def _clear_invalid_effects(layout: Layout) -> FightState:
    """Return the state without the grapples, rides, cover and bonds that became invalid."""
    table = QuietTable(layout.data, {}, DiceSource(), lambda choice: choice.open[0].id)
    context = MoveContext(table, layout)
    context.creatures = layout.creatures
    context.end_invalid_effects()
    return context.to_state()


def _find_occupancy_error(layout: Layout, name: str, square: Square) -> str | None:
    others = (c for c in layout.undefeated if c.name != name and c.riding != name)
    return next(
        (f"{c.name} is on {format_square(square)}." for c in others if c.square == square), None
    )


def remove_references(creature: Creature, name: str) -> Creature:
    """Return `creature` without its references to the removed fighter `name`.

    Grants that expired on the turn of `name` expire at the end of the creature's own next turn.
    """
    holders = [holder for holder in creature.holders if holder != name]
    return creature._replace(
        grappled_by=next(iter(holders), None),
        also_grappled_by=tuple(holders[1:]),
        riding=None if creature.riding == name else creature.riding,
        hidden_from=creature.hidden_from - {name},
        located_by=creature.located_by - {name},
        bonds=tuple(
            b for b in creature.bonds if b.other != name or b.kind in ("relax", "be-obvious")
        ),
        grants=tuple(
            grant._replace(until=creature.get_turn_end())
            if grant.until and grant.until.name == name
            else grant
            for grant in creature.grants
        ),
    )
