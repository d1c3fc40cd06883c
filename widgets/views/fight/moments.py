"""The positions that My turn shows: the player's turn, a foe's attack, and the end of the round."""

from dataclasses import replace

from rulebook.errors import RefusedError
from rulebook.fight.fight import Fight
from rulebook.game.moves import Move
from widgets.views.editor.edits import list_fighters

OWN_TURN, REACTIONS, BETWEEN_ROUNDS = "turn", "reactions", "between-rounds"
IDLE_MOVES = ("end-turn", "wait", "pass")
SEED = 1

_MAX_IDLE_MOVE_COUNT = 100
_MAX_EXAMPLE_MOVE_COUNT = 30


def list_tabs(*, has_reactions: bool, has_interlude: bool) -> dict[str, str]:
    """Return the label of each available moment, by its id."""
    return (
        {OWN_TURN: "My turn"}
        | ({REACTIONS: "Reactions"} if has_reactions else {})
        | ({BETWEEN_ROUNDS: "Between rounds"} if has_interlude else {})
    )


def build_fight(fight: Fight, moment: str) -> Fight | None:
    """Return the position of `fight` at `moment`, or `None` if the player would have no move."""
    if moment == REACTIONS:
        return _find_example_attack(fight)
    if moment == BETWEEN_ROUNDS:
        state = fight.rules.get_state_between_rounds(fight.state, list_fighters(fight)[0].name)
        if state is None:
            return None
        # The log identifies the position, so it must differ from that of `fight`.
        extra_entries = (replace(entry, state=state) for entry in fight.log[-1:])
        return replace(fight, opening=state, log=(*fight.log, *extra_entries))
    return fight


def advance_to_player(fight: Fight) -> Fight:
    player_name = list_fighters(fight)[0].name
    for _ in range(_MAX_IDLE_MOVE_COUNT):
        if fight.actor in (player_name, None):
            return fight
        fight = fight.apply(_choose_idle_move(fight, player_name), seed=SEED)
    raise RefusedError(f"{player_name} would get no turn in that situation.")


def _find_example_attack(fight: Fight) -> Fight | None:
    """Let the sparring partner play the foes, and the others idle, until the player may react."""
    player, *others = list_fighters(fight)
    foe_names = [other.name for other in others if other.side != player.side]
    meters = fight.meters.get(player.name)
    for seed in range(SEED, SEED + _MAX_EXAMPLE_MOVE_COUNT):
        if fight.over or fight.meters.get(player.name) != meters:
            break
        if fight.actor == player.name and not fight.settled:
            return fight
        is_idle = fight.actor not in foe_names and fight.settled
        fight = fight.apply(
            _choose_idle_move(fight, foe_names[0]) if is_idle else fight.spar(), seed=seed
        )
    return None


def _choose_idle_move(fight: Fight, next_name: str) -> Move:
    """Return the actor's move that does the least, so that the fighter `next_name` may act."""
    open_ids = {option.id for option in fight.options() if option.closed is None}
    idle = next((Move(key) for key in IDLE_MOVES if key in open_ids), None)
    return idle or fight.rules.get_yield_move(fight.state, next_name) or fight.spar()
