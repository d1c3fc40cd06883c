edge:
  name: What edge does
  text: >-
    By default each point of edge adds a skill die. You keep the best die, or the worst if your edge
    is negative. Edge never touches the d20.
  reason: >-
    We found no definition. All three readings fit every clue, and extra dice is the only one that
    needs no further rule at any amount of edge. That is a reason of design, and no evidence.
  options:
    dice: Extra dice, keep one
    steps: A bigger or smaller die
    flat: Added to the result
  default: dice
  meanings:
    steps: >-
      Each point of edge makes the skill die one size bigger, or smaller if your edge is negative.
      Edge never touches the d20.
    flat: Edge is added to the result of the skill die. It never touches the d20.
ties:
  name: Who wins a tie
  text: >-
    By default the acting side wins a tied opposed roll. A defence succeeds exactly when the
    roll against it fails.
  reason: >-
    An equal result is enough for Hide and Search, and the opponent's roll is called a difficulty.
    No page says so for Attacks or Influence.
  options:
    actor: The acting side
    defender: The defender
  default: actor
  meanings:
    defender: >-
      The defender wins a tied opposed roll. A defence succeeds exactly when the roll against it
      fails.
difficulty:
  name: Meeting a difficulty
  text: >-
    A roll succeeds when its result reaches the difficulty. Where a creature's skill is named as the
    difficulty, that creature rolls it. Focus is what opposes Influence.
  reason: The page says this of Veiled rolls, and gives no other way to turn a die into a number.
net-edge:
  name: Edge adds up
  text: >-
    All edge on a roll is summed, without a cap. Each grant is spent on the next roll it fits. A
    second Center, Immunize, Expose or the like renews the first, and does not add to it.
  reason: >-
    Range and Aim both stack, and another page speaks of a whole roll having negative edge. Only Aim
    says that it stacks with itself.
boon-die:
  name: The boon die
  text: >-
    A d20 is rolled beside the skill die, and earns one boon whose range holds it. The GM's
    characters earn only the boons of traits and abilities, and skip the d20 when there are none.
  reason: >-
    Boons run up to 20 while skill dice stop at 12, and a 20 can come with a failure. The basic five
    are offered to player characters.
banes:
  name: Banes
  text: A 1 on the d20 is flagged for the GM, who decides what goes wrong.
  reason: >-
    The game has banes, and harm makes them likelier, but we found neither a list nor a formula. We
    invent none.
critical:
  name: Critical Success
  text: >-
    On a failure it is taken as chosen, and succeeds with a margin of 0. When both sides have it the
    skill dice decide. A roll that cannot fail counts as a success.
  reason: Nobody would turn it down, and the page leaves the other cases open.
margin:
  name: Success by a margin
  text: A result that beats the difficulty by the listed number adds its effect to the plain success.
  reason: Escape's extra movement would be useless unless the plain success applied as well.
halves:
  name: Halves
  text: Half of an odd number is rounded down.
  reason: The page halves Speed and results, and we found no rule for rounding.
exhausted:
  name: Exhaustion
  text: >-
    You are exhausted while your Stress and Fatigue together reach your Stamina, and Stress past that
    is lost. The penalty to edge applies to every roll.
  reason: >-
    The weakest foes tire in this way on another page. Our page shows the penalty only for Guard, but
    calls it normal.
defeat:
  name: Defeat
  text: >-
    A creature whose Damage reaches its Vitality is out of the fight. What was to last until its
    turn ends with its unit's turn.
  reason: >-
    We found this only for the weakest foes, and nothing on what becomes of player characters.
statuses:
  name: Statuses
  text: >-
    Prone, breathless and suffocating do only what the page says. A grappled creature cannot leave
    its space while anybody holds it. A hold ends if its holder is defeated or no longer adjacent.
  reason: >-
    We did not find the page of status effects. Ours says that a grapple holds you in place.
guard:
  name: Guard and its Block
  text: >-
    Guard is rolled first and paid for after, and its Block never covers that cost. The Block covers
    Assail. A guarded Wrestle does nothing. Jab looks for exhaustion when it is declared.
  reason: >-
    This follows the order of the text. Otherwise the cost of a Guard could turn a Jab into Damage.
armor:
  name: Armor
  text: Armor may give edge to Guard, and may block Damage when a Guard succeeds. Both start at 0.
  reason: The page ties Guard to armor, but we did not find the page that gives armor its numbers.
forced-choice:
  name: A choice with nothing open
  text: >-
    A target must pick an option that they can carry out. If there is none, nothing happens. The
    step that Skirmish forces is not their own ability, so a round sets no limit on it.
  reason: >-
    Otherwise anybody could escape a choice by picking what they cannot do.
counterattack:
  name: Counterattack
  text: >-
    It is free, follows the Attack whether or not the defence succeeded, and can itself be
    countered. In an example of one action, each side reuses its one die and has a weapon in easy
    range, and the first attacker Dodges.
  reason: >-
    Other boons state a condition when they have one.
mass-influence:
  name: Mass Influence
  text: The one result stands for all. Each added target rolls their own Focus, and makes their own choice.
  reason: The boon is chosen after the roll, and Focus belongs to whoever is targeted.
bonds:
  name: What a choice binds
  text: >-
    A bound action can be spent on nothing else, and a bound maneuver comes before any other if the
    creature can move. A turn cannot end while a bond can be kept; one that cannot be kept waits for
    a later turn, unless its speaker is defeated. A safe move enters no Toxin and draws no Attack,
    so beside a creature that holds its ground it is a Rally's step. A new bond replaces an old one
    on the same slot, and Rile looks for adjacency when it is chosen. A maneuver that Exert or an
    unbound action pays for is bound like any other.
  reason: >-
    The page does not say what happens when two choices clash, or when one cannot be carried out.
