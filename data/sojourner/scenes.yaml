tavern-brawl:
  name: Tavern brawl
  blurb: >-
    Your weapons are at the door. Tire the regulars out with Jabs before your fists can hurt them, or
    reach for a stool.
  map:
    - "###....."
    - "....:.#."
    - ".#......"
    - "...:...."
    - "....#:.."
    - "........"
  cast:
    - {character: mira, main_hand: none, carried: [], column: 3, row: 3}
    - {character: borin, name: Dunn, main_hand: none, carried: [stool], armor_block: 0, column: 3, row: 5}
    - {character: bruiser, column: 4, row: 3}
    - {character: rowdy, column: 7, row: 5}
    - {character: thug, name: Cook, column: 6, row: 1}

ambush:
  name: Ambush at the ford
  blurb: >-
    Hungry bandits spring from the rocks. They surrender once all who stand are exhausted, so
    Sable's tongue can win this without a wound.
  surprise: foes
  morale: true
  map:
    - "A:..~.^^^"
    - "....~.#^^"
    - ".#..~...."
    - ".......#."
    - "..#.~.:.."
    - "....~.::."
    - "**..~~.**"
  cast:
    - {character: sable, column: 1, row: 4}
    - {character: borin, column: 3, row: 4}
    - {character: pony, column: 1, row: 5}
    - {character: chief, column: 9, row: 4}
    - {character: thug, column: 8, row: 5}
    - {character: lookout, hidden: true, column: 8, row: 2}

eyrie:
  name: The eyrie
  blurb: >-
    Kestrel is on the crag with a bow, and two poachers are coming for the pony. Jump off to Glide
    down, or shoot from above.
  map:
    - "AA...~.."
    - "A^...~#."
    - "..#..~.."
    - "....*..."
    - "...**.:."
  cast:
    - {character: kestrel, column: 2, row: 1}
    - {character: pony, column: 2, row: 4}
    - {character: thug, name: Poacher, vitality: 1, main_hand: spear, off_hand: lantern, column: 8, row: 4}
    - {character: lookout, name: Trapper, column: 8, row: 1}

own-table:
  name: Your own table
  blurb: >-
    Open ground, and two stand-ins. Edit scene puts in your party and its foes,
    moves them and sets cover.
  map:
    - "........"
    - "........"
    - "........"
    - "........"
    - "........"
    - "........"
  cast:
    - {name: Hero, main_hand: sword, column: 4, row: 3}
    - {name: Foe, side: foes, player: false, main_hand: sword, column: 5, row: 3}

first-fight:
  name: The lane
  blurb: >-
    A thug bars the lane. Step up, Strike, and end your turn; then Dodge when he swings back. Whoever
    takes 3 Damage first is down.
  surprise: heroes
  map:
    - "..#..."
    - "......"
    - "...:.."
  cast:
    - {character: mira, finesse: 8, reflex: 6, carried: [], column: 2, row: 2}
    - {character: thug, might: 8, reflex: 6, stamina: 3, vitality: 3, column: 5, row: 2}

course-fight:
  name: The end of the chase
  blurb: >-
    Isa has cornered the thief, and is exhausted. He dodges almost any blade until he is exhausted
    too. Rally to shed your Stress, Feint to give him some, and then Strike: 1 Damage brings him down.
  surprise: heroes
  map:
    - "#..."
    - "...."
    - "...#"
  replaces: first-fight
  taught_moves: [rally, feint, strike, reposition, dodge, guard, end-turn]
  cast:
    - {name: Isa, presence: 12, reflex: 6, stamina: 2, stress: 2, vitality: 2, main_hand: sword,
       column: 2, row: 2}
    - {name: Thief, side: foes, player: false, might: 8, reflex: 12, stamina: 2, vitality: 1,
       main_hand: club, column: 3, row: 2}
