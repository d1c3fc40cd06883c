"""An action's inputs and rulings as a form, for any view that lets the reader set them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from rulebook.book.book import Book
from rulebook.book.links import SetupState
from rulebook.catalogue.schema import Action
from rulebook.errors import RefusedError
from rulebook.game.estimated_odds import (
    EstimatedOdds,
    find_estimate,
    find_refusal_error,
    get_assumption,
)
from rulebook.game.loaded_game import Setup
from widgets.views.forms import Field, Form
from widgets.views.messages import Request
from widgets.views.switches import build_switch_form


@dataclass
class SetupForm:
    setup: Setup
    inputs: Form
    rulings: Form

    @classmethod
    def from_request(
        cls, book: Book, saved: SetupState, request: Request, suffix: str = ""
    ) -> Self:
        """Overlay the fields of `request` on `saved`.

        `suffix` distinguishes the forms of a view.
        """
        action = book.action(saved.action)
        game = book.get_game(action.game)
        controls, prefix = game.get_controls(action).values(), f"input{suffix}"
        raw_values: Mapping[str, object] = saved.inputs | request.get_fields(prefix)
        inputs = Form(prefix, controls, raw_values)
        before = inputs.values
        if before != saved.inputs:
            before = Form(prefix, controls, saved.inputs).values
        # An input at its dependent default is updated when that default changes.
        old, new = (
            game.compute_defaults(action, before),
            game.compute_defaults(action, inputs.values),
        )
        updated_defaults = {
            name: new[name]
            for name, value in inputs.values.items()
            if value == before[name] == old[name] != new[name] and not inputs.fields[name].error
        }
        if updated_defaults:
            inputs = Form(prefix, controls, {**raw_values, **updated_defaults})
        raw_rulings = saved.rulings | request.get_fields(f"ruling{suffix}")
        rulings = build_switch_form(game, f"ruling{suffix}", raw_rulings)
        return cls(game.set_up(action, inputs.values, rulings.values), inputs, rulings)

    @property
    def setup_state(self) -> SetupState:
        return SetupState.from_setup(self.setup)

    @property
    def cost(self) -> str:
        return self.switched_action.cost

    @property
    def switched_action(self) -> Action:
        """The entry with its cost and effect under the form's switches."""
        return self.setup.game.apply_rulings(self.setup.action, self.setup.rulings)

    @property
    def errors(self) -> list[str]:
        return self.inputs.errors + self.rulings.errors

    @property
    def refusal_error(self) -> RefusedError | None:
        return find_refusal_error(self.setup)

    @property
    def estimate(self) -> EstimatedOdds | None:
        return None if self.errors else find_estimate(self.setup)

    @property
    def blocking_error(self) -> str:
        """The reason that there are no odds: a form error or a refusal. Otherwise ""."""
        if self.errors or self.refusal_error is None:
            return " ".join(self.errors)
        return f"{self.refusal_error.heading} {self.refusal_error}"

    @property
    def assumption(self) -> str:
        """The sentence that states which choices the odds assume, or ""."""
        return "" if self.errors else get_assumption(self.setup)

    @property
    def shown(self) -> list[Field]:
        unused = self.setup.unused_inputs
        return [f for f in self.inputs if f.error or f.control.name not in unused]

    @property
    def main(self) -> list[Field]:
        visible = self.shown
        return [f for name in self.setup.action.main for f in visible if f.control.name == name]

    @property
    def collapsed_fields(self) -> list[Field]:
        switches = [self.rulings.fields[name] for name in self.setup.action.switches]
        return [f for f in self.shown if f.control.name not in self.setup.action.main] + switches

    @property
    def changed(self) -> list[Field]:
        """The collapsed fields that differ from their defaults, which must stay visible."""
        chosen = [self.inputs.fields[name] for name in self.setup.non_default_inputs]
        switched = [f for f in self.rulings if f.value != f.control.default]
        return [f for f in self.collapsed_fields if f in chosen + switched]
