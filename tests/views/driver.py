"""Drives a view as the browser's script does, without a browser."""

from bs4 import BeautifulSoup

import rulebook
from widgets.views import router
from widgets.views.messages import Request


class ViewDriver:
    def __init__(self, link, book=None, store=None, today=None):
        self.today = today
        self.store = {} if store is None else store
        self._tool_snapshots = {}
        self.book = book or rulebook.load()
        self._apply_reply(router.open_link(self.book, link))

    def press(self, press="", **raw_values):
        """`input__prowess="5"` types 5 into the field `input.prowess`."""
        fields = self.fields | {name.replace("__", "."): text for name, text in raw_values.items()}
        snapshot = {"state": fields.pop("rb.state"), "fields": fields}
        earlier = None
        if press.startswith("teach:"):
            self._tool_snapshots[self.page.select_one("[data-view]")["data-view"]] = snapshot
            earlier = self._tool_snapshots.get(press.removeprefix("teach:"))
        request = Request(
            **snapshot, press=press, stored=self._stored, earlier=earlier, today=self.today
        )
        self._apply_reply(router.respond(self.book, request), request.stored)
        return self

    @property
    def _stored(self):
        readers = self.page.select("[data-reads]")
        return {
            key: self.store.get(key) for element in readers for key in element["data-reads"].split()
        }

    @property
    def text(self):
        return " ".join([*self.reply.notices, *self.page.get_text(" ").split()])

    @property
    def presses(self):
        return [button["data-press"] for button in self.page.select("[data-press]:not([disabled])")]

    @property
    def fields(self):
        fields = {}
        for control in self.page.select("[name]"):
            name, checked = control["name"], control.has_attr("checked")
            if control.has_attr("data-several"):
                fields[name] = fields.get(name, []) + [control["value"]] * checked
            elif control.get("type") == "checkbox":
                fields[name] = "yes" if checked else "no"
            elif control.name == "select":
                option = control.select_one("[selected]") or control.option
                fields[name] = option.get("value", option.text)
            else:
                fields[name] = control.get("value", "")
        return fields

    def _apply_reply(self, reply, sent_values=None):
        self.reply, self.value = reply, reply.value
        self.page = BeautifulSoup(reply.html, "html.parser")
        self.store.update(reply.store)
        known = {**(sent_values or {}), **reply.store}
        if any(value != known.get(key) for key, value in self._stored.items()):
            self.press()
