"""Resolves one attack against one reaction: both rolls, the winner and the effects."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from rulebook.authoring import (
    PAGE,
    Modifier,
    Part,
    Record,
    RefusedError,
    Successes,
    Verdict,
    bind_part,
    format_count,
    format_list,
    to_mid_sentence_case,
)
from rulebook.games.fatewalker.data import Fatewalker, LeapName, Table
from rulebook.games.fatewalker.entries import (
    ESCAPES,
    Damage,
    Effect,
    FriendlyFire,
    Reaction,
    UnarmedAttack,
)
from rulebook.games.fatewalker.inputs import Sheet
from rulebook.games.fatewalker.mechanics.costs import note_caveats
from rulebook.games.fatewalker.mechanics.dice import (
    Attempt,
    create_successes_spec,
    roll_successes,
    score_attempt,
)
from rulebook.games.fatewalker.mechanics.jumping import measure_leap

EFFECTS: dict[Effect, str] = {
    "prone": "is knocked prone",
    "grappled": "is grappled",
    "grounded": "is taken to the ground, in a grapple",
    "locked": "is locked in a hold",
    "freed": "loses the grip",
    "risen": "loses the grip and the upper hand",
    "disarmed": "is disarmed",
    "disabled": "is disabled as the GM sees fit",
    "unbalanced": "is off balance, as the GM sees fit",
}


class Attack(Record):
    """`kinds` determine which reactions apply, and `surprise` is their dice penalty.

    `special` damage is set by the GM and included in `bonuses`. `aim_bonuses` are the damage of a
    called location or burst mode, which applies only to the original target.
    """

    name: str
    attacker: str
    target: str
    attempt: Attempt
    kinds: tuple[str, ...]
    damage: Damage | None = None
    bonuses: tuple[Modifier, ...] = ()
    special: bool = False
    stun: bool = False
    effect: Effect | None = None
    surprise: int = 0
    aim_bonuses: tuple[Modifier, ...] = ()

    @property
    def all_bonuses(self) -> tuple[Modifier, ...]:
        return (*self.bonuses, *self.aim_bonuses)

    @cached_property
    def harmful(self) -> bool:
        return self.damage is not None or any(bonus.amount for bonus in self.all_bonuses)


class Defence(Record):
    """A reaction with its sheet and modifiers, optionally combined with `friendly_fire`."""

    sheet: Sheet
    action: Reaction
    modifiers: tuple[Modifier, ...] = ()
    leap: LeapName = "standing"
    friendly_fire: FriendlyFire | None = None

    @property
    def ticks(self) -> int:
        return self.action.ticks + (self.friendly_fire.ticks if self.friendly_fire else 0)

    def build_attempt(self, attack: Attack) -> Attempt:
        key = attack.name, attack.kinds, attack.surprise
        if (attempt := self._attempts.get(key)) is None:
            attempt = self._attempts[key] = self.build_attempt_against(*key)
        return attempt

    @cached_property
    def _attempts(self) -> dict[tuple[str, tuple[str, ...], int], Attempt]:
        return {}

    def build_attempt_against(self, name: str, kinds: tuple[str, ...], surprise: int) -> Attempt:
        extra_maneuvers = [self.friendly_fire] if self.friendly_fire else []
        return Attempt.from_action(
            self.action,
            self.sheet,
            Modifier(f"Against the {name}", self.action.get_dice_against(kinds) or 0),
            *(Modifier(maneuver.name, maneuver.dice) for maneuver in extra_maneuvers),
            Modifier("It comes from an unexpected side", -surprise),
            *self.modifiers,
            also=extra_maneuvers,
        )


class Aftermath(NamedTuple):
    """`ahead` is the defender's net successes. The last three fields affect the attacker."""

    verdict: Verdict
    hit: bool = False
    damage: int = 0
    fell: bool = False
    ahead: int = 0
    shifted: int = 0
    counter: Effect | None = None
    counter_damage: int = 0


def check_answers(action: Reaction, attack: Attack) -> int:
    dice = action.get_dice_against(attack.kinds)
    if dice is None:
        raise RefusedError(
            f"{action.name} is no answer to the {attack.name}. It answers: {action.answers_text}."
        )
    return dice


def get_one_hand_penalty(action: Reaction | UnarmedAttack, hand_full: bool) -> Modifier:
    dice = action.one_handed if hand_full and isinstance(action, UnarmedAttack) else 0
    return Modifier("Only one hand is free", dice, "later-revision")


