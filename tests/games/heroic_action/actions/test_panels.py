import pytest

import rulebook
from tests.support import join_steps

EVEN, SIX = [3, 3], [6, 1, 2]
FRAIL = {"target_body": 5, "target_armor": "none"}
ANY_TIME = {"limit-break": "any-time"}


def roll_action(action, dice=EVEN, **inputs):
    return rulebook.roll(f"heroic-action/{action}", dice=dice, **inputs)


@pytest.mark.parametrize(
    ("dodges", "shots", "lost"), [(0, "10, 7, 4, 1", 0), (1, "10, 6, 3", 1), (3, "10, 4, 1", 1)]
)
def test_what_initiative_ten_buys(dodges, shots, lost):
    facts = roll_action("initiative", [3], reflexes=7, dodges=dodges).facts
    assert (facts["initiative"], facts["acts_on"], facts["actions_lost"]) == (10, shots, lost)


@pytest.mark.parametrize(
    ("inputs", "outcome", "why", "basis"),
    [
        ({"rival_reflexes": 9}, "first", "player character wins", "page"),
        ({"rival_reflexes": 9, "player": False}, "second", "Reflexes 9 beats 5", "page"),
        ({"rival_reflexes": 4, "rival_player": True}, "first", "Reflexes 5 beats 4", "page"),
        ({"rival_reflexes": 5, "player": False}, "first", "listed first", "ruling"),
    ],
)
def test_a_tie_on_shot_eight_is_broken_and_explained(inputs, outcome, why, basis):
    result = roll_action("initiative", [3], reflexes=5, rival_shot=8, **inputs)
    assert result.outcome == outcome
    assert [step.basis for step in result.steps if why in step.text] == [basis]


@pytest.mark.parametrize(
    ("inputs", "outcome", "hits"),
    [
        ({"target_body": 10}, "soaked", 10),
        ({"target_body": 9}, "wound", 8),
        ({"target_body": 1}, "wound", 2),
        ({"target_body": 9, "target_role": "henchman"}, "wound", 2),
        ({"target_body": 9, "target_role": "minion"}, "knock-out", 0),
        ({"target_body": 9, "target_hits_lost": 8}, "knock-out", 0),
    ],
)
def test_nine_damage_takes_one_hit_when_it_reaches_toughness(inputs, outcome, hits):
    result = roll_action("attack", body=5, weapon="short-sword", target_armor="none", **inputs)
    assert (result.facts["damage"], result.outcome, result.facts["hits"]) == (9, outcome, hits)


@pytest.mark.parametrize(("skill", "setback"), [(17, False), (18, True)])
def test_ten_over_toughness_is_a_setback_but_still_one_hit(skill, setback):
    facts = roll_action("attack", skill=skill, **FRAIL).facts
    assert ("setback" in facts, facts["hits"]) == (setback, 4)


@pytest.mark.parametrize(("distance", "margin"), [(4, 3), (5, 2), (14, 1)])
def test_a_gun_loses_skill_with_range_and_takes_its_damage_from_reflexes(distance, margin):
    facts = roll_action(
        "attack", skill=15, weapon="cavalry-pistol", reflexes=7, distance=distance
    ).facts
    assert (facts["margin"], facts["damage"]) == (margin, 12 + margin)


@pytest.mark.parametrize(("counter", "left"), [(10, 7), (3, 0), (1, 0)])
def test_a_basic_action_costs_three_shots(counter, left):
    assert roll_action("attack", counter=counter).facts["counter"] == left


@pytest.mark.parametrize(
    ("schtick", "margin", "damage"),
    [
        ("claw-of-the-tiger", 0, 5 + 4),
        ("flying-strike", 0, 5 + 4 + 3),
        ("eyes-of-the-tiger", 0, 5 + 4),
        ("cool-steel", 3, 7 + 4 + 3),
        ("all-out-attack", 3, 5 + 4 + 3),
    ],
)
def test_each_basic_schtick(schtick, margin, damage):
    facts = roll_action("basic-action", schtick=schtick, body=5, reflexes=7).facts
    assert (facts["margin"], facts["damage"], facts["shots"]) == (margin, damage, 3)


