outcomes:
  second: The rival acts first
  first: You act first
  miss: Miss
  soaked: Soaked
  wound: Loses a Hit
  knock-out: Knock-out
  struck: Hit anyway
  saved: Saved by the reflex
  wide: A miss either way
  unfocused: No chance to focus
  focus-gone: Focused, then not
  focused: Focused
  on-the-way: Still on the way
  arrived: Arrived
  stance: In stance
  finished: Finished
  recovered: Hits regained
  escalated: Skills raised
  rolled: Initiative rolled
  declared: Attack declared
  guarded: On guard
  passed: Passed
facts:
  initiative: Starting shot
  actions: Basic actions this round
  actions_lost: Actions lost to dodges
  acts_on: Acts on shots
  hit: Attack lands
  bonus: Bonus from the dice
  margin: Outcome
  twist: Special roll
  damage: Damage
  setback: Damage Setback
  hits: Hits left
  damage_value: Damage value
  defense: Dodge
  meters: Meters covered
  moves: Full Moves needed
  focused: Focused afterwards
  target_focused: Target keeps focus
  foe: The foe is left
  skill_bonus: Bonus to all skills
  shots: Cost in shots
  counter: Shot counter afterwards
