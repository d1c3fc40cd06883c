"""Panel rules for the ranged maneuvers."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from rulebook.authoring import (
    PAGE,
    Controls,
    Flag,
    Inputs,
    Number,
    Pick,
    Values,
    Verdict,
    format_count,
    format_signed,
    get_names,
    rule,
)
from rulebook.games.fatewalker import inputs
from rulebook.games.fatewalker.actions.opposed_inputs import (
    ATTACKER,
    DEFENDER,
    NO_REACTION,
    WEAPON_INPUTS,
    OpposedInputs,
    get_defence_inputs,
    label_sides,
    play_exchange,
    play_unrecorded,
)
from rulebook.games.fatewalker.data import Fatewalker, Table
from rulebook.games.fatewalker.entries import (
    SAMPLE_RECOIL,
    Aim,
    Burst,
    Maneuver,
    Reaction,
    Shot,
    TwinPistols,
)
from rulebook.games.fatewalker.inputs import (
    SAMPLE_SKILL,
    Sheet,
    get_required_skills,
    omit_controls,
    replace_options,
)
from rulebook.games.fatewalker.mechanics.blows import get_threat_kinds
from rulebook.games.fatewalker.mechanics.dice import compute_requisite_penalty, create_gm_modifier
from rulebook.games.fatewalker.mechanics.evasion import compute_evasion_penalty
from rulebook.games.fatewalker.mechanics.exchange import Attack, Defence, note_reaction_cost
from rulebook.games.fatewalker.mechanics.volleys import (
    Aiming,
    Volley,
    build_twin_shots,
    check_repeat,
    get_mode,
)


def _get_burst_options(data: Fatewalker) -> dict[str, str]:
    return {"none": "A single shot"} | get_names(data.get_entries(Burst))


def _get_aim_options(data: Fatewalker) -> dict[str, str]:
    return {"none": "No aim"} | get_names(data.get_entries(Aim))


def _get_projectile_options(data: Fatewalker) -> dict[str, str]:
    return {key: t.name for key, t in data.tables.threats.items() if t.roll.skill == "ranged"}


def get_reaction_options(data: Fatewalker) -> dict[str, str]:
    projectiles = _get_projectile_options(data)
    kinds = tuple(kind for key in projectiles for kind in get_threat_kinds(data, key))
    reactions = data.get_entries(Reaction).items()
    names = {key: r.name for key, r in reactions if r.get_dice_against(kinds) is not None}
    return NO_REACTION | names


BurstKey = Annotated[
    str, Pick("Fired as", "Not every burst suits every shot.", source=_get_burst_options)
]
Aims = Annotated[int, Number("Aims taken", "How many in a row, just before the shot.", 1, 8)]
Interrupted = Annotated[bool, Flag("Interrupted", "You dodged or acted between aim and shot.")]
Offhand = Annotated[
    int, Number("Off-hand penalty", "Dice that the GM takes from the second shot.", 0, 6, ours=True)
]


class AimInputs(Inputs):
    aims: Aims = 1
    observe: inputs.Observe = SAMPLE_SKILL
    ranged: inputs.Ranged = SAMPLE_SKILL
    burst: BurstKey = "none"
    interrupted: Interrupted = False

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        unused = {"ranged": not action.requisites.get("ranged"), "burst": not action.repeats}
        return omit_controls(controls, filter(unused.get, unused))


class ShotInputs(OpposedInputs):
    defense: Annotated[
        str, Pick("Reaction", "Few reactions answer a missile.", source=get_reaction_options)
    ] = "none"
    burst: BurstKey = "none"
    mode: Annotated[str, Pick("Mode", "Spread the rounds to hit, or group them to hurt.")] = ""
    location: Annotated[str, Pick("Aimed at", "A smaller target costs more dice.")] = ""
    aim: Annotated[
        str, Pick("Aim", "What you did just before the shot.", source=_get_aim_options)
    ] = "none"
    aims: Aims = 1
    interrupted: Interrupted = False
    projectile: Annotated[
        str, Pick("It fires", "This decides who can dodge it.", source=_get_projectile_options)
    ] = "bullet"
    recoil: Annotated[
        int, Number("Recoil", "The weapon's figure, which prices a burst.", 1, 10, ours=True)
    ] = SAMPLE_RECOIL
    rounds: Annotated[
        int, Number("Rounds loaded", "What is in the weapon now.", 0, 100, ours=True)
    ] = 30
    two_targets: Annotated[bool, Flag("Two targets", "Each pistol has its own.")] = False
    offhand: Offhand = 0

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        bursts = [action] if isinstance(action, Burst) else data.get_entries(Burst).values()
        modes = {key: mode.name for burst in bursts for key, mode in burst.modes.items()}
        locations = action.locations if isinstance(action, Shot) else {}
        controls["mode"] = replace_options(controls["mode"], modes)
        controls["location"] = replace_options(controls["location"], get_names(locations))
        parts = [action, *data.get_entries(Burst).values(), *data.get_entries(Aim).values()]
        reactions = [data.actions[key] for key in get_reaction_options(data) if key != "none"]
        used = {stat for part in parts for stat in part.stats} | get_defence_inputs(*reactions)
        used |= {"modifier", "evasive", "defense", *WEAPON_INPUTS}
        fixed = list(OpposedInputs.model_fields.keys() - used)
        fixed += ["burst"] if isinstance(action, Burst) else []
        fixed += [] if locations else ["location"]
        fixed += [] if isinstance(action, TwinPistols) else ["two_targets", "offhand"]
        controls = label_sides(omit_controls(controls, fixed), data, attacking=True)
        return inputs.replace_defaults(controls, get_required_skills([action]))

    @classmethod
    def get_dependent_defaults(cls, inputs: Values, action: Any, data: Any) -> Values:
        reacting = _get_selected_maneuvers(data, inputs, "defense")
        shooting = [action, *_get_selected_maneuvers(data, inputs, "burst", "aim")]
        return get_required_skills(shooting) | get_required_skills(reacting, "defender_")

    def get_unused_inputs(self, action: Any, data: Any) -> Collection[str]:
        parts = [action, *_get_selected_maneuvers(data, vars(self), "burst", "aim")]
        used = {stat for part in parts for stat in part.stats} | set(WEAPON_INPUTS)
        used |= {"burst", "aim", "location", "projectile", "rounds", "two_targets", "offhand"}
        used |= {"modifier", "evasive", "defense"}
        used |= get_defence_inputs(*_get_selected_maneuvers(data, vars(self), "defense"))
        if any(isinstance(part, Burst) for part in parts):
            used = (used - {"weapon_ticks"}) | {"mode", "recoil"}
        if self.aim != "none":
            used |= {"aims", "interrupted", "observe"}
        return self.get_other_inputs(used)


def _get_selected_maneuvers(
    data: Fatewalker, values: Mapping[str, object], *names: str
) -> list[Maneuver]:
    keys = (str(values.get(name, "none")) for name in names)
    return [data.get_entry(key, Maneuver) for key in keys if key != "none"]


def _note_lost_aim(table: Table) -> None:
    table.note(PAGE, "The shot must follow the aim at once, so the bonus is lost.")


def _prepare_volley(table: Table, inputs: ShotInputs, shot: Shot, burst: Burst | None) -> Volley:
    data, aiming = table.data, None
    if burst is None and inputs.burst != "none":
        burst = data.get_entry(inputs.burst, Burst)
    if inputs.aim != "none":
        aiming = Aiming(data.get_entry(inputs.aim, Aim), inputs.aims)
        check_repeat(aiming.action, inputs.aims)
    mode = get_mode(burst, inputs.mode) if burst else None
    volley = Volley(shot, burst, mode, shot.locations.get(inputs.location), aiming)
    volley.validate(data, inputs.rounds)
    if aiming and inputs.interrupted:
        _note_lost_aim(table)
        volley = volley._replace(aiming=None)
    elif aiming:
        table.record(aim_bonus=aiming.compute_bonus(inputs.observe, burst).amount)
    ticks = volley.note_cost(table, inputs.weapon_ticks, inputs.recoil)
    table.record(ticks=ticks, rounds_left=inputs.rounds - volley.rounds)
    if mode and mode.covers:
        table.note(
            "covering-fire",
            f"For {mode.covers} ticks, each action in the area draws a free shot. This is one.",
        )
    return volley


def _build_attack(data: Fatewalker, inputs: ShotInputs, volley: Volley) -> Attack:
    evasion = compute_evasion_penalty(data, inputs.evasive, ranged=True)
    modifiers = evasion, create_gm_modifier(inputs.modifier)
    sheet, damage = Sheet.from_inputs(ATTACKER, inputs), inputs.weapon_damage
    return volley.build_attack(data, sheet, DEFENDER, inputs.projectile, damage, *modifiers)


def _build_defence(data: Fatewalker, inputs: ShotInputs) -> Defence | None:
    if inputs.defense == "none":
        return None
    return inputs.build_defence(data.get_entry(inputs.defense, Reaction))


def _resolve_shot(
    table: Table, inputs: ShotInputs, shot: Shot, burst: Burst | None = None
) -> Verdict:
    attack = _build_attack(table.data, inputs, _prepare_volley(table, inputs, shot, burst))
    defence = _build_defence(table.data, inputs)
    verdict = play_exchange(table, attack, defence).verdict
    if defence:
        table.record(defender_ticks=note_reaction_cost(table, defence))
    return verdict


def _resolve_pistol_shot(table: Table, attack: Attack, defence: Defence | None) -> tuple[int, int]:
    after = play_unrecorded(table, attack, defence)
    if defence:
        note_reaction_cost(table, defence)
    return after.hit, after.damage


@rule
def shot(inputs: ShotInputs, action: Shot, table: Table) -> Verdict:
    return _resolve_shot(table, inputs, action)


@rule
def burst(inputs: ShotInputs, action: Burst, table: Table) -> Verdict:
    return _resolve_shot(table, inputs, table.data.get_entry("shoot", Shot), action)


@rule
def twin_pistols(inputs: ShotInputs, action: TwinPistols, table: Table) -> Verdict:
    volley = _prepare_volley(table, inputs, action, None)
    defence = _build_defence(table.data, inputs)
    hits = damage = 0
    attack = _build_attack(table.data, inputs, volley)
    for each in build_twin_shots(action, attack, attack, inputs.two_targets, inputs.offhand):
        hit, points = table.solve(_resolve_pistol_shot, each, defence)
        hits, damage = hits + hit, damage + points
    table.record(hit=hits > 0, damage=damage)
    if defence:
        table.record(defender_ticks=defence.ticks * (1 if inputs.two_targets else 2))
    if not hits:
        return Verdict("miss", "Both shots miss.")
    if hits == 1:
        return Verdict("hit", f"One shot hits, for {damage} damage.")
    return Verdict("both", f"Both shots hit, for {damage} damage in all.")


@rule
def aim(inputs: AimInputs, action: Aim, table: Table) -> Verdict:
    check_repeat(action, inputs.aims)
    fired = None if inputs.burst == "none" else table.data.get_entry(inputs.burst, Burst)
    ticks, cost = inputs.aims * action.ticks, format_count(action.ticks, "tick")
    table.note(PAGE, f"Each {action.name} costs {cost}: {ticks} in all.")
    earned = Aiming(action, inputs.aims).compute_bonus(inputs.observe, fired)
    table.note(PAGE, f"{earned.label}: {format_signed(earned.amount)} on the shot.")
    if inputs.interrupted:
        _note_lost_aim(table)
        table.record(ticks=ticks, aim_bonus=0)
        return Verdict("no-edge", f"The aim is lost, and {format_count(ticks, 'tick')} with it.")
    lacking = compute_requisite_penalty(Sheet.from_inputs(ATTACKER, inputs), action)
    net = earned.amount + table.sum_modifiers([lacking], "die", "dice")
    table.record(ticks=ticks, aim_bonus=earned.amount)
    dice = f"{format_signed(net)} {'die' if abs(net) == 1 else 'dice'}"
    text = f"After {format_count(ticks, 'tick')} of aiming, the shot has {dice}."
    return Verdict("edge" if net > 0 else "no-edge", text)
