roll:
  name: A roll
  text: >-
    Throw two six-sided dice. Add the positive die to your skill, and take the negative die away. An
    attack lands if that total reaches the target's Dodge.
  example:
    situation: Mei, with Melee 14, punches a doorman with Dodge 12.
    scene: first-fight
    cast: [{character: mei, spot: 4, schticks: []}, {character: doorman, spot: 5}]
    moves: [{id: initiative, dice: [6, 1]}, {id: attack}]
    reveal: [{id: pass, dice: [1, 4]}]

exploding-dice:
  name: Exploding dice
  text: Either die explodes on a 6. Throw it again and add the new number, for as long as it shows a 6.
  picture: exploding-die

damage:
  name: Damage and Hits
  text: >-
    In melee, damage is Body, plus your weapon, plus the Outcome: how far your total beat their Dodge.
    Damage below their Toughness is soaked. Otherwise they lose one Hit, and at 0 Hits they are out.
  rests_on: [damage]
  picture: toughness

equipment:
  name: Weapons and armor
  text: >-
    A fist adds nothing to your damage, a dagger adds 2 and a greatsword 5. Toughness is Body plus
    armor, and full plate adds 5.
  rests_on: [damage]

setbacks:
  name: Setbacks
  text: >-
    Damage that is 10 or more above Toughness brings a Setback as well as costing a Hit. That is a turn
    for the worse in the story, which the GM chooses.
  rests_on: [damage]
  picture: toughness
  numbers: {body: 3}

countdown:
  name: The countdown
  text: >-
    Each round you roll for your shots. Whoever has the most left acts next, and pays for the action
    in shots. The round ends when nobody has any.
  actions: [initiative]
  rests_on: [initiative, last-shots]
  picture: countdown
  numbers: {start_shot: 9}

dodging:
  name: Reflex actions
  text: >-
    A reflex answers somebody else's action, before its dice are thrown. Everybody knows one, the dodge.
  actions: [dodge]
  rests_on: [guard]

last-shots:
  name: The last shots
  text: >-
    You may attack on any shot down to 1, even if you cannot pay in full. Each dodge delays your
    attacks, so your last one may drop out of the round.
  rests_on: [last-shots]

focus:
  name: Focus
  text: >-
    A schtick is a special move that a character has learned. Some let you focus, each at its own
    moment: Hard Lessons when your blow lands but is soaked, Flux Focus when either die shows a 6.
  actions: [focus-action]
  rests_on: [focus-cost, follow-up]

limit-break:
  name: Limit Breaks
  text: >-
    A Limit Break is a mighty schtick that spends your focus, so you must focus again before the next.
    Storm of the Tiger is an attack that adds your Mind to its damage.
  actions: [limit-break]
  rests_on: [limit-break]

ties:
  name: The same shot
  text: >-
    On the same shot, players' characters act before the GM's. If that leaves a tie, higher Reflexes
    go first.

guards:
  name: Blocking and waiting
  text: >-
    Block is a reflex like the dodge, with a bigger bonus. Either counts against every attack on the
    current shot, and then ends. On your shot you may wait, which costs 1 shot.
  rests_on: [guard, waiting]

keeping-focus:
  name: Keeping focus
  text: >-
    Plain damage does not break focus. A knock-out does, unless you know Guts and have had no Setback
    from damage. Guts is a Limit Break that gives back Hits, even at 0.
  rests_on: [keeping-focus, getting-up, limit-break]
