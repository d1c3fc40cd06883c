"""Cached, live and failing chapters on a running server."""

import json
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import nbformat
import pytest
from websockets.exceptions import ConnectionClosed

import rulebook
from rulebook.book.contents import list_chapters
from tests.server.helpers import RUN_COUNTER_CELL, SLIDER_CELL, fetch, open_socket, write_notebook
from tests.servers import wait_until
from widgets.execution.shared_kernels import MAX_SHARED_KERNEL_COUNT


def count_runs(lessons, name):
    return len((lessons / f"runs-{name}").read_text())


def test_every_stock_chapter_runs_and_none_is_live(site):
    live = []
    for chapter in list_chapters(rulebook.load_stock().games.values()):
        response = fetch(site, f"/{chapter.address}")
        assert response.status == 200, site.log.read_text()
        if b"jupyter-config-data" in response.body:
            live.append(chapter.address)
            fetch(site, f"/voila/api/shutdown/{response.kernel_id}", b"")
    assert live == []
    assert len(site.list_kernels()) <= MAX_SHARED_KERNEL_COUNT


@pytest.mark.slow
def test_a_chapter_runs_once_for_all_and_again_when_its_file_changes(school, lessons):
    file = lessons / "02-once.ipynb"
    code = [
        RUN_COUNTER_CELL.format("once"),
        "from widgets import panel",
        "panel('fatewalker/sprint')",
    ]
    write_notebook(file, "# Once <3", *code, "import os; print(os.environ)")
    with ThreadPoolExecutor(8) as readers:
        paths = [f"/book/own/once?template=lab&reader=visitor{n}" for n in range(8)]
        responses = list(readers.map(lambda path: fetch(school, path), paths))
    assert {(response.status, response.body) for response in responses} == {
        (200, responses[0].body)
    }
    page = responses[0].page
    assert page.select('.output > [data-action="fatewalker/sprint"]')
    assert page.select_one('.contents [href="/book/own/once"]').text == "Once <3"
    assert "reader=visitor" not in responses[0].text
    assert count_runs(lessons, "once") == 1
    assert not school.list_kernels(lessons)

    (lessons / "dot.svg").write_text("<svg/>")
    write_notebook(file, "# Twice\n![A dot](dot.svg) [Back](01-welcome.ipynb)", code[0])
    article = fetch(school, "/book/own/once").page.article
    assert article.h1.text == "Twice"
    assert article.img["src"].startswith("data:image/svg+xml;base64,")
    assert article.find("a", string="Back")["href"] == "/book/own/welcome"
    assert count_runs(lessons, "once") == 2


@pytest.mark.parametrize(
    ("name", "cell", "expected_log"),
    [
        ("raises", "raise ValueError('private')", "failed in cell 3: ValueError: private"),
        ("dies", "import os; os._exit(1)", "failed in cell 3: its kernel died"),
        ("floods", "while True: display('private' * 10_000)", "it put out over 20 MB"),
    ],
)
def test_a_failure_is_only_logged_and_not_run_again(school, lessons, name, cell, expected_log):
    write_notebook(lessons / f"{name}.ipynb", "# Faulty", RUN_COUNTER_CELL.format(name), cell)
    for _ in range(3):
        response = fetch(school, f"/book/own/{name}")
        assert response.status == 500
        assert response.page.h1.text == "This page is not available"
        assert not any(word in response.text for word in ("private", "Traceback", str(lessons)))
    assert school.log.read_text().count(expected_log) == 1
    assert count_runs(lessons, name) == 1
    assert not school.list_kernels(lessons)


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\xfe"])
def test_a_file_that_is_no_notebook_is_reported(school, lessons, content):
    name = f"garbled{content.hex()}"
    (lessons / f"{name}.ipynb").write_bytes(content)
    assert fetch(school, f"/book/own/{name}").status == 500
    assert f"{name}.ipynb failed: it is not a Jupyter notebook" in school.log.read_text()


