highest_tn: 8
movement_ticks: 6

failures: {0: near miss, 1: complete failure, 2: dramatic failure, 4: catastrophic failure}
grades: {0: failure, 1: near-miss, 2: success, 3: total, 4: exceptional}
success: 2 # the successes of a plain success
dramatic: 2 # the degree at which a failure is dramatic

# One row for each option of the ruling `hit`.
hits:
  two-and-ahead: {rolled: 2, net: 1}
  net-two: {rolled: 2, net: 2}
  net-one: {rolled: 1, net: 1}

gaits:
  walk: {name: Walking, stops: standing}
  run: {name: Running, times: 2, stops: standing}
  crawl: {name: Crawling, over: 3, round_up: true, stops: prone}
  swim: {name: Swimming, over: 3, round_up: true, stops: treading water}
  climb: {name: Climbing, over: 5, stops: clinging on}

leaps:
  standing: {name: Standing jump, over: 3}
  running: {name: Running leap, over: 2, plus: 1}
  up: {name: Straight up, over: 10}
run_up: {meters: 5, dice_per_meter_short: -3}

drawing:
  ticks: {extra-small: 2, small: 3, medium: 4, large: 5, extra-large: 6}
  at_hand: -1

# Ours: see the ruling `handling`.
handling:
  heavy: {attribute: prowess, skill: strength}
  awkward: {attribute: prowess, skill: agility}
  precise: {attribute: prowess, skill: agility}

# See the ruling `armed-attacks`.
threats:
  melee-weapon:
    {name: Melee weapon, roll: {attribute: prowess, skill: melee}, tags: [close-attack]}
  engage: {name: Attempt to engage, roll: {attribute: awareness, skill: melee}, harmless: true}
  thrown-weapon: {name: Thrown weapon, roll: &shooting {attribute: prowess, skill: ranged}}
  arrow: {name: Arrow, roll: *shooting}
  bullet: {name: Bullet, roll: *shooting}
  laser: {name: Laser, roll: *shooting}
  tachyon: {name: Tachyon beam, roll: *shooting}

# Ours: see the rulings `gm-numbers`, `ground` and `covering-fire`.
samples:
  reach: 1
  cover: {50: -1, 90: -3}
  prone_target: -1
  running_target: -1
  running_attacker: -1
  offhand: 1
  covered_meters: 2
  near_meters: 3
  toss_meters: 3
