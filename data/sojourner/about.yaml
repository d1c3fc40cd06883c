name: Sojourner
place: 4
tagline: Wear them down, or talk them down
blurb: >-
  Roll one skill die against your opponent's, with a d20 beside it that earns boons. Each turn has
  an action and a maneuver, and a sharp word can end a fight as surely as a sword.
author: Gavin, of Elemental Yarn
site: https://www.elementalyarn.com/sojourner-rpg
page: Basic Tactical Abilities
accent: "#1b6638"
accent_on_dark: "#86d6a2"
kinds:
  action: Action
  maneuver: Maneuver
  movement: Movement
  instant: Instant
sheet: [finesse, might, reflex, discipline, presence, guile, trade, culture, speed, stamina]