def roll_defence(table: Table, attack: Attack, defence: Defence) -> int:
    """Return the defender's successes."""
    action = defence.action
    if action.special:
        table.note("special", f"{action.name} has a Special penalty, whose size the GM sets.")
    defence_count = roll_successes(table, defence.build_attempt(attack))
    basis_id = PAGE if action.kind == "evasion" else "cancelling"
    table.note(basis_id, "Each of these successes cancels one of the attack's.")
    note_caveats(table, action)
    if action.leaps:
        table.note("leaping-dodge", "The same successes add to Speed for the leap.")
        speed = defence.sheet.speed + defence_count
        table.record(leap_meters=measure_leap(table, defence.leap, speed))
    return defence_count


def is_hit(data: Fatewalker, ruling: str, success_count: int, defence_count: int = 0) -> bool:
    needed = data.tables.hits[ruling]
    return success_count >= needed.rolled and success_count - defence_count >= needed.net


def compute_lead(table: Table, success_count: int, defence_count: int = 0) -> int:
    """Return the net successes of a hit; otherwise 0, or the defender's lead negated."""
    hit = is_hit(table.data, table.rulings["hit"], success_count, defence_count)
    table.explain(_note_hit_test, success_count, defence_count, hit)
    return success_count - defence_count if hit else min(success_count - defence_count, 0)


def score_contest(
    table: Table,
    attack: Attack,
    success_count: int,
    defence: Defence | None = None,
    defence_count: int = 0,
) -> None:
    """Display what the attack needed to hit, and what `defence` needed to stop it."""
    needed = table.data.tables.hits[table.rulings["hit"]]
    min_count = max(needed.rolled, defence_count + needed.net)
    score_attempt(table, attack.attempt, success_count, min_count)
    if defence and success_count >= needed.rolled:
        min_count = success_count - needed.net + 1
        score_attempt(table, defence.build_attempt(attack), defence_count, min_count)


def clamp_lead(lead: int, defence: Defence | None) -> int:
    """Clamp `lead` to what `resolve_lead` and Friendly Fire read, so the odds branch less."""
    counted = defence is not None and (defence.friendly_fire or defence.action.meters_per_success)
    return min(lead if counted else max(lead, -1), 1)


def roll_contest(table: Table, attack: Attack, defence: Defence | None) -> tuple[int, int]:
    """Return the successes of the attack and of the reaction."""
    success_count = table.solve(roll_successes, attack.attempt)
    if defence is None:
        return success_count, 0
    table.explain(_note_timing, success_count)
    return success_count, table.solve(roll_defence, attack, defence)


def resolve_lead(table: Table, attack: Attack, defence: Defence | None, lead: int) -> Aftermath:
    """Return the `Aftermath` of a contest with `lead`."""
    if lead > 0:
        return _resolve_hit(table, attack, defence)
    if defence and lead < 0:
        return _resolve_counter(table, attack, defence, -lead)
    return Aftermath(_create_failure_verdict(attack, defence))


def divert_attack(
    attack: Attack, defence: Defence, ahead: int, target: str, penalty: int
) -> Attack:
    """Return `attack` redirected to `target` by Friendly Fire."""
    friendly_fire = defence.friendly_fire
    assert friendly_fire is not None
    modifiers = (
        Modifier(friendly_fire.name, friendly_fire.roll.dice),
        Modifier("The net successes of the dodge", ahead),
        Modifier("The new target is out of line", -penalty),
    )
    aim = Attempt(defence.sheet, f"the stray {attack.name}", friendly_fire.roll, modifiers)
    return attack._replace(target=target, attempt=aim, surprise=ahead, aim_bonuses=())


def roll_damage(table: Table, damage: Damage) -> int:
    points = table.sum_parts(*_bind_damage_pools(damage.pools, damage.tn))
    table.explain(_note_damage, damage, points)
    return points


def _note_timing(table: Table, success_count: int) -> None:
    if not is_hit(table.data, table.rulings["hit"], success_count):
        table.note("reaction-timing", "That cannot hit, but the reaction is already declared.")


def _note_hit_test(table: Table, success_count: int, defence_count: int, hit: bool) -> None:
    needs = table.data.rulings["hit"].options[table.rulings["hit"]].lower()
    verdict = "is a hit" if hit else "is no hit"
    table.note(
        "hit", f"A hit needs {needs}. With {success_count} against {defence_count}, this {verdict}."
    )


def _note_damage(table: Table, damage: Damage, points: int) -> None:
    table.note("damage-dice", f"Damage dice {damage} come to {format_count(points, 'point')}.")


def _create_failure_verdict(attack: Attack, defence: Defence | None) -> Verdict:
    if attack.effect in ESCAPES:
        return Verdict("stuck", f"{attack.attacker} gets nowhere with the {attack.name}.")
    if defence is None:
        return Verdict("miss", f"The {attack.name} misses {to_mid_sentence_case(attack.target)}.")
    verb = "avoids" if defence.action.kind == "evasion" else "fends off"
    return Verdict("miss", f"{attack.target} {verb} the {attack.name}.")


