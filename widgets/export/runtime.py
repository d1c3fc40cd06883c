"""The part of an export that does not depend on the book: Pyodide, the libraries, and Deno's files.

It is built once and cached as one archive with a checksum, so it is either complete or rebuilt.
Each export works on a temporary copy, so a damaged or read-only cache only costs time.
"""

import gzip
import json
import platform
import shutil
import sys
import tarfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from widgets.cache_directory import get_cache_directory
from widgets.export.packs import compress_pack, pack_directory
from widgets.export.tools import Deno, run_module

_BUILD_SCRIPTS = Path(__file__).parent / "build_scripts"
# Pinned independently of the host: pydantic's binary wheel must match this Pyodide version.
_PYDANTIC = "pydantic==2.14.4"
_PLATFORM = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14")
_PURE_LIBRARIES = {
    "cachetools": "cachetools",
    "jinja2": "jinja2",
    "markupsafe": "markupsafe",
    "pyyaml": "yaml",
    "rapidfuzz": "rapidfuzz",
    "segno": "segno",
}
"""By distribution, the packages that are copied from this Python, without their binaries."""
_EXCLUDED_PATTERNS = (
    "__pycache__",
    "*.pyi",
    "*.pyd",
    "*.so",
    "*.dll",
    "*.c",
    "*.h",
    "*.pxd",
    "*.pyx",
)
_UNUSED_WHEEL_FILES = ("**/*.pyi", "*-info/METADATA", "*-info/RECORD", "*-info/sboms/*")

ProgressCallback = Callable[[str], None]


@contextmanager
def open_runtime(report_progress: ProgressCallback) -> Iterator[Path]:
    """Yields a temporary directory with `packs/`, the compiled `packages/`, and Deno's files."""
    archive_path = get_cache_directory() / "export-runtime" / f"{_compute_cache_key()}.tar.gz"
    with TemporaryDirectory(prefix="rulebook-") as name:
        directory = Path(name).resolve()
        if archive := _read_archive(archive_path):
            with tarfile.open(fileobj=BytesIO(archive)) as tar:
                tar.extractall(directory, filter="data")
        else:
            _build_runtime(directory, report_progress)
            with suppress(OSError):
                _write_archive(directory, archive_path)
        yield directory


def _compute_cache_key() -> str:
    """Hashes every input of `_build_runtime`. Deno's files include a binary for this platform."""
    sources = [Path(__file__), Path(__file__).with_name("packs.py"), *_list_build_scripts()]
    versions = [version(distribution) for distribution in ("deno", *_PURE_LIBRARIES)]
    inputs = (sys.platform, platform.machine(), versions, [path.read_bytes() for path in sources])
    return sha256(repr(inputs).encode()).hexdigest()[:16]


def _list_build_scripts() -> list[Path]:
    return sorted(path for path in _BUILD_SCRIPTS.iterdir() if path.is_file())


def _read_archive(path: Path) -> bytes | None:
    """Returns the uncompressed tar, or None if `path` is unreadable or fails its CRC."""
    try:
        return gzip.decompress(path.read_bytes())
    except OSError, EOFError, zlib.error:
        return None


def _write_archive(directory: Path, path: Path) -> None:
    """Replaces `path` atomically, so concurrent exports can share a cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="draft-", dir=path.parent) as staging_directory:
        staged_path = Path(staging_directory, path.name)
        with tarfile.open(staged_path, "w:gz", compresslevel=1) as tar:
            tar.add(directory, ".")
        staged_path.replace(path)


def _build_runtime(directory: Path, report_progress: ProgressCallback) -> None:
    for script in _list_build_scripts():
        shutil.copy(script, directory)
    deno = Deno(directory)
    report_progress("Fetching Pyodide, esbuild and pydantic (only the first time)")
    deno.fetch_pyodide()
    deno.fetch_bundler()
    _install_libraries(directory / "packages")
    report_progress("Compiling Python (only the first time)")
    deno.compile_packages(directory)
    pyodide = directory / "node_modules" / "pyodide"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    contents = {
        "loader": (pyodide / "pyodide.mjs").read_bytes(),
        "module": (pyodide / "pyodide.asm.mjs").read_bytes(),
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "lock": json.dumps(lock | {"packages": {}}).encode(),  # An export installs no package.
        "stdlib": (directory / "stdlib.zip").read_bytes(),
        "libraries": pack_directory(directory / "packages"),
    }
    (directory / "packs").mkdir()
    for name, content in contents.items():
        (directory / "packs" / name).write_bytes(compress_pack(content))
    (directory / "stdlib.zip").unlink()
    # Its links are absolute on Windows. Deno recreates it from DENO_DIR with no connection.
    shutil.rmtree(directory / "node_modules")


def _install_libraries(target: Path) -> None:
    install = ("install", "--no-compile", "--only-binary=:all:", f"--target={target}")
    run_module("Fetching pydantic", "pip", *install, *_PLATFORM, _PYDANTIC, cwd=target.parent)
    shutil.rmtree(target / "pydantic" / "v1")
    for unused in [path for pattern in _UNUSED_WHEEL_FILES for path in target.glob(pattern)]:
        unused.unlink()
    for name in _PURE_LIBRARIES.values():
        spec = find_spec(name)
        assert spec
        source = Path(str(spec.origin)).parent
        shutil.copytree(source, target / name, ignore=shutil.ignore_patterns(*_EXCLUDED_PATTERNS))
