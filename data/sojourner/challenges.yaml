which-die:
  name: Mira swings
  lesson: skill-die
  topic: rolling
  misconception: The d20 decides whether you hit.
  situation: "Mira strikes, and the thug dodges."
  goal: {kind: outcome, text: "How does her Strike go?"}
  scene: first-fight
  cast: [{character: mira, column: 2, row: 2}, {character: thug, reflex: 6, column: 3, row: 2}]
  moves: [{id: strike}]
  reveal: [{id: dodge, dice: [6, 3, 2, 14]}]
  rests_on: [difficulty, boon-die]
  offers:
    hit: {answer: success, label: She hits, line: "Her skill die beats his, 6 to 3, and deals 1 Damage."}
    miss: {answer: failure, label: She misses, line: "The d20 only earns boons, which are small extras."}

action-and-maneuver:
  name: After the Strike
  lesson: turn
  topic: turn
  misconception: Once you have moved and attacked, nothing is left.
  situation: "Mira has walked up to the thug, and tried a Strike."
  goal: {kind: open, text: "What can she still do this turn?"}
  scene: first-fight
  cast: [{character: mira, column: 1, row: 2}, {character: thug, reflex: 6, column: 4, row: 2}]
  moves: [{id: reposition, params: {to: c2}}, {id: strike}, {id: dodge, dice: [2, 5, 8, 9]}]
  offers:
    strike: {move: strike, label: Strike, line: A turn has only one action.}
    exert: {move: exert, label: Exert, line: "An instant needs neither her action nor her maneuver."}
    walk: {move: reposition, label: Reposition, line: "That is a maneuver, and she spent hers to walk up."}

edge-adds-up:
  name: A long shot
  lesson: edge
  topic: rolling
  misconception: A bonus and a penalty simply cancel.
  situation: "Kestrel Aims twice, and Shoots at a thug in her bow's second range increment."
  goal: {kind: fact, fact: edge, text: "What edge does she roll with?"}
  scene: first-fight
  cast: [{character: kestrel, column: 1, row: 2}, {character: thug, reflex: 6, column: 6, row: 2}]
  moves: [{id: aim}, {id: exert}, {id: aim}, {id: shoot}]
  reveal: [{id: dodge}]
  rolls_shown: 0
  rests_on: [net-edge, edge]
  offers:
    none: {answer: "0", label: None, line: Each source counts for its own amount.}
    one: {answer: "1", label: "+1", line: "+2 for aiming, and −1 for range."}
    two: {answer: "2", label: "+2", line: The range still takes 1 away.}

dodge-or-guard:
  name: A club swings
  lesson: defence
  topic: defending
  misconception: A Guard blocks the whole attack.
  situation: "The thug Strikes at Borin, who has no armor."
  goal: {kind: unhurt, meter: damage, before: Thug, text: Take no Damage.}
  scene: first-fight
  cast:
    - {character: borin, reflex: 6, armor_block: 0, column: 2, row: 2}
    - {character: thug, column: 3, row: 2}
  moves: [{id: end-turn}, {id: strike}]
  passive: [pass, dodge]
  rests_on: [armor]
  offers:
    dodge: {move: dodge, line: "His die is smaller, but a Dodge that works avoids everything."}
    guard: {move: guard, line: "Without armor, even a Guard that works lets the Damage through."}

stress-exhausts:
  name: A punch lands
  lesson: stress
  topic: harm
  misconception: Stress is a second health bar.
  situation: "The thug has 2 Stress and 2 Stamina when Mira's Jab lands."
  goal: {kind: change, fighter: Thug, meter: damage, text: "How much Damage does he take?"}
  scene: first-fight
  cast: [{character: mira, column: 2, row: 2}, {character: thug, stress: 2, column: 3, row: 2}]
  moves: [{id: jab}]
  reveal: [{id: dodge, dice: [10, 2, 3]}]
  rests_on: [exhausted]
  offers:
    none: {answer: "0", label: None, line: "That holds for a fresh foe, but he is exhausted."}
    one: {answer: "1", line: "His Stress fills his Stamina, so he is exhausted and fists hurt him."}

a-miss-with-a-boon:
  name: Seventeen on the d20
  lesson: boons
  topic: attacking
  misconception: A miss wastes your turn.
  situation: "Mira's Strike misses with 17 on her d20, and the thug is 1 Stress short of exhausted."
  goal: {kind: meter, fighter: Thug, meter: exhausted, at_least: 1, before: Thug, text: Exhaust him.}
  scene: first-fight
  cast: [{character: mira, column: 2, row: 2}, {character: thug, stress: 1, column: 3, row: 2}]
  moves: [{id: strike}, {id: dodge, dice: [1, 4, 17, 9]}]
  passive: [end-turn]
  rests_on: [boon-die]
  offers:
    assail: {move: assail, line: "It works only on a miss, and he has no say."}
    skirmish: {move: skirmish, line: "The choice is his, and he steps back."}

catch-your-breath:
  name: Facing the bruiser
  lesson: rally
  topic: harm
  misconception: Only a healer can help you in a fight.
  situation: "Mira is exhausted, and starts her turn beside a bare-fisted bruiser."
  goal: {kind: unhurt, meter: damage, before: Mira, text: Take no Damage before your next turn.}
  scene: first-fight
  cast:
    - {character: mira, stress: 4, column: 2, row: 2}
    - {character: bruiser, column: 3, row: 2}
  passive: [end-turn, dodge, pass]
  rests_on: [exhausted]
  offers:
    stand: {move: hold-ground, line: "Still exhausted, she dodges badly and his fists do Damage."}
    rally: {move: rally, line: "With 1 Stress gone, his Jab only tires her again."}

