high-noon:
  name: High noon
  blurb: >-
    Rosa and Slade face each other down an empty street, with their revolvers still holstered. Draw
    fast, aim well, or dive for the water trough.
  meters: 20
  cover:
    - {name: The trough, at: 2, percent: 90}
    - {name: The barrel, at: 18, percent: 50}
  cast:
    - {character: rosa, at: 4, limit: 16}
    - {character: slade, at: 16, limit: 16}

brawl:
  name: The brawl
  blurb: >-
    Mei is quick and Bruno is strong. Knuckles wants a wrestling match, and Dutch is reaching for a
    club. Every block puts off your next punch.
  meters: 10
  cover:
    - {name: The table, at: 2, percent: 50}
  cast:
    - {character: mei, at: 4}
    - {character: knuckles, at: 5, first_tick: 2}
    - {character: bruno, at: 7, first_tick: 3}
    - {character: dutch, at: 8, first_tick: 2}

crossfire:
  name: Crossfire
  blurb: >-
    Vega has a carbine, and Tao only his hands, which can stop an arrow. Across the yard, Wren has a
    bow, and Ace has two pistols and can dodge bullets.
  meters: 20
  cover:
    - {name: The cart, at: 2, percent: 50}
    - {name: The crates, at: 17, percent: 50}
  cast:
    - {character: vega, at: 3, drawn: true, limit: 16}
    - {character: wren, at: 13, drawn: true, first_tick: 2, limit: 14}
    - {character: tao, at: 8, first_tick: 3, limit: 16}
    - {character: ace, at: 16, first_tick: 2, limit: 14}

own-table:
  name: Your own table
  blurb: >-
    Open ground, and two stand-ins. Edit scene puts in your party and its foes,
    moves them and sets cover.
  meters: 20
  cast:
    - {name: Hero, at: 9}
    - {name: Foe, side: foes, at: 10}

first-fight:
  name: An even match
  blurb: >-
    Kit and Moss square up, bare-handed and evenly matched. Strike or kick on your tick, and decide
    whether each blow that comes back is worth a block.
  meters: 6
  cast:
    - {character: kit, at: 2}
    - {character: moss, at: 3, first_tick: 3}

course-fight:
  name: The flying kick
  blurb: >-
    Jory opens every bout with a flying kick, which takes him a long time. Hold, and let him come to
    you. Block any blow that has 2 or more successes, and strike on your own tick.
  meters: 6
  replaces: first-fight
  taught_moves: [hold-action, begin-movement, martial-strike, block, quick-block, no-reaction, let-pass]
  cast:
    - {name: Ren, prowess: 7, awareness: 7, unarmed: 6, agility: 1, observe: 2, strength: 1,
       stamina: 1, speed: 4, limit: 8, at: 0}
    - {name: Jory, side: foes, prowess: 9, awareness: 6, unarmed: 4, agility: 3, observe: 2,
       strength: 1, stamina: 1, speed: 6, limit: 10, at: 6}
