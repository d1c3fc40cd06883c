"""The server in a misconfigured environment."""

import os
import shutil

import psutil
import pytest

from tests.server.helpers import fetch, write_notebook
from tests.servers import serve_book

resource = pytest.importorskip("resource")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    directory = tmp_path_factory.mktemp("home")
    startup = directory / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (directory / "tmp").mkdir()
    (startup / "00-exit.py").write_text("import os; os._exit(1)")
    silence = "c.InteractiveShell.ast_node_interactivity = 'none'"
    (startup.parent / "ipython_config.py").write_text(silence)
    write_notebook(directory / "own" / "welcome.ipynb", "# Welcome")
    return directory


@pytest.fixture(scope="module")
def awkward(home, request):
    """An IPython profile that breaks every notebook, macOS's limit on open files, and a house."""
    house = request.config.rootpath / "tests/fixtures/house-1.yaml"
    startup = home / "profile_default/startup/00-exit.py"
    variables = {"IPYTHONDIR": home, "PYTHONSTARTUP": startup, "TMPDIR": home / "tmp"}
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with serve_book(
        *("--no-warm", f"--chapters={home / 'own'}", f"--house={house}"),
        env=os.environ | variables,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard)),
    ) as server:
        yield server


@pytest.mark.slow
def test_a_chapter_runs_despite_the_profile_and_after_tmpdir_is_deleted(awkward, home):
    write_notebook(home / "own" / "before.ipynb", "# Before", "6 * 7")
    assert fetch(awkward, "/own/before").page.article.pre.text.strip() == "42"
    shutil.rmtree(home / "tmp")
    write_notebook(
        home / "own" / "after.ipynb", "# A", "import rulebook", "bool(rulebook.load().house)"
    )
    assert fetch(awkward, "/own/after").page.article.pre.text.strip() == "True"


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="reads another process's limit")
def test_the_limit_on_open_files_is_raised(awkward):
    fetch(awkward, "/health")
    assert psutil.Process(awkward.process.pid).rlimit(resource.RLIMIT_NOFILE)[0] >= 1024
