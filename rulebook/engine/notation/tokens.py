"""Recognizes dice notation, and splits it into normalized tokens."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulebook.engine.input_parsing import normalize_signs
from rulebook.engine.notation.limits import MAX_NOTATION_LENGTH

_NOTATION_PREFIX = re.compile(
    r"""
    \s* [/!]r(oll)? (?![a-z]{2})  # a chat command,
    | (\s* roll \s)? ([-+*/(){},.\s\d] | \[[^\[\]]*\] | [a-z]+\()*  # or arithmetic and then a die,
      (?:[dw] | (?<=\d)dd) \s* (\d | [%{] | \(\W*[\dd] | f([kdrmx]|\b))
    | [-+(\s]* \d+ \s* d\b  # or dice whose sides are yet to be typed
    """,
    re.IGNORECASE | re.VERBOSE,
)
_DIE = re.compile(r"\d\s*[dw]+\s*\d|(?<![a-z/])d+[\d%{]|[\d)]d[a-z(-]", re.IGNORECASE)
_COMMAND = re.compile(r"\s*([/!]r(oll)?|roll\b)", re.IGNORECASE)
_LEXEME = re.compile(
    r"""
    (?P<comment> \#.* | /\*.*?\*/ | //\s* (?![dw][\d%{]|df\b|\w+\() [^\W\d].* )
    | (?P<word> [^\W\d_]+ )
    | [0-9]+(\.[0-9]+)? | \[[^\[\]]*\] | [<>=]\s*= | <> | // | \S
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_KEYWORD = re.compile(r"min|max|m[ia]|[kd][hl]|r[or]|c[sf]|s[ad]|[dwfkrxpes]", re.IGNORECASE)
_WHOLE_WORDS = ("drop", "keep")
_TOKEN_ALIASES = {
    "≥": ">=",
    "≤": "<=",
    "==": "=",
    "w": "d",
    "mi": "min",
    "ma": "max",
    "//": "/",
    "÷": "/",
}


class Token(NamedTuple):
    text: str
    start: int


def looks_like_dice(text: str) -> bool:
    """Return whether `text` starts like dice notation, even if it is invalid."""
    return _NOTATION_PREFIX.match(_normalize_source(text[:MAX_NOTATION_LENGTH])) is not None


def mentions_dice(text: str) -> bool:
    """Return whether `text` looks like dice notation, or has a die anywhere in it."""
    return looks_like_dice(text) or bool(_DIE.search(_normalize_source(text[:MAX_NOTATION_LENGTH])))


def read_tokens(source: str) -> list[Token]:
    """Return the tokens, except a chat command and comments, and then an empty end token."""
    normalized = _normalize_source(source)
    command = _COMMAND.match(normalized)
    tokens: list[Token] = []
    for match in _LEXEME.finditer(normalized, command.end() if command else 0):
        text, start = match[0], match.start()
        if len(text) == 1 and text != "#":  # Most tokens are, and need no more work.
            tokens.append(Token(_TOKEN_ALIASES.get(text := text.lower(), text), start))
        elif match.lastgroup == "word":
            tokens += _split_word(text, start)
        elif match.lastgroup != "comment":
            tokens.append(Token(_normalize_token(text), start))
    return [*tokens, Token("", len(source))]


def _split_word(word: str, start: int) -> Iterator[Token]:
    """Split a run of keywords, such as the `dFkh` of `4dFkh3`. Any other word is one token."""
    parts = _KEYWORD.findall(word)
    if "".join(parts) != word or word.lower() in _WHOLE_WORDS:
        parts = [word]
    for part in parts:
        yield Token(_normalize_token(part), start)
        start += len(part)


def _normalize_source(source: str) -> str:
    """Replace characters one for one, so that indexes into `source` remain valid."""
    return source if source.isascii() else normalize_signs(source.replace("×", "*"))


def _normalize_token(token: str) -> str:
    if token.startswith("["):
        return token
    if token.isascii() and token.isdecimal():
        return str(int(token))
    normalized = "".join(token.lower().split())
    return _TOKEN_ALIASES.get(normalized, normalized)
