scout:
  name: Wren
  hp: 3
  avoid_defense: 4
  accuracy: 1
  agility: 2
  perception: 1
  stealth: 2
  legerdemain: 2
  main_hand: knife
  worn: [shortbow]
bruiser:
  name: Borin
  hp: 4
  toughness: 5
  grab_defense: 4
  accuracy: 1
  muscle: 2
  nature: 1
  main_hand: sword
  worn: [massive-axe, rope]
sentry:
  name: Sentry
  side: foes
  hero: false
  hp: 2
  accuracy: 1
  muscle: 1
  main_hand: shortbow
  worn: [sword]
warden:
  name: Runa
  hp: 3
  accuracy: 2
  muscle: 2
  agility: 1
  perception: 1
  items: 2
  main_hand: rope
tracker:
  name: Osk
  hp: 3
  accuracy: 1
  muscle: 1
  agility: 1
  perception: 2
  items: 1
  nature: 2
  worn: [chain, knife]
thief:
  name: Magpie
  side: foes
  hp: 4
  avoid_defense: 5
  grab_defense: 4
  accuracy: 1
  muscle: 1
  agility: 2
  stealth: 1
  legerdemain: 3
  worn: [knife]
  implants: [gem]
golem:
  name: Golem
  side: foes
  machine: true
  hp: 3
  avoid_defense: 4
  grab_defense: 5
  accuracy: 2
  muscle: 3
  perception: -1
  speed: 45
  reach: 1.5
