"""Sorts a fight's moves into the tabs of the moves table."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rulebook.engine.controls import Pick
from rulebook.engine.results import Option
from rulebook.fight.fight import Fight
from widgets.views.story import get_hidden_names

END_TURN = "end-turn"
TARGET = "target"
SUGGESTED_TAB = "Suggested"
ALL_TAB = "All"

_PASS = "pass"
"""The move that declines an offer, without which a fight may be unable to go on."""
_MAX_SUGGESTED_COUNT = 6
_MAX_PER_GROUP = 2


class Menu(NamedTuple):
    """The `rows` of the selected `tab`, and its `closed` moves. One tab alone is not listed."""

    tabs: list[str]
    tab: str
    rows: list[Option]
    closed: list[Option]


def build_menu(fight: Fight, options: Sequence[Option], tab: str, target: str | None) -> Menu:
    """An unknown `tab` selects Suggested, which starts with the moves that reach `target`."""
    closed = [option for option in options if option.closed]
    rows = [option for option in options if not option.closed and option.id != END_TURN]
    suggested = _select_suggested_options(fight, rows, target)
    if len(suggested) == len(rows):
        return Menu([], SUGGESTED_TAB, suggested, closed)
    groups = dict.fromkeys(option.group for option in rows)
    tab_by_group = fight.rules.guide.tab_by_group or {group: group for group in groups if group}
    group_tabs = dict.fromkeys(name for group, name in tab_by_group.items() if group in groups)
    tabs = list(dict.fromkeys([SUGGESTED_TAB, *group_tabs, ALL_TAB]))
    if tab == ALL_TAB:
        return Menu(tabs, tab, [o for group in groups for o in rows if o.group == group], closed)
    if tab in group_tabs:
        rows, closed = (
            [o for o in each if tab_by_group.get(o.group) == tab] for each in (rows, closed)
        )
        return Menu(tabs, tab, rows, closed)
    return Menu(tabs, SUGGESTED_TAB, suggested, [])


def get_target_pick(option: Option) -> Pick | None:
    return next((c for c in option.params if isinstance(c, Pick) and c.name == TARGET), None)


def can_target(option: Option, name: str | None) -> bool:
    pick = get_target_pick(option)
    return pick is not None and name in pick.options


def select_primary_options(fight: Fight, options: Sequence[Option]) -> list[Option]:
    """Return the partner's move, the hint's, and each group's first moves; targeted ones first.

    They stay in the game's order, so that the position of the hint's move does not reveal it.
    """
    guide = fight.rules.guide
    candidates = [o for o in options if fight.pending or not guide.is_incidental(fight.state, o)]
    if fight.pending or len(options) == len(candidates) <= _MAX_SUGGESTED_COUNT:
        return list(options)
    # The partner sees hidden fighters, so its move would reveal whether one is near.
    hidden_names = get_hidden_names(fight, fight.side_of(fight.actor))
    selected_ids = {fight.hint().move.id, *([] if hidden_names else [fight.spar().id])}
    selected_ids &= {option.id for option in options}
    for option in _sort_by_rank_in_group(candidates):
        if len(selected_ids) < _MAX_SUGGESTED_COUNT:
            selected_ids.add(option.id)
    selected = (option for option in options if option.id in selected_ids)
    return sorted(selected, key=lambda option: get_target_pick(option) is None)


def _select_suggested_options(
    fight: Fight, options: Sequence[Option], target: str | None
) -> list[Option]:
    """Return the scene's taught moves if any is open, and otherwise the primary moves."""
    if not options:
        return []
    taught = [] if fight.pending else [o for o in options if o.id in fight.scene.taught_moves]
    if taught:
        taught = [o for o in options if o.id in (*fight.scene.taught_moves, _PASS)]
    suggested = taught or select_primary_options(fight, options)
    reaching = [o for o in suggested if can_target(o, target)] or [
        o for o in options if can_target(o, target)
    ][:_MAX_SUGGESTED_COUNT]
    if reaching:
        return [*reaching, *(o for o in suggested if get_target_pick(o) is None)]
    return sorted(suggested, key=lambda option: get_target_pick(option) is None)


def _sort_by_rank_in_group(options: Sequence[Option]) -> list[Option]:
    """Return the first `_MAX_PER_GROUP` moves of every group, then the next, and so on."""
    counts: Counter[str] = Counter()
    ranks = {}
    for option in options:
        ranks[option.id] = counts[option.group] // _MAX_PER_GROUP
        counts[option.group] += 1
    return sorted(options, key=lambda option: ranks[option.id])
