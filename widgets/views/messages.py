"""A panel's request and reply types, independent of the transport."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from rulebook.book.links import Link

FieldValue = str | list[str]

OPEN = "open"
"""The press that renders a link unchanged."""
EXTRA = "extra"
"""The press that requests the content of `data-extra` placeholders. It must change no state."""
TEACH = "teach"
"""The verb that converts a view to a teaching tool."""
MAKE_CHALLENGE = "make-challenge"
"""The verb that opens the form for a challenge at a fight's position."""
ORIGINAL_REPLACED = "These rules do not replay all of your work as it was."
"""The `Reply.erased` of a reply that does not reproduce the work in its request's link."""


class Snapshot(BaseModel):
    """All of a panel's state: its packed link and its fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    state: str
    fields: dict[str, FieldValue] = {}


class Request(Snapshot):
    """A panel's state, and the button pressed (`verb` or `verb:detail`).

    An empty `press` re-renders the view. `stored` has the browser's value for each key that the
    view names in `data-reads`. `earlier` is the last snapshot of the tool that `press` opens.
    `today` is the browser's local date, which it sends to a view that has `data-reads-day`.
    """

    press: str = ""
    stored: dict[str, JsonValue] = {}
    earlier: Snapshot | None = None
    today: date | None = Field(default=None, lt=date(9999, 1, 1))

    @property
    def verb(self) -> str:
        return self.press.partition(":")[0]

    @property
    def detail(self) -> str:
        return self.press.partition(":")[2]

    @property
    def extra_keys(self) -> list[str]:
        return self.detail.split() if self.verb == EXTRA else []

    def get_text(self, name: str) -> str:
        raw_value = self.fields.get(name, "")
        return raw_value if isinstance(raw_value, str) else ""

    def get_fields(self, prefix: str) -> dict[str, FieldValue]:
        """Return the fields named `<prefix>.<name>`, keyed by name."""
        start = f"{prefix}."
        return {k.removeprefix(start): v for k, v in self.fields.items() if k.startswith(start)}


@dataclass(frozen=True)
class Reply:
    """`announce` is for screen readers. `link` and `value` are for the widget in a notebook.

    In projector mode, `projected` is the reply of the projected view. The browser shows `notices`
    above the view, and saves the values in `store` (`None` deletes). `erased` describes discarded
    work, and makes the browser offer to restore it. `extras` answers an extra request with the HTML
    for some of its keys.
    """

    html: str
    announce: str
    link: Link
    value: object = None
    projected: Reply | None = None
    notices: tuple[str, ...] = ()
    store: Mapping[str, JsonValue] = field(default_factory=dict)
    erased: str = ""
    extras: Mapping[str, str] = field(default_factory=dict)

    def to_json(self) -> dict[str, object]:
        """Return the payload for the browser."""
        return {
            "html": str(self.html),
            "announce": " ".join([*self.notices, self.announce]).strip(),
            "notices": list(self.notices),
            "store": dict(self.store),
            "erased": self.erased,
            "extras": {key: str(html) for key, html in self.extras.items()},
        }
