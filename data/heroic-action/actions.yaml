initiative:
  name: Initiative
  kind: round
  summary: Roll the shot that you start the round on. A higher start comes sooner and buys more actions.
  aliases: [turn order, who goes first, shots, countdown, shot counter, tie, actions per round]
  cost_note: Rolled each round
  sides: 6
  main: [reflexes, dodges, rival_shot, rival_reflexes]
  chart: [actions, outcome]

stance:
  name: Stance
  kind: round
  summary: Settle into a fighting style before initiative is rolled. It lasts for that round.
  aliases: [pose, style, form, razor fangs, crane stance, wily stupor]
  cost_note: 0 shots
  main: [stances, timing, body, hits_lost, mind]
  chart: [damage_value, defense]
  switches: [stances]

limit-break:
  name: Limit Break
  kind: round
  summary: Spend your focus on a feat far beyond your usual powers.
  aliases: [super move, ultimate, special attack, heal, storm of the tiger, healing chi, guts, escalation]
  cost_note: Your focus
  main: [schtick, timing, focused, mind, hits_lost]
  switches: [limit-break]

basic-action:
  name: Basic Action
  kind: basic
  summary: What you do when your shot comes up. Schticks add special attacks to the plain ones.
  aliases: [turn, schtick, claw of the tiger, flying strike, eyes of the tiger, cool steel, all-out attack]
  shots: 3
  main: [schtick, skill, dodge, counter]

attack:
  name: Attack
  kind: basic
  summary: Roll your skill against the target's Dodge. The better the hit, the greater the damage.
  aliases: [hit, strike, punch, kick, shoot, melee, damage, knock out, boxcars, snake eyes]
  shots: 3
  main: [skill, dodge, dodging, weapon]
  chart: [outcome, bonus]

full-move:
  name: Full Move
  kind: basic
  summary: Give a whole action to running, and cover more ground than you could while fighting.
  aliases: [run, sprint, dash, flee, chase, walk]
  shots: 3
  multiplier: 2
  main: [move, distance, counter]
  chart: [meters]

reflex-action:
  name: Reflex Action
  kind: reflex
  summary: Answer somebody else's action at once, before it takes effect.
  aliases: [reaction, trigger action, interrupt, parry, counter, block, carnival of carnage]
  shots: 1
  main: [schtick, trigger, own_dodge, attacker_skill, target_role]

dodge:
  name: Dodge
  kind: reflex
  summary: The reflex that everybody has. Be harder to hit for one shot, and act a little later.
  aliases: [evade, duck, defend, avoid, active dodge]
  shots: 1
  bonus: 3
  main: [own_dodge, attacker_skill, trigger, counter]

focus-action:
  name: Focus Action
  kind: focus
  summary: Seize the moment that your schtick names, and gather yourself for a Limit Break.
  aliases: [concentrate, chi, power up, charge up, flux focus, hard lessons]
  shots: 1
  main: [schtick, afterwards, skill, dodge, target_armor]
  switches: [focus-cost]

finishing-action:
  name: Finishing Action
  kind: reflex
  summary: Follow a knock-out with a flourish that helps you or keeps the foe down.
  aliases: [finisher, finishing move, shadowfist, point blockage]
  shots: 1
  main: [schtick, knocked_out, trigger, counter]
