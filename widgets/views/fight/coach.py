"""The slow extras of a fight: forecasts, play-outs and the review."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from rulebook.errors import InputError, RulebookError
from rulebook.fight.coaching.coach import iter_reviewed_actions
from rulebook.fight.coaching.play_out import WINNERS, PlayOut, play_once
from rulebook.fight.coaching.review import build_review, is_better
from rulebook.fight.fight import Fight
from rulebook.game.moves import Move
from widgets.views.fight.choices import render_choices
from widgets.views.fight.forecasts import (
    is_forecast_key,
    render_forecast_extra,
    render_preview_extras,
)
from widgets.views.fight.menu import select_primary_options
from widgets.views.fight.panel import FightPanel
from widgets.views.fight.review_key import decode_totals, encode_totals
from widgets.views.fight.slices import INVALID_KEY_MESSAGE, iter_time_slice, render_progress
from widgets.views.move_preview import PREVIEW_KEY_PREFIX
from widgets.views.rendering import render

PLAY_OUT_COUNT = 200
PLAY_OUTS_PER_MOVE = 100

_SEED = 1
_MAX_ALTERNATIVE_COUNT = 3


class AlternativeMove(NamedTuple):
    """A move at a turning point, with its side's play-out results."""

    label: str
    played: PlayOut
    lead: int
    """Its wins minus those of the actual move, or 0 if the difference is not significant."""


def render_extras(panel: FightPanel, keys: Sequence[str]) -> dict[str, str]:
    """Return the HTML for as many of `keys` as fit in one time slice."""
    html_by_key: dict[str, str] = {}
    for n in iter_time_slice(range(len(keys))):
        try:
            with panel.fight.game.guard_rule():
                if not keys[n].startswith(PREVIEW_KEY_PREFIX):
                    html_by_key[keys[n]] = _render_extra(panel, keys[n])
                elif keys[n] not in html_by_key:
                    html_by_key |= {keys[n]: ""} | render_preview_extras(panel)
        except RulebookError as refusal:
            html_by_key[keys[n]] = Markup('<span class="rb-help">{}</span>').format(refusal)
    return html_by_key


def _render_extra(panel: FightPanel, key: str) -> Markup:
    if is_forecast_key(key):
        return render_forecast_extra(panel, key)
    job, *arguments = key.split(":")
    if job not in _JOBS or not all(
        w.isascii() and w.isdecimal() and len(w) < 40 for w in arguments
    ):
        raise InputError("extra", INVALID_KEY_MESSAGE)
    return _JOBS[job](panel.fight, *map(int, arguments))


def _render_play_out(fight: Fight, move_count: int = 0, *wins: int) -> Markup:
    counts = dict.fromkeys(WINNERS, 0) | dict(zip(WINNERS, wins, strict=False))
    position = fight.get_position()
    for number in iter_time_slice(range(sum(counts.values()), PLAY_OUT_COUNT)):
        run = play_once(position, _SEED, number)
        counts[run.winner] += 1
        move_count += run.move_count
    done_count = sum(counts.values())
    if done_count < PLAY_OUT_COUNT:
        return render_progress(
            "Playing it out", done_count, PLAY_OUT_COUNT, "play-out", move_count, *counts.values()
        )
    return render("fight/play-out.html", played=PlayOut(counts, move_count / done_count))


def _render_review(fight: Fight, *encoded_totals: int) -> Markup:
    """Each slice adds actions to the totals in its key, so no action is forecast twice."""
    try:
        totals = decode_totals(fight, encoded_totals)
    except ValueError:
        raise InputError("extra", INVALID_KEY_MESSAGE) from None
    meters, move_count = fight.rules.meter_kinds, len(fight.log)
    actions = iter_reviewed_actions(fight.rules, fight.opening, fight.log, totals.move_count)
    for _, action in zip(iter_time_slice(range(move_count)), actions, strict=False):
        totals = totals.add_action(action, meters)
    if totals.move_count == move_count:
        return render("fight/review.html", review=build_review(totals, meters))
    key = ("review", *encode_totals(fight, totals))
    return render_progress("Going over the dice", totals.move_count, move_count, *key)


def _render_alternatives(
    fight: Fight, start: int = 0, done_count: int = 0, *previous_masks: int
) -> Markup:
    """Play out the actual move and its alternatives on equal seeds. Bit n of a mask is fight n."""
    if start >= len(fight.log) or done_count > PLAY_OUTS_PER_MOVE:
        raise InputError("extra", INVALID_KEY_MESSAGE)
    before, entry = fight.rewound(start), fight.log[start]
    side = str(before.side_of(entry.actor))
    moves = _select_alternatives(before, entry.move, entry.label)
    positions = [before.get_position(move) for move in moves.values()]
    win_masks = [*previous_masks, *[0] * len(moves)][: len(moves)]
    for number in iter_time_slice(range(done_count, PLAY_OUTS_PER_MOVE)):
        for n, position in enumerate(positions):
            win_masks[n] |= (play_once(position, _SEED, number).winner == side) << number
        done_count = number + 1
    if done_count < PLAY_OUTS_PER_MOVE:
        return render_progress(
            "Playing them out",
            done_count,
            PLAY_OUTS_PER_MOVE,
            "rivals",
            start,
            done_count,
            *win_masks,
        )
    if max(win_masks) >> done_count:
        raise InputError("extra", INVALID_KEY_MESSAGE)
    alternatives = [
        _score_alternative(label, win_mask, win_masks[0], side)
        for label, win_mask in zip(moves, win_masks, strict=True)
    ]
    return render(
        "fight/rivals.html",
        rivals=alternatives,
        made=entry,
        start=start,
        side=side,
        times=done_count,
    )


def _select_alternatives(before: Fight, actual_move: Move, label: str) -> dict[str, Move]:
    """Return by label: `actual_move`, the hint, the partner's move, then other primary moves."""
    actor_options = {o.id: o for o in before.options() if o.closed is None and o.who is None}
    others = (
        Move(option.id) for option in select_primary_options(before, list(actor_options.values()))
    )
    moves = {label: actual_move}
    for move in (before.hint().move, before.spar(), *others):
        if len(moves) <= _MAX_ALTERNATIVE_COUNT:
            moves.setdefault(actor_options[move.id].label, move)
    return moves


def _score_alternative(label: str, win_mask: int, baseline_mask: int, side: str) -> AlternativeMove:
    times, wins = PLAY_OUTS_PER_MOVE, win_mask.bit_count()
    gained, lost = (win_mask & ~baseline_mask).bit_count(), (baseline_mask & ~win_mask).bit_count()
    is_significant = is_better(gained, lost, times) or is_better(lost, gained, times)
    return AlternativeMove(
        label, PlayOut({side: wins, "": times - wins}, 0), gained - lost if is_significant else 0
    )


_JOBS: dict[str, Callable[..., Markup]] = {
    "choices": render_choices,
    "play-out": _render_play_out,
    "review": _render_review,
    "rivals": _render_alternatives,
}
