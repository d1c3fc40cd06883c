pool:
  name: Rolling
  text: >-
    Roll ten-sided dice, marked 0 to 9. Each die at or under the target number (TN) is one success.
  rests_on: [target-number]
  picture: pool
  numbers: {skill: 6}

hit:
  name: Hitting
  text: >-
    An attack hits with at least 2 successes. If the target defends, it also needs more successes
    than they roll. The difference is its net successes.
  rests_on: [hit]
  picture: hit

damage:
  name: Damage
  text: >-
    After a hit, roll the attack's damage dice, which have their own TN. Each success scores that
    die's points. A fighter gives up when the damage taken reaches their limit.
  rests_on: [damage-bonus, yielding]
  picture: damage

clock:
  name: The clock
  text: >-
    There are no rounds: whoever has the lowest tick acts. The action happens at once, and its cost
    is then added to their tick. Act on tick 3 for 7 ticks, and you act again on tick 10.

requisites:
  name: Choosing an attack
  text: >-
    A roll of Prowess(Unarmed) takes its dice from your Prowess, and its TN from your Unarmed skill.
    Most attacks also have requisites: Martial Strike expects Unarmed 4. Anybody may try it, with one
    die fewer for each missing level.
  actions: [martial-strike]
  rests_on: [target-number]

moving:
  name: Moving
  text: >-
    A punch reaches 1 m. Begin Movement costs 2 ticks, and you travel while they pass. Every 6 ticks,
    a walk covers your Speed in meters, and a run twice that. With Speed 3, you run 1 m a tick.
    A Sprint is faster, but you can do nothing else until its ticks have passed.
  rests_on: [movement, ground, sprint-time]

holding:
  name: Holding
  text: >-
    On your tick you may Hold Action: stand still, and let a foe come to you. Once you have held for
    2 ticks, you may cut in ahead of a foe's action, or let it pass. Hold on tick 7, and you can cut
    in from tick 9.
  rests_on: [holding]

reactions:
  name: Defending
  text: >-
    When an attack would hit you, you may roll a reaction, even out of turn. Each of your successes
    cancels one of theirs, and you win a tie. In a roll, +1 or −1 means one die more or fewer.
  actions: [block]
  rests_on: [cancelling, hit, reaction-timing]
  example:
    situation: Mei blocks a punch that has 2 successes.
    scene: first-fight
    cast: [{character: mei, at: 2, first_tick: 4}, {character: knuckles, at: 3}]
    moves: [{id: strike, dice: [1, 4, 5, 6, 8, 9]}]
    reveal: [{id: block, dice: [2, 5, 6, 7, 7, 9]}]

reaction-cost:
  name: Paying for a reaction
  text: A reaction's cost is added to your tick, so your own next action comes later.
  rests_on: [reaction-cost, reaction-timing]
  picture: clock

attribute-and-skill:
  name: Attributes and skills
  text: >-
    An action's roll names an attribute and a skill. A shot is Prowess(Ranged): Prowess is the number of
    dice, and Ranged is the TN.
  rests_on: [target-number, hit]

drawing:
  name: Drawing a weapon
  text: >-
    You must draw a weapon before you use it. Draw Weapon takes a fixed time, set by the weapon's
    size. Quick Draw rolls for the time: it can be faster or slower, and with no successes you drop
    the weapon.
  rests_on: [dropped-weapon]

shots:
  name: Being shot at
  text: >-
    An ordinary Dodge or Block cannot stop a bullet. You can make the shot harder beforehand: lying
    prone takes 1 die from it, 50% cover takes 1, and 90% cover takes 3.
  rests_on: [answers, gm-numbers]
