"""Any view in large type, beside a QR code of its link."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Literal
from urllib.parse import quote

from rulebook.book.book import Book
from rulebook.book.links import Link, unpack_link
from widgets.views.messages import Reply, Request
from widgets.views.qr_codes import QrCode, create_qr_code
from widgets.views.rendering import render

ENTER, LEAVE = "project", "unproject"
ENTER_AS_SHOWN = f"{ENTER}:as-shown"
"""Unlike `ENTER`, this hides no answers, because a notebook's author chose the view."""

CHAPTER_ENV_VAR = "RULEBOOK_CHAPTER"
"""The environment variable in which the site gives a kernel its chapter's address."""

_NOT_SERVED_WARNING = (
    "This rule is defined in a notebook cell, so no link can open it. To get a QR code, serve the "
    "notebook with rulebook serve --chapters."
)
_PAPER_SETTING_PREFIXES = ("paper.", "input.", "ruling.")
_MARKS_ERASED = "The answers were put aside, so that the class does not see them."


class ProjectorLink(Link):
    """`shown` is the packed link of the projected view."""

    kind: Literal["projector"] = "projector"
    shown: str


def is_projector_request(request: Request) -> bool:
    return request.verb == ENTER or unpack_link(request.state).get("kind") == "projector"


def respond(book: Book, request: Request, view: Callable[[Book, Request], Reply]) -> Reply:
    """Forward `request` to the projected `view`, and wrap its reply in the projector's HTML."""
    content = unpack_link(request.state)
    is_projected = content.get("kind") == "projector"
    state = ProjectorLink.from_content(content).shown if is_projected else request.state
    press = "" if request.verb in (ENTER, LEAVE) else request.press
    forwarded = request.model_copy(update={"state": state, "press": press})
    reply = view(book, _hide_answers(forwarded) if request.press == ENTER else forwarded)
    if request.press == ENTER and request.get_text("answers").strip():
        reply = replace(reply, erased=_MARKS_ERASED)
    if request.verb == LEAVE or request.extra_keys:
        return reply
    link = ProjectorLink(book=book.digest, shown=reply.link.pack())
    # Only the browser knows the book's base URL, so its script sets this field.
    home = request.get_text("projector.home") if "projector.home" in request.fields else None
    html = render(
        "teaching/projector.html",
        reply=reply,
        home=home,
        qr=QrCode() if home is None else _create_view_qr_code(book, home, link.shown),
        state=link.pack(),
    )
    return replace(reply, html=html, link=link, projected=reply)


def _create_view_qr_code(book: Book, base_url: str, packed_link: str) -> QrCode:
    """Encode `packed_link`, or the chapter's URL if only that chapter's kernel has the rule."""
    if not book.function_rules:
        return create_qr_code(base_url, f"open#{packed_link}")
    if address := os.environ.get(CHAPTER_ENV_VAR):
        return create_qr_code(base_url, quote(address))
    return QrCode(warnings=(_NOT_SERVED_WARNING,))


def _hide_answers(request: Request) -> Request:
    """Drop a revealed result and a paper's answers from `request`. A key becomes its worksheet."""
    kind = unpack_link(request.state).get("kind")
    if kind in ("exercises", "worksheet"):
        fields = {k: v for k, v in request.fields.items() if k.startswith(_PAPER_SETTING_PREFIXES)}
    else:
        fields = {k: v for k, v in request.fields.items() if k != "revealed"}
    press = "worksheet" if kind == "worksheet" else ""
    return request.model_copy(update={"fields": fields, "press": press})
