# These characters are our own: we found none by the game's author.
mei:
  name: Mei
  body: 6
  mind: 6
  reflexes: 8
  move: 7
  melee: 14
  dodge: 13
  schticks:
    - claw-of-the-tiger
    - flying-strike
    - eyes-of-the-tiger
    - flux-focus
    - shadowfist
    - point-blockage
    - razor-fangs
    - storm-of-the-tiger
dex:
  name: Dex
  body: 5
  reflexes: 7
  move: 5
  melee: 10
  shoot: 14
  weapon: dueling-pistol
  armor: undercover-vest
  schticks:
    - cool-steel
    - carnival-of-carnage
    - flux-focus
    - hard-lessons
    - wily-stupor
    - healing-chi
    - escalation
vesper:
  name: Vesper
  side: foes
  role: villain
  player: false
  body: 7
  mind: 8
  reflexes: 9
  move: 6
  melee: 15
  dodge: 13
  weapon: short-sword
  armor: breastplate
  schticks: [all-out-attack, block, flux-focus, shadowfist, crane-stance, storm-of-the-tiger, guts]
bruiser:
  name: Bruiser
  side: foes
  role: henchman
  player: false
  body: 8
  mind: 4
  reflexes: 5
  melee: 12
  dodge: 10
  weapon: battle-axe
  armor: mail-shirt
  schticks: [all-out-attack]
thug:
  name: Thug
  side: foes
  role: minion
  player: false
  body: 5
  reflexes: 5
  melee: 11
  dodge: 10
  weapon: club
lookout:
  name: Lookout
  side: foes
  role: minion
  player: false
  body: 4
  reflexes: 6
  shoot: 12
  dodge: 11
  weapon: cavalry-pistol
kit:
  name: Kit
  body: 4
  reflexes: 7
  melee: 12
  weapon: short-sword
  schticks: [all-out-attack]
doorman:
  name: Doorman
  side: foes
  role: villain
  player: false
  body: 4
  reflexes: 7
  melee: 13
  weapon: club
