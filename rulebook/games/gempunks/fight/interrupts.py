"""The tasks and prompts that interrupt a declared action, a movement or an attack.

Guards and readied actions themselves attack and move, so these are mutually recursive.
"""

from math import dist

from rulebook.authoring import (
    GM,
    PAGE,
    FightMove,
    Move,
    Record,
    RefusedError,
    Turn,
    format_count,
    format_number,
    require,
)
from rulebook.games.gempunks.entries import BasicAction, Delay, RangedGuard
from rulebook.games.gempunks.fight.context import (
    INTERRUPT_GROUP,
    PAID,
    MoveContext,
    PerformTask,
    Plan,
    Prompt,
    SpecBuilder,
    plan_action,
)
from rulebook.games.gempunks.fight.guard_triggers import Trigger, find_next_stop, trigger_guards
from rulebook.games.gempunks.fight.hits import DeclaredAttack, resolve_attack
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState, FightState
from rulebook.games.gempunks.fight.targeting import AttackChoices, OutOfRangeError, get_target_name
from rulebook.games.gempunks.geometry import Point, is_clear


def declare_action(
    context: MoveContext, actor: FighterState, action: BasicAction, plan: Plan, move: Move
) -> None:
    """Queue the action's tasks, after a prompt for each fighter who may interrupt it."""
    tasks = plan.tasks(move) if plan.tasks else (PerformTask(actor.name, action, move),)
    context.end_passive_states(actor.name, action)
    prompts: list[Prompt] = []
    if action.kind != "lesser" and not isinstance(action, Delay):
        event = f"{actor.name} begins {action.name}"
        if action.kind != "move":
            prompts += [
                GuardPrompt(guard, actor.name, event) for guard in trigger_guards(context, actor)
            ]
        if not isinstance(tasks[0], AttackTask):  # `AttackTask` queues these prompts.
            prompts += list_ready_prompts(context, actor, event)
    if prompts and any(prompt.is_open(context) for prompt in prompts):
        context.add_sentence(f"{actor.name} begins {action.name}.")
    context.push_tasks(*prompts, *tasks)


class TravelTask(Record):
    """One straight leg at `speed`, which stops wherever somebody may interrupt.

    `unreported_meters` is the distance covered since the last sentence about the move.
    """

    who: str
    start: Point
    end: Point
    speed: float
    grappled_count: int
    running: bool = False
    unreported_meters: float = 0

    @classmethod
    def from_destination(
        cls, situation: Situation, actor: FighterState, end: Point, running: bool = False
    ) -> TravelTask:
        return cls(
            actor.name,
            actor.at,
            end,
            situation.get_speed(actor, running),
            len(actor.grappling),
            running,
        )

    def run(self, context: MoveContext) -> None:
        actor = context.fighters[self.who]
        if self.start == self.end or not context.can_act(actor):
            return
        hindered = actor.at != self.start or len(actor.grappling) > self.grappled_count
        if hindered or not is_clear(self.start, self.end, context.obstacles):
            context.stop_movement(self.who)
            context.add_sentence(f"{self.who} is stopped short.")
            return
        stop_point, triggers = find_next_stop(context, actor, self.end, self.speed, self.running)
        context.update_fighter(self.who, at=stop_point)
        for index, name in enumerate(actor.grappling, 1):
            context.update_fighter(
                name, at=stop_point.move_toward(actor.at, min(index, dist(stop_point, actor.at)))
            )
        prompts = [
            prompt for prompt in map(self._create_prompt, triggers) if prompt.is_open(context)
        ]
        meters = self.unreported_meters + actor.at.measure_distance(stop_point)
        if prompts or stop_point == self.end:
            self._report_movement(context, meters)
            meters = 0
        context.push_tasks(*prompts, self._replace(start=stop_point, unreported_meters=meters))

    def _report_movement(self, context: MoveContext, meters: float) -> None:
        verb = "crawls" if context.fighters[self.who].prone else "runs" if self.running else "moves"
        if meters := round(meters, 1):
            context.add_sentence(f"{self.who} {verb} {format_number(meters)} m.")

    def _create_prompt(self, trigger: Trigger) -> Prompt:
        event = f"{self.who} {trigger.event}"
        if trigger.readied:
            return ReadyPrompt(trigger.who, event)
        return GuardPrompt(trigger.who, self.who, event)


class AttackTask(Record):
    """An attack to roll. `begun` is set once fighters with readied actions were prompted."""

    declared: DeclaredAttack
    begun: bool = False

    def run(self, context: MoveContext) -> None:
        declared = self.declared
        actor, defender = context.fighters[declared.who], context.fighters.get(declared.target)
        if not context.can_act(actor) or (defender and defender.fallen):
            return
        try:
            attack = declared.build_attack(context)
        except RefusedError as error:
            if self.begun and isinstance(error, OutOfRangeError):
                context.push_tasks(LeavingRangePrompt(declared))
            else:
                context.add_sentence(f"{actor.name}’s attack comes to nothing. {error}")
            return
        event = f"{actor.name} is about to attack {declared.format_target(context)}"
        if not self.begun and (prompts := list_ready_prompts(context, actor, event)):
            context.push_tasks(*prompts, self._replace(begun=True))
        else:
            resolve_attack(context, declared, attack)


