"""Scripted strategies for the hero of each `course-fight`, and a loop that plays them.

A strategy maps a state to candidate moves, best first. If none is open, the sparring partner moves.
"""

from functools import partial
from random import Random

import rulebook
from rulebook.engine.dice_source import DiceSource
from rulebook.engine.forecasting import QuietTable
from rulebook.fight.coaching.position import read_params
from rulebook.game.moves import Move, OpenOptions


def play_fight(fight, strategy, seed):
    """Return whether the hero wins against the normal sparring partner."""
    rules, state, hero = fight.rules, fight.opening, fight.cast[0].name
    dice_source = DiceSource(rng=Random(seed))
    while (turn := rules.get_turn(state)).actor:
        options = OpenOptions(rules, state, turn.actor)
        candidates = strategy(state) if turn.actor == hero else ()
        moves = (Move(each) if isinstance(each, str) else each for each in candidates)
        move = next((each for each in moves if each.id in options), None)
        move = move or rules.policy.choose_move(state, options)
        move = Move(move.id, read_params(options[move.id].params, move.params))
        answer_choice = partial(rules.policy.choose_option, state)
        table = QuietTable(rules.data, rules.rulings, dice_source, answer_choice)
        state, _ = rules.apply(state, move, table)
    return turn.winner == "heroes"


def compute_win_rate(game_id, strategy, seeds):
    fight = rulebook.play(f"{game_id}/course-fight")
    return sum(play_fight(fight, strategy, seed) for seed in seeds) / len(seeds)


def list_fatewalker_plan_moves(state):
    if state.incoming:
        _, success_count = state.incoming[0]
        return ["block"] * (success_count >= 2) + ["no-reaction"]
    return ["martial-strike", "let-pass", "hold-action"]


def list_fatewalker_repeat_moves(attack, defences, state):
    approach = ["continue-movement", "keep-moving", Move("begin-movement", {"toward": "Jory"})]
    return defences if state.incoming else [attack, *approach]


def is_adjacent(state):
    hero, foe = state.fighters
    return hero.at.measure_distance(foe.at) <= 2


def list_gempunks_plan_moves(state):
    should_aim = state.turn and state.turn.actions.standard and not state.fighters[0].aimed
    actions = ["aim"] * bool(should_aim) + ["assault"] if is_adjacent(state) else ["melee-guard"]
    return ["guard-attack", "attack-again", *actions, "end-turn"]


def list_gempunks_repeat_moves(attack, approach, state):
    action = attack if is_adjacent(state) else approach
    return ["guard-attack", "attack-again", action, "end-turn"]


def list_heroic_action_plan_moves(state):
    return ["storm-of-the-tiger", "hard-lessons", "attack", "dodge", "pass"]


def list_sojourner_plan_moves(state):
    hero, foe = state.fighters
    if state.agenda:
        return ["dodge"]
    maneuvers = ["rally"] if hero.stress and "maneuver" not in hero.spent else []
    actions = [] if "action" in hero.spent else ["strike" if foe.exhausted else "feint"]
    return [*maneuvers, *actions, "end-turn"]
