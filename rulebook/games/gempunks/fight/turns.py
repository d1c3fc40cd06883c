"""Turn order: initiative, the start and end of a turn, and stepping in after a Delay."""

from rulebook.authoring import (
    PAGE,
    SIDES,
    FightMove,
    Move,
    Record,
    Sum,
    Turn,
    format_list,
    remove_first,
    require,
)
from rulebook.games.gempunks.actions.capture import roll_escape
from rulebook.games.gempunks.actions.waiting import roll_delay_order
from rulebook.games.gempunks.data import format_dice
from rulebook.games.gempunks.entries import Delay
from rulebook.games.gempunks.fight.context import (
    INTERRUPT_GROUP,
    PAID,
    MoveContext,
    Plan,
    Prompt,
    SpecBuilder,
)
from rulebook.games.gempunks.fight.errata import GOAL_ENDS_PLAY
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FightState, TurnState
from rulebook.games.gempunks.mechanics.costs import BOTH
from rulebook.games.gempunks.mechanics.dice import D6, format_addition, resolve_initiative_order


def roll_initiative(context: MoveContext) -> None:
    table = context.table
    table.note("the-map", "Each side is one player, and each player rolls one die.")
    dice = {side: table.roll(Sum(f"Initiative of the {side}", D6)) for side in SIDES}
    names_by_total: dict[tuple[str, int], list[str]] = {}
    for fighter in context.fighters.values():
        face, agility = dice[fighter.sheet.side], fighter.sheet.agility
        table.note(
            "round-and-actions", f"{fighter.name} adds Agility: {format_addition(face, agility)}."
        )
        names_by_total.setdefault((fighter.sheet.side, face + agility), []).append(fighter.name)
    groups = {format_list(names): names for names in names_by_total.values()}
    totals = {format_list(names): total for (_, total), names in names_by_total.items()}
    order = tuple(
        name for group in resolve_initiative_order(table, totals) for name in groups[group]
    )
    context.update_state(order=order, round=1)
    context.add_sentence(f"The order is {', then '.join(order)}.")
    begin_next_turn(context, 0)


def pay_owed_move(context: MoveContext) -> None:
    actor = context.fighters[context.turn.who]
    spent = "The move action" if context.turn.actions.move else "The standard action"
    context.table.note("debt", f"{spent} goes to pay for an immediate action.")
    context.update_turn(actions=context.turn.actions.spend_move())
    context.update_fighter(actor.name, owed=actor.owed - 1)
    context.add_sentence(f"{actor.name} pays a move.")


def try_escape(context: MoveContext) -> None:
    actor = context.fighters[context.turn.who]
    assert actor.bonds is not None
    context.table.note("tying", "A captive gets one free try in each turn.")
    context.update_turn(struggled=True)
    context.table.roller = actor.name
    is_free = roll_escape(context.table, actor.sheet.legerdemain, actor.bonds.escape)
    context.table.record_attempt(actor.name, is_free)
    if is_free:
        context.drop_items(actor, [actor.bonds.item])
        context.update_fighter(actor.name, bonds=None)
        context.add_sentence(f"{actor.name} slips free.", "escaped")
    else:
        context.add_sentence(f"The knots hold {actor.name}.", "tied")


def end_turn(context: MoveContext) -> None:
    name = context.turn.who
    while context.fighters[name].owed and context.turn.actions.remaining_count:
        pay_owed_move(context)
    context.add_sentence(f"{name}’s turn ends.")
    for other in [fighter for fighter in context.fighters.values() if fighter.aimed]:
        context.table.note(PAGE, f"{other.name}’s Aim ends with the turn.")
        context.update_fighter(other.name, aimed=False)
    actor = context.fighters[name]
    if not context.turn.delayed:
        bonds = actor.bonds and actor.bonds._replace(turns=actor.bonds.turns + 1)
        context.update_fighter(
            name, bonds=bonds, concentrated=actor.concentrated * actor.concentrating
        )
        if actor.heat is not None and not (actor.fallen or actor.safe):
            _apply_fire_damage(context, name, actor.heat)
    waiting = [f.name for f in context.fighters.values() if f.delayed and f.name != name]
    context.push_tasks(
        *[StepInPrompt(who) for who in waiting if who not in context.state.queued], NextTurnTask()
    )


def advance_to_decision(context: MoveContext) -> None:
    """Run the agenda, and end each turn whose fighter is unconscious, fallen or safe."""
    context.run_agenda()
    while not context.state.agenda:
        _mark_arrivals_safe(context)
        turn = context.state.turn
        if turn is None or context.is_over():
            return
        actor = context.fighters[turn.who]
        if context.is_awake(actor) and not actor.safe:
            return
        end_turn(context)
        context.run_agenda()


