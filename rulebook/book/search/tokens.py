"""Tokenizes and normalizes text for search."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]

_SUFFIX = re.compile(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$")
# These apply to both the index and the query, so a result need not be a real American word.
_TO_AMERICAN = {
    r"(?<=\w\w)(?<!^det)(?<!^cont)(?<!^dev)our": "or",
    r"(?<=\w\w)enc(?=e|ing)": "ens",
    r"(?<=\w{3}[iy])s(?=e|ing|ab|at)": "z",
    r"oeuvr(e(?=s|$)|(?=[aei]))": "euver",
    r"(?<=\w[tb])re(?=s?$)": "er",
    r"(?<=\w[tb])r(?=ed$|ing$)": "er",
    r"(?<=\w{3})ll(?=ed|ing|er|or|ous|ful|ment|s?$)": "l",
    r"(?<=\w{3})ogue(?=s?$)": "og",
    r"^practic(?=e|ing)": "practiz",
    r"^grey": "gray",
    r"^(s?m)oul": r"\1ol",
    r"(?<=dg)e(?=ment)": "",
    r"^axe$": "ax",
    r"^sceptic": "skeptic",
    r"^storey": "story",
    r"^programme": "program",
    r"(?<=^lea[pn])t$|(?<=^learn)t$|(?<=^burn)t$": "ed",
    r"(?<=ward)s$": "",
}


def tokenize(text: str) -> Words:
    """Return lowercase words in one spelling, without accents, apostrophes or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return tuple(
        map(_normalize_spelling, re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f'’]", "", letters)))
    )


def get_stem(word: str) -> str:
    """Return the stem that `run` shares with `running`, and `hide` with `hiding`."""
    return re.sub(r"(\w)\1$", r"\1", _SUFFIX.sub("", word))


@lru_cache(maxsize=8192)
def _normalize_spelling(word: str) -> str:
    for british, american in _TO_AMERICAN.items():
        word = re.sub(british, american, word)
    return word
