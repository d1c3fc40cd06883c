clock: Shots count down. Each action spends some, and whoever has most goes next.
scene: rooftop
cast:
  - {name: Ada, reflexes: 8, melee: 13, dodge: 12, weapon: short-sword, spot: 6}
  - {name: Brand, side: foes, role: villain, player: false, reflexes: 6, melee: 13, dodge: 12,
     weapon: short-sword, spot: 12}
beats:
  draw:
    note: The rules that this book covers put no price on drawing, so her sword is simply in hand.
    moves: [{id: initiative, dice: [5, 2]}]
  close-in:
    note: She began so far ahead on the count that she can run and still act before Brand.
    moves: [{id: full-move, params: {spot: 11}}]
  attack:
    note: Brand must decide on a reflex before the dice are thrown. He keeps his shots.
    moves: [{id: attack}, {id: pass, dice: [2, 2]}]
  defend:
    note: A dodge is cheap, but it is paid from the same shots as her attacks.
    moves: [{id: attack}, {id: dodge, dice: [3, 2]}]
