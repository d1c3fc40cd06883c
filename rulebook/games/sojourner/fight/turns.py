"""Turn order, the expiry of effects at turn boundaries, and the end of a fight."""

from collections.abc import Collection, Container, Iterable, Mapping

from rulebook.authoring import SIDES, Side, format_list
from rulebook.games.sojourner.fight.errata import (
    BONDS_APPLY_TO_MOUNTS,
    BONDS_LAST,
    DEFEAT_ENDS_EFFECTS,
    MOUNT_SHARES_RIDER_TURN,
)
from rulebook.games.sojourner.fight.state import FightState
from rulebook.games.sojourner.mechanics.creature import Creature, Deadline, Square


def list_unit_members(state: FightState, side: Side) -> list[Creature]:
    """Return the undefeated creatures of `side`, excluding mounts."""
    return [c for c in state.fighters if c.side == side and not c.steed and not c.defeated]


def list_waiting_names(state: FightState) -> list[str]:
    """Return the names of the current unit's members that have not acted this round."""
    for side in SIDES[::-1] if state.first == SIDES[1] else SIDES:
        if names := [c.name for c in list_unit_members(state, side) if c.name not in state.done]:
            return names
    return []


def begin_turn(state: FightState) -> FightState:
    """Return `state` with the active creature's turn started.

    Until that creature makes a move, another member of its unit may act instead.
    """
    if state.active is None:
        return state
    if not (creature := state[state.active]).acting:
        state = _cross_turn_boundary(state, [state.active])
    return begin_mount_turn(state) if creature.riding else state


def begin_mount_turn(state: FightState) -> FightState:
    """Begin the turn of the acting creature's mount, unless it has had one in this round."""
    rider = state[state.active] if state.active else None
    mount = rider.riding if rider and rider.acting else None
    if mount is None or mount in state.done or state[mount].acting:
        return state
    return _cross_turn_boundary(state, [mount])


def start_round(state: FightState, revision: int) -> FightState:
    creatures = tuple([c._replace(spent=frozenset()) if c.spent else c for c in state.fighters])
    state = state._replace(fighters=creatures, done=frozenset())
    if not MOUNT_SHARES_RIDER_TURN.applies_to(revision):
        state = _cross_turn_boundary(
            state, [creature.name for creature in creatures if creature.steed]
        )
    return state._replace(active=list_waiting_names(state)[0])


def end_turn(state: FightState, revision: int) -> FightState:
    name = str(state.active)
    state = begin_turn(state)
    if not BONDS_LAST.applies_to(revision):
        state = _expire_bonds(state, [name])
    shares_turn = MOUNT_SHARES_RIDER_TURN.applies_to(revision)
    ending_names = {
        name,
        *[c.name for c in state.fighters if shares_turn and c.steed and c.acting],
    }
    done = state.done | ending_names
    state = _cross_turn_boundary(state, ending_names)._replace(done=done, swing=None)
    side = state[name].side
    unit_is_done = state.done.issuperset([c.name for c in list_unit_members(state, side)])
    if unit_is_done and DEFEAT_ENDS_EFFECTS.applies_to(revision):
        unit = [creature for creature in state.fighters if creature.side == side]
        skipped = [c for c in unit if c.defeated or (c.steed and shares_turn)]
        state = _skip_turns(state, skipped, revision)
    if names := list_waiting_names(state):
        return state._replace(active=names[0])
    state = _skip_turns(state, state.fighters, revision)
    return start_round(state._replace(round=state.round + 1), revision)


def get_winner(state: FightState, morale: bool) -> Side | None:
    heroes, foes = list_unit_members(state, "heroes"), list_unit_members(state, "foes")
    if not heroes:
        return "foes" if foes else None
    return "heroes" if not foes or (morale and all(foe.exhausted for foe in foes)) else None


def describe_ending(state: FightState, morale: bool, max_round_count: int) -> str | None:
    heroes, foes = list_unit_members(state, "heroes"), list_unit_members(state, "foes")
    if not heroes or not foes:
        return f"The {'foes' if heroes else 'heroes'} are all defeated."
    if morale and all(foe.exhausted for foe in foes):
        verb = "surrender" if foes[1:] else "surrenders"
        return f"With no fight left in them, {format_list(foe.name for foe in foes)} {verb}."
    if state.round > max_round_count:
        return f"After {max_round_count} rounds, both sides call it off."
    return None


def _skip_turns(state: FightState, creatures: Iterable[Creature], revision: int) -> FightState:
    """Skip the turn of each of `creatures` (mounts or defeated) not yet done this round."""
    idle = [creature for creature in creatures if creature.name not in state.done]
    if not idle:
        return state
    names = [creature.name for creature in idle]
    state = _cross_turn_boundary(state, [creature.name for creature in idle if not creature.acting])
    lapsing = [c.name for c in idle if c.defeated or not BONDS_APPLY_TO_MOUNTS.applies_to(revision)]
    return _cross_turn_boundary(_expire_bonds(state, lapsing), names)._replace(
        done=state.done.union(names)
    )


def _expire_bonds(state: FightState, names: Container[str]) -> FightState:
    """Remove the unmet bonds of `names`. A bond on a spent slot remains for the next turn."""
    bound = (c for c in state.fighters if c.bonds and c.name in names)
    return state.replace_fighters(
        *(c._replace(bonds=tuple(bond for bond in c.bonds if bond.slot in c.spent)) for c in bound)
    )


def _cross_turn_boundary(state: FightState, names: Collection[str]) -> FightState:
    """Start or end the turn of each of `names`, and remove the effects that then expire."""
    if not names:
        return state
    creatures = [_toggle_turn(c, state.foul) if c.name in names else c for c in state.fighters]
    for index, creature in enumerate(creatures):
        if creature.grants or creature.banter:
            creatures[index] = _remove_expired(creature, {c.name: c.beat for c in creatures})
    return state._replace(fighters=tuple(creatures))


def _remove_expired(creature: Creature, beats: Mapping[str, int]) -> Creature:
    def is_unexpired(until: Deadline | None) -> bool:
        return until is None or beats[until.name] < until.beat

    grants = tuple([grant for grant in creature.grants if is_unexpired(grant.until)])
    return creature._replace(
        grants=grants, banter=creature.banter if is_unexpired(creature.banter) else None
    )


def _toggle_turn(creature: Creature, toxic_squares: frozenset[Square]) -> Creature:
    if creature.acting:
        return creature._replace(beat=creature.beat + 1)
    is_in_toxin = creature.square in toxic_squares and not creature.aloft
    return creature._replace(
        beat=creature.beat + 1,
        readied=None,
        holding_ground=False,
        in_cover=False,
        sheltered=False,
        cover=frozenset(),
        breathless=False,
        suffocating=is_in_toxin and (creature.breathless or creature.suffocating),
    )
