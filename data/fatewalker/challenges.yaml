low-dice:
  name: Which dice succeed?
  lesson: pool
  topic: rolling
  misconception: High dice win.
  situation: Rosa rolls five dice to draw her revolver, with TN 4.
  goal: {kind: fact, fact: successes, text: "How many successes does she have?"}
  scene: high-noon
  cast: [{character: rosa, at: 4}, {character: slade, at: 16}]
  reveal: [{id: quick-draw, dice: [0, 4, 6, 8, 9]}]
  offers:
    under: {answer: "1", line: A die that equals the TN succeeds too.}
    low: {answer: "2", line: "Roll low: each die at or under the TN is one success."}
    high: {answer: "3", line: The high dice are the ones that fail.}

what-hits:
  name: A shot at Slade
  lesson: hit
  topic: attacking
  misconception: One success is enough to hit.
  situation: Rosa shoots at Slade, who cannot defend.
  goal: {kind: outcome, text: "Do these dice hit him?"}
  scene: high-noon
  cast: &drawn [{character: rosa, at: 4, drawn: true}, {character: slade, at: 16, first_tick: 2}]
  reveal: [{id: shoot, dice: [2, 5, 6, 8, 9]}]
  rests_on: [hit]
  offers:
    hit: {answer: hit, line: One success is only a near miss.}
    miss: {answer: miss, line: "Only the 2 succeeds, and a hit takes two successes."}

read-damage:
  name: The bullet lands
  lesson: damage
  topic: harm
  misconception: Damage is the sum of the faces.
  situation: Rosa hits, and rolls her revolver's damage of 4x2 @6.
  goal: {kind: change, fighter: Slade, meter: damage, text: "How much damage does Slade take?"}
  scene: high-noon
  cast: *drawn
  reveal: [{id: shoot, dice: [0, 3, 7, 8, 9, 1, 2, 6, 9]}]
  offers:
    successes: {answer: "3", line: "Three damage dice succeed, but each is worth 2 points."}
    points: {answer: "6", line: "Damage dice roll low too: three succeed, for 2 points each."}
    faces: {answer: "18", line: The faces are never added up.}

who-is-next:
  name: After the shot
  lesson: clock
  topic: turn
  misconception: Everybody takes turns in a fixed order.
  situation: Rosa shot on tick 1, for 5 ticks, and on tick 2 Slade drops prone, for 2 ticks.
  goal: {kind: next-actor, text: "Who acts after that?"}
  scene: high-noon
  cast: *drawn
  moves: [{id: shoot, dice: [5, 6, 7, 8, 9]}]
  reveal: [{id: go-prone}]
  offers:
    slade:
      answer: Slade
      line: He acts again on tick 4, and Rosa waits until tick 6.
    rosa: {answer: Rosa, line: "There are no rounds. Her shot cost 5 ticks, so she waits until tick 6."}

untrained:
  name: One blow
  lesson: requisites
  topic: attacking
  misconception: A move whose requisites you lack is locked.
  situation: >-
    Moss is 6 points from giving up, and Kit has Prowess 6 and Unarmed 3: enough for a Strike or a
    Kick, but one level short for a Martial Kick.
  goal: {kind: win, before: Moss, text: Finish him with one blow.}
  scene: first-fight
  cast:
    - {character: kit, at: 2, unarmed: 3}
    - {name: Moss, side: foes, at: 3, prowess: 2, agility: 0, unarmed: 0, first_tick: 2, limit: 6}
  rests_on: [yielding]
  offers:
    strike:
      move: strike
      effect: A hit rolls 5 dice worth 1, at TN 5.
      line: Its damage dice cannot reach 6.
    martial:
      move: martial-kick
      effect: A hit rolls 4 dice worth 1 and 2 worth 3, at TN 6.
      line: It costs her one die to hit, but deals far more damage.
    kick:
      move: kick
      effect: A hit rolls 4 dice worth 1 and 1 worth 3, at TN 5.
      line: She has the skill for it, but nearly every damage die must score.

close-the-gap:
  name: Five meters apart
  lesson: moving
  topic: turn
  misconception: The fastest way to move gives the earliest attack.
  situation: It is tick 1, Kit has Speed 6, and Moss, 5 m away, acts at the end of tick 3.
  goal: {kind: hurt, fighter: Moss, before: Moss, text: Punch him before he acts.}
  scene: first-fight
  cast:
    - {character: kit, at: 0, speed: 6}
    - {name: Moss, side: foes, at: 5, prowess: 2, agility: 0, unarmed: 0, first_tick: 3}
  decisions: 2
  later: [{id: martial-strike}]
  passive: [keep-moving, hold-action]
  rests_on: [movement, sprint-time]
  offers:
    run:
      move: begin-movement
      params: {gait: run}
      label: Run
      effect: Cover twice your Speed every 6 ticks, and act as you go.
      line: She covers 4 m by tick 3, and is in time for a Martial Strike.
    sprint: {move: sprint, line: "She gets there, but cannot punch until tick 4."}

