"""The inputs that panels share, and the creatures that they describe."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Annotated, Any

from rulebook.authoring import Controls, Flag, Inputs, Number, Pick
from rulebook.games.sojourner.data import BoonId, Sojourner, Table
from rulebook.games.sojourner.entries import Ability, format_skills
from rulebook.games.sojourner.mechanics.context import RuleContext
from rulebook.games.sojourner.mechanics.creature import (
    Creature,
    Grant,
    SkillDice,
    create_uniform_dice,
)

TARGET = "The target"


def create_ability_source(*kinds: str) -> Callable[[Sojourner], dict[str, str]]:
    """Return a `Pick` option source that lists the abilities of the given `kinds`."""
    return lambda data: {key: a.name for key, a in data.actions.items() if a.kind in kinds}


def build_spent_keys(action: Ability, used: bool) -> frozenset[str]:
    return frozenset([action.key] * used)


def create_die_pick(label: str, text: str) -> Pick:
    return Pick(label, text, source=lambda data: {n: f"d{n}" for n in data.tables.ranks})


def create_edge_control(label: str, text: str) -> Number:
    return Number(label, text, -10, 10)


Speed = Annotated[int, Number("Speed", "The spaces that one Reposition covers.", 0, 12)]
Stamina = Annotated[
    int, Number("Stamina", "When Stress and Fatigue reach it, you are exhausted.", 1, 20, ours=True)
]
Stress = Annotated[int, Number("Stress", "The Stress that you have now.", 0, 20)]
Fatigue = Annotated[int, Number("Fatigue", "Weariness that a Rally does not remove.", 0, 20)]
DIFFICULTY = Number("Difficulty", "The result that the GM asks for.", 1, 20, ours=True)
Difficulty = Annotated[int, DIFFICULTY]
Player = Annotated[bool, Flag("Player character", "Only they earn the basic boons.")]
ArmorBlock = Annotated[
    int, Number("Armor's Block", "Damage that a successful Guard stops.", 0, 5, ours=True)
]
ArmorEdge = Annotated[
    int, Number("Armor's edge", "Edge that armor gives to a Guard.", 0, 5, ours=True)
]
OwnTurn = Annotated[bool, Flag("It is your turn", "Some instants wait for your own turn.")]
Used = Annotated[bool, Flag("Used this round", "You have already used this instant.")]


def create_edge_grants(edge: int) -> tuple[Grant, ...]:
    return (Grant("Other edge", edge, rests_on="net-edge"),) if edge else ()


def create_diceless_creature(name: str, **state: Any) -> Creature:
    """Return a creature that has no skill dice and whose turn is in progress."""
    return Creature(name, SkillDice(), **{"beat": 1, **state})


ALLY = create_diceless_creature("An ally")
ALLIES = (ALLY, create_diceless_creature("An ally of the target", side="foes"))


class StressInputs(Inputs):
    stamina: Stamina = 5
    stress: Stress = 0
    fatigue: Fatigue = 0

    def create_creature(self, name: str, **state: Any) -> Creature:
        return create_diceless_creature(
            name, stamina=self.stamina, stress=self.stress, fatigue=self.fatigue, **state
        )

    def build_context(
        self, table: Table, name: str, *others: Creature, **state: Any
    ) -> RuleContext:
        return RuleContext(table, (self.create_creature(name, **state), *others, ALLY))


class RollInputs(StressInputs):
    skill: Annotated[int, create_die_pick("Your die", "A better skill is a bigger die.")] = 8
    edge: Annotated[
        int, create_edge_control("Other edge", "Edge from anything that is not listed.")
    ] = 0
    player: Player = True
    discerned: Annotated[bool, Flag("Discern used", "That boon works once in a scene.")] = False

    @classmethod
    def select_controls(cls, controls: Controls, action: Ability, data: Any) -> Controls:
        if action.skills:
            controls["skill"] = replace(controls["skill"], label=format_skills(action.skills))
        return controls

    def create_creature(self, name: str, grants: tuple[Grant, ...] = (), **state: Any) -> Creature:
        return Creature(
            name,
            create_uniform_dice(self.skill),
            player=self.player,
            stamina=self.stamina,
            stress=self.stress,
            fatigue=self.fatigue,
            discerned=self.discerned,
            grants=(*grants, *create_edge_grants(self.edge)),
            beat=1,
            **state,
        )


class OpposedInputs(RollInputs):
    defender_skill: Annotated[
        int, create_die_pick("Target's die", "What they roll against you.")
    ] = 6
    defender_edge: Annotated[
        int, create_edge_control("Target's edge", "Any other edge on their roll.")
    ] = 0
    defender_exhausted: Annotated[
        bool, Flag("Target is exhausted", "They roll worse, and can choose nothing Taxing.")
    ] = False
    defender_stamina: Annotated[
        int, Number("Target's Stamina", "The Stress that exhausts them.", 1, 20, ours=True)
    ] = 5
    defender_stress: Annotated[
        int, Number("Target's Stress", "Count their Fatigue in it too.", 0, 20)
    ] = 0
    defender_player: Annotated[
        bool, Flag("Target is a player character", "Then they earn the basic boons too.")
    ] = False

    def get_unused_inputs(self, action: Any, data: Sojourner) -> Collection[str]:
        return ("defender_stamina", "defender_stress") if self.defender_exhausted else ()

    def create_target(
        self, name: str = TARGET, grants: tuple[Grant, ...] = (), **state: Any
    ) -> Creature:
        return Creature(
            name,
            create_uniform_dice(self.defender_skill),
            "foes",
            self.defender_player,
            stamina=self.defender_stamina,
            stress=self.defender_stamina if self.defender_exhausted else self.defender_stress,
            grants=(*grants, *create_edge_grants(self.defender_edge)),
            **state,
        )


def create_boon_grant(data: Sojourner, key: BoonId) -> Grant:
    """Return the edge from the earlier boon `key`, as a grant for the current roll."""
    boon = data.boons[key]
    return Grant(boon.name, boon.amount)


def relabel_for_defender(controls: Controls, die_label: str, opponent_label: str) -> Controls:
    """Return the `controls` of an opposed roll, relabelled for a reader who is its target."""
    wording = {
        "skill": (f"{opponent_label}'s die", "What they roll against you."),
        "edge": (f"{opponent_label}'s edge", "Any edge on their roll."),
        "player": (
            f"{opponent_label} is a player character",
            "Then they earn the basic boons too.",
        ),
        "defender_skill": (die_label, "A better skill is a bigger die."),
        "defender_edge": ("Other edge", "Edge from cover, or from anything that is not listed."),
        "defender_exhausted": ("You are exhausted", "You roll worse, and gain no more Stress."),
        "defender_stamina": ("Stamina", "The Stress that exhausts you."),
        "defender_stress": ("Stress", "Count your Fatigue in it too."),
        "defender_player": ("Player character", "Only they earn the basic boons."),
    }
    for name, (label, text) in wording.items():
        controls[name] = replace(controls[name], label=label, help=text)
    attacker_only_names = ("stamina", "stress", "fatigue", "discerned")
    return {name: control for name, control in controls.items() if name not in attacker_only_names}


CLEVER = Flag("A clever trick", "The GM agrees that you use the place or a weakness well.")
AID_BONUS = Number("Edge if it works", "The GM says how much it helps.", 1, 5, ours=True)
AID_SETBACK = Number("Edge lost if it fails", "The GM says if it can hinder.", 0, 5, ours=True)
