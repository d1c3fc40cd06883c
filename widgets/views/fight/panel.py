"""The view model of a fight's template."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from zlib import crc32

from rulebook.catalogue.schema import Side
from rulebook.engine.controls import Pick
from rulebook.engine.results import Option
from rulebook.engine.rolling import get_open_option
from rulebook.fight.coaching.levels import NORMAL, Level
from rulebook.fight.fight import Fight
from rulebook.game.fight_rules import GM
from rulebook.game.move_guide import TurnResource
from rulebook.game.moves import Hint, Move
from widgets.views.editor.editor import SceneEditor
from widgets.views.fight.ladder import Ladder, Rung, get_rung
from widgets.views.forms import Field, Form
from widgets.views.messages import Request
from widgets.views.own_dice import DicePrompt
from widgets.views.story import StoryLine, Viewer, build_story, get_hidden_names

MAX_PARTNER_MOVE_COUNT = 60


@dataclass
class FightPanel:
    """`picked` is a move that still needs parameters or dice.

    `coaching` is what the coach shows instead of the moves: `hint`, or the key of an extra. `tab`
    and `target` are those that the reader last selected, which may no longer be offered.
    """

    fight: Fight
    reader: Side | None
    own_dice: bool
    revealed: bool
    forecasts: bool = True
    level: Level = NORMAL
    ladder: Ladder | None = None
    coaching: str = ""
    tab: str = ""
    target: str = ""
    erased: str = ""
    picked: Option | None = None
    params: Form | None = None
    asking: DicePrompt | None = None
    editor: SceneEditor | None = None
    notices: list[str] = field(default_factory=list)

    def __setattr__(self, name: str, value: object) -> None:
        """Discard the cached properties when `fight` changes, since they describe its position."""
        if name == "fight":
            for cached_name in vars(self).keys() - self.__dataclass_fields__.keys():
                delattr(self, cached_name)
        super().__setattr__(name, value)

    def read_selection(self, request: Request) -> None:
        """Set `tab` and `target` from the press, or else from the form."""
        self.tab = request.detail if request.verb == "tab" else request.get_text("tab")
        self.target = request.get_text("target")
        if request.verb == "target":
            self.tab, self.target = "", request.detail

    def select_move(self, move_id: str, raw_values: Mapping[str, object]) -> Option:
        """Open a move's form, limiting each parameter to values that suit the earlier ones."""
        self.picked = get_open_option(move_id, self.known_options)
        self.params, changed_labels = self.build_param_form(self.picked, raw_values)
        self.notices = [
            f"{label} was changed, to go with the choices before it." for label in changed_labels
        ]
        return self.picked

    def build_param_form(
        self, option: Option, raw_values: Mapping[str, object]
    ) -> tuple[Form, list[str]]:
        """Return the form, and the labels of the parameters whose value had to change."""
        form = Form("param", option.params, raw_values)
        if form.errors:
            return form, []
        controls = self.redact_fight(self.fight).params_for(option.id, form.values)
        fields = list(Form("param", controls, raw_values))
        valid_values = {each.control.name: each.value for each in fields if not each.error}
        changed_labels = [each.control.label for each in fields if each.error]
        return Form("param", controls, valid_values), changed_labels

    def create_editor(self, request: Request) -> SceneEditor:
        return SceneEditor(self.fight, request)

    def edit_scene(self, request: Request) -> None:
        """Apply `request` to the scene editor, which `cancel` closes."""
        editor = self.create_editor(request)
        editor.handle_request()
        self.fight, self.erased = editor.fight, editor.erased
        self.editor = None if request.verb == "cancel" else editor
        if editor.refusal and not self.editor:
            self.notices.append(f"A change was not made. {editor.refusal}")

    def get_option(self, move_id: str) -> Option:
        return self.known_options[self.option_indices[move_id]]

    @property
    def viewer(self) -> Viewer:
        """The side whose view of the board is drawn, or `None` to show everything."""
        return None if self.editor else self.reader

    def redact_fight(self, fight: Fight) -> Fight:
        """Return the fight whose controls the forms show. A room omits hidden fighters from it."""
        return fight

    def is_partner_controlled(self, name: str | None) -> bool:
        return self.reader is not None and self.fight.side_of(name) not in (None, self.reader)

    @cached_property
    def option_indices(self) -> dict[str, int]:
        """Each option's index in `known_options`, which identifies its forecast."""
        return {option.id: index for index, option in enumerate(self.known_options)}

    @cached_property
    def position_key(self) -> int:
        """A checksum of everything that a forecast depends on."""
        fight = self.fight
        moves = [(entry.move, entry.rolls) for entry in fight.log]
        return crc32(repr((fight.scene_id, fight.cast, fight.rulings, moves)).encode())

    @property
    def forecast_fight(self) -> Fight | None:
        """The fight from which forecasts are computed, or `None` if there may be none."""
        return self.fight

    @cached_property
    def known_options(self) -> tuple[Option, ...]:
        """The options of the redacted fight, whose controls the forms and the board show."""
        return self.redact_fight(self.fight).options()

    @cached_property
    def options(self) -> list[Option]:
        return [
            o
            for o in self.known_options
            if not self.is_partner_controlled(o.who or self.fight.actor)
        ]

    @property
    def is_choosing(self) -> bool:
        """Whether the reader is offered moves."""
        return bool(self.options) and not self.is_partner_controlled(self.fight.actor)

    @property
    def only_option(self) -> Option | None:
        """The GM's one move, such as initiative, which needs no table."""
        is_single = self.fight.actor == GM and len(self.options) == 1
        return self.options[0] if is_single and not self.options[0].params else None

    @cached_property
    def recent_lines(self) -> list[StoryLine]:
        """The reader's last move, and the sparring partner's moves after it."""
        log = self.fight.log
        recent = range(max(len(log) - MAX_PARTNER_MOVE_COUNT, 0), len(log))
        reader_indices = [
            index for index in recent if not self.is_partner_controlled(log[index].actor)
        ]
        return build_story(
            self.fight,
            self.revealed,
            reader_indices[-1] if reader_indices else recent.start,
            self.reader,
        )

    @property
    def mover(self) -> str | None:
        """The actor's name, or a placeholder if the actor is hidden from the reader."""
        is_visible = self.revealed or self.fight.actor not in get_hidden_names(
            self.fight, self.reader
        )
        return self.fight.actor if is_visible else "The other side"

    @property
    def turn_text(self) -> str:
        if self.fight.over:
            return "The fight is over."
        return f"{self.mover} {'chooses' if self.fight.pending else 'to move'}."

    @property
    def turn_reason(self) -> str:
        return self.fight.why

    @property
    def turn_heading(self) -> str:
        """It names the actor only if the reader plays several fighters."""
        fight = self.fight
        if not self.can_hint:
            if not self.only_option:
                return self.turn_text
            return "Before the round" if fight.log else "Before the fight"
        noun = "choice" if fight.pending else "turn" if fight.settled or self.resources else "move"
        own_count = sum(
            not self.is_partner_controlled(f.name) for f in fight.rules.get_fighters(fight.state)
        )
        return f"Your {noun}" if own_count == 1 else f"{self.mover}’s {noun}"

    @property
    def turn_detail(self) -> str:
        """`turn_reason`, without the sentence that `resources` replace."""
        return self.turn_reason.partition(". ")[2] if self.resources else self.turn_reason

    @cached_property
    def resources(self) -> list[TurnResource]:
        is_shown = self.can_hint and not self.fight.pending
        return self.fight.rules.guide.list_resources(self.fight.state) if is_shown else []

    @property
    def can_hint(self) -> bool:
        return self.fight.actor not in (None, GM) and not self.is_partner_controlled(
            self.fight.actor
        )

    @cached_property
    def hint(self) -> Hint:
        return self.redact_fight(self.fight).hint()

    @property
    def hint_label(self) -> str:
        """The suggested move's label, with its selected parameter values."""
        move = self.hint.move
        option = self.get_option(move.id)
        picks = (c for c in option.params if type(c) is Pick and len(c.options) > 1)
        picked = [c.options[c.read(move.params.get(c.name, c.default))] for c in picks]
        return f"{option.label} ({'; '.join(picked)})" if picked else option.label

    @property
    def picked_move(self) -> Move | None:
        """The selected or suggested move, if its parameters are valid for a forecast."""
        if self.coaching == "hint":
            return self.hint.move
        if self.picked and self.params and not self.params.errors:
            return Move(self.picked.id, self.params.values)
        return None

    @property
    def rung(self) -> Rung | None:
        return get_rung(self.fight, self.reader, self.level)

    @property
    def next_rung(self) -> Rung | None:
        if self.ladder is None or self.reader != "heroes":
            return None
        return self.ladder.find_next_rung(self.rung)

    @property
    def can_reveal(self) -> bool:
        return True

    @property
    def can_undo(self) -> bool:
        return any(not self.is_partner_controlled(entry.actor) for entry in self.fight.log)

    @property
    def has_reader_moved(self) -> bool:
        """Unlike `can_undo`, it ignores initiative and corrections."""
        actors = {entry.actor for entry in self.fight.log} - {GM}
        return not all(map(self.is_partner_controlled, actors))

    @property
    def on_board(self) -> Field | None:
        fields = self.params if self.params and not self.asking else ()
        return next((f for f in fields if isinstance(f.control, Pick) and f.control.on_board), None)

    @property
    def announcement(self) -> str:
        if self.notices:
            return " ".join(self.notices)
        if self.editor:
            return self.editor.announcement
        if self.asking:
            return self.asking.announcement
        if self.coaching:
            return f"Hint: {self.hint_label}. {self.hint.reason}" if self.coaching == "hint" else ""
        sentences = (
            sentence for line in self.recent_lines for sentence in (line.text, *line.effects)
        )
        return " ".join(dict.fromkeys([*sentences, self.turn_text, self.turn_reason]))
