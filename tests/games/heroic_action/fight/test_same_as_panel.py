"""Every action has the same cost, legality and result in a fight as on its panel."""

from dataclasses import dataclass, field

import pytest

import rulebook
from tests.games.heroic_action.casts import (
    ANN,
    BOB,
    CAT,
    HIT,
    MISS,
    SIX,
    add_schticks,
    start_countdown,
    start_fight,
)
from tests.support import get_closed_reason

DATA = rulebook.load().get_game("heroic-action").data
DUEL = {"target_body": 5, "target_armor": "none", "weapon": "unarmed", "move": 5, "reflexes": 9}
GUN = {"weapon": "dueling-pistol"}
FACE_SEQUENCES = [HIT, MISS, SIX, [3, 3], [6, 6, 2, 1]]
ATTACK_FACTS = ("hit", "margin", "damage", "hits", "setback")


@dataclass
class Case:
    """Ann makes `move` in a fight, on shot 10, against a foe. The panel gets `inputs`."""

    action: str
    move: str
    sheet: dict = field(default_factory=dict)
    inputs: dict = field(default_factory=dict)


def roll_on_panel(case, dice, **inputs):
    schtick = {"schtick": case.move} if case.move in DATA.schticks else {}
    given = schtick | inputs | case.sheet | case.inputs
    return rulebook.roll(f"heroic-action/{case.action}", dice=dice, **given)


def build_ann(case, **values):
    return add_schticks(ANN, *{case.move} & DATA.schticks.keys(), **case.sheet, **values)


def select_facts(result, names=ATTACK_FACTS):
    return {name: result.facts.get(name) for name in names}


def parametrize_cases(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.move)


ATTACKS = [
    Case("attack", "attack", {"weapon": "club"}),
    Case("attack", "attack", GUN),
    Case("basic-action", "cool-steel", GUN),
    *(
        Case("basic-action", key)
        for key in ("claw-of-the-tiger", "flying-strike", "eyes-of-the-tiger", "all-out-attack")
    ),
]
GUARDS = [Case("dodge", "dodge"), Case("reflex-action", "block", {"weapon": "club"})]
FIRST_STRIKE = Case("reflex-action", "carnival-of-carnage", GUN, {"target_role": "minion"})
FOCUSING = [Case("focus-action", "flux-focus"), Case("focus-action", "hard-lessons")]
FINISHERS = [Case("finishing-action", "shadowfist"), Case("finishing-action", "point-blockage")]
STANCES = [Case("stance", key) for key in ("razor-fangs", "crane-stance", "wily-stupor")]
STORM = Case("limit-break", "storm-of-the-tiger", {"mind": 7})
BOOSTS = [Case("limit-break", key) for key in ("guts", "healing-chi", "escalation")]
RUN, INITIATIVE = Case("full-move", "full-move"), Case("initiative", "initiative")


def test_no_action_or_schtick_is_left_out():
    cases = [*ATTACKS, *GUARDS, FIRST_STRIKE, *FOCUSING, *FINISHERS, *STANCES, STORM, *BOOSTS]
    cases += [RUN, INITIATIVE]
    assert {case.action for case in cases} == DATA.actions.keys()
    assert {case.move for case in cases} >= DATA.schticks.keys()


@parametrize_cases(ATTACKS)
@pytest.mark.parametrize("distance", [1, 5, 7, 20])
def test_an_attack(case, distance):
    fight = start_countdown((build_ann(case), 10), ({**BOB, "spot": distance}, 2))
    inputs = DUEL | {"distance": distance}
    if get_closed_reason(fight, case.move):
        with pytest.raises(rulebook.RefusedError):
            roll_on_panel(case, HIT, **inputs)
        return
    for dice in FACE_SEQUENCES:
        for answer in ("pass", "dodge"):
            after = fight.apply(case.move).apply(answer, dice=dice)
            result = roll_on_panel(case, dice, dodging=answer == "dodge", **inputs)
            assert (after.result.outcome, select_facts(after.result)) == (
                result.outcome,
                select_facts(result),
            )
            assert after.state["Ann"].counter == result.facts["counter"]


@parametrize_cases(GUARDS)
@pytest.mark.parametrize("dice", FACE_SEQUENCES)
def test_a_guard(case, dice):
    after = (
        start_countdown((build_ann(case), 7), (BOB, 10)).apply("attack").apply(case.move, dice=dice)
    )
    result = roll_on_panel(case, dice)
    assert after.result.facts["margin"] == result.facts["margin"]
    assert after.state["Ann"].counter == result.facts["counter"]


