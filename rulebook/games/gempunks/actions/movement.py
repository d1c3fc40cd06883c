"""Move, Stand Up and Lie Down."""

from math import ceil
from typing import Annotated

from rulebook.authoring import (
    PAGE,
    Flag,
    Inputs,
    Number,
    RefusedError,
    Verdict,
    format_count,
    format_number,
    rule,
)
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.actions.lesser import LesserInputs
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import BasicAction
from rulebook.games.gempunks.mechanics.movement import (
    check_prone,
    check_standing,
    drop_prone,
    note_speed,
    note_standing,
)

Running = Annotated[bool, Flag("Run", "Faster, but in a straight line and easier to notice.")]


class MoveInputs(Inputs):
    speed: inputs.Speed = 15
    distance: Annotated[int, Number("Distance", "Meters to where you are going.", 1, 1000)] = 25
    running: Running = False
    prone: inputs.Prone = False
    dragged: Annotated[
        int, Number("Others in your grapple", "You drag them along with you.", 0, 5)
    ] = 0


@rule
def move(given: MoveInputs, action: BasicAction, table: Table) -> Verdict:
    max_meters = note_speed(
        table, given.speed, running=given.running, prone=given.prone, group_size=given.dragged + 1
    )
    moves = ceil(round(given.distance / max_meters, 9))
    table.record(speed=max_meters, moves=moves)
    if moves == 1:
        return Verdict("one-move", f"One move action covers the {given.distance} m.")
    table.note(PAGE, "Your standard action can become a second move.")
    if moves == 2:
        return Verdict("whole-turn", f"It takes both your actions to cover {given.distance} m.")
    turns = format_count(ceil(moves / 2), "turn")
    return Verdict("several-turns", f"It takes {moves} moves, or {turns}, to get there.")


class StandUpInputs(Inputs):
    speed: inputs.Speed = 15
    distance: Annotated[
        int, Number("Distance to go", "Compare getting up with crawling there.", 0, 120)
    ] = 10
    prone: inputs.Prone = True


@rule
def stand_up(given: StandUpInputs, action: BasicAction, table: Table) -> Verdict:
    check_prone(given.prone)
    note_standing(table)
    crawl = given.speed / table.data.tables.prone_divisor
    walking, crawling = 1 + ceil(given.distance / given.speed), ceil(given.distance / crawl)
    table.record(speed=given.speed, moves=walking, crawling_moves=crawling)
    return Verdict(
        "standing",
        f"Standing up and walking {given.distance} m takes {format_count(walking, 'move')}; "
        f"crawling there would take {crawling}.",
    )


class LieDownInputs(LesserInputs):
    speed: inputs.Speed = 15
    prone: Annotated[bool, Flag("Already prone", "You cannot lie down twice.")] = False
    afloat: Annotated[bool, Flag("Flying or swimming", "There is no ground to lie on.")] = False


@rule
def lie_down(given: LieDownInputs, action: BasicAction, table: Table) -> Verdict:
    given.check_moment(table)
    check_standing(given.prone)
    if given.afloat:
        raise RefusedError("Nobody can be prone while flying or swimming.")
    crawl = drop_prone(table, given.speed)
    table.record(speed=crawl, melee_penalty=table.data.tables.penalties.prone_melee)
    meters = format_number(crawl)
    return Verdict("prone", f"You lie flat, with cover against shots, and crawl {meters} m a move.")
