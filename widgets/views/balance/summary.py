"""A comparison of two sets of rules in sentences, for the balance lab and the terminal."""

from rulebook.fight.coaching.comparison import Comparison
from rulebook.text import format_list

_MIN_MEAN_USES, _MIN_TOTAL_USES = 0.25, 10
"""A move with fewer uses, in a mean fight or in all of them, may vanish or appear by chance."""


def format_uses(mean_uses: float) -> str:
    if not mean_uses:
        return "never"
    return f"{mean_uses:.1f}" if mean_uses >= 0.05 else "<0.1"


def format_points(share: float) -> str:
    """Return a change of `share` in signed percentage points."""
    points = round(100 * share, 1)
    return f"{points:+.1f}".replace("-", "−") if points else "0.0"


def format_summary(comparison: Comparison) -> list[str]:
    """Return the verdict on the wins, followed by the common moves that vanished or appeared."""
    difference = comparison.get_difference("heroes")
    if difference.is_significant:
        sentences = [f"The heroes win {'more' if difference.estimate > 0 else 'less'} often."]
    else:
        sentences = ["No clear change in the heroes’ wins."]
    min_uses = max(_MIN_MEAN_USES, _MIN_TOTAL_USES / comparison.fight_count)
    usage = [m for m in comparison.list_move_usage() if m.before + m.after >= min_uses]
    for heading, labels in (
        ("No longer used", [move.label for move in usage if not move.after]),
        ("Newly used", [move.label for move in usage if not move.before]),
    ):
        if labels:
            sentences.append(f"{heading}: {format_list(labels)}.")
    return sentences
