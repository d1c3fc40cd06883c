"""Re-derives each exercise's answer from only the information that it prints."""

import re
from dataclasses import replace

import pytest

import rulebook
from rulebook.engine.controls import MultiPick, Number, Pick
from rulebook.engine.dice_source import DiceSource
from rulebook.game.loaded_game import get_cached_odds
from rulebook.teaching.exercises import KINDS, Syllabus, from_fights, generate_paper
from rulebook.teaching.exercises.exercise import StableRandom

BOOK = rulebook.load()


MULTIPLE_CHOICE_KINDS = ("dice", "likelier", "legal", "next")


def build_paper(*subjects, kinds=MULTIPLE_CHOICE_KINDS, length=8, seed=1):
    return generate_paper(Syllabus.from_subjects(BOOK, subjects), tuple(kinds), length, seed)


def get_printed_inputs(action, exercise):
    names = {control.label: name for name, control in BOOK.inputs(action).items()}
    return {names[label]: text for label, text in exercise.givens}


@pytest.mark.slow
@pytest.mark.parametrize("game", BOOK.games)
def test_every_action_gives_valid_exercises(game):
    for action in BOOK.actions(game):
        for exercise in build_paper(action.id, length=3):
            assert 2 <= len(exercise.options) == len(set(exercise.options)) <= 4, action.id
            assert exercise.options[exercise.answer]
            assert exercise.because


@pytest.mark.parametrize("game", BOOK.games)
def test_a_game_gives_every_kind_and_a_seed_fixes_them(game):
    first = build_paper(game, kinds=KINDS)
    assert {exercise.kind for exercise in first} == set(KINDS)
    generate_paper.cache_clear()
    assert [(e, e.options, e.answer) for e in build_paper(game, kinds=KINDS)] == [
        (e, e.options, e.answer) for e in first
    ]
    assert build_paper(game, kinds=KINDS, seed=2) != first


@pytest.mark.parametrize("action", ["fatewalker/quick-draw", "gempunks/foil-search"])
def test_the_dice_and_inputs_shown_give_the_answer(action):
    labels = BOOK.get_game(BOOK.action(action).game).data.results.outcomes
    for exercise in build_paper(action, kinds=["dice"]):
        dice = [face for roll in exercise.rolls for face in roll.faces]
        result = rulebook.roll(action, dice=dice, **get_printed_inputs(action, exercise))
        assert exercise.steps == result.steps
        if exercise.question.startswith("What happens"):
            assert exercise.options[exercise.answer] == labels[result.outcome]


def test_a_quick_draw_is_legal_up_to_light_encumbrance():
    action = "fatewalker/quick-draw"
    exercises = build_paper(action, kinds=["legal"], length=12)
    for exercise in exercises:
        light = get_printed_inputs(action, exercise)["encumbrance"] in ("None", "Light")
        assert exercise.options[exercise.answer] == ("Yes" if light else "No")
    assert {exercise.answer for exercise in exercises} == {0, 1}


def test_the_likelier_option_is_likelier_under_the_inputs_shown():
    action = "fatewalker/quick-draw"
    outcomes = {v: k for k, v in BOOK.get_game("fatewalker").data.results.outcomes.items()}
    names = {control.label: name for name, control in BOOK.inputs(action).items()}
    for exercise in build_paper(action, kinds=["likelier"], length=12):
        inputs, chances = get_printed_inputs(action, exercise), []
        for option in exercise.options:
            if change := re.fullmatch("(.+): (.+) instead of .+", option):
                odds = rulebook.odds(action, **{**inputs, names[change[1]]: change[2]})
                chances.append(odds.outcomes[outcomes[re.search("“(.+)”", exercise.question)[1]]])
            else:
                chances.append(rulebook.odds(action, **inputs).outcomes[outcomes[option]])
        assert exercise.chances == tuple(chances)
        assert chances[exercise.answer] > chances[1 - exercise.answer]


@pytest.mark.parametrize("scene", BOOK.scenes())
def test_a_question_on_a_fight_agrees_with_the_fight(scene):
    for exercise in build_paper(scene, length=4):
        answer = exercise.options[exercise.answer]
        if exercise.kind == "legal":
            label = re.search("“(.+)”", exercise.question)[1]
            moves = [option for option in exercise.fight.options() if option.label == label]
            assert answer == ("Yes" if any(move.closed is None for move in moves) else "No")
        else:
            assert exercise.fight.side_of(answer)
            assert f"{exercise.fight.actor} picks" in exercise.story


@pytest.mark.parametrize(("slades_tick", "next_actor"), [(2, "Slade"), (15, "Rosa")])
def test_on_the_tick_clock_the_earlier_tick_acts_next(monkeypatch, slades_tick, next_actor):
    """Rosa draws on tick 1, which takes from 1 to 5 ticks. She loses a tie to Slade."""
    monkeypatch.setattr(from_fights, "_MAX_MOVE_COUNT", 1)
    cast = [{"character": "slade", "at": 16, "first_tick": slades_tick}, {"character": "rosa"}]
    exercise = from_fights.build_next_actor_exercise(
        BOOK.play("fatewalker/high-noon", cast=cast), StableRandom("1")
    )
    assert exercise.fight.actor == "Rosa"
    assert exercise.options[exercise.answer] == next_actor


def build_next_actor_exercises(scene):
    candidates = (
        from_fights.build_next_actor_exercise(BOOK.play(scene), StableRandom(str(seed)))
        for seed in range(4)
    )
    exercises = [exercise for exercise in candidates if exercise]
    assert exercises
    return exercises


