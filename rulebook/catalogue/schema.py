"""The schema of `data/<game>/`. Each file is one field of the game's `GameData`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, InstanceOf, model_validator

from rulebook.catalogue.challenges import ChallengeEntry, LessonEntry
from rulebook.catalogue.data import Data as Data
from rulebook.catalogue.data import ScriptedMove, VerbatimText
from rulebook.catalogue.house_changes import HOUSE_SUFFIX, HouseRules
from rulebook.display import HtmlReprMixin
from rulebook.engine.controls import Control, Pick, Text, Values
from rulebook.engine.inputs import Inputs
from rulebook.engine.results import Basis, Fact
from rulebook.errors import DataError, look_up
from rulebook.text import format_fact, format_number, to_sentence_case

Side = Literal["heroes", "foes"]
SIDES: tuple[Side, ...] = ("heroes", "foes")
Colour = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]


class About(Data):
    """`about.yaml`. `sheet` names the inputs that My character fills in every panel.

    `cost_fact` is the fact that holds an action's cost, if the game counts its costs.
    """

    name: str
    place: int
    tagline: str
    blurb: str
    author: str
    site: str
    page: str
    accent: Colour
    accent_on_dark: Colour
    kinds: Mapping[str, str]
    sheet: tuple[str, ...] = ()
    cost_fact: str | None = None


class Results(Data):
    """The label of every outcome, from worst to best, and of every fact.

    A fact in `moot_at_zero` is not displayed when it is 0.
    """

    outcomes: Mapping[str, str]
    facts: Mapping[str, str]
    moot_at_zero: tuple[str, ...] = ()

    def sort_outcomes(self, outcomes: Iterable[str]) -> list[str]:
        """Sort `outcomes` from worst to best. Raise `UnknownNameError` for one without a label."""
        given = dict.fromkeys(outcomes)
        ordered = [outcome for outcome in self.outcomes if outcome in given]
        if len(ordered) < len(given):
            for outcome in given:
                look_up("outcome", outcome, self.outcomes)
        return ordered

    def validate_fact(self, name: str) -> None:
        """Raise `UnknownNameError` if the fact `name` has no label."""
        look_up("fact", name, {"outcome": "", **self.facts})

    def format_visible_facts(self, facts: Mapping[str, Fact]) -> list[tuple[str, str]]:
        """Return the label and formatted value of each fact that is displayed."""
        return [
            (self.facts[fact], format_fact(value))
            for fact, value in facts.items()
            if value or fact not in self.moot_at_zero
        ]

    def get_label(self, fact: str, value: Fact) -> str:
        """Return the display label of `value`. `fact` is a fact's name, or `outcome`."""
        return self.outcomes[str(value)] if fact == "outcome" else format_fact(value)


class Penalty(NamedTuple):
    """The penalty for not meeting an action's requisites. `size` may be 0."""

    size: int
    text: str


class SheetCases(NamedTuple):
    """For each value of the `deciding` input, the `names` of the character's values to use."""

    deciding: str
    names: Mapping[str, tuple[str, ...]]


