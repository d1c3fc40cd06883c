"""The names, members and parameters that the user docs of f0336ef show still exist.

A parameter that the docs pass only by position is listed as `_`.
"""

import inspect
from pkgutil import resolve_name

import pytest

import rulebook
import widgets
from tests.release.f0336ef import load_book

BOOK_FUNCTIONS = {
    "action": "_",
    "actions": "game",
    "inputs": "_",
    "odds": "_ rulings",
    "play": "_ cast rulings seed",
    "roll": "_ dice seed choices rulings",
    "scenes": "game",
    "search": "_",
}
PARAMETERS = {
    **{f"rulebook:{name}": names for name, names in BOOK_FUNCTIONS.items()},
    **{f"rulebook:Book.{name}": f"_ {names}" for name, names in BOOK_FUNCTIONS.items()},
    "rulebook:Book.additions": "_",
    "rulebook:Fight.apply": "_ _ dice seed",
    "rulebook:Fight.corrections": "_",
    "rulebook:Fight.forecast": "_ _",
    "rulebook:Fight.hint": "_",
    "rulebook:Fight.options": "_",
    "rulebook:Fight.params_for": "_ _ _",
    "rulebook:Fight.play_out": "_ _ seed",
    "rulebook:Fight.review": "_",
    "rulebook:Fight.rewound": "_ _",
    "rulebook:Fight.spar": "_",
    "rulebook:Fight.undo": "_",
    "rulebook:Odds.chances": "_ _",
    "rulebook:Odds.mean": "_ _",
    "rulebook:Odds.rows": "_ _",
    "rulebook:RuleTable.note": "_ _",
    "rulebook:RuleTable.record": "_",
    "rulebook:RuleTable.roll": "_ _",
    "rulebook:challenges": "_ rulings book",
    "rulebook:load": "house",
    "rulebook:rule": "_",
    "widgets:action_index": "",
    "widgets:aid": "_",
    "widgets:challenge": "_",
    "widgets:character": "_",
    "widgets:class_results": "",
    "widgets:clocks": "",
    "widgets:compare": "_ _ by rulings",
    "widgets:course": "_",
    "widgets:encounter": "_ reader cast rulings",
    "widgets:exercises": "_ _ length kinds seed",
    "widgets:fixed_rulings": "_",
    "widgets:game_credits": "",
    "widgets:games": "",
    "widgets:glossary": "_",
    "widgets:house_panels": "",
    "widgets:house_rules": "",
    "widgets:my_turn": "_",
    "widgets:not_covered": "_",
    "widgets:panel": "_ dice seed choices rulings",
    "widgets:picture": "_",
    "widgets:predict": "_ of rulings",
    "widgets:projector": "_",
    "widgets:ruling": "_",
    "widgets:sample": "_ times seed rulings",
    "widgets:show_me": "_ _ _ rulings",
    "widgets:summary": "_ _",
    "widgets:sweep": "_ _ of between rulings",
    "widgets:switches": "_",
    "widgets:table": "_",
    "widgets:use_house": "_",
    "widgets:worksheet": "_ _ length kinds seed key",
}
MEMBERS = {
    "action": "name cost aliases",
    "book": "house digest",
    "challenge": "goal start offers chances best",
    "choice": "options",
    "control": "label help allowed default",
    "encounter": "fight",
    "exercise": "options answer key",
    "fight": "actor why over result log state winner meters settled",
    "forecast": "text changes outcomes cutoff",
    "hint": "move reason",
    "hit": "kind id name game cost text",
    "house": "name text",
    "odds": "outcomes facts offers cutoff",
    "option": "id cost params closed",
    "panel": "result link roll prowess",
    "play_out": "wins interval moves",
    "result": "outcome text facts dice rolls steps pending choices",
    "review": "luck turning_points text",
    "step": "text basis",
    "turning_point": "start",
}
ERROR_BASES = {
    "ChoiceError": "RulebookError",
    "DataError": "RulebookError",
    "DiceError": "RulebookError",
    "InputError": "RulebookError",
    "LinkError": "RulebookError",
    "MoreDiceError": "RulebookError",
    "NotationError": "InputError",
    "RefusedError": "RulebookError",
    "RuleError": "RefusedError",
    "UnknownNameError": "RulebookError",
}


@pytest.fixture(scope="module")
def instances():
    fight = played = rulebook.play("fatewalker/brawl", seed=1)
    for seed in range(12):
        played = played.apply(played.spar(), seed=seed)
    result, review = rulebook.roll("sojourner/wrestle", dice=[8, 7, 6, 1, 9, 9]), played.review()
    return {
        "action": rulebook.action("fatewalker/sprint"),
        "book": rulebook.load(),
        "challenge": rulebook.challenges("fatewalker")["fatewalker/low-dice"],
        "choice": result.pending,
        "control": rulebook.inputs("fatewalker/sprint")["agility"],
        "encounter": widgets.encounter("fatewalker/high-noon"),
        "exercise": widgets.exercises("fatewalker/jump", length=1, seed=3).value[0],
        "fight": fight,
        "forecast": fight.forecast("kick"),
        "hint": fight.hint(),
        "hit": rulebook.search("quickdraw")[0],
        "house": load_book("house-martial-kick").house,
        "odds": rulebook.odds("fatewalker/sprint"),
        "option": fight.options()[0],
        "panel": widgets.panel("fatewalker/sprint"),
        "play_out": fight.play_out(1, seed=7),
        "result": result,
        "review": review,
        "step": result.steps[0],
        "turning_point": review.turning_points[0],
    }


@pytest.mark.parametrize(("name", "parameter_names"), PARAMETERS.items())
def test_a_function_accepts_its_documented_parameters(name, parameter_names):
    signature, names = inspect.signature(resolve_name(name)), parameter_names.split()
    keywords = dict.fromkeys(set(names) - {"_"})
    signature.bind(*[None] * names.count("_"), **keywords)
    assert keywords.keys() <= signature.parameters.keys()


@pytest.mark.parametrize(("name", "member_names"), MEMBERS.items())
def test_a_value_has_its_documented_members(instances, name, member_names):
    assert set(member_names.split()) <= set(dir(instances[name]))


@pytest.mark.parametrize(("name", "base_name"), ERROR_BASES.items())
def test_an_error_has_its_documented_base_class(name, base_name):
    assert issubclass(getattr(rulebook, name), getattr(rulebook, base_name))


@pytest.mark.parametrize(
    ("action", "arguments", "member_name"),
    [
        ("fatewalker/sprint", {"agility": 99}, "field"),
        ("2d6>=7", {}, "position"),
        ("fatewalker/sprint", {"dice": [0]}, "question"),
    ],
)
def test_an_error_has_its_documented_member(action, arguments, member_name):
    with pytest.raises(rulebook.RulebookError) as error:
        rulebook.roll(action, **arguments)
    assert getattr(error.value, member_name) is not None
