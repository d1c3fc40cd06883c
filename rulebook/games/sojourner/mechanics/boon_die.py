"""The boon die: the d20 that accompanies a check, and the boons that it makes available."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from rulebook.authoring import PAGE, Band, Choice, Die, Forecaster, Option
from rulebook.games.sojourner.data import BOON_DIE, Boon, BoonId, BoonSet, Table
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.dice import Check

_BANE_FACE = 1
NO_BOON = Option("no-boon", "No boon", "Or agree on a benefit of your own with the GM.")


@dataclass(frozen=True)
class BoonFace:
    """The boons that a d20 has reached. The `conditional` ones depend on the check's outcome.

    The odds branch only on those, and record the others when the die is read.
    """

    conditional: tuple[BoonId, ...]
    reached: Sequence[BoonId] = field(compare=False)


UNROLLED = BoonFace((), ())


class _Band(NamedTuple):
    lowest: int
    face: BoonFace


@lru_cache(1024)
def _create_option(key: BoonId, boon: Boon, closed: str | None, roller_name: str | None) -> Option:
    """Return the option for `boon`. `roller_name` is `None` if the roller is the reader."""
    group = f"Boons of {roller_name}" if roller_name else "Boons"
    option_id = f"their-{key}" if roller_name and boon.roll == "basic" else key
    return Option(option_id, boon.name, boon.text, closed, group, boon.faces)


@lru_cache(256)
def _create_roll_spec(roller_name: str, boons: BoonSet) -> Band:
    starts = {_BANE_FACE + 1, *(boon.lowest for boon in boons.values())}
    return Band(f"{roller_name}: boon die", Die(BOON_DIE), tuple(starts))


@lru_cache(256)
def _get_face(boons: BoonSet, band: int) -> BoonFace:
    reached = tuple(key for key, boon in boons.items() if boon.lowest <= band)
    if "critical-success" in reached:
        return BoonFace(reached, reached)
    return BoonFace(tuple(key for key in reached if boons[key].only_on), reached)


class BoonDie:
    """The d20 of one check. It never mutates the context, so a solved part may roll it."""

    def __init__(self, context: RuleContext, check: Check) -> None:
        self.check = check
        self.roller = context[check.who]
        self.is_readers = check.who == context.reader
        self._records_facts = self.is_readers and not context.has_rolled
        self._context = context
        rolls = (*check.traits, "basic") if self.roller.player else check.traits
        self.boons = context.data.get_boons(rolls)

    def create_option(self, key: BoonId, closed: str | None = None) -> Option:
        roller_name = None if self.is_readers else self.roller.mid_sentence_name
        return _create_option(key, self.boons[key], closed or self._find_refusal(key), roller_name)

    def roll_claim(self, table: Table, success: bool = True, *, final: bool = False) -> BoonClaim:
        """Roll the d20, unless no boon applies. If `final`, no later roll can change `success`."""
        if not self.boons:
            return BoonClaim(self, UNROLLED, success)
        if forecaster := table.forecaster:
            outcomes, last = (success,) if final else (True, False), self._context.is_last_task()
            key = None if forecaster.is_replaying else (self._get_cache_key(), last, outcomes)
            weigh = partial(self._merge_bands_by_choice, forecaster, outcomes)
            return BoonClaim(self, forecaster.branch(key, weigh).face, success)
        return BoonClaim(self, table.solve(self._roll_face), success)

    def record_offers(self, table: Table, keys: Iterable[BoonId]) -> None:
        if table.stops_at_choices and (
            options := tuple(map(self._offer_options.__getitem__, keys))
        ):
            table.record_offers(Choice(self.roller.name, "", options))

    def record_rescue(self, table: Table) -> None:
        display_name = self.roller.mid_sentence_name
        table.note(PAGE, f"Critical Success: the failed roll of {display_name} succeeds instead.")
        table.note("critical", "It can only help, so it is taken as chosen, with a margin of 0.")
        table.note(PAGE, "In return the GM may use a bane, though not one that needs a 1.")
        if self._records_facts:
            table.record(bane=True)

    @cached_property
    def _offer_options(self) -> dict[BoonId, Option]:
        """The options by boon id. The odds stop at the first choice, so these cannot go stale."""
        return {key: self.create_option(key) for key in self.boons}

    def _roll_face(self, table: Table) -> BoonFace:
        band = table.roll(_create_roll_spec(self.roller.name, self.boons))
        table.explain(self._explain_band, band)
        if self._records_facts:
            table.record(bane=band == _BANE_FACE)
        face = _get_face(self.boons, band)
        if table.stops_at_choices:
            self.record_offers(table, (key for key in face.reached if key not in face.conditional))
        return face

    def _get_cache_key(self) -> Hashable:
        """Return every value that determines each face's options and their labels."""
        barred = tuple(map(self._find_refusal, self.boons))
        return self.roller.name, self.is_readers, self.boons, barred

    def _merge_bands_by_choice(
        self, forecaster: Forecaster, outcomes: tuple[bool, ...]
    ) -> Counter[_Band]:
        """Return band weights, merging the bands that select the same boon for all `outcomes`."""
        representatives: dict[Hashable, _Band] = {}
        weights: Counter[_Band] = Counter()
        for band, weight, choices in self._list_band_choices(outcomes):
            boons = tuple([choice and self._predict_boon(forecaster, choice) for choice in choices])
            critical = "critical-success" in band.face.conditional
            weights[representatives.setdefault(band if critical else boons, band)] += weight
        return weights

    @cached(
        LRUCache(1024), key=lambda self, outcomes: (self._get_cache_key(), outcomes), lock=Lock()
    )
    def _list_band_choices(
        self, outcomes: tuple[bool, ...]
    ) -> list[tuple[_Band, int, list[Choice | None]]]:
        """Return each band with its weight, and its choice for each of `outcomes`."""
        weights = _create_roll_spec(self.roller.name, self.boons).compute_weights()[0]
        bands = ((_Band(n, _get_face(self.boons, n)), w) for n, w in weights.items())
        return [
            (band, w, [self._build_choice(band.face, won) for won in outcomes]) for band, w in bands
        ]

    def _build_choice(self, face: BoonFace, success: bool) -> Choice | None:
        options = BoonClaim(self, face, success).build_options().values()
        if all(option.closed for option in options):
            return None
        return Choice(self.roller.name, "", (*options, NO_BOON))

    def _predict_boon(self, forecaster: Forecaster, choice: Choice) -> str | None:
        """Return the boon that `forecaster` picks, or `None` if it can change no meter.

        That holds for Banter, and for Center if no Focus follows.
        """
        chosen = forecaster.answer(choice)
        has_no_effect = chosen.endswith("banter") or (
            chosen == "center" and self._context.is_last_task()
        )
        return None if has_no_effect else chosen

    def _explain_band(self, table: Table, band: int) -> None:
        name = self.roller.name
        if band == _BANE_FACE:
            table.note("banes", f"{name} has a 1 on the d20: the GM may use a bane.")
        elif any(boon.lowest == band for boon in self.boons.values()):
            face = band if band == BOON_DIE else f"{band} or more"
            table.note("boon-die", f"{name} has {face} on the d20, which can earn a boon.")

    def _find_refusal(self, key: BoonId) -> str | None:
        if key == "discern" and self.roller.discerned:
            return "It has been used in this scene."
        if key == "quick-rally" and key in self.roller.spent:
            return "It is an instant, and has been used in this round."
        if key == "assist" and not self._context.list_allies(self.roller.name):
            return "There is no ally to assist."
        return self.check.barred.get(key)


