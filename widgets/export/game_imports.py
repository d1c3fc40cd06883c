"""Finds what an own game's Python imports, without running it."""

import ast
import gzip
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from widgets.export.tools import ExportError

_HOST_ONLY_CONDITIONS = ("TYPE_CHECKING", "__name__")


class Import(NamedTuple):
    """The absolute import of `module`, or a relative one with `level` leading dots."""

    module: str
    level: int
    file: Path
    line: int


def find_source_files(entry_file: Path) -> list[Path]:
    """Return `entry_file`, and each file under its directory that it imports, transitively.

    No other file is exported, because a teacher's directory may also hold answers.
    """
    files = [entry_file]
    for file in files:
        for each in _iter_imports(file, _parse_file(file), include_optional=True):
            local_files = _find_local_files(each, entry_file.parent)
            files += [path for path in local_files if path not in files]
    return files


def validate_imports(entry_files: Iterable[Path], runtime: Path) -> None:
    """Raise `ExportError` with each imported library that `runtime` lacks."""
    with ZipFile(BytesIO(gzip.decompress((runtime / "packs" / "stdlib").read_bytes()))) as stdlib:
        paths = [*stdlib.namelist(), *(path.name for path in (runtime / "packages").iterdir())]
    available = {"rulebook", *(path.partition("/")[0].removesuffix(".pyc") for path in paths)}
    excluded = set((runtime / "excluded-modules.txt").read_text("utf-8").split())
    messages = {
        f"{file}, line {each.line}: an export does not have the library {library}.": None
        for entry_file in entry_files
        for file in find_source_files(entry_file)
        for each in _iter_imports(file, _parse_file(file), include_optional=False)
        if not each.level
        and (library := _find_missing_module(each.module, available, excluded))
        and not _find_local_files(each, entry_file.parent)
        and not (entry_file.parent / library).is_dir()
    }
    if messages:
        advice = (
            "Rules in an export may import rulebook, pydantic and most of the standard library."
        )
        raise ExportError("\n".join([*messages, f"{advice} Nothing was changed."]))


def _find_missing_module(module: str, available: set[str], excluded: set[str]) -> str | None:
    """Return the outermost package of `module` that an export lacks, or `module`, or None."""
    packages = list(accumulate(module.split("."), "{}.{}".format))
    if packages[0] not in available and not _is_standard_extension(packages[0]):
        return packages[0]
    return next((package for package in packages if package in excluded), None)


def _parse_file(file: Path) -> ast.Module:
    return ast.parse(file.read_bytes(), file)


def _iter_imports(file: Path, node: ast.AST, include_optional: bool) -> Iterator[Import]:
    """Yield `a.b` for `from a import b`, because `b` may be a module."""
    if isinstance(node, ast.Import):
        yield from (Import(alias.name, 0, file, node.lineno) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            module = ".".join(filter(None, (node.module, alias.name)))
            yield Import(module, node.level, file, node.lineno)
    elif include_optional or not _is_optional(node):
        for child in ast.iter_child_nodes(node):
            yield from _iter_imports(file, child, include_optional)


def _is_optional(node: ast.AST) -> bool:
    """Return whether the imports under `node` may fail, or never run in an export."""
    if isinstance(node, ast.If):
        return any(name in ast.unparse(node.test) for name in _HOST_ONLY_CONDITIONS)
    handlers = node.handlers if isinstance(node, ast.Try) else []
    caught = " ".join(ast.unparse(handler.type) for handler in handlers if handler.type)
    return "ImportError" in caught or "ModuleNotFoundError" in caught


def _find_local_files(statement: Import, root: Path) -> list[Path]:
    """Return the files under `root` that `statement` runs: its packages and its module."""
    path = statement.file.parents[statement.level - 1] if statement.level else root
    candidates = []
    for name in statement.module.split("."):
        path /= name
        candidates += [path / "__init__.py", path.with_suffix(".py")]
    return [file for file in candidates if file.is_file() and file.is_relative_to(root)]


def _is_standard_extension(module: str) -> bool:
    """Return whether `module` is written in C. Pyodide builds those in, and lists none."""
    spec = find_spec(module) if module in sys.stdlib_module_names else None
    return spec is not None and not str(spec.origin).endswith(".py")
