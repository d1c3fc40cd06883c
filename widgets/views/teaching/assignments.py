"""The courses and papers for which result codes can be counted."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from rulebook.book.book import Book
from rulebook.book.links import unpack_link
from rulebook.errors import RefusedError, RulebookError
from rulebook.teaching.challenges.courses import PART_NAMES, list_course_keys, list_editions
from rulebook.teaching.challenges.fingerprints import compute_course_fingerprints
from rulebook.teaching.exercises import KINDS, MAX_EXERCISE_COUNT, Exercise
from rulebook.text import format_list
from widgets.views.stored_work import select_book
from widgets.views.teaching.exercises import format_paper_title
from widgets.views.teaching.paper_link import (
    PaperLink,
    QuestionRecord,
    create_course_paper,
    generate_exercises,
)

MAX_PAPER_COUNT = 5


@dataclass(frozen=True)
class QuestionSummary:
    """What one question tests. `path` is the URL path of its rule or course, or ""."""

    number: int
    name: str
    text: str = ""
    path: str = ""


@dataclass(frozen=True)
class Assignment:
    """A course or a paper. `fingerprints` identify its result codes of either version.

    `notice` is shown with its results, and `version_1_notice` if they include version 1 codes.
    """

    title: str
    fingerprints: set[str]
    summaries: list[QuestionSummary]
    notice: str = ""
    version_1_notice: str = ""


def list_courses(book: Book) -> Iterator[Assignment]:
    """Yield each game's courses, plus its stock courses if a house changes the game."""
    for game_id, game in book.games.items():
        for version in [book, book.remove_house([game_id])] if game.data.house else [book]:
            with suppress(RefusedError):  # A game may have no action to ask about.
                yield from _iter_course_versions(version, game_id)


def read_papers(book: Book, links: Iterable[str], notices: list[str]) -> list[Assignment]:
    """Return the papers of `links`, ignoring other kinds of link. Append errors to `notices`."""
    distinct = list(dict.fromkeys(filter(None, links)))
    if len(distinct) > MAX_PAPER_COUNT:
        notices.append(f"Only the first {MAX_PAPER_COUNT} links were read.")
    paper_links = []
    for packed in distinct[:MAX_PAPER_COUNT]:
        try:
            content = unpack_link(packed)
            if content.get("kind") in ("exercises", "worksheet"):
                content.pop("key", None)
                paper_links.append(PaperLink.from_content(content))
        except RulebookError as error:
            notices.append(str(error))
    papers: list[Assignment] = []
    # A version 1 code matches the first paper, so sort links without `questions` first.
    for link in sorted(paper_links, key=lambda link: bool(link.questions)):
        try:
            papers += _iter_paper_versions(book, link)
        except RulebookError as error:
            notices.append(str(error))
    return papers


def _iter_course_versions(book: Book, game_id: str) -> Iterator[Assignment]:
    """Yield the game's current courses, then their released editions."""
    data = book.get_game(game_id).data
    title = f"The {data.about.name} course"
    if not data.challenges:
        yield replace(_describe_paper(book, create_course_paper(book, game_id)), title=title)
    for part, part_name in PART_NAMES.items():
        if names := {key: data.challenges[key].name for key in list_course_keys(data, part)}:
            yield _describe_course(book, game_id, f"The {data.about.name} {part_name}", names)
    notice = "These codes are from an earlier edition, whose questions are listed here."
    for names in list_editions(data):
        yield replace(_describe_course(book, game_id, title, names), notice=notice)


def _describe_course(book: Book, game_id: str, title: str, names: Mapping[str, str]) -> Assignment:
    """`names` maps the key of each challenge to its title, in the course's order."""
    entries = book.get_game(game_id).data.challenges
    summaries = [
        QuestionSummary(
            number, name, f"The mistaken idea: {entries[key].misconception}", f"{game_id}/course"
        )
        for number, (key, name) in enumerate(names.items(), 1)
    ]
    return Assignment(title, compute_course_fingerprints(book, game_id, names), summaries)


def _iter_paper_versions(book: Book, link: PaperLink) -> Iterator[Assignment]:
    """Yield the paper that `link` was created with, then the one its settings give in `book`."""
    original_book = select_book(book, link)
    is_reproduced = link.is_reproduced_by(original_book) is not False
    if not is_reproduced:
        yield _describe_stored_paper(book, link)
    else:
        yield _describe_paper(original_book, link)
    if original_book is not book or not is_reproduced:
        with suppress(RulebookError):
            yield _describe_paper(book, link)


def _describe_paper(book: Book, link: PaperLink) -> Assignment:
    exercises = generate_exercises(book, link)
    summaries = [
        QuestionSummary(
            number,
            f"{each.subject}: {KINDS[each.kind]}",
            _format_question(each),
            f"rule/{each.about}",
        )
        for number, each in enumerate(exercises, 1)
    ]
    fingerprints = {link.record_questions(exercises).fingerprint, link.version_1_fingerprint}
    return Assignment(
        f"{format_paper_title(book, link)}, paper {link.seed}",
        fingerprints,
        summaries,
        version_1_notice="A code of three groups does not identify its questions. If the rules "
        "changed between this link and that code, the student saw other questions than these.",
    )


def _format_question(exercise: Exercise) -> str:
    """Return the question with its options, inputs and dice, but without its answer."""
    sentences = [exercise.story, exercise.question]
    if exercise.kind != "number":
        options = (f"“{option}”" for option in exercise.options)
        sentences.append(f"{format_list(options, 'and' if exercise.order else 'or')}.")
    if exercise.givens:
        sentences.append(f"With {'; '.join(': '.join(given) for given in exercise.givens)}.")
    sentences += (f"{roll.label}: {', '.join(map(str, roll.faces))}." for roll in exercise.rolls)
    return " ".join(filter(None, sentences))


def _describe_stored_paper(book: Book, link: PaperLink) -> Assignment:
    """Describe the questions from `link` alone, because no book reproduces them."""
    fingerprints = {link.version_1_fingerprint, link.fingerprint}
    summaries = [
        _describe_record(book, number, record) for number, record in enumerate(link.questions, 1)
    ]
    numbers = range(1, min(link.length, MAX_EXERCISE_COUNT) + 1)
    return Assignment(
        f"Paper {link.seed}",
        fingerprints,
        summaries
        or [QuestionSummary(number, "A question that is not on record") for number in numbers],
        notice="The rules have changed since this paper was set, so its wording cannot be shown.",
    )


def _describe_record(book: Book, number: int, record: QuestionRecord) -> QuestionSummary:
    names = {action.id: action.name for action in book.actions()}
    names |= {key: scene.name for key, scene in book.scenes().items()}
    name = f"{names.get(record.about, record.about)}: {KINDS.get(record.kind, record.kind)}"
    return QuestionSummary(
        number, name, path=f"rule/{record.about}" if record.about in names else ""
    )
