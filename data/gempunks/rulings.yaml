heavy:
  name: What Heavy adds
  text: >-
    A heavy weapon can attack only with Heavy Attack. By default, making any other weapon’s attack
    heavy adds nothing to it; the other option gives it the extra damage of a heavy weapon.
  reason: >-
    We could not find the page that defines Heavy, so this is our likeliest departure from the game.
    The extra damage is the gap between a longbow and a shortbow.
  options: {nothing: Nothing, damage: Extra damage}
  default: nothing
  meanings:
    damage: >-
      A heavy weapon can attack only with Heavy Attack. Making any other weapon’s attack heavy gives
      it the extra damage of a heavy weapon.
penalties:
  name: Attack penalties
  text: >-
    Accuracy drops by 1 for each range band after the first, and by 2 for each extra weapon in an
    Assault or a guard. Fists are not weapons. Cover costs 1 and total cover 2. The GM adds the rest.
  reason: >-
    The game’s table of attack modifiers was not found. Two class perks hint at the figures for
    range and for extra weapons; those for cover are only samples.
muscle:
  name: What Muscle does
  text: >-
    Muscle is added to the damage of most weapons. Carrying capacity is 10 kg, doubled for each point
    of Muscle.
  reason: >-
    We found neither rule. The first follows from the name of a weapon tag, and the second fits every
    creature whose numbers we could read.
edition:
  name: Which numbers we use
  text: >-
    Weapons follow the scale of 2018, and an ordinary person has an AD and a GD of 3. The knife is
    the game’s throwing knife, kept to melee because we did not find its range.
  reason: >-
    The game has been revised, and its pages disagree. The two-action turn dates from 2018, and a
    base of 3 fits most of the creatures that we could read.
older-edition:
  name: Rules from the older edition
  text: >-
    Running, grappling, shoving, burning, the sword and the sturdiness of objects follow the edition
    that used a ten-sided die.
  reason: We found no later text for them.
sunder:
  name: Sunder
  text: >-
    A sunder is an ordinary attack on an object, which has its own AD, Toughness and HP. Any attack
    that deals wounds on your own turn may be one.
  reason: The page names it only under Cut Out, and does not explain it.
cutting-out:
  name: Cutting out
  text: >-
    The penalty falls on the attack roll. One item comes out, however many wounds are dealt, and
    keeping it takes a free hand.
  reason: The page does not say what the penalty applies to. Other attack options put theirs there.
tying:
  name: Tying and escaping
  text: >-
    Tie Up deals no wounds, and may be made with the hand that holds the rope. The Items check cannot
    fail: it only sets the total for an escape. The captive gets one free try in each turn. In our
    fights, the knots end the grapple.
  reason: >-
    The page asks only whether the attack would wound, as a grapple does, and gives neither a DC for
    the knots nor a cost for the escape.
cowering:
  name: How long Cower protects
  text: >-
    Any action ends the protection, even a lesser or an immediate one. The bonus to Stealth outlasts
    it. A target behind total cover who does not cower is taken to show themselves now and then, so a
    shot can go around the cover, at a penalty. On our maps nothing goes through a wall: no shot can
    hit one who cowers behind it, and a melee attack needs a clear line.
  reason: The page exempts no kind of action, and would have no need of Cower if cover were enough.
stacking:
  name: Bonuses add up
  text: The bonuses of Cower, Sneak and Pay Attention add together, even when one is repeated.
  reason: The page forbids stacking only for Aim.
sneaking:
  name: Sneaking and running
  text: Move and Rush may use a run. Sneak may not.
  reason: Half of a run would be a whole ordinary move, which would make Sneak better than Move.
cones:
  name: Cones
  text: >-
    A cone spreads equally to each side, and its edges count as inside. A Ranged Guard reaches as far
    as the weapon does.
  reason: The page gives only the angle.
