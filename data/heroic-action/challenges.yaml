two-dice:
  name: Kit swings
  lesson: roll
  topic: rolling
  misconception: The two dice are added.
  situation: "Kit swings at the doorman."
  goal: {kind: fact, fact: bonus, text: "What do these dice add to her skill?"}
  scene: first-fight
  cast: [{character: kit, spot: 4}, {character: doorman, spot: 5}]
  moves: [{id: initiative, dice: [6, 1]}, {id: attack}]
  reveal: [{id: pass, dice: [5, 2]}]
  offers:
    difference: {answer: "3", line: "5 less 2 is +3, so her Melee 12 makes a total of 15."}
    best: {answer: "5", line: Both dice count.}
    sum: {answer: "7", line: The negative die is taken away.}

sixes-explode:
  name: A lucky throw
  lesson: exploding-dice
  topic: rolling
  misconception: A six is the most that a die can give.
  situation: "Kit swings again, and throws her positive die twice."
  goal: {kind: fact, fact: bonus, text: "What do these dice add to her skill?"}
  scene: first-fight
  cast: [{character: kit, spot: 4}, {character: doorman, spot: 5}]
  moves: [{id: initiative, dice: [6, 1]}, {id: attack}]
  reveal: [{id: pass, dice: [6, 4, 3]}]
  offers:
    replaced: {answer: "1", line: The second throw adds to the six.}
    capped: {answer: "3", line: The second throw counts too.}
    added: {answer: "7", line: "6 and 4, less 3."}

one-hit:
  name: A heavy blow
  lesson: damage
  topic: harm
  misconception: Damage is taken off your Hits.
  situation: "Kit's sword cuts the unarmored doorman, for damage well above his Toughness."
  goal: {kind: change, fighter: Doorman, meter: hits, text: "How many Hits does he lose?"}
  scene: first-fight
  cast: [{character: kit, spot: 4}, {character: doorman, spot: 5}]
  moves: [{id: initiative, dice: [6, 1]}, {id: attack}]
  reveal: [{id: pass, dice: [5, 1]}]
  rests_on: [damage]
  offers:
    one: {answer: "1", line: "Her 12 damage against his Toughness 4 takes one Hit, as 4 damage would."}
    all: {answer: "4", line: Damage is not taken off Hits.}

through-armor:
  name: Full plate
  lesson: equipment
  topic: attacking
  misconception: Every hit hurts.
  situation: "Kit has Body 4, Melee 12 and a dagger, against Body 4, Dodge 12 and full plate."
  goal: {kind: hurt, fighter: Doorman, before: Doorman, text: "Pick the help that is likelier to cost him a Hit."}
  scene: first-fight
  cast:
    - {character: kit, spot: 4, weapon: dagger}
    - {character: doorman, spot: 5, armor: full-plate, reflexes: 6}
  moves: [{id: initiative, dice: [1, 1]}]
  offers:
    skill:
      move: attack
      sheet: {melee: 13}
      label: Melee 13
      effect: She keeps her dagger, and adds 1 to her total.
      line: "She lands more blows, but her dagger's 6 needs an Outcome of 3 to reach Toughness 9."
    weapon:
      move: attack
      sheet: {weapon: greatsword}
      label: A greatsword
      effect: She keeps Melee 12, and her weapon adds 5 damage.
      line: "With 9 damage before the Outcome, every blow that lands reaches his Toughness."

setback-threshold:
  name: Mei's punch
  lesson: setbacks
  topic: harm
  misconception: A blow can do no more than take a Hit.
  situation: "Mei, with Body 9, punches with an Outcome of 5, and the doorman's Toughness is 4."
  goal: {kind: fact, fact: setback, text: "Does he suffer a Setback?"}
  scene: first-fight
  cast: [{character: mei, spot: 4, body: 9, schticks: []}, {character: doorman, spot: 5}]
  moves: [{id: initiative, dice: [6, 1]}, {id: attack}]
  reveal: [{id: pass, dice: [4, 1]}]
  rolls_shown: 0
  rests_on: [damage]
  offers:
    setback: {answer: "Yes", line: "Her 14 damage is 10 above his Toughness, which is just enough."}
    no-setback: {answer: "No", line: "The Outcome adds to her damage."}

