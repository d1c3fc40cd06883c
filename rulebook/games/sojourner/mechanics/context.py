"""The creatures that one action involves, and the operations that update them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from rulebook.authoring import (
    PAGE,
    Choice,
    Modifier,
    Option,
    Verdict,
    list_allies,
    remove_first,
)
from rulebook.games.sojourner.data import Item, Sojourner, Table
from rulebook.games.sojourner.mechanics.creature import Bond, Creature, Grant


class CreatureMap:
    """A mutable mapping from names to creatures."""

    def __init__(self, data: Sojourner, creatures: Iterable[Creature]) -> None:
        self.data = data
        self.creatures = {creature.name: creature for creature in creatures}

    def __getitem__(self, name: str) -> Creature:
        return self.creatures[name]

    def update_creature(self, name: str, /, **values: Any) -> None:
        self.creatures[name] = self.creatures[name]._replace(**values)

    def set_holders(self, name: str, holders: Sequence[str]) -> None:
        first = holders[0] if holders else None
        self.update_creature(name, grappled_by=first, also_grappled_by=tuple(holders[1:]))

    def list_allies(self, name: str) -> list[Creature]:
        return [c for c in list_allies(self[name], self.creatures.values()) if not c.defeated]

    def list_enemies(self, name: str) -> list[Creature]:
        side = self[name].side
        return [c for c in self.creatures.values() if c.side != side and not c.defeated]

    @property
    def undefeated(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if not creature.defeated]


class RuleContext(CreatureMap):
    """The context of one action, in which all creatures are `distance` apart.

    `MoveContext` adds a map and rounds. Facts describe the first roll, relative to `reader`.
    """

    def __init__(self, table: Table, creatures: Iterable[Creature], distance: int = 1) -> None:
        CreatureMap.__init__(self, table.data, creatures)
        self.table = table
        self.note = table.note
        self.distance = distance
        self.reader = next(iter(self.creatures))
        self.has_rolled = False
        self.stress_taken: defaultdict[str, int] = defaultdict(int)

    def ask_choice(self, choice: Choice, partial_verdict: Verdict) -> str | None:
        return self.table.choose(choice, partial_verdict)

    def ask_option(
        self, who: str, prompt: str, options: Iterable[Option], partial_verdict: Verdict
    ) -> str | None:
        return self.ask_choice(Choice(who, prompt, tuple(options)), partial_verdict)

    def pick_name(
        self, who: str, prompt: str, names: Iterable[str], partial_verdict: Verdict
    ) -> str:
        """Ask `who` to pick one of `names`, unless there is only one."""
        options = [Option(name, name) for name in dict.fromkeys(names)]
        chosen = len(options) > 1 and self.ask_option(who, prompt, options, partial_verdict)
        return chosen or options[0].id

    def add_stress(self, name: str, stress: int, reason: str, basis_id: str = PAGE) -> None:
        creature = self[name]
        if not stress:
            return
        subject = f"{reason}: {creature.mid_sentence_name}"
        if creature.exhausted:
            self.note(PAGE, f"{subject} is exhausted, and so gains no Stress.")
            return
        stamina_left = creature.stamina_left
        self.note(basis_id, f"{subject} takes {stress} Stress.")
        self.update_creature(name, stress=creature.stress + min(stress, stamina_left))
        self.stress_taken[name] += min(stress, stamina_left)
        if stress >= stamina_left:
            lost = f" The other {stress - stamina_left} is lost." if stress > stamina_left else ""
            self.note("exhausted", f"{name} has no Stamina left, and is exhausted.{lost}")

    def remove_stress(self, name: str, stress: int, reason: str) -> int:
        """Remove up to `stress` from `name`, and return the amount removed."""
        creature = self[name]
        removed = min(stress, creature.stress)
        self.update_creature(name, stress=creature.stress - removed)
        loss = f"{creature.mid_sentence_name} loses {removed}"
        self.note(PAGE, f"{reason} removes up to {stress} Stress: {loss}.")
        if creature.exhausted and not self[name].exhausted:
            self.note("exhausted", f"{name} is no longer exhausted.")
        return removed

    def add_damage(self, name: str, damage: int, reason: str) -> None:
        if not damage:
            return
        self.update_creature(name, damage=self[name].damage + damage)
        self.note(PAGE, f"{reason}: {self[name].mid_sentence_name} takes {damage} Damage.")
        if self[name].defeated:
            self.note("defeat", f"{name} has no Vitality left, and is defeated.")

    def add_grant(self, name: str, grant: Grant) -> None:
        self.update_creature(name, grants=(*self[name].grants, grant))

    def renew_grant(self, name: str, grant: Grant) -> None:
        """Add `grant`, replacing any earlier grant that differs only in `until`."""
        grants = self[name].grants
        others = [old for old in grants if old._replace(until=grant.until) != grant]
        if len(others) < len(grants):
            self.note("net-edge", f"{grant.label} is renewed, and does not add to itself.")
        self.update_creature(name, grants=(*others, grant))

    def add_grapple(self, name: str, holder: str) -> None:
        self.set_holders(name, (*self[name].holders, holder))

    def add_bond(self, name: str, bond: Bond) -> None:
        others = [old for old in self[name].bonds if old.slot != bond.slot]
        if len(others) < len(self[name].bonds):
            self.note("bonds", f"This replaces the earlier claim on their next {bond.slot}.")
        self.update_creature(name, bonds=(*others, bond))

    def release_item(self, name: str, item: Item) -> None:
        """Remove `item` from the hands of `name`."""
        self.update_creature(name, held=remove_first(self[name].held, item), gripping=False)

    def drop_item(self, name: str, item: Item) -> None:
        self.release_item(name, item)
        self.note(PAGE, f"{name} drops the {item.name.lower()}.")

    def pick_item(self, name: str, items: Iterable[Item], partial_verdict: Verdict) -> Item:
        by_name = {item.name: item for item in items}
        return by_name[self.pick_name(name, "Which item?", by_name, partial_verdict)]

    def get_distance(self, one: str, other: str) -> int:
        return self.distance

    def is_last_task(self) -> bool:
        """Return whether no task follows the ability that is being resolved."""
        return True

    def get_cover_modifiers(
        self, name: str, traits: tuple[str, ...], against: str
    ) -> list[Modifier]:
        return []

    def find_step_refusal(self, name: str) -> str | None:
        """Return why `name` cannot step aside, or `None`."""
        return f"{name} is held in place by a grapple." if self[name].grappled_by else None

    def can_counter(self, name: str, attacker: str) -> bool:
        return False

    def start_counterattack(
        self, name: str, attacker: str, partial_verdict: Verdict
    ) -> Verdict | None:
        """Let `name` counterattack `attacker`. Return the verdict if it is resolved immediately."""
        return None

    def offer_step(self, name: str, spaces: int, reason: str, *, provokes: bool = False) -> None:
        """Let `name` move up to `spaces`. Does nothing without a map."""

    def offer_push(self, name: str, spaces: int, by: str) -> None:
        """Let the creature `by` move `name` up to `spaces`. Does nothing without a map."""

    def spend_quick_rally(self, name: str) -> None:
        """Mark Quick Rally as used by `name` in this round."""
        self.update_creature(name, spent=self[name].spent | {"quick-rally"})


def get_reason_if(condition: object, reason: str) -> str | None:
    return reason if condition else None


def find_taxing_refusal(creature: Creature) -> str | None:
    """Return why `creature` cannot use a Taxing ability or choice, or `None`."""
    if creature.exhausted:
        return f"It is Taxing, and {creature.mid_sentence_name} is exhausted."
    return None


def create_stress_option(creature: Creature, stress: int) -> Option:
    """Return the Taxing option that `creature` takes `stress`."""
    refusal = find_taxing_refusal(creature)
    return Option("stress", f"Take {stress} Stress", "This is Taxing.", refusal)
