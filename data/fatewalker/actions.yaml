# Common actions

begin-movement:
  name: Begin Movement
  kind: common
  summary: Set off at one of five gaits. Once under way, you can act as you go.
  aliases: [move, walk, run, crawl, swim, climb, terrain]
  ticks: 2
  climbing_reach: 1
  main: [gait, speed, distance]

sprint:
  name: Sprint
  kind: common
  summary: Run flat out and do nothing else. Each success makes you faster.
  aliases: [run, dash, flee, chase]
  ticks: 3
  cost_note: "{ticks}+ ticks"
  roll: {attribute: prowess, skill: agility}
  multiplier: 2
  main: [prowess, agility, speed]
  chart: [meters]

go-prone:
  name: Go Prone
  rule: posture
  kind: common
  summary: Drop flat, to make a smaller target or to crawl.
  aliases: [lie down, duck, hit the deck]
  ticks: 2
  ends: prone
  main: [tick, speed, prone]

stand-up:
  name: Stand Up
  rule: posture
  kind: common
  summary: Get back on your feet, so that you can do better than crawl.
  aliases: [get up, rise]
  ticks: 3
  ends: standing
  defaults: {prone: true}
  main: [tick, speed, prone]

jump:
  name: Jump
  kind: common
  summary: Spring up or across from a standstill.
  aliases: [hop, high jump, standing jump]
  ticks: 3
  roll: {attribute: prowess, skill: strength}
  main: [prowess, strength, speed, gap]
  chart: [outcome, leap_meters]

leap:
  name: Leap
  kind: common
  summary: Take a long jump out of a run. A short run-up costs you dearly.
  aliases: [long jump, running jump, run-up]
  ticks: 4
  roll: {attribute: prowess, skill: strength}
  defaults: {gap: 4}
  main: [prowess, strength, speed, run_up, gap]
  chart: [outcome, leap_meters]

other-acrobatics:
  name: Other Acrobatics
  kind: common
  summary: Any stunt that has no rule of its own. The GM estimates how long it takes.
  aliases: [stunt, flip, tumble, swing, vault]
  ticks: 4
  most_ticks: 14
  overhead: 2
  cost_note: "{ticks}–{most_ticks} ticks"
  main: [estimate, tick]

take-cover:
  name: Take Cover
  kind: common
  summary: Tuck yourself behind something close by.
  aliases: [hide, shelter, duck]
  levels: {50: 3, 90: 4}
  within: 2
  main: [cover, distance, tick]

quick-look:
  name: Quick Look
  kind: common
  summary: Glance at one thing, and ask the GM a yes-or-no question about it.
  aliases: [glance, listen, smell, peek, spot]
  ticks: 5
  roll: {attribute: awareness, skill: search}
  maybe: 2
  definite: 4
  main: [awareness, search, secret]

detailed-search:
  name: Detailed Search
  rule: study
  kind: common
  summary: Examine one thing closely, for something that you name beforehand.
  aliases: [examine, inspect, investigate, find]
  ticks: 9
  roll: {attribute: focus, skill: search}
  complete: 5
  surplus: things that nobody asked about
  misleads: true
  main: [focus, search, secret]
  chart: [outcome, learned]

observe-in-detail:
  name: Observe in Detail
  rule: study
  kind: common
  summary: Take in the whole scene, with no particular question in mind.
  aliases: [watch, notice, scan, perception]
  ticks: 2
  most_ticks: 16
  cost_note: "{ticks}–{most_ticks} ticks"
  roll: {attribute: awareness, skill: observe}
  complete: 5
  surplus: things that were hidden
  main: [awareness, observe, duration, secret]
  chart: [outcome, learned]

pick-up-object:
  name: Pick Up Object
  kind: common
  summary: Take something in hand. The time depends on how high it lies.
  aliases: [pickup, take, lift, fetch]
  heights: {chest: 2, overhead: 3, low: 4}
  two_hands: 1
  main: [height, two_handed, burden]

drop-object:
  name: Drop Object
  rule: put-down
  kind: common
  summary: Open your hand, and what it held falls where you stand.
  aliases: [let go, release]
  ticks: 1
  lands: feet
  main: [tick, precise, prowess, agility]

