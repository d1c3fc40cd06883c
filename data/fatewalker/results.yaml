outcomes:
  no-gain: No faster than a run
  gain: Faster than a run
  dropped: Dropped
  slowest: Slowest
  much-slower: Much slower
  slower: Slower than usual
  normal: The usual time
  faster: Faster
  fastest: Fastest
  failure: Failure
  near-miss: Near miss
  success: Base success
  total: Total success
  exceptional: Exceptional success
  short: Falls short
  clears: Clears the gap
  misled: Misled
  nothing: Learns nothing
  maybe: A maybe
  definite: A definite answer
  something: Learns something
  everything: Learns it all
  surplus: Learns even more
  caught: Inside the blast
  clear: Clear of the blast
  no-edge: No advantage
  edge: An advantage
  diverted: Hits someone else
  countered: Countered
  redirected: Redirected
  miss: No hit
  hit: Hit
  both: Two hits
  stuck: Still caught
  free: Gets free
  too-soon: Too soon
  ready: Ready to preempt
  fumbled: Fumbled
  done: Done
  prone: Prone
  standing: Standing
  stopped: Stopped
  moving: On the move
  arrives: Arrives
  declared: Declared
  threatens: On target
facts:
  hit: Hit
  damage: Damage
  net: Attack's net successes
  successes: Successes
  ticks: Ticks
  defender_ticks: Defender's ticks
  attacker_ticks: Attacker's ticks
  next_tick: Next action on tick
  preempt_tick: Can preempt from tick
  can_preempt: Can preempt now
  meters: Meters per 6 ticks
  covered: Meters covered
  travel_ticks: Ticks to arrive
  height_cm: Height in cm
  leap_meters: Meters jumped
  dropped_meters: Meters away, if dropped
  learned: Things learned
  gained: Meters gained
  prone: Ends prone
  ranged_penalty: Dice that shots lose
  melee_penalty: Dice that close attacks lose
  bank: Dice banked
  shifted: Meters the attacker is moved
  counter_damage: Stun to the attacker
  stray_damage: Damage to the new target
  aim_bonus: Aim bonus
  rounds_left: Rounds left
moot_at_zero: [dropped_meters]
