"""The two programs that an export runs: pip, and Deno, which runs Pyodide and bundles scripts."""

import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from rulebook.errors import RulebookError

_MAX_ERROR_LINE_COUNT = 3
_RUN_OPTIONS = ("--allow-all", "--node-modules-dir=auto", "--lock=deno.lock", "--frozen")
_RUN_IN_PYODIDE = ("run", *_RUN_OPTIONS, "run_in_pyodide.mjs")


class ExportError(RulebookError):
    """The export failed."""


def require_deno() -> None:
    if find_spec("deno") is None:
        raise ExportError(
            'This needs the export extra. In the book\'s folder, run: pip install ".[export]"'
        )


@dataclass(frozen=True)
class Deno:
    """Runs Deno with its downloads in `runtime_directory`, which also holds the build scripts."""

    runtime_directory: Path

    def fetch_pyodide(self) -> None:
        self._run_command("Fetching Pyodide", *_RUN_IN_PYODIDE)

    def fetch_bundler(self) -> None:
        """Deno downloads esbuild on the first `deno bundle`."""
        self.bundle_scripts({"empty.js": b""}, ("empty.js",), step="Fetching esbuild")

    def compile_packages(self, job_directory: Path) -> None:
        """Runs `compile_packs.py` in Pyodide, with `job_directory` mounted at /job."""
        self._run_command("Compiling", *_RUN_IN_PYODIDE, "compile_packs.py", job_directory)

    def bundle_scripts(
        self,
        modules: Mapping[str, bytes],
        entry_points: tuple[str, ...],
        step: str = "Bundling the scripts",
    ) -> dict[str, str]:
        """Returns a minified bundle for each of `entry_points`, which are keys of `modules`."""
        with TemporaryDirectory(prefix="rulebook-") as name:
            directory = Path(name)
            for module_name, source in modules.items():
                (directory / module_name).write_bytes(source)
            options = ("--platform=browser", "--minify", "--outdir=out")
            self._run_command(step, "bundle", *options, *entry_points, cwd=directory)
            return {entry: (directory / "out" / entry).read_text("utf-8") for entry in entry_points}

    def _run_command(self, step: str, *arguments: object, cwd: Path | None = None) -> None:
        run_module(
            step,
            "deno",
            *arguments,
            cwd=cwd or self.runtime_directory,
            DENO_DIR=str(self.runtime_directory / "deno"),
            DENO_NO_UPDATE_CHECK="1",
            RUST_BACKTRACE="0",
        )


def run_module(step: str, module: str, *arguments: object, cwd: Path, **environment: str) -> None:
    """Runs `python -m module`. If it fails, the `ExportError`'s message begins with `step`."""
    process = subprocess.run(
        [sys.executable, "-m", module, *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "NO_COLOR": "1", **environment},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode:
        cause = "\n".join(process.stderr.strip().splitlines()[-_MAX_ERROR_LINE_COUNT:])
        raise ExportError(f"{step} failed, and nothing was changed. {module} says:\n{cause}")