toss-object:
  name: Toss Object
  rule: put-down
  kind: common
  summary: Lob what you hold, so that it lands elsewhere.
  aliases: [lob, chuck, throw away]
  ticks: 2
  lands: away
  main: [tick, precise, prowess, agility]

place-object:
  name: Place Object
  rule: put-down
  kind: common
  summary: Set what you hold on or in something that you can reach.
  aliases: [put down, set down, stow]
  ticks: 3
  lands: reach
  main: [tick, precise, prowess, agility]

draw-weapon:
  name: Draw Weapon
  kind: common
  summary: Ready a weapon without a roll. Bigger weapons take longer.
  aliases: [ready weapon, unsheathe, unholster, equip]
  ticks: 2
  cost_note: Ticks by weapon size
  main: [weapon_size, carried, stowed_ticks]

use-skill:
  name: Use Skill
  kind: common
  summary: Pick a lock, bind a wound or use any other skill while the clock runs.
  aliases: [skill check, skill roll, non-action skill, test]
  ticks: 7
  most_ticks: 20
  open_ended: true
  overhead: 2
  chaos: -1
  cost_note: "{ticks}–{most_ticks}+ ticks"
  main: [attribute, skill, estimate, tick]

hold-action:
  name: Hold Action
  kind: common
  summary: Stand still and wait, so that you can cut in ahead of somebody else.
  aliases: [wait, delay, ready, preempt, interrupt]
  ticks: 2
  cost_note: "{ticks}+ ticks"
  main: [tick, waited, moving]

# Free movement actions

stop-movement:
  name: Stop Movement
  kind: special
  summary: Come to rest, in the pose that your gait leaves you in.
  aliases: [halt, stand still]
  main: [gait, speed, elapsed]

change-movement:
  name: Change Movement
  kind: special
  summary: Break from a walk into a run, or slow from a run to a walk.
  aliases: [speed up, slow down, change pace]
  main: [gait, speed, elapsed]

continue-movement:
  name: Continue Movement
  kind: special
  summary: Keep your pace for another stretch.
  aliases: [keep going, keep moving]
  main: [gait, speed, distance]

# Evasions

dodge:
  name: Dodge
  rule: reaction
  kind: evasion
  summary: Throw everything into avoiding a close attack. Reliable, and slow.
  aliases: [evade, avoid, duck]
  ticks: 8
  requisites: {agility: 1}
  roll: {attribute: prowess, skill: agility, dice: 3}
  answers: {close-attack: 0}
  main: &dodging [defender_prowess, defender_agility, attack, prowess, unarmed]

evade-aoe:
  name: Evade AoE
  timing: Reaction
  kind: evasion
  summary: Scramble away from a grenade or another blast before it goes off.
  aliases: [grenade, explosion, blast, area of effect, dive]
  ticks: 7
  cost_note: "{ticks} ticks, +{dive_ticks} to dive"
  requisites: {agility: 2}
  roll: {attribute: prowess, skill: agility}
  meters_per_success: 1
  dive_meters: 2
  dive_ticks: 1
  main: [prowess, agility, dive, distance, radius]
  chart: [outcome, gained]
  left_to_gm: No source gives an explosive's radius or damage, so nobody in a scene carries one.

sidestep:
  name: Sidestep
  rule: reaction
  kind: evasion
  summary: A small, quick dodge, which can even beat a thrown weapon.
  aliases: [step aside, quick dodge]
  ticks: 5
  requisites: {observe: 2, agility: 3}
  roll: {attribute: prowess, skill: agility}
  answers: {close-attack: 0, thrown-weapon: -3}
  main: *dodging

evasive-running:
  name: Evasive Running
  kind: evasion
  summary: Run in zigzags, so that every attack on you loses dice.
  aliases: [zigzag, weave, serpentine]
  ticks: 6
  requisites: {agility: 3, stamina: 3}
  roll: {attribute: prowess, skill: agility}
  multiplier: 2
  slowed: 1
  wasted: 1
  melee_divisor: 2
  main: [prowess, agility, stamina, speed]
  chart: [ranged_penalty, melee_penalty]

