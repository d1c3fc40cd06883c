"""Writes the output directory, replacing only the entries that an earlier export wrote."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from widgets.export.tools import ExportError

MANIFEST_NAME = ".rulebook-export"
"""The file that lists the export's top-level entries, one name per line."""

_STAGING_PREFIX = f"{MANIFEST_NAME}-draft-"
_WINDOWS_HIDDEN_NAMES = {"desktop.ini", "Thumbs.db"}


def validate_directory(directory: Path) -> None:
    """Raise unless `directory` is missing, has only hidden entries, or is an export."""
    if not directory.exists():
        return
    if not directory.is_dir():
        raise ExportError(
            f"{directory} is a file. Name a new folder, or that of an earlier export."
        )
    names = {entry.name for entry in directory.iterdir()} - _WINDOWS_HIDDEN_NAMES
    is_export = any(name == MANIFEST_NAME or name.startswith(_STAGING_PREFIX) for name in names)
    if not is_export and not all(name.startswith(".") for name in names):
        raise ExportError(
            f"{directory} holds files, and is not an earlier export. Name a new or an empty folder."
        )


def write_export(directory: Path, files: Mapping[str, bytes]) -> None:
    """Write `files` through a staging directory, so a failure keeps the previous export."""
    validate_directory(directory)
    directory.mkdir(parents=True, exist_ok=True)
    existing_names = {entry.name for entry in directory.iterdir()}
    manifest_names = (
        (directory / MANIFEST_NAME).read_text("utf-8").splitlines()
        if MANIFEST_NAME in existing_names
        else []
    )
    old_names = [name for name in (*manifest_names, MANIFEST_NAME) if name in existing_names]
    new_names = sorted({path.partition("/")[0] for path in files})
    if conflicts := sorted(existing_names.intersection(new_names).difference(old_names)):
        raise ExportError(
            f"{directory / conflicts[0]} is not the export's own. Move it away first."
        )
    with TemporaryDirectory(prefix=_STAGING_PREFIX, dir=directory) as temporary_directory:
        staging, replaced = Path(temporary_directory, "new"), Path(temporary_directory, "old")
        _write_files(staging, {**files, MANIFEST_NAME: "\n".join(new_names).encode()})
        replaced.mkdir()
        # The manifest moves out last and in first, so it lists the entries even after a kill.
        moves_out = [(directory / name, replaced / name) for name in old_names]
        moves_in = [(staging / name, directory / name) for name in (MANIFEST_NAME, *new_names)]
        _move_all([*moves_out, *moves_in])
    for name in existing_names:
        if name.startswith(_STAGING_PREFIX):  # Left by a killed export.
            shutil.rmtree(directory / name, ignore_errors=True)


def _write_files(directory: Path, files: Mapping[str, bytes]) -> None:
    """Create the directories first, to fail if a concurrent export deletes `directory`."""
    for parent in {(directory / path).parent for path in files}:
        parent.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        (directory / path).write_bytes(content)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Rename each (source, target) in order, and roll all back on any exception."""
    started = []
    try:
        for source, target in moves:
            started.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(started):
            if not source.exists():
                shutil.move(target, source)
        raise
