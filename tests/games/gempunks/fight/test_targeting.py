import pytest

import rulebook
from tests.games.gempunks.yard import start_fight
from tests.support import get_closed_reason, get_option, join_steps


def test_a_shot_goes_around_total_cover_at_a_penalty_and_a_blow_does_not():
    yard = rulebook.play("gempunks/guarded-yard").apply("initiative", dice=[1, 6])
    shot = yard.apply("assault", target="Borin", dice=[3])
    assert "Total cover, which the attack goes around: −2" in join_steps(shot.result)
    assert shot.result.outcome == "miss"
    across = start_fight({"x": 5, "y": 3.5, "reach": 2}, {"x": 5, "y": 2.5})
    assert "out of reach" in get_closed_reason(across, "assault")


@pytest.mark.parametrize("move", ["rush", "assault", "cut-out"])
def test_narrowed_values_always_go_together(move):
    fight = start_fight({"x": 10.5, "y": 4.4, "main_hand": "shortbow", "speed": 5})
    targets = get_option(fight, move).params[0].options
    assert {"Foe", "gate"} <= set(targets)
    for target in targets:
        for using in fight.params_for(move, {"target": target})[1].options:
            aim = {"target": target, "using": using}
            last = fight.params_for(move, aim)[-1]
            for destination in last.options if move == "rush" else [last.default]:
                assert fight.apply(move, seed=1, **{last.name: destination} | aim).result.rolls
