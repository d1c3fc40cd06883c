"""The time of a move request, early and late in a fight."""

from random import Random

import rulebook
from rulebook.book.links import FightLink
from tests.benchmark.report import measure_ms, print_table, report_target
from widgets.views import router
from widgets.views.messages import Request

EARLY_MOVE_COUNT, LATE_MOVE_COUNT = 30, 300
REPEAT_COUNT = 7


def build_long_fight(scene):
    """Play seeded random moves, undoing any that would end the fight."""
    for seed in range(50):
        rng, fight = Random(seed), rulebook.play(scene, seed=seed)
        for _ in range(5 * LATE_MOVE_COUNT):
            after = fight.apply(rng.choice([o for o in fight.options() if o.closed is None]))
            fight = fight.undo() if after.over and fight.log else after
            if len(fight.log) > LATE_MOVE_COUNT and not fight.over:
                return fight
    raise AssertionError(f"No fight in {scene} lasted {LATE_MOVE_COUNT} moves.")


def measure_move_ms(fight, move_count):
    """Time the request for the move after `move_count`, on a replica that must replay the link."""
    book = rulebook.load()
    while len(fight.log) > move_count + 1:
        fight = fight.undo()
    move = fight.log[-1].move
    link = FightLink.from_fight(book, fight.undo(), None)
    raw_values = {
        f"param.{n}": list(v) if isinstance(v, tuple) else str(v) for n, v in move.params.items()
    }
    # The digest takes no part in a move; changing it keeps the request out of the cache.
    states = [link.model_copy(update={"result": str(n)}).pack() for n in range(REPEAT_COUNT)]
    requests = [
        Request(state=s, fields={"move": move.id, **raw_values}, press="play") for s in states
    ]
    return min(measure_ms(lambda r=request: router.respond(book, r)) for request in requests)


def benchmark_fights():
    costs = {}
    for scene in rulebook.scenes():
        fight = build_long_fight(scene)
        costs[scene] = (
            measure_move_ms(fight, EARLY_MOVE_COUNT),
            measure_move_ms(fight, LATE_MOVE_COUNT),
        )
    print_table(
        "The cost of a move",
        ["Scene", f"After {EARLY_MOVE_COUNT} moves", f"After {LATE_MOVE_COUNT} moves", "Growth"],
        [[s, f"{a:.1f} ms", f"{b:.1f} ms", f"{b / a:.1f} times"] for s, (a, b) in costs.items()],
    )
    growth = max(late / early for early, late in costs.values())
    yield report_target(
        "it grows no faster than the fight", growth <= LATE_MOVE_COUNT / EARLY_MOVE_COUNT
    )
