from random import Random

import pytest

import rulebook
from tests.games.heroic_action.casts import (
    ANN,
    ANY_TIME,
    BOB,
    CAT,
    HIT,
    MISS,
    SCENE,
    SIX,
    add_schticks,
    start_countdown,
    start_fight,
)
from tests.support import get_closed_reason, join_steps


def finish_round(fight):
    """Play Full Moves until the round ends. Return the fight and each fighter's shots."""
    shots = {fighter.name: [] for fighter in fight.cast}
    while fight.state.mid_round:
        shots[fight.actor].append(fight.state.shot)
        fight = fight.apply("full-move")
    return fight, shots


def test_initiative_ten_acts_on_every_third_shot_and_is_rolled_again():
    fight, shots = finish_round(start_countdown((ANN, 10), (BOB, 6)))
    assert shots == {"Ann": [10, 7, 4, 1], "Bob": [6, 3]}
    assert (fight.actor, fight.state.round) == ("GM", 2)
    fight = fight.apply("initiative", dice=[1, 6])
    assert (fight.actor, fight.state.shot) == ("Bob", 11)


def test_one_dodge_on_shot_nine_costs_an_action():
    fight = start_countdown((ANN, 10), (BOB, 9)).apply("full-move")
    fight = fight.apply("attack").apply("dodge", dice=[5, 3])
    assert fight.result.outcome == "miss"
    assert finish_round(fight)[1]["Ann"] == [6, 3]


def test_ties_go_to_player_characters_then_reflexes_then_the_list():
    cast = (
        {**CAT, "reflexes": 6},
        {**ANN, "name": "Ally", "player": False, "reflexes": 6},
        {**BOB, "reflexes": 7},
        {**ANN, "reflexes": 5},
    )
    fight = start_fight(*cast).apply("initiative", dice=[2, 2, 1, 3])
    for actor, why in [("Ann", "player character"), ("Bob", "7 beats 6"), ("Cat", "listed first")]:
        assert (fight.actor, fight.state.shot) == (actor, 8)
        assert why in fight.why
        fight = fight.apply("wait")


def test_a_dodge_meets_every_attack_on_its_shot_and_no_later_one():
    fight = start_countdown((ANN, 8), (BOB, 10), (CAT, 10)).apply("attack").apply("dodge", dice=HIT)
    fight = fight.apply("attack", dice=HIT)
    assert fight.result.facts["margin"] == 0
    fight = fight.apply("wait").apply("attack").apply("pass", dice=HIT)
    assert fight.result.facts["margin"] == 3


def test_a_dodge_on_your_own_shot_delays_you():
    fight = start_countdown((ANN, 8), (BOB, 8)).apply("attack").apply("dodge", dice=MISS)
    assert (fight.actor, fight.state.shot) == ("Bob", 7)


def test_nobody_is_asked_for_a_reflex_without_a_shot():
    fight = start_countdown((ANN, 2), (BOB, 2)).apply("full-move").apply("attack", dice=HIT)
    assert fight.result.outcome == "wound"


def test_block_replaces_a_dodge_rather_than_adding_to_it():
    ann = add_schticks(ANN, "block", weapon="club")
    fight = (
        start_countdown((ann, 8), (BOB, 10), (CAT, 10)).apply("attack").apply("dodge", dice=MISS)
    )
    fight = fight.apply("attack")
    assert "only the best" in get_closed_reason(fight, "dodge")
    assert fight.apply("block", dice=HIT).result.facts["margin"] == 3 - 5


def start_carnival_fight():
    ann = add_schticks(
        ANN, "carnival-of-carnage", "shadowfist", "flux-focus", weapon="dueling-pistol"
    )
    return start_countdown((ann, 5), (BOB, 4), (CAT, 9)).apply("attack")


def test_a_reflex_comes_first_and_triggers_no_dodge_finisher_or_focus():
    fight = start_carnival_fight().apply("carnival-of-carnage", dice=SIX)
    assert fight.result.outcome == "knock-out"
    assert (fight.state["Ann"].hits, fight.state["Ann"].counter) == (5, 4)
    assert fight.state.declared is None


