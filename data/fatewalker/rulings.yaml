hit:
  name: What counts as a hit
  text: An attack hits with at least 2 successes, if that is also more than the defender rolled.
  reason: >-
    The core rules call 1 success a near miss, while Dodge gives the defender only the ties. This
    reading honours both. No other ruling moves the odds as much.
  options:
    two-and-ahead: At least 2 successes, and more than the defender
    net-two: At least 2 successes more than the defender
    net-one: At least 1 success more than the defender
  default: two-and-ahead
  meanings:
    net-two: An attack hits with at least 2 successes more than the defender rolled.
    net-one: An attack hits with at least 1 success more than the defender rolled.
target-number:
  name: The target number
  text: A roll's target number is the level of its skill, held between 0 and 8.
  reason: >-
    The game says that the skill sets the target number, but we found no formula. Skill levels and
    target numbers cover the same range.
empty-pool:
  name: A pool with no dice
  text: A pool that penalties bring to 0 dice or fewer has no successes, and fails by 1.
  reason: No page covers it. This invents neither a lucky die nor a disaster.
least-cost:
  name: The least cost
  text: No bonus brings the cost of an action below 1 tick.
  reason: Some bonuses could bring a cost to 0 or less, and then the clock would never move.
sprint-time:
  name: The length of a sprint
  text: >-
    A sprint lasts as long as you choose, from its listed cost upward, on one roll. It covers ground
    in proportion to its length and needs no Begin Movement. In a fight it moves you at once, as
    Evasive Running does, since every action takes effect before it is paid for.
  reason: The page gives an open-ended cost and a rate, and leaves sprinting out of the gaits.
dropped-weapon:
  name: A fumbled draw
  text: The weapon lands 1 m away for each degree of failure, and the usual draw time is spent.
  reason: The page speaks of a margin of failure without defining it, and names no time.
picked-up-weapon:
  name: A weapon that is picked up
  text: >-
    Pick Up puts a weapon in your hand without readying it, which then takes the time of a draw from
    hand level. Draw Weapon readies it straight from the ground.
  reason: The page prices readying a weapon from the feet, and picking it up must not undercut that.
cancelling:
  name: How a defence works
  text: An unarmed defence cancels the attack's successes one for one, and the defender wins a tie.
  reason: The page says this of Dodge, and describes no block.
answers:
  name: What answers what
  text: >-
    Evasions answer close attacks, armed or not. Blocks answer punches and kicks, Catch Strike only
    punches, Block Weapon only melee weapons, and Block Projectile arrows and thrown weapons. Slip
    also answers Choke Hold, and Grapple also answers Sweep.
  reason: >-
    The page gives most unarmed maneuvers one line of a table. We follow that line, the name, and a
    later revision of Grapple.
reaction-cost:
  name: Paying for a reaction
  text: A reaction's ticks are added to the tick on which you would next act.
  reason: >-
    It is the only way of paying that the game describes. Otherwise a quick block would be no better
    than a slow dodge.
reaction-timing:
  name: When to react in a fight
  text: >-
    In a fight the attack is rolled first, and only one that would hit draws a reaction. An
    example of one action takes the reaction as already declared, so it is always rolled and paid for.
  reason: >-
    No page that we could read gives the order. The chance of being hit is the same either way, but
    reacting blind wastes ticks on attacks that would have missed, and lands more counterattacks.
  options:
    after-roll: After the attack roll
    before-roll: Before the attack roll
  default: after-roll
  meanings:
    before-roll: >-
      A reaction is declared before the attack is rolled, so it is always rolled and paid for.
counterattacks:
  name: Counterattacks
  text: >-
    A counterattack is a reaction with one roll and one cost. A tie stops the attack; beating it
    also lands the counter. Unbalance works in the same way.
  reason: >-
    The page lists counterattacks without a procedure, and describes two of them as blocks that do
    more.