triggers:
  name: What sets off a guard
  text: >-
    Only movement inside the area counts. The first meter sets off the guard, and the quarters are
    counted from there. If a standard action sets it off first, as a Rush does, only full quarters
    count after it. The attack comes before whatever set it off, and may be declined at no cost.
    In our fights a guard answers only opponents, and cannot see through walls; moving objects, and
    those who are flung or dragged, are left to the GM. A combination action other than Delay counts as a standard action.
  reason: >-
    The quarters could also be counted from the start, but the page speaks of attacking again. It
    calls a guard’s attack an interruption.
melee-guard:
  name: The circle of a Melee Guard
  text: >-
    The circle bounds movement as well as standard actions, and travels with the guard. To notice
    somebody takes the same test as for a Ranged Guard.
  reason: Read strictly, any movement anywhere would set it off, and the page names no test.
mending:
  name: The count for Cure and Repair
  text: >-
    Each target has one count, which all who help add to, and a failed check does not shorten the
    next count. The dead cannot be cured. Destroyed terrain can be repaired whatever its HP.
  reason: >-
    The page counts the actions done to the target. It bars repairs to ruined objects, and yet allows
    them for terrain.
smothering:
  name: Stop Drop and Roll
  text: It puts out your own fire too, needs no roll, and does not leave you prone.
  reason: The name hints at lying down, but the rule does not ask for it.
samples:
  name: Hearing and breath
  text: >-
    How far a voice carries, and how long a full breath lasts, are samples that you may change.
    In our fights, any action that uses a hand unplugs the ears, and one who is tied cannot talk.
  reason: We found neither figure. A paralyzed creature has only mental actions.
debt:
  name: Paying a debt
  text: >-
    Moves owed are paid from the next actions that you have, at any point in that turn, and those
    actions are reserved. The standard action can pay, so a debt of two takes the whole turn.
  reason: The page wants the debt paid at the first chance, and also lets you pick the moment.
grabbing:
  name: Catching and grabbing
  text: >-
    Both need a free hand, and the move is owed even if the check fails. Nothing is owed for a throw
    that goes wide. In our fights, a throw to a friend takes a standard action.
  reason: The page mentions no hands, and gives no cost for the throw.
foiling:
  name: Halving a Foil Search
  text: >-
    The halved check is rounded down. The penalty for later searches comes off after halving, and
    using the result again is free. In our fights you are asked only when the search would find
    something within your reach.
  reason: The page applies the penalty to the result, which it has just used for the halved number.
delaying:
  name: After a Delay
  text: >-
    Your new place in the order is kept. The delayed turn allows lesser actions, and does not end
    what lasts until your next turn.
  reason: The page sets your initiative count anew, and spares that turn the usual events.
readying:
  name: Readied actions
  text: >-
    You name the action but no trigger, use it once, and owe nothing for it. An Assault that cuts
    into another’s turn makes its attacks together. In our fights you are asked before an opponent acts or attacks, and when
    one steps into your reach; you may also cut in between any two moves.
  reason: The page asks only for the action, and allows it at any time.
rush:
  name: A Rush whose target moves
  text: >-
    If the target cuts in and moves, a Rush that was to go only as far as its attack needs heads for
    the new place with the movement that is left, or stops if that is too little.
  reason: The page has you move and then attack, and does not make you name the place beforehand.
leaving-range:
  name: Leaving range
  text: If the target of an attack cuts in and gets out of range, the GM says whether it is rolled.
  reason: The page says that it may still hit, and points to a rule that we could not find.
concentrating:
  name: Concentrating
  text: Each Concentrate counts as one round, and bars talk until your next turn.
  reason: Other rules ask for minutes of concentration, and the page gives it no duration.
heroes:
  name: Heroes and regiments
  text: >-
    Anybody who is not in a regiment is a Hero. In our fights the only difference is that a member of
    a regiment makes an Assault’s attacks together.
  reason: We found no definition of a Hero. The other rules for regiments speed up large battles.
the-map:
  name: The map
  text: >-
    Each side counts as one player for initiative. A move is made in straight legs, and walls give
    total cover. Whoever falls into a pit is out of the fight; whoever grabs its edge ends up prone
    beside it. Whoever reaches their goal, free of any grapple, is safe and leaves the fight. A
    latecomer acts last. A scene ends as its own goal says.
  reason: A table has a GM to judge such things, and our map needs fixed answers.
