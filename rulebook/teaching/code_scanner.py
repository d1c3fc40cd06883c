"""Finds result codes in text that has passed through chat apps, mail or spreadsheets."""

import html
import re
import unicodedata
from collections.abc import Iterator

from rulebook.teaching.result_codes import ResultCode

_HOMOGLYPHS: dict[int, int | str] = {
    **str.maketrans("АВСЕНКМОРТХУ", "ABCEHKMOPTXY"),  # noqa: RUF001 (Cyrillic)
    **str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ABEZHIKMNOPTYX"),  # noqa: RUF001 (Greek)
    **dict.fromkeys(map(ord, "\N{MINUS SIGN}\N{HYPHEN BULLET}\u30fc\u2500"), "-"),
    ord("\N{MULTIPLICATION SIGN}"): "X",
}
_QUOTED_PRINTABLE_BREAK = re.compile(r"=\r?\n")
_HTML_ENTITY = re.compile(r"&#?\w{1,16};")
_PLACEHOLDER = "\0"
"""Replaces a code that has been read. It is no separator, so no match spans it."""

_START, _END = r"(?<![0-9A-Z])", r"(?![0-9A-Z])"
# Beside hyphens and spaces: quote marks of a reply, Markdown, and the delimiters of CSV cells.
_SEPARATOR = r"""[-\s>\\*_`~.,;:|/"']"""
_GAP = rf"{_SEPARATOR}{{0,8}}"
_GROUP = "[0-9A-Z]{4}"
# In order of decreasing certainty. Each is a lookahead, so that a candidate with a wrong checksum,
# such as one that starts at a four-letter name, does not consume the code that follows it.
_CANDIDATES = [
    re.compile(rf"(?=({pattern}))")
    for group_count in (4, 3)
    for pattern in (
        rf"(?:{_START}RB|RB(?=[-0-9]))(?P<digits>(?:{_GAP}[0-9A-Z]){{{4 * group_count}}})",
        rf"(?:{_START}|(?={_GROUP}-))(?P<digits>{_GROUP}(?:{_GAP}{_GROUP}){{{group_count - 1}}})"
        rf"(?:{_END}|(?<=-{_GROUP}))",
    )
]
_MISTYPED = re.compile(
    rf"""{_START}(?:
        (?P<prefixed> RB-[0-9A-Z-]{{4,24}} )
        | (?P<hyphenated> {_GROUP}(?:-{_GROUP}){{2}} (?:-[0-9A-Z]{{1,5}})? )
        | RB (?:{_GAP}[0-9A-Z]{{1,18}}) (?:[- \t_][0-9A-Z]{{1,8}}){{0,3}}
        | [0-9A-Z]{{11,17}}
        | (?=[0-9A-Z]{{0,4}}[0-9]|[0-9A-Z]{{3,5}}-)
          [0-9A-Z]{{3,5}} (?:[- \t_]+[0-9A-Z]{{3,9}}){{1,3}}
    ){_END}""",
    re.VERBOSE,
)
_MIN_MISTYPED_LENGTH = 10


def find_codes(text: str) -> Iterator[ResultCode | str]:
    """Yield each valid code in `text`, and then the text of each mistyped one."""
    text = _normalize_text(text)
    for pattern in _CANDIDATES:
        remainder, position = [], 0
        for match in pattern.finditer(text):
            # Overlaps are kept: a name and two groups pass the checksum once in 1,024 times.
            if code := ResultCode.parse(re.sub(_SEPARATOR, "", match["digits"])):
                yield code
                remainder.append(text[position : match.start()])
                position = match.end(1)
        text = _PLACEHOLDER.join([*remainder, text[position:]])
    yield from (match[0] for match in _MISTYPED.finditer(text) if _is_code_like(match))


def remove_invisible_characters(text: str) -> str:
    """Remove format characters and combining marks, such as U+200B, U+00AD and U+FE0F."""
    return "".join(each for each in text if unicodedata.category(each) not in ("Cf", "Mn", "Me"))


def _normalize_text(text: str) -> str:
    text = _QUOTED_PRINTABLE_BREAK.sub("", text)
    text = _HTML_ENTITY.sub(lambda match: html.unescape(match[0]), text)
    text = remove_invisible_characters(unicodedata.normalize("NFKC", text))
    return "".join(map(_normalize_character, text.upper().translate(_HOMOGLYPHS)))


def _normalize_character(character: str) -> str:
    if unicodedata.category(character) == "Pd":
        return "-"
    return str(unicodedata.decimal(character, character))


def _is_code_like(match: re.Match[str]) -> bool:
    """Distinguish a mistyped code from words, dates, telephone numbers and user names."""
    text = match[0]
    if match["prefixed"] or (match["hyphenated"] and re.search("[0-9]", text)):
        return True
    groups = re.findall("[0-9A-Z]+", text.removeprefix("RB"))
    is_long_enough = sum(map(len, groups)) >= _MIN_MISTYPED_LENGTH
    has_mixed_group = any(not (group.isalpha() or group.isdecimal()) for group in groups)
    has_digit_runs = len(re.findall("[0-9]+", text)) >= 2
    return is_long_enough and has_digit_runs and (has_mixed_group or text.startswith("RB"))