leaping-dodge:
  name: Leaping Dodge
  rule: reaction
  kind: evasion
  summary: Dodge and jump clear in one move. If you are hit anyway, you may fall.
  aliases: [jump away, dive, acrobatic dodge]
  ticks: 8
  requisites: {agility: 4}
  roll: {attribute: prowess, skill: agility, dice: 1}
  answers: {close-attack: 0}
  leaps: true
  balance: {attribute: prowess, skill: agility}
  balance_successes: 1
  main: [defender_prowess, defender_agility, leap, attack, prowess]
  chart: [outcome, leap_meters]

redirect:
  name: Redirect
  rule: reaction
  kind: evasion
  summary: Guide an attacker past you, and choose where they end up.
  aliases: [deflect, aikido, matador]
  ticks: 7
  requisites: {unarmed: 4, observe: 3, agility: 3}
  roll: {attribute: prowess, skill: unarmed}
  answers: {engage: 3, charge: 3, grapple: 3, takedown: 3, close-attack: 0}
  meters_per_success: 1
  chart: [outcome, shifted]

footwork:
  name: Footwork
  kind: evasion
  summary: Stay light on your feet, and bank dice for the defences to come.
  aliases: [stance, bob and weave, dice bank]
  ticks: 2
  requisites: {agility: 4}
  roll: {attribute: awareness, skill: agility, dice: -1}
  lasts: 20
  most_dice: 2
  room: 3
  renewal_ticks: 0
  main: [awareness, agility, renewing]
  chart: [bank]

friendly-fire:
  name: Friendly Fire
  kind: evasion
  summary: Dodge so that the attack lands on somebody else.
  aliases: [human shield, divert, misdirect]
  ticks: 1
  cost_note: The dodge's ticks +{ticks}
  requisites: {agility: 5, observe: 4}
  modifies: [dodge, sidestep, leaping-dodge]
  dice: -1
  roll: {attribute: prowess, skill: observe}
  main: [dodge, defender_prowess, defender_agility, defender_observe, attack]
  chart: [outcome, stray_damage]

dodge-missile:
  name: Dodge Missile
  rule: reaction
  kind: evasion
  summary: Step out of a projectile's path. The faster it flies, the more dice you lose.
  aliases: [dodge bullets, dodge arrows, bullet time]
  ticks: 5
  requisites: {agility: 6}
  roll: {attribute: awareness, skill: agility}
  answers: {thrown-weapon: 0, arrow: -2, bullet: -4, laser: -6, tachyon: -8}
  main: [defender_awareness, defender_agility, attack, prowess, ranged]

# Ranged maneuvers

basic-aim:
  name: Basic Aim
  rule: aim
  kind: ranged
  summary: A beginner's slow aim, good once for the very next shot.
  aliases: [take aim, steady]
  ticks: 6
  requisites: {ranged: 0, observe: 1}
  bonus: 1
  repeats: false
  main: [observe, aims, interrupted]

shoot:
  name: Shoot
  rule: shot
  kind: ranged
  summary: Fire one round at one target.
  aliases: [fire, gun, pistol, rifle, bow, ranged attack]
  cost_note: The weapon's ticks
  requisites: {ranged: 1}
  roll: &shooting {attribute: prowess, skill: ranged}
  combines_with: [basic-aim, aim, short-burst, long-burst, full-auto]
  main: [prowess, ranged, aim, aims, defense]

reload:
  name: Reload
  kind: ranged
  summary: Put fresh rounds in. A poor roll is slow, and a failed one drops them.
  aliases: [ammo, ammunition, magazine, load]
  cost_note: Reload time, changed by the roll
  requisites: {ranged: 1}
  roll: {attribute: focus, skill: agility}
  ticks_per_die: 2
  paces:
    1: {outcome: slowest, ticks: 5}
    2: {outcome: much-slower, ticks: 3}
    3: {outcome: slower, ticks: 1}
    4: {outcome: normal, ticks: 0}
  main: [focus, agility, reload_ticks, extra_ticks]

