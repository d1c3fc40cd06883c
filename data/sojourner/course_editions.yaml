# A stored format: the ids and titles of each released course, in the order of a result code's marks.
first:
  which-die: Which die decides?
  action-and-maneuver: An action and a maneuver
  sides-take-turns: Sides take turns
  edge-adds-up: Edge adds up
  walk-away: Too close to shoot
  dodge-or-guard: Dodge or Guard?
  a-miss-with-a-boon: A miss can still help
  stress-exhausts: Stress opens the way
  catch-your-breath: Catch your breath
  the-target-chooses: Words as weapons
