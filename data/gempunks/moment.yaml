clock: Turns go round in order. Each brings a standard action and a move action.
scene: capture
cast:
  - {name: Ada, hp: 3, accuracy: 1, worn: [sword], x: 10.5, y: 7.5}
  - {name: Brand, side: foes, hp: 3, accuracy: 1, main_hand: sword, x: 16.5, y: 7.5}
beats:
  draw:
    note: A lesser action uses up neither of the turn's two slots.
    moves: [{id: initiative, dice: [5, 2]}, {id: draw-item}]
  close-in:
    note: A short move costs the same slot as a long one.
    moves: [{id: move, params: {to: Brand}}]
  attack:
    note: The draw, the move and the attacks all fit into one turn.
    moves:
      - {id: assault, dice: [2, 2]}
      - {id: attack-again, dice: [1], follows_on: true}
      - {id: end-turn}
  defend:
    note: Her defense is a fixed number for Brand to reach. She decides nothing, and pays nothing.
    moves: [{id: assault, dice: [1]}, {id: attack-again, dice: [1]}]
