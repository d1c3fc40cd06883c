# Every schtick comes from a companion page, later than the page that the book covers.
claw-of-the-tiger:
  name: Claw of the Tiger
  kind: basic
  effect: strike
  source: Imbue Animal, 2008
  companion: imbue-animal
  arms: unarmed
  damage: 4
flying-strike:
  name: Flying Strike
  kind: basic
  effect: strike
  source: Imbue Air, 2008
  companion: imbue-air
  arms: melee
  leap: 5
  damage: 3
eyes-of-the-tiger:
  name: Eyes of the Tiger
  kind: basic
  effect: strike
  source: Imbue Death, 2008
  companion: imbue-death
  arms: melee
  breaks_focus: true
cool-steel:
  name: Cool Steel
  kind: basic
  effect: strike
  source: Shoot Schticks, 2008
  companion: shoot-schticks
  arms: gun
  fresh_gun: true
  skill: 3
all-out-attack:
  name: All-Out Attack
  kind: basic
  effect: strike
  source: Melee Schticks, 2015
  companion: melee-schticks
  arms: melee
  skill: 3
  exposes: true

block:
  name: Block
  kind: reflex
  effect: guard
  source: Weapon Abilities, 2007
  companion: weapon-abilities
  bonus: 5
  needs_weapon: true
carnival-of-carnage:
  name: Carnival of Carnage
  kind: reflex
  effect: strike
  source: Shoot Schticks, 2008
  companion: shoot-schticks
  arms: gun

flux-focus:
  name: Flux Focus
  effect: focus
  source: Dodge Flux, 2012
  companion: dodge-flux
  when: six
hard-lessons:
  name: Hard Lessons
  effect: focus
  source: Imbue Order, undated
  companion: imbue-order
  when: soaked

shadowfist:
  name: Shadowfist
  effect: finisher
  source: Imbue Death, 2008
  companion: imbue-death
  leaves: feverish
  gives_focus: true
point-blockage:
  name: Point Blockage
  effect: finisher
  source: Imbue Death, 2008
  companion: imbue-death
  leaves: paralyzed
  unarmed: true

razor-fangs:
  name: Razor Fangs
  effect: stance
  source: Imbue Animal, 2008
  companion: imbue-animal
  unarmed_damage: 2
crane-stance:
  name: Crane Stance
  effect: stance
  source: Imbue Order, 2010
  companion: imbue-order-2010
  mind_for_body: true
wily-stupor:
  name: Wily Stupor
  effect: stance
  source: Dodge Flux, 2012
  companion: dodge-flux
  most_dodge: 3

storm-of-the-tiger:
  name: Storm of the Tiger
  kind: limit-break
  effect: strike
  source: Imbue Death, 2008
  companion: imbue-death
  adds_mind: true
healing-chi:
  name: Healing Chi
  effect: recovery
  source: Imbue Life, 2008
  companion: imbue-life
  heals: another
  hits: 3
guts:
  name: Guts
  effect: recovery
  source: Attribute Schticks, undated
  companion: attribute-schticks
  heals: self
  hits: 2
escalation:
  name: Escalation
  effect: escalation
  source: Emote Gifts, 2012
  companion: emote-gifts
  bonus: 1
  most: 3
