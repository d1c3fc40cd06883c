standard-action:
  name: Standard action
  forms: [standard actions]
  basis: companion
  text: The larger of the two actions in a turn. You may spend it as a second move action instead.
move-action:
  name: Move action
  forms: [move actions]
  basis: companion
  text: The smaller of the two actions in a turn. It also pays for an immediate action.
lesser-action:
  name: Lesser action
  forms: [lesser actions]
  basis: page
  text: A small act that costs nothing, allowed on your own turn while nobody is interrupting it.
immediate-action:
  name: Immediate action
  forms: [immediate actions]
  basis: page
  text: An action that cuts in at any moment. You then owe a move action for it.
action-debt:
  name: Action debt
  forms: [moves owed]
  basis: page
  text: Our name for the move actions that you still have to give up for your immediate actions.
check:
  name: Check
  forms: [checks]
  basis: companion
  text: One die plus a skill or Agility. It succeeds if the total reaches the DC.
dc:
  name: DC
  basis: companion
  text: The difficulty of a check, as the total that it must reach.
accuracy:
  name: Accuracy
  basis: companion
  text: The number added to an attack die.
avoid-defense:
  name: Avoid Defense
  forms: [AD]
  basis: companion
  text: The total that an attack must reach to damage you.
grab-defense:
  name: Grab Defense
  forms: [GD]
  basis: companion
  text: The total that an attack must reach to grapple, shove or bind you.
critical:
  name: Critical
  forms: [criticals]
  basis: companion
  text: A hit on a 6 that a second roll confirms. It multiplies the damage dice and their bonus.
toughness:
  name: Toughness
  basis: companion
  text: The damage that one wound takes. Damage left over is lost.
wound:
  name: Wound
  forms: [wounds]
  basis: companion
  text: The loss of one HP.
hp:
  name: HP
  basis: companion
  text: Hit points, the wounds that it takes to bring you down. An ordinary person has one.
heavy:
  name: Heavy weapon
  forms: [non-heavy, heavy weapons]
  basis: ruling
  text: A weapon that hits hard, but can be used only with Heavy Attack.
sunder:
  name: Sunder
  basis: ruling
  text: An attack that is meant to break an object.
muscle:
  name: Muscle
  basis: ruling
  text: Strength. It adds to the damage of most weapons, and each point doubles what you can carry.
carrying-capacity:
  name: Carrying capacity
  basis: companion
  text: The weight that you can carry, which also decides the doors that you can move.
perception:
  name: Perception
  basis: companion
  text: How well you notice things. It is compared with Stealth, without a roll.
stealth:
  name: Stealth
  basis: companion
  text: How hard you are to notice. The further it is above Perception, the less you are seen.
legerdemain:
  name: Legerdemain
  basis: companion
  text: Sleight of hand, the skill for hiding things and slipping out of ropes.
reach:
  name: Reach
  basis: companion
  text: How far away you can touch or strike something. For a person it is one meter.
total-cover:
  name: Total cover
  basis: ruling
  text: Something solid, such as a wall, that lies wholly between you and an attacker.
prone:
  name: Prone
  basis: companion
  text: Lying down. You are slow and clumsy in melee, but have cover against shots.
grapple:
  name: Grapple
  forms: [grappling, grappled]
  basis: companion
  text: A hold that ties up one hand of everybody in it, and makes them move together.
paralyzed:
  name: Paralyzed
  basis: companion
  text: Unable to move, or to take any action but a mental one.
hero:
  name: Hero
  forms: [Heroes]
  basis: ruling
  text: A character who acts alone, rather than as a member of a regiment.
regiment:
  name: Regiment
  forms: [regiments]
  basis: companion
  text: Three or more identical creatures that are played as a group.
machine:
  name: Machine
  basis: companion
  text: A creature that was built, such as a golem. It needs Repair rather than Cure.
implant:
  name: Implant
  forms: [implanted, implants]
  basis: companion
  text: An item that is set into a body, as the gems of this game are.
initiative:
  name: Initiative
  basis: companion
  text: One die plus Agility. Turns are taken from the highest total down.
