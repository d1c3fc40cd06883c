"""Drives a stock Firefox over WebDriver BiDi, with the method names of Playwright.

Playwright's `moz-firefox` channel sends `emulation.setMediaFeaturesOverride`, which ESR 153 lacks.
"""

import json
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.servers import find_free_port, run_server, wait_until

COMMAND_TIMEOUT_SECONDS = 60
# With DNS disabled, Firefox's background services cannot leave this machine.
# The book's pages listen to `beforeunload`, which must not bar them from the back-forward cache.
PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("docshell.shistory.bfcache.ship_allow_beforeunload_listeners", true);
"""


class BidiError(Exception):
    """Firefox rejected a command, or a script threw an exception."""


class BidiSession:
    """`script_errors` collects the uncaught exceptions of every page."""

    def __init__(self, socket):
        self._socket, self._command_ids = socket, count(1)
        self.script_errors = []
        self.send_command("session.new", capabilities={})
        self.send_command("session.subscribe", events=["log.entryAdded"])

    def send_command(self, method, **params):
        command_id = next(self._command_ids)
        self._socket.send(json.dumps({"id": command_id, "method": method, "params": params}))
        while True:
            message = json.loads(self._socket.recv(COMMAND_TIMEOUT_SECONDS))
            if message.get("id") == command_id:
                if message["type"] == "error":
                    raise BidiError(f"{method}: {message['message']}")
                return message["result"]
            if message["type"] == "event" and message["params"]["type"] == "javascript":
                self.script_errors.append(message["params"]["text"])


class FirefoxContext:
    """A user context: its pages share one local storage, which starts empty."""

    def __init__(self, session):
        self._session = session
        self._id = session.send_command("browser.createUserContext")["userContext"]

    def new_page(self):
        tab = self._session.send_command("browsingContext.create", type="tab", userContext=self._id)
        return FirefoxPage(self._session, tab["context"])

    def close(self):
        self._session.send_command("browser.removeUserContext", userContext=self._id)


class FirefoxPage:
    def __init__(self, session, context_id):
        self._session, self._id = session, context_id

    def goto(self, url):
        self._send_command("navigate", url=url, wait="complete")

    def reload(self):
        self._send_command("reload", wait="complete")

    def go_back(self):
        self._send_command("traverseHistory", delta=-1)

    def bring_to_front(self):
        self._send_command("activate")

    def close(self):
        self._send_command("close")

    def evaluate(self, function, argument=None):
        """Calls the JavaScript `function`. The `argument` and the result must be JSON values."""
        call = f"await ({function})({json.dumps(argument)})"
        outcome = self._session.send_command(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(({call}) ?? null))()",
            target={"context": self._id},
            awaitPromise=True,
        )
        if outcome["type"] == "exception":
            raise BidiError(outcome["exceptionDetails"]["text"])
        return json.loads(outcome["result"]["value"])

    def _send_command(self, name, **params):
        self._session.send_command(f"browsingContext.{name}", context=self._id, **params)


@contextmanager
def launch_firefox(executable, profile_directory):
    (profile_directory / "user.js").write_text(PREFERENCES)
    port = find_free_port()
    flags = ["--headless", "--no-remote", f"--remote-debugging-port={port}"]
    with run_server([executable, *flags, "--profile", profile_directory], port) as process:
        wait_until(lambda: "WebDriver BiDi listening" in process.log.read_text())
        with connect(f"ws://127.0.0.1:{port}/session", proxy=None, ping_interval=None) as socket:
            yield BidiSession(socket)