class Action(Data, HtmlReprMixin):
    """An entry of `actions.yaml`. A game's rules subclass it to add the numbers that they need.

    `rule` names the procedure, and defaults to the entry's key. `main` lists the inputs that a
    panel opens with, and `chart` what its odds show: `outcome`, or facts. `switches` are the
    rulings that a panel offers. `sheet_prefix` goes before the names in the game's `sheet`, where
    the reader's character is not the acting side. `left_to_gm` says why no fight offers it.
    """

    id: str
    rule: str
    name: str
    named_by_us: bool = False
    kind: str
    summary: str
    aliases: tuple[str, ...] = ()
    defaults: Mapping[str, Any] = {}
    main: tuple[str, ...] = ()
    chart: tuple[str, ...] = ("outcome",)
    switches: tuple[str, ...] = ()
    sheet_prefix: str = ""
    left_to_gm: str | None = None

    def __repr__(self) -> str:
        return f"<Action {self.id}: {self.name}{f', {self.cost}' * bool(self.cost)}>"

    __str__ = __repr__

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def subject(self) -> str:
        """The identifier of its panel in pages and links."""
        return self.id

    @property
    def game(self) -> str:
        return self.id.partition("/")[0]

    @property
    def key(self) -> str:
        return self.id.partition("/")[2]

    @property
    def cost(self) -> str:
        """The cost in the game's own words, such as `3+ ticks`."""
        return ""

    @property
    def price(self) -> float:
        """The minimum cost as a number, for sorting one game's actions."""
        return 0

    @property
    def details(self) -> Mapping[str, str]:
        """The other lines of its entry in a printed rulebook: the roll, requisites, traits."""
        return {}

    @cached_property
    def effect(self) -> str:
        """What it does, with its numbers. A game's `format_effect` replaces this default.

        The default is the summary, followed by the `details` or else by the entry's numeric fields.
        """
        details = self.details or {
            to_sentence_case(name): format_number(value)
            for name in type(self).model_fields
            if type(value := getattr(self, name)) in (int, float) and value
        }
        listed = "; ".join(f"{name}: {text.removesuffix('.')}" for name, text in details.items())
        return f"{self.summary.removesuffix('.')} ({listed})." if listed else self.summary

    @property
    def question_details(self) -> tuple[tuple[str, str], ...]:
        """The details that an exercise prints."""
        return tuple(self.details.items())

    def apply_rulings(self, rulings: Mapping[str, str], data: GameData) -> Self:
        """Return the entry with the cost that it has under `rulings`."""
        return self

    def sort_outcomes(self, outcomes: Iterable[str], results: Results) -> list[str]:
        """Sort `outcomes` of this action from worst to best."""
        return results.sort_outcomes(outcomes)

    def select_charted(self, facts: Collection[str]) -> tuple[str, ...]:
        """Return the entries of `chart` to plot, given the `facts` that have odds."""
        shown = tuple(fact for fact in self.chart if fact == "outcome" or fact in facts)
        return shown or ("outcome",)

    def get_sheet_inputs(self, sheet: Iterable[str]) -> Mapping[str, tuple[str, ...]]:
        """Map each input that My character fills to the sheet values whose maximum it takes."""
        return {self.sheet_prefix + name: (name,) for name in sheet}

    def get_sheet_cases(self, data: Any) -> Mapping[str, SheetCases]:
        """Return the inputs that My character fills depending on another input's value."""
        return {}

    def get_penalty(self, sheet: Values) -> Penalty | None:
        """Return the penalty for a character with `sheet`, or `None` if there is no requisite."""
        return None


class Ruling(Data):
    """What we decided where the sources are silent. With `options`, it is a switch.

    `meanings` explains each option that `text` does not.
    """

    name: str
    text: str
    reason: str
    options: Mapping[str, str] = {}
    default: str | None = None
    meanings: Mapping[str, str] = {}

    def explain_option(self, option: str | None) -> str:
        return self.meanings.get(option or "", self.text)

    @property
    def chosen_by_house(self) -> bool:
        return any(HOUSE_SUFFIX in label for label in self.options.values())

    @model_validator(mode="after")
    def _validate_options(self) -> Self:
        if (self.options or self.default) and self.default not in self.options:
            raise ValueError(f"default must be one of the options: {', '.join(self.options)}")
        if unknown_options := self.meanings.keys() - self.options.keys():
            raise ValueError(f"meanings explains {min(unknown_options)}, which is not an option")
        return self


class CompanionPage(Data):
    """Another page of the same game, which a step may cite."""

    name: str
    url: Annotated[str, Field(pattern=r"^https?://\S+$")]


class Term(Data):
    """A glossary entry. `forms` are other spellings by which the prose mentions it.

    `not_in` lists the phrases that hold its name and mean something else.
    """

    name: str
    text: str
    basis: Basis
    forms: tuple[str, ...] = ()
    not_in: tuple[str, ...] = ()


class NotCovered(Data):
    """A part of the game that the book leaves out. `text` says what to do at the table."""

    name: str
    text: str
    aliases: tuple[str, ...] = ()


