"""The optional policy of a fight: the sparring partner's moves, and the hints."""

from collections.abc import Mapping
from typing import Any

from rulebook.engine.results import Choice, Option
from rulebook.game.fight_config import BaseFightConfig
from rulebook.game.moves import Hint, Move


class FightPolicy[Config: BaseFightConfig[Any, Any], State]:
    """By default, selects the first open move or option, and suggests what it would select."""

    def __init__(self, config: Config) -> None:
        self.config = config

    def choose_move(self, state: State, options: Mapping[str, Option]) -> Move:
        """Return the sparring partner's move from the open `options`, by priority, not search.

        Each option is evaluated on its first lookup, so look up few.
        """
        return Move(next(iter(options)))

    def choose_option(self, state: State, choice: Choice) -> str:
        """Return the id of the sparring partner's answer to `choice`."""
        return choice.open[0].id

    def suggest_move(self, state: State, options: Mapping[str, Option]) -> Hint:
        """Return a move at least as good as `choose_move`, from what the actor can see."""
        move = self.choose_move(state, options)
        return _create_hint(move, options[move.id])

    def suggest_option(self, state: State, choice: Choice) -> Hint:
        answer = self.choose_option(state, choice)
        return _create_hint(Move(answer), next(o for o in choice.options if o.id == answer))


def _create_hint(move: Move, option: Option) -> Hint:
    return Hint(move, option.help or f"{option.label} serves best here.")
