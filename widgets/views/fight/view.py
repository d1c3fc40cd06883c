"""A fight's panel: the board, the current turn, the moves, and the story."""

import re
from random import Random
from threading import Lock

from cachetools import LRUCache
from pydantic import JsonValue

from rulebook.book.book import Book
from rulebook.book.links import FightLink
from rulebook.catalogue.schema import Side
from rulebook.engine.controls import Pick
from rulebook.engine.dice_source import DiceSource
from rulebook.errors import RulebookError
from rulebook.fight.coaching.levels import LEVEL_CONTROL, read_level
from rulebook.fight.fight import Fight
from rulebook.game.moves import Move
from widgets.views import boards, own_dice
from widgets.views.editor.editor import SceneEditor
from widgets.views.editor.edits import restart_fight
from widgets.views.fight import coach
from widgets.views.fight.board_control import build_board, is_movement_provoking, list_movements
from widgets.views.fight.ladder import LADDER_KEY, Ladder
from widgets.views.fight.menu import TARGET, build_menu, can_target
from widgets.views.fight.move_table import MoveTable, has_single_option
from widgets.views.fight.panel import MAX_PARTNER_MOVE_COUNT, FightPanel
from widgets.views.fight.replay import Replay, replay_link
from widgets.views.forms import Field
from widgets.views.messages import OPEN, Reply, Request
from widgets.views.own_dice import DicePrompt
from widgets.views.rendering import render
from widgets.views.story import build_story
from widgets.views.switches import build_switch_form

READER = Pick(
    "You play",
    "A sparring partner plays the rest.",
    {"heroes": "The heroes", "foes": "The foes", "all": "Every side"},
    name="reader",
    default="heroes",
)
_COACHING_PATTERN = re.compile(r"hint|review|play-out|rivals:[0-9]{1,4}")
_SIDES: dict[object, Side] = {"heroes": "heroes", "foes": "foes"}

# Avoids replaying a whole fight for each move. A cache miss only costs time.
# Its size is in moves, so that long fights cannot fill the memory.
_fight_cache: LRUCache[tuple[Book, str], Fight] = LRUCache(8000, lambda fight: len(fight.log) + 20)
_fight_cache_lock = Lock()


def parse_reader_side(reader: object) -> Side | None:
    return _SIDES.get(READER.read(reader))


def respond(book: Book, link: FightLink, request: Request) -> Reply:
    replay = load_replay(book, link, request.state)
    request = replay.restrict_request(request)
    panel = _build_panel(replay.fight, link, request)
    if request.extra_keys:
        return Reply("", "", link, extras=_render_extras(panel, request))
    try:
        if not SceneEditor.is_requested(request):
            _apply_switches(panel, book, request)
        if request.verb == "restart" and request.detail:
            _start_rung(panel, book, request.detail)
        else:
            handle_press(panel, request)
        if not _is_read_only(panel, link, request):
            _play_partner_moves(panel)
    except RulebookError as error:
        panel.notices.append(str(error))
    ladder_store = {} if replay.fight.over else _record_win(panel)
    next_link = FightLink.from_fight(book, panel.fight, panel.reader, panel.level)
    state = next_link.pack()
    cache_fight(book, panel.fight, state, request.state)
    table = MoveTable(panel)
    html = render(
        "fight/fight.html",
        panel=panel,
        table=table,
        fight=panel.fight,
        data=panel.fight.game.data,
        board=boards.draw(build_board(panel)),
        reader=Field("reader", READER, panel.reader or "all"),
        level=Field("level", LEVEL_CONTROL, panel.level),
        state=state,
        press=request.verb,
    )
    store = panel.editor.store if panel.editor else ladder_store
    reply = Reply(
        html,
        table.format_announcement(request.verb),
        next_link,
        panel.fight,
        store=store,
        erased=panel.erased,
    )
    return replay.annotate_reply(reply)


def load_replay(book: Book, link: FightLink, state: str) -> Replay:
    """Return the fight of `link`, whose packed form is `state`, from the cache if possible."""
    with _fight_cache_lock:
        cached_fight = _fight_cache.get((book, state))
    return Replay(cached_fight) if cached_fight else replay_link(book, link)


