"""Panel rules for unarmed attacks and reactions: one exchange, from either side."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from rulebook.authoring import (
    Controls,
    Flag,
    Modifier,
    Number,
    Pick,
    Values,
    Verdict,
    get_names,
    rule,
)
from rulebook.games.fatewalker import inputs
from rulebook.games.fatewalker.actions.jumping import RunUpMeters
from rulebook.games.fatewalker.actions.opposed_inputs import (
    ATTACKER,
    BYSTANDER,
    DEFENDER,
    NO_REACTION,
    Bystander,
    OpposedInputs,
    label_sides,
    play_exchange,
)
from rulebook.games.fatewalker.actions.unarmed_inputs import (
    get_action_inputs,
    get_attack_inputs,
    get_attack_options,
    get_defence_options,
    get_exchange_keys,
    get_reachable_inputs,
    get_reaction_inputs,
    get_reaction_parts,
    is_attacking,
)
from rulebook.games.fatewalker.data import Fatewalker, LeapName, Table
from rulebook.games.fatewalker.entries import (
    CalledBlow,
    FriendlyFire,
    Maneuver,
    Reaction,
    TwoWay,
    UnarmedAttack,
)
from rulebook.games.fatewalker.inputs import (
    SAMPLE_ATTRIBUTE,
    SAMPLE_SKILL,
    Sheet,
    get_required_skills,
    omit_controls,
    replace_options,
)
from rulebook.games.fatewalker.mechanics.blows import (
    Blow,
    CalledShot,
    build_armed_attack,
    get_called_locations,
    note_blow_cost,
    note_weapon_cost,
)
from rulebook.games.fatewalker.mechanics.dice import create_gm_modifier
from rulebook.games.fatewalker.mechanics.evasion import compute_evasion_penalty
from rulebook.games.fatewalker.mechanics.exchange import Attack, Defence, note_reaction_cost
from rulebook.games.fatewalker.mechanics.jumping import compute_run_up_penalty

SpecialDamage = Annotated[
    int, Number("Special damage", "Stun that the GM awards. No source gives any.", 0, 30, ours=True)
]
OutOfLine = Annotated[
    int, Number("New target out of line", "Dice that the GM takes for the angle.", 0, 12, ours=True)
]


@dataclass(frozen=True, eq=False)
class PreparedExchange:
    """An exchange that is ready to roll. `ticks` is the attack's cost."""

    attack: Attack
    ticks: int
    defence: Defence | None
    bystander: Bystander | None


class ExchangeInputs(OpposedInputs):
    role: Annotated[
        Literal["action", "reaction"], Pick("Used as", "On your own tick, or in answer to a foe.")
    ] = "action"
    attack: Annotated[str, Pick("Attack", "What the attacker tries.")] = "strike"
    location: Annotated[str, Pick("Aimed at", "A smaller target costs more dice.")] = "limb"
    distance: Annotated[
        float, Number("Meters to cover", "The ground between you and the target.", 0, 60, 0.5)
    ] = 2
    special_damage: SpecialDamage = 0
    one_hand: Annotated[bool, Flag("Attacker has a hand full", "A grapple wants both.")] = False
    leap: Annotated[LeapName, Pick("Kind of leap", "Any of the three will do.")] = "standing"
    run_up: RunUpMeters = 5
    dodge: Annotated[str, Pick("Built on", "The dodge that Friendly Fire changes.")] = "dodge"
    out_of_line: OutOfLine = 0
    trait_damage: Annotated[
        int, Number("Attacker's trait bonus", "Extra damage, as from Brute.", 0, 12, ours=True)
    ] = 0
    bystander_defense: Annotated[
        str, Pick("New target's reaction", "They are caught by surprise.")
    ] = "none"
    bystander_prowess: inputs.Prowess = SAMPLE_ATTRIBUTE
    bystander_agility: inputs.Agility = SAMPLE_SKILL

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        attacks, defences = get_attack_options(data, action), get_defence_options(data, action)
        dodge_keys = data.get_entry("friendly-fire", FriendlyFire).modifies
        dodges = {key: data.actions[key] for key in dodge_keys}
        grounded_dodges = {key: dodge.name for key, dodge in dodges.items() if not dodge.leaps}
        locations = get_called_locations(data, action) if isinstance(action, CalledBlow) else {}
        picks = {
            "attack": attacks,
            "leap": get_names(data.tables.leaps),
            "defense": defences,
            "location": get_names(locations),
            "dodge": get_names(dodges),
            "bystander_defense": NO_REACTION | grounded_dodges,
        }
        for name, options in picks.items():
            controls[name] = replace_options(controls[name], options)
        used = get_reachable_inputs(data, action, [*attacks, action.key], [*defences, action.key])
        fixed = {name for name, options in picks.items() if not options} | (controls.keys() - used)
        controls = label_sides(omit_controls(controls, fixed), data, attacking=bool(defences))
        defaults = {name: control.default for name, control in controls.items()}
        return inputs.replace_defaults(controls, cls.get_dependent_defaults(defaults, action, data))

    @classmethod
    def get_dependent_defaults(cls, inputs: Values, action: Any, data: Any) -> Values:
        attack, defense = get_exchange_keys(action, inputs)
        attacking = [data.actions[attack]] if attack not in data.tables.threats else []
        attacking += [action] if isinstance(action, CalledBlow) else []
        reacting = get_reaction_parts(data, defense, str(inputs.get("dodge")))
        return get_required_skills(attacking) | get_required_skills(reacting, "defender_")

    def get_unused_inputs(self, action: Any, data: Any) -> Collection[str]:
        attack, defense = get_exchange_keys(action, vars(self))
        reacting = get_reaction_parts(data, defense, self.dodge)
        used = get_action_inputs(action) | get_attack_inputs(data, attack)
        used |= get_reaction_inputs(reacting)
        used.add("defense" if is_attacking(action, self.role) else "attack")
        if getattr(data.actions.get(attack), "escape", False):
            used.discard("evasive")
        if self.leap != "running":
            used.discard("run_up")
        if self.bystander_defense == "none":
            used -= {"bystander_prowess", "bystander_agility"}
        return self.get_other_inputs(used)


