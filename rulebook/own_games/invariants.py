"""The invariants of an action and of a scene. Each check raises an exception for a violation."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

from rulebook.catalogue.schema import Action
from rulebook.engine.controls import Number, Values
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Odds
from rulebook.errors import ChoiceError, DataError, RefusedError, RuleError
from rulebook.fight.fight import Fight
from rulebook.game.fight_rules import MAX_MOVE_COUNT
from rulebook.game.loaded_game import LoadedGame, Setup
from rulebook.house.dry_run import get_boundary_values
from rulebook.own_games.dice_actions import DiceTemplateAction

_MAX_VARIATION_COUNT = 60
_MAX_CHOICE_COUNT = 20
_MAX_BAR_COUNT = 12
_MAX_CUTOFF = Fraction(1, 10**9)
_SEEDS = range(3)
_RANDOM_MOVE_COUNT = 40


def check_defaults(game: LoadedGame, action: Action) -> set[str]:
    """Check the panel as it opens, and return the outcomes that it can give."""
    setup = game.set_up(action, {}, None)
    _ = action.cost, action.price, action.details, setup.unused_inputs
    try:
        odds = _check_setup(setup)
    except RuleError:
        raise
    except RefusedError as error:
        raise DataError(f"{error} Give it defaults that it allows.") from None
    if "chart" in action.model_fields_set:
        for fact in set(action.chart) - {"outcome", *odds.facts}:
            raise DataError(f"`chart` names {fact!r}, which is not recorded on every branch.")
    _check_bars(setup, odds)
    _check_switches(setup, odds)
    return set(odds.outcomes)


def generate_variations(game: LoadedGame, action: Action) -> Iterator[Values]:
    """Yield each input at each of its limits, then all numbers at their lowest and highest."""
    controls = game.get_controls(action).values()
    singles = ({c.name: value} for c in controls for value in get_boundary_values(c))
    yield from islice(singles, _MAX_VARIATION_COUNT)
    numbers = [control for control in controls if isinstance(control, Number)]
    if len(numbers) > 1:
        yield {number.name: number.low for number in numbers}
        yield {number.name: number.high for number in numbers}


def check_inputs(game: LoadedGame, action: Action, inputs: Values) -> set[str]:
    """Return the outcomes that `inputs` can give. A rule in Python may refuse them."""
    setup = game.set_up(action, inputs, None)
    try:
        return set(_check_setup(setup).outcomes)
    except RefusedError as error:
        if isinstance(error, RuleError) or isinstance(action, DiceTemplateAction):
            raise
        return set()


def _check_setup(setup: Setup) -> Odds:
    """Check that the odds are complete, and that a roll agrees with them and replays."""
    odds = setup.compute_odds().evaluate()
    if odds.cutoff > _MAX_CUTOFF:
        raise RuleError(f"Its odds leave out a probability of {float(odds.cutoff):.2g}.")
    rng, choices = Random(0), tuple[str, ...]()
    result = setup.resolve(DiceSource(rng=rng))
    if result.outcome not in odds.outcomes and not result.pending:
        raise RuleError(f"A roll gives {result.outcome!r}, which its odds do not list.")
    while result.pending and len(choices) < _MAX_CHOICE_COUNT:
        choices = (*choices, rng.choice(result.pending.open).id)
        result = setup.resolve(DiceSource(result.dice, rng), choices)
    if setup.resolve(DiceSource(result.dice), choices) != result:
        raise RuleError("The same dice give different results. Take all chance from the table.")
    return odds


def _check_bars(setup: Setup, odds: Odds) -> None:
    """Check that the dice found for a bar of a chart give that bar's value."""
    for fact in setup.action.select_charted(odds.facts):
        for value in islice(odds.chances(fact), _MAX_BAR_COUNT):
            result = setup.resolve(DiceSource(setup.find_faces(fact, value), Random(0)))
            actual = result.outcome if fact == "outcome" else result.facts.get(fact)
            if not result.pending and str(actual) != str(value) and actual != value:
                raise RuleError(f"Dice that should give the {fact} {value} give {actual}.")


def _check_switches(setup: Setup, odds: Odds) -> None:
    game, action = setup.game, setup.action
    for name, switch in game.switches.items() if not isinstance(action, DiceTemplateAction) else ():
        for option in switch.options if name not in action.switches else ():
            if game.set_up(action, {}, {name: option}).compute_odds() != odds:
                raise DataError(f"The ruling {name} changes its odds. Add `switches: [{name}]`.")


def check_scene(game: LoadedGame, key: str) -> None:
    """Play the scene with random moves, then with the sparring partner on both sides."""
    for seed in _SEEDS:
        opening = fight = Fight.begin(game, f"{game.id}/{key}", seed=seed)
        rng = Random(seed)
        while not fight.over and len(fight.log) < _RANDOM_MOVE_COUNT:
            fight = rng.choice(_apply_open_moves(fight))
        _check_replay(opening, fight)
        fight = opening
        while not fight.over:
            if len(fight.log) >= MAX_MOVE_COUNT - 1:
                raise DataError(f"Sparring partners do not finish it in {MAX_MOVE_COUNT} moves.")
            fight = fight.apply(fight.spar())
        _check_replay(opening, fight)


def _apply_open_moves(fight: Fight) -> list[Fight]:
    """Check the state and the options of `fight`, and return the result of each open option."""
    try:
        hash(fight.state)
    except TypeError as error:
        raise DataError(f"The state must be immutable and hashable: {error}.") from None
    options = fight.options()
    if len({option.id for option in options}) < len(options):
        raise DataError(f"Two moves have the same id: {[option.id for option in options]}.")
    successors = []
    for option in options:
        if option.closed is None:
            successors.append(fight.apply(option))
        else:
            with suppress(ChoiceError):
                fight.apply(option)
                raise DataError(f"The move {option.id} is closed, but it can be played.")
    if not successors:
        raise DataError(f"After {len(fight.log)} moves, {fight.actor} has no open move.")
    return successors


def _check_replay(opening: Fight, fight: Fight) -> None:
    replayed = opening
    for entry in fight.log:
        replayed = replayed.apply(entry.move, dice=[face for roll in entry.rolls for face in roll])
    if replayed.state != fight.state:
        raise DataError(
            "The same moves and dice give another state. Take all chance from the table."
        )
