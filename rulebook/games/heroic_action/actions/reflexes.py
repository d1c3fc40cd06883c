"""Reflex actions, which precede the attack that triggers them."""

from collections.abc import Collection
from typing import Annotated

from rulebook.authoring import PAGE, Flag, Inputs, Modifier, Pick, Values, Verdict, refuse, rule
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.actions.attack_inputs import AttackInputs, record_cost
from rulebook.games.heroic_action.data import UNARMED, HeroicAction, Table
from rulebook.games.heroic_action.entries import Dodge, ShotAction
from rulebook.games.heroic_action.mechanics.attack import Blow, compute_defense, find_strike_refusal
from rulebook.games.heroic_action.mechanics.dice import roll_skill
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState
from rulebook.games.heroic_action.mechanics.shots import pay_shots
from rulebook.games.heroic_action.schticks import Guard, Strike

NO_SHOTS_BETWEEN_ROUNDS = (
    "Between rounds nobody has a shot to pay for a reflex, finishing or focus action (our ruling)."
)


def find_reflex_refusal(reactor: FighterState, trigger: inputs.Trigger) -> str | None:
    """Return the reason that bars all reflex, finishing and focus actions, or `None`.

    `trigger` is `basic` for a Limit Break in mid-round, and `limit-break` for one between rounds.
    """
    if trigger == "reflex":
        return "One reflex action cannot trigger another."
    if trigger == "limit-break":
        return NO_SHOTS_BETWEEN_ROUNDS
    if not reactor.counter:
        return f"{reactor.name} has no shot left to pay with (our ruling)."
    if reactor.exposed:
        return f"{reactor.name} attacked all out, and has no reflexes until their next shot."
    return None


def find_guard_refusal(defender: FighterState, guard: Guard) -> str | None:
    if guard.needs_weapon and (defender.sheet.weapon == UNARMED or defender.weapon.range):
        return f"{guard.name} needs a melee weapon."
    held = defender.dodge_bonus
    if held.amount and held.amount >= guard.bonus:
        return f"{held.label} already gives +{held.amount} Dodge, and only the best bonus counts."
    return None


def find_first_strike_refusal(
    data: HeroicAction, shooter: FighterState, foe: FighterState, strike: Strike
) -> str | None:
    role = data.tables.roles[foe.sheet.role]
    if role.named:
        return f"{strike.name} works only on an unnamed foe, not on a {role.name.lower()}."
    return find_strike_refusal(data, shooter, foe, strike)


def raise_guard(table: Table, defender: FighterState, guard: Guard, shots: int) -> FighterState:
    table.note(PAGE, f"{guard.name} is a reflex, so it comes before the attack.")
    table.note("guard", "It is declared ahead of the roll, and meets every attack on this shot.")
    raised = defender._replace(guard=Modifier(guard.name, guard.bonus, guard.companion))
    return pay_shots(table, raised, shots, "A reflex")


def pay_first_strike(table: Table, blow: Blow, shots: int) -> Blow:
    table.note(PAGE, "A reflex comes before its trigger, and no dodge can answer it.")
    if not blow.target.standing:
        table.note("reflex-order", f"{blow.target.name} never gets to attack.")
    return blow._replace(attacker=pay_shots(table, blow.attacker, shots, "A reflex"))


class DodgeInputs(Inputs):
    own_dodge: inputs.OwnDodge = 12
    attacker_skill: Annotated[
        int, inputs.create_skill_control("Attacker's skill", "Their Melee, or Shoot with a gun.")
    ] = 12
    counter: inputs.Counter = 7
    trigger: Annotated[
        inputs.Trigger, Pick("The attack is", "Not every attack can be answered.", inputs.TRIGGERS)
    ] = "basic"
    exposed: Annotated[
        bool, Flag("After an All-Out Attack", "It bars reflexes until your next shot.")
    ] = False


class ReflexInputs(DodgeInputs, AttackInputs):
    schtick: Annotated[str, inputs.create_schtick_pick("reflex")] = "block"
    target_role: Annotated[
        str, inputs.create_role_pick("Attacker's role", "Only a minion is unnamed.")
    ] = "minion"

    @classmethod
    def get_dependent_defaults(
        cls, inputs: Values, action: ShotAction, data: HeroicAction
    ) -> Values:
        if isinstance(data.schticks[str(inputs["schtick"])], Guard):
            return {}
        return {"weapon": "dueling-pistol", "target_body": 5, "target_armor": "none"}

    def get_unused_inputs(self, action: ShotAction, data: HeroicAction) -> Collection[str]:
        schtick = data.schticks[self.schtick]
        if isinstance(schtick, Strike):
            return ("own_dodge", "attacker_skill", *self.get_unused_by_strike(schtick, data))
        return AttackInputs.model_fields.keys() - {"counter", "weapon"}


@rule
def dodge(inputs: DodgeInputs, action: Dodge, table: Table) -> Verdict:
    return _resolve_guard(table, inputs, action.guard, action.shots, UNARMED)


@rule
def reflex_action(inputs: ReflexInputs, action: ShotAction, table: Table) -> Verdict:
    data = table.data
    schtick = data.schticks[inputs.schtick]
    if isinstance(schtick, Guard):
        return _resolve_guard(table, inputs, schtick, action.shots, inputs.weapon)
    assert isinstance(schtick, Strike)
    hero, foe = inputs.build_hero(data)._replace(exposed=inputs.exposed), inputs.build_foe(data)
    refuse(find_reflex_refusal(hero, inputs.trigger))
    refuse(find_first_strike_refusal(data, hero, foe, schtick))
    blow = pay_first_strike(table, inputs.resolve_attack(table, hero, foe, schtick), action.shots)
    record_cost(table, action.shots, blow.attacker)
    return blow.verdict


def _resolve_guard(
    table: Table, inputs: DodgeInputs, guard: Guard, shots: int, weapon: str
) -> Verdict:
    data, sheet = table.data, Fighter(name="The hero", dodge=inputs.own_dodge, weapon=weapon)
    hero = FighterState.from_sheet(data, sheet, counter=inputs.counter, exposed=inputs.exposed)
    refuse(find_reflex_refusal(hero, inputs.trigger) or find_guard_refusal(hero, guard))
    hero = raise_guard(table, hero, guard, shots)
    difficulty = compute_defense(table, hero)
    outcome = table.solve(_roll_against_guard, inputs.attacker_skill, difficulty, guard.bonus)
    table.record(defense=difficulty)
    record_cost(table, shots, hero)
    reflex = guard.name.lower()
    texts = {
        "struck": f"The attack hits in spite of the {reflex}.",
        "saved": f"The {reflex} turns a hit into a miss.",
        "wide": f"The attack misses, as it would have without the {reflex}.",
    }
    return Verdict(outcome, texts[outcome])


def _roll_against_guard(table: Table, skill: int, difficulty: int, bonus: int) -> str:
    margin, _ = roll_skill(table, skill, difficulty)
    if margin >= 0:
        return "struck"
    return "saved" if margin + bonus >= 0 else "wide"
