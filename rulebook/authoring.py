"""The authoring API: all that a game may import from the book."""

from rulebook.catalogue.schema import (
    SIDES,
    Action,
    Character,
    Data,
    GameData,
    Penalty,
    ReferenceTable,
    Scene,
    SheetCases,
    Side,
    get_names,
)
from rulebook.engine.controls import (
    Control,
    Controls,
    Flag,
    MultiPick,
    Number,
    Pick,
    Text,
    Values,
    create_pick,
    get_defaults,
    read_values,
)
from rulebook.engine.dice import (
    Band,
    Die,
    Exploding,
    Faces,
    FixedPool,
    Keep,
    Mark,
    RollSpec,
    Successes,
    Sum,
    compute_chain_depth,
)
from rulebook.engine.dice_source import DiceSource, MoreDiceError
from rulebook.engine.forecasting import ForecastTable, QuietTable
from rulebook.engine.input_parsing import normalize_signs, parse_number
from rulebook.engine.inputs import Inputs
from rulebook.engine.pool.pool import Deck, Pool
from rulebook.engine.results import PAGE, Choice, Odds, Option, Verdict
from rulebook.engine.rolling import RollingTable
from rulebook.engine.solving import SolvingTable
from rulebook.engine.table import Forecaster, Modifier, ModifierFields, Part, Table, bind_part
from rulebook.errors import (
    DataError,
    InputError,
    RefusedError,
    RulebookError,
    look_up,
    refuse,
    require,
)
from rulebook.fight.corrections import (
    CORRECTION_PREFIX,
    create_correction_verdict,
    create_fighter_spec,
)
from rulebook.fight.simple.fighter import Fighter, move
from rulebook.game.definition import Game, GameCode
from rulebook.game.errata import REVISION, Erratum
from rulebook.game.fight_config import BaseFightConfig, cache_last_state
from rulebook.game.fight_editor import BoardEditor, FightEditor
from rulebook.game.fight_policy import FightPolicy
from rulebook.game.fight_rules import GM, FightRules, Turn, remove_first
from rulebook.game.fight_state import BaseFightState, list_allies, list_opponents
from rulebook.game.line_board import LineBoard
from rulebook.game.matchup_plan import (
    MatchupAttack,
    MatchupDefence,
    MatchupGroup,
    MatchupMeasure,
    MatchupPlan,
    compute_mean,
    compute_positive_chance,
    get_character_inputs,
)
from rulebook.game.meters import Meter, MeterValues
from rulebook.game.move_guide import MoveGuide, Purpose, TurnResource
from rulebook.game.moves import FightMove, Hint, Move, MoveSpec, OpenOptions
from rulebook.game.records import Record, merge_changes
from rulebook.game.rule import collect_rules, rule
from rulebook.paths import CHAPTER_DIRECTORY, DATA_DIRECTORY
from rulebook.text import (
    format_count,
    format_list,
    format_number,
    format_signed,
    quote_value,
    to_mid_sentence_case,
    to_sentence_case,
)

__all__ = [
    "CHAPTER_DIRECTORY",
    "CORRECTION_PREFIX",
    "DATA_DIRECTORY",
    "GM",
    "PAGE",
    "REVISION",
    "SIDES",
    "Action",
    "Band",
    "BaseFightConfig",
    "BaseFightState",
    "BoardEditor",
    "Character",
    "Choice",
    "Control",
    "Controls",
    "Data",
    "DataError",
    "Deck",
    "DiceSource",
    "Die",
    "Erratum",
    "Exploding",
    "Faces",
    "FightEditor",
    "FightMove",
    "FightPolicy",
    "FightRules",
    "Fighter",
    "FixedPool",
    "Flag",
    "ForecastTable",
    "Forecaster",
    "Game",
    "GameCode",
    "GameData",
    "Hint",
    "InputError",
    "Inputs",
    "Keep",
    "LineBoard",
    "Mark",
    "MatchupAttack",
    "MatchupDefence",
    "MatchupGroup",
    "MatchupMeasure",
    "MatchupPlan",
    "Meter",
    "MeterValues",
    "Modifier",
    "ModifierFields",
    "MoreDiceError",
    "Move",
    "MoveGuide",
    "MoveSpec",
    "MultiPick",
    "Number",
    "Odds",
    "OpenOptions",
    "Option",
    "Part",
    "Penalty",
    "Pick",
    "Pool",
    "Purpose",
    "QuietTable",
    "Record",
    "ReferenceTable",
    "RefusedError",
    "RollSpec",
    "RollingTable",
    "RulebookError",
    "Scene",
    "SheetCases",
    "Side",
    "SolvingTable",
    "Successes",
    "Sum",
    "Table",
    "Text",
    "Turn",
    "TurnResource",
    "Values",
    "Verdict",
    "bind_part",
    "cache_last_state",
    "collect_rules",
    "compute_chain_depth",
    "compute_mean",
    "compute_positive_chance",
    "create_correction_verdict",
    "create_fighter_spec",
    "create_pick",
    "format_count",
    "format_list",
    "format_number",
    "format_signed",
    "get_character_inputs",
    "get_defaults",
    "get_names",
    "list_allies",
    "list_opponents",
    "look_up",
    "merge_changes",
    "move",
    "normalize_signs",
    "parse_number",
    "quote_value",
    "read_values",
    "refuse",
    "remove_first",
    "require",
    "rule",
    "to_mid_sentence_case",
    "to_sentence_case",
]