who-is-next:
  name: After the attack
  lesson: countdown
  topic: turn
  misconception: Everybody gets one turn in a round.
  situation: "Kit has 13 shots and the doorman has 8, and now she attacks."
  goal: {kind: next-actor, text: "Who acts after that?"}
  scene: first-fight
  cast: [{character: kit, spot: 4}, {character: doorman, spot: 5}]
  moves: [{id: initiative, dice: [6, 1]}]
  reveal: [{id: attack}, {id: pass, dice: [2, 4]}]
  rolls_shown: 0
  offers:
    kit: {answer: Kit, line: "An attack costs 3 shots, and her 10 still beat his 8."}
    doorman: {answer: Doorman, line: "Nobody takes turns: whoever has most shots left acts."}

dodge-first:
  name: The club comes down
  lesson: dodging
  topic: defending
  misconception: You can dodge once you have seen the roll.
  situation: "The doorman swings at Kit."
  goal: {kind: unhurt, before: Kit, text: Stay unhurt until your shot.}
  scene: first-fight
  cast: [{character: kit, spot: 4}, {character: doorman, spot: 5}]
  moves: [{id: initiative, dice: [2, 3]}, {id: attack}]
  rests_on: [guard]
  offers:
    dodge: {move: dodge, line: "He must now reach 15, where 12 would have done."}
    see: {move: pass, label: See his roll first, line: Once the dice are down it is too late to dodge.}

the-last-attack:
  name: Late in the round
  lesson: last-shots
  topic: defending
  misconception: A dodge is free.
  situation: "Kit has 4 shots left when the doorman swings again."
  goal: {kind: hurt, fighter: Doorman, before: GM, text: Hurt him before the round ends.}
  scene: first-fight
  cast: [{character: kit, spot: 4, reflexes: 3}, {character: doorman, spot: 5, reflexes: 3}]
  moves: [{id: initiative, dice: [1, 2]}, {id: attack}]
  passive: [attack, pass]
  rests_on: [last-shots]
  offers:
    dodge: {move: dodge, line: "From shot 3 she has one attack left, not two."}
    take-it: {move: pass, label: Stand still, line: "She risks a Hit, and attacks on shots 4 and 1."}

when-to-focus:
  name: Kit looks for focus
  lesson: focus
  topic: attacking
  misconception: Any failed attack lets you focus with Hard Lessons.
  situation: "Kit knows both schticks, and attacks the doorman with Melee 12 and these dice."
  goal: {kind: open, text: "Which lets her focus now?"}
  scene: first-fight
  cast:
    - {character: kit, spot: 4, schticks: [flux-focus, hard-lessons]}
    - {character: doorman, spot: 5, armor: full-plate}
  moves: [{id: initiative, dice: [6, 1]}, {id: attack}]
  reveal: [{id: pass, dice: [4, 6, 1]}]
  offers:
    flux:
      move: flux-focus
      label: Flux Focus
      effect: Focus when either die shows a 6.
      line: A 6 on either die will do, even when she misses.
    lessons:
      move: hard-lessons
      label: Hard Lessons
      effect: Focus when your blow lands but is soaked.
      line: Her total of 9 misses, and only a blow that lands can be soaked.

