"""Wraps any view as an ipywidget. Requests arrive by comm, and replies are synced as a trait."""

import os
from itertools import chain
from typing import Any
from uuid import uuid4

import traitlets
from anywidget import AnyWidget, WidgetTrait
from IPython.display import publish_display_data
from markupsafe import Markup
from selectolax.lexbor import LexborHTMLParser

from rulebook.book.book import Book
from rulebook.book.links import Link
from rulebook.errors import RulebookError
from widgets.panels.shared_assets import LOADER_SCRIPT, SharedAssets
from widgets.views import displays, router
from widgets.views.messages import FieldValue, Reply, Request

BASE_URL = os.environ.get("RULEBOOK_URL", "http://127.0.0.1:8866").rstrip("/") + "/"
"""The base URL of links that are copied in a notebook."""
SERVED_VARIABLE = "RULEBOOK_SERVED"
"""The environment variable that the site sets in its kernels."""
_READ_ONLY_TEMPLATE = Markup(
    '<fieldset class="rb" disabled style="min-width:0;margin:0;padding:0;border:0">{}</fieldset>'
)
_SAVED_COPY_TEMPLATE = (
    '<div data-saved-view="{view_id}">'
    "<p><i>This is a saved copy. Run the cell to use it.</i></p>"
    '<fieldset disabled style="min-width:0;margin:0;padding:0;border:0">{html}</fieldset></div>'
)


class ViewWidget(AnyWidget):
    _esm = LOADER_SCRIPT
    _assets = WidgetTrait().tag(sync=True)
    _saved_view = traitlets.Unicode().tag(sync=True)
    _home = traitlets.Unicode(BASE_URL).tag(sync=True)
    _reply = traitlets.Dict().tag(sync=True)

    def __init__(self, book: Book, link: Link) -> None:
        super().__init__(_assets=SharedAssets.get_instance(), _saved_view=uuid4().hex)
        self._book = book
        self._current_reply = router.open_link(book, link)
        self._publish_reply(self._current_reply)
        self.on_msg(self._handle_message)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {displays.get_title(self._current_reply)}>"

    @property
    def link(self) -> str:
        """The URL that opens the current view."""
        return f"{BASE_URL}open#{self._current_reply.link.pack()}"

    def press(self, press: str) -> None:
        """Press one of the view's buttons, by its `data-press`."""
        self._send_request({}, press)

    def _send_request(self, fields: dict[str, FieldValue], press: str = "") -> None:
        request = Request(state=self._current_reply.link.pack(), fields=fields, press=press)
        self._publish_reply(self._handle_request(request))

    def _handle_request(self, request: Request) -> Reply:
        # Each batch of a sample continues one press, so it reuses the odds of that press.
        if request.verb != "more":
            self._book = self._book.invalidate_function_rules()
        return router.respond(self._book, request)

    def _handle_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        """Handle a browser request. Errors and extras change no state, so are sent as messages."""
        ticket, request = message["ticket"], Request(**message["request"])
        try:
            reply = self._handle_request(request)
        except RulebookError as error:
            self.send({"ticket": ticket, "error": str(error)})
            return
        if request.extra_keys:
            self.send({**reply.to_json(), "ticket": ticket})
        else:
            self._publish_reply(reply, ticket)

    def _publish_reply(self, reply: Reply, ticket: str = "") -> None:
        self._current_reply = reply
        self._reply = {**reply.to_json(), "ticket": ticket}
        self._sync_traits(reply.projected or reply)

    def _sync_traits(self, reply: Reply) -> None:
        """Update the subclass's traits from `reply`."""

    def _is_cacheable(self, digest: str) -> bool:
        """Return whether the site can serve this widget without a kernel.

        That requires the book with `digest`, no function rules and no external listeners.
        """
        listeners = [*self._msg_callbacks.callbacks]
        for by_event in self._trait_notifiers.values():
            listeners += chain.from_iterable(by_event.values())
        same_book = self._book.digest == digest and not self._book.function_rules
        return same_book and all(
            isinstance(each, traitlets.EventHandler) or getattr(each, "__self__", None) is self
            for each in listeners
        )

    def _ipython_display_(self) -> None:
        """Publish the saved view as a separate output, which the running widget hides.

        JupyterLab and nbconvert never fall back from a widget to the HTML in its bundle.
        """
        data, metadata = self._repr_mimebundle_()
        outputs = [data]
        if not os.environ.get(SERVED_VARIABLE):
            saved = _SAVED_COPY_TEMPLATE.format(view_id=self._saved_view, html=data["text/html"])
            outputs = [
                data | {"text/html": "<span></span>"},
                {"text/html": saved, "text/plain": ""},
            ]
        for output in outputs:
            publish_display_data(output, metadata)  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """Add the full HTML if the site can run it without this kernel, or else static HTML."""
        bundle = super()._repr_mimebundle_(**kwargs)
        assert bundle is not None
        data, metadata = bundle
        if os.environ.get(SERVED_VARIABLE) and not self._book.function_rules:
            return {**data, "text/html": str(self._current_reply.html)}, metadata
        html, text = displays.render_static(self._book, self._current_reply)
        if os.environ.get(SERVED_VARIABLE):
            html = _make_read_only(html)
        return {**data, "text/html": str(html), "text/plain": text}, metadata


def _make_read_only(html: str) -> Markup:
    """Remove the buttons of `html`, and disable its inputs."""
    document = LexborHTMLParser(f"<body>{html}")
    for element in document.css(".rb-teach, .rb-button:not(.rb-teach *)"):
        element.decompose()
    assert document.body is not None
    return _READ_ONLY_TEMPLATE.format(Markup(document.body.inner_html))
