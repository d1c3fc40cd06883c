"""Panel rules for drawing and reloading a weapon."""

from collections.abc import Collection
from typing import Annotated, Any

from rulebook.authoring import Controls, Inputs, Number, Pick, Verdict, format_count, rule
from rulebook.games.fatewalker.data import Feed, Table, WeaponSize
from rulebook.games.fatewalker.entries import SAMPLE_RELOAD_TICKS, Maneuver
from rulebook.games.fatewalker.inputs import EncumbranceInput, ManeuverInputs, omit_controls
from rulebook.games.fatewalker.mechanics.costs import clamp_cost
from rulebook.games.fatewalker.mechanics.draw_and_reload import (
    FEEDS,
    Carried,
    QuickDraw,
    Reload,
    UndrawnWeapon,
    check_encumbrance,
    check_feed,
    note_draw_cost,
    roll_quick_draw,
    roll_reload,
)

ExtraTicks = Annotated[int, Number("Extra ticks taken", "Going slowly buys dice.", 0, 20)]


class DrawInputs(Inputs):
    weapon_size: Annotated[WeaponSize, Pick("Weapon size", "Bigger is slower to draw.")] = "small"
    carried: Annotated[
        Carried,
        Pick(
            "Where it is",
            "A weapon at your feet counts as sheathed.",
            {"sheathed": "Sheathed or slung", "at-hand": "Loose at hand level", "stowed": "Stowed"},
        ),
    ] = "sheathed"
    stowed_ticks: Annotated[
        int, Number("Ticks to dig it out", "The GM decides how well it is packed.", 1, 10)
    ] = 1

    @property
    def undrawn(self) -> UndrawnWeapon:
        return UndrawnWeapon(self.weapon_size, self.carried, self.stowed_ticks)

    def get_unused_inputs(self, action: object, data: object) -> Collection[str]:
        return () if self.carried == "stowed" else ("stowed_ticks",)


class QuickDrawInputs(DrawInputs, ManeuverInputs):
    encumbrance: EncumbranceInput = "none"


class ReloadInputs(ManeuverInputs):
    reload_ticks: Annotated[
        int, Number("The weapon's reload time", "In ticks.", 1, 30, ours=True)
    ] = SAMPLE_RELOAD_TICKS
    feed: Annotated[Feed, Pick("Loaded by", "How rounds go into the weapon.", FEEDS)] = "magazine"
    extra_ticks: ExtraTicks = 0

    @classmethod
    def select_controls(cls, controls: Controls, action: Any, data: Any) -> Controls:
        unused = {"extra_ticks": not action.ticks_per_die, "feed": set(action.feeds) == set(FEEDS)}
        controls = super().select_controls(controls, action, data)
        return omit_controls(controls, filter(unused.get, unused))


@rule
def draw_weapon(weapon: DrawInputs, action: Maneuver, table: Table) -> Verdict:
    ticks = clamp_cost(table, note_draw_cost(table, weapon.undrawn))
    table.record(ticks=ticks)
    return Verdict("done", f"The weapon is ready in {format_count(ticks, 'tick')}.")


@rule
def quick_draw(inputs: QuickDrawInputs, action: QuickDraw, table: Table) -> Verdict:
    check_encumbrance(action, inputs.encumbrance)
    return roll_quick_draw(table, action, inputs.sheet, inputs.undrawn, inputs.modifier)[-1]


@rule
def reload(inputs: ReloadInputs, action: Reload, table: Table) -> Verdict:
    check_feed(action, inputs.feed)
    base_ticks, extra_ticks = inputs.reload_ticks, inputs.extra_ticks
    return roll_reload(table, action, inputs.sheet, base_ticks, extra_ticks, inputs.modifier)[-1]
