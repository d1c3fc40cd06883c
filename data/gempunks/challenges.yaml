reach-the-defense:
  name: The first swing
  lesson: attack
  topic: rolling
  misconception: The roll must beat the defense.
  situation: Tamsin, with Accuracy 1, swings at a bandit whose Avoid Defense is 4, and rolls a 3.
  goal: {kind: fact, fact: hit, text: "Does she hit?"}
  scene: first-fight
  cast:
    - &tamsin {name: Tamsin, hp: 6, avoid_defense: 4, accuracy: 1, main_hand: sword, x: 7.5, y: 4.5}
    - &bandit {name: Bandit, side: foes, hp: 3, avoid_defense: 4, main_hand: sword, x: 8.5, y: 4.5}
  moves: [&tamsin-first {id: initiative, dice: [6, 1]}]
  reveal: [{id: assault, dice: [3, 2]}]
  rolls_shown: 1
  offers:
    hit: {answer: "Yes", label: She hits, line: The die plus Accuracy need only reach the defense.}
    miss: {answer: "No", label: She misses, line: "A tie is a hit, and the defender rolls nothing."}

a-six:
  name: The duelist
  lesson: attack
  topic: rolling
  misconception: A high defense is out of reach of one die.
  situation: This duelist's Avoid Defense is 9, and Tamsin, with Accuracy 1, rolls a 6.
  goal: {kind: fact, fact: hit, text: "Does she hit?"}
  scene: first-fight
  cast: [*tamsin, {<<: *bandit, name: Duelist, avoid_defense: 9}]
  moves: [*tamsin-first]
  reveal: [{id: assault, dice: [6, 2, 2]}]
  rolls_shown: 1
  offers:
    miss: {answer: "No", label: She misses, line: "On an attack, a 6 is worth more than 6."}
    hit:
      answer: "Yes"
      label: She hits
      line: A 6 counts as 9, so her total is 10. Against a defense of 11, even that would miss.

wounds:
  name: The sword lands
  lesson: wounds
  topic: harm
  misconception: Damage comes straight off hit points.
  situation: Tamsin hits a bandit who has Toughness 4 and 3 HP, and rolls this damage.
  goal: {kind: change, fighter: Bandit, meter: wounds, text: "How many HP does he lose?"}
  scene: first-fight
  cast: [*tamsin, *bandit]
  moves: [*tamsin-first]
  reveal: [{id: assault, dice: [4, 5]}]
  offers:
    one: {answer: "1", line: "She deals 7. Each full Toughness is a wound, and costs 1 HP."}
    two: {answer: "2", line: "Round down: a second wound would take 8 damage."}
    all: {answer: "3", line: "Damage is divided by Toughness, and never subtracted."}

second-roll:
  name: A lucky swing
  lesson: criticals
  topic: harm
  misconception: A critical doubles only the dice.
  situation: Tamsin, with Accuracy 1 and damage of 1d6+2, makes these two rolls against AD 4.
  goal: {kind: fact, fact: damage, text: "If every damage die shows 4, how much damage does she deal?"}
  scene: first-fight
  cast: [*tamsin, {<<: *bandit, hp: 5}]
  moves: [*tamsin-first]
  reveal: [{id: assault, dice: [6, 3, 4, 4]}]
  rolls_shown: 2
  offers:
    plain: {answer: "6", line: "Her second roll totals 4, which hits, so this is a critical."}
    dice: {answer: "10", line: The bonus is doubled too.}
    critical: {answer: "12", line: "The second roll hits too, so she rolls 2d6+4."}
    triple: {answer: "18", line: "Triple damage takes a second 6, and then a third hit."}

