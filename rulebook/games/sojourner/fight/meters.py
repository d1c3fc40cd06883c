"""The meters and conditions that measure a creature's standing in a fight."""

from rulebook.authoring import Meter
from rulebook.games.sojourner.mechanics.creature import Creature

METERS = {
    "damage": Meter("Damage", weight=0.33),
    "stress": Meter("Stress", weight=0.1),
    "exhausted": Meter("exhausted", weight=0.15, condition=True),
    "prone": Meter("prone", weight=0.02, condition=True),
    "grappled": Meter("grappled", weight=0.1, condition=True),
    "defeated": Meter("defeated", weight=0.3, condition=True, caps="damage"),
}


def read_creature_meters(creature: Creature) -> dict[str, int]:
    return {
        "damage": min(creature.damage, creature.vitality or creature.damage),
        "stress": creature.stress,
        "exhausted": int(creature.exhausted),
        "prone": int(creature.prone),
        "grappled": int(creature.grappled_by is not None),
        "defeated": int(creature.defeated),
    }
