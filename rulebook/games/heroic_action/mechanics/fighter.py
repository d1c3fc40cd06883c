"""A character's sheet and current state, used by both panels and fights."""

from dataclasses import field
from types import MappingProxyType
from typing import Annotated, Any, Self

from rulebook.authoring import (
    Character,
    Flag,
    Modifier,
    MultiPick,
    Number,
    Record,
    Side,
    get_names,
    to_mid_sentence_case,
)
from rulebook.games.heroic_action import inputs
from rulebook.games.heroic_action.data import MAX_SCENE_METERS, UNARMED, HeroicAction, Weapon
from rulebook.games.heroic_action.schticks import Stance

NO_BONUS = Modifier("No bonus", 0)


class Fighter(Character):
    position_fields = ("spot",)
    practice_fields = ("body", "mind", "melee", "dodge", "weapon", "armor")
    sheet_names = MappingProxyType({"melee": "skill", "shoot": "skill", "dodge": "own_dodge"})

    role: Annotated[str, inputs.create_role_pick("Role", "It sets the number of Hits.")] = "hero"
    player: Annotated[bool, Flag("Player character", "They win ties against NPCs.")] = True
    body: inputs.Body = 5
    mind: inputs.Mind = 5
    reflexes: inputs.Reflexes = 5
    move: inputs.Move = 5
    melee: Annotated[
        int, inputs.create_skill_control("Melee", "Skill with fists and hand weapons.")
    ] = 9
    shoot: Annotated[int, inputs.create_skill_control("Shoot", "Skill with guns.")] = 9
    dodge: Annotated[
        int, inputs.create_skill_control("Dodge", "The total that an attack must reach.")
    ] = 12
    weapon: inputs.Arms = UNARMED
    armor: Annotated[str, inputs.create_armor_pick("Armor")] = "none"
    schticks: Annotated[
        tuple[str, ...],
        MultiPick("Schticks", "The special moves known.", source=lambda d: get_names(d.schticks)),
    ] = ()
    spot: Annotated[
        int, Number("Starting place", "Meters from the left edge.", 0, MAX_SCENE_METERS)
    ] = 0
    focused: Annotated[bool, Flag("Starts focused", "Ready for a Limit Break at once.")] = False


class FighterState(Record):
    """`guard` lasts for the current shot. `exposed` bars reflexes until the fighter's next.

    `tie_break` is the sort key of fighters on the same shot.
    """

    name: str
    mid_sentence_name: str = field(compare=False)
    side: Side = field(compare=False)
    sheet: Fighter = field(hash=False)
    weapon: Weapon = field(compare=False)
    tie_break: tuple[bool, int] = field(compare=False)
    max_hits: int
    hits: int
    spot: int
    focused: bool
    initiative: int = 0
    counter: int = 0
    stances: tuple[Stance, ...] = field(default=(), hash=False)
    guard: Modifier = NO_BONUS
    escalation: int = 0
    exposed: bool = False
    gun_fired: bool = False
    setback: bool = False
    paralyzed: bool = False

    @classmethod
    def from_sheet(
        cls, data: HeroicAction, sheet: Fighter, hits_lost: int = 0, **fields: Any
    ) -> Self:
        role = data.tables.roles[sheet.role]
        max_hits = max(role.hits, sheet.body) if role.by_body else role.hits
        hits = max(max_hits - hits_lost, 0)
        names = sheet.name, to_mid_sentence_case(sheet.name)
        derived = data.tables.weapons[sheet.weapon], (not sheet.player, -sheet.reflexes)
        return cls(
            *names, sheet.side, sheet, *derived, max_hits, hits, sheet.spot, sheet.focused, **fields
        )

    @property
    def standing(self) -> bool:
        return self.hits > 0

    @property
    def dodge_bonus(self) -> Modifier:
        """The highest bonus to Dodge. Bonuses do not stack."""
        best = self.guard
        for stance in self.stances:
            if (amount := min(self.max_hits - self.hits, stance.most_dodge)) > best.amount:
                best = Modifier(stance.name, amount, stance.companion)
        return best

    def knock_out(self) -> Self:
        return self._replace(hits=0, counter=0, stances=(), guard=NO_BONUS, exposed=False)

    def get_distance(self, other: FighterState) -> int:
        return abs(self.spot - other.spot)
