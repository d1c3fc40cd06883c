"""Validates the cast of a fight."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from rulebook.catalogue.schema import Character
from rulebook.engine.input_parsing import fold_case
from rulebook.errors import InputError, RefusedError
from rulebook.game.fight_rules import GM
from rulebook.text import quote_value

MIN_FIGHTER_COUNT = 2


def read_cast(
    read_character: Callable[[Mapping[str, object]], Character], cast: object, max_count: int
) -> tuple[Character, ...]:
    members: list[Any] = list(islice(cast, max_count + 1)) if isinstance(cast, Iterable) else [cast]
    for member in members:
        if not isinstance(member, Character | Mapping):
            raise InputError(
                "cast", f"Each of the cast must be a mapping; got {quote_value(member)}."
            )
    if not MIN_FIGHTER_COUNT <= len(members) <= max_count:
        actual = "more" if len(members) > max_count else len(members)
        raise RefusedError(
            f"A fight takes {MIN_FIGHTER_COUNT} to {max_count} characters; got {actual}."
        )
    fighters = tuple(read_character(dict(member)) for member in members)
    check_unique_names(fighters)
    if len({fighter.side for fighter in fighters}) == 1:
        raise RefusedError("A fight needs somebody on each side.")
    return fighters


def check_unique_names(fighters: Iterable[Character]) -> None:
    used_names = {fold_case(GM)}
    for fighter in fighters:
        if fold_case(fighter.name) in used_names:
            raise InputError(
                "name", f"The name {quote_value(fighter.name)} is taken; pick another."
            )
        used_names.add(fold_case(fighter.name))
