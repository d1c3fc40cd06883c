"""An action's panel: inputs, dice, outcome, steps and odds."""

from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from rulebook.book.book import Book
from rulebook.book.links import RollLink, compute_result_digest, unpack_link
from rulebook.engine.dice import Faces
from rulebook.engine.dice_source import DiceSource, read_faces
from rulebook.engine.results import Fact, Resolution
from rulebook.errors import ChoiceError, DiceError, RefusedError, look_up
from rulebook.game.estimated_odds import find_example_faces, get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.game.notation_rules import NotationControl
from rulebook.text import format_list, quote_value
from widgets.views import boards, own_dice, render_cache
from widgets.views.charts import MAX_BAR_COUNT, Chart, get_charts
from widgets.views.forms import Field
from widgets.views.messages import OPEN, FieldValue, Reply, Request
from widgets.views.odds_table import OddsTable, build_file_name, read_mode
from widgets.views.own_dice import DicePrompt
from widgets.views.rendering import render
from widgets.views.roll.entered_dice import transfer_dice
from widgets.views.setup_form import SetupForm

ENTRY_FIELDS = ("own", "revealed", "dice.entered", "dice.typed", "dice.choice", "dice.before")
"""The fields that hold the state of entering dice."""
_NEW_DICE_VERBS = ("roll", "show", "enter")


@dataclass
class RollPanel(SetupForm):
    """The template's view model. `choices` are those made before the pending dice prompt."""

    charts: tuple[Chart, ...] = ()
    rolls_dice: bool = True
    result: Resolution | None = None
    asking: DicePrompt | None = None
    choices: tuple[str, ...] = ()
    own_dice: bool = False
    revealed: bool = False
    cancel_link: str = ""
    """The packed link that Cancel returns to."""
    refusal: RefusedError | None = None
    notices: list[str] = field(default_factory=list)
    erased: str = ""
    retained_fields: dict[str, str] = field(default_factory=dict)
    """Fields that the form carries as hidden inputs, because their controls are not shown."""
    pending_link: RollLink | None = None
    """The link that the panel keeps while an input is invalid, or a choice waits for its dice."""

    @property
    def faulty_notation(self) -> Field | None:
        """The field of the Any dice panel, if its notation is invalid. It shows its own error."""
        return next(
            (f for f in self.inputs if f.error and isinstance(f.control, NotationControl)), None
        )

    @property
    def hidden(self) -> bool:
        return self.result is not None and self.result.veiled and not self.revealed

    @property
    def seen(self) -> dict[str, Fact]:
        if self.result is None or self.hidden:
            return {}
        return {**self.result.facts, "outcome": self.result.outcome}

    @property
    def announcement(self) -> str:
        if self.errors or self.refusal:
            return " ".join(self.errors) or str(self.refusal)
        if self.asking:
            return self.asking.announcement
        if self.result is None:
            prefix = ["These odds are estimated."] if self.charts and self.estimate else []
            return " ".join([*self.notices, *prefix, *(chart.summary for chart in self.charts[:2])])
        if self.hidden:
            return "The result is hidden until you reveal it."
        pending = self.result.pending
        return self.result.text + (f" {pending.prompt}" if pending else "")


def respond(book: Book, link: RollLink, request: Request) -> Reply:
    if request.verb == "notation":
        request = _replace_fields(request, request.fields | {"input.notation": request.detail})
    panel = build_panel(book, link, request)
    next_link = panel.pending_link or RollLink.create(book, panel.setup, panel.result)
    table = OddsTable(panel.charts, build_file_name("odds", [panel.setup]), is_pressable=True)
    if request.extra_keys:
        return Reply("", "", next_link, extras=table.render_extras(request.extra_keys))
    mode = read_mode(request)
    odds = get_panel_odds(panel.setup) if panel.charts else None
    html = render(
        "roll/roll.html",
        panel=panel,
        action=panel.setup.action,
        data=panel.setup.game.data,
        fields=render_cache.render_fields(panel),
        charts=render_cache.render_charts(panel.setup, panel.seen, mode) if odds else "",
        mode=mode,
        table=table,
        odds=odds,
        sketch="" if panel.errors or panel.refusal else boards.sketch(panel.setup),
        state=next_link.pack(),
        press=request.verb,
    )
    entered_text = request.get_text("dice.entered") or request.get_text("dice.typed")
    erased = (
        "The dice that you typed were put aside."
        if request.verb == "cancel" and entered_text
        else ""
    )
    return Reply(html, panel.announcement, next_link, panel.result, erased=erased or panel.erased)


