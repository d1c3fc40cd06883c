"""The matchup grid as an ipywidget."""

from rulebook.api import load
from rulebook.errors import look_up
from widgets.panels.view import ViewWidget
from widgets.views.matchups.view import EXAMPLE_KEY, MatchupsLink


def show_matchups(
    game: str, /, *, attacker: str | None = None, foe: str | None = None
) -> ViewWidget:
    """Show each attack of `game` against each defence, and each attack's effect against its cost.

    `attacker` and `foe` are keys of sample characters; `None` gives each panel's default inputs.
    My character replaces `attacker` once the reader has saved one.
    """
    book = load()
    loaded_game = book.get_game(game)
    for key in (attacker, foe):
        if key is not None:
            look_up("character", key, loaded_game.data.characters)
    link = MatchupsLink(
        book=book.get_digest(game),
        game=loaded_game.id,
        fallback=attacker or EXAMPLE_KEY,
        foe=foe or EXAMPLE_KEY,
    )
    return ViewWidget(book, link)
