"""The My turn view: a player enters their situation, and sees each move's cost and odds.

It is a fight in which no attack is rolled and every other fighter skips their turn.
"""

from collections.abc import Mapping
from typing import Literal, Self

from rulebook.book.book import Book
from rulebook.book.contents import OWN_TABLE
from rulebook.book.links import FightLink
from rulebook.catalogue.schema import Action
from rulebook.engine.dice_source import DiceSource
from rulebook.errors import RulebookError
from rulebook.fight.fight import Fight
from rulebook.game.moves import LogEntry
from rulebook.text import format_count
from widgets.views import boards
from widgets.views.editor import edits
from widgets.views.editor.editor import SceneEditor
from widgets.views.fight import coach, moments
from widgets.views.fight.move_table import MoveTable
from widgets.views.fight.panel import FightPanel
from widgets.views.fight.replay import replay_link
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render


class MyTurnLink(FightLink):
    """The player is the first fighter."""

    kind: Literal["my-turn"] = "my-turn"  # type: ignore[assignment]

    @classmethod
    def from_game(cls, book: Book, game_id: str) -> Self:
        fight = book.play(book.get_game(game_id).get_scene_id(OWN_TABLE))
        return cls.from_fight(book, moments.advance_to_player(fight), None)

    def has_work(self, fields: Mapping[str, object]) -> bool:
        """Ignore the automatic moves that advance to the player's first turn."""
        return any(move.id not in ("initiative", *moments.IDLE_MOVES) for move in self.moves)


class _MyTurnEditor(SceneEditor):
    """After each change it is the player's turn again."""

    @property
    def can_remove(self) -> bool:
        return self.subject_index > 0

    def advance_fight(self, fight: Fight) -> Fight:
        return moments.advance_to_player(fight)

    def restart_fight(self, rulings: Mapping[str, str]) -> None:
        cleared = edits.restart_fight(self.fight, rulings, retains_setup=False)
        self.fight, self.erased = self.advance_fight(cleared), "Your situation was cleared."

    def is_undoable(self, entry: LogEntry) -> bool:
        return True


def respond(book: Book, link: MyTurnLink, request: Request) -> Reply:
    replay = replay_link(book, link)
    request = replay.restrict_request(request)
    moment = request.detail if request.verb == "moment" else request.get_text("moment")
    panel = _build_panel(moments.build_fight(replay.fight, moment) or replay.fight, request)
    if request.extra_keys:
        extras = coach.render_extras(panel, request.extra_keys)
        return Reply("", "", link, extras=extras)
    editor = _apply_request(replay.fight, panel, request)
    fight = editor.fight
    has_interlude = moments.build_fight(fight, moments.BETWEEN_ROUNDS) is not None
    if has_interlude and not moments.build_fight(replay.fight, moments.BETWEEN_ROUNDS):
        moment = moments.BETWEEN_ROUNDS
    reactions = _list_reactions(fight)
    tabs = moments.list_tabs(has_reactions=bool(reactions), has_interlude=has_interlude)
    moment = moment if moment in tabs else moments.OWN_TURN
    moment_fight = moments.build_fight(fight, moment)
    panel = _build_panel(moment_fight or fight, None if request.verb == "done" else request)
    next_link = MyTurnLink.from_fight(book, fight, None)
    listed_ids = {option.action for option in panel.options if moment_fight and not option.closed}
    player_name = edits.list_fighters(fight)[0].name
    board = (
        boards.Board(fight, panel.on_board, revealed=True)
        if panel.on_board
        else editor.build_board(revealed=True)
    )
    html = render(
        "fight/my-turn.html",
        editor=editor,
        panel=panel,
        table=MoveTable(panel),
        fight=panel.fight,
        data=fight.game.data,
        board=boards.draw(board),
        tabs=tabs,
        moment=moment,
        has_moves=moment_fight is not None and not moment_fight.over,
        other_reactions=[
            (action, fight.rules.guide.compute_reaction_chance(fight.state, player_name, action))
            for action in reactions
            if moment == moments.REACTIONS and action.id not in listed_ids
        ],
        can_declare=moment == moments.OWN_TURN and _try_picked_move(panel) is not None,
        state=next_link.pack(),
        press=request.verb,
    )
    reply = Reply(
        html,
        _format_announcement(editor, panel),
        next_link,
        fight,
        store=editor.store,
        erased=editor.erased,
    )
    return replay.annotate_reply(reply)


def _apply_request(fight: Fight, panel: FightPanel, request: Request) -> SceneEditor:
    """Return the editor after `request`. A declared move is one of its steps."""
    if request.verb == "spot" and panel.on_board:
        request = request.model_copy(update={"press": ""})
    editor = _MyTurnEditor(fight, request)
    editor.handle_request()
    with editor.report_refusal():
        if request.verb == "pass":
            editor.commit_change(editor.fight.apply("pass", seed=moments.SEED))
        elif request.verb == "done" and panel.fight is fight:
            editor.commit_change(
                _try_picked_move(_build_panel(editor.fight, request)) or editor.fight
            )
    return editor


def _list_reactions(fight: Fight) -> list[Action]:
    actions = fight.rules.list_reactions(edits.list_fighters(fight)[0])
    return [fight.game.apply_rulings(action, fight.rulings) for action in dict.fromkeys(actions)]


def _build_panel(fight: Fight, request: Request | None) -> FightPanel:
    """Return the panel for `fight`, with the requested move selected if it is still legal."""
    panel = FightPanel(fight, reader=None, own_dice=False, revealed=True)
    if request is None or request.verb == "moment":
        return panel
    panel.read_selection(request)
    if request.verb == "cancel":
        return panel
    move_id = request.detail if request.verb == "pick" else request.get_text("move")
    if any(option.id == move_id and not option.closed for option in panel.options):
        raw_values = (
            MoveTable(panel).get_row_params(move_id)
            if request.verb == "pick"
            else request.get_fields("param")
        )
        panel.select_move(move_id, raw_values)
        if request.verb == "spot" and panel.on_board:
            panel.select_move(move_id, raw_values | {panel.on_board.control.name: request.detail})
    return panel


def _try_picked_move(panel: FightPanel) -> Fight | None:
    """Return the fight after the picked move, or `None` if it needs dice or a choice."""
    if not (move := panel.picked_move):
        return None
    try:
        after = panel.fight.play(move.id, move.params, DiceSource())
    except RulebookError:
        return None
    return after if after.settled else None


def _format_announcement(editor: SceneEditor, panel: FightPanel) -> str:
    if editor.refusal or panel.picked:
        return editor.refusal or (panel.picked.label if panel.picked else "")
    open_count = sum(not option.closed for option in panel.options)
    return f"{editor.announcement} {format_count(open_count, 'move')} open.".strip()
