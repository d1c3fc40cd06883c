"""Rule fixes that would break the replay of a stored fight, which continues without them."""

from typing import NamedTuple

REVISION = 3
"""The current revision of the rules. A link without a revision was played under 1."""


class Erratum(NamedTuple):
    """A fix that changes a fight's dice, results, turn order or legal moves.

    `revision` is the first that includes it, and `text` describes the new rule to readers.
    """

    revision: int
    text: str

    def applies_to(self, revision: int) -> bool:
        return revision >= self.revision
