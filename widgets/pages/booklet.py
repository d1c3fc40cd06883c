"""Assembles a game's booklet: its chapters adapted for print, and the appendices."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser, LexborNode

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from rulebook.book.links import RollLink, unpack_link
from rulebook.catalogue.schema import Action
from rulebook.teaching.exercises import Exercise
from widgets.pages.contents import find_chapter
from widgets.pages.dom import replace_with_html
from widgets.pages.rendered_chapter import RenderedChapter
from widgets.views import router
from widgets.views.reference import booklet
from widgets.views.reference.aid import AidLink
from widgets.views.reference.lists import render_glossary
from widgets.views.teaching.paper_link import PaperLink, generate_exercises

_PAPER_KINDS = ("exercises", "worksheet")
_PRINTABLE_KINDS = ("roll", "fight", *_PAPER_KINDS)


class ContentsEntry(NamedTuple):
    anchor: str
    text: str
    tag: str


class Part(NamedTuple):
    """A chapter or an appendix. `entries` are its headings of levels 2 and 3."""

    label: str
    title: str
    html: Markup
    entries: list[ContentsEntry]


@dataclass(frozen=True)
class Booklet:
    """`form` generates the QR codes. `index` holds each action's anchor, sorted by name."""

    form: Markup
    parts: list[Part]
    index: dict[str, Action]
    aid: Markup


def build_booklet(
    book: Book, game_id: str, rendered_chapters: Mapping[Chapter, RenderedChapter]
) -> Booklet:
    builder = _BookletBuilder(book, game_id, tuple(rendered_chapters))
    for chapter, rendered in rendered_chapters.items():
        builder.add_chapter(chapter, rendered)
    builder.add_appendices()
    link = booklet.BookletLink(book=book.digest, paths=tuple(dict.fromkeys(builder.qr_paths)))
    actions = sorted(book.actions(game_id), key=lambda action: action.name.casefold())
    aid = _parse_html(router.open_link(book, AidLink(book=book.digest, game=game_id)).html)
    return Booklet(
        Markup(router.open_link(book, link).html),
        builder.parts,
        {builder.anchors[action.id]: action for action in actions},
        Markup(aid.css(".rb-aid-sheet")[0].html or ""),
    )