@pytest.mark.parametrize(("body", "is_retained"), [(5, False), (15, True)])
def test_eyes_of_the_tiger_break_focus_only_by_doing_harm(body, is_retained):
    result = roll_action("basic-action", schtick="eyes-of-the-tiger", target_body=body)
    assert result.facts["target_focused"] is is_retained


@pytest.mark.parametrize(("distance", "meters", "moves"), [(7, 7, 1), (12, 12, 1), (25, 12, 3)])
def test_a_full_move_covers_twice_move(distance, meters, moves):
    facts = roll_action("full-move", [], move=6, distance=distance).facts
    assert (facts["meters"], facts["moves"], facts["counter"]) == (meters, moves, 7)


def test_carnival_of_carnage_stops_a_minion_for_one_shot():
    result = roll_action("reflex-action", schtick="carnival-of-carnage", counter=5)
    assert (result.outcome, result.facts["counter"]) == ("knock-out", 4)
    assert "never gets to attack" in join_steps(result)


@pytest.mark.parametrize(
    ("afterwards", "is_retained"),
    [
        ("new-round", True),
        ("wound", True),
        ("eyes", False),
        ("knock-out", False),
        ("limit-break", False),
    ],
)
def test_focus_is_kept_broken_or_spent(afterwards, is_retained):
    assert roll_action("focus-action", SIX, afterwards=afterwards).facts["focused"] is is_retained


def test_what_no_page_gives_is_shown_as_ours():
    assert "our ruling" in rulebook.action("heroic-action/focus-action").cost
    steps = roll_action("attack", modifier=2).steps
    assert [step.basis for step in steps if step.text.startswith("The GM")] == ["ruling"]


@pytest.mark.parametrize(("option", "counter"), [("reflex", 6), ("basic", 4)])
def test_the_cost_of_focusing_is_a_switch(option, counter):
    result = roll_action("focus-action", SIX, counter=10, rulings={"focus-cost": option})
    assert result.facts["counter"] == counter


@pytest.mark.parametrize(
    ("schtick", "foe", "focused"),
    [("shadowfist", "feverish", True), ("point-blockage", "paralyzed", False)],
)
def test_each_finisher_can_be_paid_for_on_the_last_shot(schtick, foe, focused):
    facts = roll_action("finishing-action", [], schtick=schtick, counter=1).facts
    assert facts == {"foe": foe, "focused": focused, "shots": 1, "counter": 0}


@pytest.mark.parametrize(
    ("inputs", "value", "dodge"),
    [
        ({"stances": []}, 5, 12),
        ({"stances": ["razor-fangs"]}, 7, 12),
        ({"stances": ["razor-fangs"], "weapon": "club"}, 9, 12),
        ({"stances": ["crane-stance"], "weapon": "club"}, 12, 12),
        ({"stances": ["wily-stupor", "razor-fangs"], "hits_lost": 2}, 7, 14),
        ({"stances": ["wily-stupor"], "hits_lost": 4}, 5, 15),
    ],
)
def test_each_stance(inputs, value, dodge):
    facts = roll_action("stance", [], body=5, mind=8, own_dodge=12, **inputs).facts
    assert facts == {"damage_value": value, "defense": dodge, "shots": 0}


@pytest.mark.parametrize(
    ("inputs", "dice", "fact", "value"),
    [
        ({"schtick": "storm-of-the-tiger", "mind": 8, "dodging": True}, EVEN, "damage", 5 + 4 + 8),
        ({"schtick": "healing-chi", "friend_body": 6, "hits_lost": 5}, [], "hits", 4),
        ({"schtick": "healing-chi", "friend_body": 6, "hits_lost": 1}, [], "hits", 6),
        ({"schtick": "guts", "body": 5, "hits_lost": 5}, [], "hits", 2),
        ({"schtick": "escalation", "escalation": 2}, [], "skill_bonus", 3),
    ],
)
def test_each_limit_break_spends_focus_and_no_shots(inputs, dice, fact, value):
    facts = roll_action("limit-break", dice, **inputs).facts
    assert (facts[fact], facts["focused"], facts["shots"]) == (value, False, 0)


