"""Builds questions on one action. Each builder returns `None` if it finds no fair one."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rulebook.engine.dice_source import DiceSource
from rulebook.engine.results import Fact, Resolution
from rulebook.errors import DiceError, RefusedError, RuleError
from rulebook.game.estimated_odds import find_example_faces, find_refusal_error, get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.teaching.exercises.exercise import MIN_CHANCE_GAP, YES_OR_NO, Exercise, StableRandom
from rulebook.teaching.exercises.situations import (
    Topic,
    format_input,
    format_result,
    get_result_values,
    get_setup_identity,
    list_alternative_values,
    list_details,
    list_givens,
    list_nearby_values,
    vary_setup,
)

_DISTRACTOR_SETUP_COUNT = 6


def build_dice_exercise(topic: Topic, rng: StableRandom) -> Exercise | None:
    setup, data = vary_setup(topic, rng), topic.setup.game.data
    if find_refusal_error(setup):
        return None
    result = setup.resolve_as_odds(DiceSource(rng=rng.generator))
    candidates = _find_distractors(topic, setup, rng)
    actual = get_result_values(result)
    distractors = {
        fact: [v for v in candidates.get(fact, ()) if v != value] for fact, value in actual.items()
    }
    charted = [fact for fact in rng.shuffle_items(setup.action.chart) if distractors.get(fact)]
    numbers = [fact for fact, value in actual.items() if not isinstance(value, str | bool)]
    fact = next(iter(charted + [f for f in actual if distractors[f]] + numbers), None)
    if fact is None:
        return None
    correct = actual[fact]
    if isinstance(correct, str | bool):
        options: list[Fact] = rng.pick_options(correct, distractors[fact])
    else:
        near_values = [
            correct + n for n in rng.shuffle_items((-2, -1, 1, 2)) if correct + n >= min(correct, 0)
        ]
        options = sorted(rng.pick_options(correct, distractors[fact] + near_values), key=float)
    prompt = "What happens" if fact == "outcome" else f"What is “{data.results.facts[fact]}”"
    return Exercise(
        data,
        "dice",
        setup.action.name,
        f"{prompt}{_format_qualifier(result)}?",
        options=tuple(data.results.get_label(fact, option) for option in options),
        answer=options.index(correct),
        because=result.text,
        identity={**get_setup_identity(setup), "fact": fact, "options": options},
        details=list_details(setup),
        givens=list_givens(setup, lambda other: _replay_dice(other, result).get(fact)),
        rolls=result.rolls,
        steps=result.steps,
        about=setup.action.id,
        setup=setup,
        fact=fact,
    )


def build_number_exercise(topic: Topic, rng: StableRandom) -> Exercise | None:
    """Ask for a numeric fact, preferably a charted one. It must vary with any dice rolled."""
    setup, data = vary_setup(topic, rng), topic.setup.game.data
    if find_refusal_error(setup):
        return None
    result = setup.resolve_as_odds(DiceSource(rng=rng.generator))
    random_facts = {
        fact for fact, chances in get_panel_odds(setup).facts.items() if len(chances) > 1
    }
    numbers = [
        fact
        for fact, value in result.facts.items()
        if value and not isinstance(value, str | bool) and (fact in random_facts or not result.dice)
    ]
    if not numbers:
        return None
    fact = rng.pick_item([fact for fact in numbers if fact in setup.action.chart] or numbers)
    return Exercise(
        data,
        "number",
        setup.action.name,
        f"What is “{data.results.facts[fact]}”{_format_qualifier(result)}?",
        options=(data.results.get_label(fact, result.facts[fact]),),
        answer=0,
        because=result.text,
        identity={**get_setup_identity(setup), "fact": fact, "options": [result.facts[fact]]},
        details=list_details(setup),
        givens=list_givens(setup, lambda other: _replay_dice(other, result).get(fact)),
        rolls=result.rolls,
        steps=result.steps,
        about=setup.action.id,
        setup=setup,
        fact=fact,
    )


def build_legality_exercise(topic: Topic, rng: StableRandom) -> Exercise | None:
    """Find an input that can make the action illegal, and ask about either case at random."""
    legal = vary_setup(topic, rng)
    illegal_change = (
        next(_iter_illegal_changes(topic, legal, rng), None) if not legal.refusal else None
    )
    if illegal_change is None:
        return None
    name, illegal = illegal_change
    is_allowed, (label, value) = rng.pick_bool(), format_input(illegal, name)
    setup, refusal = legal if is_allowed else illegal, illegal.refusal
    return Exercise(
        setup.game.data,
        "legal",
        setup.action.name,
        "Do the rules allow it?",
        options=YES_OR_NO,
        answer=int(not is_allowed),
        because=f"Nothing bars it. It would be barred by “{label}: {value}”. {refusal}"
        if is_allowed
        else f"{refusal}",
        identity={**get_setup_identity(setup), "input": name},
        details=list_details(setup),
        givens=list_givens(setup, lambda other: other.refusal is None, required=[name]),
        about=setup.action.id,
    )


@dataclass(frozen=True)
class _Alternative:
    label: str
    setup: Setup
    fact: str
    value: Fact

    @property
    def chance(self) -> Fraction:
        return get_panel_odds(self.setup).chances(self.fact).get(self.value, Fraction())


def build_likelier_exercise(topic: Topic, rng: StableRandom) -> Exercise | None:
    """Compare two results of one setup, or one result under two different input changes."""
    setup = vary_setup(topic, rng)
    if find_refusal_error(setup):
        return None
    fact = rng.pick_item(setup.action.chart)
    chances = get_panel_odds(setup).chances(fact)
    values = rng.shuffle_items(
        value for value, chance in chances.items() if chance >= MIN_CHANCE_GAP
    )
    if len(values) < 2:
        return None
    if rng.pick_bool() or topic.sample_count:
        question = "Which is likelier?"
        candidates = [
            _Alternative(format_result(setup, fact, value), setup, fact, value)
            for value in values[:2]
        ]
    else:
        question = (
            f"Which change gives the better chance of “{format_result(setup, fact, values[0])}”?"
        )
        candidates = list(_iter_input_changes(topic, setup, fact, values[0], rng))[:2]
    if (
        len(candidates) < 2
        or abs(candidates[0].chance - candidates[1].chance) < topic.min_chance_gap
    ):
        return None
    best = max(candidates, key=lambda candidate: candidate.chance)
    example = best.setup.resolve_as_odds(
        DiceSource(find_example_faces(best.setup, fact, best.value))
    )
    return Exercise(
        setup.game.data,
        "likelier",
        setup.action.name,
        question,
        options=tuple(candidate.label for candidate in candidates),
        answer=candidates.index(best),
        because=f"Here is one way in which it comes about. {example.text}",
        identity={
            "fact": fact,
            "options": [[get_setup_identity(each.setup), each.value] for each in candidates],
        },
        details=list_details(setup),
        givens=list_givens(setup),
        steps=example.steps,
        sample_count=topic.sample_count,
        chances=tuple(candidate.chance for candidate in candidates),
        about=setup.action.id,
    )


def _find_distractors(topic: Topic, setup: Setup, rng: StableRandom) -> dict[str, list[Fact]]:
    """Return each fact's possible values, likeliest first.

    If a fact does not vary with the dice, return its values under other inputs.
    """
    odds = get_panel_odds(setup)
    others = (vary_setup(topic, rng) for _ in range(_DISTRACTOR_SETUP_COUNT))
    other_results = [
        get_result_values(other.resolve_as_odds(DiceSource(rng=rng.generator)))
        for other in others
        if not other.refusal
    ]
    distractors = {}
    for fact in ("outcome", *odds.facts):
        chances = odds.chances(fact)
        ranked = sorted(chances, key=lambda value: -chances[value])
        distractors[fact] = (
            ranked if len(ranked) > 1 else [t[fact] for t in other_results if fact in t]
        )
    return distractors


def _iter_input_changes(
    topic: Topic, setup: Setup, fact: str, value: Fact, rng: StableRandom
) -> Iterator[_Alternative]:
    """Yield one change for each main input that affects the probability of `value`."""
    baseline = get_panel_odds(setup).chances(fact)[value]
    for name in rng.shuffle_items(setup.action.main):
        if near := topic.filter_taught(
            list_nearby_values(setup.controls[name], setup.inputs[name])
        ):
            changed = setup.replace_inputs({name: rng.pick_item(near)})
            (label, new), (_, old) = format_input(changed, name), format_input(setup, name)
            candidate = _Alternative(f"{label}: {new} instead of {old}", changed, fact, value)
            is_only_change = {**changed.inputs, name: setup.inputs[name]} == setup.inputs
            if (
                is_only_change
                and changed.unused_inputs == setup.unused_inputs
                and not changed.refusal
                and candidate.chance not in (0, baseline)
            ):
                yield candidate


def _iter_illegal_changes(
    topic: Topic, setup: Setup, rng: StableRandom
) -> Iterator[tuple[str, Setup]]:
    unused = setup.unused_inputs
    for name in rng.shuffle_items(name for name in setup.controls if name not in unused):
        for value in topic.filter_taught(
            list_alternative_values(setup.controls[name], setup.inputs[name])
        ):
            if (changed := setup.replace_inputs({name: value})).refusal_error and not isinstance(
                changed.refusal_error, RuleError
            ):
                yield name, changed


def _format_qualifier(result: Resolution) -> str:
    return " with these dice" * bool(result.dice) + ", before any choice" * bool(result.pending)


def _replay_dice(setup: Setup, result: Resolution) -> dict[str, Fact]:
    """Return the results of the same dice under `setup`, or `{}` if they cannot be replayed."""
    try:
        return get_result_values(setup.resolve_as_odds(DiceSource(result.dice)))
    except DiceError, RefusedError:
        return {}
