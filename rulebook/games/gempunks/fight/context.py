"""The mutable working copy of the state during one move, and the tasks of its agenda."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from rulebook.authoring import (
    Control,
    DiceSource,
    FightMove,
    Move,
    MoveSpec,
    Record,
    RefusedError,
    RollingTable,
    RulebookError,
    Turn,
    Values,
    Verdict,
    read_values,
    remove_first,
)
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import BasicAction
from rulebook.games.gempunks.fight.situation import FightConfig, Situation
from rulebook.games.gempunks.fight.state import FighterState, FightState, LooseItem, Task
from rulebook.games.gempunks.mechanics.attacks import build_wound_verdict

Params = tuple[Control, ...]

PASS = "pass"
INTERRUPT_GROUP = "Cut in"
THIS_TURN_GROUP = "This turn"
PAID = "paid"
"""The cost of a move that an earlier action has paid for."""


class MoveContext(Situation):
    """A mutable working copy of the state during one move."""

    def __init__(self, config: FightConfig, state: FightState, table: Table) -> None:
        super().__init__(config, state)
        self.table = table
        self._outcome = "done"
        self._sentences: list[str] = []
        self._noted: set[str] = set()

    def add_sentence(self, text: str, outcome: str | None = None) -> None:
        self._sentences.append(text)
        self._outcome = outcome or self._outcome

    def note_once(self, basis_id: str, text: str) -> None:
        if text not in self._noted:
            self._noted.add(text)
            self.table.note(basis_id, text)

    def update_state(self, **changes: Any) -> None:
        self.state = self.state._replace(**changes)

    def update_fighter(self, name: str, **changes: Any) -> FighterState:
        self.fighters[name] = self.fighters[name]._replace(**changes)
        return self.fighters[name]

    def update_turn(self, **changes: Any) -> None:
        self.state = self.state._replace(turn=self.turn._replace(**changes))

    def update_door(self, key: str, **changes: Any) -> None:
        doors = self.state.doors
        self.update_state(doors=tuple(d._replace(**changes) if d.key == key else d for d in doors))
        self._update_walls()

    def push_tasks(self, *tasks: Task) -> None:
        """Insert `tasks` at the front of the agenda."""
        self.state = self.state._replace(agenda=tasks + self.state.agenda)

    def pop_task(self) -> Task:
        agenda = self.state.agenda
        self.state = self.state._replace(agenda=agenda[1:])
        return agenda[0]

    def run_agenda(self) -> None:
        """Run tasks until the agenda is empty or starts with an open prompt."""
        while self.state.agenda:
            task = self.state.agenda[0]
            if isinstance(task, Prompt) and task.is_open(self) and not self.find_defeated_side():
                break
            self.pop_task().run(self)

    def build_result(self) -> tuple[FightState, Verdict]:
        self.state = self.state._replace(fighters=tuple(self.fighters.values()))
        return self.state, Verdict(self._outcome, " ".join(self._sentences) or "Play goes on.")

    def end_passive_states(self, name: str, action: BasicAction) -> None:
        """End the conditions of fighter `name` that last only until their next action."""
        actor = self.fighters[name]
        if actor.cowering:
            self.table.note("cowering", f"{name} acts, and so stops cowering.")
        if actor.cowering or actor.ears_plugged:
            self.update_fighter(
                name, cowering=False, ears_plugged=actor.ears_plugged and not action.uses_hands
            )

    def stop_movement(self, name: str) -> None:
        """Discard the remaining meters of fighter `name`'s move."""
        if self.state.turn and self.turn.who == name and self.turn.stride:
            self.update_turn(stride=0)

    def drop_items(self, fighter: FighterState, items: Iterable[str]) -> None:
        self.update_state(
            loose=(*self.state.loose, *(LooseItem(item, fighter.at) for item in items))
        )

    def end_grapple(self, name: str) -> None:
        for other in self.fighters[name].grappling:
            self.update_fighter(other, grappling=remove_first(self.fighters[other].grappling, name))
        self.update_fighter(name, grappling=())

    def disable_fighter(self, name: str) -> None:
        """End fighter `name`'s grapple, movement and sustained actions."""
        self.end_grapple(name)
        self.stop_movement(name)
        self.update_fighter(
            name, watch=None, readied=None, foil=None, cowering=False, ears_plugged=False
        )

    def apply_wounds(self, name: str, wounds: int | None) -> None:
        outcome, text = build_wound_verdict(self.table, wounds, self.fighters[name].hp, name)
        self.add_sentence(text, outcome)
        if wounds:
            self.set_hp(name, self.fighters[name].hp - wounds)

    def set_hp(self, name: str, hp: int) -> None:
        defender = self.update_fighter(name, hp=hp)
        if not self.is_awake(defender):
            self.disable_fighter(name)
            self.drop_items(defender, defender.held)
            self.update_fighter(
                name,
                held=(),
                prone=True,
                felled=defender.felled or not defender.prone,
                delayed=None,
            )

    def start_grapple(self, first: str, second: str) -> None:
        """Join `first`, `second` and everybody they are grappling in one grapple."""
        held = (*self.fighters[first].grappling, *self.fighters[second].grappling)
        names = tuple(dict.fromkeys((first, second, *held)))
        for name in names:
            self.update_fighter(name, grappling=remove_first(names, name), ears_plugged=False)
            self.stop_movement(name)


