"""Two replicas behind nginx, set up just as docs/hosting.md shows."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from rulebook.book.links import unpack_link
from tests.browser.interactions import play_first_move
from tests.server.helpers import fetch, open_socket, write_notebook
from tests.server.links import SAMPLE_LINKS
from tests.servers import find_free_port, run_server, serve_book, wait_until

MAIN_NGINX_CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    log_format replicas $upstream_addr;
    access_log replicas.log replicas;
    include book.conf;
}
"""


@pytest.fixture
def nginx():
    path = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if path is None:
        fail_or_skip = pytest.fail if os.environ.get("CI") else pytest.skip
        fail_or_skip("No nginx on the PATH; on Debian, install nginx-light.")
    return path


@pytest.fixture
def cluster(nginx, request, tmp_path):
    """The proxy, and the replicas by their address. Only the ports differ from the manual's."""
    manual = (request.config.rootpath / "docs" / "hosting.md").read_text("utf-8")
    config = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    write_notebook(tmp_path / "live.ipynb", "# Live", rulebook={"live": True})
    flags = ["--no-warm", "--base-url=/book/", f"--chapters={tmp_path}"]
    with ExitStack() as stack, ThreadPoolExecutor() as executor:
        started = executor.map(stack.enter_context, [serve_book(*flags), serve_book(*flags)])
        replicas = {urlsplit(replica.url).netloc: replica for replica in started}
        port = find_free_port()
        address_pairs = zip(["127.0.0.1:8866", "127.0.0.1:8867"], replicas, strict=True)
        for documented, actual in [*address_pairs, ("listen 80", f"listen 127.0.0.1:{port}")]:
            assert f"{documented};" in config
            config = config.replace(f"{documented};", f"{actual};")
        (tmp_path / "book.conf").write_text(config)
        (tmp_path / "nginx.conf").write_text(MAIN_NGINX_CONFIG)
        command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        yield stack.enter_context(run_server(command, port)), replicas


def get_moves(panel):
    return unpack_link(panel.locator('[name="rb.state"]').input_value())["moves"]


def play_move(panel):
    before = get_moves(panel)
    play_first_move(panel)
    after = get_moves(panel)
    assert after[:-1] == before
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_a_tab_sticks_to_its_kernel_and_a_fight_outlives_its_replica(new_page, cluster, tmp_path):
    proxy, replicas = cluster
    live = fetch(proxy, "/book/own/live")
    cookie = live.headers["Set-Cookie"].partition(";")[0]
    kernel = f"/book/api/kernels/{live.kernel_id}"
    with open_socket(proxy, f"{kernel}/channels", Cookie=cookie, Origin=proxy.url):
        assert {fetch(proxy, kernel, Cookie=cookie).status for _ in range(8)} == {200}
    assert fetch(proxy, f"/book/voila/api/shutdown/{live.kernel_id}", "", Cookie=cookie)[0] == 204
    assert not any(replica.list_kernels() for replica in replicas.values())

    def get_last_upstream():
        return (tmp_path / "replicas.log").read_text().split()[-1]

    page = new_page(proxy.url)
    page.goto(f"/book/open#{SAMPLE_LINKS['gempunks-guarded-yard']}")
    panel = page.locator("[data-scene]")
    play_move(panel)
    active_replica = replicas.pop(get_last_upstream())
    active_replica.process.kill()
    active_replica.process.wait()
    for _ in range(2):
        play_move(panel)
    wait_until(lambda: get_last_upstream() in replicas, 5)
