"""A reader's settings for a whole game: their character and their rulings.

The view only validates the values. The browser stores them, and `list_fills` tells the site's
script which panel fields they populate.
"""

from collections.abc import Mapping
from itertools import groupby
from typing import Literal, NotRequired, TypedDict

from pydantic_core import to_jsonable_python

from rulebook.book.book import Book
from rulebook.book.links import FightLink, Link, RollLink
from rulebook.catalogue.schema import Action, Penalty
from rulebook.engine.controls import Control, Value, Values
from rulebook.game.loaded_game import LoadedGame
from widgets.views.course.view import CourseLink
from widgets.views.forms import Form
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.switches import build_switch_form, get_changed_switches

Topic = Literal["character", "rulings"]

_CLEARED_MESSAGES = {
    "character": "Your character was cleared.",
    "rulings": "Your switches were cleared.",
}

_FEATURE_NAMES = {"character": "character sheet", "rulings": "switchable rulings"}


class SheetLink(Link):
    kind: Literal["sheet"] = "sheet"
    game: str
    topic: Topic
    values: dict[str, Value]

    def get_subjects(self) -> tuple[str, ...]:
        return (self.game,)

    @property
    def key(self) -> str:
        return get_sheet_key(self.topic, self.game)


class Fill(TypedDict):
    """Sets a panel's `field` to the best of `names` on `sheet`, or else to `usual`.

    If `cases` is present, it gives the names for each value of the field `deciding`.
    """

    sheet: str
    names: tuple[str, ...]
    field: str
    usual: Value
    deciding: NotRequired[str]
    cases: NotRequired[dict[str, tuple[str, ...]]]


def get_sheet_key(topic: Topic, game_id: str) -> str:
    return f"{topic}/{game_id}"


def get_controls(game: LoadedGame, topic: Topic) -> Mapping[str, Control]:
    """Return the sheet's controls.

    Each character value reuses the panel or fight control that has the shortest label.
    """
    if topic == "rulings":
        return game.switches
    forms = [*map(game.get_controls, game.data.actions.values()), game.character_controls]
    return {
        name: min((form[name] for form in forms if name in form), key=lambda c: len(c.label))
        for name in game.data.about.sheet
    } | {control.name: control for control in game.character_model.sheet_controls}


def respond(book: Book, link: SheetLink, request: Request) -> Reply:
    game, is_cleared = book.get_game(link.game), request.verb == "clear"
    game.require_feature(get_controls(game, link.topic), _FEATURE_NAMES[link.topic])
    saved = {} if is_cleared else _read_saved_values(link, request)
    changed = {} if is_cleared else _read_changed_values(game, link, request)
    form = _build_form(game, link.topic, saved | changed)
    should_save = not form.errors and (bool(changed) or request.verb == "save")
    if should_save:
        # Omit switches at their default, so that a later house's default applies.
        saved = dict(
            get_changed_switches(game, form.values) if link.topic == "rulings" else form.values
        )
    new_link = (
        link
        if form.errors
        else link.replace_digest(book).model_copy(update={"values": form.values})
    )
    html = render(
        f"reference/{link.topic}.html",
        data=game.data,
        form=form,
        key=link.key,
        saved=bool(saved) and (should_save or link.key in request.stored),
        penalties=[]
        if form.errors or link.topic == "rulings"
        else _group_by_penalty(game, form.values),
        state=new_link.pack(),
    )
    return Reply(
        html,
        " ".join(form.errors),
        new_link,
        form.values,
        store={link.key: to_jsonable_python(saved) or None} if should_save or is_cleared else {},
        erased=_CLEARED_MESSAGES[link.topic]
        if is_cleared and _read_saved_values(link, request)
        else "",
    )


def _build_form(game: LoadedGame, topic: Topic, raw_values: Mapping[str, object]) -> Form:
    if topic == "rulings":
        return build_switch_form(game, "sheet", raw_values)
    return Form("sheet", get_controls(game, topic).values(), raw_values)


def _read_saved_values(link: SheetLink, request: Request) -> dict[str, object]:
    """Fall back to `link.values`, because a request from Python has no browser storage."""
    saved = request.stored.get(link.key, link.values)
    return dict(saved) if isinstance(saved, dict) else {}


def _read_changed_values(game: LoadedGame, link: SheetLink, request: Request) -> dict[str, object]:
    """Return only the edited values, so that changes saved by another tab are not overwritten."""
    raw_values, rendered = (
        request.get_fields("sheet"),
        _build_form(game, link.topic, link.values).values,
    )
    fields = _build_form(game, link.topic, raw_values).fields
    return {
        name: raw_values[name]
        for name, field in fields.items()
        if name in raw_values and (field.error or field.value != rendered[name])
    }


def _group_by_penalty(game: LoadedGame, sheet: Values) -> list[tuple[Penalty, list[Action]]]:
    """Group the actions that have requisites by their penalty for `sheet`, smallest first."""
    pairs = [(action.get_penalty(sheet), action) for action in game.data.actions.values()]
    ranked = sorted(((p, a) for p, a in pairs if p), key=lambda pair: (pair[0], pair[1].name))
    return [(p, [a for _, a in group]) for p, group in groupby(ranked, lambda pair: pair[0])]


def list_fills(book: Book, link: Mapping[str, object]) -> list[Fill]:
    """Return the fills for the unpacked `link`. A worked example has none."""
    match link["kind"]:
        case "roll":
            roll = RollLink.from_content(link)
            return [] if roll.faces or roll.choices else _list_roll_fills(book, roll)
        case "fight":
            fight = FightLink.from_content(link)
            game = book.get_scene_game(fight.scene)
            return [] if fight.moves else _list_switch_fills(game, "ruling", fight.rulings)
        case "course":
            course = CourseLink.from_content(link)
            game = book.get_game(course.game)
            return _list_switch_fills(game, "ruling", game.read_rulings(course.rulings))
        case "practice":
            game = book.get_game(str(link["game"]))
            return _list_switch_fills(game, "ruling", game.read_rulings(link["rulings"]))
        case "my-turn":
            game = book.get_scene_game(str(link["scene"]))
            return _list_switch_fills(game, "ruling", game.read_rulings({}))
        case "index" | "aid" | "matchups":
            games = [book.get_game(str(link["game"]))] if "game" in link else book.games.values()
            return [
                fill
                for game in games
                for fill in _list_switch_fills(game, f"ruling.{game.id}", game.read_rulings({}))
            ]
    return []


def _list_roll_fills(book: Book, roll: RollLink) -> list[Fill]:
    action = book.action(roll.action)
    game, character = book.get_game(action.game), get_sheet_key("character", action.game)
    filled = {
        name: Fill(sheet=character, names=names, field=f"input.{name}", usual=roll.inputs[name])
        for name, names in action.get_sheet_inputs(game.data.about.sheet).items()
        if name in roll.inputs
    }
    for name, (deciding, cases) in action.get_sheet_cases(game.data).items():
        filled[name] = Fill(
            sheet=character,
            names=cases[str(roll.inputs[deciding])],
            field=f"input.{name}",
            usual=roll.inputs[name],
            deciding=f"input.{deciding}",
            cases=dict(cases),
        )
    switches = {name: roll.rulings[name] for name in action.switches}
    return [*filled.values(), *_list_switch_fills(game, "ruling", switches)]


def _list_switch_fills(game: LoadedGame, prefix: str, defaults: Mapping[str, str]) -> list[Fill]:
    return [
        Fill(
            sheet=get_sheet_key("rulings", game.id),
            names=(name,),
            field=f"{prefix}.{name}",
            usual=option,
        )
        for name, option in defaults.items()
    ]