aim:
  name: Aim
  kind: ranged
  summary: A trained aim, which you can repeat for a growing bonus.
  aliases: [take aim, snipe, line up]
  ticks: 4
  requisites: {ranged: 2, observe: 1}
  bonus: 1
  repeats: true
  main: [aims, observe, burst, interrupted]

called-shot:
  name: Called Shot
  rule: shot
  kind: ranged
  summary: Shoot at a limb, a face or a small object.
  aliases: [headshot, trick shot, target a limb]
  ticks: 2
  cost_note: The weapon's ticks +{ticks}
  requisites: {ranged: 2, observe: 2}
  roll: *shooting
  locations:
    limb: {name: A limb, dice: -2}
    small-object: {name: A small object, dice: -2}
    heart: {name: The heart, dice: -4, damage: 3}
    face: {name: The face, dice: -5, damage: 3}
    tiny-object: {name: A tiny object, dice: -5}
  combines_with: [basic-aim, aim, short-burst, long-burst]
  main: [prowess, ranged, location, aim, burst]

quick-draw:
  name: Quick Draw
  kind: ranged
  summary: Snatch out a weapon faster than usual, at the risk of dropping it.
  aliases: [quickdraw, fast draw, unholster]
  ticks: 1
  cost_note: Draw time, changed by the roll
  requisites: {ranged: 3, agility: 3}
  roll: {attribute: prowess, skill: agility}
  encumbrances: [none, light]
  paces:
    1: {outcome: slower, ticks: 2}
    2: {outcome: normal, ticks: 0}
    3: {outcome: faster, ticks: -1}
    5: {outcome: fastest, ticks: -2}
  main: [prowess, agility, ranged, weapon_size]

short-burst:
  name: Short Burst
  rule: burst
  kind: ranged
  summary: A few rounds, spread to hit more often or grouped to hit harder.
  aliases: [burst fire, three-round burst]
  cost_note: &recoil "{recoils} × recoil"
  requisites: {ranged: 2}
  roll: *shooting
  rounds: 3
  recoils: 2
  modes:
    searching: {name: Searching, dice: 1}
    mdk: {name: MDK, dice: -1, damage: 1}
  main: &bursting [prowess, ranged, mode, aim, recoil]

long-burst:
  name: Long Burst
  rule: burst
  kind: ranged
  summary: A longer squeeze, with bigger swings either way and less gain from aiming.
  aliases: [burst fire, six-round burst]
  cost_note: *recoil
  requisites: {ranged: 3}
  roll: *shooting
  rounds: 6
  recoils: 3
  most_aim: 2
  modes:
    searching: {name: Searching, dice: 2}
    mdk: {name: MDK, dice: -2, damage: 3}
  main: *bursting

full-auto:
  name: Full Auto
  rule: burst
  kind: ranged
  summary: Hold the trigger down, at one target or to pin down a whole area.
  aliases: [spray, covering fire, suppress, machine gun]
  cost_note: *recoil
  requisites: {ranged: 4}
  roll: *shooting
  rounds: 20
  recoils: 4
  most_aim: 1
  modes:
    searching: {name: Searching, dice: 4}
    mdk: {name: MDK, dice: -3, damage: 6}
    cover: {name: Covering fire, dice: -2, covers: 12}
  main: *bursting

quick-reload:
  name: Quick Reload
  rule: reload
  kind: ranged
  summary: Swap a magazine or a speed loader in a hurry.
  aliases: [speed load, fast reload, tactical reload]
  cost_note: Reload time, changed by the roll
  requisites: {ranged: 4, agility: 3}
  roll: {attribute: focus, skill: agility, dice: -1}
  feeds: [magazine, speed-loader]
  paces:
    1: {outcome: slower, ticks: 3}
    2: {outcome: normal, ticks: 0}
    3: {outcome: faster, ticks: -1}
    5: {outcome: fastest, ticks: -2}
  main: [focus, agility, ranged, reload_ticks, feed]

