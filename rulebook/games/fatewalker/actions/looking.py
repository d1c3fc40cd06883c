"""Panel rules for Quick Look, Detailed Search and Observe in Detail."""

from typing import Annotated, Any

from rulebook.authoring import (
    PAGE,
    Controls,
    Flag,
    Number,
    RefusedError,
    Verdict,
    format_count,
    rule,
)
from rulebook.games.fatewalker.data import Table
from rulebook.games.fatewalker.entries import Amount, Positive, RolledManeuver
from rulebook.games.fatewalker.inputs import ManeuverInputs, omit_controls
from rulebook.games.fatewalker.mechanics.costs import note_listed_cost
from rulebook.games.fatewalker.mechanics.dice import (
    Attempt,
    PoolResult,
    create_gm_modifier,
    grade_failure,
    roll_skill,
)


class QuickLook(RolledManeuver):
    """`maybe` and `definite` are the minimum successes for those answers."""

    maybe: Positive
    definite: Positive


class Study(RolledManeuver):
    """`complete` successes reveal everything, and more also reveal `surplus`.

    If `most_ticks` is set, the character chooses the duration. If `misleads` is set, a dramatic
    failure gives a wrong result.
    """

    complete: Positive
    surplus: str
    most_ticks: Amount = 0
    misleads: bool = False


class LookInputs(ManeuverInputs):
    secret: Annotated[bool, Flag("Roll in secret", "The GM hides the dice from the player.")] = (
        False
    )


class StudyInputs(LookInputs):
    duration: Annotated[int, Number("Ticks spent", "How long you watch.", 1, 100)] = 12

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        controls = super().select_controls(controls, action, data)
        return controls if action.most_ticks else omit_controls(controls, ["duration"])


def get_study_ticks(inputs: StudyInputs, action: Study) -> int:
    return inputs.duration if action.most_ticks else action.ticks


@rule
def quick_look(inputs: LookInputs, action: QuickLook, table: Table) -> Verdict:
    table.record(ticks=note_listed_cost(table, action))
    table.note(
        PAGE, "First ask the GM a yes-or-no question about one thing that you know is there."
    )
    roll = _roll_look(table, action, inputs)
    if roll.successes >= action.definite:
        table.note(PAGE, f"{action.definite} successes or more settle the question.")
        return Verdict("definite", "The GM answers with a definite yes or no.")
    if roll.successes >= action.maybe:
        table.note(
            PAGE, f"{action.maybe} successes earn a maybe; certainty needs {action.definite}."
        )
        return Verdict("maybe", "The GM answers with a maybe.")
    if _resolve_dramatic_failure(table, roll):
        table.note(PAGE, "A dramatic failure misleads.")
        return Verdict("misled", "The GM gives a wrong answer.")
    table.note("one-success-look" if roll.successes else PAGE, "That is too little for an answer.")
    return Verdict("nothing", "The look tells nothing.")


@rule
def study(inputs: StudyInputs, action: Study, table: Table) -> Verdict:
    ticks = get_study_ticks(inputs, action)
    if not action.most_ticks:
        note_listed_cost(table, action)
    elif action.ticks <= ticks <= action.most_ticks:
        duration = format_count(ticks, "tick")
        table.note("observe-time", f"It takes {duration}, which leaves the roll as it is.")
    else:
        raise RefusedError(f"{action.name} takes {action.ticks} to {action.most_ticks} ticks.")
    roll = _roll_look(table, action, inputs)
    learned = max(roll.successes - 1, 0)
    pieces = format_count(learned, "piece") + " of information"
    table.note(PAGE, f"Every success after the first is worth one: {pieces}.")
    table.record(ticks=ticks, learned=learned)
    if roll.successes >= action.complete:
        table.note(PAGE, f"{action.complete} successes tell all, and more find {action.surplus}.")
        if roll.successes > action.complete:
            return Verdict("surplus", f"The GM tells all, and adds {action.surplus}.")
        return Verdict("everything", "The GM tells all that is plainly there to learn.")
    if learned:
        return Verdict("something", f"The GM gives {pieces}.")
    if action.misleads and _resolve_dramatic_failure(table, roll):
        table.note(PAGE, "A dramatic failure gives the GM a free hand.")
        return Verdict("misled", "The search goes wrong, in a way that the GM chooses.")
    return Verdict("nothing", "Nothing new comes to light.")


def _roll_look(table: Table, action: RolledManeuver, inputs: LookInputs) -> PoolResult:
    if inputs.secret:
        table.hide_result()
    attempt = Attempt.from_action(action, inputs.sheet, create_gm_modifier(inputs.modifier))
    roll = roll_skill(table, attempt)
    table.record(successes=roll.successes)
    return roll


def _resolve_dramatic_failure(table: Table, roll: PoolResult) -> bool:
    if not roll.successes:
        grade_failure(table, roll)
    return roll.failure >= table.data.tables.dramatic
