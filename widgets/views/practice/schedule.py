"""A reader's saved practice record for one game, and the days on which missed ideas return."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Literal, Self

from pydantic import BaseModel, Field, JsonValue, ValidationError

from rulebook.book.links import Link

REQUIRED_RIGHT_COUNT = 2
MAX_IDEA_COUNT = 100

_DELAYS = (timedelta(days=1), timedelta(days=3))
"""The wait before an idea returns, by its number of right answers."""
_RECENT_ANSWER_COUNT = 20


class MissedIdea(BaseModel):
    model_config = Link.model_config

    name: str
    due: date
    right_count: int = Field(default=0, ge=0, lt=REQUIRED_RIGHT_COUNT)


class RecentAnswer(BaseModel):
    """`key` identifies the challenge, so that a second tab cannot answer it again."""

    model_config = Link.model_config

    key: str
    idea_id: str
    offer: str
    mark: bool


class PracticeRecord(BaseModel):
    """`ideas` holds the missed ideas by id, oldest first. `learned_count` counts those done."""

    model_config = Link.model_config

    version: Literal[1] = 1
    answer_count: int = 0
    right_count: int = 0
    learned_count: int = 0
    ideas: dict[str, MissedIdea] = Field(default_factory=dict)
    recent: tuple[RecentAnswer, ...] = ()

    @classmethod
    def from_stored(cls, game_id: str, stored: Mapping[str, JsonValue]) -> Self | None:
        """Return `None` if the saved value is unreadable, as one from a later release may be."""
        try:
            return cls.model_validate(stored.get(get_record_key(game_id)) or {})
        except ValidationError:
            return None

    def list_due_ids(self, today: date | None) -> list[str]:
        return [key for key, idea in self.ideas.items() if today and idea.due <= today]

    def find_answer(self, challenge_key: str) -> RecentAnswer | None:
        return next((answer for answer in self.recent if answer.key == challenge_key), None)

    def postpone_idea(self, idea_id: str, today: date) -> Self:
        idea = self.ideas[idea_id].model_copy(update={"due": today + _DELAYS[0]})
        return self.model_copy(update={"ideas": self.ideas | {idea_id: idea}})

    def add_answer(self, answer: RecentAnswer, idea_name: str, today: date) -> Self:
        """A miss restarts its idea. A right answer advances it only if it is due."""
        ideas, learned_count = dict(self.ideas), self.learned_count
        if not answer.mark:
            ideas.pop(answer.idea_id, None)
            ideas[answer.idea_id] = MissedIdea(name=idea_name, due=today + _DELAYS[0])
        elif answer.idea_id in self.list_due_ids(today):
            right_count = ideas.pop(answer.idea_id).right_count + 1
            if right_count < REQUIRED_RIGHT_COUNT:
                due = today + _DELAYS[right_count]
                ideas[answer.idea_id] = MissedIdea(name=idea_name, due=due, right_count=right_count)
            else:
                learned_count += 1
        return type(self)(
            answer_count=self.answer_count + 1,
            right_count=self.right_count + answer.mark,
            learned_count=learned_count,
            ideas=dict(list(ideas.items())[-MAX_IDEA_COUNT:]),
            recent=(*self.recent, answer)[-_RECENT_ANSWER_COUNT:],
        )


def get_record_key(game_id: str) -> str:
    return f"practice/{game_id}"


def get_examples_key(game_id: str) -> str:
    """The last challenge of each missed idea is saved apart, since the cover does not need it."""
    return f"practice/{game_id}/examples"
