clock: Sides take turns. Each creature has an action (◆), a maneuver (⬖) and its instants (◇).
scene: tavern-brawl
cast:
  - {character: mira, name: Ada, main_hand: none, carried: [sword], column: 2, row: 6}
  - {character: chief, name: Brand, stamina: 4, column: 6, row: 6}
beats:
  draw:
    note: Drawing uses up her maneuver, which she also needs for moving.
    moves: [{id: initiative, dice: [8, 3]}, {id: swap-items}]
  close-in:
    note: To keep her action for the attack, she buys a second maneuver with Stress.
    moves: [{id: exert}, {id: reposition, params: {to: e6}}]
  attack:
    note: Both sides roll, because every attack meets a defence.
    moves: [{id: strike}, {id: dodge, dice: [6, 3, 2, 4]}, {id: end-turn}]
  defend:
    note: She chooses how to defend. It is an instant, and leaves her next turn whole.
    moves: [{id: strike}, {id: dodge, dice: [3, 7, 2, 4]}]
