"""Renders complete pages: an article inside the site's layout."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from jinja2 import FileSystemLoader

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from rulebook.catalogue.house_changes import HOUSE_SUFFIX
from widgets.pages.assets import Assets
from widgets.pages.booklet import build_booklet
from widgets.pages.chapter_selection import has_stock_game
from widgets.pages.compressed import CompressedBody
from widgets.pages.contents import Contents
from widgets.pages.downloads import DOWNLOAD_PREFIX, read_download
from widgets.pages.postprocess import adapt_article, extract_description
from widgets.pages.rendered_chapter import RenderedChapter
from widgets.pages.search import render_results
from widgets.views.rendering import environment

_templates = environment.overlay(loader=FileSystemLoader(Path(__file__).parent / "templates"))


class PageBuilder:
    """`edition` is the version of an export, and is empty on the server."""

    def __init__(
        self, book: Book, contents: Contents, assets: Assets, base_url: str, edition: str = ""
    ) -> None:
        self.edition = edition
        self.game_errors: Mapping[str, str] = {}
        """By id, the message of each game that is left out because of an invalid edit."""
        self.book = book
        self.contents = contents
        self.assets = assets
        self.base_url = base_url
        self._page_cache: dict[str, tuple[object, CompressedBody]] = {}

    def get_shared_page(
        self, chapter: Chapter, rendered: RenderedChapter, chapters: tuple[Chapter, ...]
    ) -> CompressedBody:
        """Return the cached page for all readers. Its table of contents depends on `chapters`."""
        cache_key, page = self._page_cache.get(chapter.path, (None, None))
        if page is None or cache_key != (rendered, chapters):
            page = CompressedBody.from_content(
                self.render_chapter("chapter.html", chapter, rendered, chapters)
            )
            self._page_cache[chapter.path] = (rendered, chapters), page
        return page

    def render_chapter(
        self,
        template: str,
        chapter: Chapter,
        rendered: RenderedChapter,
        chapters: tuple[Chapter, ...],
        **context: object,
    ) -> str:
        index = chapters.index(chapter)
        return self.render(
            template,
            chapter=chapter,
            article=adapt_article(self.book, rendered.html, chapter, chapters, self.base_url),
            description=extract_description(rendered.html),
            download=DOWNLOAD_PREFIX + chapter.path if read_download(chapter) else "",
            shows_house="rb-basis-house" in rendered.html or HOUSE_SUFFIX in rendered.html,
            has_fight="data-scene=" in rendered.html or "rb-my-turn" in rendered.html,
            has_foreign_content=rendered.has_foreign_content,
            previous=chapters[index - 1] if index else None,
            following=next(iter(chapters[index + 1 :]), None),
            **context,
        )

    def render_booklet(
        self, game_id: str, rendered_chapters: Mapping[Chapter, RenderedChapter]
    ) -> str:
        data = self.book.get_game(game_id).data
        return self.render(
            "booklet.html",
            about=data.about,
            house=data.house,
            booklet=build_booklet(self.book, game_id, rendered_chapters),
            description=data.about.blurb,
        )

    def render_redirect(self, target: str, title: str, description: str) -> str:
        """Return an export's redirect page. A link preview reads it, and follows no script."""
        return _templates.get_template("redirect.html").render(
            target=self.base_url + target,
            title=title,
            description=description,
            book_title=self.contents.title,
        )

    def render_search(
        self, query: str, current_game_id: str, fields: Mapping[str, str]
    ) -> tuple[str, bool]:
        """Return the page, and whether `query` was refused."""
        html, refused = render_results(
            self.book, self.contents.list_chapters(), query, current_game_id, self.base_url, fields
        )
        return self.render("search.html", query=query, hits=html), refused

    def render_not_found(self, address: str) -> str:
        titles_by_path = {
            chapter.address: chapter.title for chapter in self.contents.list_chapters()[1:]
        }
        for action in self.book.actions():
            game_name = self.book.get_game(action.game).data.about.name
            titles_by_path[f"rule/{action.id}"] = f"{action.name} ({game_name})"
        requested_path = address[:120].lower().removesuffix(".ipynb").strip("/")
        suffix_matches = [
            path
            for path in titles_by_path
            if path.endswith(f"/{requested_path.rpartition('/')[2]}")
        ]
        suggestions = suffix_matches or get_close_matches(requested_path, titles_by_path, n=3)
        return self.render(
            "not-found.html",
            address=address[:120],
            near={p: titles_by_path[p] for p in suggestions},
        )

    def render(self, template: str, chapter: Chapter | None = None, **context: object) -> str:
        sections = self.contents.group_sections(self.contents.list_chapters())
        return _templates.get_template(template).render(
            context,
            book_title=self.contents.title,
            game_errors=self.game_errors,
            has_stock_game=has_stock_game(self.book),
            book=self.book,
            home=self.base_url,
            edition=self.edition,
            assets=f"{self.base_url}assets/{self.assets.version}/",
            scripts=self.assets.scripts,
            has_rooms=self.assets.has_rooms,
            sections=sections,
            chapter=chapter,
            section=sections.get(chapter.section) if chapter else None,
        )
