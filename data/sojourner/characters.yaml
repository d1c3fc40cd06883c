mira:
  name: Mira
  finesse: 10
  reflex: 8
  guile: 8
  presence: 6
  stamina: 4
  vitality: 3
  main_hand: sword
  carried: [dagger, bow]
borin:
  name: Borin
  might: 10
  discipline: 6
  presence: 6
  stamina: 5
  vitality: 4
  armor_block: 1
  main_hand: great-axe
sable:
  name: Sable
  presence: 12
  discipline: 8
  culture: 10
  reflex: 8
  finesse: 6
  stamina: 4
  vitality: 3
  main_hand: dagger
  carried: [throwing-knife]
kestrel:
  name: Kestrel
  finesse: 8
  reflex: 8
  discipline: 8
  speed: 5
  stamina: 3
  vitality: 2
  winged: true
  main_hand: bow
  carried: [dagger]
pony:
  name: Pony
  player: false
  steed: true
  might: 8
  reflex: 6
  speed: 6
  stamina: 4
  vitality: 3
bruiser:
  name: Bruiser
  side: foes
  player: false
  might: 10
  reflex: 6
  stamina: 3
  vitality: 3
  secrets: 1
rowdy:
  name: Rowdy
  side: foes
  player: false
  finesse: 8
  reflex: 6
  stamina: 2
  vitality: 1
  main_hand: tankard
chief:
  name: Chief
  side: foes
  player: false
  might: 8
  reflex: 6
  discipline: 6
  presence: 8
  stamina: 2
  vitality: 3
  secrets: 1
  main_hand: sword
lookout:
  name: Lookout
  side: foes
  player: false
  finesse: 6
  guile: 6
  reflex: 6
  stamina: 1
  vitality: 1
  main_hand: crossbow
  carried: [dagger]
thug:
  name: Thug
  side: foes
  player: false
  might: 6
  stamina: 2
  vitality: 2
  main_hand: club
