"""The "Teach with this" menu, which converts a view to another tool with the same setup."""

from collections.abc import Callable, Mapping

from rulebook.book.book import Book
from rulebook.book.links import Link, RollLink, SetupState
from rulebook.errors import LinkError, look_up
from rulebook.game.loaded_game import Setup
from rulebook.teaching.exercises import KINDS
from widgets.views.teaching import compare
from widgets.views.teaching.paper_link import ExercisesLink, PaperLink
from widgets.views.teaching.predict import PredictLink
from widgets.views.teaching.sample import SampleLink
from widgets.views.teaching.sweep import SweepLink


def get_setup_state(link: Link) -> SetupState | None:
    """Return the setup state of `link`, or `None` if it has none."""
    if isinstance(link, compare.CompareLink):
        return link.sides[0]
    if isinstance(link, PaperLink):
        return link.around
    return link if isinstance(link, SetupState) else None


def list_input_fields(link: Link, name: str) -> list[str]:
    """Return the form fields of the input `name`.

    In a comparison, these are the fields of all sides that have the first side's value.
    """
    if not isinstance(link, compare.CompareLink):
        return [f"input.{name}"]
    values = [side.inputs.get(name) for side in link.sides]
    return [f"input.{index}.{name}" for index, value in enumerate(values) if value == values[0]]


def has_same_setup(one: Link, other: Link) -> bool:
    """Return whether both links have the same action, inputs and rulings."""
    states = [get_setup_state(link) for link in (one, other)]
    first, second = (state and (state.action, state.inputs, state.rulings) for state in states)
    return first == second


def convert_to_tool_link(book: Book, link: Link, tool: str) -> Link:
    setup_state = get_setup_state(link)
    if setup_state is None:
        raise LinkError("This view is not about one action, so it cannot become that tool.")
    setup = book.set_up(setup_state.action, setup_state.inputs, setup_state.rulings)
    return look_up("tool", tool, _LINK_FACTORIES)(book, setup)


def _create_link_factory(model: type[Link]) -> Callable[[Book, Setup], Link]:
    return lambda book, setup: model(
        book=book.get_digest(setup.action.id), **dict(SetupState.from_setup(setup))
    )


def _create_exercises_link(book: Book, setup: Setup) -> Link:
    around = SetupState.from_setup(setup)
    return ExercisesLink(
        book=book.get_digest(around.action),
        subjects=(around.action,),
        around=around,
        kinds=tuple(KINDS),
        strict=True,
    )


_LINK_FACTORIES: Mapping[str, Callable[[Book, Setup], Link]] = {
    "roll": RollLink.create,
    "compare": compare.create_link,
    "sweep": _create_link_factory(SweepLink),
    "sample": _create_link_factory(SampleLink),
    "predict": _create_link_factory(PredictLink),
    "exercises": _create_exercises_link,
}
