"""The lesser actions, which are free on your own turn while nobody is interrupting it."""

from collections.abc import Collection
from typing import Annotated, Literal

from rulebook.authoring import (
    PAGE,
    Flag,
    Inputs,
    Number,
    Pick,
    RefusedError,
    Verdict,
    format_count,
    format_number,
    rule,
)
from rulebook.games.gempunks import inputs
from rulebook.games.gempunks.data import Table
from rulebook.games.gempunks.entries import BasicAction, PlugEars
from rulebook.games.gempunks.mechanics.lesser import (
    REFUSAL_BY_TIMING,
    Timing,
    check_hands,
    check_reach,
    check_voice,
    compute_hearing_range,
    note_full_lungs,
    note_plugged_hearing,
)


class LesserInputs(Inputs):
    moment: Annotated[
        Timing,
        Pick(
            "When",
            "A lesser action needs the right moment.",
            {
                "my-turn": "On my turn",
                "interrupted": "While I am interrupted",
                "their-turn": "On another’s turn",
                "readied": "Readied beforehand",
            },
        ),
    ] = "my-turn"

    def check_moment(self, table: Table) -> None:
        if self.moment in REFUSAL_BY_TIMING:
            raise RefusedError(REFUSAL_BY_TIMING[self.moment])
        if self.moment == "readied":
            table.note(PAGE, "A readied lesser action may cut into anybody’s turn.")
        else:
            table.note(PAGE, "A lesser action on your own turn leaves both your actions unspent.")


class TalkInputs(LesserInputs):
    distance: Annotated[int, Number("Listener’s distance", "In meters.", 0, 1000)] = 10
    hearing: inputs.Hearing = 20
    plugged: Annotated[bool, Flag("Their ears are plugged", "They hear much less far.")] = False
    concentrating: Annotated[bool, Flag("You are concentrating", "That rules out talk.")] = False


@rule
def talk(given: TalkInputs, action: BasicAction, table: Table) -> Verdict:
    given.check_moment(table)
    check_voice(given.concentrating)
    plug_ears = table.data.get_entry("plug-ears", PlugEars)
    hearing_range = compute_hearing_range(plug_ears, given.hearing, given.plugged)
    meters = format_number(hearing_range)
    table.note("samples", f"This listener can hear you from up to {meters} m away.")
    table.record(hearing=hearing_range)
    if given.distance > hearing_range:
        return Verdict("unheard", f"You may talk, but {given.distance} m is too far to be heard.")
    return Verdict("heard", f"You talk, and are heard {given.distance} m away.")


class PlugEarsInputs(LesserInputs):
    free_hands: inputs.FreeHands = 2
    hearing: inputs.Hearing = 20
    distance: Annotated[int, Number("Distance to the sound", "In meters.", 0, 1000)] = 10
    hands_used: Annotated[
        bool, Flag("Hands used since", "Doing anything else with them unplugs your ears.")
    ] = False


@rule
def plug_ears(given: PlugEarsInputs, action: PlugEars, table: Table) -> Verdict:
    given.check_moment(table)
    check_hands(action.hands, given.free_hands, action.name)
    hearing = note_plugged_hearing(table, action, given.hearing)
    if given.hands_used:
        table.note(PAGE, "Your hands have found other work, so your full hearing is back.")
        hearing = given.hearing
    table.record(hearing=hearing)
    if given.distance > hearing:
        return Verdict("unheard", f"You do not hear the sound {given.distance} m away.")
    return Verdict("heard", f"You hear the sound {given.distance} m away.")


class DropItemInputs(LesserInputs):
    held: Annotated[int, Number("Things held", "One in each full hand.", 0, 4)] = 2
    dropped: Annotated[int, Number("Things to drop", "One action lets go of them all.", 1, 4)] = 1
    free_hands: inputs.FreeHands = 0


@rule
def drop_item(given: DropItemInputs, action: BasicAction, table: Table) -> Verdict:
    given.check_moment(table)
    if given.dropped > given.held:
        raise RefusedError(f"You cannot drop {given.dropped} while holding {given.held}.")
    table.note(PAGE, "You choose which things to let go of, and keep hold of the rest.")
    free = given.free_hands + given.dropped
    table.record(held=given.held - given.dropped, free_hands=free)
    things, hands = format_count(given.dropped, "thing"), format_count(free, "free hand")
    return Verdict("dropped", f"You let go of {things}, and have {hands}.")


class DrawItemInputs(LesserInputs):
    place: Annotated[
        Literal["worn", "loose", "secured"],
        Pick(
            "Where it is",
            "You can draw what you wear, and what lies loose.",
            {"worn": "Worn on me", "loose": "Lying loose", "secured": "Fastened or locked"},
        ),
    ] = "worn"
    distance: inputs.Nearby = 1
    reach: inputs.Reach = 1
    hands: Annotated[int, Number("Hands it takes", "A bow takes two.", 1, 4)] = 1
    free_hands: inputs.FreeHands = 2

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        return () if self.place == "loose" else ("distance", "reach")


@rule
def draw_item(given: DrawItemInputs, action: BasicAction, table: Table) -> Verdict:
    given.check_moment(table)
    if given.place == "secured":
        raise RefusedError("Only a worn or an unsecured item can be drawn.")
    if given.place == "loose":
        check_reach(given.distance, given.reach, "A loose item")
    check_hands(given.hands, given.free_hands, "The item")
    where = "You are wearing it" if given.place == "worn" else "It lies loose within your reach"
    table.note(PAGE, f"{where}, so it goes straight into your hands.")
    free = given.free_hands - given.hands
    table.record(free_hands=free)
    return Verdict("drawn", f"You hold the item, and have {format_count(free, 'free hand')} left.")


class InhalationInputs(LesserInputs):
    most_breath: Annotated[
        int, Number("Full lungs", "Rounds that a full breath lasts.", 1, 100, ours=True)
    ] = 8
    breath: Annotated[int, Number("Breath left", "Rounds of air that you have now.", 0, 100)] = 2
    rounds: Annotated[int, Number("Rounds without air", "How long you must hold it.", 1, 200)] = 6


@rule
def deep_inhalation(given: InhalationInputs, action: BasicAction, table: Table) -> Verdict:
    given.check_moment(table)
    max_breath = given.most_breath
    if given.breath > max_breath:
        raise RefusedError(
            f"Breath left cannot be more than the {max_breath} rounds of full lungs."
        )
    note_full_lungs(table)
    seconds = max_breath * table.data.tables.round_seconds
    rounds = format_count(max_breath, "round")
    table.note("samples", f"Here that is {rounds}, or {seconds} seconds.")
    table.record(breath=max_breath, breath_gained=max_breath - given.breath)
    if given.rounds > max_breath:
        shortfall = format_count(given.rounds - max_breath, "round")
        return Verdict("out-of-air", f"Even full lungs run out {shortfall} too soon.")
    surplus = format_count(max_breath - given.rounds, "round")
    return Verdict("enough-air", f"Your air lasts, with {surplus} to spare.")
