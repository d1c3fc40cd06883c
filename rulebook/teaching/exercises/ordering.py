"""Builds questions that ask for three items to be sorted."""

from collections.abc import Sequence
from itertools import combinations

from rulebook.game.estimated_odds import find_refusal_error, get_panel_odds
from rulebook.game.loaded_game import Setup
from rulebook.teaching.exercises.exercise import MIN_CHANCE_GAP, Exercise, StableRandom
from rulebook.teaching.exercises.situations import (
    Topic,
    format_result,
    get_setup_identity,
    list_details,
    list_givens,
    vary_setup,
)
from rulebook.text import format_count, format_list

_ITEM_COUNT = 3


def build_chance_order_exercise(topic: Topic, rng: StableRandom) -> Exercise | None:
    setup = vary_setup(topic, rng)
    if find_refusal_error(setup):
        return None
    fact = rng.pick_item(setup.action.chart)
    chances = get_panel_odds(setup).chances(fact)
    values = rng.shuffle_items(v for v, chance in chances.items() if chance >= MIN_CHANCE_GAP)[
        :_ITEM_COUNT
    ]
    gaps = (abs(chances[one] - chances[other]) for one, other in combinations(values, 2))
    if len(values) < _ITEM_COUNT or min(gaps) < topic.min_chance_gap:
        return None
    order = tuple(sorted(range(_ITEM_COUNT), key=lambda n: -chances[values[n]]))
    return Exercise(
        setup.game.data,
        "order",
        setup.action.name,
        "Put these in order, the likeliest first.",
        options=tuple(format_result(setup, fact, value) for value in values),
        answer=order[0],
        because="",
        identity={**get_setup_identity(setup), "fact": fact, "options": values},
        about=setup.action.id,
        order=order,
        details=list_details(setup),
        givens=list_givens(setup),
        sample_count=topic.sample_count,
        chances=tuple(chances[value] for value in values),
    )


def build_cost_order_exercise(
    first: Setup, others: Sequence[Setup], rng: StableRandom
) -> Exercise | None:
    """Rank actions by cost. Only actions whose cost is a plain number are eligible."""
    game = first.game
    unit = (game.data.about.cost_fact or "").removesuffix("s")
    same_game_setups = (
        setup for setup in (*rng.shuffle_items(others), first) if setup.game is game
    )
    entries = (setup.action.apply_rulings(setup.rulings, game.data) for setup in same_game_setups)
    by_price = {a.price: a for a in entries if unit and a.cost == format_count(a.price, unit)}
    actions = rng.shuffle_items(by_price.values())[:_ITEM_COUNT]
    if len({action.name for action in actions}) < _ITEM_COUNT:
        return None
    order = tuple(sorted(range(_ITEM_COUNT), key=lambda n: actions[n].price))
    return Exercise(
        game.data,
        "order",
        format_list(sorted(action.name for action in actions)),
        "Put these in order, the cheapest first.",
        options=tuple(action.name for action in actions),
        answer=order[0],
        because=" ".join(f"{actions[n].name} costs {actions[n].cost}." for n in order),
        identity={"options": [action.id for action in actions]},
        about=actions[order[0]].id,
        order=order,
        ranked=tuple(actions),
    )