def cache_fight(book: Book, fight: Fight, state: str, previous_state: str) -> None:
    with _fight_cache_lock:
        _fight_cache.pop((book, previous_state), None)
        _fight_cache[book, state] = fight


def _render_extras(panel: FightPanel, request: Request) -> dict[str, str]:
    keys = request.extra_keys
    if "story" in keys:
        lines = build_story(panel.fight, bool(request.get_text("revealed")), reader=panel.reader)
        return {"story": render("fight/story.html", lines=lines)}
    _set_coaching(panel, request.get_text("coach"))
    panel.read_selection(request)
    if move := request.get_text("move"):
        panel.select_move(move, request.get_fields("param"))
    return coach.render_extras(panel, keys)


def _build_panel(fight: Fight, link: FightLink, request: Request) -> FightPanel:
    chosen = request.get_text("reader")
    return FightPanel(
        fight,
        reader=parse_reader_side(chosen) if chosen else link.reader,
        own_dice=request.get_text("own") == "yes",
        forecasts=request.get_text("forecasts") != "no",
        level=read_level(request.get_text("level") or link.level),
        ladder=Ladder.from_stored(fight.game, request.stored),
        revealed=request.verb == "reveal"
        or (bool(request.get_text("revealed")) and not request.verb),
    )


def _record_win(panel: FightPanel) -> dict[str, JsonValue]:
    """Add a win of the heroes to `panel.ladder`, and return the saved values to write."""
    if panel.ladder is None or panel.fight.winner != "heroes" or not (rung := panel.rung):
        return {}
    panel.ladder = panel.ladder.add_win(rung)
    return {LADDER_KEY: dict(panel.ladder.wins)}


def _start_rung(panel: FightPanel, book: Book, rung_key: str) -> None:
    """Start the fight of the ladder's rung `rung_key`, which is an index or `next`."""
    rungs = panel.ladder.rungs if panel.ladder else []
    rungs_by_key = {"next": panel.next_rung} | {str(n): rung for n, rung in enumerate(rungs)}
    if rung := rungs_by_key.get(rung_key):
        panel.fight = book.play(rung.scene_id, rulings=panel.fight.rulings)
        panel.level, panel.erased = rung.level, f"A new fight began: {rung.label}."


def _apply_switches(panel: FightPanel, book: Book, request: Request) -> None:
    """Restart with the requested rulings, unless the reader has already moved."""
    fight = panel.fight
    switch_form = build_switch_form(
        fight.game, "ruling", {**fight.rulings, **request.get_fields("ruling")}
    )
    if switch_form.values != fight.rulings and not panel.can_undo:
        rulings = {name: str(option) for name, option in switch_form.values.items()}
        panel.fight = book.play(fight.scene_id, cast=fight.cast, rulings=rulings)


def handle_press(panel: FightPanel, request: Request) -> None:
    verb, fight = request.verb, panel.fight
    panel.read_selection(request)
    if SceneEditor.is_requested(request):
        panel.edit_scene(request)
    elif verb == "cancel":
        return
    elif verb == "undo":
        _undo_reader_move(panel)
    elif verb == "restart":
        panel.fight = restart_fight(fight)
        panel.erased = "The fight started again."
    elif verb == "replay" and request.detail in map(str, range(len(fight.log))):
        panel.fight = fight.rewound(int(request.detail))
        panel.erased = f"The fight went back to move {len(panel.fight.log) + 1}."
    elif verb == "coach" or (not verb and request.get_text("coach")):
        _set_coaching(panel, request.detail or request.get_text("coach"))
    elif verb == "take-hint" and panel.can_hint:
        _pick_and_play(panel, panel.hint.move)
    else:
        _handle_move_press(panel, request)


def _handle_move_press(panel: FightPanel, request: Request) -> None:
    """`expand` expands or collapses a row. `pick` also plays its move if that needs no choice."""
    verb, move_id, table = request.verb, request.get_text("move"), MoveTable(panel)
    if verb == "pick":
        params = panel.select_move(request.detail, {}).params
        if all(map(has_single_option, params)) and not table.end_turn_question:
            _play_picked_move(panel, request)
    elif verb == "expand" and request.detail != move_id:
        panel.select_move(request.detail, table.get_row_params(request.detail))
    elif verb == "target":
        if table.get_row_params(move_id).get(TARGET) == request.detail:
            panel.select_move(move_id, request.get_fields("param") | {TARGET: request.detail})
        else:
            _pick_approach(panel, request.detail)
    elif verb == "spot" and not move_id:
        _move_to_destination(panel, request)
    elif move_id and verb not in ("expand", "tab"):
        _update_picked_move(panel, move_id, request)


