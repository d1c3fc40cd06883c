attack:
  name: Attacking
  text: >-
    Roll one six-sided die, and add your Accuracy. You hit if the total is at least the target's
    Avoid Defense (AD). On an attack, a 6 counts as 9.
  picture: attack
  numbers: {accuracy: 2, defense: 6}

wounds:
  name: Damage and wounds
  text: >-
    After a hit, roll your weapon's damage: 1d6+1 means one die, plus 1. Divide it by the target's
    Toughness, and round down. That many wounds each cost 1 hit point (HP), and at 0 HP they are down.
  picture: wounds
  numbers: {damage: 8, toughness: 3}

criticals:
  name: Criticals
  text: >-
    When a 6 hits, roll the attack again. If that hits too, it is a critical: double the damage dice
    and their bonus, so 1d6+3 becomes 2d6+6. Each further 6 earns another roll, for triple and beyond.

turn:
  name: Your turn
  text: >-
    You have two actions. To attack takes your standard action. To Move takes your move action, and
    covers up to your speed, usually 15 m.
  picture: turn

attack-actions:
  name: Ways to attack
  text: >-
    An Assault makes two attacks, each with its own roll. A Heavy Attack makes one, and is the only
    way to use a heavy weapon, such as a massive axe.
  rests_on: [heavy]

aim:
  name: Aiming
  text: If you have no need to move, you can spend your move action on Aim.
  actions: [aim]
  example:
    situation: Borin, with Accuracy 1, has aimed at Magpie, whose AD is 5.
    scene: first-fight
    cast: [{character: bruiser, x: 7.5, y: 4.5}, {character: thief, x: 8.5, y: 4.5}]
    moves: [{id: initiative, dice: [6, 1]}, {id: aim}]
    reveal: [{id: assault, dice: [2, 3]}]

rush:
  name: Closing in
  text: >-
    A sword reaches 1 m. To attack a distant foe, either Move and then Assault, or Rush, which leaves
    your move action free.
  actions: [rush]

melee-guard:
  name: Melee Guard
  text: >-
    Melee Guard takes both your actions. Until your next turn, you watch a circle as far out as your
    reach plus your speed: usually 1 + 15 = 16 m. When you notice a foe move or attack inside it, you
    may run up and strike first, up to twice.
  rests_on: [triggers, melee-guard]

shots:
  name: Being shot at
  text: >-
    You never roll to defend, but you can make a shot harder beforehand. Cover takes 1 from the
    shooter's Accuracy, and anybody prone has it. Total cover, such as a wall, takes 2.
  rests_on: [penalties]

stealth:
  name: Guards and Stealth
  text: >-
    A Ranged Guard shoots at those whom it notices. Nobody rolls for that: it notices you unless your
    Stealth is higher than its Perception.
  rests_on: [triggers, cones]
  picture: cone

debt:
  name: Acting out of turn
  text: >-
    An immediate action, such as Catch, can interrupt anybody's turn. You pay for it with your next
    move action. Lesser actions cost nothing on your own turn.
  rests_on: [debt]
  picture: debt
