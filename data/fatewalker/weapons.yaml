# All ours: see the ruling `sample-weapons`.
revolver:
  name: Revolver
  threat: bullet
  size: small
  ticks: 5
  damage: 4x2 @6
  rounds: 6
  reload_ticks: 6
  feed: speed-loader
  pistols: 1
two-pistols:
  name: Pair of pistols
  threat: bullet
  size: small
  ticks: 5
  damage: 3x2 @6
  rounds: 8
  reload_ticks: 10
  feed: magazine
  pistols: 2
carbine:
  name: Automatic carbine
  threat: bullet
  size: large
  ticks: 6
  damage: 4x2 @6
  rounds: 30
  reload_ticks: 8
  feed: magazine
  recoil: 3
bow:
  name: Bow
  threat: arrow
  size: large
  ticks: 6
  damage: 3x3 @5
  rounds: 1
  reload_ticks: 2
throwing-knives:
  name: Throwing knives
  threat: thrown-weapon
  size: extra-small
  ticks: 5
  damage: 3x2 @5
  rounds: 3
  reload_ticks: 6
club:
  name: Club
  threat: melee-weapon
  size: medium
  ticks: 8
  damage: 3x1/2x3 @5
