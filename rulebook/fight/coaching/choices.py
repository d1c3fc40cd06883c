"""The review of a side's choices: unspent actions, and moves that play-outs show to be worse."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rulebook.catalogue.schema import Side
from rulebook.fight.coaching.forecast_policy import END_TURN_ID
from rulebook.fight.coaching.play_out import play_once
from rulebook.fight.coaching.position import Position
from rulebook.fight.coaching.review import ReviewedChoice, is_better
from rulebook.game.moves import LogEntry
from rulebook.text import format_count

MAX_CANDIDATE_COUNT = 10
MAX_FINALIST_COUNT = 3
SCREENING_RUN_COUNT = 16
FINAL_RUN_COUNT = 100

_SEED = 1


class Decision(NamedTuple):
    """The move at index `start` of a log, where the hint suggested another one."""

    start: int
    entry: LogEntry
    side: Side
    hint_label: str
    actual_position: Position
    hint_position: Position


class Candidate(NamedTuple):
    """The play-outs of the decision at `start`. Bit n of a mask is set if run n was won."""

    start: int
    actual_mask: int = 0
    hint_mask: int = 0


class MistakeSearch(NamedTuple):
    """A resumable comparison of each candidate with its hint, on equal seeds.

    All candidates are screened with a few runs. Those that lose most are played on other seeds,
    and only those runs are tested, so the selection does not bias the result.
    """

    done_count: int
    candidates: tuple[Candidate, ...]

    @classmethod
    def from_decisions(cls, decisions: Iterable[Decision]) -> MistakeSearch:
        """Select the candidates. A move's first use comes before any move's second."""
        use_counts, ranked_starts = Counter[str](), []
        for decision in decisions:
            if (move_id := decision.entry.move.id) != END_TURN_ID:
                use_counts[move_id] += 1
                ranked_starts.append((use_counts[move_id], decision.start))
        starts = sorted(start for _, start in sorted(ranked_starts)[:MAX_CANDIDATE_COUNT])
        return cls(0, tuple(map(Candidate, starts)))

    def list_runs(self) -> list[tuple[int, int]]:
        """Return each pair of play-outs that is known to be needed, as (candidate index, run)."""
        indices = range(len(self.candidates))
        runs = [(index, run) for index in indices for run in range(SCREENING_RUN_COUNT)]
        if self.done_count >= len(runs):
            final_runs = range(SCREENING_RUN_COUNT, SCREENING_RUN_COUNT + FINAL_RUN_COUNT)
            runs += [(index, run) for index in self._select_finalists() for run in final_runs]
        return runs

    @property
    def is_finished(self) -> bool:
        return self.done_count >= len(self.list_runs())

    def play_next_run(self, get_decision: Callable[[int], Decision]) -> MistakeSearch:
        index, run = self.list_runs()[self.done_count]
        start, actual_mask, hint_mask = self.candidates[index]
        decision = get_decision(start)
        actual_win, hint_win = (
            play_once(position, _SEED, run).winner == decision.side
            for position in (decision.actual_position, decision.hint_position)
        )
        candidates = list(self.candidates)
        candidates[index] = Candidate(
            start, actual_mask | actual_win << run, hint_mask | hint_win << run
        )
        return MistakeSearch(self.done_count + 1, tuple(candidates))

    def list_mistakes(self, get_decision: Callable[[int], Decision]) -> list[ReviewedChoice]:
        mistakes = []
        for index in self._select_finalists():
            start, *masks = self.candidates[index]
            actual, hint = (mask >> SCREENING_RUN_COUNT for mask in masks)
            gained, lost = (hint & ~actual).bit_count(), (actual & ~hint).bit_count()
            if is_better(gained, lost, FINAL_RUN_COUNT):
                decision = get_decision(start)
                text = (
                    f"{decision.hint_label} was clearly better. In {FINAL_RUN_COUNT} play-outs it "
                    f"won {hint.bit_count()}, and {decision.entry.label} won {actual.bit_count()}."
                )
                mistakes.append(_create_choice(decision, text))
        return mistakes

    def _select_finalists(self) -> list[int]:
        screening_mask = (1 << SCREENING_RUN_COUNT) - 1
        leads = {
            index: (hint & screening_mask).bit_count() - (actual & screening_mask).bit_count()
            for index, (_, actual, hint) in enumerate(self.candidates)
        }
        indices = sorted((i for i in leads if leads[i] > 0), key=leads.__getitem__, reverse=True)
        return indices[:MAX_FINALIST_COUNT]


def list_unspent_actions(decisions: Iterable[Decision]) -> list[ReviewedChoice]:
    """Return the turns that ended while the hint still had a move, once per actor and move."""
    groups: dict[tuple[str, str], list[Decision]] = {}
    for decision in decisions:
        if decision.entry.move.id == END_TURN_ID:
            groups.setdefault((decision.entry.actor, decision.hint_label), []).append(decision)
    choices = []
    for (actor, label), (first, *repeats) in groups.items():
        suffix = f", and again in {format_count(len(repeats), 'later turn')}" if repeats else ""
        choices.append(
            _create_choice(first, f"{actor} ended the turn with {label} unspent{suffix}.")
        )
    return choices


def find_mistakes(decisions: Sequence[Decision]) -> list[ReviewedChoice]:
    get_decision = {decision.start: decision for decision in decisions}.__getitem__
    search = MistakeSearch.from_decisions(decisions)
    while not search.is_finished:
        search = search.play_next_run(get_decision)
    return search.list_mistakes(get_decision)


def _create_choice(decision: Decision, text: str) -> ReviewedChoice:
    return ReviewedChoice(decision.start, decision.entry.actor, decision.entry.label, text)
