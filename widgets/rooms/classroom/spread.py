"""The spread of a revealed question's answers, which is the same for every participant."""

import json
from functools import lru_cache

from markupsafe import Markup

from widgets.rooms.classroom.questions import Question
from widgets.rooms.classroom.state import Answer
from widgets.rooms.room import Room
from widgets.views.rendering import call_macro

_CACHE_SIZE = 256


def render_spread(room: Room, question: Question) -> Markup:
    """Cached by the stored answers, because a reveal redraws every phone at once."""
    answers = [each.data.get(question.id) for each in room.participants.values()]
    return _render_cached_spread(question, json.dumps([each for each in answers if each]))


@lru_cache(_CACHE_SIZE)
def _render_cached_spread(question: Question, answers_json: str) -> Markup:
    answers = [Answer.model_validate(each) for each in json.loads(answers_json)]
    return call_macro("widgets.rooms.classroom:shared.html", "spread", question, answers)
