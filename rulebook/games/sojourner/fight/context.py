"""The mutable working copy of the fight state while one move is resolved."""

from collections.abc import Callable

from rulebook.authoring import Choice, Control, Modifier, Move, Values, Verdict, remove_first
from rulebook.games.sojourner.data import Item, Table
from rulebook.games.sojourner.entries import TakeCover
from rulebook.games.sojourner.fight.errata import (
    BONDS_LAST,
    COVER_LASTS,
    DEFEAT_ENDS_EFFECTS,
    NO_STACKING,
    ONE_QUICK_RALLY,
    SEVERAL_HOLDERS,
)
from rulebook.games.sojourner.fight.positions import Layout
from rulebook.games.sojourner.fight.state import (
    CUSTOM_TRIGGER,
    AbilityOffer,
    ChooseSquare,
    FightChoice,
    FightState,
    Interrupt,
    Task,
    Walk,
)
from rulebook.games.sojourner.mechanics.attack_declaration import (
    get_attack_keys,
    iter_attacks_in_range,
)
from rulebook.games.sojourner.mechanics.context import RuleContext, get_reason_if
from rulebook.games.sojourner.mechanics.creature import Bond, Creature, Deadline, Grant, Square


class MoveContext(Layout, RuleContext):
    """A `RuleContext` that applies effects to the map and the agenda.

    `queued` holds the tasks created by the current task, which run before the rest of `agenda`.
    """

    def __init__(self, table: Table, layout: Layout, reader: str = "") -> None:
        RuleContext.__init__(self, table, layout.state.fighters)
        Layout.__init__(self, table.data, layout.grid, layout.state, layout.revision)
        self.reader = reader
        self.agenda = list(layout.state.agenda)
        self.queued: list[Task] = []
        self.verdicts: list[Verdict] = []

    def to_state(self) -> FightState:
        return self.state._replace(
            fighters=tuple(self.creatures.values()),
            agenda=tuple(self.agenda),
            litter=self.litter,
            swing=self.swing,
        )

    @property
    def verdict(self) -> Verdict:
        """The joined text of this move's verdicts, with the outcome of the last."""
        verdicts = self.verdicts or [Verdict("waiting", f"{self.reader} begins to act.")]
        if len(verdicts) == 1:
            return verdicts[0]
        return Verdict(verdicts[-1].outcome, " ".join([each.text for each in verdicts]))

    def add_verdict(self, verdict: Verdict | None) -> None:
        if verdict:
            self.verdicts.append(verdict)

    def is_last_task(self) -> bool:
        return not self.agenda

    def ask_choice(self, choice: Choice, partial_verdict: Verdict) -> str | None:
        if self.table.forecaster:
            return self.table.choose(choice, partial_verdict)
        fight_choice = FightChoice(choice.who, choice.prompt, choice.options, self.to_state())
        return self.table.choose(fight_choice, partial_verdict)

    def enqueue_tasks(self, *tasks: Task) -> None:
        self.queued += tasks

    def enqueue_with_interrupts(self, name: str, trigger: str, task: Task) -> None:
        """Enqueue `task` after an `Interrupt` for each creature readied for `trigger`."""
        self.queued += [Interrupt(who, name) for who in self._find_readied_names(name, trigger)]
        self.queued.append(task)

    def enqueue_custom_interrupts(self, name: str) -> None:
        """After an ability of `name`, enqueue an `Interrupt` for each free-text trigger."""
        for readied_name in self._find_readied_names(name, CUSTOM_TRIGGER):
            if not any(
                isinstance(task, Interrupt) and task.who == readied_name for task in self.queued
            ):
                self.enqueue_tasks(Interrupt(readied_name, name, late=True))

    def _find_readied_names(self, name: str, trigger: str) -> list[str]:
        actor = self[name]
        return [
            other.name
            for other in self.creatures.values()
            if other.readied and not other.defeated
            if other.name != name and actor.is_known_to(other.name)
            if other.readied.trigger == CUSTOM_TRIGGER
            or (other.readied.trigger == trigger and other.side != actor.side)
        ]

    def start_walk(self, walk: Walk) -> None:
        if walk.path[1:] and walk.provokes:
            self.enqueue_with_interrupts(walk.who, "moves", walk)
        elif walk.path[1:]:
            self.enqueue_tasks(walk)

    def set_position(self, name: str, square: Square) -> None:
        for creature in self.list_with_rider(name):
            self.update_creature(creature.name, square=square)
            if not COVER_LASTS.applies_to(self.revision):
                self._leave_cover(creature.name)

    def _leave_cover(self, name: str) -> None:
        self.update_creature(name, in_cover=False, sheltered=False, cover=frozenset())

    def reveal_creature(self, name: str) -> None:
        if self[name].hiding:
            self.note("hidden", f"{name} gives their position away.")
            self.update_creature(
                name, hiding=False, hidden_from=frozenset(), located_by=frozenset()
            )

    def add_ground_item(self, square: Square, item: Item) -> None:
        self.litter += ((square, item),)

    def end_invalid_effects(self) -> None:
        """End the grapples, rides, glides, cover and bonds whose conditions no longer hold."""
        for creature in self.creatures.values():
            name, mount = creature.name, creature.riding
            if creature.grappled_by:
                self._end_invalid_grapples(creature)
            if mount and (
                creature.defeated or self[mount].defeated or self.get_distance(name, mount)
            ):
                self.update_creature(name, riding=None)
                self.note("mounts", f"{name} is no longer riding {mount}.")
            if creature.aloft and creature.defeated:
                self.update_creature(name, aloft=0, hangs_until=None)
            if creature.in_cover and creature.cover.isdisjoint(
                self.grid.get_adjacent_cover(creature.square)
            ):
                self._leave_cover(name)
                self.note("cover", f"{name} has left the cover.")
            if creature.bonds and DEFEAT_ENDS_EFFECTS.applies_to(self.revision):
                self._end_invalid_bonds(creature)

    def _end_invalid_grapples(self, creature: Creature) -> None:
        name = creature.name
        for holder in creature.holders:
            if self[holder].defeated or self.get_distance(name, holder) > 1:
                self.set_holders(name, remove_first(self[name].holders, holder))
                self.note("statuses", f"{holder} loses hold of {name}.")

    def _end_invalid_bonds(self, creature: Creature) -> None:
        for bond in creature.bonds:
            if bond.kind in ("flee", "rile", "thrash") and self[bond.other].defeated:
                self.update_creature(
                    creature.name, bonds=remove_first(self[creature.name].bonds, bond)
                )
                self.note("bonds", f"With {bond.other} gone, {creature.name} is no longer bound.")

    def renew_grant(self, name: str, grant: Grant) -> None:
        if NO_STACKING.applies_to(self.revision):
            super().renew_grant(name, grant)
        else:
            self.add_grant(name, grant)

    def add_grapple(self, name: str, holder: str) -> None:
        if not SEVERAL_HOLDERS.applies_to(self.revision):
            self.set_holders(name, ())
        super().add_grapple(name, holder)

    def add_bond(self, name: str, bond: Bond) -> None:
        super().add_bond(name, bond)
        if bond.kind == "thrash" and not BONDS_LAST.applies_to(self.revision):
            self.grant_thrash_edge(name, bond, self[name].get_turn_end())

    def grant_thrash_edge(self, name: str, bond: Bond, until: Deadline) -> None:
        thrash = self.data.responses["thrash"]
        self.add_grant(bond.other, Grant(thrash.name, thrash.amount, "defend", until, name))

    def spend_quick_rally(self, name: str) -> None:
        if ONE_QUICK_RALLY.applies_to(self.revision):
            super().spend_quick_rally(name)

    def drop_item(self, name: str, item: Item) -> None:
        super().drop_item(name, item)
        self.add_ground_item(self[name].square, item)

    def get_cover_modifiers(
        self, name: str, traits: tuple[str, ...], against: str
    ) -> list[Modifier]:
        if self[name].in_cover and (
            "hide" in traits or ("dodge" in traits and self.is_behind_cover(name, against))
        ):
            return [Modifier("Cover", self.data.get_entry("take-cover", TakeCover).edge)]
        return []

    def find_step_refusal(self, name: str) -> str | None:
        paths = self.grid.iter_straight_paths(self[name].square, 1, self.get_blocked_squares(name))
        return self.find_immobility_reason(name) or get_reason_if(
            not any(paths), "There is nowhere to go."
        )

    def offer_step(self, name: str, spaces: int, reason: str, *, provokes: bool = False) -> None:
        self.enqueue_tasks(
            ChooseSquare(name, name, spaces, f"{reason} allows a move.", provokes=provokes)
        )

    def offer_push(self, name: str, spaces: int, by: str) -> None:
        self.enqueue_tasks(ChooseSquare(by, name, spaces, f"Choose where {name} goes.", "push"))

    def can_counter(self, name: str, attacker: str) -> bool:
        attacks = iter_attacks_in_range(self.data, self[name], self.get_distance(name, attacker))
        return self.can_target(name, attacker, attack=True) and any(attacks)

    def start_counterattack(self, name: str, attacker: str, partial_verdict: Verdict) -> None:
        reason = f"Counterattack gives a free Attack on {attacker}."
        self.enqueue_tasks(AbilityOffer(name, reason, get_attack_keys(self.data), target=attacker))


Effect = Callable[[MoveContext, Move], Verdict | None]
"""A move's effect, applied after its cost. The tasks that it enqueues run afterwards."""
Params = tuple[Control, ...]
ParamFilter = Callable[[Values], Params]
"""Returns the controls that are valid for the given values, as in `MoveSpec`."""
EffectAndParams = tuple[Effect, Params] | tuple[Effect, Params, ParamFilter]