marksman-shot:
  name: Marksman Shot
  rule: shot
  kind: ranged
  summary: Aim and fire as a single action, so that nothing can come between the two.
  aliases: [snap shot, sharpshooter]
  ticks: 2
  cost_note: The weapon's ticks +{ticks}
  requisites: {ranged: 5}
  roll: {attribute: prowess, skill: ranged, dice: 1}
  combines_with: [short-burst]
  main: [prowess, ranged, burst, defense]

twin-pistols:
  name: Twin Pistols
  kind: ranged
  summary: Fire a pistol from each hand, at one target or at two.
  aliases: [dual wield, akimbo, two guns]
  cost_note: Both weapons' ticks −{ticks_saved}
  requisites: {ranged: 5, agility: 4}
  roll: {attribute: prowess, skill: ranged, dice: -1}
  ticks_saved: 4
  two_targets: -1
  main: [prowess, ranged, two_targets, offhand, weapon_ticks]

vitals-shot:
  name: Vitals Shot
  rule: shot
  kind: ranged
  summary: An expert's called shot, quicker and surer, at the chest or the head.
  aliases: [headshot, kill shot]
  ticks: 1
  cost_note: The weapon's ticks +{ticks}
  requisites: {ranged: 6, observe: 4}
  roll: *shooting
  locations:
    body: {name: Center mass, dice: -2, damage: 3}
    head: {name: The head, dice: -4, damage: 3}
  combines_with: [basic-aim, aim, short-burst]
  main: [prowess, ranged, location, aim, burst]

# Unarmed maneuvers

strike:
  name: Strike
  rule: unarmed-attack
  kind: unarmed
  summary: A plain punch, which anyone can throw.
  aliases: [punch, hit, jab, fist, attack]
  ticks: 6
  roll: {attribute: prowess, skill: unarmed}
  tags: [close-attack, blow, hand-strike]
  damage: 5x1 @5

kick:
  name: Kick
  rule: unarmed-attack
  kind: unarmed
  summary: A little slower than a punch, and a little harder.
  aliases: [boot, foot]
  ticks: 7
  requisites: {unarmed: 1, agility: 2}
  roll: {attribute: prowess, skill: unarmed}
  tags: [close-attack, blow]
  damage: 4x1/1x3 @5

block:
  name: Block
  rule: reaction
  kind: unarmed
  summary: Meet a punch or a kick with your arms.
  aliases: [parry, guard, defend]
  ticks: 5
  requisites: {unarmed: 1, observe: 2}
  roll: {attribute: prowess, skill: unarmed}
  answers: {blow: 0}

charge:
  name: Charge
  rule: unarmed-attack
  kind: unarmed
  summary: Run at a foe and crash into them.
  aliases: [rush, ram, tackle]
  ticks: 8
  requisites: {unarmed: 1}
  roll: {attribute: prowess, skill: unarmed}
  cost_note: "{ticks} ticks + the run"
  tags: [close-attack]
  damage: special
  run: true
  defaults: {distance: 5}
  main: [prowess, unarmed, distance, defense, special_damage]
  chart: [outcome]

unarmed-called-shot:
  name: Called Shot
  kind: unarmed
  summary: Aim a punch or a kick at one part of the body.
  aliases: [targeted strike, low blow]
  ticks: 2
  requisites: {unarmed: 2, observe: 2}
  cost_note: The attack's ticks +{ticks}
  tag: blow
  borrows: called-shot
  main: [attack, location, prowess, unarmed, defense]
  chart: [outcome, damage]

elbow-strike:
  name: Elbow Strike
  rule: unarmed-attack
  kind: unarmed
  summary: A short, fast blow that needs no room.
  aliases: [elbow]
  ticks: 5
  requisites: {unarmed: 2}
  roll: {attribute: prowess, skill: unarmed, dice: -2}
  tags: [close-attack, blow, hand-strike]
  damage: 5x1 @5
  close_quarters: true
  caveats: [hard-to-defend]

