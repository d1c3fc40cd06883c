# A stored format: the ids and titles of each released course, in the order of a result code's marks.
first:
  two-dice: One die less another
  sixes-explode: A six explodes
  one-hit: One blow, one Hit
  through-armor: Through the armor
  who-is-next: The countdown
  a-tie: A tie
  dodge-first: Dodge before the dice
  the-last-attack: What a dodge costs
  wait-out-the-block: A guard lasts one shot
  break-her-focus: Break her focus
