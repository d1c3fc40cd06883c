"""Plays a house's version of a game at load time, to find errors before a session does.

One changed number can affect any rule of its game, so every action and scene is played.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

from rulebook.catalogue.house_changes import HOUSE_SUFFIX
from rulebook.catalogue.schema import Action
from rulebook.catalogue.validation import ValidationErrors
from rulebook.checkpoints import get_monitor, use_monitor
from rulebook.engine.controls import Control, Flag, Number, Pick, Value, Values
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.input_parsing import fold_case
from rulebook.errors import DataError, InputError, RefusedError, RulebookError
from rulebook.fight.fight import Fight
from rulebook.game.loaded_game import LoadedGame, Setup
from rulebook.house.step_marks import translate_house_errors

TIMEOUT_SECONDS = 2
"""The CPU time limit for one action's odds. A stock action takes tens of milliseconds."""

_MAX_MOVE_COUNT = 30
_EXHAUSTIVE_MOVE_COUNT = 4
_MAX_VARIATION_COUNT = 150
_MAX_SOLVED_OPTION_COUNT = 8
"""Applies to the options that a house adds to one input. The rest are only rolled."""

_HouseOption = tuple[str, str, Value]
"""The name of a rule, the name of one of its inputs, and a value that the house adds."""


class Check(NamedTuple):
    """One step of a dry run. A `RulebookError` from `run` is reported at `key_path`."""

    description: str
    key_path: tuple[str, ...]
    run: Callable[[], object]

    def find_error(self) -> str:
        try:
            with translate_house_errors():
                self.run()
        except RulebookError as error:
            return f"{self.description} fails. {error}"
        return ""


def check_game(house_game: LoadedGame, errors: ValidationErrors) -> None:
    """Add at most one error, since one invalid table would fail every action that reads it."""
    for check in generate_checks(house_game):
        if message := check.find_error():
            errors.add(check.key_path, message)
            return


def generate_checks(house_game: LoadedGame) -> Iterator[Check]:
    """Yield the steps of the dry run. The house's own actions precede the other actions."""
    house = house_game.data.house
    if house is None:
        return
    # Without its house the game marks no steps, which would double the work.
    game = LoadedGame(house_game.definition, house_game.data.model_copy(update={"house": None}))
    yield Check("Printing the tables", ("tables",), lambda: house_game.reference_tables)
    actions = game.data.actions if any(change.alters_rules for change in house.changes) else {}
    checked_options: set[_HouseOption] = set()
    for key in sorted(actions, key=lambda key: not house.get_changes("actions", key)):
        action, is_changed = actions[key], bool(house.get_changes("actions", key))
        run = partial(_check_action, game, action, is_changed, checked_options)
        yield Check(f"Trying {action.name.removesuffix(HOUSE_SUFFIX)}", ("actions", key), run)
    for key in game.data.scenes:
        yield Check(f"Playing the scene {key}", ("scenes", key), partial(_check_scene, game, key))
    for key in game.data.characters if game.data.scenes else ():
        if house.get_changes("characters", key):
            run = partial(_check_character, game, key)
            yield Check("A fight with this character", ("characters", key), run)


class _TimeoutMonitor:
    """Adds a timeout to the current monitor, which can still pause the task."""

    def __init__(self) -> None:
        self._outer = get_monitor()
        self._deadline = self.get_cpu_seconds() + TIMEOUT_SECONDS

    def checkpoint(self) -> None:
        if self._outer:
            self._outer.checkpoint()
        if self.get_cpu_seconds() > self._deadline:
            raise DataError(f"Its odds take over {TIMEOUT_SECONDS} seconds. Give it fewer dice.")

    def mark_long_running(self) -> None:
        """Do nothing: only the timeout applies."""

    def get_cpu_seconds(self) -> float:
        return self._outer.get_cpu_seconds() if self._outer else time.thread_time()


