# Each top-level key is the id of an action. List its outcomes from worst to best.
take-a-risk:
  name: Take a Risk
  summary: Try something that could go wrong.
  cost: 1 action
  inputs:
    stat: {default: 1, min: -1, max: 3, help: How good you are at it.}
  dice: 2d6+{stat}
  outcomes:
    miss: {text: It goes wrong.}
    partial: {at_least: 7, text: "You do it, at a price."}
    success: {at_least: 10, text: You do it.}

strike:
  name: Strike
  summary: Attack a foe within reach.
  cost: 2 actions
  inputs:
    stat: {default: 1, min: -1, max: 3, help: How good you are at it.}
    armour: {default: 8, min: 5, max: 12, help: The total that hits your foe.}
  dice: 2d6+{stat}
  outcomes:
    miss: {text: Your blow glances off.}
    hit: {at_least: "{armour}", text: You deal 1 harm.}
    critical: {at_least: "{armour}+4", text: You deal 3 harm.}
