"""Advances a fight to its next decision, in the countdown and between rounds."""

from rulebook.authoring import GM, Turn, format_count
from rulebook.games.heroic_action.fight.config import FightConfig
from rulebook.games.heroic_action.fight.legality import has_open_schtick
from rulebook.games.heroic_action.fight.state import FightState
from rulebook.games.heroic_action.mechanics.fighter import NO_BONUS, FighterState
from rulebook.games.heroic_action.mechanics.shots import explain_tie, sort_by_tie_break
from rulebook.games.heroic_action.schticks import Kind


def begin_round(config: FightConfig, fighters: tuple[FighterState, ...], number: int) -> FightState:
    reset_fighters = [
        f._replace(initiative=0, counter=0, stances=(), guard=NO_BONUS, exposed=False)
        for f in fighters
    ]
    heroes_first = sorted(
        sort_by_tie_break(reset_fighters), key=lambda fighter: fighter.side != "heroes"
    )
    responders = tuple([fighter.name for fighter in heroes_first])
    return advance_to_decision(
        config, FightState(tuple(reset_fighters), number, responders=responders)
    )


def advance_to_decision(config: FightConfig, state: FightState) -> FightState:
    """Advance `state` until a fighter has a decision to make."""
    if state.declared:
        return state
    if len({f.side for f in state.fighters if f.hits or f.focused}) <= 1:
        unfocused = tuple(fighter._replace(focused=False) for fighter in state.fighters)
        return state._replace(fighters=unfocused, phase="over", responders=())
    if state.mid_round:
        return _advance_countdown(config, state)
    if state.phase == "limit-breaks":
        state = skip_responders(config, state, "limit-break")
        if state.responders:
            return state
        state = state._replace(phase="stances", responders=tuple(f.name for f in state.fighters))
    state = skip_responders(config, state, "stance")
    return state if state.responders else state._replace(phase="initiative")


def skip_responders(config: FightConfig, state: FightState, *kinds: Kind) -> FightState:
    """Drop the leading responders who have no open action of `kinds`."""
    responders = state.responders
    while responders and not has_open_schtick(config, state, state[responders[0]], *kinds):
        responders = responders[1:]
    return state if responders is state.responders else state._replace(responders=responders)


def _advance_countdown(config: FightConfig, state: FightState) -> FightState:
    shot = max([fighter.counter for fighter in state.fighters])
    if not shot or len({f.side for f in state.fighters if f.hits}) == 1:
        return begin_round(config, state.fighters, state.round + 1)
    if shot == state.shot:
        return state
    lapsed = [
        f._replace(guard=NO_BONUS, exposed=f.exposed and f.counter < shot)
        for f in state.fighters
        if f.guard.amount or f.exposed
    ]
    return state.replace_fighters(*lapsed, shot=shot)


def get_actor(config: FightConfig, state: FightState) -> str | None:
    if state.phase == "over":
        return None
    return actor.name if (actor := state.actor) else GM


def get_turn(config: FightConfig, state: FightState) -> Turn:
    actor, declared = state.actor, state.declared
    if state.phase == "over":
        side = next((fighter.side for fighter in state.fighters if fighter.standing), None)
        if side is None:
            return Turn(None, f"Nobody is left standing in round {state.round}.")
        why = f"The {side} win in round {state.round}: nobody is left to oppose them."
        return Turn(None, why, side)
    if actor is None:
        return Turn(GM, f"Round {state.round} begins: everybody rolls for a starting shot.")
    if declared:
        return Turn(actor.name, _describe_response_turn(config, state, actor))
    if state.mid_round:
        first, *rest = state.queue
        tie = f" {explain_tie(first, rest[0])[1]}" if rest and rest[0].counter == state.shot else ""
        return Turn(
            actor.name,
            f"The countdown reaches {actor.mid_sentence_name} on shot {state.shot}.{tie}",
        )
    opportunity = (
        "may take a stance, for no shots, ahead of initiative"
        if state.phase == "stances"
        else "is focused, and may spend that on a Limit Break"
    )
    return Turn(actor.name, f"Before round {state.round}, {actor.mid_sentence_name} {opportunity}.")


def _describe_response_turn(config: FightConfig, state: FightState, actor: FighterState) -> str:
    declared = state.declared
    assert declared
    if declared.blow:
        return (
            f"{declared.blow.verdict.text} That is an opening for a follow-up, at a cost in shots."
        )
    if not state.responders:
        return f"{actor.name} is still standing, so the attack on {declared.target} goes ahead."
    answer = "A Limit Break may cut in"
    if has_open_schtick(config, state, actor, "reflex"):
        answer = "A reflex comes first"
    return (
        f"{declared.attacker} is about to attack {declared.target}. {answer}, and "
        f"{actor.mid_sentence_name} has {format_count(actor.counter, 'shot')} left."
    )