def _check_action(
    game: LoadedGame, action: Action, is_changed: bool, checked_options: set[_HouseOption]
) -> None:
    """Vary the main inputs, or all inputs if `is_changed`. Adds to `checked_options`."""
    controls = list(game.get_controls(action).values())
    _check_defaults(game.set_up(action, {}, None))
    _check_inputs(game, action, _get_max_inputs(controls, action), solve=True)
    for control in controls:
        added = {(action.rule, control.name, value) for value in _get_house_options(control)}
        for n, (_rule, name, value) in enumerate(sorted(added - checked_options, key=str)):
            _check_inputs(game, action, {name: value}, solve=n < _MAX_SOLVED_OPTION_COUNT)
        checked_options |= added
    varied = (c for c in controls if is_changed or c.name in action.main)
    variations = ({c.name: value} for c in varied for value in get_boundary_values(c))
    for inputs in islice(variations, _MAX_VARIATION_COUNT):
        _check_inputs(game, action, inputs, solve=False)


def _check_defaults(setup: Setup) -> None:
    action = setup.action
    _ = action.cost, action.price, action.details, setup.unused_inputs
    try:
        _check_odds(setup)
    except RefusedError as error:
        raise DataError(f"{error} Give it `defaults` that it allows.") from None
    _check_roll(setup)


def _check_inputs(game: LoadedGame, action: Action, inputs: Values, solve: bool) -> None:
    """Roll `action`, and solve it if `solve`. A refusal of `inputs` is not an error."""
    with suppress(RefusedError, InputError):
        setup = game.set_up(action, inputs, None)
        _check_roll(setup)
        if solve:
            _check_odds(setup)


def _check_odds(setup: Setup) -> None:
    with use_monitor(_TimeoutMonitor()):
        odds = setup.compute_odds()
    for fact in odds.facts:
        setup.game.data.results.validate_fact(fact)


def _check_roll(setup: Setup) -> None:
    """Roll `setup`, and then each open option of its first choice."""
    rng = Random(repr(setup.inputs))
    result = setup.resolve(DiceSource(rng=rng))
    for option in result.pending.open if result.pending else ():
        setup.resolve(DiceSource(result.dice, rng), (option.id,))


def _get_max_inputs(controls: list[Control], action: Action) -> Values:
    return {c.name: c.high for c in controls if isinstance(c, Number) and c.name in action.main}


def _get_house_options(control: Control) -> list[Value]:
    options = control.options if isinstance(control, Pick) else {}
    return [value for value, label in options.items() if HOUSE_SUFFIX in label]


def get_boundary_values(control: Control) -> list[Value]:
    if isinstance(control, Number):
        return [control.low, control.high]
    if isinstance(control, Pick):
        return list(control.options)
    return [not control.default] if isinstance(control, Flag) else []


def _check_fight(fight: Fight, max_move_count: int) -> None:
    """Let the sparring partner play both sides. The first turns also apply every open move."""
    while not fight.over and len(fight.log) < max_move_count:
        for option in fight.options() if len(fight.log) < _EXHAUSTIVE_MOVE_COUNT else ():
            if option.closed is None:
                with suppress(RefusedError):
                    fight.apply(option)
        fight = fight.apply(fight.spar())


def _check_scene(game: LoadedGame, key: str) -> None:
    _check_fight(Fight.begin(game, f"{game.id}/{key}", seed=0), _MAX_MOVE_COUNT)


def _check_character(game: LoadedGame, key: str) -> None:
    """Play the character `key` against one opponent in the game's first scene."""
    scene = f"{game.id}/{next(iter(game.data.scenes))}"
    default_fight, fighter = Fight.begin(game, scene), game.read_character({"character": key})
    opponent = next(other for other in default_fight.cast if other.side != fighter.side)
    if fold_case(opponent.name) != fold_case(fighter.name):
        cast = (default_fight.rules.assign_start_position(fighter, (opponent,)), opponent)
        _check_fight(Fight.begin(game, scene, cast, seed=0), 1)
