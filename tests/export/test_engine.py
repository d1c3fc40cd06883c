import json
import shutil
import subprocess
import sys

import pytest

from rulebook.book.registry import get_stock_registry
from widgets.export.engine import copy_worker_sources

IMPORT_MODULES = """
import sys
from importlib import import_module
from pathlib import Path

for path in Path().rglob("*.py"):
    import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
for name, module in sys.modules.items():
    if name.partition(".")[0] in ("rulebook", "widgets"):
        assert Path(module.__file__).is_relative_to(Path.cwd()), name
"""


@pytest.mark.slow
def test_the_allow_list_holds_every_module_that_it_imports(tmp_path):
    copy_worker_sources(get_stock_registry(), tmp_path)
    assert (tmp_path / "widgets/export/worker.py").is_file()
    assert not (tmp_path / "widgets/cli/main.py").exists()
    command = [sys.executable, "-B", "-c", IMPORT_MODULES]
    process = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr


@pytest.mark.slow
def test_ruff_targets_python_314_for_exactly_the_files_that_pyodide_runs(tmp_path, pytestconfig):
    pytest.importorskip("ruff")
    checkout, export, stubs = pytestconfig.rootpath, tmp_path / "export", tmp_path / "stubs"
    copy_worker_sources(get_stock_registry(), export)
    expected = {path.relative_to(export) for path in export.rglob("*.py")}
    expected |= {p.relative_to(checkout) for p in checkout.glob("widgets/export/build_*/*.py")}
    for source in (*checkout.glob("rulebook/**/*.py"), *checkout.glob("widgets/**/*.py")):
        stub = stubs / source.relative_to(checkout)
        stub.parent.mkdir(parents=True, exist_ok=True)
        stub.write_text("lazy import os\n")
    shutil.copy(checkout / "pyproject.toml", stubs)
    command = [sys.executable, "-m", "ruff", "check", "--exit-zero", "--output-format=json"]
    errors = json.loads(subprocess.check_output(command, cwd=stubs))
    rejected = {error["filename"] for error in errors if error["code"] == "invalid-syntax"}
    assert rejected == {str(stubs / path) for path in expected}