def create_scratch_context(config: FightConfig, state: FightState) -> MoveContext:
    """Return a context that rolls no dice, and whose steps are discarded."""
    return MoveContext(config, state, RollingTable(config.data, config.rulings, DiceSource()))


@dataclass(slots=True)
class Plan:
    """The parameters and effect of an open move, excluding its cost.

    An action sets either `perform`, which is atomic, or `tasks`, which can be interrupted between
    one and the next. `narrow` is as in `MoveSpec`.
    """

    perform: Callable[[MoveContext, Move], None] = lambda context, move: None
    params: Params = ()
    tasks: Callable[[Move], tuple[Task, ...]] | None = None
    narrow: Callable[[Values], Params] | None = None


Planner = Callable[[Situation, FighterState, Any], Plan]
"""Builds the `Plan` for a catalogue entry, or raises `RefusedError` if it is illegal."""

SpecBuilder = Callable[[], MoveSpec[FightState]]


def plan_action(situation: Situation, actor: FighterState, action: BasicAction) -> Plan:
    if not situation.is_awake(actor):
        raise RefusedError(f"{actor.name} is out of the fight.")
    if actor.bonds and not action.mental:
        raise RefusedError("Being tied up is being paralyzed: only mental actions are left.")
    planner: Planner = situation.config.planners[action.rule]
    return planner(situation, actor, action)


class PerformTask(Record):
    """Performs a declared action, if it is still legal after any interruptions."""

    who: str
    action: BasicAction
    move: Move

    def run(self, context: MoveContext) -> None:
        try:
            plan = plan_action(context, context.fighters[self.who], self.action)
            read_values(plan.params, self.move.params)
        except RulebookError:
            context.add_sentence(
                f"After the interruption, {self.who}’s {self.action.name} comes to nothing."
            )
        else:
            plan.perform(context, self.move)


class Prompt(Record):
    """A task that pauses play so that somebody may interrupt. `run` declines."""

    decline: ClassVar[tuple[str, str]]
    """The label and help text of the move that declines."""

    @abstractmethod
    def get_turn(self, situation: Situation) -> Turn: ...

    @abstractmethod
    def create_move(self, situation: Situation, build_spec: SpecBuilder) -> FightMove[FightState]:
        """Return the move that accepts the prompt."""

    @abstractmethod
    def build_plan(self, situation: Situation) -> Plan:
        """Return the plan of the accepting move. Raise `RefusedError` if it is closed."""

    def run(self, context: MoveContext) -> None:
        """Decline the prompt. By default, do nothing."""

    def is_interruption(self, situation: Situation) -> bool:
        """Return whether the prompt's actor acts during another fighter's turn."""
        return self.get_turn(situation).actor != situation.turn.who

    def is_open(self, situation: Situation) -> bool:
        try:
            self.build_plan(situation)
        except RefusedError:
            return False
        return True
