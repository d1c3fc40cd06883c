"""Shows each attack of a game against each defence, for two characters."""

from functools import partial
from typing import Literal

from rulebook.book.book import Book
from rulebook.book.links import Link, RollLink
from rulebook.catalogue.schema import Character
from rulebook.engine.controls import Pick
from rulebook.errors import RefusedError, look_up, require
from rulebook.teaching.matchups import solve_matchups
from widgets.views.editor.roster import MY_CHARACTER_KEY, Roster
from widgets.views.forms import Field
from widgets.views.matchups.chart import build_chart
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render
from widgets.views.switches import get_changed_switches

EXAMPLE_KEY = "@example"
"""The key that selects no character, so that each panel has its default inputs."""


class MatchupsLink(Link):
    """`attacker` and `foe` are keys of the `Roster`.

    `fallback` replaces My character if the browser has none. `switched` holds only the rulings
    that differ from the book's.
    """

    kind: Literal["matchups"] = "matchups"
    game: str
    attacker: str = MY_CHARACTER_KEY
    fallback: str = EXAMPLE_KEY
    foe: str = EXAMPLE_KEY
    switched: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it.

    def get_subjects(self) -> tuple[str, ...]:
        return (self.game,)


def respond(book: Book, link: MatchupsLink, request: Request) -> Reply:
    game = book.get_game(link.game)
    roster = Roster(game, request.stored)
    link = MatchupsLink(
        book=book.get_digest(game.id),
        game=game.id,
        attacker=request.get_text("side.attacker") or link.attacker,
        fallback=link.fallback,
        foe=request.get_text("side.foe") or link.foe,
        switched=get_changed_switches(
            game, link.switched | request.get_fields(f"ruling.{game.id}")
        ),
    )
    labels = {**roster.labels, EXAMPLE_KEY: "The panels’ examples"}
    attacker_labels, attacker_key = labels, link.attacker
    if not roster.has_my_character:
        fallback_label = look_up("character", link.fallback, labels)
        attacker_labels = {MY_CHARACTER_KEY: f"{fallback_label} (until you save yours)", **labels}
        attacker_key = link.fallback if attacker_key == MY_CHARACTER_KEY else attacker_key
    fields = [
        _build_side_field("attacker", "Attacker", attacker_labels, link.attacker),
        _build_side_field("foe", "Foe", labels, link.foe),
    ]
    rulings = game.read_rulings(link.switched)
    errors, matchups = [], None
    try:
        attacker, foe = (_get_fighter(roster, key) for key in (attacker_key, link.foe))
    except RefusedError as error:
        errors = [str(error)]
    else:
        matchups = solve_matchups(game, attacker, foe, rulings)
    keys = {attacker_key, link.foe}
    html = render(
        "matchups/matchups.html",
        data=game.data,
        link=link,
        side_fields=fields,
        errors=errors,
        matchups=matchups,
        rulings=rulings,
        roster=roster,
        uses_examples=EXAMPLE_KEY in keys,
        is_shareable=keys <= {EXAMPLE_KEY, *game.data.characters},
        build_chart=build_chart,
        create_roll_link=partial(RollLink.create, book),
    )
    summary = f"{labels[attacker_key]} against {labels[link.foe]}." if matchups else ""
    return Reply(html, " ".join(errors) or summary, link, matchups and matchups.to_chances())


def _build_side_field(name: str, label: str, labels: dict[str, str], key: str) -> Field:
    """A `key` that is not in `labels` stays selected, since a first request has no storage."""
    options = labels if key in labels else {key: "A missing character", **labels}
    return Field(f"side.{name}", Pick(label, "", options), key)


def _get_fighter(roster: Roster, key: str) -> Character | None:
    if key == EXAMPLE_KEY:
        return None
    require(key in roster.labels, "This browser does not have that character. Pick another.")
    return roster.get_character(key)
