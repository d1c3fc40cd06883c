"""The teaching tools as ipywidgets. Each takes inputs and `rulings` as `panel` does."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import traitlets

from rulebook.api import load
from rulebook.book.book import Book, Playable
from rulebook.book.links import Link, SetupState
from rulebook.catalogue.schema import Action
from rulebook.engine.controls import Number, read_values
from rulebook.engine.dice_source import read_seed
from rulebook.engine.notation.tokens import looks_like_dice
from rulebook.engine.results import Fact
from rulebook.errors import InputError, look_up
from rulebook.game.estimated_odds import find_refusal_error
from rulebook.game.loaded_game import Setup
from rulebook.game.rule import Rule
from rulebook.teaching import sweeping
from rulebook.teaching.exercises import KINDS, Syllabus
from rulebook.teaching.measures import collect_measures, find_measure
from rulebook.text import quote_value
from widgets.panels.roll import Panel, panel
from widgets.panels.view import ViewWidget
from widgets.views.messages import Reply
from widgets.views.roll import view
from widgets.views.teaching import paper_link as papers
from widgets.views.teaching.clocks import ClocksLink
from widgets.views.teaching.compare import LETTERS, MIN_SIDE_COUNT, CompareLink
from widgets.views.teaching.predict import PredictLink
from widgets.views.teaching.projector import ENTER_AS_SHOWN
from widgets.views.teaching.sample import TIMES_CONTROL, SampleLink, roll_batch
from widgets.views.teaching.sweep import EVERY_OUTCOME, SweepLink

Rulings = Mapping[str, str] | None
Side = Playable | tuple[Playable, Mapping[str, object]]


class Tool(ViewWidget):
    """`value` holds the displayed data. Each factory function documents its format."""

    value = traitlets.Any(read_only=True)

    def _sync_traits(self, reply: Reply) -> None:
        self.set_trait("value", reply.value)


class SweepTool(Tool):
    def to_rows(self) -> list[dict[str, object]]:
        """Return a row for each point, for `pandas.DataFrame`: the input, then each measure drawn.

        A measure is a float, or `None` where the action is not allowed.
        """
        link = (self._current_reply.projected or self._current_reply).link
        if not isinstance(link, SweepLink) or self.value is None:
            raise InputError("sweep", "This widget shows no sweep now, so it has no rows.")
        rows: dict[object, dict[str, object]] = {}
        for measure_id, amounts in self.value.items():
            column = f"{measure_id}_result" if measure_id == link.vary else measure_id
            for value, amount in amounts.items():
                row = rows.setdefault(value, {link.vary: value})
                row[column] = None if amount is None else float(amount)
        return list(rows.values())


def compare(*sides: Side, by: str = "", rulings: Rulings = None, **inputs: object) -> Tool:
    """Two to four actions, each an id or `(id, inputs)`. Other `inputs` go to all that have them.

    `value` maps each measure to its amount for each side.
    """
    if not MIN_SIDE_COUNT <= len(sides) <= len(LETTERS):
        limits = f"{MIN_SIDE_COUNT} to {len(LETTERS)}"
        raise InputError("sides", f"Compare takes {limits} actions; got {len(sides)}.")
    pairs = [_read_side(side) for side in sides]
    book = load().add_function_rules(*(action for action, _ in pairs))
    input_names = {name: None for action, _ in pairs for name in book.inputs(action)}
    for name in inputs:
        look_up("input", name, input_names)
    ids = [(book.action(action).id, side_inputs) for action, side_inputs in pairs]
    setups = [
        book.set_up(
            action,
            {n: v for n, v in inputs.items() if n in book.inputs(action)} | side_inputs,
            rulings,
        )
        for action, side_inputs in ids
    ]
    states = tuple(map(SetupState.from_setup, setups))
    return Tool(
        book, CompareLink(book=book.digest, sides=states, measure=_resolve_measure_id(by, setups))
    )


def sweep(
    action: Playable,
    vary: str = "",
    /,
    *,
    of: str = "",
    between: Sequence[float] | None = None,
    rulings: Rulings = None,
    **inputs: object,
) -> SweepTool:
    """A measure as one input varies `between` two values; a third is the step.

    `value` maps each measure drawn to `{input value: amount}`. `to_rows()` gives floats.
    """
    book = load().add_function_rules(action)
    setup = book.set_up(action, inputs, rulings)
    controls = sweeping.get_sweepable_controls(setup)
    if not controls:
        raise InputError(
            "vary",
            f"{setup.action.name} has no input to vary. "
            "To vary dice, give a @rulebook.rule a parameter for them.",
        )
    control = look_up("input to vary", vary or sweeping.get_default_input(setup), controls)
    span = None
    if isinstance(control, Number):
        span = (
            sweeping.get_default_span(setup, control)
            if between is None
            else _parse_span(control, between)
        )
    elif between is not None:
        raise InputError("between", f"{control.name} is not a number, so it takes no span.")
    points = sweeping.sweep_input(setup, control.name, sweeping.list_values(control, span))
    measure = of
    if of != EVERY_OUTCOME:
        if not any(point.odds for point in points) and (
            error := find_refusal_error(points[0].setup)
        ):
            raise error
        odds_by_setup = sweeping.get_odds_by_setup(points)
        measures = collect_measures(odds_by_setup, odds_by_setup.__getitem__)
        measure = find_measure(of, measures).id if of else ""
    link = _create_link(book, SweepLink, setup, vary=control.name, span=span, measure=measure)
    return SweepTool(book, link)


def sample(
    action: Playable,
    /,
    *,
    times: int = 0,
    seed: int | None = None,
    rulings: Rulings = None,
    **inputs: object,
) -> Tool:
    """Count rolls against the odds, starting with `times` rolls. `value` is the `Sample`."""
    book = load().add_function_rules(action)
    setup = book.set_up(action, inputs, rulings)
    link = SampleLink(book=book.digest, **dict(SetupState.from_setup(setup)), seed=read_seed(seed))
    remaining = int(TIMES_CONTROL.read(times)) if times else 0
    while remaining:
        link, remaining = roll_batch(link, setup, remaining)
    return Tool(book, link)


def predict(
    action: Playable, /, *, of: str = "", rulings: Rulings = None, **inputs: object
) -> Tool:
    """Asks for a guess at a measure before it shows the odds. `value` is `None` until then."""
    book = load().add_function_rules(action)
    setup = book.set_up(action, inputs, rulings)
    return Tool(
        book, _create_link(book, PredictLink, setup, measure=_resolve_measure_id(of, [setup]))
    )


def show_me(
    action: Playable,
    what: str,
    value: Fact | None = None,
    /,
    *,
    rulings: Rulings = None,
    **inputs: Any,
) -> Panel:
    """A panel that opens on dice which give an outcome, or which give a fact this `value`."""
    widget = panel(action, rulings=rulings, **inputs)
    setup = load().set_up(action, inputs, rulings)
    fact, value = ("outcome", what) if value is None else (what, value)
    widget.press(view.build_show_press(setup, fact, value))
    return widget


def exercises(
    *subjects: Playable, length: int = 4, kinds: Iterable[str] | None = None, seed: int = 1
) -> Tool:
    """Marked questions on these actions, scenes or games. `value` holds each `Exercise`."""
    return _create_paper_tool(papers.ExercisesLink, subjects, length, kinds, seed)


def worksheet(
    *subjects: Playable,
    length: int = 8,
    kinds: Iterable[str] | None = None,
    seed: int = 1,
    key: bool = False,
) -> Tool:
    """The same questions as `exercises` gives, to print; or their `key`."""
    return _create_paper_tool(papers.WorksheetLink, subjects, length, kinds, seed, key=bool(key))


def class_results() -> Tool:
    """Counts pasted result codes. `value` holds, by title, how many missed each question."""
    book = load()
    return Tool(book, papers.ClassLink(book=book.digest))


def clocks(beat: str = "") -> Tool:
    """One scene in every game, side by side. `value` maps each game to its `Fight`."""
    book = load()
    return Tool(book, ClocksLink(book=book.digest, beat=str(beat)))


def projector[Shown: ViewWidget](widget: Shown, /) -> Shown:
    """Any panel, fight or tool, in large type and with a QR code of its link."""
    if not isinstance(widget, ViewWidget):
        example = 'projector(panel("game/action"))'
        raise InputError(
            "shown", f"projector takes a widget, as in {example}; got {quote_value(widget)}."
        )
    widget.press(ENTER_AS_SHOWN)
    return widget


def _create_link(book: Book, model: type[Link], setup: Setup, **link_fields: Any) -> Link:
    return model(book=book.digest, **dict(SetupState.from_setup(setup)), **link_fields)


def _resolve_measure_id(name: str, setups: list[Setup]) -> str:
    legal = [setup for setup in setups if not find_refusal_error(setup)]
    if not legal and (error := find_refusal_error(setups[0])):
        raise error
    return find_measure(name, collect_measures(legal)).id if name else ""


def _read_side(side: object) -> tuple[Playable, dict[str, object]]:
    match side:
        case str() | Action() | Rule():
            return side, {}
        case (str() | Action() | Rule() as action, Mapping() as inputs):
            return action, dict(inputs)
    if callable(side):
        raise InputError("sides", "To play a function, write @rulebook.rule above its def.")
    raise InputError(
        "sides",
        f"A side is an action's id or (id, inputs), where dice or a rule may stand for the id; "
        f"got {quote_value(side)}.",
    )


def _parse_span(control: Number, between: object) -> sweeping.Span:
    if not isinstance(between, list | tuple) or len(between) not in (2, 3):
        expected = "(from, to) or (from, to, step)"
        raise InputError("between", f"between must be {expected}; got {quote_value(between)}.")
    return sweeping.read_span(control, between)


def _create_paper_tool(
    model: type[papers.PaperLink],
    playables: tuple[Playable, ...],
    length: int,
    kinds: Iterable[str] | None,
    seed: int,
    **link_fields: Any,
) -> Tool:
    book = load().add_function_rules(*playables)
    subjects = tuple(
        book.action(s).id if isinstance(s, Action) or callable(s) or looks_like_dice(str(s)) else s
        for s in playables
    )
    Syllabus.from_subjects(book, subjects)  # Raises a specific error for an unknown subject.
    raw_values = {"length": length, "seed": seed, "kinds": tuple(KINDS) if kinds is None else kinds}
    settings = read_values(papers.SETTING_CONTROLS, raw_values)
    return Tool(
        book, model(book=book.digest, subjects=subjects, strict=True, **settings, **link_fields)
    )