grapple:
  name: Grapple
  rule: two-way
  kind: unarmed
  summary: Seize a foe, or keep hold of one who tries to get away.
  aliases: [grab, wrestle, clinch, seize]
  ticks: 8
  requisites: {unarmed: 2, strength: 2}
  roll: {attribute: prowess, skill: unarmed}
  tags: [close-attack, grab]
  effect: grappled
  close_quarters: true
  one_handed: -3
  answers: {slip: 0, sweep: 0}

knee-strike:
  name: Knee Strike
  rule: unarmed-attack
  kind: unarmed
  summary: A short, fast kick that needs no room.
  aliases: [knee]
  ticks: 6
  requisites: {unarmed: 2, agility: 2}
  roll: {attribute: prowess, skill: unarmed, dice: -2}
  tags: [close-attack, blow]
  damage: 4x1/1x3 @5
  close_quarters: true
  caveats: [hard-to-defend]

quick-block:
  name: Quick Block
  rule: reaction
  kind: unarmed
  summary: A flick of the arm that trades dice for time.
  aliases: [fast block, parry]
  ticks: 3
  requisites: {unarmed: 2, observe: 2}
  roll: {attribute: prowess, skill: unarmed, dice: -2}
  answers: {blow: 0}

slip:
  name: Slip
  rule: two-way
  kind: unarmed
  summary: Twist out of a grab as it comes, or break out of one later.
  aliases: [escape, break free, wriggle]
  ticks: 6
  requisites: {unarmed: 2, agility: 2}
  roll: {attribute: prowess, skill: unarmed}
  tags: []
  effect: freed
  close_quarters: true
  answers: {grab: 0}

defensive-throw:
  name: Defensive Throw
  rule: reaction
  timing: Counterattack
  kind: unarmed
  summary: Use the momentum of a foe who rushes or leaps to put them on the floor.
  aliases: [judo, counter throw, counterattack]
  ticks: 8
  requisites: {unarmed: 3, strength: 2}
  roll: {attribute: prowess, skill: unarmed}
  answers: {charge: 0, leaping-attack: 0}
  special: true
  counter: prone
  main: [defender_prowess, defender_unarmed, special_penalty, attack, prowess]

headbutt:
  name: Headbutt
  rule: unarmed-attack
  kind: unarmed
  summary: Fast and hard to land, but its damage dice seldom fail.
  aliases: [head butt]
  ticks: 5
  requisites: {unarmed: 3, stamina: 2}
  roll: {attribute: prowess, skill: unarmed, dice: -2}
  tags: [close-attack, blow]
  damage: 5x1 @7
  close_quarters: true

leg-check:
  name: Leg Check
  rule: reaction
  kind: unarmed
  summary: Raise a shin to stop a low kick, at very little cost.
  aliases: [shin block, check a kick]
  ticks: 3
  requisites: {unarmed: 3, agility: 2}
  roll: {attribute: prowess, skill: unarmed, dice: -1}
  answers: {kick: 0, knee-strike: 0, martial-kick: 0}

sweep:
  name: Sweep
  rule: unarmed-attack
  kind: unarmed
  summary: Turn the tables from the ground, and get back on your feet.
  aliases: [reversal, get up]
  ticks: 8
  requisites: {unarmed: 3, agility: 3}
  roll: {attribute: focus, skill: unarmed}
  tags: []
  effect: risen
  close_quarters: true
  main: [focus, unarmed, defense, defender_prowess]
  chart: [outcome]

takedown:
  name: Takedown
  rule: unarmed-attack
  kind: unarmed
  summary: Drag a foe to the ground, and go down with them.
  aliases: [tackle, wrestle, ground]
  ticks: 10
  requisites: {unarmed: 3, strength: 3}
  roll: {attribute: prowess, skill: unarmed}
  tags: [close-attack, grab]
  damage: special
  effect: grounded
  close_quarters: true
  main: [prowess, unarmed, defense, special_damage]
  chart: [outcome]

throw:
  name: Throw
  rule: unarmed-attack
  kind: unarmed
  summary: Heave a foe off their feet, while you stay on yours.
  aliases: [slam, hurl, suplex]
  ticks: 11
  requisites: {unarmed: 3, strength: 4}
  roll: {attribute: prowess, skill: strength}
  tags: [close-attack, grab]
  damage: special
  effect: prone
  close_quarters: true
  main: [prowess, strength, defense, special_damage]
  chart: [outcome]

