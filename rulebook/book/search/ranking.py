"""Ranks search hits by name, alias and text, with tolerance for typos."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from rapidfuzz import process
from rapidfuzz.distance import OSA

from rulebook.book.chapters import Chapter
from rulebook.book.search.entries import Hit, Kind, SearchEntry, build_search_entries
from rulebook.book.search.tokens import Words, get_stem, tokenize
from rulebook.catalogue.house_changes import HOUSE_SUFFIX
from rulebook.engine.notation.parser import parse_notation
from rulebook.engine.notation.tokens import looks_like_dice
from rulebook.errors import InputError, NotationError
from rulebook.game.loaded_game import LoadedGame
from rulebook.text import quote_value

MAX_QUERY_LENGTH = 100
_MAX_WORD_COUNT = 8

Weights = dict[str, dict[int, float]]

# A score is the product of the field's weight, the similarity and the hit kind's weight.
_NAME_WEIGHT, _ALIAS_WEIGHT, _TEXT_WEIGHT, _PROSE_WEIGHT = 1.0, 0.9, 0.55, 0.42
_STEM_SCORE, _PREFIX_SCORE, _ONE_EDIT_SCORE, _TWO_EDIT_SCORE = 0.95, 0.8, 0.7, 0.6
_PER_WORD_WEIGHT = 0.8
_KIND_WEIGHTS: Mapping[Kind, float] = {"action": 1.0, "term": 0.98, "mention": 0.75, "heading": 0.8}
_MIN_SCORE, _MIN_RELATIVE_SCORE = 0.25, 0.5

_STOP_WORD = re.compile(r"an?|and|can|do|does|for|how|i|is|my|of|some(one|body|thing)|the|to|what")


class _Index:
    """An inverted index from each title and each word to its weights, by index into `hits`."""

    def __init__(self, entries: Iterable[SearchEntry]) -> None:
        self.hits: list[Hit] = []
        self.titles: Weights = defaultdict(dict)
        self.words: Weights = defaultdict(dict)
        for index, (hit, aliases, text, prose) in enumerate(entries):
            self.hits.append(hit)
            for word in tokenize(prose):
                self.words[word][index] = _PROSE_WEIGHT
            for word in tokenize(text):
                self.words[word][index] = _TEXT_WEIGHT
            # An earlier alias has a slightly higher weight, which breaks ties.
            titles = {
                tokenize(alias): _ALIAS_WEIGHT - rank / 1000 for rank, alias in enumerate(aliases)
            }
            for words, weight in (
                titles | {tokenize(hit.name.removesuffix(HOUSE_SUFFIX)): _NAME_WEIGHT}
            ).items():
                self.titles["".join(words)][index] = weight
                for word in words:
                    # One word of a longer title has less weight than a whole title.
                    share = weight * (0.9 + 0.1 / len(words))
                    self.words[word][index] = max(share, self.words[word].get(index, 0))
        self.stems = {word: get_stem(word) for word in (*self.titles, *self.words)}

    def compute_scores(self, words: Words) -> dict[int, float]:
        """Score each hit by the better of `words` as one title and `words` matched separately."""
        keywords = [word for word in words if not _STOP_WORD.fullmatch(word)][
            :_MAX_WORD_COUNT
        ] or words[:1]
        scores: dict[int, float] = defaultdict(float)
        for word in keywords:
            for index, score in self._score_matches(word, self.words).items():
                scores[index] += _PER_WORD_WEIGHT * score / len(keywords)
        for title in {"".join(words), "".join(keywords)}:
            for index, score in self._score_matches(title, self.titles).items():
                scores[index] = max(score, scores[index])
        return {
            index: scores[index] * _KIND_WEIGHTS[self.hits[index].kind] for index in sorted(scores)
        }

    def _score_matches(self, query: str, weights: Weights) -> dict[int, float]:
        best: dict[int, float] = {}
        for word, similarity in _find_similar_words(query, self.stems).items():
            for index, weight in weights.get(word, {}).items():
                best[index] = max(similarity * weight, best.get(index, 0))
        return best


def search_book(
    games: Iterable[LoadedGame], chapters: Iterable[Chapter], query: str
) -> tuple[Hit, ...]:
    if not isinstance(query, str) or len(query) > MAX_QUERY_LENGTH:
        allowed = f"text of at most {MAX_QUERY_LENGTH} characters"
        raise InputError("query", f"A search must be {allowed}; got {quote_value(query)}.")
    words = tokenize(query)
    if not words:
        return ()
    index = _build_index(tuple(games), tuple(chapters))
    scores = index.compute_scores(words)
    min_score = max(_MIN_SCORE, _MIN_RELATIVE_SCORE * max(scores.values(), default=0))
    hits = [replace(index.hits[n], score=round(s, 3)) for n, s in scores.items() if s >= min_score]
    if looks_like_dice(query):
        hits.append(_create_dice_hit(query))
    return tuple(sorted(hits, key=lambda hit: (get_args(Kind).index(hit.kind), -hit.score)))


def _create_dice_hit(query: str) -> Hit:
    try:
        notation = parse_notation(query)
    except NotationError as error:
        return Hit("dice", query.strip(), query.strip(), None, str(error), score=1)
    return Hit("dice", notation.text, notation.text, None, notation.description, score=1)


def _find_similar_words(query: str, stems: Mapping[str, str]) -> dict[str, float]:
    """Return the indexed words that resemble `query`, each with its similarity."""
    # An indexed word is assumed to be spelled correctly. A longer word allows more edits.
    max_distance = 0 if query in stems else (len(query) >= 4) + (len(query) >= 7)
    misspelled = process.extract(
        query, list(stems), scorer=OSA.distance, score_cutoff=max_distance, limit=None
    )
    similarities = {
        word: (1, _ONE_EDIT_SCORE, _TWO_EDIT_SCORE)[int(distance)]
        for word, distance, _ in misspelled
    }
    query_stem = get_stem(query)
    for word, word_stem in stems.items():
        if word != query and word_stem == query_stem:
            similarities[word] = _STEM_SCORE
        elif word != query and word.startswith(query):
            similarities[word] = _PREFIX_SCORE
    return similarities


@lru_cache(maxsize=8)
def _build_index(games: tuple[LoadedGame, ...], chapters: tuple[Chapter, ...]) -> _Index:
    return _Index(build_search_entries(games, chapters))