def test_the_attack_goes_on_after_a_reflex_that_fails_to_stop_it():
    fight = start_carnival_fight().apply("carnival-of-carnage", dice=MISS)
    assert fight.actor == "Cat"
    assert "needs a trigger" in get_closed_reason(fight, "dodge")
    fight = fight.apply("roll-attack", dice=HIT)
    assert (fight.state["Ann"].hits, fight.state["Cat"].counter) == (4, 6)


def test_an_all_out_attack_bars_reflexes_until_the_next_own_shot():
    fight = start_countdown((add_schticks(ANN, "all-out-attack"), 10), (BOB, 9)).apply(
        "all-out-attack"
    )
    fight = fight.apply("pass", dice=MISS).apply("attack", dice=MISS)
    fight = fight.apply("full-move").apply("attack")
    assert get_closed_reason(fight, "dodge") is None


def test_cool_steel_works_once():
    ann = add_schticks(ANN, "cool-steel", weapon="dueling-pistol")
    fight = start_countdown((ann, 10), (BOB, 2)).apply("cool-steel").apply("pass", dice=MISS)
    assert "not been fired" in get_closed_reason(fight, "cool-steel")


def test_melee_closes_in_and_a_far_foe_takes_a_full_move():
    fight = start_countdown((ANN, 10), ({**BOB, "spot": 16}, 2))
    assert "16 m away" in get_closed_reason(fight, "attack")
    with pytest.raises(rulebook.InputError):
        fight.apply("full-move", spot=11)
    assert fight.apply("full-move", spot=10).apply("attack").state["Ann"].spot == 15


def test_a_finishing_action_needs_a_knock_out_and_costs_one_shot():
    fight = start_countdown((add_schticks(ANN, "shadowfist"), 10), (BOB, 2), (CAT, 2))
    assert "knock-out" in get_closed_reason(fight, "shadowfist")
    assert fight.apply("attack", target="Bob").apply("pass", dice=HIT).state.declared is None
    ann = (
        fight.apply("attack", target="Cat").apply("pass", dice=HIT).apply("shadowfist").state["Ann"]
    )
    assert (ann.focused, ann.counter) == (True, 6)


def test_focus_is_gained_outlasts_harm_and_the_round_and_is_spent():
    ann = add_schticks(ANN, "flux-focus", "storm-of-the-tiger")
    fight = start_countdown((ann, 4), (BOB, 3))
    assert "needs focus" in get_closed_reason(fight, "storm-of-the-tiger")
    fight = fight.apply("attack").apply("pass", dice=SIX).apply("flux-focus")
    fight = fight.apply("attack", dice=HIT)
    assert (fight.state.round, fight.actor, fight.state["Ann"].hits) == (2, "Ann", 4)
    assert fight.apply("pass").state["Ann"].focused
    fight = fight.apply("storm-of-the-tiger", dice=HIT)
    assert (fight.result.facts["damage"], fight.state["Ann"].focused) == (5 + 5 + 3, False)


def test_eyes_of_the_tiger_break_focus():
    fight = start_countdown(
        (add_schticks(ANN, "eyes-of-the-tiger"), 9), ({**BOB, "focused": True}, 2)
    )
    assert not fight.apply("eyes-of-the-tiger").apply("pass", dice=HIT).state["Bob"].focused


def test_limit_breaks_go_heroes_first_then_come_stances_then_initiative():
    ready = ("escalation", "razor-fangs")
    bob = add_schticks(BOB, *ready, focused=True, reflexes=12, player=True)
    fight = start_fight(bob, add_schticks(ANN, *ready, focused=True))
    actors = []
    for move in ("escalation", "escalation", "razor-fangs", "razor-fangs"):
        actors.append(fight.actor)
        fight = fight.apply(move)
    assert (*actors, fight.actor) == ("Ann", "Bob", "Bob", "Ann", "GM")


def test_a_stance_lasts_one_round_and_cannot_be_taken_in_it():
    fight = start_fight(add_schticks(ANN, "razor-fangs", "crane-stance"), {**BOB, "reflexes": 1})
    fight = fight.apply("razor-fangs").apply("initiative", dice=[1, 1])
    assert "already been rolled" in get_closed_reason(fight, "crane-stance")
    fight = fight.apply("attack").apply("pass", dice=HIT)
    assert fight.result.facts["damage"] == 5 + 2 + 3
    assert finish_round(fight)[0].state["Ann"].stances == ()


