"""Valid targets, action counts and checks for Cure and Repair, and putting out fires."""

from rulebook.authoring import (
    PAGE,
    RefusedError,
    Successes,
    format_count,
    format_list,
    format_number,
    format_signed,
)
from rulebook.games.gempunks.data import Gempunks, Table
from rulebook.games.gempunks.entries import Mending, Patient
from rulebook.games.gempunks.mechanics.dice import D6, SIX

PATIENTS: dict[Patient, str] = {
    "creature": "A creature",
    "machine": "A Machine",
    "object": "An object",
    "terrain": "Destroyed terrain",
}


def check_patient(data: Gempunks, action: Mending, patient: Patient, wounds: int, hp: int) -> None:
    if patient not in action.treats:
        valid_patients = format_list((PATIENTS[kind] for kind in action.treats), "or").lower()
        raise RefusedError(
            f"{PATIENTS[patient]} is beyond {action.name}, which is for {valid_patients}."
        )
    if not wounds:
        raise RefusedError(f"{action.name} needs a wounded target.")
    dead_at = data.tables.dead_at
    if hp <= dead_at and patient in ("creature", "object"):
        raise RefusedError(
            f"{PATIENTS[patient]} at {format_number(dead_at)} HP or less is past help."
        )


def roll_treatment(
    table: Table, action: Mending, bonus: int, done: int, actions: int, wounds: int
) -> int:
    """Return the number of wounds healed by `actions` further actions."""
    checks, remainder = divmod(done % action.every + actions, action.every)
    table.record(checks=checks, to_next_check=action.every - remainder)
    table.note(
        PAGE,
        f"The count rises from {done} to {done + actions}. With one check for every "
        f"{action.every} actions, "
        f"that earns {format_count(checks, 'check') if checks else 'none yet'}.",
    )
    healed = 0
    if checks:
        skill, min_face = action.skill.title(), action.dc - bonus
        label = f"{skill} {format_signed(bonus)}, DC {action.dc}"
        passed = table.roll(Successes(label, D6, checks, range(min_face, SIX + 1)))
        faces, healing = _format_passing_faces(min_face), format_count(action.heals, "wound")
        table.note("godpunks", f"With {label}, a check passes on {faces}.")
        table.note(PAGE, f"{passed} of {checks} passed, and each pass heals {healing}.")
        healed = min(passed * action.heals, wounds)
    table.record(healed=healed)
    return healed


def _format_passing_faces(min_face: int) -> str:
    if min_face > SIX:
        return "no face of the die"
    return f"a {SIX}" if min_face == SIX else f"a {max(min_face, D6.lowest)} or more"


def note_smothering(table: Table, reach: float) -> None:
    table.note(PAGE, f"Every fire within your reach of {format_number(reach)} m goes out.")
    table.note("smothering", "That includes your own. There is no roll, and you stay on your feet.")


def get_healing_outcome(healed: int, wounds: int) -> str:
    """Return the outcome id, given that at least one check was rolled."""
    return "healed" if healed == wounds else "partly-healed" if healed else "not-healed"