after-attacking:
  name: The rest of the turn
  lesson: turn
  topic: turn
  misconception: Attacking ends your turn.
  situation: Tamsin is about to begin her turn by attacking the bandit.
  goal: {kind: open, text: "What can she do after that?"}
  scene: first-fight
  cast: [*tamsin, *bandit]
  moves: [*tamsin-first]
  reveal: [{id: assault, dice: [1]}, {id: attack-again, dice: [2]}]
  rolls_shown: 0
  offers:
    move: {move: move, params: {to: A2}, label: Move, line: "She still has her move action, and may take the two in either order."}
    rush: {move: rush, label: Rush, line: Her standard action is spent.}
    heavy: {move: heavy-attack, label: Heavy Attack, line: A turn has only one standard action.}

assault-or-heavy:
  name: Two ways to swing
  lesson: attack-actions
  topic: attacking
  misconception: A Heavy Attack is the stronger attack.
  situation: Tamsin has an ordinary sword, and one standard action to attack with.
  goal: &wound-him {kind: hurt, fighter: Bandit, before: Bandit, text: Wound the bandit this turn.}
  scene: first-fight
  cast: [*tamsin, {<<: *bandit, avoid_defense: 5}]
  moves: [*tamsin-first]
  passive: &then-stop [attack-again, end-turn]
  rests_on: [heavy]
  offers:
    heavy: {move: heavy-attack, line: "It is one attack, meant for weapons too heavy to Assault with."}
    assault: {move: assault, line: It attacks twice. This is your everyday attack.}

aimed-assault:
  name: The second swing
  lesson: aim
  topic: attacking
  misconception: Aim helps every attack of an Assault.
  situation: >-
    Tamsin, with Accuracy 1, aimed and missed the first attack of her Assault on AD 6, and now rolls
    a 4 for the second.
  goal: {kind: fact, fact: hit, text: "Does she hit?"}
  scene: first-fight
  cast: [*tamsin, {<<: *bandit, avoid_defense: 6}]
  moves: [*tamsin-first, {id: aim}, {id: assault, dice: [1]}]
  reveal: [{id: attack-again, dice: [4]}]
  rolls_shown: 1
  offers:
    hit: {answer: "Yes", label: She hits, line: The first attack used up her Aim.}
    miss: {answer: "No", label: She misses, line: "Aim helps only one attack, so her total is 5."}

rush:
  name: Down the alley
  lesson: rush
  topic: attacking
  misconception: You must spend your move action to reach a foe.
  situation: Tamsin has Accuracy 1, and the bandit, 10 m away, has AD 7.
  goal: *wound-him
  scene: first-fight
  cast: [{<<: *tamsin, x: 1.5}, {<<: *bandit, avoid_defense: 7, x: 11.5}]
  moves: [*tamsin-first]
  decisions: 2
  later: [{id: assault}, {id: rush}]
  passive: *then-stop
  offers:
    aim:
      move: aim
      label: Aim, then Rush
      cost: Both actions
      effect: Move up to your speed, and make one attack with +2 Accuracy.
      line: She attacks only once, but hits on a 4 or more.
    move:
      move: move
      params: {to: D2}
      label: Move, then Assault
      cost: Both actions
      effect: Move up to your speed, and make two attacks.
      line: She attacks twice, but each attack needs a 6.

guard-circle:
  name: Footsteps
  lesson: melee-guard
  topic: defending
  misconception: A Melee Guard answers any movement.
  situation: >-
    Tamsin, with reach 1 m and a speed of only 9 m, is on Melee Guard when the bandit walks from 15 m
    away to 6 m away.
  goal: {kind: next-actor, text: "Who may attack first?"}
  scene: first-fight
  cast: [{<<: *tamsin, x: 1.5, speed: 9}, {<<: *bandit, x: 16.5}]
  moves: [*tamsin-first, {id: melee-guard}, {id: end-turn}]
  reveal: [{id: move, params: {to: C2}}]
  rests_on: [triggers, melee-guard]
  offers:
    bandit: {answer: Bandit, line: "He need not come within her reach: she watches 10 m."}
    tamsin: {answer: Tamsin, line: "He moves inside her 10 m circle, so she may run up and strike."}

