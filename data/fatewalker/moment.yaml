clock: Ticks count up. Each action pushes your next one later, and the earliest goes next.
scene: high-noon
cast:
  - {name: Ada, prowess: 5, agility: 4, melee: 4, weapon: club, at: 6}
  - {name: Brand, side: foes, prowess: 5, melee: 4, weapon: club, drawn: true, at: 12, first_tick: 14}
beats:
  draw:
    note: Drawing takes time like anything else, and a bigger weapon would take more.
    moves: [{id: draw-weapon}]
  close-in:
    note: She pays to set off, and then covers ground as the clock runs on.
    moves: [{id: begin-movement}, {id: keep-moving, follows_on: true}]
  attack:
    note: Brand lets the blow land. A dodge would have put off his own attack.
    moves:
      - {id: swing, dice: [4, 1, 7, 0, 8]}
      - {id: no-reaction, dice: [8, 3, 5, 7, 1]}
  defend:
    note: She may react at any moment, but the ticks come out of her own future.
    moves:
      - {id: swing, dice: [1, 0, 6, 3, 8]}
      - {id: dodge, dice: [0, 7, 3, 1, 5, 5, 6, 2]}
