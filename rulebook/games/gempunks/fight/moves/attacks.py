"""Heavy Attack, Assault, Rush, Cut Out and Aim."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from functools import partial
from itertools import product

from rulebook.authoring import (
    PAGE,
    FightMove,
    Flag,
    Move,
    Pick,
    Record,
    Turn,
    Values,
    create_pick,
    format_count,
)
from rulebook.games.gempunks.entries import Aim, AttackAction, CutOut, MultiAttack
from rulebook.games.gempunks.fight.context import (
    PAID,
    THIS_TURN_GROUP,
    MoveContext,
    Params,
    Plan,
    Prompt,
    SpecBuilder,
    plan_action,
)
from rulebook.games.gempunks.fight.destinations import DestinationLabels, Destinations
from rulebook.games.gempunks.fight.errata import RUSH_CLOSES_THE_RANGE, RUSH_FOLLOWS_ITS_TARGET
from rulebook.games.gempunks.fight.hits import DeclaredAttack
from rulebook.games.gempunks.fight.interrupts import AttackTask, TravelTask
from rulebook.games.gempunks.fight.moves.movement import create_leg_tasks
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState, FightState, RemainingAttacks, Task
from rulebook.games.gempunks.fight.targeting import (
    AttackChoices,
    find_attack_error,
    get_target_point,
    list_targets,
)
from rulebook.games.gempunks.geometry import Point, is_clear
from rulebook.games.gempunks.mechanics.attacks import compute_rush_meters, count_attacks, note_aim

NEAR_ENOUGH = "near-enough"


def plan_attack(
    situation: Situation,
    actor: FighterState,
    action: AttackAction,
    create_tasks: Callable[[Move], tuple[Task, ...]] | None = None,
) -> Plan:
    choices = AttackChoices(situation, actor, action, list_targets(situation, actor))
    return Plan(
        params=choices.build_controls(),
        tasks=create_tasks
        or (lambda move: (AttackTask(_declare_attack(situation, actor, action, move)),)),
        narrow=lambda values: choices.build_controls(values.get("target")),
    )


def _declare_attack(
    situation: Situation, actor: FighterState, action: AttackAction, move: Move, weapons: int = 1
) -> DeclaredAttack:
    """Return the attack that `move` declares. Refuse an illegal target and form pair."""
    target, using = move.text("target"), move.text("using")
    if error := find_attack_error(situation, actor, action, target, using):
        raise error
    return DeclaredAttack(actor.name, action, target, using, weapons)


def plan_assault(situation: Situation, actor: FighterState, action: MultiAttack) -> Plan:
    def create_tasks(move: Move) -> tuple[Task, ...]:
        weapons = len(situation.list_wielded(actor))
        spread = (
            actor.sheet.hero and situation.turn.who == actor.name and not situation.state.agenda
        )
        first = _declare_attack(situation, actor, action, move, weapons)
        rest = RemainingAttacks(
            action.key, action.compute_attack_count(weapons) - 1, weapons, bool(actor.grappling)
        )
        return AttackTask(first), GrantAttacksTask(actor.name, rest, spread)

    return plan_attack(situation, actor, action, create_tasks)


class GrantAttacksTask(Record):
    """Grants an Assault's remaining attacks: at any point in the turn if `spread`, or at once."""

    who: str
    attacks: RemainingAttacks
    spread: bool

    def run(self, context: MoveContext) -> None:
        attacks = self.attacks
        action = context.data.get_entry(attacks.action, MultiAttack)
        context.table.explain(count_attacks, action, attacks.weapons)
        if attacks.left and self.spread:
            context.table.note(PAGE, "A Hero may make the rest at any point in the turn.")
            context.update_turn(attacks=attacks)
        elif attacks.left:
            context.push_tasks(AttackAgainPrompt(self.who, attacks))


class AttackAgainPrompt(Prompt):
    who: str
    attacks: RemainingAttacks
    spread: bool = False
    decline = "Stop attacking", "The rest of the Assault’s attacks are lost."

    def get_turn(self, situation: Situation) -> Turn:
        return Turn(
            self.who,
            f"{self.who} has {format_count(self.attacks.left, 'more attack')}, "
            "to be made now. Only a "
            "Hero on their own turn may spread an Assault out.",
        )

    def create_move(self, situation: Situation, build_spec: SpecBuilder) -> FightMove[FightState]:
        action = situation.data.actions[self.attacks.action]
        help_text = f"{action.name} has {format_count(self.attacks.left, 'attack')} left."
        return FightMove(
            "attack-again", "Attack again", build_spec, THIS_TURN_GROUP, action, PAID, help_text
        )

    def build_plan(self, situation: Situation) -> Plan:
        actor, action = (
            situation.fighters[self.who],
            situation.data.get_entry(self.attacks.action, MultiAttack),
        )

        def perform(context: MoveContext, move: Move) -> None:
            rest = self.attacks._replace(left=self.attacks.left - 1, paused=False)
            declared = _declare_attack(situation, actor, action, move, rest.weapons)
            context.end_passive_states(self.who, action)
            if self.spread:
                context.update_turn(attacks=rest if rest.left else None)
            elif rest.left:
                context.push_tasks(self._replace(attacks=rest))
            context.push_tasks(AttackTask(declared))

        plan = plan_action(situation, actor, action)
        return Plan(perform, plan.params, narrow=plan.narrow)


