"""Helpers shared by melee attacks and shots."""

from collections.abc import Iterable

from rulebook.authoring import Control, Modifier, create_pick, format_signed
from rulebook.games.fatewalker.data import Fatewalker, Table
from rulebook.games.fatewalker.entries import Location, Mode
from rulebook.games.fatewalker.fight.context import ActorContext, MoveResult
from rulebook.games.fatewalker.fight.moves.reactions import launch_attacks
from rulebook.games.fatewalker.fight.state import FighterState, FightState
from rulebook.games.fatewalker.mechanics.dice import get_band
from rulebook.games.fatewalker.mechanics.evasion import compute_evasion_penalty
from rulebook.games.fatewalker.mechanics.exchange import Attack


def get_situation_modifiers(
    data: Fatewalker, on_the_run: bool, target: FighterState, ranged: bool
) -> tuple[Modifier, ...]:
    samples = data.tables.samples
    weave = target.rush.weave if target.rush else None
    dice = {"Attacking on the run": samples.running_attacker} if on_the_run else {}
    if ranged and target.running and weave is None:
        dice["The target is running"] = samples.running_target
    if ranged and target.prone:
        dice["The target is prone"] = samples.prone_target
    if ranged and target.cover:
        dice[f"The target has {target.cover}% cover"] = get_band(
            {0: 0, **samples.cover}, target.cover
        )
    modifiers = tuple([Modifier(label, amount, "gm-numbers") for label, amount in dice.items()])
    return (*modifiers, compute_evasion_penalty(data, weave, ranged)) if weave else modifiers


def make_attacks(
    context: ActorContext, state: FightState, table: Table, text: str, *attacks: Attack
) -> MoveResult:
    state, verdict = launch_attacks(context, state, table, *attacks)
    return state, context.create_verdict(verdict.outcome, f"{text}. {verdict.text}")


def describe_choice(choice: Location | Mode) -> str:
    damage = f", {format_signed(choice.damage)} damage" if choice.damage else ""
    return f"{choice.name}: {format_signed(choice.dice)} to hit{damage}"


def build_location_pick(locations: Iterable[tuple[str, Location]]) -> Control:
    return create_pick(
        "location", "Aimed at", "", {key: describe_choice(location) for key, location in locations}
    )