class BoonClaim(NamedTuple):
    """A rolled boon die with its check's outcome, which together determine the open boons."""

    die: BoonDie
    face: BoonFace
    success: bool
    rescued: bool = False

    @property
    def is_critical(self) -> bool:
        return "critical-success" in self.face.conditional

    def apply_rescue(self, table: Table) -> BoonClaim:
        """Return the claim after Critical Success turns its failure into a success."""
        self.die.record_rescue(table)
        return self._replace(success=True, rescued=True)

    def build_options(self) -> dict[BoonId, Option]:
        return {
            key: self.die.create_option(key, self._find_outcome_refusal(key))
            for key in self.face.reached
        }

    def record_offers(self, table: Table) -> None:
        """Record in the odds the conditional boons that this outcome opens."""
        if self.face.conditional and table.stops_at_choices:
            self.die.record_offers(
                table, (key for key in self.face.conditional if not self._find_outcome_refusal(key))
            )

    def _find_outcome_refusal(self, key: BoonId) -> str | None:
        boon = self.die.boons[key]
        if key == "critical-success":
            return None if self.success else "The other side's Critical Success cancels it."
        if self.rescued:
            return "Critical Success is this roll's boon."
        if boon.only_on and self.success != (boon.only_on == "success"):
            return f"It needs a {boon.only_on}."
        return None