class _BookletBuilder:
    def __init__(self, book: Book, game_id: str, chapters: tuple[Chapter, ...]) -> None:
        self.parts: list[Part] = []
        self.qr_paths: list[str] = []
        self.anchors: dict[str, str] = {}
        self._book, self._game = book, book.get_game(game_id)
        self._chapters = chapters
        self._exercises: list[Exercise] = []
        self._primary_ids: set[str] = set()

    def add_chapter(self, chapter: Chapter, rendered: RenderedChapter) -> None:
        """Add `chapter`, unless it opens with a screen-only panel and has no worked example."""
        article = _parse_html(rendered.html)
        panels = [(panel, _read_link(panel)) for panel in article.css(".output > .rb-panel")]
        kinds = [content.get("kind") for _, content in panels]
        if kinds and kinds[0] not in _PRINTABLE_KINDS and "roll" not in kinds:
            return
        for link in article.css('a[href]:not([href*="//"])'):
            link.unwrap()
        for panel, content in panels:
            replace_with_html(panel, self._render_panel(chapter, panel, content))
        _remove_screen_text(article)
        self._add_part(f"Chapter {len(self.parts) + 1}", chapter.title, article)

    def add_appendices(self) -> None:
        for letter, (title, html) in zip("ABCD", self._iter_appendices(), strict=False):
            article = _parse_html(Markup("<h1>{}</h1>{}").format(title, html))
            self._add_part(f"Appendix {letter}", title, article)

    def _iter_appendices(self) -> Iterator[tuple[str, Markup]]:
        book, data = self._book, self._game.data
        examples = [
            self._render_example(RollLink.create(book, book.set_up(id_, {}, None)), f"rule/{id_}")
            for id_ in (action.id for action in data.actions.values())
            if id_ not in self.anchors
        ]
        if examples:
            yield "More actions", Markup().join(examples)
        if self._exercises:
            yield "Answers", booklet.render_answers(data, self._exercises)
        if data.rulings:
            yield "Our rulings", booklet.render_rulings(data)
        if data.glossary:
            yield "Glossary", render_glossary(book, self._game.id)

    def _render_panel(
        self, chapter: Chapter, panel: LexborNode, content: dict[str, object]
    ) -> Markup:
        """Return the static replacement of `panel`, which is empty if it needs a screen."""
        subject = panel.attributes.get("data-action") or panel.attributes.get("data-scene")
        path = f"rule/{subject}" if subject in chapter.subjects else chapter.address
        kind = content.get("kind")
        if kind == "roll":
            link = RollLink.from_content(content)
            is_primary = find_chapter(link.action, self._chapters) == chapter and (
                link.action not in self._primary_ids
            )
            if is_primary:
                self._primary_ids.add(link.action)
            return self._render_example(link, path, is_primary)
        if kind == "fight":
            self.qr_paths.append(path)
            return booklet.render_scene(self._book.play(str(content["scene"])), path)
        if kind in _PAPER_KINDS:
            content.pop("key", None)
            exercises = generate_exercises(self._book, PaperLink.from_content(content))
            first_number = len(self._exercises) + 1
            self._exercises += exercises
            return booklet.render_exercises(exercises, first_number)
        return Markup()

    def _render_example(self, link: RollLink, path: str, is_primary: bool = True) -> Markup:
        """If `is_primary`, the index leads here even if the action has an earlier example."""
        self.qr_paths.append(path)
        anchor = f"example-{len(self.qr_paths)}"
        if is_primary or link.action not in self.anchors:
            self.anchors[link.action] = anchor
        return booklet.render_example(self._book, link, path, anchor)

    def _add_part(self, label: str, title: str, article: LexborHTMLParser) -> None:
        # Headings recur across chapters, but ids must be unique in the page.
        for number, heading in enumerate(article.css("h1, h2, h3")):
            heading.attrs["id"] = f"heading-{len(self.parts) + 1}-{number}"
        _cite_rulings(article)
        entries = [
            ContentsEntry(h.id or "", h.text(), h.tag or "")
            for h in article.css("body > :is(h2, h3)")
        ]
        assert article.body is not None
        self.parts.append(Part(label, title, Markup(article.body.inner_html or ""), entries))


def _parse_html(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(f"<body>{html}")


def _read_link(panel: LexborNode) -> dict[str, object]:
    state = panel.css_first('[name="rb.state"]')
    return unpack_link(state.attributes["value"] or "") if state else {}


def _cite_rulings(article: LexborHTMLParser) -> None:
    """Replace each step's folded ruling with a reference to the appendix that prints it in full."""
    for fold in article.css("details[data-ruling]"):
        citation = Markup('{} <a class="rb-help" href="#ruling-{}">{}{}</a>').format(
            Markup(fold.css("summary")[0].inner_html),
            fold.attributes["data-ruling"],
            fold.css("p > b")[0].text().removesuffix("."),
            Markup('<span data-page-prefix=", p.&nbsp;"></span>'),
        )
        replace_with_html(fold, citation)
    for fold in article.css("details"):
        fold.attrs["open"] = ""


def _remove_screen_text(article: LexborHTMLParser) -> None:
    """Remove each `.on-screen` element, and the paragraphs and sections that become empty."""
    for element in article.css(".on-screen"):
        element.decompose()
    for selector in ("body > * > li", "body > :is(p, ol, ul, .output)"):
        for element in article.css(selector):
            if not element.text().strip() and not element.css_first("img, svg, audio, video"):
                element.decompose()
    for selector in ("h3:is(:has(+ h2, + h3), :last-child)", "h2:is(:has(+ h2), :last-child)"):
        for heading in article.css(f"body > {selector}"):
            heading.decompose()
