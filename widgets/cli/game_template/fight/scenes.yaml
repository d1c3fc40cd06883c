# Each top-level key is the id of a fight. Fighters move in the order of `cast`.
first-fight:
  name: Trouble on the road
  blurb: Two bandits want your pack.
  cast:
    - {name: Wanderer, side: heroes, stat: 2, armour: 9}
    - {name: Bandit, side: foes, stat: 0, bandages: 0}
    - {name: Lookout, side: foes, stat: -1, armour: 7, bandages: 0}

# The pages My turn and Your own table start from the scene with this id.
own-table:
  name: Your own table
  blurb: Enter the fighters at your table.
  cast:
    - {name: Wanderer, side: heroes}
    - {name: Bandit, side: foes}
