"""Switchable rulings as form fields, and as the options stored in a link."""

from collections.abc import Mapping
from dataclasses import replace

from rulebook.game.loaded_game import LoadedGame
from widgets.views.forms import Form


def build_switch_form(game: LoadedGame, prefix: str, raw_values: Mapping[str, object]) -> Form:
    """Return a form in which each field's help explains its selected option."""
    chosen = Form(prefix, game.switches.values(), raw_values).values
    explained = (
        replace(switch, help=game.data.rulings[name].explain_option(str(chosen[name])))
        for name, switch in game.switches.items()
    )
    return Form(prefix, explained, raw_values)


def get_changed_switches(game: LoadedGame, raw_values: Mapping[str, object]) -> dict[str, str]:
    """Return the options that differ from the defaults, omitting invalid ones."""
    fields = Form("", game.switches.values(), raw_values)
    return {f.control.name: str(f.value) for f in fields if f.value != f.control.default}
