"""Labels for rules that name their outcomes and facts at run time."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from pydantic import field_validator

from rulebook.catalogue.schema import Results
from rulebook.text import to_sentence_case


class _DefaultLabels(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return to_sentence_case(name)


class OpenResults(Results):
    """Derives the label of any outcome or fact that is not declared."""

    outcomes: Mapping[str, str] = {}
    facts: Mapping[str, str] = {}

    @field_validator("outcomes", "facts")
    @classmethod
    def _add_default_labels(cls, labels: Mapping[str, str]) -> Mapping[str, str]:
        return MappingProxyType(_DefaultLabels(labels))

    def sort_outcomes(self, outcomes: Iterable[str]) -> list[str]:
        """Return the declared outcomes, then the others as encountered, from the lowest dice up."""
        encountered = list(outcomes)
        declared = [outcome for outcome in self.outcomes if outcome in encountered]
        return list(dict.fromkeys([*declared, *encountered]))

    def validate_fact(self, name: str) -> None:
        """Accept any `name`."""
