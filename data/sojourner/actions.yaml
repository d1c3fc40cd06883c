strike:
  name: Strike
  kind: action
  summary: Hit a target in reach with a melee weapon.
  aliases: [attack, melee, sword, slash, stab, hit]
  traits: [attack]
  needs: [melee-weapon]
  skills: [finesse, might]
  damage: 1
  main: [weapon, skill, defense, defender_skill, edge]
  switches: &opposed [edge, ties]

jab:
  name: Jab
  option_of: Brawl
  kind: action
  summary: Brawl with a fist. It tires a fresh target and hurts an exhausted one.
  aliases: [brawl, punch, unarmed, fist]
  traits: [attack]
  needs: [free-hand]
  skills: [finesse, might]
  stress: 1
  exhausted_damage: 1
  main: [skill, defense, defender_skill, defender_exhausted]
  switches: *opposed

wrestle:
  name: Wrestle
  option_of: Brawl
  kind: action
  summary: Brawl to trip, hold, push or disarm an adjacent target.
  aliases: [brawl, grab, grapple, trip, shove, push, tackle]
  traits: [attack]
  needs: [free-hand]
  skills: [finesse, might]
  edge: -2
  push: 2
  squeeze: 2
  main: [skill, defense, defender_skill, clever, edge]
  switches: *opposed

shoot:
  name: Shoot
  kind: action
  summary: Loose or throw a weapon. The farther the target, the worse your edge.
  aliases: [ranged attack, bow, throw, fire, arrow]
  traits: [attack]
  needs: [missile]
  skills: [finesse]
  damage: 1
  increments: 5
  edge_per_increment: -1
  crowded_edge: -2
  main: [skill, defender_skill, distance, range_increment, enemy_adjacent]
  switches: *opposed

analyze:
  name: Analyze
  named_by_us: true
  rule: influence
  kind: action
  summary: Study a foe until they give something away.
  aliases: [influence, study, read, weakness, size up]
  traits: [influence]
  skills: [discipline, trade, culture]
  spaces: 20
  defaults: {distance: 3}
  responses: [exhaust, be-obvious, unveil]
  margin: 3
  stress: 1
  main: [skill, defender_skill, distance, secrets, defender_exhausted]
  switches: *opposed

feint:
  name: Feint
  named_by_us: true
  rule: influence
  kind: action
  summary: Fake a move, so that a foe in reach fumbles or leaves an opening.
  aliases: [influence, trick, fake, distract, bluff]
  traits: [influence]
  skills: [presence, finesse]
  responses: [exhaust, fumble, expose]
  margin: 3
  stress: 1
  main: [skill, defender_skill, distance, armed, defender_exhausted]
  switches: *opposed

intimidate:
  name: Intimidate
  named_by_us: true
  rule: influence
  kind: action
  summary: Frighten a foe into a blunder or a retreat.
  aliases: [influence, scare, threaten, frighten, demoralize]
  traits: [influence]
  skills: [presence, might]
  spaces: 10
  defaults: {distance: 3}
  responses: [exhaust, blunder, flee]
  margin: 3
  stress: 1
  main: [skill, defender_skill, distance, defender_exhausted]
  switches: *opposed

pacify:
  name: Pacify
  named_by_us: true
  rule: influence
  kind: action
  summary: Talk a foe into easing off or putting a weapon away.
  aliases: [influence, calm, persuade, talk down, diplomacy]
  traits: [influence]
  skills: [presence, culture]
  spaces: 10
  defaults: {distance: 3}
  responses: [exhaust, relax, disarm]
  margin: 3
  stress: 1
  main: [skill, defender_skill, distance, armed, defender_exhausted]
  switches: *opposed

taunt:
  name: Taunt
  named_by_us: true
  rule: influence
  kind: action
  summary: Goad a foe into coming for you.
  aliases: [influence, provoke, insult, goad, mock]
  traits: [influence]
  skills: [presence]
  spaces: 10
  defaults: {distance: 3}
  responses: [exhaust, rile, thrash]
  margin: 3
  stress: 1
  main: [skill, defender_skill, distance, defender_exhausted]
  switches: *opposed

ready:
  name: Ready
  kind: action
  summary: Hold an action or a maneuver until a trigger that you name.
  aliases: [wait, hold, delay, overwatch, prepare]
  skills: [reflex]
  main: [timing, trigger, skill, defender_skill, difficulty]
  switches: *opposed

aid:
  name: Aid
  kind: action
  summary: Help a willing creature with a roll that they are about to make.
  aliases: [help, support, teamwork]
  main: [skill, difficulty, bonus, setback]
  switches: &unopposed [edge]

