"""Rule corrections that do not apply to a fight stored by an earlier release."""

from rulebook.authoring import Erratum

GOAL_ENDS_PLAY = Erratum(
    2, "A fighter who reaches the goal is safe: they take no more turns, and cannot be attacked."
)
NEEDLESS_ACTIONS_ARE_OPEN = Erratum(
    2, "Deep Inhalation may be taken with full lungs, and Stop Drop and Roll with no fire near."
)
OUTCOMES_MATCH_PANELS = Erratum(
    2, "Care that leaves a wound is “Partly healed”, and a Cut Out of nothing is “Wounds only”."
)
RUSH_CLOSES_THE_RANGE = Erratum(
    2, "A Rush with a ranged weapon moves toward its first range band, as on its panel."
)
RUSH_FOLLOWS_ITS_TARGET = Erratum(
    2, "A Rush that goes only as far as its attack needs heeds a target who cuts in and moves."
)
AIM_APPLIES_TO_GUARD_ATTACKS = Erratum(3, "Aim helps a guard’s attack that comes in the same turn.")

ERRATA = (
    GOAL_ENDS_PLAY,
    NEEDLESS_ACTIONS_ARE_OPEN,
    OUTCOMES_MATCH_PANELS,
    RUSH_CLOSES_THE_RANGE,
    RUSH_FOLLOWS_ITS_TARGET,
    AIM_APPLIES_TO_GUARD_ATTACKS,
)
