import pytest

import rulebook
from rulebook import RefusedError
from tests.games.fatewalker.support import roll_action


@pytest.mark.parametrize(
    ("action", "inputs", "reason"),
    [
        ("begin-movement", {"gait": "crawl", "prone": False}, "Go Prone first"),
        ("begin-movement", {"gait": "run", "prone": True}, "Stand Up first"),
        ("begin-movement", {"gait": "climb", "wall": 1.5}, "within 1 m"),
        ("begin-movement", {"speed": 2, "terrain": 2}, "leaves none"),
        ("change-movement", {"gait": "swim"}, "walk and a run"),
        ("go-prone", {"prone": True}, "already prone"),
        ("stand-up", {"prone": False}, "already standing"),
        ("take-cover", {"distance": 2.5}, "within 2 m"),
        ("hold-action", {"moving": True}, "on the move"),
        ("leap", {"run_up": 0}, "needs a run-up"),
        ("observe-in-detail", {"duration": 17}, "2 to 16"),
        ("footwork", {"moving": True}, "on the move"),
        ("footwork", {"room": 2.5}, "3 by 3 m"),
        ("quick-reload", {"feed": "loose"}, "speed loader"),
    ],
)
def test_what_is_refused(action, inputs, reason):
    with pytest.raises(RefusedError, match=reason):
        roll_action(action, **inputs)


@pytest.mark.parametrize(
    ("action", "inputs", "ticks"),
    [
        ("go-prone", {}, 2),
        ("stand-up", {}, 3),
        ("jump", {}, 3),
        ("leap", {}, 4),
        ("other-acrobatics", {"estimate": 6}, 8),
        ("take-cover", {"cover": 50}, 3),
        ("take-cover", {"cover": 90, "distance": 2}, 4),
        ("quick-look", {}, 5),
        ("detailed-search", {}, 9),
        ("observe-in-detail", {"duration": 2}, 2),
        ("pick-up-object", {"height": "chest"}, 2),
        ("pick-up-object", {"height": "overhead"}, 3),
        ("pick-up-object", {"height": "low", "two_handed": True}, 5),
        ("pick-up-object", {"burden": "heavy", "extra_ticks": 3}, 5),
        ("drop-object", {}, 1),
        ("toss-object", {}, 2),
        ("place-object", {}, 3),
        ("draw-weapon", {"weapon_size": "extra-small"}, 2),
        ("draw-weapon", {"weapon_size": "medium", "carried": "at-hand"}, 3),
        (
            "draw-weapon",
            {"weapon_size": "extra-large", "carried": "stowed", "stowed_ticks": 10},
            16,
        ),
        ("stop-movement", {}, 0),
        ("change-movement", {}, 0),
        ("continue-movement", {}, 0),
        ("evade-aoe", {}, 7),
        ("evade-aoe", {"dive": True}, 8),
        ("footwork", {}, 2),
        ("footwork", {"renewing": True}, 0),
    ],
)
def test_costs(action, inputs, ticks):
    assert roll_action(action, seed=1, **inputs).facts["ticks"] == ticks


def test_only_the_movement_declarations_are_priced_as_free():
    free = {action.key for action in rulebook.actions("fatewalker") if not action.price}
    assert free == {"stop-movement", "change-movement", "continue-movement"}