class Character(Inputs):
    """One fighter at the start of a fight. A game adds its statistics and start position.

    `position_fields` hold that position. `sheet_names` maps a field to its name on My character,
    where the two differ. `sheet_controls` are the fields of My character that fill no panel.
    """

    position_fields: ClassVar[tuple[str, ...]] = ()
    practice_fields: ClassVar[tuple[str, ...]] = ()
    """The fields that a generated challenge states, and varies if they are numbers or dice."""
    sheet_names: ClassVar[Mapping[str, str]] = {}
    sheet_controls: ClassVar[tuple[Control, ...]] = ()

    name: Annotated[str, Text("Name")] = "Stranger"
    side: Annotated[Side, Pick("Side")] = "heroes"


class Scene(Data):
    """A fight that is ready to play. A game may add its map.

    Each of the `cast` names a `character` from `characters.yaml`, and may change their values.
    `taught_moves` are the ids of the moves, reactions included, that the fight screen suggests.
    `replaces` is the key of the scene that its page used to show. The browser stores its panel's
    work under that key, so that a fight stored there still opens.
    """

    name: str
    blurb: str
    cast: tuple[Mapping[str, Any], ...]
    taught_moves: tuple[str, ...] = ()
    replaces: str | None = None


class Beat(Data):
    note: str
    moves: tuple[ScriptedMove, ...]


class ClockScript(Data):
    """The game's script for the scene that all games play side by side.

    `clock` describes how it keeps time. `scene` supplies the map, and the hero is first in `cast`.
    """

    clock: str
    scene: str
    cast: tuple[Mapping[str, Any], ...]
    beats: Mapping[str, Beat]


@dataclass(frozen=True)
class ReferenceTable:
    """A printable table derived from the data. `basis_id` is as for `Table.note`."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    basis_id: str = "page"


class AidLine(Data):
    """One note on an aid. `rests_on` is the id of its basis, as for `Table.note`."""

    text: str
    rests_on: str = "page"


class Aid(Data):
    """What a game's printed aid holds besides its actions: `notes` by heading, and `tables`.

    Each action shows its cost, its effect, and these of its `details`.
    `points` is the size of type at which it all fits the two sides of one sheet.
    """

    notes: Mapping[VerbatimText, tuple[AidLine, ...]] = {}
    tables: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    points: float = Field(default=9, ge=6, le=12)


class GameData(Data):
    about: About
    results: Results
    actions: Mapping[str, Action]
    rulings: Mapping[str, Ruling] = {}
    companions: Mapping[str, CompanionPage] = {}
    glossary: Mapping[str, Term] = {}
    not_covered: Mapping[str, NotCovered] = {}
    aid: Aid = Field(default_factory=Aid)
    characters: Mapping[str, Mapping[str, Any]] = {}
    scenes: Mapping[str, Scene] = {}
    moment: ClockScript | None = None
    challenges: Mapping[str, ChallengeEntry] = {}
    lessons: Mapping[str, LessonEntry] = {}
    course_editions: Mapping[str, Mapping[str, str]] = {}
    house: InstanceOf[HouseRules] | None = None

    @model_validator(mode="after")
    def _validate_basis_ids(self) -> Self:
        if shared := self.rulings.keys() & self.companions.keys():
            raise ValueError(f"a ruling and a companion page share the id {min(shared)}")
        return self

    def get_entry[Entry: Action](self, key: str, kind: type[Entry]) -> Entry:
        """Return the action `key`, which another rule depends on and which must be a `kind`."""
        action = self.actions[key]
        if not isinstance(action, kind):
            raise DataError(f"Other rules need the action {key!r} to keep its own procedure.")
        return action

    def get_entries[Entry: Action](self, kind: type[Entry]) -> dict[str, Entry]:
        return {key: action for key, action in self.actions.items() if isinstance(action, kind)}


def get_names[Key](entries: Mapping[Key, Any]) -> dict[Key, str]:
    """Return each entry's name by its key, as the options of a `Pick`."""
    return {key: entry.name for key, entry in entries.items()}
