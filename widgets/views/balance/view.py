"""Shows what a change to the rules does to a scene's fights.

The fights are played in batches. Each reply holds the counts so far in its link and triggers the
next request, so the server is stateless, and a reader can stop between any two batches.
"""

from urllib.parse import quote

from rulebook.book.book import Book
from rulebook.checkpoints import mark_long_running
from rulebook.errors import RulebookError
from rulebook.fight.coaching.comparison import Comparison
from rulebook.fight.coaching.levels import read_side_levels
from rulebook.teaching.balance import MAX_CHANGE_COUNT, BalanceLab, play_pairs
from rulebook.teaching.budget import Budget
from rulebook.text import format_count
from widgets.views.balance.form import BalanceForm
from widgets.views.balance.link import BalanceLink, Tally
from widgets.views.balance.summary import format_points, format_summary, format_uses
from widgets.views.messages import Reply, Request
from widgets.views.rendering import render

RUN, CONTINUE = "run", "more"
BATCH_SECONDS = 0.06


def respond(book: Book, link: BalanceLink, request: Request) -> Reply:
    form = BalanceForm(book, link, request)
    new_link = form.apply_to_link(link)
    is_edited = not new_link.has_same_fights(link)
    is_outdated = link.is_reproduced_by(book) is False
    can_run = bool(form.changes) and not form.errors
    # A redraw (for the projector, or after a reload) resumes a run. An edit stops it.
    verb = request.verb or request.get_text("running")
    is_running = can_run and (verb == RUN or (verb == CONTINUE and not (is_edited or is_outdated)))

    erased = "Changes that this scene lacks were removed." if form.dropped_names else ""
    if link.tally and (is_edited or (is_outdated and is_running)):
        new_link, is_outdated = new_link.model_copy(update={"tally": None}), False
        erased = erased or "The figures of the last run were cleared."
    if not is_outdated:
        new_link = new_link.replace_digest(book)

    run_error = ""
    if is_running:
        try:
            new_link = _play_batch(form.lab, new_link)
        except RulebookError as error:
            run_error, new_link = str(error), new_link.model_copy(update={"tally": None})
    comparison = new_link.tally.to_comparison() if new_link.tally else None
    is_complete = bool(comparison and comparison.fight_count >= new_link.fight_count)
    is_running = is_running and not (is_complete or run_error)

    summary = format_summary(comparison) if comparison else []
    house_text = form.lab.format_house(form.changes) if can_run and not run_error else ""
    html = render(
        "balance/balance.html",
        form=form,
        link=new_link,
        comparison=comparison,
        summary=summary,
        errors=list(filter(None, [form.house_error, run_error])),
        can_run=can_run and (is_outdated or not is_complete),
        is_running=is_running,
        is_outdated=is_outdated,
        house_url=house_text and f"data:application/yaml;charset=utf-8,{quote(house_text)}",
        max_change_count=MAX_CHANGE_COUNT,
        format_points=format_points,
        format_uses=format_uses,
        press=request.verb,
    )
    announce = " ".join([*form.errors, run_error]).strip()
    if comparison and not (announce or is_running):
        announce = " ".join([f"{format_count(comparison.fight_count, 'fight')}.", *summary])
    return Reply(html, announce, new_link, comparison, erased=erased)


def _play_batch(lab: BalanceLab, link: BalanceLink) -> BalanceLink:
    """Return `link` with the next fights counted: at least one pair, unless all are done.

    The house's dry run takes seconds in an export, so one of its steps follows each pair of
    fights after the first. The remaining steps follow the last pair: no run completes without them.
    """
    mark_long_running()
    after = lab.begin_changed_fight(link.changes)
    earlier = link.tally.to_comparison() if link.tally else None
    run_indices = range(earlier.fight_count if earlier else 0, link.fight_count)
    all_pairs = play_pairs(lab.before, after, link.seed, run_indices, read_side_levels(link.level))
    budget, pairs = Budget(BATCH_SECONDS), []
    for run_index, pair in zip(run_indices, all_pairs, strict=True):
        pairs.append(pair)
        if run_index:
            lab.check_changes(link.changes, run_index - 1, run_index)
        if budget.is_exhausted:
            break
    comparison = Comparison.from_runs(pairs, earlier)
    if comparison.fight_count >= link.fight_count:
        lab.check_changes(link.changes, comparison.fight_count - 1)
    return link.model_copy(update={"tally": Tally.from_comparison(comparison)})