trip-kick:
  name: Trip Kick
  rule: unarmed-attack
  kind: unarmed
  summary: Kick a foe's legs out from under them.
  aliases: [trip, leg sweep, knock down]
  ticks: 8
  requisites: {unarmed: 3, agility: 1}
  roll: {attribute: prowess, skill: unarmed}
  tags: [close-attack, blow]
  damage: special
  effect: prone
  main: [prowess, unarmed, defense, special_damage]
  chart: [outcome]

catch-strike:
  name: Catch Strike
  rule: reaction
  timing: Counterattack
  kind: unarmed
  summary: Stop a punch and keep hold of the arm.
  aliases: [catch a punch, trap, counterattack]
  ticks: 7
  requisites: {unarmed: 4, agility: 2}
  roll: {attribute: prowess, skill: unarmed}
  answers: {hand-strike: 0}
  special: true
  counter: grappled
  main: [defender_prowess, defender_unarmed, special_penalty, attack, prowess]

hold:
  name: Hold
  rule: unarmed-attack
  kind: unarmed
  summary: Lock a foe's arm, leg or neck.
  aliases: [lock, pin, armbar, submission]
  ticks: 8
  requisites: {unarmed: 4, observe: 3}
  roll: {attribute: focus, skill: unarmed}
  tags: [close-attack, grab]
  damage: special
  effect: locked
  close_quarters: true
  main: [focus, unarmed, defense, special_damage]
  chart: [outcome]

martial-kick:
  name: Martial Kick
  rule: unarmed-attack
  kind: unarmed
  summary: A trained kick, as fast as a plain one and much harder.
  aliases: [roundhouse, karate kick]
  ticks: 7
  requisites: {unarmed: 4, agility: 3}
  roll: {attribute: prowess, skill: unarmed}
  tags: [close-attack, blow]
  damage: 4x1/2x3 @6

martial-strike:
  name: Martial Strike
  rule: unarmed-attack
  kind: unarmed
  summary: A trained punch, as fast as a plain one and much harder.
  aliases: [karate chop, cross, punch]
  ticks: 6
  requisites: {unarmed: 4}
  roll: {attribute: prowess, skill: unarmed}
  tags: [close-attack, blow, hand-strike]
  damage: 5x1/1x3 @6

power-block:
  name: Power Block
  rule: reaction
  kind: unarmed
  summary: Brace and meet the blow with extra dice.
  aliases: [strong block, hard block]
  ticks: 6
  requisites: {unarmed: 4, stamina: 3}
  roll: {attribute: prowess, skill: unarmed, dice: 2}
  answers: {blow: 0}

sprawl:
  name: Sprawl
  rule: reaction
  kind: unarmed
  summary: Drop your weight, so that nobody can take you off your feet.
  aliases: [takedown defence]
  ticks: 6
  requisites: {unarmed: 4, agility: 2}
  roll: {attribute: prowess, skill: agility, dice: 2}
  answers: {takedown: 0, throw: 0}
  main: *dodging

block-strike:
  name: Block/Strike
  rule: reaction
  timing: Counterattack
  kind: unarmed
  summary: Stop a blow and hit back on the same roll.
  aliases: [counter punch, riposte, counterattack]
  ticks: 6
  requisites: {unarmed: 5, observe: 3}
  roll: {attribute: prowess, skill: unarmed, dice: -3}
  answers: {blow: 0}
  counter_damage: 5x1 @6
  chart: [outcome, counter_damage]

block-weapon:
  name: Block Weapon
  rule: reaction
  kind: unarmed
  summary: Stop a club or a blade with your bare hands.
  aliases: [parry a sword, block a knife]
  ticks: 5
  requisites: {unarmed: 5}
  roll: {attribute: prowess, skill: unarmed}
  answers: {melee-weapon: 0}
  special: true
  main: [defender_prowess, defender_unarmed, special_penalty, prowess, melee]

