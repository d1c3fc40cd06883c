"""The class results page, which counts the misses per question in pasted result codes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rulebook.book.book import Book
from rulebook.checkpoints import mark_long_running
from rulebook.teaching.code_scanner import find_codes, remove_invisible_characters
from rulebook.teaching.result_codes import MAX_MARK_COUNT, ResultCode
from rulebook.text import format_count, format_list
from widgets.views.csv_export import Row, build_csv_url
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.teaching.assignments import (
    Assignment,
    QuestionSummary,
    list_courses,
    read_papers,
)
from widgets.views.teaching.paper_link import ClassLink

MAX_TEXT_LENGTH = 40_000

_LINK_PATTERN = re.compile(r"rb[0-9]\.[\w-]{20,}")
_MAX_LISTED_CODE_COUNT = 8


@dataclass(frozen=True)
class ClassResult:
    """`version_number` distinguishes the results whose assignments have the same title."""

    assignment: Assignment
    codes: list[ResultCode]
    version_number: int

    @property
    def title(self) -> str:
        return self.assignment.title + f" (edition {self.version_number})" * (
            self.version_number > 1
        )

    @property
    def has_version_1_codes(self) -> bool:
        return any(code.version == 1 for code in self.codes)

    @property
    def misses(self) -> list[tuple[QuestionSummary, int]]:
        """Each question with its miss count, in descending order of that count."""
        summaries = self.assignment.summaries[:MAX_MARK_COUNT]
        counted = [
            (i, sum(not code.is_right(i.number - 1) for code in self.codes)) for i in summaries
        ]
        return sorted(counted, key=lambda pair: -pair[1])


def respond(book: Book, link: ClassLink, request: Request) -> Reply:
    mark_long_running()
    pasted, notices = request.get_text("codes"), list[str]()
    if len(pasted) > MAX_TEXT_LENGTH:
        notices.append(f"Only the first {MAX_TEXT_LENGTH:,} characters were read.")
    text = remove_invisible_characters(pasted[:MAX_TEXT_LENGTH])
    found = list(find_codes(_LINK_PATTERN.sub(" ", text)))
    codes = list(dict.fromkeys(code for code in found if isinstance(code, ResultCode)))
    papers = read_papers(book, [link.paper, *_LINK_PATTERN.findall(text)], notices)
    results, unknown_codes = _group_codes(codes, [*list_courses(book), *papers])
    notices += _describe_uncounted(found, unknown_codes)
    new_link = link.model_copy(update={"book": book.digest})
    html = render(
        "teaching/class-results.html",
        pasted=pasted,
        papers=papers,
        results=results,
        told=notices,
        csv=build_csv_url(_iter_csv_rows(results)),
        semicolon_csv=build_csv_url(_iter_csv_rows(results), decimal_comma=True),
        state=new_link.pack(),
        press=request.verb,
    )
    counted = format_count(sum(len(result.codes) for result in results), "code")
    value = {r.title: {i.number: miss_count for i, miss_count in r.misses} for r in results}
    return Reply(html, " ".join([f"{counted} counted.", *notices]), new_link, value)


def _group_codes(
    codes: list[ResultCode], assignments: list[Assignment]
) -> tuple[list[ClassResult], list[ResultCode]]:
    """Group `codes` by the first matching assignment. Also return the unmatched codes."""
    results: list[ClassResult] = []
    for assignment in assignments:
        if matching := [code for code in codes if code.fingerprint in assignment.fingerprints]:
            codes = [code for code in codes if code.fingerprint not in assignment.fingerprints]
            version_number = 1 + sum(
                result.assignment.title == assignment.title for result in results
            )
            results.append(ClassResult(assignment, matching, version_number))
    return results, codes


def _describe_uncounted(found: list[ResultCode | str], unknown: list[ResultCode]) -> Iterator[str]:
    mistyped = list(dict.fromkeys(code for code in found if isinstance(code, str)))
    valid = [code for code in found if isinstance(code, ResultCode)]
    if mistyped:
        yield f"Not counted, as mistyped: {_format_codes(mistyped)}."
    if unknown:
        yield (
            f"Not counted, as from another paper or another edition of a course: "
            f"{_format_codes([str(code) for code in unknown])}. Paste that paper’s link in too."
        )
    if duplicate_count := len(valid) - len(set(valid)):
        yield f"Left out: {format_count(duplicate_count, 'repeat')} of a code."


def _format_codes(codes: list[str]) -> str:
    more = [f"{len(codes) - _MAX_LISTED_CODE_COUNT} more"] * (len(codes) > _MAX_LISTED_CODE_COUNT)
    return format_list([*codes[:_MAX_LISTED_CODE_COUNT], *more])


def _iter_csv_rows(results: list[ClassResult]) -> Iterator[Row]:
    yield ["Course or paper", "Question", "Idea", "Detail", "Missed by", "Students"]
    for result in results:
        title, student_count = result.title, len(result.codes)
        for summary, miss_count in result.misses:
            yield [title, summary.number, summary.name, summary.text, miss_count, student_count]
