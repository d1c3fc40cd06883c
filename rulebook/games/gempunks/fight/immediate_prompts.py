"""The prompts for an immediate action, after a fall, a throw or a search."""

from abc import abstractmethod

from rulebook.authoring import (
    PAGE,
    FightMove,
    Move,
    Record,
    RefusedError,
    Turn,
    format_count,
    format_list,
    format_number,
    require,
)
from rulebook.games.gempunks.actions.immediate import resolve_foil, roll_foil, roll_grab
from rulebook.games.gempunks.entries import BasicAction, Catch, FoilSearch, Grab
from rulebook.games.gempunks.fight.context import (
    INTERRUPT_GROUP,
    MoveContext,
    Plan,
    Prompt,
    SpecBuilder,
)
from rulebook.games.gempunks.fight.situation import Situation
from rulebook.games.gempunks.fight.state import FighterState, FightState, Foil, LooseItem
from rulebook.games.gempunks.mechanics.costs import borrow_move, check_debt_limit
from rulebook.games.gempunks.mechanics.lesser import check_hands

CLEARANCE = 0.3
"""The meters before a wall or a pit at which a flung fighter stops."""


class ImmediatePrompt[Entry: BasicAction](Prompt):
    who: str

    @abstractmethod
    def get_action(self, situation: Situation) -> Entry: ...

    @abstractmethod
    def describe_event(self, situation: Situation) -> str: ...

    @abstractmethod
    def resolve_reaction(
        self, context: MoveContext, actor: FighterState, action: Entry
    ) -> None: ...

    def count_required_hands(self, situation: Situation) -> int:
        return 1

    def get_turn(self, situation: Situation) -> Turn:
        owed = format_count(situation.fighters[self.who].owed + 1, "move")
        return Turn(
            self.who,
            f"{self.describe_event(situation)}. An immediate action would leave {owed} owed.",
        )

    def create_move(self, situation: Situation, build_spec: SpecBuilder) -> FightMove[FightState]:
        action = self.get_action(situation)
        return FightMove(action.rule, action.name, build_spec, INTERRUPT_GROUP, action)

    def build_plan(self, situation: Situation) -> Plan:
        actor, action = situation.fighters[self.who], self.get_action(situation)
        require(situation.can_act(actor), "It takes somebody who can move.")
        check_debt_limit(situation.data, actor.owed)
        check_hands(
            self.count_required_hands(situation), max(situation.count_free_hands(actor), 0), "It"
        )

        def perform(context: MoveContext, move: Move) -> None:
            context.end_passive_states(self.who, action)
            self.resolve_reaction(
                context,
                context.update_fighter(self.who, owed=borrow_move(context.table, actor.owed)),
                action,
            )

        return Plan(perform)

    def run(self, context: MoveContext) -> None:
        try:
            self.build_plan(context)
        except RefusedError as error:
            basis_id = PAGE if context.fighters[self.who].owed else "grabbing"
            name = self.get_action(context).name
            context.table.note(basis_id, f"{self.who} cannot use {name}. {error}")


def fling_fighter(
    context: MoveContext, defender: FighterState, heading: float, meters: int
) -> None:
    start, bounds = defender.at, context.ground.bounds
    end = bounds.clamp_point(start.move_along(heading, meters))
    blocks = [(box.find_entry(start, end), box) for box in context.obstacles]
    fraction, box = min(((at, box) for at, box in blocks if at is not None), default=(1, None))
    flung_meters = (
        start.measure_distance(end)
        if box is None
        else max(fraction * start.measure_distance(end) - CLEARANCE, 0)
    )
    context.end_grapple(defender.name)
    context.stop_movement(defender.name)
    context.update_fighter(
        defender.name, at=end if box is None else start.move_toward(end, flung_meters)
    )
    context.add_sentence(
        f"{defender.name} is flung {format_number(round(flung_meters, 1))} m.", "shoved"
    )
    context.push_tasks(
        *(GrabLedgePrompt(defender.name, pit.name) for pit in context.ground.pits if pit.box == box)
    )


class GrabLedgePrompt(ImmediatePrompt[Grab]):
    pit: str
    decline = "Fall", "You owe nothing, and are out of the fight."

    def get_action(self, situation: Situation) -> Grab:
        return situation.data.get_entry("grab-ledge", Grab)

    def describe_event(self, situation: Situation) -> str:
        return f"{self.who} is about to fall into the {self.pit.lower()}"

    def resolve_reaction(self, context: MoveContext, actor: FighterState, action: Grab) -> None:
        is_held = roll_grab(context.table, action, actor.sheet.agility)
        context.table.record_attempt(self.who, is_held)
        if is_held:
            context.table.note("the-map", "Whoever grabs the edge ends up prone beside it.")
            context.update_fighter(self.who, prone=True)
            context.add_sentence(f"{self.who} seizes the edge.", "holds-on")
        else:
            self._apply_fall(context)

    def run(self, context: MoveContext) -> None:
        super().run(context)
        self._apply_fall(context)

    def _apply_fall(self, context: MoveContext) -> None:
        context.table.note("the-map", "Whoever falls in is out of the fight.")
        context.disable_fighter(self.who)
        context.update_fighter(self.who, fallen=True, delayed=None)
        context.add_sentence(f"{self.who} falls into the {self.pit.lower()}.", "falls")


