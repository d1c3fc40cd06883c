"""Errata of Fatewalker's fights. A fight stored under an earlier revision ignores them."""

from rulebook.authoring import Erratum

PICKED_UP_IS_NOT_READY = Erratum(
    2, "A weapon that is picked up must still be readied, and an extra large one needs two hands."
)
COVERING_FIRE_KEEPS_ITS_DICE = Erratum(
    2, "Covering fire keeps the aim and the GM's extra dice that it was laid with."
)
DIVERTED_ATTACK_LOSES_AIM_BONUSES = Erratum(
    3, "An attack that Friendly Fire diverts loses the extra damage of a called shot or a burst."
)

ERRATA = (PICKED_UP_IS_NOT_READY, COVERING_FIRE_KEEPS_ITS_DICE, DIVERTED_ATTACK_LOSES_AIM_BONUSES)
