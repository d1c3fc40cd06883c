"""A challenge that a link stores as data, with the reader's answer to it."""

from collections.abc import Mapping
from functools import lru_cache
from random import randrange
from typing import Self

from markupsafe import Markup
from pydantic import BaseModel

from rulebook.book.links import Link
from rulebook.errors import DataError, RulebookError, look_up
from rulebook.game.loaded_game import LoadedGame
from rulebook.teaching.challenges.goals import ASSUMPTION
from rulebook.teaching.challenges.position import ChallengeSpec, PositionChallenge
from widgets.views.course.challenge_view import ChallengeView, render_challenge
from widgets.views.rendering import render


class Attempt(BaseModel):
    """`tried` is the offer being played, with dice from `seed`.

    `first_offer` and its `mark` are stored when the first answer is given, and never recomputed.
    """

    model_config = Link.model_config

    spec: ChallengeSpec
    rulings: dict[str, str]
    first_offer: str = ""
    mark: bool | None = None
    tried: str = ""
    seed: int = 0

    def load_challenge(self, game: LoadedGame) -> PositionChallenge:
        """Raise `RulebookError` if `game` does not replay its position, or cannot solve it."""
        rulings = tuple(game.read_rulings(self.rulings).items())
        challenge = _load_cached_challenge(game, self.spec.model_dump_json(), rulings)
        if challenge.error:
            raise DataError(challenge.error)
        return challenge

    def is_playable(self, game: LoadedGame) -> bool:
        try:
            self.load_challenge(game)
        except RulebookError:
            return False
        return True

    def try_offer(self, game: LoadedGame, offer_id: str) -> Self:
        challenge = self.load_challenge(game)
        look_up("offer", offer_id, challenge.offers)
        first_answer = {"first_offer": offer_id, "mark": offer_id in challenge.best}
        update = {"tried": offer_id, "seed": randrange(10**6)}
        return self.model_copy(update=update | (first_answer if self.mark is None else {}))

    def render_view(
        self, game: LoadedGame, verb: str, buttons: Mapping[str, str], outcome: str = ""
    ) -> ChallengeView:
        """`buttons` and `outcome` follow the verdict. `buttons` also follow an error."""
        try:
            challenge = self.load_challenge(game)
        except RulebookError as error:
            text = f"This challenge cannot be played under the rules in force. {error}"
            html = render("practice/unplayable.html", spec=self.spec, text=text, buttons=buttons)
            return ChallengeView(html, text)
        is_outdated = self.mark not in (None, self.first_offer in challenge.best)
        view = render_challenge(
            challenge,
            self.tried if self.tried in challenge.offers else "",
            self.seed,
            is_verdict_focused=verb == "try",
            notice="The rules have changed since your first answer. Its mark stands." * is_outdated,
            buttons=dict(buttons),
            outcome=outcome,
        )
        return view._replace(html=view.html + _render_numbers(challenge))


@lru_cache(maxsize=64)
def _load_cached_challenge(
    game: LoadedGame, spec_json: str, rulings: tuple[tuple[str, str], ...]
) -> PositionChallenge:
    return PositionChallenge(game, ChallengeSpec.model_validate_json(spec_json), dict(rulings))


def _render_numbers(challenge: PositionChallenge) -> Markup:
    """Render what the solver assumes, and every fighter's sheet."""
    fight, game = challenge.start, challenge.game
    omitted_names = {"name", "side", *game.character_model.position_fields}
    return render(
        "practice/numbers.html",
        assumption=ASSUMPTION,
        fighters=[f for f in fight.rules.get_fighters(fight.state) if f.name in fight.meters],
        controls=[c for name, c in game.character_controls.items() if name not in omitted_names],
    )
