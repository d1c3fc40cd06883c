# A stored format: the ids and titles of each released course, in the order of a result code's marks.
first:
  low-dice: Which dice succeed?
  what-hits: What makes a hit
  dice-or-target: More dice or a better target?
  read-damage: Reading damage
  who-is-next: Ticks, not rounds
  fast-or-sure: Fast or sure
  untrained: Beyond your training
  best-defence: Defending out of turn
  block-or-take: The price of defending
  take-cover: Under fire