damage-bonus:
  name: Extra damage
  text: >-
    A damage bonus adds points to the total. Net successes add nothing. The bonus of a called shot or
    a burst does not follow an attack that Friendly Fire diverts.
  reason: >-
    The page does not say which dice a bonus would join, and we found no rule that turns net
    successes into damage. Friendly Fire keeps only the weapon's and the traits' damage.
special:
  name: What Special means
  text: >-
    Where the unarmed table gives a penalty or damage only as Special, and no revision fills it in,
    the GM supplies the number. It starts at 0.
  reason: We found no description of these maneuvers, and nothing supports a guess.
nerve-strike:
  name: The damage of a Nerve Strike
  text: The page lists this damage as Special. We borrow the dice that a later revision gives it.
  reason: That revision keeps the same requisites, roll and cost, so its damage is the best guide.
unarmed-effects:
  name: What a maneuver does to its target
  text: >-
    Throws and trips leave the target prone. A takedown leaves both prone and grappling. Holds lock
    the target. Disarm drops the weapon. Slip ends a grapple, and Sweep also stands you up. The GM
    rules on being disabled or off balance.
  reason: The page gives only a name and a line for each, so we apply no more than those imply.
hard-to-defend:
  name: Elbows and knees
  text: >-
    This blow is said to be harder to defend against, but no number is given, so the defender loses
    no dice.
  reason: The only modifier in the table is the attacker's own penalty.
unarmed-called-shot:
  name: An unarmed called shot
  text: It adds its ticks to a punch or a kick, and borrows the locations of the ranged Called Shot.
  reason: >-
    Its roll and damage are listed as Special, and the ranged maneuver has the same name and cost.
charge:
  name: The run of a charge
  text: A charge adds the ticks that it takes to run the distance, rounded up.
  reason: The page adds a run to the cost without saying how to count it.
armed-attacks:
  name: Armed attacks
  text: >-
    A melee weapon rolls Prowess(Melee), a missile Prowess(Ranged), and Engage Awareness(Melee).
    Each costs the weapon's ticks. A bolt counts as a bullet, and any beam of light or fire as a
    laser.
  reason: >-
    The page has reactions to these attacks but no entries for most of them. We follow Shoot and a
    later revision.
sample-weapons:
  name: The weapons are samples
  text: >-
    Every weapon's ticks, recoil, rounds, reload time and damage are our own. Only a weapon with a
    recoil fires bursts. A pair of pistols is drawn, loaded and dropped as one.
  reason: We could not read the game's weapon tables.
gm-numbers:
  name: Penalties without a number
  text: >-
    Cover, a prone or running target, attacking on the run and the off hand each cost a few dice,
    which we chose. Range and armour are left to the GM.
  reason: >-
    The page mentions or implies these penalties, but their sizes are on pages that we could not
    read.
movement:
  name: Movement on the clock
  text: >-
    Ground is covered evenly, tick by tick, from the moment you set off. You may stop or change as
    any tick begins, and must declare again 6 ticks after you last did. Reaching your goal stops
    you. A climber who stops clings on.
  reason: The page gives rates per 6 ticks, yet lets movement be declared on every tick.
terrain:
  name: Terrain
  text: Bad terrain takes points off Speed, as many as the GM says. On a roll it takes dice.
  reason: The page allows terrain penalties and gives no sizes.
jumps:
  name: Measuring a jump
  text: >-
    Successes are added to Speed, any load is then taken off, and fractions are kept. Part of a
    meter missing from a run-up counts as a whole one. A run, a sprint and Evasive Running all count
    as a run-up, if the leap follows at once in the same direction.
  reason: The page gives the order but no rounding, and no size for encumbrance.
estimates:
  name: Estimated costs
  text: >-
    A stunt or a skill costs the GM's estimate plus the listed extra, even outside the usual range.
  reason: The page offers both a range and a rule of thumb, and they can disagree.
one-success-look:
  name: One success on a Quick Look
  text: A single success tells you nothing.
  reason: The page skips this case, and the core rules call it a near miss.