def _build_attack(
    table: Table, inputs: ExchangeInputs, key: str, call: CalledShot | None
) -> tuple[Attack, int]:
    data, sheet = table.data, Sheet.from_inputs(ATTACKER, inputs)
    threat = data.tables.threats.get(key)
    ranged = threat is not None and threat.roll.skill == "ranged"
    evasion = compute_evasion_penalty(data, inputs.evasive, ranged)
    modifiers = evasion, create_gm_modifier(inputs.modifier)
    if threat:
        attack = build_armed_attack(data, key, sheet, DEFENDER, inputs.weapon_damage, *modifiers)
        return attack, note_weapon_cost(table, inputs.weapon_ticks)
    action = data.get_entry(key, UnarmedAttack)
    blow = Blow(
        action,
        sheet,
        DEFENDER,
        modifiers,
        inputs.distance,
        inputs.special_damage,
        inputs.one_hand,
        call,
    )
    return blow.attack, note_blow_cost(table, blow)


def _build_defence(
    data: Fatewalker, inputs: ExchangeInputs, key: str
) -> tuple[Defence | None, Bystander | None]:
    if key == "none":
        return None, None
    maneuver = data.actions[key]
    action = data.get_entry(inputs.dodge if isinstance(maneuver, FriendlyFire) else key, Reaction)
    defence = inputs.build_defence(action)._replace(leap=inputs.leap)
    if action.leaps and inputs.leap == "running":
        run_up = compute_run_up_penalty(data, inputs.run_up)
        defence = defence._replace(modifiers=(*defence.modifiers, run_up))
    if not isinstance(maneuver, FriendlyFire):
        return defence, None
    second = None
    if inputs.bystander_defense != "none":
        sheet = Sheet.from_inputs(BYSTANDER, inputs, "bystander_")
        second = Defence(sheet, data.get_entry(inputs.bystander_defense, Reaction))
    return defence._replace(friendly_fire=maneuver), Bystander(second, inputs.out_of_line)


def _prepare_exchange(
    table: Table, inputs: ExchangeInputs, action: Maneuver, call: CalledShot | None
) -> PreparedExchange:
    attack_key, defence_key = get_exchange_keys(action, vars(inputs))
    attack, ticks = _build_attack(table, inputs, attack_key, call)
    defence, bystander = _build_defence(table.data, inputs, defence_key)
    if bystander and attack.harmful:
        trait = Modifier("The attacker's traits", inputs.trait_damage)
        attack = attack._replace(bonuses=(*attack.bonuses, trait))
    return PreparedExchange(attack, ticks, defence, bystander)


def _resolve_exchange(
    table: Table, inputs: ExchangeInputs, action: Maneuver, call: CalledShot | None = None
) -> Verdict:
    exchange = table.solve(_prepare_exchange, inputs, action, call)
    ticks, defence = exchange.ticks, exchange.defence
    verdict = play_exchange(table, exchange.attack, defence, exchange.bystander).verdict
    if defence is None:
        table.record(ticks=ticks)
    elif is_attacking(action, inputs.role):
        table.record(ticks=ticks, defender_ticks=note_reaction_cost(table, defence))
    else:
        table.record(ticks=note_reaction_cost(table, defence), attacker_ticks=ticks)
    return verdict


@rule
def unarmed_attack(inputs: ExchangeInputs, action: UnarmedAttack, table: Table) -> Verdict:
    return _resolve_exchange(table, inputs, action)


@rule
def reaction(inputs: ExchangeInputs, action: Reaction, table: Table) -> Verdict:
    return _resolve_exchange(table, inputs, action)


@rule
def two_way(inputs: ExchangeInputs, action: TwoWay, table: Table) -> Verdict:
    return _resolve_exchange(table, inputs, action)


@rule
def friendly_fire(inputs: ExchangeInputs, action: FriendlyFire, table: Table) -> Verdict:
    return _resolve_exchange(table, inputs, action)


@rule
def unarmed_called_shot(inputs: ExchangeInputs, action: CalledBlow, table: Table) -> Verdict:
    location = get_called_locations(table.data, action)[inputs.location]
    return _resolve_exchange(table, inputs, action, CalledShot(action, location))
