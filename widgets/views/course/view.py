"""Shows a game's challenges in sequence, or a single one."""

from random import randrange

from rulebook.book.book import Book
from rulebook.checkpoints import mark_long_running
from rulebook.errors import look_up
from rulebook.teaching.challenges.challenge import Challenge, get_challenges
from rulebook.teaching.challenges.courses import PART_NAMES, list_course_keys
from rulebook.text import format_count
from widgets.views.course.challenge_view import ChallengeView, render_challenge
from widgets.views.course.progress import CourseLink as CourseLink
from widgets.views.course.progress import Score, is_best_offer
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render

END = "end"

type Challenges = dict[str, Challenge]


def respond(book: Book, link: CourseLink, request: Request) -> Reply:
    mark_long_running()
    game = book.get_game(link.game)
    rulings = game.read_rulings({**link.rulings, **request.get_fields("ruling")})
    challenges = get_challenges(book, link.game, rulings, include_retired=True)
    game.require_feature(challenges, "challenges")
    if link.needs_migration:
        link = link.migrate_marks(book)
    link = link.replace_digest(book).model_copy(update={"rulings": rulings})
    if request.verb == "part":
        link = _switch_part(book, link, request.detail)
    elif request.verb == "restart":
        link = link.clear_part(book)
    course_ids = [link.at] if link.alone else [f"{game.id}/{key}" for key in link.list_keys(book)]
    course = {key: look_up("challenge", key, challenges) for key in course_ids}
    game.require_feature(course or link.answers, PART_NAMES[link.part])
    link = _apply_press(link, course, challenges, request)
    current = course.get(link.at)
    if current and request.verb == "try" and link.tried and link.at not in link.answers:
        link = link.add_answer(book, current)
    next_id = dict(zip(course, [*course, END][1:], strict=True)).get(link.at, END)
    view = (
        _render_current(link, course, next_id, request) if current and not current.error else None
    )
    score = link.current_score or Score(right_count=0, challenge_count=len(course), code="")
    html = render(
        "course/course.html",
        link=link,
        course=course,
        challenge=current,
        view=view,
        next_id=next_id,
        score=score,
        is_score_outdated=not current and link.is_score_outdated(book),
        has_second_part=bool(list_course_keys(game.data, 2)),
        data=game.data,
        state=link.pack(),
        press=request.verb,
    )
    total = format_count(score.challenge_count, "challenge")
    summary = current.error if current else f"You chose best in {score.right_count} of {total}."
    return Reply(
        html,
        view.announce if view else summary or "",
        link,
        {key: mark for key, mark in link.marks.items() if key in challenges},
        erased="The course started again." if request.verb == "restart" else "",
    )


def _switch_part(book: Book, link: CourseLink, raw_part: str) -> CourseLink:
    """Open the course `raw_part`. Score it if another edition has given it marks."""
    part = look_up("course", raw_part, {str(part): part for part in PART_NAMES})
    link = link.model_copy(update={"part": part, "at": ""})
    has_marks = any(f"{link.game}/{key}" in link.marks for key in link.list_keys(book))
    return link.issue_score(book) if has_marks and not link.current_score else link


def _apply_press(
    link: CourseLink, course: Challenges, challenges: Challenges, request: Request
) -> CourseLink:
    at, tried, seed = link.at, link.tried, link.seed
    if request.verb == "restart":
        at, tried = "", ""
    elif request.verb == "go":
        at = request.detail
        look_up("challenge", at, course if link.alone else {**course, END: None})
        tried = link.answers.get(at, "") if link.marks.get(at) else ""
    elif request.verb == "try":
        tried, seed = request.detail, randrange(10**6)
    if at not in course:
        # A challenge that was moved or retired continues at the first unanswered one.
        unanswered = [key for key in course if key not in link.answers]
        at, tried = unanswered[0] if unanswered and (not at or at in challenges) else END, ""
    elif course[at].error or tried not in course[at].offers:
        tried = ""
    return link.model_copy(update={"at": at, "tried": tried, "seed": seed})


def _render_current(
    link: CourseLink, course: Challenges, next_id: str, request: Request
) -> ChallengeView:
    """Render the challenge `link.at`. Its lesson is open if no earlier challenge has it."""
    challenge = course[link.at]
    lesson_owner = next(c for c in course.values() if c.entry.lesson == challenge.entry.lesson)
    buttons = {} if link.alone else {f"go:{next_id}": "Finish" if next_id == END else "Next"}
    is_missed = link.marks.get(link.at) is False
    if is_missed and link.tried not in challenge.best and not challenge.is_gamble:
        buttons[f"go:{link.at}"] = "Try again"
    return render_challenge(
        challenge,
        link.tried,
        link.seed,
        is_lesson_open=lesson_owner is challenge,
        is_verdict_focused=request.verb == "try",
        notice=_describe_mark(link, challenge),
        buttons=buttons,
    )


def _describe_mark(link: CourseLink, challenge: Challenge) -> str:
    """Return a notice if the stored mark of `challenge` is outdated, or it is being retried."""
    mark = link.marks.get(challenge.id)
    if mark is None:
        return ""
    if mark != is_best_offer(challenge, link.answers.get(challenge.id, "")):
        assessment = "the best" if mark else "not the best"
        return f"Your first answer was {assessment} under the rules of that time. Its mark stands."
    return "" if link.tried else "Try it again. The mark of your first answer stands."