cut-in:
  name: Two against one
  lesson: holding
  topic: turn
  misconception: A hold lets you cut in at once.
  situation: Bruno has held since tick 1 and Kit since tick 3, and on tick 4 Moss starts a punch.
  goal: {kind: next-actor, text: "Who may strike first?"}
  scene: first-fight
  cast:
    - {character: kit, at: 2, first_tick: 3}
    - {character: bruno, at: 4}
    - {character: moss, at: 3, first_tick: 4}
  moves: [{id: hold-action, params: {wait: 6}}, {id: hold-action, params: {wait: 6}}]
  reveal: [{id: strike}]
  rolls_shown: 0
  rests_on: [holding]
  offers:
    kit: {answer: Kit, line: She has held for only 1 tick.}
    moss: {answer: Moss, line: A foe who has held long enough goes ahead of him.}
    bruno: {answer: Bruno, line: "He has held for 3 ticks, and Kit for only 1."}

best-defence:
  name: Here comes a punch
  lesson: reactions
  topic: defending
  misconception: You can do nothing until your own tick.
  situation: Moss's punch has 3 successes, and Kit may answer it with a reaction.
  goal: {kind: unhurt, before: Moss, text: Take no harm from it.}
  scene: first-fight
  cast: [{character: kit, at: 2, first_tick: 2}, {character: moss, at: 3}]
  moves: [{id: strike, dice: [0, 1, 3, 7, 8, 9]}]
  passive: [hold-action]
  rests_on: [reaction-timing]
  variants:
    - switch: reaction-timing
      option: before-roll
      situation: Moss throws a punch, and Kit may answer it with a reaction before he rolls.
      moves: [{id: strike}]
  offers:
    dodge: {move: dodge, line: "It adds 3 dice, and a tie goes to the defender."}
    quick: {move: quick-block, line: "Each of her successes cancels one of his, but haste costs 2 dice."}
    none: {move: no-reaction, line: Only a feeble damage roll saves her.}

block-or-take:
  name: The last exchange
  lesson: reaction-cost
  topic: defending
  misconception: A reaction is free.
  situation: >-
    Moss's punch has 2 successes, one more hit may finish either of them, and Kit is due on tick 2.
  goal: {kind: win, before: Moss, text: Put him out before he acts again.}
  scene: first-fight
  cast:
    - {character: kit, at: 2, first_tick: 2, limit: 3}
    - {name: Moss, side: foes, at: 3, prowess: 2, agility: 0, unarmed: 0, limit: 3}
  moves: [{id: strike, dice: [0, 0]}]
  decisions: 2
  later: [{id: martial-kick}]
  passive: [no-reaction, hold-action]
  rests_on: [reaction-cost, reaction-timing]
  variants:
    - switch: reaction-timing
      option: before-roll
      situation: Moss is about to roll a punch, and one more hit may finish either of them.
      moves: [{id: strike}]
  offers:
    none: {move: no-reaction, line: "She keeps her place on the clock, if she is still standing."}
    quick: {move: quick-block, line: "Its 3 ticks are added to her wait, and she still acts first."}
    dodge: {move: dodge, line: "It is the safest, but its 8 ticks let him act again first."}

dice-or-target:
  name: One point to spend
  lesson: attribute-and-skill
  part: 2
  topic: rolling
  misconception: An attribute and a skill both just add to the roll.
  situation: Rosa has Prowess 5 and Ranged 1, and may raise one of them before she shoots.
  goal: {kind: hurt, fighter: Slade, before: Slade, text: Hurt Slade with one shot.}
  scene: high-noon
  cast:
    - {character: rosa, at: 4, drawn: true, ranged: 1}
    - {character: slade, at: 16, first_tick: 2}
  rests_on: [target-number]
  offers:
    attribute:
      move: shoot
      sheet: {prowess: 6}
      label: Raise Prowess
      line: The attribute is the number of dice, so this adds one poor die.
    skill:
      move: shoot
      sheet: {ranged: 2}
      label: Raise Ranged
      line: The skill is the TN, so this improves every die.

fast-or-sure:
  name: Still in the holster
  lesson: drawing
  part: 2
  topic: turn
  misconception: The fastest action is always the best.
  situation: It is tick 1, Rosa must draw her revolver before she can shoot, and Slade acts on tick 5.
  goal: {kind: hurt, fighter: Slade, before: Slade, text: Hurt him before he acts.}
  scene: high-noon
  cast: [{character: rosa, at: 4}, {character: slade, at: 16, first_tick: 5}]
  decisions: 2
  later: [{id: shoot}]
  passive: [hold-action]
  offers:
    draw: {move: draw-weapon, line: "It takes 3 ticks and no roll, which is soon enough."}
    quick: {move: quick-draw, line: "It may be sooner, but a poor roll is slower, or drops the gun."}

take-cover:
  name: Under fire
  lesson: shots
  part: 2
  topic: defending
  misconception: Any attack can be dodged.
  situation: Slade is about to shoot at Rosa, who stands 1 m from a trough that gives 90% cover.
  goal: {kind: unhurt, before: Rosa, text: Stay unhurt until her next action.}
  scene: high-noon
  cast:
    - {character: rosa, at: 3}
    - {character: slade, at: 16, drawn: true, observe: 0, first_tick: 2}
  rests_on: [gm-numbers]
  offers:
    prone: {move: go-prone, line: Lying flat takes 1 die from his shot.}
    cover: {move: take-cover, line: Good cover takes 3 dice from every shot. Get there before he fires.}
    wait: {move: hold-action, params: {wait: 3}, line: She cannot dodge a bullet.}