choke-hold:
  name: Choke Hold
  rule: unarmed-attack
  kind: unarmed
  summary: A hold that cuts off a foe's breath.
  aliases: [strangle, sleeper, headlock]
  ticks: 10
  requisites: {unarmed: 5, observe: 3}
  roll: {attribute: focus, skill: unarmed}
  tags: [close-attack, grab]
  damage: special
  effect: locked
  close_quarters: true
  main: [focus, unarmed, defense, special_damage]
  chart: [outcome]

disarm:
  name: Disarm
  rule: unarmed-attack
  kind: unarmed
  summary: Knock or twist the weapon out of a foe's hand.
  aliases: [take weapon, knock away]
  ticks: 8
  requisites: {unarmed: 5, observe: 3}
  roll: {attribute: prowess, skill: unarmed, dice: -1}
  tags: [close-attack]
  effect: disarmed
  close_quarters: true
  chart: [outcome]

leap-kick:
  name: Leap Kick
  rule: unarmed-attack
  kind: unarmed
  summary: Fly at a foe who thought they were out of reach.
  aliases: [flying kick, jump kick]
  ticks: 11
  requisites: {unarmed: 5, agility: 4}
  roll: {attribute: prowess, skill: agility, dice: -2}
  tags: [close-attack, blow, leaping-attack]
  damage: 2x1/4x3 @6
  leap_divisor: 2
  main: [prowess, agility, speed, distance, defense]

lightning-strike:
  name: Lightning Strike
  rule: unarmed-attack
  kind: unarmed
  summary: No unarmed attack costs fewer ticks.
  aliases: [fast punch, jab]
  ticks: 4
  requisites: {unarmed: 5, agility: 3}
  roll: {attribute: prowess, skill: unarmed, dice: -2}
  tags: [close-attack, blow, hand-strike]
  damage: 5x1 @6

spinning-kick:
  name: Spinning Kick
  rule: unarmed-attack
  kind: unarmed
  summary: Slow and hard to land, with enormous force behind it.
  aliases: [spin kick, wheel kick]
  ticks: 9
  requisites: {unarmed: 5, agility: 3}
  roll: {attribute: prowess, skill: unarmed, dice: -2}
  tags: [close-attack, blow]
  damage: 2x1/4x3 @6

unbalance:
  name: Unbalance
  rule: reaction
  kind: unarmed
  summary: Turn a blow aside so that the attacker stumbles.
  aliases: [off balance, stagger]
  ticks: 6
  requisites: {unarmed: 5, observe: 3}
  roll: {attribute: prowess, skill: unarmed, dice: -1}
  answers: {blow: 0}
  counter: unbalanced

block-projectile:
  name: Block Projectile
  rule: reaction
  kind: unarmed
  summary: Swat an arrow out of the air.
  aliases: [catch arrow, deflect arrows]
  ticks: 5
  requisites: {unarmed: 6, observe: 4}
  roll: {attribute: prowess, skill: unarmed}
  answers: {arrow: 0, thrown-weapon: 0}
  defaults: {attack: arrow}
  special: true
  main: [defender_prowess, defender_unarmed, special_penalty, attack, prowess]

nerve-strike:
  name: Nerve Strike
  rule: unarmed-attack
  kind: unarmed
  summary: A precise blow that puts part of the body out of action.
  aliases: [pressure point, paralyse]
  ticks: 8
  requisites: {unarmed: 6, physick: 3}
  roll: {attribute: focus, skill: unarmed, dice: -3}
  tags: [close-attack, blow, hand-strike]
  damage: 5x1 @5
  revised: true
  caveats: [nerve-strike]
  effect: disabled
  defaults: {focus: 6}
  main: [focus, unarmed, physick, defense]

power-strike:
  name: Power Strike
  rule: unarmed-attack
  kind: unarmed
  summary: The heaviest punch, with your whole body behind it.
  aliases: [haymaker, heavy punch, knockout]
  ticks: 8
  requisites: {unarmed: 6}
  roll: {attribute: prowess, skill: unarmed, dice: -2}
  tags: [close-attack, blow, hand-strike]
  damage: 3x1/3x3 @6
