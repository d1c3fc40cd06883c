"""Monte Carlo play-outs, with the sparring partner on both sides."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any, NamedTuple

from rulebook.catalogue.schema import SIDES
from rulebook.checkpoints import checkpoint
from rulebook.engine.controls import Number
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.forecasting import QuietTable
from rulebook.engine.results import Choice
from rulebook.errors import look_up
from rulebook.fight.coaching.levels import (
    EASY,
    NORMAL_LEVELS,
    SideLevels,
    choose_option,
    get_actor_level,
)
from rulebook.fight.coaching.position import Position, choose_partner_move
from rulebook.game.fight_rules import MAX_MOVE_COUNT, FightRules
from rulebook.game.moves import Move, MoveSpec

NEITHER = "neither"
WINNERS = (*SIDES, NEITHER)
TIMES_CONTROL = Number(
    "times", "How many fights to play out.", 1, 1_000_000, name="times", default=1000
)
_STEP_CACHE_SIZE = 512
_MAX_MISS_COUNT = 6
"""After this many cache misses in a row, a run is unlikely to meet an earlier run's state again."""
CONFIDENCE = 0.95
Z_SCORE = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class RunResult(NamedTuple):
    winner: str
    move_ids: tuple[str, ...]
    move_labels: Mapping[str, str]

    @property
    def move_count(self) -> int:
        return len(self.move_ids)


@dataclass(frozen=True)
class PlayOut:
    """`wins` counts the fights won by `heroes`, `foes` and `neither`; `moves` is their mean length.

    `move_counts` has the uses of each move in all the fights, by id, most used first. It measures
    the sparring partner's play, under our rulings.
    """

    wins: Mapping[str, int]
    moves: float
    move_counts: Mapping[str, int] = field(default_factory=dict, repr=False)

    @classmethod
    def from_runs(cls, runs: Iterable[RunResult]) -> PlayOut:
        wins, move_counts = Counter[str](), Counter[str]()
        for run in runs:
            wins[run.winner] += 1
            move_counts.update(run.move_ids)
        return cls.from_counts(wins, move_counts)

    @classmethod
    def from_counts(cls, wins: Counter[str], move_counts: Counter[str]) -> PlayOut:
        return cls(
            {side: wins[side] for side in WINNERS},
            move_counts.total() / wins.total(),
            dict(sorted(move_counts.items(), key=lambda item: (-item[1], item[0]))),
        )

    @property
    def times(self) -> int:
        return sum(self.wins.values())

    def interval(self, side: str) -> tuple[float, float]:
        """Return the 95% Wilson interval for the share of fights that `side` wins."""
        wins, times = look_up("side", side, self.wins), self.times
        middle = wins + Z_SCORE**2 / 2
        half_width = Z_SCORE * sqrt(wins * (times - wins) / times + Z_SCORE**2 / 4)
        low, high = ((middle + sign * half_width) / (times + Z_SCORE**2) for sign in (-1, 1))
        return (low if wins else 0.0), (high if wins < times else 1.0)


def play_once(
    position: Position, seed: int, run_index: int, levels: SideLevels = NORMAL_LEVELS
) -> RunResult:
    """Play one fight. Its dice depend only on `seed` and `run_index`, so runs can be parallel."""
    rules, state, pending_move = position
    rng = Random(f"{seed}/{run_index}")
    mistake_rng = Random(f"{seed}/{run_index}/mistakes") if EASY in levels.values() else None
    move_ids: list[str] = []
    move_labels: dict[str, str] = {}

    def answer_choice(choice: Choice) -> str:
        return choose_option(rules, state, choice, levels)

    create_table = partial(QuietTable, rules.data, rules.rulings)
    if pending_move:
        dice_source = DiceSource(pending_move.faces, rng)
        table = create_table(dice_source, answer_choice, pending_move.choices)
        state, _ = rules.apply(state, pending_move.move, table)
        move_ids.append(pending_move.move.id)
    dice_source, level_pairs = DiceSource(rng=rng), tuple(levels.items())
    table, miss_count = create_table(dice_source, answer_choice), 0
    while len(move_ids) < MAX_MOVE_COUNT:
        checkpoint()
        if mistake_rng or miss_count > _MAX_MISS_COUNT:
            step = _choose_step(rules, state, levels, mistake_rng)
        else:
            step = _get_cached_step(rules, state, level_pairs)
        if step is None:
            return RunResult(rules.get_turn(state).winner or NEITHER, tuple(move_ids), move_labels)
        miss_count, step.is_used = 0 if step.is_used else miss_count + 1, True
        if step.next_state is None:
            roll_count = dice_source.roll_count
            state, _ = rules.apply(state, step.move, table, step.spec)
            step.next_state = state if dice_source.roll_count == roll_count else None
        else:
            state = step.next_state
        move_ids.append(step.move.id)
        move_labels[step.move.id] = step.label
    return RunResult(NEITHER, tuple(move_ids), move_labels)


@dataclass(slots=True)
class _Step:
    """The move from one state. `next_state` is set once the move is known to roll no dice."""

    label: str
    move: Move
    spec: MoveSpec[Any]
    is_used: bool = False
    next_state: Any = None


def _choose_step(
    rules: FightRules[Any, Any],
    state: Any,
    levels: SideLevels,
    mistake_rng: Random | None = None,
) -> _Step | None:
    """Return the sparring partner's move, or `None` if the fight is over."""
    actor = rules.get_actor(state)
    if actor is None:
        return None
    level = get_actor_level(rules, state, actor, levels)
    return _Step(*choose_partner_move(rules, state, actor, level, mistake_rng))


@lru_cache(_STEP_CACHE_SIZE)
def _get_cached_step(
    rules: FightRules[Any, Any], state: Any, level_pairs: tuple[tuple[str, str], ...]
) -> _Step | None:
    return _choose_step(rules, state, dict(level_pairs))
