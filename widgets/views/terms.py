"""Marks the first mention of each glossary term, so that a reader can open its definition."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

from rulebook.catalogue.schema import GameData, Term

_TERM_MARKUP = Markup(
    '<span class="rb-term" data-term="{anchor}" data-name="{term.name}" '
    'data-basis="{term.basis}" title="{term.text}">{mention}</span>'
)
# Beside these words, "reach" or "check" is the everyday verb.
_BEFORE_A_VERB = re.compile(r"\b(can|cannot|may|must|that|they|to|who|will|you)\s$", re.IGNORECASE)
_AFTER_A_VERB = re.compile(r"\s(an?|the|their|your)\b")


class TermMarker:
    """Marks each term once. `prose` determines which terms the game capitalizes."""

    def __init__(self, game_id: str, data: GameData, prose: str = "") -> None:
        self._game_id = game_id
        self._glossary = data.glossary
        names = tuple(action.name for action in data.actions.values() if " " in action.name)
        self._pattern, self._keys = _compile_pattern(tuple(data.glossary.items()), names, prose)
        self._marked: set[str] = set()

    def __call__(self, text: str, max_count: int | None = None) -> Markup:
        """Return `text` as HTML, with at most `max_count` new terms marked."""
        pieces: list[str] = []
        offset = 0
        for group, start, end in _find_mentions(self._pattern, text):
            key = self._keys[group - 1]
            if len(pieces) == max_count:
                break
            if key not in self._marked:
                self._marked.add(key)
                mark = _render_mention(
                    f"{self._game_id}/{key}", self._glossary[key], text[start:end]
                )
                pieces.append(f"{escape(text[offset:start])}{mark}")
                offset = end
        return Markup(f"{''.join(pieces)}{escape(text[offset:])}")


def get_term_anchor(term: str) -> str:
    """Return the glossary anchor of `term`, which is `<game>/<key>`."""
    return f"term-{term.replace('/', '-')}"


@lru_cache(maxsize=4096)
def _find_mentions(pattern: re.Pattern[str], text: str) -> tuple[tuple[int, int, int], ...]:
    """Return the group and span of each mention. Cached, as most texts recur with every roll."""
    return tuple(
        (match.lastindex, *match.span())
        for match in pattern.finditer(text)
        if match.lastindex
        and not _BEFORE_A_VERB.search(text[: match.start()])
        and not _AFTER_A_VERB.match(text, match.end())
    )


@lru_cache(maxsize=1024)
def _render_mention(name: str, term: Term, mention: str) -> Markup:
    return _TERM_MARKUP.format(anchor=get_term_anchor(name), term=term, mention=mention)


@lru_cache(maxsize=64)
def _compile_pattern(
    glossary: tuple[tuple[str, Term], ...], names: tuple[str, ...], prose: str
) -> tuple[re.Pattern[str], list[str]]:
    """Return a pattern with a group for each spelling, longest first, and each group's term.

    The `names` of actions match without a group, so that Use Skill is no mention of a skill.
    """
    corpus = "\n".join([prose, *(term.text for _, term in glossary)])
    spellings = [(form, key) for key, term in glossary for form in (term.name, *term.forms)]
    spellings.sort(key=lambda spelling: -len(spelling[0]))
    exclusions = [f"(?i:{re.escape(phrase)})" for _, term in glossary for phrase in term.not_in]
    alternatives = [
        *map(re.escape, names),
        *exclusions,
        *(_build_group(form, corpus) for form, _ in spellings),
    ]
    groups = "|".join(alternatives).replace("\\ ", r"\s") or "(?!)"
    return re.compile(rf"(?<![\w-])(?:{groups})(?![\w-])"), [key for _, key in spellings]


def _build_group(form: str, corpus: str) -> str:
    """Match case if `corpus` capitalizes `form` mid-sentence: "Hits" is a term, "hits" is not."""
    word = re.escape(form)
    keeps_capital = form[0].isupper() and re.search(rf"[a-z0-9,] {word}\b(?! [A-Z])", corpus)
    return f"({word})" if keeps_capital or form.isupper() else f"((?i:{word}))"
