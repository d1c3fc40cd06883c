"""A sample that the whole class rolls. Each participant's counts are stored, and summed on read."""

from collections import Counter
from dataclasses import dataclass
from secrets import randbelow
from typing import Self

from markupsafe import Markup

from rulebook.errors import require
from rulebook.game.loaded_game import Setup
from rulebook.teaching.budget import Budget
from rulebook.teaching.sampling import MAX_ROLL_COUNT, Sample
from rulebook.text import format_count
from widgets.rooms.classroom.questions import (
    compute_question_id,
    format_setup_title,
    list_inputs,
    render_macro,
)
from widgets.rooms.classroom.state import Answer, QuestionRecord
from widgets.views.charts import get_charts
from widgets.views.setup_form import SetupForm
from widgets.views.teaching.sample import CountedChart, build_counted_charts

GUEST_ROLL_COUNTS = (1, 10, 100)
OWNER_ROLL_COUNTS = (1, 100, 10_000)


@dataclass(frozen=True)
class Pool:
    """`id` hashes the odds too, so rolls under other rules are never mixed in."""

    id: str
    record: QuestionRecord
    situation: Markup
    setup: Setup
    facts: tuple[str, ...]

    @classmethod
    def from_form(cls, form: SetupForm) -> Self:
        setup = form.setup
        facts = tuple(chart.fact for chart in get_charts(setup) if chart.fact)
        odds_digest = Sample(seed=0, counts={f: {} for f in facts}).compute_odds_digest(setup)
        return cls(
            compute_question_id(form.setup_state.model_dump(), odds_digest),
            QuestionRecord(title=format_setup_title(form), text="Rolls"),
            render_macro("action", setup.action, list_inputs(form)),
            setup,
            facts,
        )

    def add_rolls(self, answer: Answer | None, roll_count: int) -> Answer:
        """Return `answer` with `roll_count` more rolls, or fewer if the CPU budget runs out."""
        sample = answer.sample if answer and answer.sample else Sample(seed=randbelow(10**9))
        require(
            sample.rolls + roll_count <= MAX_ROLL_COUNT,
            f"One participant may roll at most {MAX_ROLL_COUNT:,} times.",
        )
        sample = sample.add_rolls(self.setup, self.facts, roll_count, Budget())
        return Answer(text=self._format_sample(sample), sample=sample)

    def build_charts(self, answers: list[Answer]) -> list[CountedChart]:
        """Return the odds with the sum of the samples in `answers`."""
        samples = [answer.sample for answer in answers if answer.sample]
        counts = {
            fact: dict(sum((Counter(sample.counts[fact]) for sample in samples), Counter[str]()))
            for fact in self.facts
        }
        # The sum may exceed the limit on one sample, so it is not validated.
        total = Sample.model_construct(seed=0, rolls=sum(s.rolls for s in samples), counts=counts)
        return build_counted_charts(self.setup, total)

    def _format_sample(self, sample: Sample) -> str:
        """Return the roll count, and the count of each bar of the first chart."""
        bar_counts = (
            f"{bar.label}: {counted.count_rolls(bar)}"
            for counted in build_counted_charts(self.setup, sample)[:1]
            for bar in counted.chart.bars
        )
        return "; ".join([format_count(sample.rolls, "roll"), *bar_counts])
