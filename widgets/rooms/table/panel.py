"""The view model of a shared fight, for one participant."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Option
from rulebook.errors import RefusedError, RulebookError, require
from rulebook.fight.fight import Fight
from rulebook.game.fight_rules import GM
from rulebook.text import format_list
from widgets.rooms.room import Participant
from widgets.rooms.table import seats
from widgets.rooms.table.editor import TableEditor
from widgets.rooms.table.known_fight import BLOCKED_MESSAGE, build_known_fight
from widgets.views.fight.panel import MAX_PARTNER_MOVE_COUNT, FightPanel
from widgets.views.messages import Request
from widgets.views.story import StoryLine, Viewer, build_story, get_hidden_names, mentions_name


@dataclass(kw_only=True)
class TablePanel(FightPanel):
    """`players` maps a fighter's name to its player. The sparring partner plays the others."""

    participant: Participant
    players: Mapping[str, Participant]
    link_revision: int

    def __post_init__(self) -> None:
        self.forecasts = self.forecast_fight is not None

    def select_move(self, move_id: str, raw_values: Mapping[str, object]) -> Option:
        require(self.own_names, "You are watching. Take a fighter to play.")
        if all(option.id != move_id for option in self.options):
            raise RefusedError(f"That move is not yours to make. {self.turn_text}")
        return super().select_move(move_id, raw_values)

    def create_editor(self, request: Request) -> TableEditor:
        return TableEditor(self.fight, request, self.viewer)

    def is_partner_controlled(self, name: str | None) -> bool:
        return self.fight.side_of(name) is not None and name not in self.players

    def redact_fight(self, fight: Fight) -> Fight:
        """The actual fight's destinations omit hidden fighters' squares, and so locate them."""
        return build_known_fight(fight, get_hidden_names(fight, self.viewer)) or fight

    def redact_refusal(self, message: str) -> str:
        """Return the picked move's refusal in the known fight, since `message` may locate a foe."""
        move = self.picked_move
        if move is None or not self.hidden_names:
            return self.redact_text(message, BLOCKED_MESSAGE)
        try:
            if known_fight := build_known_fight(self.fight, self.hidden_names):
                known_fight.play(move.id, move.params, DiceSource(rng=Random()))
        except RulebookError as error:
            return str(error)
        return BLOCKED_MESSAGE

    def redact_text(self, text: str, replacement: str = "") -> str:
        """Return `replacement` if `text` names a fighter that is hidden from the participant."""
        return replacement if mentions_name(text, self.hidden_names) else text

    @cached_property
    def position_key(self) -> int:
        """A checksum of the moves would let a participant test guesses at the hidden ones."""
        return self.link_revision

    @property
    def is_choosing(self) -> bool:
        return self.is_own_turn or any(not option.closed for option in self.options)

    @property
    def viewer(self) -> Viewer:
        return seats.get_viewer(self.fight, self.participant)

    @property
    def hidden_names(self) -> frozenset[str]:
        return get_hidden_names(self.fight, self.viewer)

    @cached_property
    def forecast_fight(self) -> Fight | None:
        """`None` also if all enemies are hidden, because the fight without them has ended."""
        if not self.hidden_names:
            return self.fight
        if self.fight.actor in self.hidden_names:
            return None
        fight = build_known_fight(self.fight, self.hidden_names)
        return fight if fight and fight.rules.get_turn(fight.state).actor else None

    @property
    def own_names(self) -> list[str]:
        return [name for name, player in self.players.items() if player.id == self.participant.id]

    @property
    def is_own_turn(self) -> bool:
        """Any player may make a move of the GM, such as initiative."""
        return bool(self.own_names) and self.fight.actor in (GM, *self.own_names)

    @cached_property
    def options(self) -> list[Option]:
        own_names, is_own_turn = self.own_names, self.is_own_turn
        return [
            replace(option, closed=BLOCKED_MESSAGE)
            if mentions_name(option.closed or "", self.hidden_names)
            else option
            for option in self.known_options
            if (option.who in own_names if option.who else is_own_turn)
        ]

    @cached_property
    def recent_lines(self) -> list[StoryLine]:
        """The participant's last move and all later ones; for a spectator, any player's."""
        log, names = self.fight.log, self.own_names or self.players
        recent = range(max(len(log) - MAX_PARTNER_MOVE_COUNT, 0), len(log))
        start = max((index for index in recent if log[index].actor in names), default=recent.start)
        return build_story(self.fight, self.revealed, start, self.viewer)

    @property
    def mover(self) -> str | None:
        return "The other side" if self.fight.actor in self.hidden_names else self.fight.actor

    @property
    def turn_text(self) -> str:
        text = super().turn_text
        if self.is_own_turn:
            return f"Your turn: {text}"
        player = self.players.get(self.mover or "")
        if player is None:
            return text
        label = "the room’s owner" if player.is_owner and not player.name else player.label
        return f"Waiting for {label}: {text}"

    @property
    def turn_heading(self) -> str:
        return self.turn_text

    @property
    def turn_reason(self) -> str:
        return "" if self.mover != self.fight.actor else self.redact_text(self.fight.why)

    @property
    def role_text(self) -> str:
        return f"You play {format_list(self.own_names)}" if self.own_names else "You are watching"

    @property
    def can_hint(self) -> bool:
        return self.fight.actor in self.own_names

    @property
    def can_reveal(self) -> bool:
        return False

    @property
    def can_copy(self) -> bool:
        """A link holds every fighter and every die, so it must wait until none is secret."""
        has_veiled_roll = any(entry.resolution.veiled for entry in self.fight.log)
        has_secret = seats.may_have_hidden_fighter(self.fight, self.participant, self.viewer)
        return self.fight.over or not (has_secret or has_veiled_roll)
