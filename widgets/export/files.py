"""Builds every file of an export. URLs are relative, so it works under any base path."""

import json
from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from rulebook.book.book import Book
from rulebook.book.chapters import Chapter
from widgets.export.packs import compress_pack, pack_texts
from widgets.export.tools import Deno
from widgets.pages.assets import Assets
from widgets.pages.builder import PageBuilder
from widgets.pages.contents import CUSTOM_SECTION, DEFAULT_TITLE, Contents, find_chapter, get_anchor
from widgets.pages.downloads import DOWNLOAD_PREFIX, read_download
from widgets.pages.rendered_chapter import RenderedChapter

_STATIC_DIRECTORY = Path(__file__).parent / "static"
_VERSION_PLACEHOLDER = "edition-of-this-export"
"""Replaced in each page by the hash of all the files, once that is known."""
_NEEDS_KERNEL_NOTICE = (
    '<div class="rb"><p class="rb-notice">This chapter runs Python of its own, which this copy of '
    "the book cannot do. You can read it here. To try it, open it in JupyterLab or from "
    "<code>rulebook serve</code>.</p></div>"
)
_OWN_SCRIPTS_MARKER = "<template data-own-scripts></template>"
"""Tells `shell.js` that the page needs a global scope of its own."""
_NOT_FOUND = {"path": "not-found.html", "home": "{{home}}", "address": "{{address}}"}
"""The not-found page's path in the offline copy, and the placeholders that `offline.js` fills."""


class _Redirect(NamedTuple):
    target: str
    title: str
    description: str = ""


def build_site_files(
    book: Book,
    contents: Contents,
    rendered: Mapping[Chapter, RenderedChapter],
    engine: Mapping[str, bytes],
    deno: Deno,
) -> dict[str, bytes]:
    assets = Assets()
    static_files = {file.name: file.read_bytes() for file in sorted(_STATIC_DIRECTORY.iterdir())}
    packs = {
        name: f"engine/{name}-{_compute_hash(content)}.pack" for name, content in engine.items()
    }
    pages = _render_pages(book, contents, rendered, assets)
    version = _compute_hash(repr((packs, static_files, pages)).encode())
    pack_index = {name: {"path": packs[name], "bytes": len(engine[name])} for name in engine}
    styles = {
        f"assets/{assets.version}/{name}": file.plain
        for name, file in assets.files.items()
        if not name.startswith("live/") and name not in assets.scripts
    }
    fonts = {path: content for path, content in styles.items() if path.endswith(".woff2")}
    has_maths = any("<math" in each.html for each in rendered.values())
    scripts = _bundle_scripts(assets, pack_index, deno)
    texts = {
        **{path: page.replace(_VERSION_PLACEHOLDER, version) for path, page in pages.items()},
        **{path: content.decode() for path, content in styles.items() if path not in fonts},
        **{f"scripts/{version}/{name}": text for name, text in scripts.items()},
        "book.webmanifest": _build_manifest(static_files["book.webmanifest"], contents.title),
    }
    icons = {
        f"icons/{name}": content for name, content in static_files.items() if name.endswith(".png")
    }
    offline_pack_path = f"scripts/{version}/offline.pack"
    binary_paths = [*packs.values(), *icons, *(fonts if has_maths else ())]
    settings = {
        "edition": version,
        "texts": offline_pack_path,
        "files": binary_paths,
        "notFound": _NOT_FOUND,
    }
    not_found_page = PageBuilder(book, contents, assets, _NOT_FOUND["home"], version).render(
        "not-found.html", address=_NOT_FOUND["address"], near={}
    )
    downloads = {
        DOWNLOAD_PREFIX + c.path: notebook for c in rendered if (notebook := read_download(c))
    }
    offline_texts = {**texts, _NOT_FOUND["path"]: not_found_page}
    return {
        **{path: text.encode() for path, text in texts.items()},
        **{packs[name]: content for name, content in engine.items()},
        **icons,
        **fonts,
        **downloads,
        offline_pack_path: compress_pack(pack_texts(offline_texts)),
        "offline.js": f"const EXPORT = {json.dumps(settings)};\n".encode()
        + static_files["offline.js"],
    }


def _render_pages(
    book: Book, contents: Contents, rendered: Mapping[Chapter, RenderedChapter], assets: Assets
) -> dict[str, str]:
    chapters = tuple(rendered)

    def create_builder(address: str) -> PageBuilder:
        return PageBuilder(
            book, contents, assets, _get_relative_root(address), _VERSION_PLACEHOLDER
        )

    texts: dict[str, str] = {
        address: create_builder(address).render_redirect(*redirect)
        for address, redirect in _build_redirects(book, chapters).items()
    }
    for chapter, output in rendered.items():
        html = _NEEDS_KERNEL_NOTICE * output.needs_kernel + output.html
        annotated = replace(output, html=html + _OWN_SCRIPTS_MARKER * bool(output.scripts))
        texts[chapter.address] = create_builder(chapter.address).render_chapter(
            "chapter.html", chapter, annotated, chapters
        )
    for game_id in (game_id for game_id in book.games if game_id != CUSTOM_SECTION):
        game_chapters = {
            chapter: rendered[chapter] for chapter in chapters if chapter.directory == game_id
        }
        texts[f"{game_id}/booklet"] = create_builder(f"{game_id}/booklet").render_booklet(
            game_id, game_chapters
        )
    texts["open"] = create_builder("open").render("shared.html")
    texts["search"] = create_builder("search").render_search("", "", {})[0]
    return {f"{address}/index.html".lstrip("/"): str(text) for address, text in texts.items()}


def _build_redirects(book: Book, chapters: tuple[Chapter, ...]) -> dict[str, _Redirect]:
    """Return a redirect for each address that the server redirects."""
    redirects = {
        c.section: _Redirect(f"{quote(c.address)}/", c.title)
        for c in reversed(chapters)
        if c.section
    }
    previews = {action.id: (action.name, action.summary) for action in book.actions()}
    previews |= {scene_id: (scene.name, scene.blurb) for scene_id, scene in book.scenes().items()}
    for subject, preview in previews.items():
        chapter = find_chapter(subject, chapters)
        target = f"{quote(chapter.address)}/" if chapter else "open/"
        redirects[f"open/{subject}"] = _Redirect(target, *preview)
        if chapter:
            redirects[f"rule/{subject}"] = _Redirect(f"{target}#{get_anchor(subject)}", *preview)
    return redirects


def _build_manifest(default_manifest: bytes, title: str) -> str:
    names = {} if title == DEFAULT_TITLE else {"name": title, "short_name": title}
    return json.dumps(json.loads(default_manifest) | names)


def _bundle_scripts(assets: Assets, packs: Mapping[str, object], deno: Deno) -> dict[str, str]:
    """Bundle a page's scripts as one module, so each chapter can load a new instance."""
    modules = {
        **{script: assets.files[script].plain for script in assets.scripts},
        **{file.name: file.read_bytes() for file in _STATIC_DIRECTORY.glob("*.js")},
        "packs.js": f"export const PACKS = {json.dumps(packs)};".encode(),
    }
    return deno.bundle_scripts(modules, ("page.js", "shell.js", "worker.js"))


def _get_relative_root(address: str) -> str:
    return "../" * len(address.split("/")) if address else "./"


def _compute_hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]