def test_a_block_without_a_weapon():
    case = Case("reflex-action", "block", {"weapon": "unarmed"})
    with pytest.raises(rulebook.RefusedError) as refusal:
        roll_on_panel(case, HIT)
    assert get_closed_reason(
        start_countdown((build_ann(case), 7), (BOB, 10)).apply("attack"), "block"
    ) == str(refusal.value)


@pytest.mark.parametrize("dice", FACE_SEQUENCES)
def test_a_first_strike(dice):
    case = FIRST_STRIKE
    after = (
        start_countdown((build_ann(case), 10), (CAT, 12))
        .apply("attack")
        .apply(case.move, dice=dice)
    )
    result = roll_on_panel(case, dice, counter=10, **DUEL)
    assert (after.result.outcome, select_facts(after.result)) == (
        result.outcome,
        select_facts(result),
    )
    assert after.result.outcome == "knock-out" or after.state["Ann"].counter == 9
    assert result.facts["counter"] == 9


@parametrize_cases(FOCUSING)
@pytest.mark.parametrize("cost", ["reflex", "basic"])
@pytest.mark.parametrize("dice", FACE_SEQUENCES)
def test_focusing(case, cost, dice):
    rulings = {"focus-cost": cost}
    fight = start_countdown(
        (build_ann(case), 10), ({**BOB, "armor": "full-plate"}, 2), rulings=rulings
    )
    fight = fight.apply("attack").apply("pass", dice=dice)
    hero = (fight if get_closed_reason(fight, case.move) else fight.apply(case.move)).state["Ann"]
    result = roll_on_panel(case, dice, rulings=rulings, **DUEL | {"target_armor": "full-plate"})
    assert (hero.focused, hero.counter) == (result.facts["focused"], result.facts["counter"])


@parametrize_cases(FINISHERS)
def test_a_finisher(case):
    fight = start_countdown((build_ann(case), 10), (CAT, 2), ({**BOB, "spot": 2}, 2))
    after, result = (
        fight.apply("attack").apply("pass", dice=HIT).apply(case.move),
        roll_on_panel(case, []),
    )
    assert select_facts(after.result, ("foe", "focused")) == select_facts(
        result, ("foe", "focused")
    )
    assert after.state["Ann"].counter == result.facts["counter"]


@parametrize_cases(STANCES)
def test_a_stance(case):
    fight = start_fight(build_ann(case, mind=8, reflexes=9), BOB).apply(case.move)
    fight = fight.apply("gm:set-hits", fighter="Ann", value=3).apply("initiative", dice=[1, 1])
    fight = fight.apply("attack").apply("pass", dice=[3, 3])
    result = rulebook.roll("heroic-action/stance", stances=[case.move])
    assert fight.result.facts["damage"] == result.facts["damage_value"]
    margin = fight.apply("attack").apply("pass", dice=[3, 3]).result.facts["margin"]
    assert BOB["melee"] - margin == result.facts["defense"]


@pytest.mark.parametrize("dice", FACE_SEQUENCES)
def test_a_limit_break_that_attacks(dice):
    after = start_fight(build_ann(STORM, focused=True), BOB).apply(STORM.move, dice=dice)
    result = roll_on_panel(STORM, dice, **DUEL)
    assert (after.result.outcome, select_facts(after.result)) == (
        result.outcome,
        select_facts(result),
    )
    assert after.state["Ann"].focused is result.facts["focused"]


@parametrize_cases(BOOSTS)
def test_a_limit_break_that_heals_or_escalates(case):
    hero = add_schticks(ANN, case.move, "storm-of-the-tiger", focused=True)
    fight = start_fight(hero, {**ANN, "name": "Pip", "body": 6, "spot": 1}, BOB)
    fight = fight.apply("gm:set-hits", fighter="Ann", value=1)
    after = fight.apply("gm:set-hits", fighter="Pip", value=2).apply(case.move)
    names = ("hits", "skill_bonus", "focused")
    assert select_facts(after.result, names) == select_facts(roll_on_panel(case, []), names)


def test_a_full_move():
    after = start_countdown((ANN, 10), ({**BOB, "spot": 20}, 2)).apply("full-move")
    result = roll_on_panel(RUN, [], move=5)
    hero = after.state["Ann"]
    assert (hero.spot, hero.counter) == (result.facts["meters"], result.facts["counter"])


@pytest.mark.parametrize("face", range(1, 7))
def test_initiative(face):
    after = start_fight(ANN, BOB).apply("initiative", dice=[face, 3])
    result = roll_on_panel(INITIATIVE, [face], rival_reflexes=7)
    assert after.state["Ann"].counter == result.facts["initiative"]
    assert (after.actor == "Ann") == (result.outcome == "first")
