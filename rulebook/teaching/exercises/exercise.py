"""The `Exercise` model, and the seeded random generator that exercises are built with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random

from rulebook.catalogue.schema import Action, GameData
from rulebook.engine.results import Roll, Step
from rulebook.fight.fight import Fight
from rulebook.game.estimated_odds import get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.teaching.result_codes import compute_fingerprint

MAX_OPTION_COUNT = 4
MIN_CHANCE_GAP = Fraction(1, 50)
"""The minimum difference between two probabilities that a question compares."""
YES_OR_NO = ("Yes", "No")


@dataclass(frozen=True)
class Exercise:
    """One question and its answer. Two exercises are equal if they ask the same question.

    `answer` is an index into `options`. The worked answer consists of `because`, `steps` and, if
    the question compares probabilities, the options' `chances`. The other text is part of the
    question; `details` are the lines of the action's entry, such as its requisites.
    `sample_count` is the number of rolls behind estimated `chances`, and 0 for exact ones.

    `about` is the id of the action or scene. In an ordering question, `order` holds the option
    indices in the correct order, and `ranked` the options' actions if the order is by cost. A
    numeric question has its answer as its only option. A dice question asks for `fact` of `setup`.

    `identity` describes the situation and the options by ids and values, without labels or prose.
    """

    data: GameData = field(compare=False, repr=False)
    kind: str
    subject: str
    question: str
    options: tuple[str, ...] = field(compare=False)
    answer: int = field(compare=False)
    because: str = field(compare=False)
    identity: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)
    details: tuple[tuple[str, str], ...] = ()
    givens: tuple[tuple[str, str], ...] = ()
    rolls: tuple[Roll, ...] = ()
    fight: Fight | None = field(default=None, repr=False)
    story: str = ""
    steps: tuple[Step, ...] = field(default=(), compare=False)
    chances: tuple[Fraction, ...] = ()
    sample_count: int = 0
    about: str = ""
    order: tuple[int, ...] = field(default=(), compare=False)
    setup: Setup | None = field(default=None, compare=False, repr=False)
    fact: str = ""
    ranked: tuple[Action, ...] = field(default=(), compare=False, repr=False)

    @property
    def key(self) -> str:
        """The text of the correct answer."""
        return ", then ".join(self.options[index] for index in self.order or [self.answer])

    @property
    def fingerprint(self) -> str:
        """A hash of the situation, the options and the answer, but not of their wording.

        Links store it, so changing what it covers changes the link format.
        """
        dice = [roll.faces for roll in self.rolls]
        answer = self.order or self.answer
        return compute_fingerprint([self.kind, self.about, self.identity, dice, answer])

    @property
    def may_be_negative(self) -> bool:
        """Whether any roll gives a negative answer. A numeric keypad has no minus sign."""
        values = get_panel_odds(self.setup).facts.get(self.fact, ()) if self.setup else ()
        return self.key.startswith("−") or any(float(value) < 0 for value in values)


class StableRandom:
    """Seeded random choices. Uses only `random()`, which is stable across Python versions."""

    def __init__(self, seed: str) -> None:
        self.generator = Random(seed)

    def pick_index(self, limit: int) -> int:
        return int(self.generator.random() * limit)

    def pick_bool(self) -> bool:
        return self.pick_index(2) == 1

    def pick_item[T](self, items: Sequence[T]) -> T:
        return items[self.pick_index(len(items))]

    def shuffle_items[T](self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.generator.random())

    def pick_options[T](self, correct: T, distractors: Iterable[T]) -> list[T]:
        """Return `correct` and the first `distractors`, shuffled, up to `MAX_OPTION_COUNT`."""
        return self.shuffle_items(list(dict.fromkeys([correct, *distractors]))[:MAX_OPTION_COUNT])