def test_the_timing_of_a_limit_break_is_a_switch():
    starts = (add_schticks(ANN, "storm-of-the-tiger", focused=True), 8), (BOB, 5)
    assert "between rounds" in get_closed_reason(start_countdown(*starts), "storm-of-the-tiger")
    fight = (
        start_countdown(*starts, rulings=ANY_TIME)
        .apply("storm-of-the-tiger")
        .apply("dodge", dice=HIT)
    )
    assert (fight.result.facts["margin"], fight.state["Ann"].counter) == (0, 0)


def test_at_any_time_means_out_of_turn_and_out_of_shots_too():
    fight = start_countdown(
        (add_schticks(ANN, "escalation", focused=True), 3), (BOB, 3), rulings=ANY_TIME
    )
    fight = fight.apply("full-move")
    (option,) = (option for option in fight.options() if option.who == "Ann")
    fight = fight.apply(option)
    assert (fight.actor, fight.log[-1].actor, fight.state["Ann"].escalation) == ("Bob", "Ann", 1)


def start_interrupt_fight(attacker):
    ann = add_schticks(ANN, "storm-of-the-tiger", "escalation", focused=True)
    return start_countdown((ann, 5), (attacker, 9), ({**BOB, "name": "Dan"}, 2), rulings=ANY_TIME)


def test_a_limit_break_interrupts_a_declared_attack_which_then_resumes():
    fight = (
        start_interrupt_fight(BOB)
        .apply("attack")
        .apply("escalation")
        .apply("roll-attack", dice=HIT)
    )
    assert fight.result.facts["margin"] == 3 - 1
    assert (fight.state["Ann"].counter, fight.state["Bob"].counter) == (0, 6)


def test_an_interrupting_limit_break_can_be_dodged():
    fight = (
        start_interrupt_fight(BOB)
        .apply("attack")
        .apply("storm-of-the-tiger")
        .apply("dodge", dice=[2, 1])
    )
    assert fight.result.outcome == "miss"
    fight = fight.apply("roll-attack", dice=HIT)
    assert (fight.state["Ann"].hits, fight.state["Bob"].counter) == (4, 9 - 1 - 3)


def test_an_attacker_knocked_out_by_a_limit_break_loses_the_attack():
    fight = (
        start_interrupt_fight(CAT)
        .apply("attack")
        .apply("storm-of-the-tiger")
        .apply("pass", dice=HIT)
    )
    assert "is lost" in join_steps(fight.result)
    assert (fight.actor, fight.state.declared, fight.state["Ann"].hits) == ("Dan", None, 5)


def test_a_limit_break_may_interrupt_with_no_shots_left():
    ann = add_schticks(ANN, "escalation", focused=True)
    fight = start_countdown((ann, 3), (BOB, 3), rulings=ANY_TIME).apply("full-move").apply("attack")
    assert "no shot left" in get_closed_reason(fight, "dodge")
    assert get_closed_reason(fight, "escalation") is None


def knock_out_guts_user(dice):
    gutsy = add_schticks(CAT, "guts", focused=True)
    fight = start_countdown((add_schticks(ANN, "point-blockage"), 9), (gutsy, 2))
    return fight.apply("attack").apply("pass", dice=dice)


def test_guts_gets_the_last_foe_back_up_between_rounds():
    fight = knock_out_guts_user(HIT).apply("pass")
    assert (fight.state.round, fight.actor) == (2, "Cat")
    assert fight.apply("guts").state["Cat"].standing
    assert fight.apply("pass").over


def test_paralysis_or_a_damage_setback_prevents_guts():
    assert knock_out_guts_user(HIT).apply("point-blockage").over
    assert "heroes win" in knock_out_guts_user([6, 5, 1]).apply("pass").why


def test_healing_chi_wakes_a_friend():
    friend = {**CAT, "name": "Pip", "side": "heroes", "spot": 4}
    fight = start_countdown(
        (add_schticks(ANN, "healing-chi", focused=True), 2), (friend, 2), (BOB, 3)
    )
    fight = fight.apply("attack", target="Pip").apply("pass", dice=HIT).apply("full-move")
    assert fight.apply("healing-chi").state["Pip"].standing