def build_panel(book: Book, link: RollLink, request: Request) -> RollPanel:
    panel = RollPanel.from_request(book, link, request)
    if panel.errors:
        panel.pending_link = link
        panel.retained_fields = {
            n: request.get_text(n) for n in ENTRY_FIELDS if n in request.fields
        }
        return panel
    try:
        panel.charts = get_charts(panel.setup)
    except RefusedError as refusal:
        panel.refusal = refusal
        if _read_entered_faces(link, request):
            panel.erased = "The dice that you entered were put aside."
        return panel
    if diceless_result := render_cache.get_diceless_result(panel.setup):
        panel.rolls_dice, panel.result, panel.charts = False, diceless_result, ()
    is_unchanged = not request.fields or (
        panel.setup.inputs == link.inputs and panel.setup.rulings == link.rulings
    )
    try:
        if not is_unchanged:
            link, request = _apply_input_change(panel, book, link, request)
        _handle_press(panel, link, request)
    except (DiceError, ChoiceError, RefusedError) as error:
        stale_prefix = "The dice in this link do not fit the rule as it is now. " * (
            request.verb == OPEN
        )
        panel.notices.append(f"{stale_prefix}{error}")
    if panel.asking and panel.choices:
        panel.pending_link = link
    if request.verb == OPEN:
        _add_mismatch_notices(panel, book, link)
    return panel


def _read_entered_faces(link: RollLink, request: Request) -> Faces:
    """Return the faces that the reader has entered, excluding any that the book rolled."""
    if "dice.entered" in request.fields:
        return read_faces(request.get_text("dice.entered").split())
    return link.faces if request.get_text("own") else ()


def _apply_input_change(
    panel: RollPanel, book: Book, link: RollLink, request: Request
) -> tuple[RollLink, Request]:
    """Return the state for the new inputs: drop rolled dice, and retain valid entered dice."""
    fields = {
        name: raw_value for name, raw_value in request.fields.items() if name not in ENTRY_FIELDS
    }
    is_prompting, faces = "dice.entered" in request.fields, _read_entered_faces(link, request)
    if request.verb in _NEW_DICE_VERBS or not (is_prompting or faces):
        return RollLink.create(book, panel.setup), _replace_fields(request, fields)
    previous = SetupForm.from_request(book, link, Request(state=request.state)).setup
    choices = tuple(filter(None, (*link.choices, request.get_text("dice.choice"))))
    transfer = transfer_dice(previous, panel.setup, faces, choices)
    if len(transfer.faces) < len(faces):
        panel.erased = "Entered dice that do not fit the new inputs were put aside."
    if isinstance(transfer.outcome, DicePrompt):
        fields["dice.entered"] = " ".join(map(str, transfer.faces))
        fields["dice.typed"] = request.get_text("dice.typed")
        fields["dice.choice"] = transfer.choices[-1] if transfer.choices else ""
    fields |= {"own": "yes", "revealed": request.get_text("revealed")}
    return RollLink.create(book, panel.setup, transfer.last_result), _replace_fields(
        request, fields
    )


def _replace_fields(request: Request, fields: dict[str, FieldValue]) -> Request:
    return request.model_copy(update={"fields": fields})


def _handle_press(panel: RollPanel, link: RollLink, request: Request) -> None:
    setup, verb = panel.setup, request.verb
    panel.cancel_link = link.pack() if verb == "enter" else request.get_text("dice.before")
    if verb == "cancel" and panel.cancel_link:
        link = RollLink.from_content(unpack_link(panel.cancel_link))
    panel.own_dice = bool(request.get_text("own")) and link.rolls is not None
    outcome: Resolution | DicePrompt | None = panel.result
    if verb == "roll":
        outcome, panel.own_dice = setup.resolve(DiceSource(rng=Random())), False
    elif verb == "show":
        outcome, panel.own_dice = _resolve_example(panel, request.detail), False
    elif verb == "enter":
        outcome, panel.own_dice = own_dice.resolve_or_prompt(setup.resolve), True
    elif verb == "choose":
        choices = panel.choices = (*link.choices, request.detail)
        if panel.own_dice:
            outcome = own_dice.resolve_or_prompt(
                lambda dice_source: setup.resolve(dice_source, choices), link.faces
            )
        else:
            outcome = setup.resolve(DiceSource(link.faces, Random()), choices)
    elif verb == "unchoose":
        outcome = _replay_choices(setup, link.faces, link.choices[:-1])
    elif verb != "cancel" and "dice.entered" in request.fields:
        outcome, panel.own_dice = _enter_faces(panel, link, request), True
    elif link.rolls is not None:
        outcome = _replay_link(panel, link)
    is_new_roll = verb in ("roll", "enter")
    panel.revealed = verb in ("reveal", "show") or (
        bool(request.get_text("revealed")) and not is_new_roll
    )
    if isinstance(outcome, DicePrompt):
        panel.asking, panel.result = outcome, None
        if request.get_text("own") and not panel.choices:
            panel.retained_fields["own"] = "yes"  # Cancel returns to entered dice.
    else:
        panel.result = outcome


