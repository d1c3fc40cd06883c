"""Helpers that write notebooks and send raw HTTP and WebSocket requests."""

import json
import socket
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import nbformat
from bs4 import BeautifulSoup
from websockets.sync.client import connect

SLIDER_CELL = "import ipywidgets; ipywidgets.IntSlider()"
RUN_COUNTER_CELL = "open('runs-{}', 'a').write('.');"
"""A cell that appends one character to a file beside the notebook on each run."""


class Response(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def page(self):
        return BeautifulSoup(self.text, "html.parser")

    @property
    def kernel_id(self):
        return json.loads(self.page.select_one("#jupyter-config-data").string)["kernelId"]


def write_notebook(file, prose, *code, **metadata):
    cells = [nbformat.v4.new_markdown_cell(prose), *map(nbformat.v4.new_code_cell, code)]
    file.parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), file)


def fetch(server, path, body=None, method=None, **headers):
    """Send `path` without normalizing it, and follow no redirect."""
    connection = HTTPConnection(urlsplit(server.url).netloc, timeout=90)
    try:
        http_headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method or ("GET" if body is None else "POST"), path, body, http_headers)
        response = connection.getresponse()
        return Response(response.status, response.headers, response.read())
    finally:
        connection.close()


def post_panel_request(server, state, press="", base="/", **fields):
    request = {"state": state, "fields": fields, "press": press}
    return fetch(server, f"{base}api/panel", json.dumps(request))


def open_socket(server, path, **headers):
    address = urlsplit(server.url)
    tcp_socket = socket.create_connection((address.hostname, address.port))
    return connect(f"ws://{address.netloc}{path}", sock=tcp_socket, additional_headers=headers)
