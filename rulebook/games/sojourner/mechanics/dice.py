"""Prepares a skill roll: sums its edge, and converts that to dice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rulebook.authoring import PAGE, Die, Keep, Modifier, Option, Verdict, format_signed
from rulebook.games.sojourner.data import BoonId, Sojourner, Table
from rulebook.games.sojourner.entries import Skill, format_skills
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Grant


@dataclass(slots=True)
class Check:
    """A roll that `who` must make with the best of `skills`.

    `traits` determine its boons and the grants that it consumes. `barred` maps boon ids to refusal
    reasons that only the calling rule knows.
    """

    who: str
    skills: tuple[Skill, ...]
    traits: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    against: str = ""
    barred: Mapping[BoonId, str | None] = field(default_factory=dict)


class PreparedRoll(NamedTuple):
    """A check with its net `edge`: the `dice` to roll, and the `bonus` to add to the kept die."""

    dice: Keep
    edge: int
    bonus: int = 0

    def roll_total(self, table: Table) -> int:
        return table.roll(self.dice) + self.bonus


def prepare_roll(context: RuleContext, check: Check) -> PreparedRoll:
    """Sum the edge of `check`, consuming the grants that apply, and convert it to dice."""
    table, creature = context.table, context[check.who]
    modifiers, opponent = [*check.modifiers], context.creatures.get(check.against)
    if creature.grants or (opponent and opponent.grants):
        modifiers += _spend_grants(context, check)
    modifiers += context.get_cover_modifiers(check.who, check.traits, check.against)
    if creature.exhausted:
        basis_id = PAGE if "guard" in check.traits else "exhausted"
        penalty = context.data.tables.exhausted_edge
        modifiers.append(Modifier(f"{creature.name} is exhausted", penalty, basis_id))
    edge = table.sum_modifiers(modifiers, "edge")

    sides = creature.get_best_die(check.skills)
    skill = format_skills(tuple([s for s in check.skills if creature.dice[s] == sides]))
    label = f"{creature.name}: {skill}"
    prepared_roll = build_roll(context.data, table.rulings["edge"], label, sides, edge)
    table.explain(_explain_roll, f"{creature.name} rolls {skill}", sides, prepared_roll)
    return prepared_roll


def halve_result(result: int) -> int:
    return max(result, 0) // 2


def build_roll(data: Sojourner, reading: str, label: str, sides: int, edge: int) -> PreparedRoll:
    """Return the roll for a die of `sides` at `edge`, under the edge ruling's option `reading`."""
    match reading:
        case "flat":
            return PreparedRoll(Keep(label, Die(sides)), edge, edge)
        case "steps":
            die_sizes = sorted(data.tables.ranks)
            stepped = die_sizes[min(max(die_sizes.index(sides) + edge, 0), len(die_sizes) - 1)]
            return PreparedRoll(Keep(label, Die(stepped)), edge)
    return _build_extra_dice_roll(label, sides, edge)


@lru_cache(1024)
def _build_extra_dice_roll(label: str, sides: int, edge: int) -> PreparedRoll:
    return PreparedRoll(Keep(label, Die(sides), 1 + abs(edge), worst=edge < 0), edge)


def describe_roll(sides: int, prepared_roll: PreparedRoll) -> str:
    keep, edge, bonus = prepared_roll
    if not edge:
        return f"a d{sides}"
    if bonus:
        return f"a d{sides}, with {format_signed(bonus)} to the result"
    if keep.dice_count > 1:
        return f"the {'worst' if keep.worst else 'best'} of {keep.dice_count}d{sides}"
    if keep.die.sides != sides:
        return f"a {keep.die} in place of the d{sides}"
    return f"still a d{sides}, since no die is {'smaller' if edge < 0 else 'bigger'}"


def _explain_roll(table: Table, prefix: str, sides: int, prepared_roll: PreparedRoll) -> None:
    description = describe_roll(sides, prepared_roll)
    if prepared_roll.edge:
        table.note("edge", f"{prefix} at {format_signed(prepared_roll.edge)} edge: {description}.")
    else:
        table.note("skills", f"{prefix}: {description}.")


def _spend_grants(context: RuleContext, check: Check) -> Iterator[Modifier]:
    for holder, other in ((check.who, check.against), (check.against, check.who)):
        if holder not in context.creatures or not context[holder].grants:
            continue
        retained = []
        for grant in context[holder].grants:
            applies = (
                grant.to_opponent == (holder != check.who)
                and grant.on in ("", *check.traits)
                and grant.against in (None, other)
                and (not grant.optional or _confirm_grant(context, check, grant))
            )
            if applies:
                yield Modifier(grant.label, grant.edge, grant.rests_on)
            if grant.lasting or not applies:
                retained.append(grant)
        context.update_creature(holder, grants=tuple(retained))


def _confirm_grant(context: RuleContext, check: Check, grant: Grant) -> bool:
    options = (
        Option("spend", f"Use it for {format_signed(grant.edge)} edge"),
        Option("keep", "Keep it for another roll"),
    )
    prompt = f"Use {grant.label} on this {format_skills(check.skills)} roll?"
    partial_verdict = Verdict("waiting", f"{check.who} is about to roll.")
    return context.ask_option(check.who, prompt, options, partial_verdict) == "spend"
