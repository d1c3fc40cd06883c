notes:
  Your turn:
    - {rests_on: tactical-mode, text: "Sides take turns. On yours, you and your allies act in any order."}
    - text: "You have one ◆ action and one ⬖ maneuver. The action can buy a second maneuver instead."
    - text: "◇ Instants work on anybody’s turn, each once in a round. Reactions have no such limit."
    - text: "An Attack meets Dodge or Guard. A Guard that works still lets Damage through."
    - text: "An Influence meets Focus. If it works, its target picks one of three choices."
  A roll:
    - {rests_on: difficulty, text: "Roll your skill’s die, and reach the difficulty or the opponent’s roll."}
    - rests_on: edge
      text: "Each point of edge adds a die. Keep the best, or the worst if your edge is negative."
    - {rests_on: boon-die, text: "Roll a d20 beside it, and pick one boon whose range holds it."}
tables: [harm, range, wrestle-effects, boons, responses]
details: [Traits]
