"""The results of a rule: a `Resolution` for one roll, and `Odds` for all rolls."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from textwrap import shorten
from typing import Any, Final, Literal, NamedTuple, TypedDict, overload

from rulebook.display import HtmlReprMixin
from rulebook.engine.controls import Control, Values
from rulebook.engine.dice import Die, Faces, Mark
from rulebook.engine.fact_distribution import FactDistribution
from rulebook.errors import InputError
from rulebook.text import format_fact, format_list, format_suggestion, quote_value

Fact = bool | int | float | Fraction | str
Basis = Literal["page", "companion", "ruling", "house"]

PAGE: Final = "page"
"""The step's basis is the rules page that the book covers."""
NOTATION: Final = "notation"
"""The step explains how dice notation was parsed."""
OWN_RULE: Final = "own-rule"
"""The step was added by a function rule."""

_MAX_LISTED_CHOICE_COUNT = 3


class Verdict(NamedTuple):
    """A rule's return value: an outcome id from the game's `results.yaml`, and one sentence."""

    outcome: str
    text: str


@dataclass(frozen=True)
class Step:
    """One reason. `ruling` or `companion` is the id of its basis.

    `option` is the selected option, if that ruling is a switch.
    """

    text: str
    basis: Basis | Literal["notation", "own-rule"]
    ruling: str | None = None
    veiled: bool = False
    companion: str | None = None
    option: str | None = field(default=None, compare=False)


class RollScore(NamedTuple):
    """A roll's `total`, counted in `unit`. `requirement` completes "needs …", if there is one."""

    total: int
    unit: str = ""
    requirement: str = ""
    is_success: bool = False


@dataclass(frozen=True)
class Roll:
    """One labelled roll. `remark` is set if a typed face was read as another number.

    `roller` and `score` are for display only. They are set by `Table.roller` and `score_roll`.
    """

    label: str
    die: Die
    faces: Faces
    marks: tuple[Mark, ...]
    veiled: bool = False
    remark: str = field(default="", compare=False)
    roller: str = field(default="", compare=False, repr=False)
    score: RollScore | None = field(default=None, compare=False, repr=False)

    @property
    def face_labels(self) -> tuple[int | str, ...]:
        """The faces as the reader sees them. In `faces`, a word is stored as a number."""
        return tuple(map(self.die.get_label, self.faces))


@dataclass(frozen=True)
class Option:
    """One answer to a choice, or one move in a fight. `closed` is the reason, if it is illegal.

    `group` is its heading in a list; the odds chart only grouped options. In a fight, `action` is
    the catalogue id, `params` are the move's controls, and `who` is set when the move belongs to a
    fighter other than the actor.
    """

    id: str
    label: str
    help: str = ""
    closed: str | None = None
    group: str = ""
    cost: str = ""
    action: str | None = None
    params: tuple[Control, ...] = field(default=(), repr=False)
    who: str | None = None


@dataclass(frozen=True)
class Choice:
    who: str
    prompt: str
    options: tuple[Option, ...]

    @property
    def open(self) -> tuple[Option, ...]:
        return tuple([option for option in self.options if option.closed is None])


@dataclass(frozen=True)
class Decision:
    choice: Choice
    option: Option


@dataclass(frozen=True)
class Resolution(HtmlReprMixin):
    """One resolved action. While `pending` holds a choice, this is the partial result.

    `data` is the game's data, which has the labels of the facts and the rulings of the steps.
    """

    action: str
    inputs: Values
    outcome: str
    text: str
    facts: Mapping[str, Fact]
    rolls: tuple[Roll, ...]
    steps: tuple[Step, ...]
    decisions: tuple[Decision, ...]
    pending: Choice | None
    veiled: bool
    data: Any = field(default=None, compare=False)

    def __repr__(self) -> str:
        labels = [str(label) for roll in self.rolls for label in roll.face_labels]
        dice = f" Dice: {shorten(' '.join(labels), 60)}." * bool(labels)
        waits = f" Waits for {self.pending.who} to choose." if self.pending else ""
        return f"<Resolution of {self.action or 'a move'}: {shorten(self.text, 140)}{dice}{waits}>"

    @property
    def dice(self) -> Faces:
        """Every face, in the order rolled. Passing them as `dice=` replays the roll."""
        return tuple(face for roll in self.rolls for face in roll.faces)

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(decision.option.id for decision in self.decisions)


class Offer(NamedTuple):
    id: str
    label: str
    group: str


class OddsLabels(NamedTuple):
    """Display labels of an action, its outcomes and its facts. `charted` are those to plot."""

    action: str
    summary: str
    outcomes: Mapping[str, str]
    facts: Mapping[str, str]
    charted: tuple[str, ...]


