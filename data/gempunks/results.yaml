outcomes:
  outside: Outside the area
  unnoticed: Not noticed
  still: Not set off
  too-far: Too far to reach
  miss: Miss
  unhurt: No wound
  wounded: Wounded
  down: Unconscious
  dead: Dead
  broken: Broken
  nothing-inside: Wounds only
  item-falls: The item falls out
  item-held: You hold the item
  aim-tells: Hit, thanks to Aim
  hits-anyway: Hit, even without Aim
  too-weak: Grip too weak
  shoved: Shoved
  grappled: Grappled
  escaped: Tied, but escapes
  tied: Tied, so far
  tied-fast: Tied beyond escape
  exposed: Exposed
  safe: Safe
  noticed: In plain view
  glimpsed: Noticed only at times
  too-well-hidden: Too well hidden
  foiled: Foiled
  found: Found
  no-check: No check yet
  not-healed: Nothing healed
  partly-healed: Partly healed
  healed: Fully healed
  none-out: No fire put out
  some-out: Some fires put out
  all-out: All fires put out
  several-turns: Several turns
  whole-turn: A whole turn
  one-move: One move
  standing: Standing
  prone: Prone
  stuck: Will not move
  too-heavy: Needs a move action
  swings: It swings
  unheard: Not heard
  heard: Heard
  dropped: Dropped
  drawn: In hand
  out-of-air: Out of air
  enough-air: Enough air
  falls: You fall
  holds-on: You hang on
  wide: Thrown wide
  fumbled: Fumbled
  caught: Caught
  not-foiled: Not foiled
  foiled-once: Foiled once
  foiled-for-a-round: Foiled all round
  wasted: Wasted
  second: The rival is first
  first: You are first
  interrupts: You interrupt
  under-way: Under way
  finished: Finished
  done: Done
facts:
  hit: Hit
  damage: Damage
  wounds: Wounds
  attacks: Attacks
  bonus: Accuracy gained
  escape_dc: To escape (0 if not tied)
  perception: Perception
  stealth: Stealth
  radius: Radius in meters
  found: Found
  checks: Checks
  to_next_check: Actions to the next check
  healed: Wounds healed
  put_out: Fires put out
  still_burning: Still burning
  meters: Meters moved
  moves: Move actions
  crawling_moves: Move actions, crawling
  speed: Meters a move
  melee_penalty: Melee Accuracy
  capacity: Carrying capacity in kg
  limit: Door limit in kg
  hearing: Hearing in meters
  held: Things held
  free_hands: Free hands
  breath: Rounds of air
  breath_gained: Rounds gained
  owed: Moves owed
  foiled: Foiled
  foil_result: Result
  later_result: Against later searches
  actions: Actions you take later
  usual_cost: Its usual cost
  rounds_left: Rounds to go
moot_at_zero: [escape_dc]
