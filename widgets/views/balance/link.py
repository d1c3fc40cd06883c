"""The balance lab's link: a scene, changes to its rules, and the fights counted so far."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.engine.controls import Number, Value
from rulebook.fight.coaching.comparison import Comparison
from rulebook.fight.coaching.levels import LEVEL_CONTROL, NORMAL
from rulebook.fight.coaching.play_out import WINNERS
from rulebook.game.errata import REVISION
from rulebook.game.fight_rules import MAX_MOVE_COUNT

MAX_FIGHT_COUNT, DEFAULT_FIGHT_COUNT, DEFAULT_SEED = 10_000, 500, 1
RUN_CONTROLS = (
    LEVEL_CONTROL,
    Number(
        "Fights",
        "More fights give a narrower interval.",
        1,
        MAX_FIGHT_COUNT,
        name="fight_count",
        default=DEFAULT_FIGHT_COUNT,
    ),
    Number("Seed", "Fixes the dice.", 0, 10**9, name="seed", default=DEFAULT_SEED),
)
"""Each is named after a field of `BalanceLink`."""

_Count = Annotated[int, Field(ge=1, le=MAX_FIGHT_COUNT * MAX_MOVE_COUNT)]


class Tally(BaseModel):
    """A serialized `Comparison`. Each of `winners` is (winner before, winner after, count)."""

    model_config = Link.model_config

    winners: tuple[tuple[str, str, _Count], ...] = Field(min_length=1)
    moves_before: dict[str, _Count]
    moves_after: dict[str, _Count]
    move_labels: dict[str, str]
    revision: int

    @model_validator(mode="after")
    def _validate_winners(self) -> Self:
        if not all(before in WINNERS and after in WINNERS for before, after, _ in self.winners):
            raise ValueError(f"a winner must be one of {WINNERS}")
        return self

    @classmethod
    def from_comparison(cls, comparison: Comparison) -> Self:
        return cls(
            winners=tuple((*pair, count) for pair, count in comparison.winner_pairs.items()),
            moves_before=dict(comparison.before.move_counts),
            moves_after=dict(comparison.after.move_counts),
            move_labels=dict(comparison.move_labels),
            revision=REVISION,
        )

    def to_comparison(self) -> Comparison:
        pairs = {(before, after): count for before, after, count in self.winners}
        return Comparison.from_counts(pairs, self.moves_before, self.moves_after, self.move_labels)


class BalanceLink(Link):
    """`changes` has new values by setting name. `entry` is the one whose settings are shown."""

    kind: Literal["balance"] = "balance"
    scene: str
    changes: dict[str, Value] = Field(default_factory=dict)
    entry: str = ""
    level: str = NORMAL
    fight_count: int = DEFAULT_FIGHT_COUNT
    seed: int = DEFAULT_SEED
    tally: Tally | None = None

    def get_subjects(self) -> tuple[str, ...]:
        return (self.scene,)

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return self.tally is not None

    def is_replaced_by(self, successor: Self, verb: str) -> bool:
        return not (successor.tally and self.has_same_fights(successor))

    def is_reproduced_by(self, book: Book) -> bool | None:
        if self.tally is None:
            return None
        return self.tally.revision == REVISION and self.has_same_data(book)

    def has_same_fights(self, other: Self) -> bool:
        """Whether the fight at each index is the same in both links."""
        names = ("book", "scene", "changes", "level", "seed")
        return all(getattr(self, name) == getattr(other, name) for name in names)