spend-focus:
  name: A new round
  lesson: limit-break
  topic: turn
  misconception: A Limit Break takes the place of an attack on your shot.
  situation: "Mei is focused, with Body 6 and Mind 6, and a round against the plated doorman is about to start."
  goal: {kind: hurt, fighter: Doorman, before: Doorman, text: Hurt him before he acts.}
  scene: first-fight
  cast:
    - {character: mei, spot: 4, focused: true, schticks: [storm-of-the-tiger]}
    - {character: doorman, spot: 5, reflexes: 9, armor: full-plate}
  passive: [attack, pass]
  rests_on: [limit-break]
  offers:
    keep: {move: pass, label: "Keep focus, and Attack on her shot", line: "He may act first, and his plate soaks most of her punches."}
    storm: {move: storm-of-the-tiger, line: "It comes before initiative, and with her Mind any blow that lands beats his plate."}

a-tie:
  name: Neck and neck
  lesson: ties
  part: 2
  topic: turn
  misconception: The quicker fighter wins a tie.
  situation: "You play Kit, and the GM's doorman has better Reflexes, but both roll the same starting shot."
  goal: {kind: next-actor, text: "Who acts first?"}
  scene: first-fight
  cast: [{character: kit, spot: 4}, {character: doorman, spot: 5, reflexes: 9}]
  reveal: [{id: initiative, dice: [4, 2]}]
  offers:
    doorman: {answer: Doorman, line: Reflexes settle only a tie that remains after that.}
    kit: {answer: Kit, line: A player's character always wins a tie with one of the GM's.}

wait-out-the-block:
  name: Two against Vesper
  lesson: guards
  part: 2
  topic: attacking
  misconception: Acting at once is always best.
  situation: "Vesper has just blocked Dex, and Kit is due on the same shot."
  goal: {kind: hurt, fighter: Vesper, before: Vesper, text: Hurt her before she acts.}
  scene: first-fight
  cast:
    - {character: kit, spot: 4, melee: 14, weapon: battle-axe, schticks: []}
    - {character: dex, spot: 1, reflexes: 8, schticks: []}
    - {character: vesper, spot: 5, reflexes: 7, schticks: [block]}
  moves: [{id: initiative, dice: [2, 1, 1]}, {id: attack}, {id: block, dice: [3, 3]}]
  passive: [attack]
  rests_on: [guard, waiting]
  offers:
    wait:
      move: wait
      label: Wait, then Attack
      cost: 4 shots
      effect: Attack on shot 8.
      line: One shot later the Block is gone, and another would cost her an action.
    now:
      move: attack
      label: Attack on this shot
      effect: Attack on shot 9.
      line: Her Block still meets every attack on this shot.

break-her-focus:
  name: Her last Hit
  lesson: keeping-focus
  part: 2
  topic: harm
  misconception: A knock-out always ends it.
  situation: "Vesper is focused, knows Guts and has one Hit left, and Mei has the round's last attack."
  goal: {kind: win, before: GM, text: End the fight for good.}
  scene: first-fight
  cast:
    - {character: mei, spot: 4, reflexes: 1, schticks: [claw-of-the-tiger, eyes-of-the-tiger]}
    - {character: vesper, spot: 5, reflexes: 1, armor: none, focused: true, schticks: [guts]}
  moves:
    - {id: initiative, dice: [1, 1]}
    - {id: "gm:counter", params: {fighter: Vesper, value: 0}}
    - {id: "gm:set-hits", params: {fighter: Vesper, value: 1}}
  rests_on: [getting-up, limit-break]
  variants:
    - switch: limit-break
      option: any-time
      situation: Vesper has already spent her focus to heal, and is down to her last Hit again.
      moves:
        - {id: initiative, dice: [1, 1]}
        - {id: "gm:counter", params: {fighter: Vesper, value: 0}}
        - {id: "gm:set-focused", params: {fighter: Vesper, value: 0}}
        - {id: "gm:set-hits", params: {fighter: Vesper, value: 1}}
  offers:
    claw:
      move: claw-of-the-tiger
      line: "Unless the blow is huge, her Limit Break, Guts, brings her back."
    eyes:
      move: eyes-of-the-tiger
      line: "Without focus she has no Limit Break, and stays down."
