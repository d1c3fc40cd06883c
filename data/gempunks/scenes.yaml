guarded-yard:
  name: The guarded yard
  blurb: >-
    Wren and Borin must get across the yard and out to the street. Two archers watch the open ground,
    and a third sentry waits with a sword by the side door.
  width: 24
  height: 30
  rounds: 8
  timeout: The relief arrives, and the foes win.
  goal: {name: Street, side: heroes, box: [0, 0, 24, 2.6]}
  walls:
    - {name: Wall, box: [0, 2.6, 9, 3.4]}
    - {name: Wall, box: [12, 2.6, 21.5, 3.4]}
    - {name: Wall, box: [23.5, 2.6, 24, 3.4]}
    - {name: Crates, box: [3.5, 21.2, 11.5, 23.8]}
    - {name: Wagon, box: [15.5, 15.2, 20.5, 17.8]}
  pits:
    - {name: Cistern, box: [0, 11.8, 5.6, 15.2]}
  doors:
    gate: {name: Gate, box: [9, 2.6, 12, 3.4], weight: 55, hp: 5}
    side-door: {name: Side door, box: [21.5, 2.6, 23.5, 3.4], weight: 8, hp: 2}
  caches:
    straw: {name: Straw, at: [21, 24], hidden: poorly, item: sword}
  cast:
    - {character: scout, x: 4.5, y: 28.5}
    - {character: bruiser, x: 10.5, y: 25.5}
    - {character: sentry, name: Ash, x: 4.5, y: 7.5, post: ranged-guard, facing: south-east}
    - {character: sentry, name: Cole, x: 13.5, y: 4.5, post: ranged-guard, facing: south}
    - {character: sentry, name: Dunn, x: 19.5, y: 7.5, post: melee-guard, main_hand: sword,
       worn: [shortbow]}

capture:
  name: A capture with rope
  blurb: >-
    Magpie has a stolen gem set in her arm, and is making for the warehouse door. Runa and Osk want
    her alive: grapple her, tie her up, and hope that the knots hold for two of her turns.
  width: 24
  height: 24
  rounds: 10
  turns_held: 2
  timeout: Magpie’s friends arrive, and the foes win.
  goal: {name: Quay, side: foes, wanted_alive: true, box: [0, 0, 24, 2.6]}
  walls:
    - {name: Wall, box: [0, 2.6, 12, 3.4]}
    - {name: Wall, box: [15, 2.6, 24, 3.4]}
    - {name: Bales, box: [3.5, 12.2, 8.5, 14.8]}
    - {name: Casks, box: [9.5, 18.2, 14.5, 20.8]}
  pits:
    - {name: Pit, box: [17.8, 11.8, 21.2, 15.2]}
  doors:
    door: {name: Door, box: [12, 2.6, 15, 3.4], weight: 100, hp: 4}
  caches:
    sacks: {name: Sacks, at: [3, 6], hidden: poorly, item: rope}
    basket: {name: Basket, at: [6.6, 22.8], hidden: decently, item: gem}
  cast:
    - {character: warden, x: 10.5, y: 7.5, post: melee-guard}
    - {character: tracker, x: 19.5, y: 7.5}
    - {character: thief, x: 7.5, y: 22.5}

burning-workshop:
  name: The burning workshop
  blurb: >-
    Raiders have set Osk alight and battered his golem. Each is one action of care from a check:
    put out the fire, finish the mending, and keep clear of the furnace pit.
  width: 18
  height: 12
  rounds: 12
  timeout: The roof falls in, and nobody wins.
  walls:
    - {name: Bench, box: [6.2, 0.2, 8.8, 2.8]}
  pits:
    - {name: Furnace pit, box: [5.2, 8.2, 12.8, 11.8]}
  caches:
    shavings: {name: Shavings, at: [13.5, 2.3], hidden: poorly, item: massive-axe}
  cast:
    - {character: tracker, x: 4.5, y: 6.5, hp: 4, wounds: 1, treated: 59, burning: true,
       worn: [sword, chain]}
    - {character: golem, side: heroes, x: 5.5, y: 6.5, hp: 4, wounds: 1, treated: 59}
    - {character: bruiser, name: Rook, side: foes, x: 10.5, y: 7.5, hp: 2, toughness: 4, muscle: 0,
       worn: []}
    - {character: sentry, name: Pike, x: 16.5, y: 1.5}

own-table:
  name: Your own table
  blurb: Open ground, for your own party and foes. Add fighters and walls as you need them.
  width: 24
  height: 18
  rounds: 20
  timeout: Nobody wins.
  cast:
    - {name: Hero, hp: 3, accuracy: 1, main_hand: sword, x: 10.5, y: 7.5}
    - {name: Foe, side: foes, hp: 3, accuracy: 1, main_hand: sword, x: 11.5, y: 7.5}

first-fight:
  name: The alley
  blurb: >-
    Tamsin meets a bandit in an alley. Close in, and bring him down before he does
    the same to you.
  width: 18
  height: 9
  rounds: 10
  timeout: The watch arrives, and nobody wins.
  walls:
    - {name: Barrels, box: [6.2, 0.2, 11.8, 2.8]}
  cast:
    - {name: Tamsin, hp: 6, avoid_defense: 4, accuracy: 1, agility: 1, main_hand: sword,
       x: 1.5, y: 4.5}
    - {name: Bandit, side: foes, hp: 7, avoid_defense: 4, main_hand: sword, x: 16.5, y: 4.5}

course-fight:
  name: The nimble cutpurse
  blurb: >-
    The cutpurse is frail, but so nimble that only a 6 hits him unless you Aim. Set a Melee Guard to
    strike as he closes in. Once he is beside you, Aim and then Assault.
  width: 18
  height: 9
  rounds: 10
  timeout: The watch arrives, and nobody wins.
  replaces: first-fight
  taught_moves: [move, rush, aim, assault, attack-again, melee-guard, guard-attack, end-turn]
  cast:
    - {name: Tamsin, hp: 5, avoid_defense: 5, accuracy: 1, muscle: 2, agility: 4, perception: 2,
       main_hand: sword, x: 1.5, y: 4.5}
    - {name: Cutpurse, side: foes, hp: 2, avoid_defense: 7, muscle: 1, main_hand: sword,
       x: 16.5, y: 4.5}