class LeavingRangePrompt(Prompt):
    declared: DeclaredAttack
    decline = "It falls short", "The target got away in time, and the attack is lost."

    def get_turn(self, situation: Situation) -> Turn:
        return Turn(
            GM,
            f"{get_target_name(situation, self.declared.target)} got out of range in the middle of "
            f"{self.declared.who}’s attack. It may still hit: that is the GM’s call.",
        )

    def create_move(self, situation: Situation, build_spec: SpecBuilder) -> FightMove[FightState]:
        help_text = "The attack is rolled as if the target were still in range."
        return FightMove(
            "still-hits", "Roll it anyway", build_spec, "The GM’s call", help=help_text
        )

    def build_plan(self, situation: Situation) -> Plan:
        def perform(context: MoveContext, move: Move) -> None:
            context.table.note("leaving-range", "The GM rules that the attack may still hit.")
            resolve_attack(
                context, self.declared, self.declared.build_attack(context, ignore_range=True)
            )

        return Plan(perform)

    def run(self, context: MoveContext) -> None:
        context.table.note("leaving-range", "The GM rules that the target got away in time.")
        context.add_sentence(f"{self.declared.who}’s attack falls short.", "miss")


class GuardPrompt(Prompt):
    who: str
    target: str
    event: str
    decline = "Hold back", "The guard keeps its attacks for later."

    def get_turn(self, situation: Situation) -> Turn:
        action, watch = situation.get_guard(self.who)
        return Turn(
            self.who,
            f"{self.event}, which sets off {self.who}’s {action.name}. "
            f"It has {format_count(watch.attacks, 'attack')} left, and the attack comes first.",
        )

    def create_move(self, situation: Situation, build_spec: SpecBuilder) -> FightMove[FightState]:
        action, _ = situation.get_guard(self.who)
        help_text = "A miss uses up one of the guard’s attacks. Holding back costs nothing."
        return FightMove(
            "guard-attack",
            f"Attack {self.target}",
            build_spec,
            INTERRUPT_GROUP,
            action,
            PAID,
            help_text,
        )

    def build_plan(self, situation: Situation) -> Plan:
        actor = situation.fighters[self.who]
        require(
            actor.watch and situation.can_act(situation.fighters[self.target]),
            "The guard has nobody to attack.",
        )
        (action, watch), position = (
            situation.get_guard(self.who),
            self.find_attack_position(situation),
        )
        _, using = AttackChoices(
            situation, actor._replace(at=position), action, [self.target]
        ).build_controls()

        def perform(context: MoveContext, move: Move) -> None:
            table = context.table
            table.note("triggers", f"{self.event}, so {self.who}’s {action.name} strikes first.")
            updated_watch = watch._replace(
                attacks=watch.attacks - 1, meters=watch.meters - actor.at.measure_distance(position)
            )
            if not updated_watch.attacks:
                table.note(PAGE, "That is the guard’s last attack, so it ends.")
            context.end_passive_states(self.who, action)
            context.update_fighter(self.who, watch=updated_watch if updated_watch.attacks else None)
            attack = DeclaredAttack(
                self.who, action, self.target, move.text("using"), watch.weapons
            )
            context.push_tasks(
                TravelTask.from_destination(context, actor, position), AttackTask(attack)
            )

        return Plan(perform, (using,))

    def find_attack_position(self, situation: Situation) -> Point:
        """Return the point from which the guard attacks, or raise `RefusedError`."""
        actor, target = situation.fighters[self.who], situation.fighters[self.target]
        action, watch = situation.get_guard(self.who)
        if isinstance(action, RangedGuard) or situation.can_touch(actor, target):
            return actor.at
        position = situation.find_contact_point(actor, target)
        if actor.at.measure_distance(position) > watch.meters or not is_clear(
            actor.at, position, situation.obstacles
        ):
            raise RefusedError("The guard cannot get there.")
        return position


class ReadyPrompt(Prompt):
    who: str
    event: str = ""
    decline = "Keep waiting", "The action stays ready until your next turn."

    def get_turn(self, situation: Situation) -> Turn:
        return Turn(self.who, f"{self.event}. {self.who} holds an action ready, and may cut in.")

    def create_move(self, situation: Situation, build_spec: SpecBuilder) -> FightMove[FightState]:
        action = self._get_readied_action(situation)
        label = f"{self.who}’s readied {action.name}"
        return FightMove(
            f"readied:{self.who}", label, build_spec, INTERRUPT_GROUP, action, PAID, who=self.who
        )

    def build_plan(self, situation: Situation) -> Plan:
        action = self._get_readied_action(situation)
        plan = plan_action(situation, situation.fighters[self.who], action)

        def perform(context: MoveContext, move: Move) -> None:
            context.table.note(PAGE, f"{self.who} interrupts with the readied {action.name}.")
            declare_action(
                context, context.update_fighter(self.who, readied=None), action, plan, move
            )

        return Plan(perform, plan.params, narrow=plan.narrow)

    def _get_readied_action(self, situation: Situation) -> BasicAction:
        readied = situation.fighters[self.who].readied
        if readied is None:
            raise RefusedError("The readied action has been used.")
        return situation.data.actions[readied]


def list_ready_prompts(situation: Situation, actor: FighterState, event: str) -> list[Prompt]:
    if not [other for other in situation.fighters.values() if other.readied]:
        return []
    return [
        ReadyPrompt(other.name, event) for other in situation.list_opponents(actor) if other.readied
    ]
