"""Builds the search entries from the catalogue, the chapters and all other named data."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulebook.book.chapters import Chapter, read_passages
from rulebook.book.search.tokens import tokenize
from rulebook.catalogue.data import Data
from rulebook.catalogue.house_changes import HOUSE_SUFFIX
from rulebook.engine.controls import Pick
from rulebook.game.loaded_game import LoadedGame
from rulebook.text import to_sentence_case

Kind = Literal["dice", "action", "term", "mention", "heading"]

_RULINGS_ADDRESS = "reference/rulings"
_FIGURE = re.compile(r"""\b(table|ruling|encounter)\(\s*["']([\w/-]+)["']""")
_SEPARATELY_INDEXED_SECTIONS = (
    "about",
    "actions",
    "companions",
    "glossary",
    "moment",
    "not_covered",
)


@dataclass(frozen=True)
class Hit:
    """A search result. `score` is from 0 to 1, and `game` is `None` outside the games.

    `id` is an action's id, `<game>/<term>`, or a site address for a heading or a mention. `text` is
    the action's summary, the term's definition or the chapter's title. For dice, they are the
    notation and its description or error message. A mention is any other named thing, such as a
    weapon, a boon or a topic that the book does not cover.
    """

    kind: Kind
    id: str
    name: str
    game: str | None
    text: str
    cost: str = ""
    score: float = 0


class SearchEntry(NamedTuple):
    """A hit and its indexed text.

    Weights descend from its name to `aliases`, `text` and `prose`.
    """

    hit: Hit
    aliases: Iterable[str] = ()
    text: str = ""
    prose: str = ""


class _IndexedPassage(NamedTuple):
    """A heading's entry, with the normalized words of its figures and of its prose."""

    entry: SearchEntry
    figures: str
    prose: str


def build_search_entries(
    games: Iterable[LoadedGame], chapters: Iterable[Chapter]
) -> list[SearchEntry]:
    games_by_id = {game.id: game for game in games}
    figures = {key: text for game in games_by_id.values() for key, text in _iter_figure_texts(game)}
    passages = [
        passage
        for c in chapters
        if c.address
        for passage in _iter_passages(c, games_by_id, figures)
    ]
    entries = [entry for game in games_by_id.values() for entry in _iter_catalogue_entries(game)]
    # Merge a heading that equals an action's name into that action, to avoid a duplicate hit.
    actions = {(e.hit.game, e.hit.name): n for n, e in enumerate(entries) if e.hit.kind == "action"}
    for entry, _, _ in passages:
        if (n := actions.get((entry.hit.game, entry.hit.name))) is None:
            entries.append(entry)
        else:
            entries[n] = entries[n]._replace(prose=f"{entries[n].prose} {entry.prose}")
    indexed_names = {(entry.hit.game, tokenize(entry.hit.name)) for entry in entries}
    for game in games_by_id.values():
        for entry in _iter_mentions(game, [p for p in passages if p.entry.hit.game == game.id]):
            if (game.id, words := tokenize(entry.hit.name)) not in indexed_names:
                indexed_names.add((game.id, words))
                entries.append(entry)
    return entries


def _iter_catalogue_entries(game: LoadedGame) -> Iterator[SearchEntry]:
    game_name = game.data.about.name
    for action in game.list_actions():
        hit = Hit("action", action.id, action.name, game.id, action.effect, action.cost)
        text = " ".join([game_name, action.summary, *action.details.values()])
        yield SearchEntry(hit, action.aliases, text)
    for key, term in game.data.glossary.items():
        hit = Hit("term", f"{game.id}/{key}", term.name, game.id, term.text)
        yield SearchEntry(hit, term.forms, game_name, term.text)
    for key, topic in game.data.not_covered.items():
        address = f"reference/{game.id}-aid#not-covered-{game.id}-{key}"
        hit = Hit("mention", address, topic.name, game.id, f"Not in this book. {topic.text}")
        yield SearchEntry(hit, topic.aliases, game_name, topic.text)


def _iter_figure_texts(game: LoadedGame) -> Iterator[tuple[tuple[str, str], str]]:
    """Yield each figure's text, keyed by the name of its cell function and its id."""
    for key, table in game.reference_tables.items():
        cells = (cell for row in table.rows for cell in row)
        yield ("table", f"{game.id}/{key}"), " ".join([table.title, *table.columns, *cells])
    for key, ruling in game.data.rulings.items():
        yield ("ruling", f"{game.id}/{key}"), f"{ruling.name} {ruling.text}"
    for key, scene in game.data.scenes.items():
        cast = (game.read_character(member).name for member in scene.cast)
        yield ("encounter", f"{game.id}/{key}"), " ".join([scene.name, scene.blurb, *cast])


def _iter_passages(
    chapter: Chapter, games: Mapping[str, LoadedGame], figures: Mapping[tuple[str, str], str]
) -> Iterator[_IndexedPassage]:
    game = games.get(chapter.section)
    section = game.data.about.name if game else to_sentence_case(chapter.section)
    for heading, prose, code in read_passages(chapter):
        game_id = game.id if game else None
        if heading:
            address, aliases = f"{chapter.address}#{heading.anchor}", []
            hit = Hit("heading", address, heading.text, game_id, chapter.title)
        else:
            aliases = [chapter.address.rpartition("/")[2]]
            hit = Hit("heading", chapter.address, chapter.title, game_id, section)
        figure_keys = _FIGURE.findall(code)
        if heading and chapter.shows_each_game:
            game_ids = [key for key, each in games.items() if each.data.about.name == heading.text]
            figure_keys += [
                ("encounter", s) for s in chapter.subjects if s.partition("/")[0] in game_ids
            ]
        figure_text = " ".join(figures.get(key, "") for key in figure_keys)
        entry = SearchEntry(hit, aliases, section, f"{prose} {figure_text}")
        yield _IndexedPassage(entry, _normalize_phrase(figure_text), _normalize_phrase(prose))


def _iter_mentions(game: LoadedGame, passages: list[_IndexedPassage]) -> Iterator[SearchEntry]:
    """Link each name to the first figure that contains it, or else to prose, or to a panel."""
    data, game_name = game.data, game.data.about.name
    action_by_option = {
        label: action
        for action in reversed(list(data.actions.values()))
        for control in game.get_controls(action).values()
        if isinstance(control, Pick)
        for label in control.options.values()
    }
    fallbacks = {"rulings": _RULINGS_ADDRESS}
    if any(passage.entry.hit.id == f"{game.id}/course" for passage in passages):
        fallbacks["challenges"] = fallbacks["lessons"] = f"{game.id}/course"
    first_scene = f"rule/{game.id}/{next(iter(data.scenes), '')}"
    for section, name, text in _iter_named_entries(game):
        phrase = _normalize_phrase(name.removesuffix(HOUSE_SUFFIX))
        matches = [p for p in passages if phrase in p.figures] or [
            p for p in passages if phrase in p.prose
        ]
        if (
            matches
            and section not in ("challenges", "lessons")
            and (section != "rulings" or phrase in matches[0].figures)
        ):
            address = matches[0].entry.hit.id
        elif name in action_by_option:
            address = f"rule/{action_by_option[name].id}"
        else:
            address = fallbacks.get(section, first_scene)
        description = f"{to_sentence_case(section)}. {text}".strip()
        yield SearchEntry(Hit("mention", address, name, game.id, description), (), game_name, text)
    for label, action in action_by_option.items():
        hit = Hit("mention", f"rule/{action.id}", label, game.id, f"An option of {action.name}.")
        yield SearchEntry(hit, (), game_name)


def _iter_named_entries(game: LoadedGame) -> Iterator[tuple[str, str, str]]:
    """Yield the section, name and description of each entry that has a name."""
    for key in game.data.characters:
        yield "characters", game.read_character({"character": key}).name, ""
    for table in game.reference_tables.values():
        yield "tables", table.title, ""
    for section in type(game.data).model_fields:
        if section not in _SEPARATELY_INDEXED_SECTIONS:
            yield from _iter_nested_names(section, getattr(game.data, section))


def _iter_nested_names(section: str, value: object) -> Iterator[tuple[str, str, str]]:
    if isinstance(value, Mapping):
        for item in value.values():
            yield from _iter_nested_names(section, item)
    elif isinstance(value, tuple):
        for item in value:
            yield from _iter_nested_names(section, item)
    elif isinstance(value, Data):
        if isinstance(name := getattr(value, "name", None), str):
            texts = (getattr(value, field, "") for field in ("text", "summary", "blurb"))
            yield section, name, next((t for t in texts if t and isinstance(t, str)), "")
        for field in type(value).model_fields:
            yield from _iter_nested_names(field, getattr(value, field))


def _normalize_phrase(text: str) -> str:
    return f" {' '.join(tokenize(text))} "
