cower:
  name: Cower
  kind: standard
  summary: Keep your head down. Total cover or great distance protects you until you next act.
  aliases: [hide, duck, take cover, hunker down]
  stealth: 1
  safe_from: 100
  main: [distance, total_cover, acted, stealth]

assault:
  name: Assault
  kind: standard
  summary: The everyday way to attack. A Hero may spread its attacks through the turn.
  aliases: [attack, full attack, flurry, dual wield, shoot, hit]
  uses_hands: true
  attacks: 2
  main: [accuracy, avoid_defense, weapon, weapons, toughness]
  chart: [outcome, wounds]

heavy-attack:
  name: Heavy Attack
  kind: standard
  summary: Put everything into one attack, with any weapon, however heavy.
  aliases: [power attack, smash, big swing, sunder]
  uses_hands: true
  heavy: true
  defaults: {weapon: massive-axe}
  main: [accuracy, avoid_defense, weapon, toughness, aimed]
  chart: [outcome, wounds]
  switches: [heavy]

rush:
  name: Rush
  kind: standard
  summary: Close the distance and attack once, all for one action.
  aliases: [charge, move and attack, close in]
  uses_hands: true
  main: [distance, speed, accuracy, avoid_defense, weapon]

cut-out:
  name: Cut Out
  kind: standard
  summary: Make a harder attack that, if it wounds, knocks an implanted item loose.
  aliases: [steal gem, remove implant, extract, called shot]
  uses_hands: true
  melee: -1
  ranged: -2
  main: [accuracy, avoid_defense, weapon, toughness, implanted]

tie-up:
  name: Tie Up
  kind: standard
  summary: Bind somebody whom you are grappling. Your knots set how hard it is to escape.
  aliases: [bind, rope, capture, restrain, escape, arrest]
  uses_hands: true
  escape_margin: 3
  main: [accuracy, grab_defense, items, captive_legerdemain, turns]

ranged-guard:
  name: Ranged Guard
  kind: standard
  summary: Watch a cone, and shoot whoever you notice moving or acting in it.
  aliases: [overwatch, covering fire, sentry, opportunity fire]
  uses_hands: true
  attacks: 2
  cone: 90
  inside: 2
  outside: -2
  first_meters: 1
  shares: 4
  defaults: {weapon: shortbow}
  main: [perception, their_stealth, bearing, distance, moved]

search:
  name: Search
  kind: standard
  summary: Look over a short cone, and find whatever is poorly hidden there.
  aliases: [look, find, spot, investigate]
  finds: [poorly]
  length: 5
  cone: 90
  main: [hidden, distance, bearing, foiled]

tactile-search:
  name: Tactile Search
  kind: standard
  summary: Feel through one small patch, and find what a look would miss.
  aliases: [frisk, pat down, rummage, feel]
  uses_hands: true
  finds: [poorly, decently]
  square_meters: 1
  defaults: {hidden: decently}
  main: [hidden, distance, in_patch, foiled]

cure:
  name: Cure
  rule: mend
  kind: standard
  summary: Tend a wounded creature. Many actions earn one check to heal a wound.
  aliases: [heal, first aid, medicine, bandage]
  uses_hands: true
  skill: nature
  treats: [creature]
  every: 60
  dc: 6
  heals: 1
  main: [nature, duration, unit, menders, wounds]

repair:
  name: Repair
  rule: mend
  kind: standard
  summary: Work on a damaged Machine or object. Many actions earn one check to mend a wound.
  aliases: [fix, mend, rebuild, tinker]
  uses_hands: true
  skill: items
  treats: [machine, object, terrain]
  every: 60
  dc: 6
  heals: 1
  section: 4
  main: [items, duration, unit, patient, hp]

stop-drop-and-roll:
  name: Stop Drop and Roll
  kind: standard
  summary: Put out every fire that you can reach, your own included.
  aliases: [extinguish, put out fire, burning, smother]
  main: [burning, others, first, second, reach]

aim:
  name: Aim
  kind: move
  summary: Steady yourself, for better Accuracy on the next attack of this turn.
  aliases: [take aim, steady, line up]
  light: 2
  heavy: 1
  main: [accuracy, avoid_defense, heavy, aims]

move:
  name: Move
  kind: move
  summary: Travel as far as one of your speeds allows.
  aliases: [walk, run, crawl, go, dash]
  main: [speed, distance, running, prone]

