rooftop:
  name: Showdown on the rooftop
  blurb: >-
    Vesper has the stolen jade seal, and her airship is on its way. Mei and Dex burst out of the
    stairwell with only her hired help in between.
  length: 20
  cast:
    - {character: mei, spot: 4}
    - {character: dex, spot: 2}
    - {character: vesper, spot: 16}
    - {character: thug, spot: 10}
    - {character: thug, name: Goon, spot: 13}
    - {character: lookout, spot: 19}

own-table:
  name: Your own table
  blurb: >-
    Open ground, and two stand-ins. Edit scene puts in your party and its foes,
    and moves them.
  length: 20
  cast:
    - {name: Hero, melee: 13, shoot: 13, reflexes: 7, weapon: short-sword, spot: 8}
    - {name: Foe, side: foes, role: villain, player: false, melee: 13, reflexes: 7, weapon: club, spot: 12}

first-fight:
  name: The stage door
  blurb: >-
    Kit must get into the theatre before the curtain rises, and the doorman has been paid to stop
    her. Whoever loses four Hits is out.
  length: 10
  cast:
    - {character: kit, spot: 3}
    - {character: doorman, spot: 7}

course-fight:
  name: The iron guard
  blurb: >-
    Jin's dagger seldom gets through the guard's plate, but her Limit Break does. She starts
    focused. When the armor soaks a blow, Hard Lessons gives her focus again. Dodge the club, and take
    all three of his Hits.
  length: 6
  replaces: first-fight
  taught_moves: [attack, dodge, hard-lessons, storm-of-the-tiger]
  cast:
    - {name: Jin, body: 3, mind: 10, reflexes: 7, melee: 14, weapon: dagger, focused: true,
       schticks: [hard-lessons, storm-of-the-tiger], spot: 2}
    - {name: Guard, side: foes, role: henchman, player: false, body: 6, reflexes: 5, melee: 13,
       dodge: 10, weapon: club, armor: full-plate, spot: 3}
