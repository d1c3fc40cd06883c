name: Gempunks
place: 2
tagline: Act now, pay later
blurb: >-
  One six-sided die, and two actions a turn. Guard a doorway, hold an action ready, or cut into
  somebody else’s turn and owe a move for it.
author: Foxwarrior
site: http://www.gempunks.com/
page: Basic actions
accent: "#5b2a9d"
accent_on_dark: "#c9adf7"
kinds:
  standard: Standard action
  move: Move action
  lesser: Lesser action
  immediate: Immediate action
  combination: Combination action
sheet: [accuracy, muscle, agility, perception, stealth, speed, reach, nature, items, legerdemain]