@pytest.mark.parametrize("counter", [0, 8])
def test_a_limit_break_at_any_time_takes_all_the_shots_left_and_can_be_dodged(counter):
    result = roll_action(
        "limit-break", timing="mid-round", counter=counter, dodging=True, rulings=ANY_TIME
    )
    assert (result.outcome, result.facts["shots"], result.facts["counter"]) == ("miss", counter, 0)


@pytest.mark.parametrize(
    ("action", "inputs", "reason"),
    [
        ("attack", {"counter": 0}, "out of shots"),
        ("attack", {"move": 6, "distance": 8}, "within 7 m"),
        ("attack", {"weapon": "cavalry-pistol", "distance": 76}, "carries 75 m"),
        ("attack", {"target_hits_lost": 8}, "already knocked out"),
        ("basic-action", {"schtick": "flying-strike", "distance": 4}, "leap of 5 m"),
        ("basic-action", {"schtick": "flying-strike", "move": 4}, "leap of 5 m"),
        ("basic-action", {"schtick": "cool-steel", "gun_fired": True}, "not been fired"),
        ("basic-action", {"schtick": "cool-steel", "weapon": "club"}, "needs a gun"),
        ("dodge", {"trigger": "reflex"}, "cannot trigger another"),
        ("dodge", {"trigger": "limit-break"}, "Between rounds"),
        ("dodge", {"counter": 0}, "no shot left"),
        ("dodge", {"exposed": True}, "all out"),
        ("reflex-action", {"trigger": "reflex"}, "cannot trigger another"),
        ("reflex-action", {"weapon": "unarmed"}, "melee weapon"),
        (
            "reflex-action",
            {"schtick": "carnival-of-carnage", "trigger": "reflex"},
            "cannot trigger",
        ),
        ("reflex-action", {"schtick": "carnival-of-carnage", "target_role": "henchman"}, "unnamed"),
        ("focus-action", {"focused": True}, "focused already"),
        ("finishing-action", {"knocked_out": False}, "needs a knock-out"),
        ("finishing-action", {"trigger": "reflex"}, "cannot trigger another"),
        ("finishing-action", {"living": False}, "living foe"),
        ("finishing-action", {"schtick": "point-blockage", "unarmed": False}, "bare hands"),
        ("stance", {"timing": "mid-round"}, "initiative has already been rolled"),
        ("stance", {"stances": ["razor-fangs", "crane-stance"]}, "both boost damage"),
        (
            "stance",
            {"stances": "razor-fangs,wily-stupor", "rulings": {"stances": "one"}},
            "Only one",
        ),
        ("limit-break", {"focused": False}, "needs focus"),
        ("limit-break", {"timing": "mid-round"}, "between rounds"),
        ("limit-break", {"schtick": "guts", "hits_lost": 5, "setback": True}, "Damage Setback"),
        ("limit-break", {"schtick": "healing-chi", "hits_lost": 0}, "lost no Hits"),
        ("limit-break", {"schtick": "escalation", "escalation": 3}, "no higher"),
    ],
)
def test_refusals(action, inputs, reason):
    with pytest.raises(rulebook.RefusedError, match=reason):
        rulebook.odds(f"heroic-action/{action}", **inputs)


@pytest.mark.parametrize(
    "action", ["basic-action", "reflex-action", "focus-action", "finishing-action", "limit-break"]
)
def test_each_kind_has_two_schticks_that_run_at_once_and_are_credited(action):
    schticks = rulebook.inputs(f"heroic-action/{action}")["schtick"].options
    assert len(schticks) >= 2
    for key, name in schticks.items():
        result = rulebook.roll(f"heroic-action/{action}", schtick=key, seed=1)
        assert any(name in step.text and step.basis == "companion" for step in result.steps)
