"""The limits that keep the exact odds of any accepted notation quick to compute."""

from rulebook.checkpoints import checkpoint

MAX_NOTATION_LENGTH = 120
MAX_DICE_COUNT = 200
MAX_SIDE_COUNT = 1000
MAX_TOTAL_COUNT = 10_000
MAX_NUMBER = 1_000_000
MAX_PRODUCT = 10**12
MAX_SELECTED_SIDE_COUNT = 1200
MAX_LABEL_LENGTH = 30
MAX_STEP_COUNT = 1_000_000
MAX_REPEAT_CHANCE = 0.95
MAX_MEAN_FACE_COUNT = 400
"""With `MAX_REPEAT_CHANCE`, this keeps a roll within the 1,000 faces that a link holds."""

_BITS_PER_STEP = 2000


class UnsolvableError(Exception):
    """The odds of a notation exceed a limit, or are undefined. The message is for the reader."""


class Budget:
    """Counts the steps of a computation. A step combines one pair of weights."""

    def __init__(self) -> None:
        self.step_count = 0

    def spend_steps(self, step_count: int, total_weight: int = 1) -> None:
        """Count steps before they run. They cost more if `total_weight` has thousands of bits."""
        checkpoint()
        self.step_count = self.check_steps(step_count, total_weight)

    def check_steps(self, step_count: int, total_weight: int = 1) -> int:
        """Return the count after these steps, without spending them. Raise if it is too high."""
        cost = step_count * (1 + (total_weight.bit_length() // _BITS_PER_STEP) ** 2)
        if self.step_count + cost > MAX_STEP_COUNT:
            raise UnsolvableError(
                f"These dice are too large for exact odds, which take at most {MAX_STEP_COUNT:,} "
                "steps. Use fewer or smaller dice, or write dice of one kind as one group."
            )
        return self.step_count + cost


def check_total_count(total_count: int) -> None:
    if total_count > MAX_TOTAL_COUNT:
        raise UnsolvableError(
            f"It can give about {total_count:,} totals, and exact odds take at most "
            f"{MAX_TOTAL_COUNT:,}. Use fewer or smaller dice."
        )
