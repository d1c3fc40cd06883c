"""The public names of the `rulebook` package."""

from rulebook.api import (
    action,
    actions,
    challenges,
    compare_rules,
    compute_matchups,
    estimate_odds,
    generate_challenges,
    inputs,
    load,
    load_stock,
    odds,
    play,
    roll,
    scenes,
    search,
)
from rulebook.book.book import Book
from rulebook.book.search.entries import Hit
from rulebook.engine.dice_source import MoreDiceError
from rulebook.engine.fact_distribution import FactDistribution
from rulebook.engine.results import Choice, Odds, Option, Resolution, Step
from rulebook.engine.table import Table as RuleTable
from rulebook.errors import (
    ChoiceError,
    DataError,
    DiceError,
    InputError,
    LinkError,
    MissingFeatureError,
    NotationError,
    OddsLimitError,
    RefusedError,
    RulebookError,
    RuleError,
    UnknownNameError,
)
from rulebook.fight.fight import Fight
from rulebook.game.estimated_odds import EstimatedOdds
from rulebook.game.moves import Move
from rulebook.game.rule import rule

__all__ = [
    "Book",
    "Choice",
    "ChoiceError",
    "DataError",
    "DiceError",
    "EstimatedOdds",
    "FactDistribution",
    "Fight",
    "Hit",
    "InputError",
    "LinkError",
    "MissingFeatureError",
    "MoreDiceError",
    "Move",
    "NotationError",
    "Odds",
    "OddsLimitError",
    "Option",
    "RefusedError",
    "Resolution",
    "RuleError",
    "RuleTable",
    "RulebookError",
    "Step",
    "UnknownNameError",
    "action",
    "actions",
    "challenges",
    "compare_rules",
    "compute_matchups",
    "estimate_odds",
    "generate_challenges",
    "inputs",
    "load",
    "load_stock",
    "odds",
    "play",
    "roll",
    "rule",
    "scenes",
    "search",
]
