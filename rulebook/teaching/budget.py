"""A limit on the CPU time of one request."""

from rulebook.checkpoints import get_cpu_seconds
from rulebook.errors import RulebookError

MAX_CPU_SECONDS = 2.0


class BudgetError(RulebookError):
    """The request is valid, but exceeded its CPU time budget."""


class Budget:
    """A deadline in the task's own CPU time, so that server load does not affect it."""

    def __init__(self, seconds: float | None = None) -> None:
        self._deadline = get_cpu_seconds() + (MAX_CPU_SECONDS if seconds is None else seconds)

    @property
    def is_exhausted(self) -> bool:
        return get_cpu_seconds() >= self._deadline

    def check_deadline(self, advice: str) -> None:
        if self.is_exhausted:
            raise BudgetError(f"That is too much to work out at once. {advice}")