lie-down:
  name: Under fire
  lesson: shots
  part: 2
  topic: defending
  misconception: Cower protects you anywhere.
  situation: Tamsin is in the open, and an archer 15 m away is about to shoot.
  goal: {kind: unhurt, before: Tamsin, text: Stay unhurt until her next turn.}
  scene: first-fight
  cast:
    - {<<: *tamsin, x: 1.5, avoid_defense: 5}
    - &archer {name: Archer, side: foes, hp: 2, muscle: 2, main_hand: shortbow, x: 16.5, y: 4.5}
  moves: [*tamsin-first]
  passive: [end-turn]
  rests_on: [penalties]
  offers:
    lie-down: {move: lie-down, line: "It gives cover against shots. As a lesser action, it is free."}
    cower: {move: cower, line: "It protects only behind total cover, or from 100 m away."}

sneak:
  name: Past the sentry
  lesson: stealth
  part: 2
  topic: defending
  misconception: Stealth is rolled.
  situation: Wren, with Stealth 2, must cross the cone of an archer whose own Perception is 0.
  goal: {kind: unhurt, before: Archer, text: Get up the alley unhurt.}
  scene: first-fight
  cast:
    - {character: scout, x: 1.5, y: 4.5}
    - {<<: *archer, post: ranged-guard, facing: west}
  moves: [*tamsin-first]
  passive: [end-turn]
  offers:
    move: {move: move, params: {to: C2}, line: "On guard his Perception is 2, which is enough to shoot."}
    sneak:
      move: sneak
      params: {to: C2}
      line: Stealth is compared, never rolled. Sneak adds 1, at half speed, so he cannot shoot.

owe-a-move:
  name: The thrown sword
  lesson: debt
  part: 2
  topic: turn
  misconception: Acting out of turn is free.
  situation: >-
    Tamsin caught a sword during Osk's turn, with an immediate action, and has now made her Assault.
  goal: {kind: open, text: "What can she still do this turn?"}
  scene: first-fight
  cast:
    - {<<: *tamsin, main_hand: empty}
    - {name: Osk, hp: 3, agility: 1, main_hand: sword, x: 1.5, y: 4.5}
    - *bandit
  moves:
    - *tamsin-first
    - {id: throw, dice: [5]}
    - {id: catch, dice: [5]}
    - {id: end-turn}
    - {id: assault, dice: [1]}
    - {id: attack-again, dice: [2]}
  rests_on: [debt]
  offers:
    move: {move: move, label: Move, line: "Catching borrowed a move action, so this turn she has none."}
    assault: {move: assault, label: Assault, line: A turn has only one standard action.}
    talk: {move: talk, label: Talk, line: "Talk is a lesser action, and those are free even in debt."}

aim-first:
  name: The other action
  retired: true
  topic: turn
  misconception: A move action is only for moving.
  situation: A turn also has a move action, but Tamsin is already beside her nimble foe.
  goal: *wound-him
  scene: first-fight
  cast: [*tamsin, {<<: *bandit, avoid_defense: 6}]
  moves: [*tamsin-first]
  decisions: 2
  later: [{id: assault}]
  passive: *then-stop
  offers:
    assault: {move: assault, label: Assault at once, line: Her move action goes to waste.}
    aim:
      move: aim
      label: Aim, then Assault
      line: Aim is a move action. It adds 2 to her next attack this turn.

set-a-guard:
  name: Standing guard
  retired: true
  topic: defending
  misconception: You get a free swing at anybody who comes close.
  situation: Tamsin means to let the bandit come to her.
  goal: {kind: hurt, fighter: Bandit, before: Tamsin, text: Wound him during his own turn.}
  scene: first-fight
  cast: [{<<: *tamsin, x: 1.5}, {<<: *bandit, hp: 1, x: 16.5}]
  moves: [*tamsin-first]
  passive: [guard-attack, end-turn]
  rests_on: [triggers, melee-guard]
  offers:
    wait: {move: end-turn, label: Wait for him, line: Nobody gets a free swing at a foe who comes close.}
    guard:
      move: melee-guard
      line: It takes both actions. She then strikes first when he moves or acts nearby.