sprint:
  name: Sprint
  named_by_us: true
  kind: action
  summary: Run far. The more tired you are, the likelier it is to cost you Stress.
  aliases: [run, dash, charge]
  traits: [taxing, move]
  pace: {speeds: 2}
  skills: [might]
  difficulty: 3
  stress: 1
  main: [skill, speed, stress, fatigue]
  switches: *unopposed

command-mount:
  name: Command Mount
  named_by_us: true
  kind: action
  summary: Spend your action to choose your mount's, and perhaps to make it Exert.
  aliases: [ride, horse, gallop, spur]
  traits: [mount]
  needs: [mounted]
  stress: 1
  main: [order, mount_speed, exert]

reposition:
  name: Reposition
  kind: maneuver
  summary: The ordinary move. Difficult terrain makes it shorter.
  aliases: [move, walk, step, difficult terrain]
  traits: [move]
  pace: {speeds: 1}
  main: [speed, distance, difficult]

rally:
  name: Rally
  kind: maneuver
  summary: Take a careful step and catch your breath.
  aliases: [rest, recover, disengage, remove stress]
  traits: [move]
  pace: {spaces: 1}
  stress: 1
  action_stress: 3
  defaults: {stress: 3}
  main: [stress, as_action, stamina]

stand-up:
  name: Stand Up
  named_by_us: true
  kind: maneuver
  summary: Get off the ground, with a short step before or after.
  aliases: [get up, rise, prone]
  traits: [move]
  pace: {spaces: 1}
  main: [prone, difficult, grappled]

take-cover:
  name: Take Cover
  named_by_us: true
  kind: maneuver
  summary: Crouch behind something solid until your next turn.
  aliases: [duck, crouch, shelter]
  traits: [move]
  pace: {speeds: 0.5}
  edge: 2
  main: [speed, distance, twice, flanked]

tumble:
  name: Tumble
  named_by_us: true
  kind: maneuver
  summary: Slip through the space of a creature or a hazard.
  aliases: [roll past, acrobatics, move through]
  traits: [move]
  pace: {speeds: 1, spaces: -1}
  skills: [finesse]
  against: [might, reflex]
  main: [skill, defender_skill, speed, depth]
  switches: *opposed

hold-ground:
  name: Hold Ground
  named_by_us: true
  kind: maneuver
  summary: Threaten the spaces around you, and hit a foe who moves out of one.
  aliases: [opportunity attack, zone of control, threaten]
  traits: [move]
  needs: [upright]
  pace: {speeds: 0.5}
  main: [speed, leaving, struck, prone]

hide:
  name: Hide
  kind: maneuver
  summary: Slip out of sight. Only the GM knows whether it worked.
  aliases: [sneak, stealth, conceal]
  traits: [veiled, move]
  pace: {speeds: 0.5}
  skills: [guile]
  against: [discipline]
  main: [skill, defender_skill, unobserved, edge]
  switches: *unopposed

search:
  name: Search
  named_by_us: true
  kind: maneuver
  summary: Look for hidden creatures and things nearby. Only the GM knows what you missed.
  aliases: [look, spot, find, perception, seek]
  traits: [veiled]
  pace: {speeds: 0.5}
  skills: [discipline]
  against: [guile]
  spaces: 5
  main: [skill, defender_skill, distance, located]
  switches: *unopposed

escape:
  name: Escape
  kind: maneuver
  summary: Break out of a grapple, against the holder's Guard or a set difficulty.
  aliases: [break free, wriggle, struggle]
  traits: [taxing, attack]
  needs: [grappled]
  skills: [finesse, might]
  margin: 2
  spaces: 2
  main: [skill, held_by, defender_skill, difficulty]
  switches: *opposed

aim:
  name: Aim
  kind: maneuver
  summary: Steady your next shot. Several uses add up.
  aliases: [steady, line up, sight]
  edge: 1
  main: [times, late]

swap-items:
  name: Swap Items
  named_by_us: true
  kind: maneuver
  summary: Put things away, take things out, or both.
  aliases: [draw, sheathe, stow, switch weapons, pick up, reload]
  most: 2
  main: [holding, stow, draw]

mount-or-dismount:
  name: Mount or Dismount
  named_by_us: true
  kind: maneuver
  summary: Get on or off a willing mount, which spends a maneuver to help.
  aliases: [ride, horse, saddle, get on, get off]
  traits: [move, mount]
  pace: {speeds: 0.5}
  main: [direction, speed, distance, moved]

