skill-die:
  name: A roll
  text: >-
    Each skill is one die. You and your opponent each roll one, and you succeed if yours reaches theirs.
    The d20 beside it is the boon die, which only earns small extras.
  rests_on: [difficulty, ties, boon-die]
  example:
    situation: Borin strikes, and the thug dodges.
    scene: first-fight
    cast: [{character: borin, column: 2, row: 2}, {character: thug, reflex: 6, column: 3, row: 2}]
    moves: [{id: strike}]
    reveal: [{id: dodge, dice: [2, 5, 12, 4]}]

turn:
  name: Your turn
  text: >-
    On your turn you have one action, such as Strike, and one maneuver, such as walking with
    Reposition. The action may buy a second maneuver instead. An instant costs neither.

edge:
  name: Edge
  text: >-
    Edge helps or hinders a roll. Add it all up, and roll one more skill die for each point. Keep the
    best die, or the worst if the sum is negative.
  actions: [aim, shoot]
  rests_on: [edge, net-edge]
  picture: edge

defence:
  name: Defending
  text: >-
    Stress only tires you, but Damage defeats you once it reaches your Vitality. When you are attacked,
    you choose to Dodge or to Guard. A Guard stops Damage only with armor.
  actions: [defend]
  rests_on: [defeat, guard]

stress:
  name: Stress
  text: >-
    While your Stress fills your Stamina you are exhausted, and all your rolls suffer, Dodges too.
  actions: [jab]
  rests_on: [exhausted]
  picture: stamina
  numbers: {stamina: 5}

boons:
  name: Boons
  text: >-
    Hit or miss, you may pick one boon whose range holds your d20. You earn boons when you Defend too,
    such as Counterattack, a free Attack in reply.
  rests_on: [boon-die, counterattack]
  picture: boon-bands

rally:
  name: Shedding Stress
  text: >-
    Rally costs your maneuver, or else your action. Once your Stress is below your Stamina, you are no
    longer exhausted.
  actions: [rally]
  rests_on: [exhausted]

influence:
  name: Influence
  text: >-
    An Influence, such as Feint, works on the mind. Its target cannot Dodge it, and rolls to Focus
    instead. If you succeed, they must pick one of its three effects.
  actions: [feint]
  rests_on: [difficulty]

sides:
  name: Sides
  text: Sides take turns. On your side's turn, you and your allies each act once, in any order.

leaving:
  name: Leaving a foe
  text: Moving away from a foe draws no Attack, unless they have prepared one, as with Hold Ground.
  actions: [hold-ground]
  rests_on: [hold-ground, edge]

guarding:
  name: What a Guard is for
  text: >-
    A Dodge only keeps you safe. A Guard costs you Stress, but one that works stops a Wrestle, blocks
    a Jab's Stress, and tires an attacker in your reach.
  actions: [defend]
  rests_on: [guard]

defender-boons:
  name: Whose boon?
  text: >-
    A player's character can pick a basic boon, such as Quick Rally, on any roll. Assail and Skirmish
    need an Attack roll. Counterattack needs a Defend roll, with 19 or 20 on the d20.
  rests_on: [boon-die]
