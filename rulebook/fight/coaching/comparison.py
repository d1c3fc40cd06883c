"""Play-outs of one scene under two sets of rules, paired by seed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from math import prod, sqrt
from typing import NamedTuple

from rulebook.catalogue.house_changes import HOUSE_SUFFIX
from rulebook.errors import look_up
from rulebook.fight.coaching.play_out import PlayOut, RunResult

RunPair = tuple[RunResult, RunResult]
"""The fights of one seed and index, before and after the change."""


class Difference(NamedTuple):
    """A change in a share of wins, with its 95% interval."""

    estimate: float
    low: float
    high: float

    @property
    def is_significant(self) -> bool:
        return not self.low <= 0 <= self.high


class MoveUsage(NamedTuple):
    """A move's mean uses in a fight, by both sides."""

    id: str
    label: str
    before: float
    after: float


@dataclass(frozen=True)
class Comparison:
    """`winner_pairs` counts the pairs of fights by (winner before, winner after)."""

    before: PlayOut
    after: PlayOut
    winner_pairs: Mapping[tuple[str, str], int] = field(repr=False)
    move_labels: Mapping[str, str] = field(repr=False)

    @classmethod
    def from_runs(cls, pairs: Iterable[RunPair], earlier: Comparison | None = None) -> Comparison:
        """Count `pairs`, in addition to the fights of `earlier`."""
        winner_pairs = Counter(earlier.winner_pairs if earlier else {})
        moves_before = Counter(earlier.before.move_counts if earlier else {})
        moves_after = Counter(earlier.after.move_counts if earlier else {})
        labels = dict(earlier.move_labels if earlier else {})
        for before, after in pairs:
            winner_pairs[before.winner, after.winner] += 1
            moves_before.update(before.move_ids)
            moves_after.update(after.move_ids)
            for key, label in (*before.move_labels.items(), *after.move_labels.items()):
                labels[key] = _merge_labels(labels.get(key, label), label)
        return cls.from_counts(winner_pairs, moves_before, moves_after, labels)

    @classmethod
    def from_counts(
        cls,
        winner_pairs: Mapping[tuple[str, str], int],
        moves_before: Mapping[str, int],
        moves_after: Mapping[str, int],
        move_labels: Mapping[str, str],
    ) -> Comparison:
        wins_before, wins_after = Counter[str](), Counter[str]()
        for (winner_before, winner_after), count in winner_pairs.items():
            wins_before[winner_before] += count
            wins_after[winner_after] += count
        return cls(
            PlayOut.from_counts(wins_before, Counter(moves_before)),
            PlayOut.from_counts(wins_after, Counter(moves_after)),
            dict(winner_pairs),
            {key: label.replace(HOUSE_SUFFIX, "") for key, label in move_labels.items()},
        )

    @property
    def fight_count(self) -> int:
        """The number of fights under each set of rules."""
        return self.before.times

    def get_difference(self, side: str) -> Difference:
        """Return the change in the share of fights that `side` wins.

        The interval is Newcombe's for paired proportions (1998, method 10), which combines the two
        Wilson intervals and holds for few fights and for shares near 0 or 1.
        """
        before = look_up("side", side, self.before.wins) / self.fight_count
        after = self.after.wins[side] / self.fight_count
        before_low, before_high = self.before.interval(side)
        after_low, after_high = self.after.interval(side)
        correlation = self._compute_correlation(side)

        def combine_margins(first: float, second: float) -> float:
            return sqrt(first**2 - 2 * correlation * first * second + second**2)

        estimate = (self.after.wins[side] - self.before.wins[side]) / self.fight_count
        return Difference(
            estimate,
            estimate - combine_margins(after - after_low, before_high - before),
            estimate + combine_margins(after_high - after, before - before_low),
        )

    def list_move_usage(self) -> list[MoveUsage]:
        """Return every move that was used, by descending change in its use."""
        before, after = Counter(self.before.move_counts), Counter(self.after.move_counts)
        move_ids = sorted(before | after, key=lambda key: (-abs(after[key] - before[key]), key))
        return [
            MoveUsage(
                key,
                self.move_labels.get(key, key),
                before[key] / self.fight_count,
                after[key] / self.fight_count,
            )
            for key in move_ids
        ]

    def _compute_correlation(self, side: str) -> float:
        """Return the phi coefficient of the wins of `side`, with a continuity correction."""
        total, before, after = self.fight_count, self.before.wins[side], self.after.wins[side]
        covariance: float = total * self.winner_pairs.get((side, side), 0) - before * after
        if covariance > 0:
            covariance = max(covariance - total / 2, 0)
        scale = sqrt(prod((before, total - before, after, total - after)))
        return covariance / scale if scale else 0


def _merge_labels(first: str, second: str) -> str:
    """Return the leading words of both, which omit a fighter's name, or `first` if none match."""
    word_pairs = zip(first.split(), second.split(), strict=False)
    return " ".join(word for word, _ in takewhile(lambda p: p[0] == p[1], word_pairs)) or first
