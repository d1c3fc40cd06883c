"""The view model of the moves table: its rows, their targets, and the picked row."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from rulebook.engine.controls import Control, Pick, get_defaults
from rulebook.engine.results import Option
from rulebook.engine.rolling import get_open_option
from rulebook.game.fight_rules import GM
from rulebook.game.moves import Move
from rulebook.text import format_list
from widgets.views.fight.menu import END_TURN, TARGET, Menu, build_menu, can_target, get_target_pick
from widgets.views.fight.panel import FightPanel
from widgets.views.forms import Field
from widgets.views.story import get_hidden_names


@dataclass
class MoveTable:
    """It caches its rows and targets, so create a new one after `panel.fight` changes."""

    panel: FightPanel

    @cached_property
    def menu(self) -> Menu:
        """The selected tab, which always lists the picked move."""
        panel = self.panel
        fight = panel.forecast_fight or panel.fight
        menu = build_menu(fight, panel.options, panel.tab, self.selected_target)
        if panel.picked and not any(map(self.is_picked, menu.rows)):
            return menu._replace(rows=[panel.picked, *menu.rows])
        return menu

    @cached_property
    def target_names(self) -> frozenset[str]:
        """The fighters that the reader may tap: visible opponents, and whoever a move reaches."""
        panel, fight = self.panel, self.panel.fight
        if not panel.is_choosing or fight.actor == GM:
            return frozenset()
        side = fight.side_of(fight.actor)
        names = (
            fighter.name
            for fighter in fight.rules.get_fighters(fight.state)
            if fighter.side != side or any(can_target(o, fighter.name) for o in panel.options)
        )
        return frozenset(names) - get_hidden_names(fight, None if panel.revealed else panel.viewer)

    @property
    def selected_target(self) -> str | None:
        target = self.panel.target
        return target if target and target in self.target_names else None

    @cached_property
    def column_target(self) -> str | None:
        """The target that the table's heading names, if one of its rows has it."""
        has_row = any(self.get_row_target(row) == self._target for row in self.menu.rows)
        return self._target if has_row else None

    @property
    def end_turn_option(self) -> Option | None:
        return next((option for option in self.panel.options if option.id == END_TURN), None)

    @property
    def end_turn_question(self) -> str:
        """The confirmation that the picked End turn needs, or "" if it needs none."""
        panel, guide = self.panel, self.panel.fight.rules.guide
        if panel.picked is None or panel.picked.id != END_TURN:
            return ""
        attack = next((o for o in panel.options if not o.closed and guide.is_attack(o)), None)
        if attack is None:
            return ""
        return f"{panel.mover} has an attack left: {attack.label}. End the turn without it?"

    def is_picked(self, option: Option) -> bool:
        return self.panel.picked is not None and self.panel.picked.id == option.id

    def get_row_params(self, move_id: str) -> dict[str, str]:
        """Return the table's target as a parameter, if the move `move_id` can reach it."""
        target = self._target
        is_reached = any(o.id == move_id and can_target(o, target) for o in self.panel.options)
        return {TARGET: target} if target and is_reached else {}

    def get_row_target(self, option: Option) -> str | None:
        """Return the name of the fighter, or the label of the object, that the row targets."""
        pick = get_target_pick(option)
        if pick is None:
            return None
        target = str(self._get_row_values(option).get(TARGET))
        return target if self.panel.fight.side_of(target) else pick.options.get(target)

    def get_row_move(self, index_text: str) -> Move | None:
        """Return the move of the row whose index in `known_options` is `index_text`."""
        panel = self.panel
        open_ids = {str(panel.option_indices[o.id]): o.id for o in panel.options if not o.closed}
        if index_text not in open_ids:
            return None
        option = get_open_option(open_ids[index_text], panel.known_options)
        form, _ = panel.build_param_form(option, self.get_row_params(option.id))
        return Move(option.id, form.values)

    def get_row_digest(self, option: Option) -> str:
        """Return a key that changes whenever the forecast in the row of `option` may change."""
        board_field = self.panel.on_board if self.is_picked(option) else None
        has_destination = board_field is not None and board_field.control.name != TARGET
        key = (self.panel.position_key, option.id, self._get_row_values(option), has_destination)
        return f"{crc32(repr(key).encode()):x}"

    def format_play_label(self, option: Option) -> str:
        label, target = option.label, self.get_row_target(option)
        if target is None or target in label:
            return label
        return f"{label}: {target}" if " " in label else f"{label} {target}"

    def format_effect(self, option: Option) -> str:
        """Return the move's own help if it has one, and otherwise its action's effect."""
        fight = self.panel.fight
        action = fight.game.data.actions.get((option.action or "").partition("/")[2])
        if action is None or action.summary != option.help:
            return option.help
        return fight.game.apply_rulings(action, fight.rulings).effect

    def split_params(self) -> tuple[list[Field], list[Field]]:
        """Return the picked move's fields that need a choice: those shown, and those folded."""
        board_field = self.panel.on_board
        choices = [each for each in self.panel.params or () if not has_single_option(each.control)]
        shown = [each for each in choices if board_field is None or each is board_field]
        return shown, [each for each in choices if each not in shown]

    def format_announcement(self, verb: str) -> str:
        """Return the picked move, or the rows if `verb` changed them, or the panel's own text."""
        panel, picked = self.panel, self.panel.picked
        if panel.notices or panel.asking or panel.editor:
            return panel.announcement
        if picked:
            effect = f"{self.format_play_label(picked)}. {self.format_effect(picked)}"
            return self.end_turn_question or effect
        if verb in ("tab", "target", "expand") and self.menu.rows:
            heading = f"On {self.column_target}" if self.column_target else self.menu.tab
            return f"{heading}: {format_list(row.label for row in self.menu.rows)}."
        return panel.announcement

    @cached_property
    def _target(self) -> str | None:
        """The selected target, or else the default one of the first move that has a target."""
        picks = (get_target_pick(option) for option in self.panel.options if not option.closed)
        return self.selected_target or next((str(pick.default) for pick in picks if pick), None)

    def _get_row_values(self, option: Option) -> dict[str, object]:
        """The defaults are the redacted fight's, since a destination may locate a hidden foe."""
        if self.is_picked(option) and self.panel.params:
            return dict(self.panel.params.values)
        controls = next((o.params for o in self.panel.known_options if o.id == option.id), ())
        return {**get_defaults(controls), **self.get_row_params(option.id)}


def has_single_option(control: Control) -> bool:
    return type(control) is Pick and len(control.options) == 1