def _enter_faces(panel: RollPanel, link: RollLink, request: Request) -> Resolution | DicePrompt:
    if choice := request.get_text("dice.choice"):
        panel.choices = (*link.choices, choice)
    return own_dice.resume_prompt(
        lambda dice_source: panel.setup.resolve(dice_source, panel.choices), request
    )


def _replay_link(panel: RollPanel, link: RollLink) -> Resolution | DicePrompt:
    """Replay `link`. If a choice is now closed, stop there and retain the earlier dice."""
    try:
        return panel.setup.resolve(DiceSource(link.faces), link.choices)
    except ChoiceError as error:
        panel.notices.append(f"A choice in this link does not fit the rule as it is now. {error}")
    outcome = _replay_choices(panel.setup, link.faces, ())
    with suppress(ChoiceError):
        for choice_count in range(1, len(link.choices)):
            outcome = _replay_choices(panel.setup, link.faces, link.choices[:choice_count])
    return outcome


def _replay_choices(
    setup: Setup, faces: Faces, choices: tuple[str, ...]
) -> Resolution | DicePrompt:
    """Return the roll after `choices`, without the faces that later choices added."""
    outcome = own_dice.resolve_or_prompt(lambda dice_source: setup.resolve(dice_source, choices))
    while isinstance(outcome, DicePrompt) and len(outcome.entered) < len(faces):
        entered = faces[: len(outcome.entered) + outcome.question.count_missing(outcome.thrown)]
        outcome = own_dice.resolve_or_prompt(
            lambda dice_source: setup.resolve(dice_source, choices), entered
        )
    return outcome


def build_show_press(setup: Setup, fact: str, value: object) -> str:
    """Return the press that finds dice for which `fact`, or the `outcome`, is `value`."""
    odds = get_panel_odds(setup)
    look_up("fact", fact, dict.fromkeys(("outcome", *odds.facts)))
    chances = odds.chances(fact)
    matches = [possible for possible in chances if possible == value]
    if not matches:
        raise RefusedError(
            f"No dice make the {fact} {quote_value(value)} with these inputs. "
            f"It can be {format_list([*chances][:MAX_BAR_COUNT], 'or')}"
            f"{', among others' * (len(chances) > MAX_BAR_COUNT)}."
        )
    return f"show:{fact}:{setup.game.data.results.get_label(fact, matches[0])}"


def _resolve_example(panel: RollPanel, detail: str) -> Resolution:
    """Resolve with dice for the bar or value that `detail` names as `<fact>:<label>`."""
    setup, results = panel.setup, panel.setup.game.data.results
    fact, _, label = detail.partition(":")
    values = get_panel_odds(setup).chances(fact)
    values_by_label = {results.get_label(fact, value): value for value in values} | {
        bar.label: bar.values[0] for c in panel.charts if c.fact == fact for bar in c.bars
    }
    if not fact or label not in values_by_label:
        raise RefusedError("No dice give that result with these inputs.")
    if panel.rolls_dice:
        description = label if fact == "outcome" else f"{results.facts[fact]}: {label}"
        panel.notices.append(f"These dice were picked to show “{description}”, not rolled.")
    faces = find_example_faces(setup, fact, values_by_label[label])
    return setup.resolve_as_odds(DiceSource(faces))


def _add_mismatch_notices(panel: RollPanel, book: Book, link: RollLink) -> None:
    if unknown_inputs := sorted(link.inputs.keys() - panel.inputs.fields.keys()):
        panel.notices.append(
            f"This link sets {', '.join(unknown_inputs)}, which this book does not use."
        )
    if panel.result and link.result and compute_result_digest([panel.result]) != link.result:
        cause = "an earlier version" if link.has_same_data(book) else "other rules or house rules"
        panel.notices.append(f"This was made with {cause}: its dice now give another result.")