def test_an_out_of_range_position_is_refused_and_a_newcomer_gets_a_free_one():
    with pytest.raises(rulebook.RefusedError, match="ends at 20 m"):
        start_fight(ANN, {**BOB, "spot": 21})
    fight = start_fight(ANN, BOB)
    assert fight.rules.assign_start_position(fight.cast[0], fight.cast).spot == 2


def test_every_action_comes_up_on_the_rooftop():
    used = set()
    for seed in range(8):
        fight = rulebook.play(SCENE, seed=seed)
        while not fight.over:
            fight = fight.apply(fight.spar())
            used.add(fight.result.action)
    assert used >= {action.id for action in rulebook.actions("heroic-action")}


@pytest.mark.parametrize("seed", range(12))
def test_the_count_never_increases_in_random_play(seed):
    rng = Random(seed)
    game = rulebook.load().get_game("heroic-action")
    cast = [
        {
            "character": key,
            "schticks": rng.sample(list(game.data.schticks), 9),
            "focused": rng.random() < 0.5,
            "spot": rng.randrange(12),
        }
        for key in game.data.characters
    ]
    rulings = {name: rng.choice(list(pick.options)) for name, pick in game.switches.items()}
    fight = rulebook.play(SCENE, cast=cast, rulings=rulings, seed=seed)
    while not fight.over and len(fight.log) < 200:
        before = fight.state
        fight = fight.apply(rng.choice([o for o in fight.options() if o.closed is None]))
        state = fight.state
        if before.mid_round and state.mid_round:
            assert 1 <= state.shot <= before.shot
            assert all(f.counter <= before[f.name].counter for f in state.fighters)
        for fighter in state.fighters:
            assert 0 <= fighter.counter <= (state.shot if fighter.standing else 0)
            assert 0 <= fighter.hits <= fighter.max_hits
            assert 0 <= fighter.spot <= fight.scene.length


@pytest.mark.parametrize(("start", "price"), [(7, "an action"), (8, "only time")])
def test_a_dodge_says_what_it_will_cost(start, price):
    fight = start_countdown((ANN, start), (BOB, 10)).apply("attack")
    assert price in next(option.help for option in fight.options() if option.id == "dodge")


def test_a_limit_break_is_named_and_a_knock_out_between_rounds_says_why_no_finisher_follows():
    ann = add_schticks(ANN, "storm-of-the-tiger", "shadowfist", "razor-fangs", focused=True)
    fight = start_fight(ann, CAT, {**BOB, "spot": 2}).apply("storm-of-the-tiger", dice=HIT)
    assert "Limit Break Storm of the Tiger. Ann knocks out Cat" in fight.result.text
    assert "no-shots" in {step.ruling for step in fight.result.steps}
    assert "Between rounds nobody has a shot" in get_closed_reason(fight, "shadowfist")


def test_a_limit_break_that_knocks_out_in_mid_round_earns_a_finisher():
    ann = add_schticks(ANN, "storm-of-the-tiger", "shadowfist", focused=True)
    fight = start_countdown((ann, 9), (CAT, 2), ({**BOB, "spot": 2}, 2), rulings=ANY_TIME)
    fight = fight.apply("storm-of-the-tiger").apply("pass", dice=HIT).apply("shadowfist")
    assert (fight.state["Ann"].focused, fight.state["Ann"].counter) == (True, 0)


def test_somebody_in_a_stock_scene_knows_each_schtick():
    known = {key for sheet in rulebook.play(SCENE).cast for key in sheet.schticks}
    assert known == set(rulebook.load().get_game("heroic-action").data.schticks)


def test_the_first_fight_is_short_and_either_side_can_win():
    decisions, winners = [], []
    for seed in range(40):
        fight = rulebook.play("heroic-action/first-fight", seed=seed)
        while not fight.over:
            fight = fight.apply(fight.spar())
        decisions.append(sum(fight.side_of(entry.actor) != "foes" for entry in fight.log))
        winners.append(fight.winner)
    assert 8 <= sorted(decisions)[20] <= 15
    assert 10 <= winners.count("heroes") <= 30
