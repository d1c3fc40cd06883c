"""The static configuration of a fight: the data, scene, rulings and schtick costs."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from rulebook.authoring import Action, BaseFightConfig, RefusedError
from rulebook.games.heroic_action.data import ACTION_KEY_BY_KIND, UNARMED, HeroicAction, LineScene
from rulebook.games.heroic_action.entries import Attack, Dodge, FullMove
from rulebook.games.heroic_action.mechanics.fighter import Fighter, FighterState
from rulebook.games.heroic_action.mechanics.focus import get_focus_cost
from rulebook.games.heroic_action.schticks import Kind, Schtick, Strike

PASS, WAIT, ROLL, PUNCH = "pass", "wait", "roll-attack", "attack-unarmed"


class PricedSchtick(NamedTuple):
    """A schtick, or a universal attack or dodge, with its entry and its cost in shots."""

    key: str
    schtick: Schtick
    action: Action
    shots: int
    summary: str


class FightConfig(BaseFightConfig[HeroicAction, LineScene]):
    @cached_property
    def schticks(self) -> dict[str, PricedSchtick]:
        data, priced = self.data, {}

        def add_schtick(key: str, schtick: Schtick, action: Action, shots: int) -> None:
            priced[key] = PricedSchtick(key, schtick, action, shots, schtick.summary)

        for key, attack in data.get_entries(Attack).items():
            add_schtick(key, attack.strike, attack, attack.shots)
        plain = data.get_entry("attack", Attack)
        add_schtick(PUNCH, Strike(name="Attack unarmed", arms="unarmed"), plain, plain.shots)
        for key, dodge in data.get_entries(Dodge).items():
            add_schtick(key, dodge.guard, dodge, dodge.shots)
        for key, schtick in data.schticks.items():
            kind = schtick.kind
            shots = (
                get_focus_cost(data, self.rulings) if kind == "focus" else data.get_shot_cost(kind)
            )
            add_schtick(key, schtick, data.actions[ACTION_KEY_BY_KIND[kind]], shots)
        return priced

    @cached_property
    def full_moves(self) -> Mapping[str, FullMove]:
        return self.data.get_entries(FullMove)

    @cached_property
    def limit_breaks_any_time(self) -> bool:
        return self.rulings["limit-break"] == "any-time"

    @cached_property
    def response_kinds(self) -> tuple[Kind, ...]:
        """The kinds of action that can respond to a declared attack."""
        return ("reflex", "limit-break") if self.limit_breaks_any_time else ("reflex",)

    def create_fighter_state(self, sheet: Fighter) -> FighterState:
        length = self.scene.length
        if sheet.spot > length:
            raise RefusedError(
                f"{sheet.name} cannot start at {sheet.spot} m: this scene ends at {length} m."
            )
        return FighterState.from_sheet(self.data, sheet)

    def get_known(self, fighter: FighterState) -> Mapping[str, PricedSchtick]:
        """Return by key the schticks that `fighter` has learned or that are universal."""
        return _find_known(self, fighter.sheet.schticks, fighter.sheet.weapon)

    def list_known(self, fighter: FighterState, kinds: tuple[Kind, ...]) -> list[PricedSchtick]:
        """Return those of `get_known` that are of `kinds`."""
        sheet = fighter.sheet
        return _filter_known(self, sheet.schticks, sheet.weapon, kinds)


@lru_cache
def _find_known(
    config: FightConfig, learned: tuple[str, ...], weapon: str
) -> dict[str, PricedSchtick]:
    return {
        key: priced
        for key, priced in config.schticks.items()
        if (key in learned or key not in config.data.schticks) and (key, weapon) != (PUNCH, UNARMED)
    }


@lru_cache(512)
def _filter_known(
    config: FightConfig, learned: tuple[str, ...], weapon: str, kinds: tuple[Kind, ...]
) -> list[PricedSchtick]:
    known = _find_known(config, learned, weapon).values()
    return [priced for priced in known if priced.schtick.kind in kinds]
