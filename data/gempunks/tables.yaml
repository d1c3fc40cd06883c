six_counts_as: 9
round_seconds: 15
most_owed: 2
heavy_damage: 2
down_at: 0
dead_at: -2
run_multiplier: 2
prone_divisor: 4
capacity: 10
fire_damage: -1
hearing: 20
penalties:
  range_band: -1
  extra_weapon: -2
  cover: -1
  total_cover: -2
  prone_melee: -1
  outside_grapple: -1
  shove: -1
  running_stealth: -1
objects: {avoid_defense: 5, toughness: 3}
detection:
  0: All the time
  1: Whenever either of you finishes an action or an attack
  2: Only after a standard action, or as a turn ends
  3: Only as a turn ends