@lru_cache
def _bind_damage_pools(pools: tuple[tuple[int, int], ...], tn: int) -> list[Part[int]]:
    return [
        bind_part(_roll_damage_pool, create_successes_spec(f"Damage ×{points}", dice, tn), points)
        for dice, points in pools
    ]


def _roll_damage_pool(table: Table, spec: Successes, points: int) -> int:
    total = points * table.roll(spec)
    table.score_roll(total, unit="point", label=spec.label)
    return total


def _resolve_hit(table: Table, attack: Attack, defence: Defence | None) -> Aftermath:
    table.roller = attack.attacker
    damage = table.solve(roll_damage, attack.damage) if attack.damage else 0
    if attack.special:
        table.note("special", f"The damage of the {attack.name} is Special: the GM sets it.")
    damage += table.sum_modifiers(attack.all_bonuses, "damage")
    results = [f"takes {damage} {'Stun' if attack.stun else 'damage'}"] if attack.harmful else []
    if attack.effect:
        table.note("unarmed-effects", f"{attack.target} {EFFECTS[attack.effect]}.")
        results.append(EFFECTS[attack.effect])
    fell = defence is not None and _roll_fall(table, defence, damage)
    if fell:
        results.append("lands prone")
    if attack.effect in ESCAPES:
        how = "slips free" if attack.effect == "freed" else "is free and back on their feet"
        return Aftermath(Verdict("free", f"{attack.attacker} {how}."), True, damage, fell)
    effects = f": {to_mid_sentence_case(attack.target)} {format_list(results)}" if results else ""
    text = f"The {attack.name} {'lands' if attack.stun else 'hits'}{effects}."
    return Aftermath(Verdict("hit", text), True, damage, fell)


def _roll_fall(table: Table, defence: Defence, damage: int) -> bool:
    action = defence.action
    if action.balance is None:
        return False
    needed = format_count(action.balance_successes, "success")
    table.note(PAGE, f"Hit in mid-air: landing upright needs {needed}.")
    modifiers = Modifier("Balance", action.balance.dice), Modifier("The damage taken", -damage)
    landing = Attempt(defence.sheet, "the landing", action.balance, modifiers)
    return table.solve(_roll_below, landing, action.balance_successes)


def _roll_below(table: Table, attempt: Attempt, needed: int) -> bool:
    success_count = roll_successes(table, attempt)
    table.explain(score_attempt, attempt, success_count, needed)
    return success_count < needed


def _resolve_counter(table: Table, attack: Attack, defence: Defence, ahead: int) -> Aftermath:
    action = defence.action
    if action.meters_per_success:
        meters = ahead * action.meters_per_success
        table.note(PAGE, f"{format_count(ahead, 'net success')}: the attacker is moved {meters} m.")
        text = f"{attack.attacker} misses, and is sent {meters} m out of position."
        return Aftermath(Verdict("redirected", text), ahead=ahead, shifted=meters)
    if not (action.counter or action.counter_damage):
        return Aftermath(_create_failure_verdict(attack, defence), ahead=ahead)
    table.note("counterattacks", f"{action.name} beats the attack, so its own effect lands.")
    table.roller = attack.target
    damage = table.solve(roll_damage, action.counter_damage) if action.counter_damage else 0
    results = [f"takes {damage} Stun"] if action.counter_damage else []
    results += [EFFECTS[action.counter]] if action.counter else []
    effects = f"{to_mid_sentence_case(attack.attacker)} {format_list(results)}"
    verdict = Verdict("countered", f"The {attack.name} is stopped, and {effects}.")
    return Aftermath(verdict, ahead=ahead, counter=action.counter, counter_damage=damage)


def record_exchange(
    table: Table, attack: Attack, defence: Defence | None, after: Aftermath
) -> None:
    table.record(hit=after.hit)
    if attack.harmful or attack.special:
        table.record(damage=after.damage)
    if defence is None:
        return
    action = defence.action
    if action.meters_per_success:
        table.record(shifted=after.shifted)
    if action.counter_damage:
        table.record(counter_damage=after.counter_damage)
    if action.balance:
        table.record(prone=after.fell or (after.hit and attack.effect in ("prone", "grounded")))


def note_reaction_cost(table: Table, defence: Defence) -> int:
    suffix = f" with {defence.friendly_fire.name}" if defence.friendly_fire else ""
    table.note(PAGE, f"{defence.action.name}{suffix} costs {format_count(defence.ticks, 'tick')}.")
    table.note(
        "reaction-cost", f"{defence.sheet.name} adds that to the wait for their next action."
    )
    return defence.ticks
