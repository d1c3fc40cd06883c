"""Shows one scene under every game's fight rules, side by side, one beat at a time."""

from typing import Literal

from markupsafe import Markup

from rulebook.book.book import Book
from rulebook.book.links import FightLink, Link
from rulebook.checkpoints import mark_long_running
from rulebook.errors import look_up
from rulebook.fight.fight import Fight
from rulebook.teaching.clocks import run_scripts
from rulebook.text import to_sentence_case
from widgets.views import boards
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render


class ClocksLink(Link):
    """An empty `beat` selects the first beat."""

    kind: Literal["clocks"] = "clocks"
    beat: str = ""


def respond(book: Book, link: ClocksLink, request: Request) -> Reply:
    mark_long_running()
    runs = run_scripts(book)
    scripts = (run.game.data.moment for run in runs)
    beats = {beat: to_sentence_case(beat) for script in scripts if script for beat in script.beats}
    beat = request.detail if request.verb == "beat" else link.beat or next(iter(beats))
    title = look_up("beat", beat, beats)
    new_link = ClocksLink(book=book.digest, beat=beat)

    def render_board(fight: Fight) -> Markup:
        return boards.draw(boards.Board(fight))

    def build_fight_path(fight: Fight) -> str:
        return f"open/{fight.scene_id}#{FightLink.from_fight(book, fight, 'heroes').pack()}"

    html = render(
        "teaching/clocks.html",
        runs=runs,
        beats=beats,
        beat=beat,
        board=render_board,
        carry_on=build_fight_path,
        state=new_link.pack(),
        press=request.verb,
    )
    beats_by_game = {run.game: run.beats[beat] for run in runs if beat in run.beats}
    notes = " ".join(
        f"{game.data.about.name}: {played_beat.note}" for game, played_beat in beats_by_game.items()
    )
    fights = {game.id: played_beat.fight for game, played_beat in beats_by_game.items()}
    return Reply(html, f"{title}. {notes}", new_link, fights)
