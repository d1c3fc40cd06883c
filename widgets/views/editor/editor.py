"""The scene editor. It applies each changed field and each press to the fight at once."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import ClassVar

from pydantic import JsonValue

from rulebook.catalogue.schema import SIDES, Character
from rulebook.engine.controls import Flag, Number, Text, Value
from rulebook.errors import RulebookError, look_up, require
from rulebook.fight.fight import Fight
from rulebook.game.moves import LogEntry
from rulebook.text import quote_value
from widgets.views.boards import Board
from widgets.views.editor import edits, migration
from widgets.views.editor.fighter_form import (
    POSITION_KEY,
    FighterField,
    FighterForm,
    build_fighter_fields,
)
from widgets.views.editor.history import History, Step
from widgets.views.editor.roster import Roster
from widgets.views.editor.terrain_form import TerrainForm
from widgets.views.forms import Form
from widgets.views.messages import Request
from widgets.views.story import Viewer
from widgets.views.switches import build_switch_form

_PARTY_NAME = Text("Party’s name", name="name", default="My party")
_RULING_MESSAGE = "That ruling would change moves that were already made. It waits for a new start."


class SceneEditor:
    """`status` describes the request's change, and `refusal` says why one failed.

    A room and My turn subclass it. A room's editor `is_shared`, and offers no rulings or parties.
    """

    is_shared: ClassVar[bool] = False

    def __init__(self, fight: Fight, request: Request) -> None:
        self.fight = fight
        self.status = self.refusal = self.erased = self.ruling_notice = ""
        self.store: dict[str, JsonValue] = {}
        self.roster = Roster(fight.game, request.stored)
        self.history = History.from_json(request.get_text("editor.history"), self.is_shared)
        self.party = Form("party", (_PARTY_NAME,), request.get_fields("party"))
        self.newcomer_key = self.roster.resolve_key(request.get_text("newcomer"))
        self._request = request
        self._requested_rulings = request.get_fields("ruling")
        self._tool_id, self._tool_values = (
            request.get_text("editor.tool"),
            request.get_fields("tool"),
        )
        self._subject_key = request.get_text("editor.subject")
        self._refused_fields: dict[str, tuple[str, str]] = {}

    @staticmethod
    def is_requested(request: Request) -> bool:
        is_open = "editor.subject" in request.fields or migration.has_stored_draft(request)
        return is_open or request.verb == "edit"

    @property
    def fighters(self) -> list[Character]:
        """The fighters that may be selected."""
        return list(edits.list_fighters(self.fight))

    @property
    def subject_index(self) -> int:
        return {str(index): index for index in range(len(self.fighters))}.get(self._subject_key, 0)

    @property
    def subject(self) -> Character:
        return self.fighters[self.subject_index]

    @property
    def is_editable(self) -> bool:
        return bool(self.fight.rules.editor and self.fight.settled and self.fighters)

    @property
    def can_remove(self) -> bool:
        return True

    @property
    def can_undo(self) -> bool:
        last_step = self.history.get_last_step(self.fight)
        return bool(self._refused_fields or last_step or self._find_earlier_fight())

    @property
    def announcement(self) -> str:
        return self.refusal or self.status or self.ruling_notice

    @property
    def rulings(self) -> Form:
        raw_values = {**self.fight.rulings, **self._requested_rulings}
        return build_switch_form(self.fight.game, "ruling", raw_values)

    def build_board(self, *, revealed: bool, viewer: Viewer = None) -> Board:
        """A tap uses the selected tool. With none, it selects a fighter or moves the subject."""
        board = Board(self.fight, revealed=revealed, reader=viewer)
        if not self.is_editable:
            return board
        if (terrain := self.build_terrain_form()).tool:
            return replace(board, picking=terrain.on_board)
        names = frozenset(fighter.name for fighter in self.fighters)
        picking = self.build_fighter_form().on_board
        return replace(board, picking=picking, target=self.subject.name, targets=names)

    def build_fighter_form(self) -> FighterForm:
        return FighterForm(self.build_fields(self.fight, self.subject.name), self._refused_fields)

    def build_terrain_form(self) -> TerrainForm:
        return TerrainForm(self.redact_fight(self.fight), self._tool_id, self._tool_values)

    def handle_request(self) -> None:
        """Apply the changed fields, and then the press."""
        request = self._request
        if migration.has_stored_draft(request):
            with self.report_refusal():
                self.commit_change(migration.apply_stored_draft(self.fight, request))
        changes = self.build_fighter_form().list_changes(request) if self.is_editable else []
        if request.verb == "undo":
            with self.report_refusal():
                # A value that is typed but not applied is the last change.
                if not changes:
                    self._undo_change()
                self.status, self._requested_rulings, self._tool_values = "Undone.", {}, {}
            return
        for key, raw_value in changes:
            self._set_field(key, raw_value)
        with self.report_refusal():
            if request.verb != "restart":
                self._switch_rulings()
            self._handle_press(request.verb, request.detail)

    def commit_change(self, after: Fight, before: Fight | None = None, key: str = "") -> None:
        """Make `after` the fight, as one step. `before` replaces the start of the last step."""
        start, advanced = before or self.fight, self.advance_fight(after)
        step = Step.from_change(start, advanced, key)
        if before:
            self.history.steps.pop()
        if not step.is_empty:
            self.history.push_step(step)
        elif not before and advanced.cast == start.cast:
            return
        texts = (entry.resolution.text for entry in after.log[step.shared_length :])
        self.status = (step.is_append_only and " ".join(texts)) or "The scene is changed."
        self.fight = advanced

    @contextmanager
    def report_refusal(self) -> Iterator[None]:
        try:
            yield
        except RulebookError as error:
            self.refusal = self.redact_refusal(str(error))

    def redact_fight(self, fight: Fight) -> Fight:
        """Return the fight from which the controls are built."""
        return fight

    def redact_refusal(self, message: str) -> str:
        return message

    def advance_fight(self, fight: Fight) -> Fight:
        """Return `fight` with the automatic moves that follow a change."""
        return fight

    def restart_fight(self, rulings: Mapping[str, str]) -> None:
        self.fight = edits.restart_fight(self.fight, rulings)
        self.erased = "The fight started again."

    def is_undoable(self, entry: LogEntry) -> bool:
        return edits.is_correction(entry)

    def build_fields(self, fight: Fight, name: str) -> dict[str, FighterField]:
        return build_fighter_fields(self.redact_fight(fight), name)

    def _set_field(self, key: str, raw_value: object, *, can_merge: bool = True) -> None:
        """Merge consecutive changes of one field, so that a half-typed value has no effect."""
        control = self.build_fields(self.fight, self.subject.name)[key].control
        (parsed,) = Form("", (control,), {control.name: raw_value})
        error = parsed.error
        if not error:
            try:
                self._set_value(key, parsed.value, can_merge and not isinstance(control, Flag))
            except RulebookError as refusal:
                error = self.redact_refusal(str(refusal))
        self.refusal = error or self.refusal
        if error and isinstance(control, Number | Text):
            self._refused_fields[key] = str(raw_value), error
        if error and isinstance(control, Text) and self._find_field_step(key):
            self._undo_change()

    def _find_field_step(self, key: str) -> Step | None:
        """Return the last step, if the subject's field `key` made it."""
        step = self.history.get_last_step(self.fight)
        return step if step and step.key == f"{self.subject_index} {key}" else None

    def _set_value(self, key: str, value: Value, can_merge: bool) -> None:
        index = edits.list_fighters(self.fight).index(self.subject)
        step_key = f"{self.subject_index} {key}" if can_merge else ""
        last_step = self._find_field_step(key) if can_merge else None
        before = last_step.revert_fight(self.fight) if last_step else None
        start = before or self.fight
        name = edits.list_fighters(start)[index].name
        _, control, set_value = self.build_fields(start, name)[key]
        after = start if value == control.default else set_value(start, name, value)
        self.commit_change(after, before, step_key)

    def _handle_press(self, verb: str, detail: str) -> None:
        if verb == "restart":
            self.restart_fight(self._read_rulings())
            self.history.steps, self._refused_fields, self.refusal = [], {}, ""
        elif verb == "delete-party":
            self._store_roster(self.roster.set_party(detail, None))
            self.erased = f"The party {quote_value(detail)} was deleted."
        elif self.is_editable:
            self._handle_edit(verb, detail)

    def _handle_edit(self, verb: str, detail: str) -> None:
        fight, name = self.fight, self.subject.name
        match verb:
            case "select" | "target":
                keys = {fighter.name: str(index) for index, fighter in enumerate(self.fighters)}
                self._select_fighter(detail if verb == "select" else keys.get(detail, ""))
                self.status = f"{self.subject.name} is selected."
            case "tool":
                self._tool_id, self._tool_values = detail, {}
            case "spot" | "correct":
                self._handle_board_press(detail if verb == "spot" else None)
            case "add":
                side = look_up("side", detail, {side: side for side in SIDES})
                character = self.roster.get_character(self.newcomer_key)
                self.commit_change(
                    edits.add_fighter(fight, character, side, self.redact_fight(fight))
                )
                self._select_fighter(str(len(self.fighters) - 1))
            case "replace":
                character = self.roster.get_character(self.newcomer_key)
                self.commit_change(edits.replace_fighter(fight, name, character))
                self.status = f"{self.subject.name} takes the place of {name}."
            case "remove" if self.can_remove:
                self.commit_change(fight.apply(edits.REMOVE, fighter=name))
                self._select_fighter("0")
            case "use-party":
                self.commit_change(edits.use_party(fight, self.roster.get_party(detail)))
                self._select_fighter("0")
                self.status = f"The party {quote_value(detail)} takes the heroes’ places."
            case "save-party":
                self._save_party()

    def _handle_board_press(self, spot: str | None) -> None:
        terrain = self.build_terrain_form()
        if terrain.tool:
            move = terrain.create_move(spot)
            self.commit_change(self.fight.apply(move))
            self._tool_values = terrain.get_retained_values()
        elif spot and self.build_fighter_form().on_board:
            self._set_field(POSITION_KEY, spot, can_merge=False)

    def _select_fighter(self, key: str) -> None:
        self._subject_key, self._tool_id, self._refused_fields = key, "", {}

    def _read_rulings(self) -> dict[str, str]:
        return {name: str(option) for name, option in self.rulings.values.items()}

    def _switch_rulings(self) -> None:
        if (rulings := self._read_rulings()) == self.fight.rulings:
            return
        if switched := edits.switch_rulings(self.fight, rulings):
            self.commit_change(switched)
        else:
            self.ruling_notice = _RULING_MESSAGE

    def _undo_change(self) -> None:
        if step := self.history.get_last_step(self.fight):
            self.fight = step.revert_fight(self.fight)
            self.history.steps.pop()
        else:
            self.fight = self._find_earlier_fight() or self.fight

    def _find_earlier_fight(self) -> Fight | None:
        """Return the fight without its last change, for one that is not in `history`."""
        log = self.fight.log
        for length in reversed(range(len(log))):
            if not self.is_undoable(log[length]):
                break
            if (earlier := self.advance_fight(self.fight.rewound(length))).log != log:
                return earlier
        return None

    def _save_party(self) -> None:
        """Save the heroes as a new fight would begin, without damage or spent gear."""
        require(not self.party.errors, " ".join(self.party.errors))
        name, start = (
            str(self.party.values["name"]),
            edits.restart_fight(self.fight, retains_setup=False),
        )
        heroes = tuple(f.to_values() for f in edits.list_fighters(start) if f.side == "heroes")
        is_replaced = self.roster.parties.get(name, heroes) != heroes
        self._store_roster(self.roster.set_party(name, heroes))
        self.status = "Saved in this browser."
        if is_replaced:
            self.erased = f"The earlier party {quote_value(name)} was replaced."

    def _store_roster(self, roster: Roster) -> None:
        self.roster, self.store = roster, {roster.parties_key: roster.stored[roster.parties_key]}
