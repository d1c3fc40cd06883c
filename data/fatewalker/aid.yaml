notes:
  Your turn:
    - {rests_on: dramatic-scenes, text: "The GM counts ticks upward. When yours comes, pick an action."}
    - {rests_on: dramatic-scenes, text: "It takes effect at once. Add its cost to your tick, and wait."}
    - {rests_on: dramatic-scenes, text: "While you wait, you may react to an attack that you know of."}
    - {rests_on: reaction-cost, text: "A reaction adds its cost to your tick too."}
  A roll:
    - rests_on: core-mechanic
      text: >-
        For Prowess(Agility), roll Prowess ten-sided dice, read 0 to 9. Each at or under the
        target number succeeds.
    - {rests_on: target-number, text: "The target number (TN) is the level of the skill."}
    - text: "Lose a die for each level that you are short of a requisite. Only the worst gap counts."
  An attack:
    - {rests_on: hit, text: "It hits with at least 2 successes, and more than the defender’s."}
    - {rests_on: reaction-timing, text: "Roll it first. If it would hit, the target may react."}
    - {rests_on: cancelling, text: "Each success of a reaction cancels one of the attack’s."}
    - rests_on: damage-dice
      text: "Damage of 4x1 @5 is four dice, each worth 1 point if it shows 5 or less."
    - {rests_on: yielding, text: "A character gives up when all their harm reaches an agreed limit."}
tables: [grades, gaits, draw-times, paces, bursts, penalties, weapons]
details: [Requisites]
points: 9
