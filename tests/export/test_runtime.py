"""The runtime's cache, with a stub in place of the build that needs a connection."""

import pytest

from widgets.cache_directory import CACHE_ENV_VAR
from widgets.export import runtime
from widgets.export.tools import ExportError

PACKS = {"wasm": b"wasm" * 1000, "stdlib": b"stdlib" * 1000}


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """The directory of each build so far. The cache is in `tmp_path`."""
    directories = []

    def build_runtime(directory, report_progress):
        directories.append(directory)
        for name, content in PACKS.items():
            (directory / name).write_bytes(content)

    monkeypatch.setenv(CACHE_ENV_VAR, str(tmp_path))
    monkeypatch.setattr(runtime, "_build_runtime", build_runtime)
    return directories


def read_runtime():
    with runtime.open_runtime(print) as directory:
        return {path.name: path.read_bytes() for path in directory.iterdir()}


def flip_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)


def test_the_runtime_is_built_once(builds):
    assert read_runtime() == read_runtime() == PACKS
    assert len(builds) == 1


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda path: path.unlink(), id="deleted"),
        pytest.param(lambda path: path.write_bytes(b""), id="empty"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:-4]), id="truncated"),
        pytest.param(flip_byte, id="corrupted"),
    ],
)
def test_a_damaged_cache_is_rebuilt_once(builds, tmp_path, damage):
    read_runtime()
    [archive] = (path for path in tmp_path.rglob("*") if path.is_file())
    damage(archive)
    assert read_runtime() == read_runtime() == PACKS
    assert len(builds) == 2


def test_an_unwritable_cache_only_costs_a_build(builds, tmp_path, monkeypatch):
    (tmp_path / "file").touch()  # Unlike a permission bit, this stops root too.
    monkeypatch.setenv(CACHE_ENV_VAR, str(tmp_path / "file" / "cache"))
    assert read_runtime() == read_runtime() == PACKS
    assert len(builds) == 2


def test_a_failed_build_is_not_cached(builds, tmp_path, monkeypatch):
    def fail_build(directory, report_progress):
        (directory / "wasm").touch()
        raise ExportError("Fetching pydantic failed")

    monkeypatch.setattr(runtime, "_build_runtime", fail_build)
    with pytest.raises(ExportError, match="Fetching pydantic"):
        read_runtime()
    assert not list(tmp_path.iterdir())