def _mark_arrivals_safe(context: MoveContext) -> None:
    goal = context.ground.goal
    if goal is None or not context.has_erratum(GOAL_ENDS_PLAY):
        return
    for actor in context.list_present():
        if context.has_goal(actor) and context.is_at_goal(actor) and context.can_act(actor):
            context.table.note("the-map", "Whoever reaches the goal is safe, and leaves the fight.")
            context.disable_fighter(actor.name)
            context.update_fighter(actor.name, safe=True, delayed=None)
            context.add_sentence(f"{actor.name} reaches the {goal.name.lower()}, and is safe.")


def _apply_fire_damage(context: MoveContext, name: str, heat: int) -> None:
    bonus, toughness = (
        context.data.tables.fire_damage + heat,
        context.fighters[name].sheet.toughness,
    )
    context.table.roller = name
    damage = max(context.table.roll(Sum("Fire", D6)) + bonus, 0)
    context.table.score_roll(damage, toughness)
    context.table.note(
        "older-edition",
        f"The fire deals {format_dice(1, bonus)}: {damage} against Toughness {toughness}. "
        "It grows by 1 for each round in which it does not wound.",
    )
    context.add_sentence(f"{name} burns.")
    context.update_fighter(name, heat=0 if damage >= toughness else heat + 1)
    context.apply_wounds(name, damage // toughness)


class StepInPrompt(Prompt):
    who: str
    decline = "Keep waiting", "You are asked again after the next turn, unless that is your own."

    def get_turn(self, situation: Situation) -> Turn:
        return Turn(
            self.who,
            f"{situation.turn.who}’s turn is over, "
            f"so {self.who} may step in with the delayed actions. "
            f"They are lost if {self.who}’s own turn comes first.",
        )

    def is_interruption(self, situation: Situation) -> bool:
        return False

    def create_move(self, situation: Situation, build_spec: SpecBuilder) -> FightMove[FightState]:
        delay, help_text = (
            situation.data.get_entry("delay", Delay),
            "This becomes your place in the order.",
        )
        return FightMove(
            "step-in", "Step in now", build_spec, INTERRUPT_GROUP, delay, PAID, help_text
        )

    def build_plan(self, situation: Situation) -> Plan:
        actor = situation.fighters[self.who]
        require(
            actor.delayed and situation.can_take_turn(actor) and not situation.is_over(),
            "It is too late to step in.",
        )

        def perform(context: MoveContext, move: Move) -> None:
            context.update_state(stepping=(*context.state.stepping, self.who))
            context.add_sentence(f"{self.who} stops delaying.")

        return Plan(perform)


class NextTurnTask(Record):
    def run(self, context: MoveContext) -> None:
        if context.is_over():
            return
        stepping = list(context.state.stepping)
        if len(stepping) > 1:
            stepping = roll_delay_order(
                context.table, {who: context.fighters[who].sheet.agility for who in stepping}
            )
        queued = [
            who for who in (*context.state.queued, *stepping) if context.fighters[who].delayed
        ]
        context.update_state(stepping=(), queued=tuple(queued[1:]))
        if queued:
            _begin_delayed_turn(context, queued[0])
        else:
            begin_next_turn(context, context.state.order.index(context.turn.who) + 1)


def _begin_delayed_turn(context: MoveContext, name: str) -> None:
    last, actions = context.turn.who, context.fighters[name].delayed
    assert actions is not None
    order = list(remove_first(context.state.order, name))
    order.insert(order.index(last) + 1, name)
    context.table.note("delaying", f"{name} now comes after {last}, in later rounds too.")
    context.update_state(order=tuple(order), turn=TurnState(name, actions, delayed=True))
    context.update_fighter(name, delayed=None)


def begin_next_turn(context: MoveContext, start_index: int) -> None:
    order = context.state.order
    for index in range(start_index, start_index + len(order)):
        actor = context.fighters[order[index % len(order)]]
        if index == len(order):
            context.update_state(round=context.state.round + 1)
        for other in [
            f for f in context.fighters.values() if f.foil and f.foil.until == actor.name
        ]:
            context.update_fighter(other.name, foil=None)
        if context.can_take_turn(actor):
            break
    lapsed = {
        "guard": actor.watch,
        "readied action": actor.readied,
        "delayed actions": actor.delayed,
    }
    if lost := [label for label, held in lapsed.items() if held]:
        context.table.note(
            PAGE, f"{actor.name}’s turn comes round, which ends the {format_list(lost)}."
        )
    context.update_fighter(
        actor.name,
        watch=None,
        readied=None,
        delayed=None,
        stealth_bonus=0,
        perception_bonus=0,
        concentrating=False,
    )
    context.update_state(turn=TurnState(actor.name, BOTH))
