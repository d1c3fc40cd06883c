"""Shows a paper of exercises: marked on screen, or as a worksheet and its key."""

from dataclasses import dataclass
from random import randint

from markupsafe import Markup

from rulebook.book.book import Book
from rulebook.engine.notation.tokens import looks_like_dice
from rulebook.errors import RefusedError
from rulebook.game.notation_rules import DICE_GAME_ID
from rulebook.teaching.budget import BudgetError
from rulebook.teaching.exercises import Exercise
from rulebook.text import format_count, format_list
from widgets.views import boards
from widgets.views.charts import Bar, Chart
from widgets.views.forms import Form
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.setup_form import SetupForm
from widgets.views.teaching.answer_sheet import AnswerSheet, Question
from widgets.views.teaching.paper_link import (
    MAX_SEED,
    SETTING_CONTROLS,
    ClassLink,
    ExercisesLink,
    PaperLink,
    WorksheetLink,
    build_syllabus,
    generate_exercises,
)

_MAX_TITLE_SUBJECT_COUNT = 3


@dataclass(frozen=True)
class Paper:
    title: str
    link: PaperLink
    settings: Form
    exercises: tuple[Exercise, ...]
    notices: list[str]
    has_result_codes: bool
    """False for a cell's rules: counting codes needs the paper's link, which holds no code."""

    @property
    def class_link(self) -> str:
        return ClassLink(book=self.link.book, paper=self.link.pack()).pack()

    @staticmethod
    def render_board(exercise: Exercise) -> Markup:
        return boards.draw(boards.Board(exercise.fight)) if exercise.fight else Markup()

    @staticmethod
    def build_chance_chart(exercise: Exercise) -> Chart:
        bars = (Bar(*pair, ()) for pair in zip(exercise.options, exercise.chances, strict=True))
        title = "The exact chances"
        if exercise.sample_count:
            title = f"The chances, estimated from {exercise.sample_count:,} rolls"
        return Chart("", title, tuple(bars), sample_count=exercise.sample_count)


def respond(book: Book, link: PaperLink, request: Request) -> Reply:
    edited, settings = _read_settings(book, link, request)
    has_answers = bool(request.get_text("answers").strip())
    is_same_paper = not link.is_replaced_by(edited, request.verb)
    notices = []
    if is_same_paper and link.is_reproduced_by(book) is False:
        if has_answers:
            return _show_stored_result(link, request)
        notices.append(
            "The rules have changed since this paper was set, and so have its questions."
        )
    elif is_same_paper and not link.questions and not link.has_same_data(book):
        notices.append("This was made with other rules, so its questions may have changed.")
    paper = _build_paper(book, edited, settings, notices)
    new_link = _convert_link(paper.link, request)
    answer_request = request if is_same_paper else Request(state=request.state)
    sheet = AnswerSheet.from_request(
        paper.exercises, build_syllabus(book, new_link), new_link, answer_request
    )
    latest_id = request.detail.partition("=")[0] if request.verb in ("answer", "fighter") else ""
    html = render(
        "teaching/worksheet.html"
        if isinstance(new_link, WorksheetLink)
        else "teaching/exercises.html",
        paper=paper,
        link=new_link,
        sheet=sheet,
        latest=latest_id,
        data=_get_theme_data(book, link),
        games=[book.get_game(game_id).data for game_id in _list_game_ids(link)],
        book_games=list(book.games),
        state=new_link.pack(),
        press=request.verb,
    )
    announcements = (
        _format_announcement(question) for question in sheet.questions if question.id == latest_id
    )
    is_erased = has_answers and not is_same_paper
    return Reply(
        html,
        next(announcements, " ".join(paper.notices)),
        new_link,
        paper.exercises,
        erased="Your marks went with the last questions." if is_erased else "",
    )


def _show_stored_result(link: PaperLink, request: Request) -> Reply:
    """Show the stored score. Preserve `link` and the fields, in case the rules are restored."""
    notice = (
        "The rules have changed since you began this paper, and this book cannot show its "
        "questions. Your answers are kept."
    )
    html = render(
        "teaching/stored-result.html",
        link=link,
        sheet=AnswerSheet.from_stored_fields(request),
        notice=notice,
        state=link.pack(),
        press=request.verb,
    )
    return Reply(html, notice, link, ())


def _build_paper(book: Book, link: PaperLink, settings: Form, earlier_notices: list[str]) -> Paper:
    notices, exercises = [*settings.errors], tuple[Exercise, ...]()
    if not notices:
        try:
            exercises = generate_exercises(book, link)
        except (BudgetError, RefusedError) as error:
            notices.append(str(error))
        link = link.record_questions(exercises)
    if 0 < len(exercises) < link.length:
        notices.append(
            f"This subject gives only {format_count(len(exercises), 'different question')}."
        )
    link = link.replace_digest(book)
    return Paper(
        format_paper_title(book, link),
        link,
        settings,
        exercises,
        notices + earlier_notices,
        has_result_codes=book.function_rule_game_id not in _list_game_ids(link),
    )


def _read_settings(book: Book, link: PaperLink, request: Request) -> tuple[PaperLink, Form]:
    if link.around and request.get_fields("input"):
        link = link.model_copy(
            update={"around": SetupForm.from_request(book, link.around, request).setup_state}
        )
    raw_values = {
        "seed": link.seed,
        "length": link.length,
        "kinds": link.kinds,
        **request.get_fields("paper"),
    }
    if request.verb == "shuffle":
        raw_values["seed"] = (link.seed + randint(0, MAX_SEED - 2)) % MAX_SEED + 1
    settings = Form("paper", SETTING_CONTROLS, raw_values)
    return link if settings.errors else link.model_copy(update=settings.values), settings


def _convert_link(link: PaperLink, request: Request) -> PaperLink:
    """Convert `link` to the format that `request` selects: exercises, worksheet or key."""
    content = link.model_dump(exclude={"kind", "key"})
    if request.verb in ("worksheet", "key"):
        return WorksheetLink(**content, key=request.verb == "key")
    return ExercisesLink(**content) if request.verb == "practise" else link


def _format_announcement(question: Question) -> str:
    if not question.is_answered:
        return question.error or question.answer_text
    mark = "Right." if question.is_right else "Not quite."
    return f"{mark} {question.exercise.key}. {question.exercise.because}"


def _list_game_ids(link: PaperLink) -> list[str]:
    game_ids = (DICE_GAME_ID if looks_like_dice(s) else s.partition("/")[0] for s in link.subjects)
    return list(dict.fromkeys(game_ids))


def _get_theme_data(book: Book, link: PaperLink) -> object:
    """Return the data of the game that colours the paper, or `None` if it covers several."""
    game_id, *others = _list_game_ids(link)
    return None if others else book.get_game(game_id).data


def format_paper_title(book: Book, link: PaperLink) -> str:
    actions = [action for game_id in _list_game_ids(link) for action in book.actions(game_id)]
    actions += [book.action(subject) for subject in link.subjects if looks_like_dice(subject)]
    names = {action.id: action.name for action in actions}
    if len(link.subjects) <= _MAX_TITLE_SUBJECT_COUNT and set(link.subjects) <= names.keys():
        return format_list(names[subject] for subject in link.subjects)
    return format_list(book.get_game(game_id).data.about.name for game_id in _list_game_ids(link))
