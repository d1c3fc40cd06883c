"""The balance lab: plays a scene before and after a change to its game's rules."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from random import Random

from rulebook.book.book import Book
from rulebook.catalogue.yaml_reader import KeyPath
from rulebook.engine.controls import Value, read_values
from rulebook.engine.dice_source import read_seed
from rulebook.errors import DataError, InputError
from rulebook.fight.coaching.comparison import Comparison, RunPair
from rulebook.fight.coaching.levels import SideLevels, read_side_levels
from rulebook.fight.coaching.play_out import TIMES_CONTROL, RunResult, play_once
from rulebook.fight.fight import Fight
from rulebook.house.amendments import HouseAmender
from rulebook.house.dry_run import generate_checks
from rulebook.house.settings import list_settings

MAX_CHANGE_COUNT = 20
CHANGE_LIMIT_MESSAGE = (
    f"The lab holds at most {MAX_CHANGE_COUNT} changes. For more, download the house file, edit "
    "it, and use rulebook simulate --compare."
)

_FIGHT_COUNT_CONTROL = replace(TIMES_CONTROL, label="Fight count", name="fight_count")

Changes = Mapping[str, Value]
"""New values by the name of their setting, such as `actions/kick/ticks`."""
_ChangeItems = tuple[tuple[str, Value], ...]


def compare_fights(
    before: Fight, after: Fight, fight_count: object, seed: object, level: object
) -> Comparison:
    """Parse the options, and play `fight_count` pairs of fights."""
    run_indices = range(int(_FIGHT_COUNT_CONTROL.read(fight_count)))
    given_seed = read_seed(seed)
    effective_seed = Random().getrandbits(32) if given_seed is None else given_seed
    return Comparison.from_runs(
        play_pairs(before, after, effective_seed, run_indices, read_side_levels(level))
    )


def play_pairs(
    before: Fight, after: Fight, seed: int, run_indices: Iterable[int], levels: SideLevels
) -> Iterator[RunPair]:
    for run_index in run_indices:
        yield play_run(before, seed, run_index, levels), play_run(after, seed, run_index, levels)


def play_run(fight: Fight, seed: int, run_index: int, levels: SideLevels) -> RunResult:
    with fight.game.guard_rule():
        return play_once(fight.get_position(), seed, run_index, levels)


class BalanceLab:
    """One scene of a book, and the `settings` that can change it, by name."""

    def __init__(self, book: Book, scene_id: str) -> None:
        self.before = book.play(scene_id)
        game = self.before.game
        self._amender = HouseAmender(book, game.id)
        settings = list_settings(game, self._amender.content, scene_id.partition("/")[2])
        self.settings = {setting.control.name: setting for setting in settings}

    @cached_property
    def default_entry_id(self) -> str:
        """The scene's own fighters, the action that one fight uses most, or the first entry."""
        entry_ids = [setting.entry_id for setting in self.settings.values()]
        if entry_ids and entry_ids[0].startswith("scenes/"):
            return entry_ids[0]
        used_ids = (f"actions/{key}" for key in self.before.play_out(1, seed=0).move_counts)
        return next((key for key in used_ids if key in entry_ids), next(iter(entry_ids), ""))

    def read_changes(self, raw_values: Mapping[str, object]) -> dict[str, Value]:
        """Parse `raw_values`, and omit those that equal the current value."""
        values = read_values((s.control for s in self.settings.values()), raw_values, "setting")
        changes = {k: v for k, v in values.items() if v != self.settings[k].control.default}
        if len(changes) > MAX_CHANGE_COUNT:
            raise InputError("changes", CHANGE_LIMIT_MESSAGE)
        return changes

    def format_house(self, changes: Changes) -> str:
        return self._amender.format_house(self._to_amendments(changes))

    def begin_changed_fight(self, changes: Changes) -> Fight:
        """Return the scene under `changes`. Raise `DataError` if the data model refuses them."""
        return _begin_cached_fight(self, tuple(sorted(changes.items())))

    def check_changes(self, changes: Changes, start: int = 0, stop: int | None = None) -> None:
        """Raise `DataError` if `changes` fail the steps `start:stop` of a house file's dry run."""
        for check in _list_cached_checks(self, tuple(sorted(changes.items())))[start:stop]:
            if check():
                # The full dry run attributes the error to one of the changes.
                self.build_fight(changes, with_dry_run=True)

    def build_fight(self, changes: Changes, *, with_dry_run: bool) -> Fight:
        """The uncached form of `begin_changed_fight`, optionally with the whole dry run."""
        amendments = self._to_amendments(changes)
        game, errors = self._amender.build_game(amendments, with_dry_run=with_dry_run)
        if errors:
            raise DataError(" ".join(self._format_error(*error) for error in errors.items()))
        return Fight.begin(game, self.before.scene_id)

    def _to_amendments(self, changes: Changes) -> dict[KeyPath, Value]:
        return {self.settings[name].key_path: value for name, value in changes.items()}

    def _format_error(self, key_path: KeyPath, message: str) -> str:
        name = "/".join(map(str, key_path))
        if name in self.settings:
            return f"{self.settings[name].label}: {message}"
        entry_labels = {s.entry_id: s.entry_label for s in self.settings.values()}
        label = entry_labels.get("/".join(map(str, key_path[:2])))
        return f"{label}: {message}" if label else message


@lru_cache(maxsize=32)
def get_lab(book: Book, scene_id: str) -> BalanceLab:
    return BalanceLab(book, scene_id)


@lru_cache(maxsize=64)
def _begin_cached_fight(lab: BalanceLab, changes: _ChangeItems) -> Fight:
    return lab.build_fight(dict(changes), with_dry_run=False)


@lru_cache(maxsize=64)
def _list_cached_checks(lab: BalanceLab, changes: _ChangeItems) -> list[Callable[[], str]]:
    """Return a function for each step of the dry run, which caches its error message or ""."""
    game = _begin_cached_fight(lab, changes).game
    return [cache(check.find_error) for check in generate_checks(game)]