steer-mount:
  name: Steer Mount
  named_by_us: true
  kind: maneuver
  summary: Spend your maneuver to choose your mount's.
  aliases: [ride, horse, guide, reins]
  traits: [mount]
  needs: [mounted]
  main: [order, mount_speed, moved]

swim-or-climb:
  name: Swim or Climb
  kind: movement
  summary: Cross water or scale a wall as difficult terrain, with a roll only if there is danger.
  aliases: [swim, climb, wade, scale]
  skills: [might]
  main: [speed, distance, danger, skill, difficulty]
  switches: *unopposed

jump:
  name: Jump
  kind: movement
  summary: Leap as part of a move. Only a long jump needs a roll.
  aliases: [leap, hop, vault, gap]
  skills: [might]
  free: 2
  run_up: 2
  edge: 1
  main: [skill, length, run_up]
  chart: [outcome, jump]
  switches: *unopposed

defend:
  name: Defend
  kind: instant
  summary: Meet an Attack. Dodge avoids all of it; Guard costs Stress and punishes the attacker.
  aliases: [dodge, guard, block, parry, evade]
  traits: [reaction]
  trigger: An Attack targets you
  dodge_skills: [reflex]
  guard_skills: [might]
  guard_stress: 1
  block: 2
  recoil: 1
  defaults: {player: false, defender_player: true, skill: 6, defender_skill: 8}
  sheet_prefix: defender_
  main: [attack, defense, defender_skill, skill, defender_exhausted]
  switches: *opposed

focus:
  name: Focus
  kind: instant
  summary: Keep your head when somebody tries to Influence you.
  aliases: [willpower, ignore, concentrate]
  traits: [reaction]
  trigger: An Influence targets you
  skills: [discipline]
  defaults: {player: false, defender_player: true, skill: 6, defender_skill: 8}
  sheet_prefix: defender_
  main: [influence, defender_skill, skill, centered]
  switches: *opposed

resist:
  name: Resist
  kind: instant
  summary: Fight off a poison or another Toxin.
  aliases: [poison, toxin, venom, fortitude]
  traits: [reaction]
  trigger: A Toxin targets you
  skills: [might]
  main: [skill, difficulty, immunized]
  switches: *unopposed

break-fall:
  name: Break Fall
  named_by_us: true
  kind: instant
  summary: Roll with a fall, to take less Damage from it.
  aliases: [fall, falling damage, land]
  traits: [reaction]
  skills: [reflex]
  harmless: 1
  main: [skill, height, edge]
  chart: [damage]
  switches: *unopposed

hold-breath:
  name: Hold Breath
  named_by_us: true
  kind: instant
  summary: Stop breathing for a while, as long as you still have air.
  aliases: [breathless, drown, suffocate, gas]
  traits: [reaction]
  needs: [breath]
  main: [suffocating, breathless]

exert:
  name: Exert
  kind: instant
  summary: Pay Stress for one more maneuver on your turn.
  aliases: [push yourself, extra maneuver, hurry]
  traits: [taxing]
  needs: [own-turn]
  stress: 1
  main: [maneuver, stress, stamina, used]

grip:
  name: Grip
  named_by_us: true
  kind: instant
  summary: Put your free hand back on a two-handed weapon.
  aliases: [two-handed, wield, regrip]
  needs: [loose-grip]
  main: [holding, used]

off-hand-attack:
  name: Off-Hand Attack
  kind: instant
  summary: Follow your Attack with a clumsier one from the other hand.
  aliases: [dual wield, two weapons, second attack, offhand]
  traits: [taxing, flourish]
  trigger: Your action has just gone on a basic Attack
  stress: 1
  edge: -2
  main: [attack, skill, defense, defender_skill, stress]
  switches: *opposed

speak:
  name: Speak
  named_by_us: true
  kind: instant
  summary: Say a sentence or two to anybody in earshot.
  aliases: [talk, shout, call out]
  seconds: 6
  main: [seconds, used]

drop-prone:
  name: Drop Prone
  named_by_us: true
  kind: instant
  summary: Throw yourself flat, on your own turn.
  aliases: [lie down, dive, hit the deck]
  needs: [own-turn]
  main: [own_turn, used]

drop-item:
  name: Drop Item
  named_by_us: true
  kind: instant
  summary: Let go of something, in your space or the next.
  aliases: [let go, release, discard]
  needs: [held-item]
  spaces: 1
  main: [holding, distance, used]

glide:
  name: Glide
  kind: instant
  summary: Spread your wings and turn a fall into a safe descent.
  aliases: [fly, wings, hover, soar]
  traits: [move, taxing]
  needs: [wings]
  least_height: 2
  stress: 1
  descent: 3
  drift: 2
  main: [height, stress, stamina, winged]
