"""Panel inputs for both sides of an exchange, and its resolution in a single call."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, NamedTuple

from rulebook.authoring import PAGE, Control, Controls, Flag, Modifier, Number, Pick, Verdict
from rulebook.games.fatewalker import inputs
from rulebook.games.fatewalker.actions.evasion import FootworkDice, cap_footwork
from rulebook.games.fatewalker.data import Fatewalker, Table
from rulebook.games.fatewalker.entries import (
    SAMPLE_WEAPON_TICKS,
    Damage,
    Maneuver,
    Reaction,
    TwoWay,
)
from rulebook.games.fatewalker.inputs import SAMPLE_ATTRIBUTE, SAMPLE_SKILL, SAMPLE_SPEED, Sheet
from rulebook.games.fatewalker.mechanics.dice import create_gm_modifier
from rulebook.games.fatewalker.mechanics.exchange import (
    Aftermath,
    Attack,
    Defence,
    check_answers,
    clamp_lead,
    compute_lead,
    divert_attack,
    get_one_hand_penalty,
    record_exchange,
    resolve_lead,
    roll_contest,
)

ATTACKER, DEFENDER, BYSTANDER = "The attacker", "The defender", "The new target"
NO_REACTION = {"none": "No reaction"}
WEAPON_INPUTS = ("weapon_ticks", "damage_dice", "damage_points", "damage_tn")

SpecialPenalty = Annotated[
    int,
    Number("Special penalty", "Dice that the GM takes. No source gives a size.", 0, 12, ours=True),
]


class OpposedInputs(inputs.StatInputs):
    speed: inputs.Speed = SAMPLE_SPEED
    modifier: inputs.ExtraDice = 0
    evasive: Annotated[
        int, Number("Target's Evasive Running", "Its successes, if the target is weaving.", 0, 12)
    ] = 0
    weapon_ticks: Annotated[
        int, Number("Weapon's ticks", "What one attack with it costs.", 1, 20, ours=True)
    ] = SAMPLE_WEAPON_TICKS
    damage_dice: Annotated[
        int, Number("Damage dice", "How many the weapon rolls.", 1, 12, ours=True)
    ] = 4
    damage_points: Annotated[
        int, Number("Points per die", "What each damage success is worth.", 1, 6, ours=True)
    ] = 2
    damage_tn: Annotated[
        int, Number("Damage TN", "A damage die scores at or under this.", 0, 8, ours=True)
    ] = 6
    defense: Annotated[str, Pick("Reaction", "How the defender answers.", NO_REACTION)] = "none"
    defender_prowess: inputs.Prowess = SAMPLE_ATTRIBUTE
    defender_awareness: inputs.Awareness = SAMPLE_ATTRIBUTE
    defender_agility: inputs.Agility = SAMPLE_SKILL
    defender_unarmed: inputs.Unarmed = SAMPLE_SKILL
    defender_observe: inputs.Observe = SAMPLE_SKILL
    defender_strength: inputs.Strength = SAMPLE_SKILL
    defender_stamina: inputs.Stamina = SAMPLE_SKILL
    defender_speed: inputs.Speed = SAMPLE_SPEED
    defender_modifier: inputs.ExtraDice = 0
    defender_one_hand: Annotated[bool, Flag("One hand full", "A grapple wants both.")] = False
    footwork: FootworkDice = 0
    special_penalty: SpecialPenalty = 0

    @property
    def weapon_damage(self) -> Damage:
        return Damage(pools=((self.damage_dice, self.damage_points),), tn=self.damage_tn)

    def build_defence(self, action: Reaction) -> Defence:
        special = self.special_penalty if action.special else 0
        modifiers = (
            Modifier("The GM's Special penalty", -special, "special"),
            Modifier("Footwork", self.footwork),
            get_one_hand_penalty(action, self.defender_one_hand),
            create_gm_modifier(self.defender_modifier),
        )
        return Defence(Sheet.from_inputs(DEFENDER, self, "defender_"), action, modifiers)

    def get_other_inputs(self, used: Iterable[str]) -> set[str]:
        return set(type(self).model_fields) - set(used)


class Bystander(NamedTuple):
    """Friendly Fire's new target. `penalty` is the dice lost for being out of line."""

    defence: Defence | None
    penalty: int


def get_defence_inputs(*maneuvers: Maneuver) -> set[str]:
    """Return the `OpposedInputs` fields that a reaction made of `maneuvers` reads."""
    used = {f"defender_{stat}" for maneuver in maneuvers for stat in maneuver.stats}
    for action in maneuvers:
        used |= {"footwork", "defender_modifier"}
        if isinstance(action, Reaction) and action.special:
            used.add("special_penalty")
        if isinstance(action, TwoWay) and action.one_handed:
            used.add("defender_one_hand")
    return used


def label_sides(controls: Controls, data: Fatewalker, attacking: bool) -> Controls:
    """Prefix each stat's label with its side. Omit the attacker's prefix if `attacking`."""
    owned = {*Sheet._field_defaults, "modifier"}
    named = {}
    for name, control in cap_footwork(controls, data).items():
        side, _, stat = name.partition("_")
        if side in ("defender", "bystander") and stat in owned:
            owner = "Defender" if side == "defender" else "New target"
            control = replace(control, label=f"{owner}'s {_format_label(control)}")
        elif name in owned and not attacking:
            control = replace(control, label=f"Attacker's {_format_label(control)}")
        named[name] = control
    return named


def play_exchange(
    table: Table, attack: Attack, defence: Defence | None, bystander: Bystander | None = None
) -> Aftermath:
    """Resolve the whole exchange, and record its facts."""
    if defence:
        check_answers(defence.action, attack)
    if bystander and bystander.defence:
        check_answers(bystander.defence.action, attack)
    after = resolve_lead(table, attack, defence, table.solve(_roll_lead, attack, defence))
    record_exchange(table, attack, defence, after)
    if not (defence and bystander):
        return after
    if not after.ahead:
        table.note(PAGE, "Only net successes on the dodge can send the attack elsewhere.")
        table.record(stray_damage=0)
        return after
    stray = divert_attack(attack, defence, after.ahead, BYSTANDER, bystander.penalty)
    if table.solve(_roll_stray_attack, stray, bystander.defence):
        text = f"{DEFENDER} gets clear, and the {attack.name} hits the new target."
        return after._replace(verdict=Verdict("diverted", text))
    text = f"{DEFENDER} gets clear, and the {attack.name} misses the new target too."
    return after._replace(verdict=Verdict("miss", text))


def play_unrecorded(table: Table, attack: Attack, defence: Defence | None) -> Aftermath:
    """Resolve an exchange that is part of an action. The caller records the facts."""
    if defence:
        check_answers(defence.action, attack)
    return resolve_lead(table, attack, defence, int(table.solve(_roll_hit, attack, defence)))


def _format_label(control: Control) -> str:
    return control.label.lower() if " " in control.label else control.label


def _roll_lead(table: Table, attack: Attack, defence: Defence | None) -> int:
    success_count, defence_count = roll_contest(table, attack, defence)
    lead = compute_lead(table, success_count, defence_count)
    table.record(net=max(success_count - defence_count, 0))
    return clamp_lead(lead, defence)


def _roll_stray_attack(table: Table, attack: Attack, defence: Defence | None) -> bool:
    after = play_unrecorded(table, attack, defence)
    table.record(stray_damage=after.damage)
    return after.hit


def _roll_hit(table: Table, attack: Attack, defence: Defence | None) -> bool:
    return compute_lead(table, *roll_contest(table, attack, defence)) > 0
