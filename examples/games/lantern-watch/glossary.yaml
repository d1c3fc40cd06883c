oil:
  name: Oil
  text: What the lamp burns. The night begins with 8, and the watch is lost when none is left.
nerve:
  name: Nerve
  text: How much fear a keeper can still bear, from 1 to 5.
