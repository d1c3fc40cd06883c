"""Makes a challenge from a fight's position: shows its exact chances, and gives its link."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

from rulebook.book.book import Book
from rulebook.book.links import FightLink, Link
from rulebook.checkpoints import mark_long_running
from rulebook.errors import RulebookError, require
from rulebook.fight.fight import Fight
from rulebook.teaching.challenges.gamble import SolverCache
from rulebook.teaching.challenges.offers import MIN_LEAD, has_hidden_fighter
from widgets.views.fight import view as fight_view
from widgets.views.messages import FieldValue, Reply, Request
from widgets.views.practice.attempt import Attempt
from widgets.views.practice.maker_form import MakerForm
from widgets.views.practice.shared import ChallengeLink
from widgets.views.rendering import render


class MakerLink(Link):
    """`fight` and `fight_fields` restore the fight's panel when the form is closed."""

    kind: Literal["challenge-maker"] = "challenge-maker"
    fight: FightLink
    fight_fields: dict[str, FieldValue]

    def get_subjects(self) -> tuple[str, ...]:
        return self.fight.get_subjects()

    def has_work(self, fields: Mapping[str, object]) -> bool:
        return True

    def is_reproduced_by(self, book: Book) -> bool:
        return self.fight.is_reproduced_by(book)


def respond(book: Book, link: MakerLink, request: Request) -> Reply:
    fight_state = link.fight.pack()
    if request.verb == "close":
        return fight_view.respond(
            book, link.fight, Request(state=fight_state, fields=link.fight_fields)
        )
    mark_long_running()
    replay = fight_view.load_replay(book, link.fight, fight_state)
    fight, form, challenge, shared_link, error = replay.fight, None, None, "", ""
    try:
        _require_usable_position(fight)
        raw_values = request.get_fields("challenge")
        form = MakerForm(fight, raw_values) if raw_values else _prefill_form(fight)
        if not form.errors:
            challenge = _create_untitled_attempt(fight, form).load_challenge(fight.game)
            attempt = Attempt(spec=form.build_spec(), rulings=dict(fight.rulings))
            digest = book.get_digest(fight.scene_id)
            shared_link = ChallengeLink(book=digest, game=fight.game.id, attempt=attempt).pack()
    except RulebookError as refusal:
        error = str(refusal)
    chances = sorted(challenge.chances().values(), reverse=True) if challenge else []
    html = render(
        "practice/maker.html",
        fight=fight,
        form=form,
        challenge=challenge,
        is_close=bool(chances) and chances[0] - chances[1] < MIN_LEAD,
        shared_link=shared_link,
        error=error,
        state=link.pack(),
        press=request.verb,
    )
    announce = challenge.verdict if challenge else error
    return Reply(html, announce, link, notices=(replay.notice,) if replay.notice else ())


def _prefill_form(fight: Fight) -> MakerForm:
    """Prefer a preset with a clearly best offer, and then one that is quick and can be met."""
    cache, solved_forms = SolverCache(), []
    for preset in MakerForm(fight, {}).list_presets():
        form = MakerForm(fight, preset)
        with suppress(RulebookError):
            if offer_values := form.find_clear_offers(cache):
                return MakerForm(fight, preset | offer_values)
            solved_forms.append(form)
    playable = (
        f for f in solved_forms if _create_untitled_attempt(fight, f).is_playable(fight.game)
    )
    return next(playable, form)


def _create_untitled_attempt(fight: Fight, form: MakerForm) -> Attempt:
    """Leave out the title, so that typing it does not solve the challenge again."""
    spec = form.build_spec().model_copy(update={"title": ""})
    return Attempt(spec=spec, rulings=dict(fight.rulings))


def _require_usable_position(fight: Fight) -> None:
    require(
        fight.side_of(fight.actor), "A challenge needs a position in which a fighter is to move."
    )
    require(
        not has_hidden_fighter(fight),
        "A fighter is hidden in this position, and a challenge’s link would give them away.",
    )
