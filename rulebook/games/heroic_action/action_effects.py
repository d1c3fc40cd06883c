"""The `effect` sentence of each action, built from its entry and the game's switches."""

from collections.abc import Mapping

from rulebook.authoring import Action, format_count, format_signed
from rulebook.games.heroic_action.data import HeroicAction
from rulebook.games.heroic_action.entries import Attack, Dodge, FullMove, Initiative, ShotAction


def format_effect(action: Action, data: HeroicAction, rulings: Mapping[str, str]) -> str | None:
    match action:
        case Initiative():
            interval = format_count(data.get_shot_cost("basic"), "shot")
            return (
                f"Start the round on shot Reflexes + 1d{action.sides} (our ruling), and take a "
                f"basic action every {interval} as the GM counts down."
            )
        case ShotAction():
            return _format_shot_action(action)
        case Action(rule="stance"):
            limit = "only 1" if rulings["stances"] == "one" else "several, with 1 damage boost"
            return f"Before initiative, adopt a stance schtick for 1 round; you may hold {limit}."
        case Action(rule="limit-break") if rulings["limit-break"] == "any-time":
            return (
                "Spend your focus on 1 Limit Break schtick at any time; during a round, your "
                "counter drops to 0."
            )
        case Action(rule="limit-break"):
            return "Spend your focus on 1 Limit Break schtick between rounds, for 0 shots."
    return None


def _format_shot_action(action: ShotAction) -> str | None:
    payment = f"then lower your counter by {action.shots}"
    match action:
        case Attack():
            skill = f" {format_signed(action.skill)}" if action.skill else ""
            damage = f" {format_signed(action.damage)}" if action.damage else ""
            return (
                f"Roll Melee or Shoot{skill} + 1d6 − 1d6 against Dodge; a hit deals its damage "
                f"value{damage} + the Outcome, and takes 1 Hit if that reaches Toughness."
            )
        case FullMove():
            return f"Run up to {action.multiplier} × your Move in meters, and do nothing else."
        case Dodge():
            return (
                f"Before an attack on you is rolled, get {format_signed(action.bonus)} Dodge for "
                f"the current shot, {payment}."
            )
        case Action(rule="basic-action"):
            return f"On your shot, attack, run or use a basic schtick, {payment}."
        case Action(rule="reflex-action"):
            return (
                f"Use a reflex schtick just before its trigger, {payment}; no reflex can answer it."
            )
        case Action(rule="focus-action"):
            return (
                f"At the moment that your schtick names, become focused for 1 Limit Break, "
                f"{payment}."
            )
        case Action(rule="finishing-action"):
            return f"As you knock a foe out, use 1 finishing schtick, {payment}."
    return None
