import pytest

from tests.server.helpers import write_notebook
from tests.servers import serve_book


@pytest.fixture(scope="session")
def lessons(tmp_path_factory):
    """A teacher's chapter directory. The server detects the notebooks that tests add."""
    directory = tmp_path_factory.mktemp("lessons")
    write_notebook(directory / "01-welcome.ipynb", "# Welcome")
    (directory / "marks.csv").write_text("pupil,secret mark")
    return directory


@pytest.fixture(scope="session")
def school(lessons):
    """A server with the base URL `/book/`, the `lessons` chapters and one live kernel."""
    flags = ["--no-warm", "--base-url=book", f"--chapters={lessons}", "--live-kernels=1"]
    with serve_book(*flags) as server:
        yield server
