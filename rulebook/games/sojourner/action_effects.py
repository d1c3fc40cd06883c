"""The `effect` sentence of each ability, built from its entry and the game's tables."""

from collections.abc import Mapping

from rulebook.authoring import Action, format_count, format_list, format_signed
from rulebook.games.sojourner import entries
from rulebook.games.sojourner.data import Sojourner
from rulebook.games.sojourner.entries import ResponseId, format_harm, format_skills

_TEXTS_BY_RULE = {
    "aid": "Make a roll that the GM sets, to adjust 1 named roll of a willing creature before "
    "your next turn ends.",
    "steer-mount": "Choose the 1 maneuver that your willing mount uses this turn.",
    "hold-breath": "Become breathless, unless you are already suffocating.",
    "grip": "Wield a two-handed weapon that you hold in one hand, if the other is free.",
    "drop-prone": "Become prone, on your own turn only.",
}
_RESPONSE_TEMPLATES: Mapping[ResponseId, str] = {
    "exhaust": "{} Stress",
    "be-obvious": "name their next action, or take {} Stress",
    "unveil": "reveal a secret, or else grant +{} edge",
    "fumble": "drop an item or fall",
    "expose": "+{} edge to attack them",
    "blunder": "+{} edge to defend against them",
    "flee": "move away",
    "relax": "Rally as their action",
    "disarm": "put a weapon away, or grant +{} edge",
    "rile": "come close, or grant +{} edge if adjacent",
    "thrash": "attack you, and you defend at +{} edge",
}


def format_effect(action: Action, data: Sojourner, rulings: Mapping[str, str]) -> str | None:
    match action:
        case entries.Attack():
            return _format_attack(action)
        case entries.Influence():
            return _format_influence(action, data)
        case entries.Movement():
            return _format_movement(action, data)
        case entries.Rolled():
            return _format_rolled_ability(action, data)
    return _TEXTS_BY_RULE.get(action.rule) or _format_other_ability(action)


def _format_attack(action: entries.Attack) -> str:
    edge = f" at {format_signed(action.edge)} edge" if action.edge else ""
    roll = f"Roll {format_skills(action.skills)}{edge}"
    harm = format_harm(action.stress, action.damage)
    if action.exhausted_damage:
        harm += f", or {action.exhausted_damage} Damage if they are exhausted"
    match action:
        case entries.Wrestle():
            return (
                f"{roll}{' (0 if clever)' if edge else ''} against an adjacent foe’s Defend: knock "
                f"them prone, grapple them, push them {_format_spaces(action.push)}, or make them "
                f"choose {action.squeeze} Stress or a dropped item."
            )
        case entries.Shoot():
            return (
                f"{roll} against Defend for {harm}, up to "
                f"{format_count(action.increments, 'range increment')} away: "
                f"{format_signed(action.edge_per_increment)} edge for each after the first, and "
                f"{format_signed(action.crowded_edge)} with an enemy beside you."
            )
        case entries.Escape():
            return (
                f"{roll} against the grappler’s Guard or a difficulty to get free; win by "
                f"{action.margin} to move up to {_format_spaces(action.spaces)} too."
            )
    target = "a foe in your weapon’s reach" if "melee-weapon" in action.needs else "an adjacent foe"
    return f"{roll} against the Defend of {target}: success deals {harm}."


def _format_influence(action: entries.Influence, data: Sojourner) -> str:
    distance = _format_spaces(action.spaces) if action.spaces else "melee reach"
    choices = (
        f"{data.responses[key].name} "
        f"({_RESPONSE_TEMPLATES[key].format(data.responses[key].amount)})"
        for key in action.responses
    )
    return (
        f"Roll {format_skills(action.skills)} against Focus within {distance}: the foe picks "
        f"{format_list(choices, 'or')}; win by {action.margin} for {action.stress} Stress too."
    )