class CatchPrompt(ImmediatePrompt[Catch]):
    item: str
    decline = "Let it drop", "You owe nothing, and it lands at your feet."

    def get_action(self, situation: Situation) -> Catch:
        return situation.data.get_entry("catch", Catch)

    def describe_event(self, situation: Situation) -> str:
        return f"The {situation.get_item_name(self.item).lower()} flies straight to {self.who}"

    def count_required_hands(self, situation: Situation) -> int:
        return situation.count_item_hands(self.item)

    def resolve_reaction(self, context: MoveContext, actor: FighterState, action: Catch) -> None:
        is_held = roll_grab(context.table, action, actor.sheet.agility)
        context.table.record_attempt(self.who, is_held)
        if is_held:
            context.update_fighter(self.who, held=(*actor.held, self.item))
            context.add_sentence(f"{self.who} catches it.", "caught")
        else:
            self._drop_item(context)

    def run(self, context: MoveContext) -> None:
        super().run(context)
        self._drop_item(context)

    def _drop_item(self, context: MoveContext) -> None:
        context.drop_items(context.fighters[self.who], [self.item])
        context.add_sentence(f"It lands at {self.who}’s feet.", "fumbled")


class FoilSearchPrompt(ImmediatePrompt[FoilSearch]):
    searcher: str
    decline = "Let it pass", "You owe nothing, and the search goes ahead."

    def get_action(self, situation: Situation) -> FoilSearch:
        return situation.data.get_entry("foil-search", FoilSearch)

    def describe_event(self, situation: Situation) -> str:
        return f"{self.searcher} is about to find something within {self.who}’s reach"

    def count_required_hands(self, situation: Situation) -> int:
        return 0

    def resolve_reaction(
        self, context: MoveContext, actor: FighterState, action: FoilSearch
    ) -> None:
        result = roll_foil(context.table, action, actor.sheet.legerdemain)
        is_foiled = result >= context.fighters[self.searcher].perception
        context.table.record_attempt(self.who, is_foiled)
        context.table.record_attempt(self.searcher, not is_foiled)
        context.add_sentence(f"{self.who} tries to foil the search.")
        context.update_fighter(self.who, foil=Foil(result, result + action.later, context.turn.who))


def queue_reveal(context: MoveContext, actor: FighterState, caches: list[str]) -> None:
    """Queue the reveal of `caches`, after a prompt for each opponent who may foil it."""
    prompts = [
        FoilSearchPrompt(other.name, actor.name)
        for other, _ in _find_cache_defenders(context, actor, caches)
        if other.foil is None or other.foil.result < actor.perception
    ]
    context.push_tasks(*prompts, RevealCachesTask(actor.name, tuple(caches)))


class RevealCachesTask(Record):
    who: str
    caches: tuple[str, ...]

    def run(self, context: MoveContext) -> None:
        actor, found = context.fighters[self.who], list(self.caches)
        for other, reachable_keys in _find_cache_defenders(context, actor, found):
            if other.foil is not None:
                if resolve_foil(context.table, other.foil.result, actor.perception):
                    context.add_sentence(f"{other.name} foils the search.", "foiled")
                    found = [key for key in found if key not in reachable_keys]
                context.update_fighter(
                    other.name, foil=other.foil._replace(result=other.foil.later)
                )
        caches = [context.ground.caches[key] for key in found]
        loose = (*context.state.loose, *(LooseItem(cache.item, cache.at) for cache in caches))
        context.update_state(found=(*context.state.found, *found), loose=loose)
        descriptions = (
            f"the {context.get_item_name(c.item).lower()} in the {c.name.lower()}" for c in caches
        )
        context.add_sentence(
            f"{self.who} finds {format_list(descriptions)}.", "found" if found else None
        )


def _find_cache_defenders(
    situation: Situation, actor: FighterState, caches: list[str]
) -> list[tuple[FighterState, list[str]]]:
    """Return each able opponent who can reach any of `caches`, with the keys in reach."""
    near = (
        (
            other,
            [key for key in caches if situation.can_reach(other, situation.ground.caches[key].at)],
        )
        for other in situation.list_opponents(actor)
        if situation.can_act(other)
    )
    return [(other, reachable_keys) for other, reachable_keys in near if reachable_keys]
