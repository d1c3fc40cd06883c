notes:
  A round:
    - {rests_on: between-rounds, text: "Limit Breaks come first, then stances, then initiative."}
    - text: "The GM counts shots down from the highest counter. Act when the count reaches yours."
    - text: "Take the cost off your counter, and act again when the count catches up."
    - text: "On a shared shot, player characters go before NPCs, and then higher Reflexes first."
    - text: "A reflex comes before its trigger, and no other reflex can answer it."
    - {rests_on: no-shots, text: "With your counter at 0, you can take no reflex."}
  A roll:
    - rests_on: dice
      text: "Add one six-sided die to your skill, and take away another. Either explodes on a 6."
    - rests_on: dice
      text: "Your total less the difficulty is the Outcome. At 0 or more you succeed."
    - rests_on: damage
      text: "A hit deals its damage value plus the Outcome. If that reaches Toughness, it costs a Hit."
tables: [roles, weapons, armor, basic-schticks, reflex-schticks, focus-schticks, finishing-schticks,
         stance-schticks, limit-break-schticks]
points: 9
