"""The models of a game directory's `about.yaml` and `actions.yaml`."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from rulebook.catalogue.data import Data, VerbatimText
from rulebook.catalogue.schema import About, Action, Colour, Results
from rulebook.engine.input_parsing import parse_number
from rulebook.engine.results import Verdict
from rulebook.house.key_matching import slugify
from rulebook.text import to_sentence_case

_DEFAULT_ACCENT = "#35526e"
_DEFAULT_ACCENT_ON_DARK = "#a9c7e6"
_MAX_CHARTED_FACT_COUNT = 4
_WHITE_SHARE = 0.6


class OwnAbout(About):
    """Only `name` and `author` are required."""

    place: int = 0
    tagline: str = ""
    blurb: str = ""
    site: str = ""
    page: str = ""
    accent: Colour = _DEFAULT_ACCENT
    accent_on_dark: Colour = _DEFAULT_ACCENT_ON_DARK

    @model_validator(mode="before")
    @classmethod
    def _derive_accent_on_dark(cls, content: dict[str, Any]) -> dict[str, Any]:
        accent = str(content.get("accent"))
        if not re.fullmatch("#[0-9a-fA-F]{6}", accent):
            return content
        channels = (round(n + (255 - n) * _WHITE_SHARE) for n in bytes.fromhex(accent[1:]))
        return {"accent_on_dark": f"#{bytes(channels).hex()}", **content}

    @field_validator("accent", "accent_on_dark", mode="before")
    @classmethod
    def _fold_case(cls, colour: object) -> object:
        return colour.lower() if isinstance(colour, str) else colour

    @field_validator("site")
    @classmethod
    def _validate_site(cls, url: str) -> str:
        if url and not re.fullmatch(r"https?://\S+", url, re.IGNORECASE):
            raise ValueError("it must be a URL that starts with https:// or http://")
        return url


class Outcome(Data):
    """`at_least` and `at_most` bound the total. Each is an integer, or an input plus an offset."""

    label: str = ""
    text: str = ""
    at_least: VerbatimText | None = None
    at_most: VerbatimText | None = None


class OwnAction(Action):
    """An entry whose cost is free text. `outcomes` are listed from worst to best."""

    stated_cost: Annotated[str, Field(alias="cost")] = ""
    outcomes: Mapping[str, Outcome] = {}

    @property
    def cost(self) -> str:
        return self.stated_cost

    @property
    def price(self) -> float:
        """The first number in `cost`, or 0."""
        match = re.search(r"\d+(?:[.,]\d+)?", self.cost)
        return (parse_number(match[0]) or 0) if match else 0

    @property
    def details(self) -> Mapping[str, str]:
        """A line for each outcome that has a text."""
        return {self.get_label(key): each.text for key, each in self.outcomes.items() if each.text}

    @property
    def question_details(self) -> tuple[tuple[str, str], ...]:
        return (("Rule", self.summary), *self.details.items())

    def get_label(self, key: str) -> str:
        return (key in self.outcomes and self.outcomes[key].label) or to_sentence_case(key)

    def create_verdict(self, outcome: str, default_text: str) -> Verdict:
        """Return `outcome` with its text in `outcomes`, or else with `default_text`."""
        texts = (o.text for key, o in self.outcomes.items() if slugify(key) == slugify(outcome))
        return Verdict(outcome, next(texts, "") or default_text)

    def sort_outcomes(self, outcomes: Iterable[str], results: Results) -> list[str]:
        encountered = list(outcomes)
        ranks = {slugify(key): rank for rank, key in enumerate(self.outcomes)}
        if all(slugify(outcome) in ranks for outcome in encountered):
            return sorted(encountered, key=lambda outcome: ranks[slugify(outcome)])
        if all(outcome in results.outcomes for outcome in encountered):
            return results.sort_outcomes(encountered)
        return encountered

    def select_charted(self, facts: Collection[str]) -> tuple[str, ...]:
        """Without a `chart` in the file, plot the outcome and the first facts."""
        if "chart" in self.model_fields_set:
            return super().select_charted(facts)
        return ("outcome", *list(facts)[:_MAX_CHARTED_FACT_COUNT])
