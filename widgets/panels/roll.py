"""An action's panel as an ipywidget, with a trait for each input."""

from collections.abc import Iterable, Mapping
from typing import Any

import traitlets
from selectolax.lexbor import LexborHTMLParser

from rulebook.api import load, load_stock
from rulebook.book.book import Book, Playable
from rulebook.book.links import RollLink
from rulebook.engine.controls import Value
from rulebook.engine.results import Resolution
from rulebook.errors import InputError, OddsLimitError, RulebookError, RuleError
from rulebook.game.loaded_game import Setup
from widgets.panels.view import ViewWidget
from widgets.views.forms import Form
from widgets.views.messages import FieldValue, Reply
from widgets.views.roll.view import ENTRY_FIELDS
from widgets.views.teaching import teach_menu


class Panel(ViewWidget):
    """`result` is the displayed `Resolution`, or `None`. An input change discards rolled dice."""

    result = traitlets.Instance(Resolution, allow_none=True, read_only=True)

    def __init__(self, book: Book, setup: Setup, result: Resolution | None) -> None:
        self._subject = setup.action.subject
        self._controls = setup.game.get_controls(setup.action)
        self._inputs: Mapping[str, Value] = {}
        self._is_showing_error = False
        super().__init__(book, RollLink.create(book, setup, result))
        self._input_by_trait = {_get_trait_name(name): name for name in setup.inputs}
        traits = {
            trait: self._create_trait(n, setup.inputs[n])
            for trait, n in self._input_by_trait.items()
        }
        self.add_traits(**traits)
        self._inputs = setup.inputs
        for trait in traits:
            self.observe(self._handle_input_change, names=trait)

    def roll(self) -> Resolution | None:
        """Press Roll."""
        self.press("roll")
        return self.result

    def _create_trait(self, name: str, default: Value) -> traitlets.TraitType[Any, Any]:
        return _InputTrait(default, help=self._controls[name].help).tag(sync=True)

    def _read_input(self, name: str, value: object) -> Value:
        try:
            parsed = self._controls[name].read(value)
        except InputError:
            # A linked slider has no cell in which to show the error.
            self._submit_input(name, str(value))
            self._is_showing_error = True
            raise
        if self._is_showing_error:
            self._is_showing_error = False
            self._send_request(self._read_entry_fields())
        return parsed

    def _handle_input_change(self, change: Mapping[str, Any]) -> None:
        name, value = self._input_by_trait[change["name"]], change["new"]
        if value != self._inputs[name]:
            raw_value = list(value) if isinstance(value, tuple) else str(value)
            self._submit_input(name, raw_value)

    def _submit_input(self, name: str, raw_value: FieldValue) -> None:
        reply = self._current_reply.projected or self._current_reply
        fields = dict.fromkeys(teach_menu.list_input_fields(reply.link, name), raw_value)
        self._send_request(self._read_entry_fields() | fields)

    def _read_entry_fields(self) -> dict[str, FieldValue]:
        """Return the dice entry fields, which a request from the browser would include."""
        inputs = LexborHTMLParser(self._current_reply.html).css("input[name]")
        return {
            name: node.attributes.get("value") or ""
            for node in inputs
            if (name := node.attributes["name"]) in ENTRY_FIELDS
        }

    def _sync_traits(self, reply: Reply) -> None:
        """Update the traits. `reply` may come from a teaching tool, even one on another action."""
        state = teach_menu.get_setup_state(reply.link)
        if self._inputs and state and self._book.action(state.action).subject == self._subject:
            self._inputs = state.inputs
            for name, value in self._inputs.items():
                if getattr(self, _get_trait_name(name)) != value:
                    setattr(self, _get_trait_name(name), value)
        self.set_trait("result", reply.value if isinstance(reply.value, Resolution) else None)


class _InputTrait(traitlets.TraitType[Value, object]):
    def validate(self, panel: Panel, value: object) -> Value:
        assert self.name is not None
        return panel._read_input(panel._input_by_trait[self.name], value)


def _get_trait_name(name: str) -> str:
    """Append `_` to a name that a widget uses, such as `observe`. `focus` is safe to shadow."""
    return f"{name}_" if hasattr(Panel, name) and name != "focus" else name


def panel(
    action: Playable,
    /,
    *,
    dice: Iterable[int] | str | None = None,
    seed: int | None = None,
    choices: Iterable[str] = (),
    rulings: Mapping[str, str] | None = None,
    **inputs: object,
) -> Panel:
    """A panel for an action, dice notation or a rule. With `dice` or a `seed`, it opens rolled."""
    book = load().add_function_rules(action)
    if book.function_rules:
        validate_function_rule(book, action, inputs)

    def roll_example(book: Book) -> Resolution | None:
        if dice is None and seed is None and not choices:
            return None
        return book.roll(action, dice=dice, seed=seed, choices=choices, rulings=rulings, **inputs)

    try:
        return Panel(book, book.set_up(action, inputs, rulings), roll_example(book))
    except RulebookError as error:
        if book.house is None:
            raise
        try:
            load_stock().set_up(action, inputs, rulings)
            roll_example(load_stock())
        except RulebookError:
            raise error from None
        # The example is valid in the stock book, so open it unrolled rather than fail the chapter.
        return Panel(
            book, book.set_up(action, _filter_valid_inputs(book, action, inputs), rulings), None
        )


def validate_function_rule(book: Book, action: Playable, inputs: Mapping[str, object]) -> None:
    """Raise a rule's `RuleError` in its author's cell. A panel would show only a notice."""
    refused = book.set_up(action, inputs).refusal_error
    if isinstance(refused, RuleError) and not isinstance(refused, OddsLimitError):
        raise refused


def _filter_valid_inputs(
    book: Book, action: Playable, inputs: Mapping[str, object]
) -> dict[str, Value]:
    form = Form("input", book.inputs(action).values(), inputs)
    return {name: f.value for name, f in form.fields.items() if name in inputs and not f.error}
