# A stored format: the ids and titles of each released course, in the order of a result code's marks.
first:
  reach-the-defense: What makes a hit
  a-six: Rolling a six
  wounds: Damage and wounds
  assault-or-heavy: Two ways to swing
  aim-first: The other action
  rush: Closing in
  lie-down: Under fire
  set-a-guard: Standing guard
  sneak: Past the sentry
  owe-a-move: Act now, pay later