sprint:
  name: A failed Sprint
  text: The runner covers the whole distance, and then takes the Stress.
  reason: Stress is the only result that the page lists for a failure.
tumble:
  name: Tumbling
  text: >-
    The movement is kept, but it cannot pass through the target. A hazard rolls a die of its own,
    and a success passes through the whole of it unharmed.
  reason: >-
    Only the passage depends on the roll, and the page gives a hazard no Might or Reflex.
jump:
  name: Jumping
  text: >-
    A jump is paid for from your movement. One that falls short comes down where it ends. In a fight
    the run-up and the jump make one straight line, at the start of a Reposition, a Sprint or a move
    at half Speed on foot.
  reason: >-
    The page makes it part of a move, and says nothing more.
cover:
  name: Taking cover
  text: >-
    The action and the maneuver each bring their own move. The edge is not doubled. You may move
    along the same cover, but lose it once you are no longer beside it.
  reason: >-
    Only Aim says that it stacks with itself, and the page has you crouch behind one area of cover.
hold-ground:
  name: The Attack from Hold Ground
  text: >-
    It covers your melee reach, and can be made once in a round. If you let it go, the next space
    that they leave in your reach offers it again.
  reason: It is an instant without the Reaction trait.
ready:
  name: Too slow to act first
  text: If the Reflex roll of Ready fails, the ability still happens, just after the trigger.
  reason: The roll is only about timing, and the page gives no result for a failure.
aid:
  name: What Aid gives
  text: The GM names the edge that a success gives, and any that a failure costs.
  reason: The page points to rules for aiding a roll, which we did not find.
soft-landing:
  name: Soft Landing
  text: Half the result comes off the Damage a second time, and all of that half is taken as Stress.
  reason: This is the literal reading, even when less Damage than that was left.
glide:
  name: Gliding again
  text: Glide may be used on each new fall, even in one round, and it stops at the ground.
  reason: Its own text invites reuse, though it lacks the Reaction trait.
midair:
  name: Hanging in midair
  text: >-
    A hanging creature cannot walk, and still blocks its square. Its height counts toward every
    distance. A Glide drifts in a straight line and never over higher ground, and a mount does not hang.
  reason: The page lets a glider stay in the air, but we found no rules for height on a map.
breath:
  name: Holding your breath in a fight
  text: >-
    A held breath keeps spores out until your next turn starts. If you are still among them then, you
    are suffocating until you reach clear air. That does nothing but bar you from Hold Breath.
  reason: The page names both statuses, but we did not find how long a breath lasts, or what follows.
triggers:
  name: Triggers in a fight
  text: >-
    The book watches for an enemy's move, Attack or Influence. For a trigger in your own words, it asks
    you whenever another creature uses an ability. Only a move, an Attack or an Influence can be
    forestalled.
  reason: The page allows any trigger, and a book cannot judge one as a GM does.
out-of-turn:
  name: Instants out of turn
  text: >-
    A fight offers the instants that need no trigger on your own turn and your allies' turns, and when
    you Defend, are about to Glide, or meet your readied trigger.
  reason: The page allows them at any moment, but to ask everybody after every move would stall the fight.
mounts:
  name: Mounts
  text: >-
    A mount pays for its own Exert, on top of its rider's Stress. In a fight it shares its rider's
    space and turn, and does only what it is guided to do; with no rider, its turn passes at the end
    of its unit's. It cannot move while its rider is grappled. Climbing on draws no Attack, and a rider
    who is stopped before leaving its space stays on. A rider keeps Flee or Rile by Steer Mount. A
    mount's own bond waits until it is guided, and comes before its rider's.
  reason: Exert has a price of its own, and we found no other rules for riding.
grid:
  name: The grid
  text: >-
    A diagonal step is one space, and a standing creature blocks its square. Several kinds of
    difficult terrain do not stack. Cover screens a creature beside it from anybody on its far side.
    A push goes in a straight line.
  reason: >-
    We found no rules for the map. These are the plainest that fit the abilities.
hidden:
  name: Being hidden in a fight
  text: >-
    You can hide from those whom cover screens you from. They cannot target you until they locate you.
    Attacking, using Influence or leaving the screen gives you away.
  reason: The page tells how to become hidden and be found, but we did not find what the status does.
initiative:
  name: Initiative
  text: >-
    The quickest member of each unit rolls Reflex, once for the fight, and the heroes win a tie. A unit
    with surprise goes first without a roll.
  reason: Another page has one member roll for each unit, but the part we read names no skill.
handling:
  name: Loading and picking up
  text: >-
    Swap Items also loads a weapon, and draws an item from your own or an adjacent square. A thrown
    weapon lands at its target's feet.
  reason: Shoot needs a loaded weapon, yet no basic ability loads one or picks anything up.
morale:
  name: Giving up
  text: >-
    In a scene that says so, the foes surrender once all who still stand are exhausted. Any fight that
    drags on for many rounds is called off.
  reason: When a foe gives up is for a GM to say, and a scene without one needs a rule.
samples:
  name: Sample characters, weapons and hazards
  text: All their numbers are ours.
  reason: We found no statistics but a Speed of 4, and the 1 Vitality and 1 Stamina of the weakest foes.
