"""Formats results for a terminal."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rulebook.book.book import Book
from rulebook.catalogue.schema import Action, GameData
from rulebook.engine.controls import Control
from rulebook.engine.results import Odds, Resolution, Roll, Step
from rulebook.text import quote_value
from widgets.views.charts import Chart, build_chart, build_offer_charts, iter_csv_rows
from widgets.views.text_charts import format_chart
from widgets.views.wording import BASES, format_columns
lazy from rulebook.book.search.entries import Hit
lazy from widgets.views.csv_export import format_csv

_FACE_FORMATS = {"success": "[{}]", "kept": "[{}]", "dropped": "({})", "explodes": "{}!"}


def format_actions(entries: Iterable[Action]) -> str:
    return format_columns([(entry.id, entry.name, entry.cost, entry.effect) for entry in entries])


def format_action(entry: Action, controls: Mapping[str, Control]) -> str:
    details = [f"{label}: {text}" for label, text in entry.details.items()]
    inputs = [
        f"  {name}={','.join(c.default) if isinstance(c.default, tuple) else c.default}\n"
        f"      {c.label}: {c.allowed}. {c.help}"
        for name, c in controls.items()
    ]
    heading = entry.name + f" ({entry.cost})" * bool(entry.cost)
    return "\n".join(
        [heading, *dict.fromkeys([entry.summary, entry.effect]), *details, "", *inputs]
    )


def format_hits(book: Book, query: str, hits: Sequence[Hit]) -> str:
    blocks = []
    for kind, group in groupby(hits, lambda hit: hit.kind):
        rows = [
            (
                f"  {h.id}",
                h.name,
                book.get_game(h.game).data.about.name if h.game else "",
                h.cost or h.text,
            )
            for h in group
        ]
        blocks.append(f"{'Dice' if kind == 'dice' else f'{kind.title()}s'}\n{format_columns(rows)}")
    return "\n\n".join(blocks) or f"Nothing matches {quote_value(query)}. Try one plain word."


def format_resolution(book: Book, result: Resolution) -> str:
    entry = book.action(result.action)
    data = book.get_game(entry.game).data
    facts = data.results.format_visible_facts(result.facts)
    blocks = [
        f"{entry.name}: {result.text}",
        format_columns(
            [(f"  {roll.label}", _format_faces(roll), roll.remark) for roll in result.rolls]
        ),
        format_columns([(f"  {label}", value) for label, value in facts]),
        "\n".join(
            f"  {n}. {s.text} [{_format_basis(s, data)}]" for n, s in enumerate(result.steps, 1)
        ),
    ]
    if choice := result.pending:
        options = [
            (f"  {o.id}", f"closed: {o.closed}" if o.closed else o.label) for o in choice.options
        ]
        choice_flags = "".join(f" --choose {choice_flags}" for choice_flags in result.choices)
        dice_flag = f"--dice {','.join(map(str, result.dice))} " * bool(result.dice)
        blocks.append(
            f"{choice.prompt}\n{format_columns(options)}\n"
            f"To answer, run it again with:{f' {dice_flag}'.rstrip()}{choice_flags} --choose OPTION"
        )
    return "\n\n".join(block for block in blocks if block)


def format_odds(odds: Odds, *, is_complete: bool = False) -> str:
    charts = _build_charts(odds)
    heading = f"{odds.labels.action}: exact odds\n{odds.labels.summary}\n{odds.assumption}"
    blocks = [heading.rstrip(), *(format_chart(chart, is_complete=is_complete) for chart in charts)]
    if not is_complete and any(c.histogram and c.histogram.axis.remark for c in charts):
        blocks.append("To list every value, add --all or --csv.")
    if odds.cutoff:
        blocks.append(f"Cut off: {float(odds.cutoff):.1e}")
    return "\n\n".join(blocks)


def format_odds_csv(odds: Odds) -> str:
    """Lines end in a bare newline, which `print` translates for the platform."""
    return format_csv(iter_csv_rows(_build_charts(odds))).replace("\r\n", "\n").removesuffix("\n")


def _build_charts(odds: Odds) -> list[Chart]:
    shows_outcome = len(odds.outcomes) > 1 or "outcome" in odds.labels.charted
    facts = (*["outcome"] * shows_outcome, *odds.facts)
    return [*(build_chart(odds, fact) for fact in facts), *build_offer_charts(odds)]


def _format_basis(step: Step, data: GameData) -> str:
    if step.companion is None:
        return BASES[step.basis]
    page = data.companions[step.companion]
    return f"{BASES[step.basis]}: {page.name}, {page.url}"


def _format_faces(roll: Roll) -> str:
    marked_faces = zip(roll.face_labels, roll.marks, strict=True)
    return " ".join(_FACE_FORMATS.get(mark, "{}").format(face) for face, mark in marked_faces)