rally-cost:
  name: Borin takes a breather
  lesson: rally
  topic: turn
  misconception: A Rally is free, and always removes 1 Stress.
  situation: "Borin has 4 Stress, has already used Reposition this turn, and now Rallies."
  goal: {kind: change, fighter: Borin, meter: stress, text: "How much Stress does he lose?"}
  scene: first-fight
  cast: [{character: borin, stress: 4, column: 3, row: 2}, {character: thug, column: 6, row: 2}]
  moves: [{id: reposition, params: {to: a2}}]
  reveal: [{id: rally}]
  offers:
    one: {answer: "1", line: "That is a Rally paid for with the maneuver, and his is spent."}
    three: {answer: "3", line: "His maneuver is spent, so it takes his action, and he cannot Strike this turn."}
    all: {answer: "4", line: One Rally never removes that much.}

the-target-chooses:
  name: Sable threatens
  lesson: influence
  topic: attacking
  misconception: Influence controls your foe.
  situation: "Sable's Intimidate, an Influence, succeeds against the thug."
  goal: {kind: next-actor, text: "Who picks its effect?"}
  scene: first-fight
  cast: [{character: sable, column: 2, row: 2}, {character: thug, column: 5, row: 2}]
  reveal: [{id: intimidate, dice: [4, 3, 8, 9]}]
  offers:
    thug: {answer: Thug, line: "He picks Stress, a blunder or flight, but not Stress once he is exhausted."}
    sable: {answer: Sable, line: She only forces the choice.}

nimble-foe:
  name: A nimble foe
  lesson: influence
  topic: attacking
  misconception: Only an Attack can wear a foe down.
  situation: "Sable has Finesse d4 and Presence d12, and the thug, 1 Stress short of exhausted, Dodges with a d12 and Focuses with a d4."
  goal: {kind: meter, fighter: Thug, meter: exhausted, at_least: 1, before: Thug, text: Exhaust him this turn.}
  scene: first-fight
  cast:
    - {character: sable, finesse: 4, carried: [], column: 2, row: 2}
    - {character: thug, reflex: 12, stress: 1, column: 3, row: 2}
  passive: [end-turn]
  offers:
    jab: {move: jab, line: "His d12 dodges most Jabs, though a boon may still tire him."}
    feint: {move: feint, line: "Her d12 meets his d4, and a win by 3 gives him Stress whatever he picks."}

sides-take-turns:
  name: Who is next?
  lesson: sides
  part: 2
  topic: turn
  misconception: Everybody has a place in one fixed order.
  situation: "Mira ends her turn, and the thug is far quicker than her friend Borin."
  goal: {kind: next-actor, text: "Who acts next?"}
  scene: first-fight
  cast:
    - {character: mira, column: 2, row: 2}
    - {character: thug, reflex: 12, column: 4, row: 2}
    - {character: borin, column: 1, row: 3}
  reveal: [{id: end-turn}]
  offers:
    thug: {answer: Thug, line: He waits until the whole of her side has acted.}
    borin: {answer: Borin, line: "A side acts together, in any order that it likes."}

walk-away:
  name: At her elbow
  lesson: leaving
  part: 2
  topic: attacking
  misconception: Walking away from a foe gives them a free attack.
  situation: "Kestrel has a loaded crossbow, and a thug stands beside her."
  goal: {kind: hurt, fighter: Thug, meter: damage, before: Thug, text: Wound him this turn.}
  scene: first-fight
  cast:
    - {character: kestrel, main_hand: crossbow, column: 3, row: 2}
    - {character: thug, reflex: 6, column: 4, row: 2}
  passive: [shoot, end-turn]
  rests_on: [edge]
  offers:
    shoot: {move: shoot, label: Shoot at once, line: An adjacent enemy costs 2 edge.}
    leave:
      move: reposition
      params: {to: a2}
      label: "Walk, then Shoot"
      cost: Maneuver and action
      effect: Move 2 spaces away, and Shoot from there.
      line: "He has not used Hold Ground, so she leaves freely and loses no edge."
    aim:
      move: aim
      label: Aim, then Shoot
      cost: Maneuver and action
      effect: Stay, and Shoot with 1 more edge.
      line: Aim wins back only 1 of the 2 edge.

guard-recoil:
  name: A fist flies
  lesson: guarding
  part: 2
  topic: defending
  misconception: Dodge is always the better defence.
  situation: "A thug who is 1 Stress short of exhausted throws a Jab at Borin."
  goal: {kind: meter, fighter: Thug, meter: exhausted, at_least: 1, before: Borin, text: Exhaust him before your turn.}
  scene: first-fight
  cast:
    - {character: borin, reflex: 10, column: 2, row: 2}
    - {character: thug, might: 8, main_hand: none, stress: 1, column: 3, row: 2}
  moves: [{id: end-turn}, {id: jab}]
  passive: [pass]
  offers:
    dodge: {move: dodge, line: A Dodge does nothing to the attacker.}
    guard: {move: guard, line: A Guard that works gives 1 Stress to an attacker in reach.}

defender-boon:
  name: The defender's d20
  lesson: defender-boons
  part: 2
  topic: defending
  misconception: Only the attacker earns boons.
  situation: "Mira dodges the thug's club, with these dice."
  goal: {kind: open, text: "Which boon can she pick?"}
  scene: first-fight
  cast: [{character: mira, column: 2, row: 2}, {character: thug, column: 3, row: 2}]
  moves: [{id: end-turn}, {id: strike}]
  reveal: [{id: dodge, dice: [2, 7, 6, 19]}]
  rests_on: [boon-die]
  offers:
    counter: {move: counterattack, label: Counterattack, line: "It belongs to Defend, and her 19 is in its range."}
    skirmish: {move: skirmish, label: Skirmish, line: "Her 19 is in its range, but only an attacker can pick it."}
