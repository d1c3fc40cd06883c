outcomes:
  waiting: Waiting
  nothing: Nothing happens
  short: Falls short
  routed: Failure by a wide margin
  failure: Failure
  foiled: Lost to a Critical Success
  hurt: Hurt
  midair: Still in the air
  guarded: Guarded
  critical: Critical Success on a failure
  unhurt: Unhurt
  success: Success
  great: Success by a wide margin
  done: Done
facts:
  edge: Net edge
  margin: Margin
  roll: Result
  difficulty: Difficulty
  bane: Bane on your roll
  damage: Damage
  stress: Stress taken
  target_stress: Stress to the target
  attacker_stress: Stress to the attacker
  mount_stress: Stress to the mount
  removed: Stress removed
  exhausted: Exhausted
  prone: Prone
  breathless: Breathless
  spaces: Spaces of movement
  needed: Movement needed
  maneuvers: Maneuvers needed
  jump: Spaces jumped, at most
  granted: Edge gained
  dodge_edge: Edge to Dodge
  targetable: Can be attacked
  free_attack: Free Attack
  free_hands: Free hands
  rounds: Rounds needed
  height_left: Height left
  glides: Glides in all
  last_fall: Fall after the last glide
