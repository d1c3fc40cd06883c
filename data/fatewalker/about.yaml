name: Fatewalker
place: 1
tagline: Every half second counts
blurb: >-
  Roll a pool of ten-sided dice, and roll low. Each action costs ticks on a shared clock, so the
  quick move now is paid for against the strong move later.
author: Kurtis
site: http://matrix.shadowland.cathartic.org/
page: Actions and Maneuvers
accent: "#a8391b"
accent_on_dark: "#f5a082"
kinds:
  common: Common action
  special: Free movement action
  evasion: Evasion
  ranged: Ranged maneuver
  unarmed: Unarmed maneuver
sheet:
  [prowess, focus, awareness, agility, strength, stamina, ranged, unarmed, observe, search, physick,
   speed]
cost_fact: ticks