@pytest.mark.parametrize("scene", ["fatewalker/brawl", "heroic-action/rooftop", "gempunks/capture"])
def test_who_acts_next_neither_names_its_answer_nor_turns_on_a_reaction(scene):
    for exercise in build_next_actor_exercises(scene):
        answer = exercise.options[exercise.answer]
        assert answer == exercise.fight.actor or answer not in exercise.story
        assert answer in exercise.because
        assert not re.search("reaction|reflex|sets off", exercise.fight.why + exercise.because)


def test_allies_who_may_act_in_any_order_are_not_offered_against_each_other():
    for exercise in build_next_actor_exercises("sojourner/ambush"):
        fight, answer = exercise.fight, exercise.options[exercise.answer]
        wrong = set(exercise.options) - {answer, fight.actor}
        assert all(fight.side_of(name) != fight.side_of(answer) for name in wrong)


def test_an_impossible_paper_raises_refused_error():
    with pytest.raises(rulebook.RefusedError, match="Try other kinds"):
        build_paper("fatewalker/sprint", kinds=["next"])


def test_a_full_paper_is_generated_for_any_seed():
    for seed in range(1, 9):
        assert len(build_paper("gempunks", kinds=["likelier"], length=4, seed=seed)) == 4


def list_other_values(control):
    if isinstance(control, Number):
        return [control.low, control.high, int(control.low + control.high) // 2]
    if isinstance(control, MultiPick):
        return [(), tuple(control.options)]
    return list(control.options) if isinstance(control, Pick) else [False, True]


def derive_key(setup, exercise):
    """Return the correct option's text under `setup`, derived from the printed question."""
    if exercise.kind == "legal":
        return "No" if setup.refusal else "Yes"
    results = setup.game.data.results
    if exercise.kind in ("dice", "number"):
        result = setup.resolve(DiceSource([face for roll in exercise.rolls for face in roll.faces]))
        values = {"outcome": result.outcome, **result.facts}
        asked_facts = [f for f in result.facts if f"“{results.facts[f]}”" in exercise.question]
        return results.get_label(fact := next(iter(asked_facts), "outcome"), values[fact])

    def compute_chance(option):
        changed, target_label = setup, option
        for name, control in setup.controls.items():
            if change := re.fullmatch(f"{re.escape(control.label)}: (.+) instead of .+", option):
                changed = replace(
                    setup, inputs={**setup.inputs, name: parse_printed_value(control, change[1])}
                )
                target_label = re.search("“(.+)”", exercise.question)[1]
        return sum(
            chance
            for fact in setup.action.chart
            for value, chance in get_cached_odds(changed).chances(fact).items()
            if target_label.removeprefix(f"{results.facts.get(fact)}: ")
            == results.get_label(fact, value)
            and (fact == "outcome" or target_label.startswith(f"{results.facts[fact]}: "))
        )

    ranked = sorted(exercise.options, key=compute_chance, reverse=True)
    return ", then ".join(ranked) if exercise.kind == "order" else ranked[0]


def parse_printed_value(control, text):
    if isinstance(control, MultiPick):
        return tuple(value for value, label in control.options.items() if label in text)
    return control.read(text)


def assert_key_follows_from_print(action, exercise):
    """“What is not listed is 0, off or makes no difference.”"""
    controls = BOOK.inputs(action)
    printed = {
        n: parse_printed_value(controls[n], text)
        for n, text in get_printed_inputs(action, exercise).items()
    }
    setup, expected = BOOK.set_up(action, printed), exercise.key
    assert derive_key(setup, exercise) == expected
    for name in controls.keys() - printed.keys():
        for value in (
            list_other_values(controls[name]) if setup.inputs[name] not in (0, (), "none") else ()
        ):
            varied = replace(setup, inputs={**setup.inputs, name: value})
            assert derive_key(varied, exercise) == expected, (action, exercise.kind, name, value)


@pytest.mark.slow
@pytest.mark.parametrize("game", BOOK.games)
def test_no_unprinted_input_changes_a_key(game):
    all_actions = BOOK.actions(game)
    for action in {action.rule: action for action in all_actions}.values():
        for exercise in build_paper(action.id, kinds=KINDS, length=5):
            assert_key_follows_from_print(action.id, exercise)


@pytest.mark.parametrize("action", ["gempunks/ranged-guard", "heroic-action/reflex-action"])
def test_which_is_likelier_prints_all_that_decides_it(action):
    for exercise in build_paper(action, kinds=["likelier"], length=4):
        assert_key_follows_from_print(action, exercise)


def test_the_cheapest_comes_first():
    """The page gives Go Prone 2 ticks, Quick Look 5 and Detailed Search 9."""
    actions = [f"fatewalker/{key}" for key in ("quick-look", "detailed-search", "go-prone")]
    keys = {exercise.key for exercise in build_paper(*actions, kinds=["order"])}
    assert "Go Prone, then Quick Look, then Detailed Search" in keys


def test_a_strict_paper_brings_in_no_other_action():
    taught = ["fatewalker/kick", "fatewalker/dodge", "fatewalker/go-prone"]
    syllabus = Syllabus.from_subjects(BOOK, [*taught, "fatewalker/brawl"])

    def find_extra_actions(syllabus):
        asked = [
            e for seed in (1, 2) for e in generate_paper(syllabus, ("dice", "legal"), 12, seed)
        ]
        defaults = {value for s in syllabus.setups for value in s.inputs.values()}
        varied = {v for e in asked if e.setup for v in e.setup.inputs.values()} - defaults
        named = {f"fatewalker/{value}" for value in varied} | {e.about for e in asked}
        return named & {action.id for action in BOOK.actions()} - set(taught)

    assert find_extra_actions(syllabus)
    assert not find_extra_actions(syllabus.to_strict())