def _format_movement(action: entries.Movement, data: Sojourner) -> str | None:
    move = f"Move up to {action.pace}"
    match action:
        case entries.Sprint():
            return (
                f"{move}, and take {action.stress} Stress unless {format_skills(action.skills)} "
                f"reaches {action.difficulty} + Stress + Fatigue."
            )
        case entries.Rally():
            return (
                f"{move}, provoking no instants, and lose {action.stress} Stress, or "
                f"{action.action_stress} if you spend your action on it."
            )
        case entries.TakeCover():
            return (
                f"{move} into cover: {format_signed(action.edge)} edge to Hide, and to Dodge "
                "Attacks from beyond it, until your next turn; spend your action too, and those "
                "cannot target you."
            )
        case entries.Tumble():
            return (
                f"{move}, through 1 adjacent creature or hazard as difficult terrain if your "
                f"{format_skills(action.skills)} wins against its {format_skills(action.against)}."
            )
        case entries.Search():
            return (
                f"{move} and roll {format_skills(action.skills)}: locate all within "
                f"{_format_spaces(action.spaces)} whose {format_skills(action.against)} or "
                "difficulty you reach."
            )
        case entries.Hide():
            return (
                f"{move} unobserved and roll {format_skills(action.skills)}: you are hidden from "
                f"all whose {format_skills(action.against)} you reach."
            )
        case Action(rule="reposition"):
            return f"{move}; a difficult space costs {data.tables.difficult_terrain} more."
        case Action(rule="stand-up"):
            return f"{move}, and stop being prone before or after."
        case Action(rule="hold-ground"):
            return (
                f"{move}; until your next turn, Brawl or Strike as an instant when a creature "
                "moves out of a space in your melee reach."
            )
        case Action(rule="mount-or-dismount"):
            return f"{move} before you mount or after you dismount; the mount spends 1 maneuver."
    return None


def _format_rolled_ability(action: entries.Rolled, data: Sojourner) -> str | None:
    skills = format_skills(action.skills)
    match action:
        case entries.Jump():
            return (
                f"Jump {_format_spaces(action.free)} with no roll, or up to half a {skills} roll, "
                f"at {format_signed(action.edge)} edge after a run of {action.run_up}."
            )
        case entries.BreakFall():
            return (
                f"In a fall of over {_format_spaces(action.harmless)}, land prone and take Damage "
                f"of the height less half a {skills} roll."
            )
        case Action(rule="ready"):
            return (
                "Until your next turn, use 1 named action or maneuver as an instant just after a "
                f"named trigger, or before it if you win a {skills} roll."
            )
        case Action(rule="swim-or-climb"):
            return (
                f"Each space costs {data.tables.difficult_terrain} more of your move; roll "
                f"{skills} only if there is danger."
            )
        case Action(rule="focus"):
            return f"Roll {skills} against an Influence: if you win, it does nothing to you."
        case Action(rule="resist"):
            return f"Roll {skills} against a Toxin: if you succeed, it does nothing to you."
    return None


def _format_other_ability(action: Action) -> str | None:
    match action:
        case entries.Defend():
            return (
                f"Dodge with {format_skills(action.dodge_skills)} to avoid an Attack, or Guard "
                f"with {format_skills(action.guard_skills)} for {action.guard_stress} Stress: "
                f"success stops all but its Stress and Damage, blocks {action.block} Stress, and "
                f"deals {action.recoil} Stress to an attacker in reach."
            )
        case entries.CommandMount():
            return (
                f"Choose your mount’s action this turn; take {action.stress} Stress to make it "
                "Exert for 1 more maneuver."
            )
        case entries.Aim():
            return (
                f"Get {format_signed(action.edge)} edge on your next Shoot or Ranged Attack before "
                "your next turn; each use adds to it."
            )
        case entries.SwapItems():
            items = format_count(action.most, "item")
            return f"Stow up to {items} and draw up to {action.most}, in either order."
        case entries.Exert():
            return (
                f"On your turn, pay {action.stress} Stress for 1 more maneuver, which may not "
                "remove Stress."
            )
        case entries.OffHandAttack():
            return (
                f"After a basic Attack action, pay {action.stress} Stress to attack again at "
                f"{format_signed(action.edge)} edge, with another weapon or an empty hand."
            )
        case entries.Speak():
            return f"Talk for about {format_count(action.seconds, 'second')} to all in earshot."
        case entries.DropItem():
            return f"Let 1 held item fall, up to {_format_spaces(action.spaces)} from you."
        case entries.Glide():
            return (
                f"In a fall of {_format_spaces(action.least_height)} or more, pay {action.stress} "
                f"Stress to sink {action.descent} safely and drift up to {action.drift} sideways."
            )
    return None


def _format_spaces(count: int) -> str:
    return format_count(count, "space")
