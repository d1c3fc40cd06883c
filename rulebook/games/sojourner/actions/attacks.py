"""The Attack abilities: Strike, Jab, Wrestle, Shoot and Escape."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any, Literal

from rulebook.authoring import Controls, Flag, Number, Option, Pick, Verdict, rule
from rulebook.games.sojourner.data import Item, MeleeKind, Sojourner, Table
from rulebook.games.sojourner.entries import Attack, Escape, Shoot, Wrestle
from rulebook.games.sojourner.inputs import (
    ALLIES,
    CLEVER,
    TARGET,
    ArmorBlock,
    ArmorEdge,
    Difficulty,
    OpposedInputs,
    create_boon_grant,
)
from rulebook.games.sojourner.mechanics.attack import escape_effect, resolve_attack
from rulebook.games.sojourner.mechanics.attack_declaration import (
    DeclaredAttack,
    declare_attack,
    get_weapon_ranges,
    iter_attacks_in_range,
)
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import Creature, Grant
from rulebook.games.sojourner.mechanics.limits import use_ability

ATTACKER = "The attacker"
ITEM = Item(name="Item")
BLADE = Item(name="Weapon", kind="flex")
BOW = Item(name="Bow", kind="ranged", increment=100)


class AttackPanelContext(RuleContext):
    """A context without a map, in which a Counterattack is resolved immediately."""

    def can_counter(self, name: str, attacker: str) -> bool:
        return any(iter_attacks_in_range(self.data, self._assume_weapon(name), self.distance))

    def start_counterattack(self, name: str, attacker: str, partial_verdict: Verdict) -> Verdict:
        weapons = self._get_counterattacks(name)
        options = (Option(action.key, action.name, action.summary) for action in weapons)
        key = self.ask_option(name, "Counterattack with what?", options, partial_verdict)
        action = self.data.get_entry(str(key), Attack)
        self.note("counterattack", "In this example each side uses its one die again, and Dodges.")
        declared = declare_attack(self, action, name, attacker, weapons[action])
        return resolve_attack(self, declared, "dodge")

    def _get_counterattacks(self, name: str) -> dict[Attack, Item | None]:
        armed = self._assume_weapon(name)
        actions = iter_attacks_in_range(self.data, armed, self.distance)
        return {action: next(iter(get_weapon_ranges(armed, action))) for action in actions}

    def _assume_weapon(self, name: str) -> Creature:
        """Return the creature with a blade if adjacent, else a bow if it has a missile weapon.

        The blade leaves one hand free, and the bow is always within its first range increment.
        """
        creature = self[name]
        held = (BLADE,) if self.distance == 1 else (BOW,) * bool(creature.missiles)
        return creature._replace(held=held)


class AttackInputs(OpposedInputs):
    defense: Annotated[
        Literal["dodge", "guard"], Pick("Defence", "Dodge rolls Reflex; Guard rolls Might.")
    ] = "dodge"
    exposed: Annotated[
        bool, Flag("Target is exposed", "They chose Expose, Unveil or Disarm's edge earlier.")
    ] = False
    assisted: Annotated[bool, Flag("Assisted", "An ally gave you the Assist boon.")] = False
    armor_block: ArmorBlock = 0
    armor_edge: ArmorEdge = 0

    def get_unused_inputs(self, action: Any, data: Sojourner) -> Collection[str]:
        armor = () if self.defense == "guard" else ("armor_block", "armor_edge")
        return (*super().get_unused_inputs(action, data), *armor)

    def build_attack_context(
        self, table: Table, distance: int = 1, target_items: tuple[Item, ...] = (), **state: Any
    ) -> AttackPanelContext:
        """Return a context where the target has `target_items` and the attacker has `state`."""
        grants = [Grant("Expose", table.data.responses["expose"].amount)] if self.exposed else []
        if self.assisted:
            grants.append(create_boon_grant(table.data, "assist"))
        attacker = self.create_creature(ATTACKER, tuple(grants), **state)
        target = self.create_target(
            held=target_items, armor_block=self.armor_block, armor_edge=self.armor_edge
        )
        return AttackPanelContext(table, (attacker, target, *ALLIES), distance)


def resolve_on_panel(context: RuleContext, declared: DeclaredAttack, defense: str) -> Verdict:
    action = declared.action
    use_ability(context, ATTACKER, action)
    verdict = resolve_attack(context, declared, defense)
    if action.damage or action.exhausted_damage or context[TARGET].damage:
        context.table.record(damage=context[TARGET].damage)
    if action.stress or defense == "guard" or context.stress_taken[TARGET]:
        context.table.record(target_stress=context.stress_taken[TARGET])
    if context.stress_taken[ATTACKER]:
        context.table.record(attacker_stress=context.stress_taken[ATTACKER])
    return verdict


class StrikeInputs(AttackInputs):
    weapon: Annotated[MeleeKind, Pick("Weapon", "Its kind decides which skill you roll.")] = "flex"
    distance: Annotated[int, Number("Distance", "In spaces; 1 is adjacent.", 1, 5)] = 1
    reach: Annotated[int, Number("Reach", "How far the weapon strikes.", 1, 5, ours=True)] = 1


@rule
def strike(inputs: StrikeInputs, action: Attack, table: Table) -> Verdict:
    weapon = Item(name="Weapon", kind=inputs.weapon, reach=inputs.reach)
    context = inputs.build_attack_context(table, inputs.distance, held=(weapon,))
    declared = declare_attack(context, action, ATTACKER, TARGET, weapon)
    return resolve_on_panel(context, declared, inputs.defense)


class BrawlInputs(AttackInputs):
    hand_free: Annotated[bool, Flag("A hand is free", "Brawling needs an empty hand.")] = True

    @property
    def held(self) -> tuple[Item, ...]:
        return () if self.hand_free else (ITEM, ITEM)


@rule
def jab(inputs: BrawlInputs, action: Attack, table: Table) -> Verdict:
    context = inputs.build_attack_context(table, held=inputs.held)
    declared = declare_attack(context, action, ATTACKER, TARGET)
    return resolve_on_panel(context, declared, inputs.defense)


class WrestleInputs(BrawlInputs):
    clever: Annotated[bool, CLEVER] = False
    holds_item: Annotated[bool, Flag("Target holds an item", "Then they can drop it.")] = True


@rule
def wrestle(inputs: WrestleInputs, action: Wrestle, table: Table) -> Verdict:
    target_items = (ITEM,) * inputs.holds_item
    context = inputs.build_attack_context(table, target_items=target_items, held=inputs.held)
    declared = declare_attack(context, action, ATTACKER, TARGET, clever=inputs.clever)
    return resolve_on_panel(context, declared, inputs.defense)


class ShootInputs(AttackInputs):
    distance: Annotated[int, Number("Distance", "The spaces to the target.", 1, 200)] = 4
    range_increment: Annotated[
        int, Number("Range increment", "The weapon's easy range, in spaces.", 1, 40, ours=True)
    ] = 4
    enemy_adjacent: Annotated[bool, Flag("An enemy is adjacent", "They spoil your shot.")] = False
    loaded: Annotated[bool, Flag("Loaded", "A thrown weapon always counts as loaded.")] = True
    returns_fire: Annotated[
        bool, Flag("Target can shoot back", "Then a Counterattack can reach you.")
    ] = False


@rule
def shoot(inputs: ShootInputs, action: Shoot, table: Table) -> Verdict:
    bow = Item(name="Bow", kind="ranged", increment=inputs.range_increment)
    target_items, held = (BOW,) * inputs.returns_fire, (bow,) * inputs.loaded
    context = inputs.build_attack_context(table, inputs.distance, target_items, held=held)
    declared = declare_attack(context, action, ATTACKER, TARGET, bow, crowded=inputs.enemy_adjacent)
    return resolve_on_panel(context, declared, inputs.defense)


class EscapeInputs(AttackInputs):
    held_by: Annotated[
        Literal["creature", "effect"], Pick("Held by", "An effect is a net, a web or the like.")
    ] = "creature"
    difficulty: Difficulty = 4

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        del controls["defense"], controls["armor_block"]
        controls["defender_skill"] = replace(controls["defender_skill"], label="Grappler's Might")
        return super().select_controls(controls, action, data)

    def get_unused_inputs(self, action: Any, data: Sojourner) -> Collection[str]:
        if self.held_by == "creature":
            return {"difficulty", *super().get_unused_inputs(action, data)} - {"armor_edge"}
        return ["armor_edge", "exposed", *(name for name, _ in self if "defender" in name)]


@rule
def escape(inputs: EscapeInputs, action: Escape, table: Table) -> Verdict:
    context = inputs.build_attack_context(table, grappled_by=TARGET)
    if inputs.held_by == "creature":
        return resolve_on_panel(context, declare_attack(context, action, ATTACKER, TARGET), "guard")
    use_ability(context, ATTACKER, action)
    return escape_effect(context, ATTACKER, action, inputs.difficulty)
