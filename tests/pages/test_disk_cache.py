"""A rendered chapter is a cache hit only while all of its inputs are unchanged."""

import pytest

import rulebook
from rulebook.book.chapters import read_chapters
from tests.server.helpers import write_notebook
from widgets.cache_directory import CACHE_ENV_VAR
from widgets.pages import disk_cache
from widgets.pages.disk_cache import DiskCache
from widgets.pages.rendered_chapter import RenderedChapter

BOOK = rulebook.load()
RENDERED = RenderedChapter("<p>é</p>", needs_kernel=True, scripts=("go()",))


@pytest.fixture
def source(tmp_path, monkeypatch):
    directory = tmp_path / "source"
    write_notebook(directory / "dice.ipynb", "# Dice")
    (directory / "rules.py").write_text("sides = 6")
    monkeypatch.setattr(disk_cache, "SOURCE_DIRECTORIES", (directory,))
    monkeypatch.setenv(CACHE_ENV_VAR, str(tmp_path / "cache"))
    DiskCache(BOOK).save(read_first_chapter(directory), RENDERED)
    return directory


def read_first_chapter(directory):
    return read_chapters(directory)[0]


def load_cached(directory, book=BOOK):
    return DiskCache(book).load(read_first_chapter(directory))


def test_a_change_to_another_chapter_is_still_a_hit(source):
    write_notebook(source / "other.ipynb", "# Other")
    assert load_cached(source) == RENDERED


@pytest.mark.parametrize("file", ["dice.ipynb", "rules.py", "new.yaml"])
def test_a_changed_file_is_a_miss(source, file):
    with (source / file).open("a") as changed:
        changed.write("\n")
    assert load_cached(source) is None


def test_a_house_or_a_new_package_is_a_miss(source, tmp_path, monkeypatch, request):
    house = rulebook.load(request.config.rootpath / "tests/fixtures/house-1.yaml")
    assert load_cached(source, house) is None
    (tmp_path / "pydantic-9.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    assert load_cached(source) is None


def test_a_run_during_which_the_source_changed_is_not_saved(source):
    cache = DiskCache(BOOK)
    (source / "rules.py").write_text("sides = 20")
    cache.save(read_first_chapter(source), RenderedChapter("twenty"))
    assert cache.load(read_first_chapter(source)) == RENDERED


@pytest.mark.parametrize("damage", [lambda _: b"", lambda old: old[:-9], lambda old: old[::-1]])
def test_a_damaged_file_is_a_miss_and_is_replaced(source, tmp_path, damage):
    (file,) = tmp_path.rglob("*.gz")
    file.write_bytes(damage(file.read_bytes()))
    assert load_cached(source) is None
    DiskCache(BOOK).save(read_first_chapter(source), RENDERED)
    assert load_cached(source) == RENDERED


def test_an_unwritable_cache_raises_no_error(source, monkeypatch):
    monkeypatch.setenv(CACHE_ENV_VAR, str(source / "rules.py"))
    DiskCache(BOOK).save(read_first_chapter(source), RENDERED)
    assert load_cached(source) is None


def test_old_versions_are_deleted(source, tmp_path):
    for sides in range(disk_cache.MAX_VERSION_COUNT + 2):
        (source / "rules.py").write_text(f"sides = {sides}0")
        DiskCache(BOOK)
    assert len(list(tmp_path.rglob("edition-*"))) == disk_cache.MAX_VERSION_COUNT