class OddsRow(TypedDict):
    value: Fact
    label: str
    chance: float


@dataclass(frozen=True)
class Odds(HtmlReprMixin):
    """Exact odds, up to the first choice.

    `outcomes`, and each fact apart, total 1 with `cutoff`: the chance of a chain of rolls too long
    to follow. A fact that can hang on a choice has no odds. `offered` gives the chance that each
    option is on offer. `assumed_choices` are the answers that were assumed for `choose_option`.
    """

    action: str
    outcomes: Mapping[str, Fraction]
    facts: Mapping[str, Mapping[Fact, Fraction]]
    offered: Mapping[Offer, Fraction]
    cutoff: Fraction
    labels: OddsLabels = field(compare=False)
    assumed_choices: tuple[Decision, ...] = field(compare=False)

    @property
    def assumption(self) -> str:
        """A sentence that states `assumed_choices`, or "" if there are none."""
        answers = [f"“{d.option.label}” for “{d.choice.prompt}”" for d in self.assumed_choices]
        if len(answers) > _MAX_LISTED_CHOICE_COUNT:
            answers[_MAX_LISTED_CHOICE_COUNT:] = ["so on"]
        return f"These odds assume {format_list(answers)}." if answers else ""

    def __repr__(self) -> str:
        outcomes = ", ".join(f"{name} {float(p):.1%}" for name, p in self.outcomes.items())
        if len(self.outcomes) == 1:
            means = [(fact, self.mean(fact)) for fact in self.labels.charted if fact in self.facts]
            averages = [f"{fact} averages {float(m):g}" for fact, m in means if m is not None]
            outcomes = ", ".join(averages) or outcomes
        facts = f" Facts: {shorten(', '.join(self.facts), 80)}." * bool(self.facts)
        assumption = f" {self.assumption}".rstrip()
        return f"<Odds of {self.action}: {shorten(outcomes, 140)}.{facts}{assumption}>"

    def rows(self, fact: str = "outcome") -> list[OddsRow]:
        """Return a row for each value of `fact`, or of the outcome, for `pandas.DataFrame`."""
        return [
            OddsRow(value=to_fact(value), label=self._get_label(fact, value), chance=float(chance))
            for value, chance in self._require_chances(fact).items()
        ]

    def _require_chances(self, fact: str) -> Mapping[Any, Fraction]:
        """Return `chances(fact)`. Raise `InputError` if `fact` has no odds."""
        if not (chances := self.chances(fact)):
            known = ["outcome", *self.facts]
            raise InputError(
                "fact",
                f"{quote_value(fact)} has no odds.{format_suggestion(fact, known)} "
                f"Only what every roll sets has them: {format_list(known)}.",
            )
        return chances

    def _get_label(self, fact: str, value: Fact) -> str:
        return self.labels.outcomes[str(value)] if fact == "outcome" else format_fact(value)

    @property
    def offers(self) -> dict[str, Fraction]:
        """`offered`, by option id."""
        chances: dict[str, Fraction] = {}
        for offer, chance in self.offered.items():
            chances[offer.id] = chances.get(offer.id, 0) + chance
        return chances

    def chances(self, fact: str) -> Mapping[Any, Fraction]:
        """Return the probability of each value of `fact`; empty if the fact has no odds."""
        return self.outcomes if fact == "outcome" else self.facts.get(fact, {})

    def mean(self, fact: str) -> Fraction | None:
        """The average of a fact, or `None` if its values are words."""
        chances = self._require_chances(fact)
        if any(isinstance(value, str) for value in chances):
            return None
        return FactDistribution(fact, fact, chances).mean

    def get_distribution(self, fact: str) -> FactDistribution:
        """Return the distribution of a numeric `fact`. `False` and `True` count as 0 and 1."""
        chances = self._require_chances(fact)
        if fact == "outcome" or any(isinstance(value, str) for value in chances):
            raise InputError(
                "fact",
                f"The values of {quote_value(fact)} are not numbers, so it has no distribution. "
                f"Use chances({quote_value(fact)}) or rows({quote_value(fact)}).",
            )
        return FactDistribution(fact, self.labels.facts[fact], chances)


class ExactFact(NamedTuple):
    """Makes `Table.record` store `value` without converting it to `float`."""

    value: Fact


@overload
def to_fact(value: float | Fraction) -> int | float: ...
@overload
def to_fact(value: str | ExactFact) -> Fact: ...
def to_fact(value: Fact | ExactFact) -> Fact:
    """Games may compute in fractions; their facts are `2` or `1.4`, which stored links hash."""
    if isinstance(value, (int, str)):
        return value
    if isinstance(value, ExactFact):
        return value.value
    return int(value) if value == int(value) else float(value)