def send_kernel_message(channels, kind, **content):
    header = {"msg_id": kind, "msg_type": kind, "session": "s", "username": "", "version": "5.3"}
    message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
    channels.send(json.dumps({**message, "channel": "shell"}))


def test_a_live_chapter_is_capped_runs_no_readers_code_and_frees_its_kernel(school, lessons):
    write_notebook(lessons / "asks.ipynb", "# Asks\nIts prose.", rulebook={"live": True})
    assert fetch(school, "/book/own/asks", method="HEAD").status == 200
    assert not school.list_kernels(lessons)

    live = fetch(school, "/book/own/asks")
    assert live.headers["Cache-Control"] == "no-store"
    with open_socket(school, f"/book/api/seats/{live.kernel_id}"):
        full = fetch(school, "/book/own/asks")
        assert (full.status, full.headers["Retry-After"]) == (503, "30")
        assert "This chapter is full" in full.text
        assert "Its prose." in full.text
        assert len(school.list_kernels(lessons)) == 1
        assert fetch(school, "/book/health").json["live_kernels"] == {"taken": 1, "most": 1}

        with open_socket(school, f"/book/api/kernels/{live.kernel_id}/channels") as channels:
            send_kernel_message(
                channels, "execute_request", code=RUN_COUNTER_CELL.format("reader"), silent=True
            )
            send_kernel_message(channels, "comm_info_request")
            while json.loads(channels.recv(30))["msg_type"] != "comm_info_reply":
                pass
        assert not (lessons / "runs-reader").exists()
    wait_until(lambda: not school.list_kernels(lessons), 20)
    assert fetch(school, "/book/health").json["live_kernels"]["taken"] == 0


def test_a_tab_is_notified_when_its_kernel_dies(school, lessons):
    write_notebook(lessons / "slides.ipynb", "# Slides", SLIDER_CELL)
    kernel_id = fetch(school, "/book/own/slides").kernel_id
    with open_socket(school, f"/book/api/seats/{kernel_id}") as session_socket:
        (kernel,) = school.list_kernels(lessons)
        kernel.kill()
        with pytest.raises(ConnectionClosed, match="died"):
            session_socket.recv(20)
    wait_until(lambda: not school.list_kernels(lessons), 20)


def test_saved_output_is_never_shown_and_a_neighbouring_widgets_file_is_the_teachers(
    school, lessons
):
    file = lessons / "beside" / "stale.ipynb"
    write_notebook(file, "# Stale", "print('skipped')", "", "import widgets; widgets.MINE")
    (file.parent / "widgets.py").write_text("MINE = 6 * 7")
    notebook = nbformat.read(file, 4)
    notebook.cells[1].metadata.tags = ["skip-execution"]
    for cell in notebook.cells[1:]:
        cell.outputs = [nbformat.v4.new_output("stream", text="The answer")]
    nbformat.write(notebook, file)
    assert fetch(school, "/book/own/beside/stale").page.article.text.split() == ["Stale", "42"]


def test_many_interacts_do_not_hang_and_a_display_hook_does_not_hide_them(school, lessons):
    hook = "get_ipython().display_formatter.formatters['text/plain'].for_type(bool, lambda *_: 0)"
    cells = [f"ipywidgets.interact(lambda dice={n}: print(dice));" for n in range(1, 25)]
    write_notebook(lessons / "interact.ipynb", "# Interact", "import ipywidgets", hook, *cells)
    live = fetch(school, "/book/own/interact")
    assert len(live.page.select(".output.live")) == len(cells)
    assert fetch(school, f"/book/voila/api/shutdown/{live.kernel_id}", b"").status == 204


def test_only_a_script_that_the_notebook_printed_may_run(school, lessons):
    cell = "from IPython.display import HTML; HTML('<script>go()</script>')"
    write_notebook(lessons / "script.ipynb", "# Script", cell)
    policy = fetch(school, "/book/own/script").headers["Content-Security-Policy"]
    scripts = policy.partition("script-src")[2].partition(";")[0]
    assert f"'sha256-{b64encode(sha256(b'go()').digest()).decode()}'" in scripts
    assert "unsafe-inline" not in scripts
