import rulebook

EXPECTED_BEST_OFFERS = {
    "two-dice": "difference",
    "sixes-explode": "added",
    "one-hit": "one",
    "through-armor": "weapon",
    "setback-threshold": "setback",
    "who-is-next": "kit",
    "dodge-first": "dodge",
    "the-last-attack": "take-it",
    "when-to-focus": "flux",
    "spend-focus": "storm",
    "a-tie": "kit",
    "wait-out-the-block": "wait",
    "break-her-focus": "eyes",
}


def test_the_computed_answers_are_those_that_the_lines_explain():
    best = {key: each.best for key, each in rulebook.challenges("heroic-action").items()}
    assert best == {f"heroic-action/{key}": [offer] for key, offer in EXPECTED_BEST_OFFERS.items()}