def _pick_approach(panel: FightPanel, name: str) -> None:
    """Pick the movement toward the fighter `name`, unless a suggested move already reaches it."""
    if any(can_target(row, name) for row in build_menu(panel.fight, panel.options, "", None).rows):
        return
    for move_id, pick in list_movements(panel):
        if name in pick.options:
            panel.select_move(move_id, {pick.name: name})
            return


def _move_to_destination(panel: FightPanel, request: Request) -> None:
    """Play the movement that reaches the tapped position. If it provokes, only pick it."""
    for move_id, pick in list_movements(panel):
        if request.detail in map(str, pick.options):
            panel.select_move(move_id, {pick.name: request.detail})
            if is_movement_provoking(panel):
                panel.notices.append("That way may draw an attack.")
            else:
                _play_picked_move(panel, request)
            return


def _set_coaching(panel: FightPanel, coaching: str) -> None:
    if _COACHING_PATTERN.fullmatch(coaching) and (coaching != "hint" or panel.can_hint):
        panel.coaching = coaching


def _pick_and_play(panel: FightPanel, move: Move) -> None:
    panel.select_move(move.id, move.params)
    _play_picked_move(panel)


def _update_picked_move(panel: FightPanel, move_id: str, request: Request) -> None:
    """Update the parameters of `move_id`, and play it if the press submits it."""
    raw_values = request.get_fields("param")
    option = panel.select_move(move_id, raw_values)
    board_field = panel.on_board if request.verb == "spot" else None
    if board_field:
        panel.select_move(move_id, raw_values | {board_field.control.name: request.detail})
    is_position = board_field and board_field.control.name != TARGET and len(option.params) == 1
    is_submitted = request.verb == "play" or (is_position and not is_movement_provoking(panel))
    if (
        (is_submitted or "dice.entered" in request.fields)
        and panel.picked_move
        and not panel.notices
    ):
        _play_picked_move(panel, request)


def _play_picked_move(panel: FightPanel, request: Request | None = None) -> None:
    assert panel.picked
    assert panel.params
    move, values = panel.picked.id, panel.params.values

    def play_move(dice_source: DiceSource) -> Fight:
        return panel.fight.play(move, values, dice_source)

    if request and "dice.entered" in request.fields:
        outcome = own_dice.resume_prompt(play_move, request)
    else:
        outcome = (
            own_dice.resolve_or_prompt(play_move)
            if panel.own_dice
            else play_move(DiceSource(rng=Random()))
        )
    if isinstance(outcome, DicePrompt):
        panel.asking = outcome
    else:
        panel.fight, panel.picked, panel.params = outcome, None, None
        panel.tab = ""


def _is_read_only(panel: FightPanel, link: FightLink, request: Request) -> bool:
    """Return whether the partner must wait, so that a rewound position stays unchanged."""
    if request.verb in (OPEN, "replay"):
        return True
    unchanged = panel.reader == link.reader and len(panel.fight.log) == len(link.moves)
    leaves_coach = request.verb == "cancel" and "coach" in request.fields
    return unchanged and (leaves_coach or not request.verb)


def _play_partner_moves(panel: FightPanel) -> None:
    """Play the partner's moves until the reader's turn. With `own_dice`, its rolls prompt too."""
    for _ in range(MAX_PARTNER_MOVE_COUNT):
        if (
            panel.picked
            or panel.editor
            or panel.coaching
            or not panel.is_partner_controlled(panel.fight.actor)
        ):
            return
        _pick_and_play(panel, panel.fight.spar(level=panel.level))


def _undo_reader_move(panel: FightPanel) -> None:
    """Rewind to just before the reader's last move."""
    fight = panel.fight
    while fight.log and panel.is_partner_controlled(fight.log[-1].actor):
        fight = fight.undo()
    panel.fight = fight.undo()