observe-time:
  name: The time to observe
  text: >-
    Observe in Detail takes any time in its printed range, and the time does not change the roll. We
    suggest 12 ticks.
  reason: >-
    The range starts below the cost of a Quick Look, though the action is described as slow. It may
    be a misprint.
handling:
  name: Rolls to handle things
  text: >-
    A heavy object calls for Prowess(Strength); an awkward one, or a precise drop, toss or placing,
    for Prowess(Agility). A base success is enough. The GM sets the extra time; we suggest 2 ticks.
  reason: The page says when to roll and that it takes longer, but not what or how much.
evasive-running:
  name: Evasive Running against close attacks
  text: The halved penalty is rounded down, and neither penalty can become a bonus.
  reason: The page gives no rounding and no floor.
leaping-dodge:
  name: One roll for a Leaping Dodge
  text: The dodge roll is also the jump roll, and you travel whether or not you are hit.
  reason: The table lists one roll for a maneuver that is resolved as two things.
footwork:
  name: Footwork as a bank
  text: >-
    Each success is one die for any reaction, blocks included. Moving, falling or being grappled
    ends it. Once it lapses you may renew it on your tick, as long as you have not moved.
  reason: The page speaks of both successes and dice, and of parries, which it does not list.
aim-requisites:
  name: Aiming without the skill
  text: A missed requisite of an aim is charged to the shot that uses it.
  reason: An aim has no roll to penalise, so the quicker Aim would otherwise always beat Basic Aim.
combining:
  name: Combining ranged maneuvers
  text: >-
    Maneuvers combine only where the page says that they do. The worst missed requisite among them
    counts, once. Vitals Shot adds its damage at both locations, and Called Shot adds none to an
    object.
  reason: >-
    The page lists combinations without a general rule, and attaches its damage bonuses loosely.
burst-cost:
  name: The cost of a burst
  text: >-
    A burst's cost replaces the weapon's. A called, vitals or marksman shot adds its own ticks to
    it.
  reason: Other rows name the weapon when its cost is to be included.
covering-fire:
  name: Covering fire
  text: >-
    The rounds are spent once. While it lasts, each action begun near the chosen spot draws one free
    shot, which is resolved first. An aim taken before the burst counts for each.
  reason: The page gives neither the size of the area nor the number of shots.
careful-reload:
  name: Reloading slowly
  text: Anyone may buy dice for a plain Reload with extra ticks, declared before the roll.
  reason: The page offers this to the unskilled without saying who they are.
dropped-rounds:
  name: A fumbled reload
  text: The time is spent and the weapon gains no rounds. There is always more ammunition to hand.
  reason: The page names no time for a failure, and no supply.
order:
  name: Who goes first
  text: >-
    Each character's first tick is set beforehand. On a shared tick, the earlier in the cast acts
    first.
  reason: We found no rule for initiative or for ties.
holding:
  name: Holding and preempting
  text: >-
    You name the longest that you will wait. When a foe declares an action you may act first, and
    they then carry on if they still can. A reaction ends your hold. A preemptive action cannot
    itself be preempted.
  reason: The full rule is on a page that we could read only in part.
grappling:
  name: Life in a grapple
  text: >-
    Grapplers cannot move, evade, handle weapons or attack anyone else. They, and anyone prone, make
    only close-quarters unarmed attacks. Somebody in a lock has only Slip to fight with. Whoever has
    the grip may let go for 1 tick.
  reason: >-
    The grappling rules are on a page that we could not read. The page does single out elbows and
    knees for a grapple.
ground:
  name: The ground is a line
  text: >-
    Fighters stand along one line and may pass each other. Close attacks need the target within
    arm's reach. There is always room for Footwork, and nothing to climb or swim.
  reason: The page uses distances but no map, and a line is enough to show them.
yielding:
  name: Yielding
  text: >-
    A character gives up once Stun and other damage together reach a limit that you set. A side
    loses when all its members have.
  reason: We found no health track and invent none. A scene still needs an end.
