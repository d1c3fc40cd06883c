"""The pseudo-game that holds the function rules that belong to no game."""

import inspect
from collections.abc import Collection, Iterable
from functools import lru_cache

from rulebook.catalogue.open_results import OpenResults
from rulebook.errors import InputError
from rulebook.game.rule import Rule
from rulebook.game.standalone import StandaloneAction, StandaloneGame
from rulebook.text import to_sentence_case

FUNCTION_RULE_GAME_ID = "own"
"""The pseudo-game's id: the rule `sneak` has the id `own/sneak`."""
CELL_RULE_GAME_ID = "cell"
"""The pseudo-game's id in a book in which `own` is the `rules.py` of a site's chapters."""

_MAX_CHARTED_FACT_COUNT = 4


class FunctionAction(StandaloneAction):
    """The entry of a function rule, derived from the function's name and docstring."""

    @property
    def question_details(self) -> tuple[tuple[str, str], ...]:
        """The summary, which an exercise must print because no chapter explains the rule."""
        return (("Rule", self.summary),) if self.summary else ()

    def select_charted(self, facts: Collection[str]) -> tuple[str, ...]:
        return ("outcome", *list(facts)[:_MAX_CHARTED_FACT_COUNT])


@lru_cache(maxsize=256)
def get_function_action(rule: Rule, game_id: str) -> FunctionAction:
    if not rule.is_function_rule:
        raise InputError(
            "action", f"The rule {rule.name} needs an entry of its game. Give that action's id."
        )
    return FunctionAction(
        id=f"{game_id}/{rule.name}",
        name=to_sentence_case(rule.function.__name__.strip("_")),
        summary=" ".join((inspect.getdoc(rule.function) or "").partition("\n\n")[0].split()),
        main=tuple(rule.controls),
        source=rule,
    )


class FunctionRuleGame(StandaloneGame):
    """A pseudo-game of function rules. Duplicate names get a numeric suffix, starting at 2."""

    def __init__(self, rules: Iterable[Rule], game_id: str = FUNCTION_RULE_GAME_ID) -> None:
        self.rules = tuple({rule.function: rule for rule in rules}.values())
        self.entries: dict[object, FunctionAction] = {}
        actions: dict[str, FunctionAction] = {}
        for rule in self.rules:
            entry = first = get_function_action(rule, game_id)
            number = 1
            while entry.key in actions:
                number += 1
                numbered = {"id": f"{first.id}-{number}", "name": f"{first.name} ({number})"}
                entry = first.model_copy(update=numbered)
            actions[entry.key] = self.entries[rule.function] = entry
        super().__init__(game_id, declare_results(self.rules), actions)


def declare_results(rules: Iterable[Rule]) -> OpenResults | None:
    """Return the outcomes that `rules` declare, in order, or `None` if they declare none."""
    labels = {name: to_sentence_case(name) for rule in rules for name in rule.outcomes}
    return OpenResults(outcomes=labels) if labels else None


def find_rule(action: object) -> Rule | None:
    """Return `action` if it is a rule, or its rule if it is the entry of a function rule."""
    if isinstance(action, Rule):
        return action
    return action.source if type(action) is FunctionAction else None
