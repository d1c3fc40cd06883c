"""Converts the view on the projector to what the class does with it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from rulebook.book.book import Book
from rulebook.book.links import Link, unpack_link
from rulebook.catalogue.schema import GameData
from rulebook.checkpoints import mark_long_running
from rulebook.errors import RulebookError
from rulebook.teaching.challenges.challenge import get_challenges
from rulebook.teaching.measures import collect_measures, get_default_measure
from widgets.rooms.classroom import questions
from widgets.rooms.classroom.pool import Pool
from widgets.rooms.classroom.questions import Question
from widgets.views import router
from widgets.views.course.view import CourseLink
from widgets.views.messages import Request, Snapshot
from widgets.views.practice.shared import ChallengeLink
from widgets.views.setup_form import SetupForm
from widgets.views.stored_work import select_book
from widgets.views.teaching.paper_link import PaperLink, generate_exercises
from widgets.views.teaching.predict import PredictLink
from widgets.views.teaching.sample import SampleLink

_CACHE_SIZE = 64


@dataclass(frozen=True)
class Part:
    """A part has `questions`, a `pool`, the `html` of a view to follow, or else an `error`.

    `data` gives its game's colours.
    """

    heading: str = ""
    data: GameData | None = None
    questions: tuple[Question, ...] = ()
    is_paper: bool = False
    pool: Pool | None = None
    html: str = ""
    error: str = ""

    @property
    def question_ids(self) -> list[str]:
        return [self.pool.id] if self.pool else [question.id for question in self.questions]


def load_part(book: Book, snapshot: Snapshot) -> Part:
    """Every participant needs the same part, so it is cached."""
    return _load_cached_part(book, snapshot.model_dump_json())


@lru_cache(_CACHE_SIZE)
def _load_cached_part(book: Book, snapshot_json: str) -> Part:
    request = Request.model_validate_json(snapshot_json)
    try:
        content = unpack_link(request.state)
        link = router.find_view(content.get("kind"))[0].from_content(content)
        part = _build_activity(select_book(book, link), link)
        return part if part.question_ids else replace(part, html=router.respond(book, request).html)
    except RulebookError as error:
        return Part(error=str(error))


def _build_activity(book: Book, link: Link) -> Part:
    """Return an empty part if `link` has nothing to answer or to roll."""
    if isinstance(link, PredictLink | SampleLink):
        form = SetupForm.from_request(book, link, Request(state=""))
        if form.blocking_error:
            return Part()
        if isinstance(link, SampleLink):
            return Part("Sample", form.setup.game.data, pool=Pool.from_form(form))
        measures = collect_measures([form.setup])
        measure = measures.get(link.measure) or get_default_measure(form.setup, measures)
        return Part("Predict", form.setup.game.data, (questions.build_prediction(form, measure),))
    if isinstance(link, CourseLink):
        mark_long_running()
        challenges = get_challenges(book, link.game, link.rulings, include_retired=True)
        challenge = challenges.get(link.at)
        if challenge and not challenge.error:
            return Part("Challenge", challenge.game.data, (questions.build_challenge(challenge),))
    if isinstance(link, ChallengeLink):
        mark_long_running()
        game = book.get_game(link.game)
        question = questions.build_challenge(link.attempt.load_challenge(game))
        return Part("Challenge", game.data, (question,))
    if isinstance(link, PaperLink) and (exercises := generate_exercises(book, link)):
        built = (questions.build_exercise(e, link.seed, n) for n, e in enumerate(exercises, 1))
        return Part(f"Paper {link.seed}", exercises[0].data, tuple(built), is_paper=True)
    return Part()