def plan_rush(situation: Situation, actor: FighterState, action: AttackAction) -> Plan:
    max_meters, targets = situation.get_speed(actor, running=True), list_targets(situation, actor)
    position_attacker = partial(_position_for_rush, situation, actor, max_meters)
    choices = AttackChoices(situation, actor, action, targets, position_attacker)
    destinations = Destinations(situation, actor, max_meters)

    def create_destination_pick(pairs: list[tuple[str, str]]) -> Pick:
        def is_attack_position(point: Point) -> bool:
            attacker = actor._replace(at=point)
            return not all(find_attack_error(situation, attacker, action, *pair) for pair in pairs)

        labels = DestinationLabels(
            destinations, {NEAR_ENOUGH: "Only as far as the attack needs"}, is_attack_position
        )
        return Pick(
            "Move to", "You move before you attack.", labels, name="to", default=NEAR_ENOUGH
        )

    def narrow_params(values: Values) -> Params:
        controls = choices.build_controls(values.get("target"))
        target, using = (
            str(values[c.name] if values.get(c.name) in c.options else c.default) for c in controls
        )
        return *controls, create_destination_pick([(target, using)])

    def create_tasks(move: Move) -> tuple[Task, ...]:
        to = move.text("to")
        end = (
            position_attacker(move.text("target"), move.text("using")).at
            if to == NEAR_ENOUGH
            else destinations[to]
        )
        strike = AttackTask(_declare_attack(situation, actor._replace(at=end), action, move))
        if end == actor.at:
            return (strike,)
        begin, travel = create_leg_tasks(situation, actor, end)
        defender = situation.fighters.get(strike.declared.target)
        if defender and to == NEAR_ENOUGH and situation.has_erratum(RUSH_FOLLOWS_ITS_TARGET):
            remaining_meters = travel.speed - actor.at.measure_distance(end)
            travel = PursuitTask(
                *(getattr(travel, name) for name in travel._fields),
                attack=strike.declared,
                seen_at=defender.at,
                remaining_meters=remaining_meters,
            )
        return begin, travel, strike

    params = (
        *choices.build_controls(),
        create_destination_pick(list(product(targets, choices.forms))),
    )
    return Plan(params=params, tasks=create_tasks, narrow=narrow_params)


class PursuitTask(TravelTask):
    """The leg of a Rush, which is recomputed if its target has moved from `seen_at`.

    `remaining_meters` is the distance that its speed allows beyond `end`.
    """

    _: KW_ONLY
    attack: DeclaredAttack
    seen_at: Point
    remaining_meters: float

    def run(self, context: MoveContext) -> None:
        actor, defender = context.fighters[self.who], context.fighters[self.attack.target]
        if defender.at == self.seen_at or actor.at != self.start or not context.can_act(actor):
            super().run(context)
            return
        available_meters = self.start.measure_distance(self.end) + self.remaining_meters
        end = _position_for_rush(
            context, actor, available_meters, defender.name, self.attack.using
        ).at
        context.table.note(
            "rush", f"{defender.name} has moved, so {self.who}’s Rush is aimed anew."
        )
        context.push_tasks(
            self._replace(
                end=end,
                seen_at=defender.at,
                remaining_meters=available_meters - actor.at.measure_distance(end),
            )
        )


def _position_for_rush(
    situation: Situation, actor: FighterState, max_meters: float, target: str, using: str
) -> FighterState:
    """Return `actor` moved as far as the attack needs, or unmoved if that is impossible."""
    weapon, defender = situation.data.weapons.get(using), situation.fighters.get(target)
    if weapon and weapon.ranges:
        point = get_target_point(situation, actor, target)
        meters = compute_rush_meters(
            weapon, actor.at.measure_distance(point), actor.sheet.reach, max_meters
        )
        if not (meters and situation.has_erratum(RUSH_CLOSES_THE_RANGE)):
            return actor
        end = actor.at.move_toward(point, meters)
    elif defender and situation.can_touch(actor, defender):
        return actor
    else:
        end = (
            situation.find_contact_point(actor, defender)
            if defender
            else situation.find_doorstep(actor, target)
        )
    clear = actor.at.measure_distance(end) <= max_meters and is_clear(
        actor.at, end, situation.obstacles
    )
    return actor._replace(at=end) if clear else actor


def plan_cut_out(situation: Situation, actor: FighterState, action: CutOut) -> Plan:
    choices = AttackChoices(situation, actor, action, list_targets(situation, actor))
    names = situation.data.get_item_names()
    implant_names = {
        item: names[item] for other in situation.list_opponents(actor) for item in other.implants
    }
    item_params = (
        create_pick("item", "Type of item", "One comes out, if you wound.", implant_names | names),
        Flag("Keep it", "You may, if unarmed with a hand free.", name="keep", default=True),
    )

    def create_tasks(move: Move) -> tuple[Task, ...]:
        declared = _declare_attack(situation, actor, action, move)
        return (AttackTask(declared._replace(item_type=move.text("item"), keep=move.flag("keep"))),)

    return Plan(
        params=(*choices.build_controls(), *item_params),
        tasks=create_tasks,
        narrow=lambda values: (*choices.build_controls(values.get("target")), *item_params),
    )


def plan_aim(situation: Situation, actor: FighterState, action: Aim) -> Plan:
    def perform(context: MoveContext, move: Move) -> None:
        note_aim(context.table, action, again=actor.aimed)
        context.update_fighter(actor.name, aimed=True)
        context.add_sentence(f"{actor.name} takes aim.")

    return Plan(perform)
