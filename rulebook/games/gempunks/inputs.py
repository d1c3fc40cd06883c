"""The numbers on a character sheet, and other inputs that many actions share."""

from typing import Annotated

from rulebook.authoring import Flag, Number

Accuracy = Annotated[int, Number("Accuracy", "Added to your attack die.", -5, 15)]
Muscle = Annotated[int, Number("Muscle", "Adds to damage, and to what you can carry.", -4, 6)]
Agility = Annotated[int, Number("Agility", "Added to initiative and to quick grabs.", -5, 10)]
Perception = Annotated[int, Number("Perception", "How sharp your senses are.", -5, 10)]
Stealth = Annotated[int, Number("Stealth", "How hard you are to notice.", -5, 10)]
Nature = Annotated[int, Number("Nature", "Your skill with living things.", -5, 10)]
Items = Annotated[int, Number("Items", "Your skill with tools, knots and machines.", -5, 10)]
Legerdemain = Annotated[int, Number("Legerdemain", "Your skill at sleight of hand.", -5, 10)]
Speed = Annotated[int, Number("Speed", "The meters that one move covers.", 1, 60)]
Reach = Annotated[float, Number("Reach", "How far you can touch, in meters.", 0.25, 5, 0.25)]

TargetToughness = Annotated[
    int, Number("Toughness", "The damage that deals the target one wound.", 1, 20)
]
TargetDefense = Annotated[
    int, Number("Target’s AD", "Avoid Defense: the total that an attack must reach.", 0, 25)
]
TheirStealth = Annotated[int, Number("Their Stealth", "How hard they are to notice.", -5, 15)]
TheirPerception = Annotated[
    int, Number("Their Perception", "How sharp the other side’s senses are.", -5, 15)
]
Nearby = Annotated[float, Number("Distance", "How far away it is, in meters.", 0, 50, 0.5)]
Bearing = Annotated[
    int, Number("Angle", "Degrees between the middle of your cone and the target.", 0, 180, 5)
]
Hearing = Annotated[
    int, Number("Hearing range", "Meters at which the sound is heard.", 1, 1000, ours=True)
]
FreeHands = Annotated[int, Number("Free hands", "Hands that hold nothing.", 0, 4)]
Owed = Annotated[int, Number("Moves owed", "Immediate actions not yet paid for.", 0, 4)]
Prone = Annotated[bool, Flag("You are prone", "Lying down slows you, and hampers melee.")]
Aimed = Annotated[bool, Flag("You took Aim", "It helps only your next attack this turn.")]
Weapons = Annotated[
    int, Number("Weapons wielded", "Each after the first adds an attack, at a penalty.", 1, 4)
]
GmModifier = Annotated[
    int, Number("GM’s modifier", "Added to Accuracy, as for fog or wind.", -10, 10, ours=True)
]
