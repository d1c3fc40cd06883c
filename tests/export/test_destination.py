import shutil
from pathlib import Path

import pytest

from widgets.export import destination
from widgets.export.tools import ExportError

FIRST_FILES = {"index.html": b"first", "old/index.html": b"old"}
SECOND_FILES = {"index.html": b"second", "new/index.html": b"new"}


def read_files(directory):
    paths = (p for p in directory.rglob("*") if p.is_file() and p.name != destination.MANIFEST_NAME)
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def test_an_export_replaces_the_last_and_keeps_what_the_host_added(tmp_path):
    destination.write_export(tmp_path, FIRST_FILES)
    (tmp_path / "CNAME").write_bytes(b"host")
    destination.write_export(tmp_path, SECOND_FILES)
    assert read_files(tmp_path) == {**SECOND_FILES, "CNAME": b"host"}


def test_what_is_not_its_own_is_never_overwritten(tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    with pytest.raises(ExportError, match="not an earlier export"):
        destination.write_export(tmp_path, FIRST_FILES)
    with pytest.raises(ExportError, match="is a file"):
        destination.write_export(tmp_path / "notes.txt", FIRST_FILES)
    destination.write_export(tmp_path / "book", FIRST_FILES)
    (tmp_path / "book" / "new").mkdir()
    with pytest.raises(ExportError, match="not the export's own"):
        destination.write_export(tmp_path / "book", SECOND_FILES)
    assert read_files(tmp_path / "book") == FIRST_FILES


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_failure_leaves_the_last_export_whole(tmp_path, monkeypatch, step):
    destination.write_export(tmp_path, FIRST_FILES)
    original = getattr(Path, step)

    def fail_on_new_file(path, argument):
        if "new" in path.parts[-2:] and path.parent.name == "new":
            raise OSError(28, "No space left on device")
        return original(path, argument)

    monkeypatch.setattr(Path, step, fail_on_new_file)
    with pytest.raises(OSError, match="No space"):
        destination.write_export(tmp_path, SECOND_FILES)
    assert read_files(tmp_path) == FIRST_FILES


@pytest.mark.parametrize("path", [".git/HEAD", ".DS_Store", "Thumbs.db"])
def test_hidden_entries_are_accepted_and_kept(tmp_path, path):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_bytes(b"host")
    destination.write_export(tmp_path, FIRST_FILES)
    assert read_files(tmp_path) == {**FIRST_FILES, path: b"host"}


@pytest.mark.parametrize("is_first_export", [True, False])
def test_an_export_succeeds_after_a_kill_at_any_step(tmp_path, monkeypatch, is_first_export):
    """A copy of the directory before each file operation is what a kill would leave then."""
    site, snapshots, host_files = tmp_path / "site", [], {}
    if not is_first_export:
        destination.write_export(site, FIRST_FILES)
        (site / "CNAME").write_bytes(b"host")
        host_files = {"CNAME": b"host"}

    def add_snapshot(operation):
        def run_operation(path, argument):
            snapshots.append(shutil.copytree(site, tmp_path / str(len(snapshots))))
            return operation(path, argument)

        return run_operation

    with monkeypatch.context() as patch:
        for name in ("write_bytes", "rename"):
            patch.setattr(Path, name, add_snapshot(getattr(Path, name)))
        destination.write_export(site, SECOND_FILES)
    assert len(snapshots) >= 2 * len(SECOND_FILES)
    for snapshot in snapshots:
        destination.write_export(snapshot, FIRST_FILES)
        assert read_files(snapshot) == {**FIRST_FILES, **host_files}
