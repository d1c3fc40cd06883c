"""The output of `rulebook simulate --compare`."""

from rulebook.fight.coaching.comparison import Comparison
from rulebook.fight.coaching.play_out import PlayOut
from widgets.views.balance.summary import format_points, format_summary, format_uses
from widgets.views.wording import format_columns


def serialize_play_out(play_out: PlayOut) -> dict[str, object]:
    return {
        "wins": play_out.wins,
        "intervals": {side: play_out.interval(side) for side in play_out.wins},
        "moves": play_out.moves,
        "move_counts": play_out.move_counts,
    }


def serialize_comparison(comparison: Comparison) -> dict[str, object]:
    return {
        "before": serialize_play_out(comparison.before),
        "after": serialize_play_out(comparison.after),
        "differences": {
            side: comparison.get_difference(side)._asdict() for side in comparison.before.wins
        },
    }


def format_comparison(comparison: Comparison) -> list[str]:
    before, after = comparison.before, comparison.after
    win_rows = [("  Winner", "Before", "After", "Change, in points", "95% interval")]
    for side, win_count in before.wins.items():
        estimate, low, high = map(format_points, comparison.get_difference(side))
        win_rows.append(
            (f"  {side}", str(win_count), str(after.wins[side]), estimate, f"{low} to {high}")
        )
    move_rows = [
        (f"  {move.label}", format_uses(move.before), format_uses(move.after))
        for move in comparison.list_move_usage()
    ]
    return [
        format_columns(win_rows),
        f"A fight takes {before.moves:.1f} moves before and {after.moves:.1f} after, on average.",
        format_columns([("  Uses in a fight", "Before", "After"), *move_rows]),
        " ".join(format_summary(comparison)),
    ]
