notes:
  Your turn:
    - {rests_on: round-and-actions, text: "Turns go from the highest initiative down: one die plus Agility."}
    - {rests_on: round-and-actions, text: "Take a standard action and a move action, or two move actions."}
    - text: "Lesser actions are free on your own turn, unless somebody is cutting in."
    - text: "An immediate action cuts in at any moment, and leaves you owing a move action."
    - {rests_on: debt, text: "Pay what you owe from the next actions you have."}
  A roll:
    - {rests_on: godpunks, text: "A check is one six-sided die plus a skill. It must reach the DC."}
    - rests_on: attack-rules
      text: "An attack is one die plus Accuracy. It must reach Avoid Defense, or Grab Defense for a hold."
    - rests_on: attack-rules
      text: "If a 6 hits, roll again. A second hit is a critical, which doubles the damage dice and their bonus."
    - {rests_on: attack-rules, text: "Each further 6 earns another roll, for triple damage and so on."}
    - {rests_on: statistics, text: "Each full Toughness of damage is a wound, and costs one HP. The rest is lost."}
    - {rests_on: heavy, text: "A heavy weapon can attack only with Heavy Attack."}
    - {rests_on: detection, text: "Stealth is compared with Perception, and never rolled."}
    - {text: "A Ranged Guard shoots only those whose Stealth its Perception reaches."}
tables: [basics, weapons, penalties, conditions, older-edition, detection, doors]
points: 9
