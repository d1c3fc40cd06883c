edge:
  name: Edge
  basis: ruling
  text: >-
    An advantage on one roll, or a handicap if negative. Unless that ruling is switched, we read it
    as extra dice, keeping one.
boon:
  name: Boon
  forms: [boons]
  basis: page
  text: A bonus that you choose after a roll, often even a failed one, if your d20 is high enough.
bane:
  name: Bane
  forms: [banes]
  basis: companion
  text: A mishap that the GM chooses after a low d20. We found no list, so we only flag the chance.
skill-die:
  name: Skill die
  forms: [skill dice]
  basis: companion
  text: Each skill is one die, from a d4 for the untrained to a d12 for a master.
difficulty:
  name: Difficulty
  basis: ruling
  text: The result that a roll must reach. The GM sets it, or an opponent rolls it.
margin:
  name: Margin
  basis: ruling
  text: Your result less the difficulty. Some abilities do more when it is wide.
maneuver:
  name: Maneuver
  forms: [maneuvers]
  basis: page
  text: The lesser half of a turn (⬖), most often a move. Your action can buy a second one.
instant:
  name: Instant
  forms: [instants]
  basis: page
  text: A free ability (◇) that may be used on anybody's turn, each one once in a round.
unit:
  name: Unit
  forms: [units]
  basis: companion
  text: One side of a fight. Units take turns, and their members act in any order.
speed:
  name: Speed
  basis: companion
  text: The spaces that one Reposition covers. A player character starts with 4.
stress:
  name: Stress
  basis: page
  text: Short-lived strain from effort, blows and words. A Rally removes it.
fatigue:
  name: Fatigue
  basis: companion
  text: Deeper tiredness, as from going without rest. It counts along with Stress.
stamina:
  name: Stamina
  basis: ruling
  text: How much Stress and Fatigue you can bear before you are exhausted.
damage:
  name: Damage
  basis: companion
  text: Real injury. Weapons deal it, and so do falls.
vitality:
  name: Vitality
  basis: ruling
  text: How much Damage it takes to defeat you.
exhausted:
  name: Exhausted
  basis: page
  text: Worn out. You roll worse, gain no more Stress, can do nothing Taxing, and a Jab hurts you.
block:
  name: Block
  basis: ruling
  text: Harm that a successful Guard takes off the Attack.
reach:
  name: Reach
  basis: page
  text: How many spaces away you can Strike. Bare hands reach only an adjacent space.
range-increment:
  name: Range increment
  forms: [increment, increments]
  basis: page
  text: A weapon's easy range. Each further stretch of that length costs edge.
difficult-terrain:
  name: Difficult terrain
  basis: page
  text: Ground that takes extra movement to enter. Swimming and climbing count as such.
prone:
  name: Prone
  basis: page
  text: Lying on the ground. You cannot Hold Ground, and it takes a maneuver to get up.
grappled:
  name: Grappled
  forms: [grapple]
  basis: page
  text: Held in place by a creature or an effect, until you Escape.
hidden:
  name: Hidden
  basis: page
  text: Unseen by a particular creature. One Search locates you, and a second unmasks you.
breathless:
  name: Breathless
  basis: page
  text: Holding your breath. We did not find what else the status does.
suffocating:
  name: Suffocating
  basis: page
  text: Out of air, so that it is too late to hold your breath. We did not find its other effects.
influence:
  name: Influence
  basis: page
  text: The trait of abilities that work on a foe's mind. The target answers with Focus.
taxing:
  name: Taxing
  basis: page
  text: The trait of whatever an exhausted creature can neither use nor choose.
veiled:
  name: Veiled
  basis: page
  text: The trait of a roll whose opposing die the GM keeps secret, so you cannot tell if it worked.
reaction:
  name: Reaction
  forms: [Reactions]
  basis: page
  text: The trait of an instant that has no limit in a round.
flourish:
  name: Flourish
  basis: page
  text: The trait of showy abilities. You get one of them in a round.
toxin:
  name: Toxin
  basis: page
  text: The trait of poisons and the like. The target answers with Resist.
