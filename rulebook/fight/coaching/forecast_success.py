"""Sums the chance that a move does what it is for, along the branches of its forecast."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction

from rulebook.engine.forecasting import Attempts
from rulebook.game.move_guide import Purpose


class SuccessTally:
    """`chance` is `None` until some branch has an attempt that concerns `purpose`."""

    def __init__(self, actor: str, purpose: Purpose) -> None:
        self._actor, self._purpose = actor, purpose
        self._undecided: defaultdict[Hashable, Fraction] = defaultdict(Fraction)
        self.chance: Fraction | None = None

    def pop_undecided(self, node: Hashable) -> Fraction:
        """Return the chance of reaching `node` with the move's success still undecided."""
        return self._undecided.pop(node, Fraction()) if self._undecided else Fraction()

    def add_branches(
        self, share: Fraction, branches: Iterable[tuple[Hashable | None, Attempts, int]]
    ) -> None:
        """Each branch is its next node (`None` if terminal), its attempts and its weight."""
        success_weight, has_attempt = 0, False
        for node, attempts, weight in branches:
            results = self._select_results(attempts)
            has_attempt = has_attempt or bool(results)
            is_success = any(results)
            success_weight += weight * is_success
            is_decided = is_success if self._purpose == "any-attempt" else bool(results)
            if node is not None and not is_decided:
                self._undecided[node] += share * weight
        if has_attempt:
            self.chance = (self.chance or Fraction()) + share * success_weight

    def _select_results(self, attempts: Attempts) -> list[bool]:
        """Return whether each attempt that counts favours the actor."""
        if self._purpose == "defence":
            return [not is_success for who, is_success in attempts if who != self._actor][:1]
        results = [is_success for who, is_success in attempts if who == self._actor]
        return results if self._purpose == "any-attempt" else results[:1]