pay-attention:
  name: Pay Attention
  kind: move
  summary: Look and listen, for better Perception until your next turn.
  aliases: [watch, listen, notice, keep alert]
  mental: true
  perception: 1
  main: [perception, their_stealth, times]

sneak:
  name: Sneak
  kind: move
  summary: Move slowly and quietly, for better Stealth until your next turn.
  aliases: [creep, stealth, hide, tiptoe]
  stealth: 1
  divisor: 2
  main: [stealth, their_perception, speed, times]

stand-up:
  name: Stand Up
  kind: move
  summary: Get back on your feet.
  aliases: [get up, rise]
  main: [speed, distance, prone]

open-heavy-door:
  name: Open/Close Heavy Door
  rule: door
  kind: move
  summary: Heave a door that weighs more than you can carry. Pushing shifts more than pulling.
  aliases: [gate, shut, push door, pull door]
  uses_hands: true
  pull: 3
  push: 6
  main: [weight, way, muscle]

talk:
  name: Talk
  kind: lesser
  summary: Say what you like on your own turn.
  aliases: [speak, shout, chat, conversation]
  main: [moment, distance, plugged, concentrating]

drop-item:
  name: Drop Item
  kind: lesser
  summary: Open your hands, and let any of what they hold fall.
  aliases: [let go, release, discard]
  main: [held, dropped, moment]

deep-inhalation:
  name: Deep Inhalation
  kind: lesser
  summary: Take a full breath, so that your air lasts as long as it can.
  aliases: [hold breath, breathe, dive, suffocate]
  main: [most_breath, breath, rounds, moment]

lie-down:
  name: Lie Down
  kind: lesser
  summary: Drop prone. It costs nothing now, and a move action to undo.
  aliases: [go prone, hit the deck, drop]
  main: [speed, moment, afloat]

draw-item:
  name: Draw Item
  kind: lesser
  summary: Take in hand something that you wear, or that lies loose beside you.
  aliases: [pick up, unsheathe, equip, take]
  uses_hands: true
  main: [place, hands, free_hands, distance, moment]

plug-ears:
  name: Plug Ears
  kind: lesser
  summary: Cover your ears, so that you hear only what is close.
  aliases: [cover ears, deafen, block sound]
  hands: 2
  divisor: 4
  main: [hearing, distance, free_hands, hands_used]

open-door:
  name: Open/Close Door
  rule: door
  kind: lesser
  summary: Swing a door that is lighter than what you can carry.
  aliases: [shut door, light door]
  uses_hands: true
  pull: 1
  push: 1
  under: true
  defaults: {weight: 8}
  main: [weight, muscle, moment]

grab-ledge:
  name: Grab Ledge
  kind: immediate
  summary: Snatch at the edge as you are about to fall.
  aliases: [hang on, fall, cliff, edge]
  uses_hands: true
  dc: 4
  main: [agility, owed, free_hands]

catch:
  name: Catch
  kind: immediate
  summary: Take a well-thrown object out of the air.
  aliases: [throw, toss, pass]
  uses_hands: true
  dc: 4
  throw_defense: 3
  main: [agility, thrower_accuracy, owed, free_hands]

foil-search:
  name: Foil Search
  kind: immediate
  summary: Keep a searcher from finding what is hidden within your reach.
  aliases: [conceal, palm, sleight of hand, smuggle]
  uses_hands: true
  divisor: 2
  later: -1
  main: [legerdemain, perception, owed]

delay:
  name: Delay
  kind: combination
  summary: Save one or both actions, and take them after somebody else’s turn.
  aliases: [wait, hold action, go later]
  mental: true
  main: [saved, rival, agility, rival_agility, in_time]

melee-guard:
  name: Melee Guard
  kind: combination
  summary: Watch a circle, and run in to strike whoever you notice moving or acting in it.
  aliases: [opportunity attack, intercept, zone of control, bodyguard]
  uses_hands: true
  attacks: 2
  inside: 2
  outside: -1
  first_meters: 1
  shares: 4
  main: [perception, their_stealth, distance, moved, speed]

ready:
  name: Ready
  kind: combination
  summary: Name one action now, and cut in with it whenever you choose.
  aliases: [prepare, readied action, interrupt, ambush]
  mental: true
  main: [readied, in_time, owed]

concentrate:
  name: Concentrate
  kind: combination
  summary: Give a whole turn, in silence, to something that another rule asks for.
  aliases: [focus, meditate, recharge]
  mental: true
  main: [minutes, done, talking]
