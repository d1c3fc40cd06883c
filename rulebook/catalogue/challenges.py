"""The schemas of `challenges.yaml` and `lessons.yaml`, which make up a game's courses."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rulebook.catalogue.data import Data, ScriptedMove

GAMBLE_KINDS = ("hurt", "unhurt", "meter", "act", "win")
PREDICTION_KINDS = ("next-actor", "outcome", "fact", "change", "open")

_REQUIRED_FIELDS = {
    "hurt": ("fighter",),
    "meter": ("fighter", "meter"),
    "fact": ("fact",),
    "change": ("fighter", "meter"),
}


class Goal(Data):
    """What the reader must achieve or predict. `text` states it in one sentence.

    A gamble must be met before turn number `turn` of the fighter `before` begins, or else by the
    end of the fight. With `turn` 0, it must be met before the first action and its reactions end.
    """

    kind: Literal[
        "hurt", "unhurt", "meter", "act", "win", "next-actor", "outcome", "fact", "change", "open"
    ]
    text: str
    fighter: str = ""
    meter: str = ""
    fact: str = ""
    at_least: int | None = None
    at_most: int | None = None
    before: str = ""
    turn: int = Field(default=1, ge=0, le=3)

    @model_validator(mode="after")
    def _validate_required_fields(self) -> Self:
        required = (*_REQUIRED_FIELDS.get(self.kind, ()), *["before"] * (self.kind in GAMBLE_KINDS))
        if missing := [name for name in required if not getattr(self, name)]:
            raise ValueError(f"a goal of the kind {self.kind} needs {' and '.join(missing)}")
        if self.kind == "meter" and self.at_least is None and self.at_most is None:
            raise ValueError("a goal of the kind meter needs at_least or at_most")
        return self


class ChallengeOffer(Data):
    """A `move` with its `params`, or the `answer` to a prediction. `line` explains its result.

    `sheet` modifies the reader's character first, so that two improvements can be compared.
    Under the stock rules, `cost` and `effect` replace those of the move.
    """

    move: str = ""
    params: Mapping[str, Any] = {}
    sheet: Mapping[str, Any] = {}
    answer: str = ""
    label: str = ""
    cost: str = ""
    effect: str = ""
    line: str = ""


class ChallengeVariant(Data):
    """Overrides a challenge's `situation` and `moves` while `switch` is set to `option`."""

    switch: str
    option: str
    situation: str
    moves: tuple[ScriptedMove, ...] = Field(max_length=40)


class LessonExample(Data):
    """A worked example. `moves` lead to its start, and the reader sees the `reveal` moves."""

    situation: str
    scene: str
    cast: tuple[Mapping[str, Any], ...]
    moves: tuple[ScriptedMove, ...] = Field(default=(), max_length=40)
    reveal: tuple[ScriptedMove, ...] = Field(min_length=1, max_length=10)


class LessonEntry(Data):
    """One rule, which is shown before the challenges that name it.

    `text` depends on the rulings in `rests_on`, and on the `actions`, whose effects are shown with
    it. `numbers` are keyword arguments of the function that draws `picture`.
    """

    name: str
    text: str
    actions: tuple[str, ...] = ()
    rests_on: tuple[str, ...] = ()
    example: LessonExample | None = None
    picture: str = ""
    numbers: Mapping[str, Annotated[int, Field(ge=1, le=20)]] = {}


class ChallengeEntry(Data):
    """One challenge. The reader plays the first of `cast`, and `moves` lead to its start.

    After a gamble's offer, the reader makes the remaining `decisions` among the `later` moves, and
    then the first open `passive` move. A prediction concerns the state after the `reveal` moves; if
    their later rolls would disclose it, only the first `rolls_shown` appear before the answer.
    `rests_on` lists the rulings that the best answer depends on, and `variants` apply when a switch
    makes the start illegal. `part` selects the first or the second course. A `retired` challenge
    is in neither, and remains for the links and house files that name it.
    """

    name: str
    topic: Literal["rolling", "turn", "attacking", "defending", "harm"]
    misconception: str
    situation: str
    goal: Goal
    scene: str
    cast: tuple[Mapping[str, Any], ...]
    moves: tuple[ScriptedMove, ...] = Field(default=(), max_length=40)
    offers: Mapping[str, ChallengeOffer] = Field(min_length=2, max_length=4)
    decisions: int = Field(default=1, ge=1, le=3)
    later: tuple[ScriptedMove, ...] = Field(default=(), max_length=6)
    passive: tuple[str, ...] = ()
    reveal: tuple[ScriptedMove, ...] = Field(default=(), max_length=10)
    rolls_shown: int | None = Field(default=None, ge=0)
    rests_on: tuple[str, ...] = ()
    picture: str = ""
    variants: tuple[ChallengeVariant, ...] = ()
    lesson: str = ""
    part: int = Field(default=1, ge=1, le=2)
    retired: bool = False

    def apply_rulings(self, rulings: Mapping[str, str]) -> Self:
        for variant in self.variants:
            if rulings.get(variant.switch) == variant.option:
                overrides = {"situation": variant.situation, "moves": variant.moves}
                return self.model_copy(update=overrides)
        return self

    @model_validator(mode="after")
    def _validate_offers(self) -> Self:
        required = "move" if self.goal.kind in (*GAMBLE_KINDS, "open") else "answer"
        for key, offer in self.offers.items():
            if not getattr(offer, required):
                raise ValueError(f"the offer {key} needs its {required}")
        return self
