"""The form in which a teacher sets a challenge's title, goal, deadline and offers."""

from collections.abc import Iterable, Iterator, Mapping

from rulebook.engine.controls import Control, Number, Pick, Text, Value, create_pick
from rulebook.engine.results import Option
from rulebook.errors import require
from rulebook.fight.coaching.position import read_params
from rulebook.fight.fight import Fight
from rulebook.fight.simple.fighter import TARGET_CONTROL_NAME
from rulebook.game.moves import Move
from rulebook.teaching.challenges.duels import describe_position
from rulebook.teaching.challenges.gamble import SolverCache, get_turn_owner
from rulebook.teaching.challenges.goals import Objective, build_goal, list_deadlines
from rulebook.teaching.challenges.offers import (
    get_open_options,
    list_plausible_moves,
    select_offers,
)
from rulebook.teaching.challenges.position import (
    MAX_OFFER_COUNT,
    MAX_SITUATION_LENGTH,
    MAX_TITLE_LENGTH,
    MIN_OFFER_COUNT,
    ChallengeSpec,
    FightPosition,
)
from widgets.views.forms import Field, Form

_NO_OFFER = "-"
_DEFAULT_OFFER_COUNT = 3
_AMOUNT = Number("Amount", "How much more harm the goal needs.", 1, 30, name="amount", default=2)


