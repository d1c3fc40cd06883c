"""Applies the unsubmitted forms of release 0.1.0's editors, which a browser may have stored."""

from contextlib import suppress
from itertools import count, takewhile

from rulebook.catalogue.schema import Character
from rulebook.errors import RulebookError
from rulebook.fight.fight import Fight
from widgets.views.editor import edits
from widgets.views.editor.roster import Roster
from widgets.views.forms import Form
from widgets.views.messages import Request


def has_stored_draft(request: Request) -> bool:
    return "editing" in request.fields or "correcting" in request.fields


def apply_stored_draft(fight: Fight, request: Request) -> Fight:
    """Return `fight` with the draft's characters. An invalid value takes its default."""
    if request.get_text("correcting").startswith(edits.ADD):
        draft = _read_character(fight, request, "gm")
        roster = Roster(fight.game, request.stored)
        sample = roster.get_character(roster.resolve_key(request.get_text("newcomer")))
        is_edited = draft != next(edits.iter_newcomers(fight, sample, sample.side))
        return edits.add_at_position(fight, draft) if is_edited else fight
    prefixes = takewhile(request.get_fields, (f"cast.{index}" for index in count()))
    drafts = [_read_character(fight, request, prefix) for prefix in prefixes]
    if not fight.log:
        with suppress(RulebookError):
            return Fight.begin(fight.game, fight.scene_id, drafts, fight.rulings)
    # A fight in progress takes the sheets. A draft with a new name replaces one that is missing.
    originals = {original.name: original for original in fight.cast}
    missing_names = [name for name in originals if all(d.name != name for d in drafts)]
    for draft in drafts:
        with suppress(RulebookError):
            name = (
                draft.name if draft.name in originals or not missing_names else missing_names.pop(0)
            )
            if name in originals:
                changes = {k: v for k, v in draft if v != getattr(originals[name], k)}
                fight = edits.set_sheet(fight, name, changes)
            else:
                fight = edits.add_at_position(fight, draft)
    for name in missing_names if drafts else ():
        with suppress(RulebookError):
            fight = fight.apply(edits.REMOVE, fighter=name)
    return fight


def _read_character(fight: Fight, request: Request, prefix: str) -> Character:
    controls = fight.game.character_controls.values()
    return fight.game.read_character(Form(prefix, controls, request.get_fields(prefix)).values)
