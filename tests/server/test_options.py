"""The options of `rulebook serve`."""

import errno
import socket
from types import SimpleNamespace

import pytest

from widgets.cli.main import main
from widgets.server import options


def get_error_output(capsys, *flags):
    assert main(["serve", "--no-browser", *flags]) == 2
    captured = capsys.readouterr()
    assert captured.out == ""
    assert captured.err.count("\n") == 1
    return captured.err


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--port=http", "--port must be a whole number from 0 to 65535; got 'http'"),
        ("--port=70000", "from 0 to 65535"),
        ("--port=-1", "from 0 to 65535"),
        ("--host=my laptop", "--host must be an IP address"),
        ("--host=", "--host must be an IP address"),
        ("--base-url=http://127.0.0.1/book", "--base-url must be a path such as /book/"),
        ("--base-url=/a b/", "--base-url must be a path"),
        ("--base-url=/a/../b", "--base-url must be a path"),
        ("--base-url=/book?x", "--base-url must be a path"),
        ("--live-kernels=many", "--live-kernels must be a whole number"),
        ("--idle-seconds=0", "--idle-seconds must be a whole number from 1"),
        ("--run-seconds=1.5", "--run-seconds must be a whole number"),
    ],
)
def test_a_bad_option_gets_one_message(capsys, flag, message):
    assert message in get_error_output(capsys, flag)


def test_chapters_must_be_a_folder_of_notebooks(capsys, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "does not exist" in get_error_output(capsys, f"--chapters={tmp_path / 'gone'}")
    assert "is a file" in get_error_output(capsys, f"--chapters={tmp_path / 'notes.txt'}")
    assert "holds no .ipynb file" in get_error_output(capsys, f"--chapters={tmp_path}")


def test_a_busy_port_is_refused_and_no_other_is_taken(capsys):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        assert f"Port {port} is in use" in get_error_output(capsys, f"--port={port}")


@pytest.mark.parametrize(
    ("code", "message"),
    [(errno.EADDRNOTAVAIL, "not an address of this machine"), (errno.EACCES, "is reserved")],
)
def test_the_systems_refusal_to_listen_is_explained(capsys, monkeypatch, code, message):
    def refuse(*args, **kwargs):
        raise OSError(code, "refused")

    monkeypatch.setattr(options, "bind_sockets", refuse)
    assert message in get_error_output(capsys)


@pytest.mark.parametrize(
    ("raw_value", "expected"), [("", "/"), ("book", "/book/"), ("/a/b.c/", "/a/b.c/")]
)
def test_a_base_url_gets_its_slashes(raw_value, expected):
    assert options.parse_base_url(raw_value) == expected


def format_banner(monkeypatch, host, **interfaces):
    stats = {name: SimpleNamespace(isup=name != "down") for name in interfaces}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr(options.psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(options.psutil, "net_if_addrs", lambda: addresses)
    return options.ServerOptions(host, 8866, "/book/", None, 1, 1, 1, False, False).format_banner(
        8866
    )


def test_an_open_host_prints_the_address_for_a_class(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "192.0.2.1", "down": "192.0.2.2"}
    assert format_banner(monkeypatch, "0.0.0.0", **interfaces, wlan0="192.0.2.7").splitlines() == [
        "The book is open at http://127.0.0.1:8866/book/ (Ctrl-C closes it).",
        "A class on the same network opens http://192.0.2.7:8866/book/",
    ]
    assert "on no network" in format_banner(monkeypatch, "0.0.0.0", **interfaces)
    assert "class" not in format_banner(monkeypatch, "127.0.0.1", wlan0="192.0.2.7")
