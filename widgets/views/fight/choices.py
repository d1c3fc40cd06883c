"""The part of a review that is about the reader's choices, as an extra that runs in slices."""

from functools import cache
from itertools import batched, chain

from markupsafe import Markup

from rulebook.catalogue.schema import SIDES
from rulebook.errors import InputError
from rulebook.fight.coaching.choices import (
    MAX_CANDIDATE_COUNT,
    Candidate,
    Decision,
    MistakeSearch,
    list_unspent_actions,
)
from rulebook.fight.fight import Fight
from widgets.views.fight.slices import INVALID_KEY_MESSAGE, iter_time_slice, render_progress
from widgets.views.rendering import render


def render_choices(fight: Fight, side_index: int = 0, done_count: int = 0, *numbers: int) -> Markup:
    """`side_index` indexes `SIDES`; any larger value means both. `numbers` are the candidates."""
    side = SIDES[side_index] if side_index < len(SIDES) else None
    if len(numbers) % len(Candidate._fields) or len(numbers) > 3 * MAX_CANDIDATE_COUNT:
        raise InputError("extra", INVALID_KEY_MESSAGE)

    @cache
    def get_decision(start: int) -> Decision:
        decision = fight.find_decision(start) if start < len(fight.log) else None
        if decision is None:
            raise InputError("extra", INVALID_KEY_MESSAGE)
        return decision

    candidates = tuple(Candidate(*fields) for fields in batched(numbers, 3, strict=True))
    search = (
        MistakeSearch(done_count, candidates)
        if candidates
        else MistakeSearch.from_decisions(fight.list_decisions(side))
    )
    for _ in iter_time_slice(range(search.done_count, len(search.list_runs()))):
        search = search.play_next_run(get_decision)
    if not search.is_finished:
        key = ("choices", side_index, search.done_count, *chain(*search.candidates))
        total_count = len(search.list_runs())
        return render_progress("Playing out other moves", search.done_count, total_count, *key)
    unspent_actions = list_unspent_actions(fight.list_decisions(side))
    choices = sorted([*unspent_actions, *search.list_mistakes(get_decision)])
    return render("fight/choices.html", choices=choices, is_played_out=bool(search.candidates))
