"""Reads the balance lab's form: the scene, the changes, and the options of the run."""

from dataclasses import replace

from rulebook.book.book import Book
from rulebook.book.loading import read_content
from rulebook.engine.controls import Control, Pick, Value
from rulebook.errors import RulebookError
from rulebook.house.settings import Setting
from rulebook.teaching.balance import CHANGE_LIMIT_MESSAGE, MAX_CHANGE_COUNT, get_lab
from widgets.views.balance.link import RUN_CONTROLS, BalanceLink
from widgets.views.forms import Field, Form
from widgets.views.messages import Request

REVERT = "revert"
_CHANGE_PREFIX = "change"


class BalanceForm:
    """`errors` block a run. `dropped_names` are the changes that the scene has no setting for."""

    def __init__(self, book: Book, link: BalanceLink, request: Request) -> None:
        self.scene_fields = _build_scene_fields(book, link, request)
        self.lab = get_lab(book, str(self.scene_fields[-1].value))
        stored_options = {control.name: getattr(link, control.name) for control in RUN_CONTROLS}
        self.run_form = Form("run", RUN_CONTROLS, stored_options | request.get_fields("run"))

        is_same_game = link.find_game_ids(book) == [self.lab.before.game.id]
        raw_values = {**link.changes, **request.get_fields(_CHANGE_PREFIX)} if is_same_game else {}
        if request.verb == REVERT:
            raw_values.pop(request.detail, None)
        settings = self.lab.settings
        self.dropped_names = [n for n in link.changes if not is_same_game or n not in settings]
        given_controls = (settings[name].control for name in raw_values if name in settings)
        given_form = Form(_CHANGE_PREFIX, given_controls, raw_values)
        self.changes: dict[str, Value] = {}
        for name, field in given_form.fields.items():
            # An invalid text retains the link's value, so that a typing error erases nothing.
            value = link.changes.get(name, field.value) if field.error else field.value
            if value != field.control.default and _is_valid(field.control, value):
                self.changes[name] = value

        self.entry_id = self._select_entry(link, request, given_form)
        shown = (s.control for s in settings.values() if s.entry_id == self.entry_id)
        self.entry_form = Form(_CHANGE_PREFIX, map(_add_previous_value, shown), raw_values)
        self.has_field_error = bool(given_form.errors or self.run_form.errors)
        self.house_error = "" if self.has_field_error else self._find_house_error()

    @property
    def errors(self) -> list[str]:
        errors = [*self.entry_form.errors, *self.run_form.errors, self.house_error]
        return list(filter(None, errors))

    @property
    def changed_settings(self) -> list[tuple[Setting, Value]]:
        return [(self.lab.settings[name], value) for name, value in self.changes.items()]

    @property
    def entries(self) -> dict[str, dict[str, str]]:
        """Each entry's label, by its section's label and its id."""
        sections: dict[str, dict[str, str]] = {}
        for setting in self.lab.settings.values():
            sections.setdefault(setting.section_label, {})[setting.entry_id] = setting.entry_label
        return sections

    def apply_to_link(self, link: BalanceLink) -> BalanceLink:
        """Return `link` with the form's values. An invalid option retains the link's value."""
        options = {name: f.value for name, f in self.run_form.fields.items() if not f.error}
        scene_id = self.lab.before.scene_id
        update = {"scene": scene_id, "changes": self.changes, "entry": self.entry_id, **options}
        return link.model_copy(update=update)

    def _select_entry(self, link: BalanceLink, request: Request, given_form: Form) -> str:
        """An entry with an invalid value stays selected, so that its message is visible."""
        settings = self.lab.settings
        entry_ids = {setting.entry_id for setting in settings.values()}
        candidates = (
            *(settings[field.control.name].entry_id for field in given_form if field.error),
            request.get_text("entry"),
            link.entry,
            *(settings[name].entry_id for name in self.changes),
        )
        return (
            next((key for key in candidates if key in entry_ids), "") or self.lab.default_entry_id
        )

    def _find_house_error(self) -> str:
        if len(self.changes) > MAX_CHANGE_COUNT:
            return CHANGE_LIMIT_MESSAGE
        try:
            if self.changes:
                self.lab.begin_changed_fight(self.changes)
        except RulebookError as error:
            return str(error)
        return ""


def _build_scene_fields(book: Book, link: BalanceLink, request: Request) -> list[Field]:
    """Return the pickers of the game and the scene. The other games are not loaded."""
    game = book.get_scene_game(link.scene)
    contents = {game_id: read_content(book.registry[game_id]) for game_id in book.games}
    game_names = {
        game_id: content["about"]["name"]
        for game_id, content in contents.items()
        if content.get("scenes") or game_id == game.id
    }
    if request.get_text("game") in game_names:
        game = book.games[request.get_text("game")]
    scene_names = {scene_id: scene.name for scene_id, scene in book.scenes(game.id).items()}
    candidates = (request.get_text("scene"), link.scene, *scene_names)
    scene_id = next(scene_id for scene_id in candidates if scene_id in scene_names)
    return [
        Field("game", Pick("Game", "", game_names), game.id),
        Field("scene", Pick("Scene", "", scene_names), scene_id),
    ]


def _add_previous_value(control: Control) -> Control:
    return replace(control, help=f"Before: {control.format_value(control.default)}")


def _is_valid(control: Control, value: Value) -> bool:
    return not Form("", [control], {control.name: value}).errors
