ranks: {4: Untrained, 6: Novice, 8: Apprentice, 10: Expert, 12: Master}
weapon_skills:
  light: [finesse]
  heavy: [might]
  flex: [finesse, might]
exhausted_edge: -3
difficult_terrain: 1
initiative: [reflex]
most_rounds: 30