class MakerForm:
    """`fields` are those to display. `raw_values` has their text, by control name."""

    def __init__(self, fight: Fight, raw_values: Mapping[str, object]) -> None:
        self._fight = fight
        self._options = get_open_options(fight)
        require(len(self._options) >= MIN_OFFER_COUNT, f"{fight.actor} has only one move here.")
        is_reaction = get_turn_owner(fight) != fight.actor
        self._suggested = {m.id: m for m in list_plausible_moves(fight, is_defence=is_reaction)}
        has_enough = len(self._suggested) >= MIN_OFFER_COUNT
        self._candidate_ids = list(self._suggested | ({} if has_enough else self._options))
        (amount,) = Form("challenge", [_AMOUNT], raw_values)
        objectives = _generate_objectives(fight, int(_AMOUNT.read(amount.value)), is_reaction)
        self._objectives = {f"{o.kind} {o.meter} {o.fighter}": o for o in objectives}
        self._deadlines = {f"{d.turn} {d.fighter}": d for d in list_deadlines(fight)}
        self._form = Form("challenge", self._generate_controls(), raw_values)
        self._objective = self._objectives[str(self._form.values["goal"])]
        self._deadline = self._deadlines[str(self._form.values["deadline"])]
        meter = fight.rules.meter_kinds.get(self._objective.meter)
        self.fields: list[Field] = list(self._form)
        if meter and not meter.condition:
            self.fields.insert(2, amount)

    @property
    def errors(self) -> list[str]:
        return [field.error for field in self.fields if field.error]

    def list_presets(self) -> list[dict[str, str]]:
        """Return values for the goal and the deadline, in order of preference.

        The last has the first action as its deadline, which is the quickest to solve.
        """
        reader, meters = self._fight.actor, self._fight.rules.meter_kinds
        immediate = {"deadline": f"0 {reader}"}
        return [
            {"deadline": f"1 {self._objective.fighter}"},
            *({"goal": k, **immediate} for k, o in self._objectives.items() if o.kind == "hurt"),
            {"goal": f"unhurt  {reader}", "deadline": f"1 {reader}"},
            {"deadline": f"2 {reader}"},
            *(
                {"goal": key, "amount": amount, **immediate}
                for amount in ("2", "6")
                for key, objective in self._objectives.items()
                if objective.meter and not meters[objective.meter].condition
            ),
            {"goal": f"unhurt  {reader}", **immediate},
        ]

    def find_clear_offers(self, cache: SolverCache) -> dict[str, str]:
        """Return values for the offer fields of which one is clearly the best, or else `{}`.

        Raise `BranchLimitError` if the goal is costly to solve.
        """
        fight = self._fight
        moves = [Move(key, self._get_params(self._options[key])) for key in self._candidate_ids]
        goal = build_goal(fight, self._objective, self._deadline)
        with fight.game.guard_rule():
            offers = select_offers(fight, goal, moves[:MAX_OFFER_COUNT], cache)
        return self._build_offer_values(offers.moves) if offers else {}

    def build_spec(self) -> ChallengeSpec:
        fight, values = self._fight, self._form.values
        offer_ids = [str(values[f"offer-{n}"]) for n in range(1, MAX_OFFER_COUNT + 1)]
        offers = {k: self._get_params(self._options[k]) for k in offer_ids if k != _NO_OFFER}
        require(len(offers) >= MIN_OFFER_COUNT, "Pick at least two different offers.")
        return ChallengeSpec(
            title=str(values["title"]),
            situation=describe_position(fight)[:MAX_SITUATION_LENGTH],
            position=FightPosition.from_fight(fight),
            objective=self._objective,
            deadline=self._deadline,
            offers=offers,
        )

    def _generate_controls(self) -> Iterator[Control]:
        fight = self._fight
        title = f"{fight.actor}’s choice"
        yield Text("Title", max_length=MAX_TITLE_LENGTH, name="title", default=title)
        goals = {key: objective.format_text(fight) for key, objective in self._objectives.items()}
        yield create_pick("goal", "Goal", "", goals)
        deadlines = {key: f"Before {d.format_text(fight)}" for key, d in self._deadlines.items()}
        yield create_pick("deadline", "Deadline", "", deadlines)
        options = {_NO_OFFER: "None"} | {key: option.label for key, option in self._options.items()}
        defaults = self._build_offer_values(self._candidate_ids[:_DEFAULT_OFFER_COUNT])
        for number, (name, default) in enumerate(defaults.items(), 1):
            yield Pick(f"Offer {number}", "", options, name=name, default=default)

    def _build_offer_values(self, move_ids: Iterable[str]) -> dict[str, str]:
        """Return each offer field's value. Sort by label, so that the order discloses nothing."""
        sorted_ids = sorted(move_ids, key=lambda move_id: self._options[move_id].label)
        padded_ids = [*sorted_ids, *[_NO_OFFER] * MAX_OFFER_COUNT][:MAX_OFFER_COUNT]
        return {f"offer-{number}": move_id for number, move_id in enumerate(padded_ids, 1)}

    def _get_params(self, option: Option) -> dict[str, Value]:
        """Return the sparring partner's values, or else those that target the goal's foe."""
        fight, foe = self._fight, self._objective.fighter
        suggested = self._suggested.get(option.id)
        params = read_params(option.params, suggested.params if suggested else {})
        control = next((c for c in option.params if c.name == TARGET_CONTROL_NAME), None)
        if not isinstance(control, Pick) or fight.side_of(foe) == fight.side_of(fight.actor):
            return params
        targets = [key for key, text in control.options.items() if foe in (key, text.split(",")[0])]
        if not targets or params[control.name] in targets:
            return params
        values = {control.name: targets[0]}
        return read_params(fight.params_for(option.id, values), values)


def _generate_objectives(fight: Fight, amount: int, is_reaction: bool) -> Iterator[Objective]:
    """Yield the goals that are not met yet. The first is the default."""
    reader, meters = str(fight.actor), fight.rules.meter_kinds
    foes = [name for name in fight.meters if fight.side_of(name) != fight.side_of(reader)]
    if is_reaction:
        yield Objective(kind="unhurt", fighter=reader)
    for foe in foes:
        yield Objective(kind="hurt", fighter=foe)
        for key, value in fight.meters[foe].items():
            weight = meters[key].weight
            if meters[key].condition and weight > 0 and not value:
                yield Objective(kind="meter", fighter=foe, meter=key, value=1)
            elif weight and not meters[key].condition:
                bound = value + amount if weight > 0 else value - amount
                yield Objective(kind="meter", fighter=foe, meter=key, value=bound)
    yield from (Objective(kind="unhurt", fighter=name) for name in fight.meters if name not in foes)
    yield Objective(kind="win", fighter=reader)
