"""Panel rules for taking cover, and for picking up and putting down objects."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from rulebook.authoring import (
    Controls,
    Flag,
    Inputs,
    Modifier,
    Number,
    Pick,
    Verdict,
    format_count,
    rule,
)
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.inputs import (
    SAMPLE_ATTRIBUTE,
    SAMPLE_SKILL,
    Agility,
    Prowess,
    Sheet,
    Strength,
    Tick,
    replace_options,
)
from rulebook.games.fatewalker.mechanics.costs import note_listed_cost, pay_ticks
from rulebook.games.fatewalker.mechanics.cover_and_objects import (
    HEIGHTS,
    LANDINGS,
    Height,
    PickUp,
    PutDown,
    TakeCover,
    check_cover_in_reach,
    note_cover_cost,
    note_pick_up_cost,
)
from rulebook.games.fatewalker.mechanics.dice import Attempt, roll_successes


class CoverInputs(Inputs):
    cover: Annotated[int, Pick("Cover", "How much of you is hidden.")] = 50
    distance: Annotated[
        float, Number("Meters to the cover", "How far off the nearest cover is.", 0, 50, 0.5)
    ] = 1
    tick: Tick = 1

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        levels = {percent: f"{percent}%" for percent in action.levels}
        return controls | {"cover": replace_options(controls["cover"], levels)}


class HandlingInputs(Inputs):
    tick: Tick = 1
    prowess: Prowess = SAMPLE_ATTRIBUTE
    agility: Agility = SAMPLE_SKILL


class PickUpInputs(HandlingInputs):
    height: Annotated[Height, Pick("Where it is", "Stooping is slowest.", HEIGHTS)] = "chest"
    two_handed: Annotated[bool, Flag("Needs two hands", "It is too big for one.")] = False
    burden: Annotated[
        Literal["easy", "awkward", "heavy"],
        Pick("The object is", "Only an easy one needs no roll."),
    ] = "easy"
    strength: Strength = SAMPLE_SKILL
    extra_ticks: Annotated[
        int, Number("Extra ticks", "What the GM adds for a difficult object.", 1, 20, ours=True)
    ] = 2

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        if self.burden == "easy":
            return ("prowess", "agility", "strength", "extra_ticks")
        return ("agility",) if self.burden == "heavy" else ("strength",)


class PutDownInputs(HandlingInputs):
    precise: Annotated[bool, Flag("On an exact spot", "Only precision calls for a roll.")] = False

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        return () if self.precise else ("prowess", "agility")


@rule
def take_cover(inputs: CoverInputs, action: TakeCover, table: Table) -> Verdict:
    check_cover_in_reach(action, inputs.distance)
    tick = pay_ticks(table, inputs.tick, note_cover_cost(table, action, inputs.cover))
    return Verdict("done", f"The character has {inputs.cover}% cover, and acts on tick {tick}.")


@rule
def pick_up_object(inputs: PickUpInputs, action: PickUp, table: Table) -> Verdict:
    extra = 0 if inputs.burden == "easy" else inputs.extra_ticks
    burden = Modifier(f"It is {inputs.burden}", extra, "handling")
    ticks = note_pick_up_cost(table, action, inputs.height, inputs.two_handed, burden)
    pay_ticks(table, inputs.tick, ticks)
    cost = format_count(ticks, "tick")
    if inputs.burden != "easy" and not table.solve(_roll_handling, inputs, inputs.burden):
        return Verdict("fumbled", f"After {cost} the object is still where it was.")
    return Verdict("done", f"The object is in hand, at a cost of {cost}.")


@rule
def put_down(inputs: PutDownInputs, action: PutDown, table: Table) -> Verdict:
    tick = pay_ticks(table, inputs.tick, note_listed_cost(table, action))
    lands = f"The character leaves the object {LANDINGS[action.lands]}"
    if not inputs.precise:
        return Verdict("done", f"{lands}, and acts again on tick {tick}.")
    if table.solve(_roll_handling, inputs, "precise"):
        return Verdict("done", f"{lands}, on the very spot.")
    return Verdict("fumbled", f"{lands}, but off the mark.")


def _roll_handling(
    table: Table, inputs: HandlingInputs, task: Literal["heavy", "awkward", "precise"]
) -> bool:
    tables = table.data.tables
    check = tables.handling[task]
    table.note("handling", f"This calls for {tables.success} successes on {check.pair}.")
    sheet = Sheet.from_inputs("The character", inputs)
    attempt = Attempt(sheet, "handling", check, (Modifier("Handling", check.dice),))
    success_count = roll_successes(table, attempt)
    table.record(successes=success_count)
    return success_count >= tables.success
