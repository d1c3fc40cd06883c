tend-the-lamp:
  name: Tend the Lamp
  kind: tower
  summary: Trim the wick and clean the lens while the tower shakes.
  aliases: [light, wick, repair]
  cost: 1 hour
  inputs:
    craft: &craft {default: 1, min: 0, max: 4, help: Your skill with brass and glass.}
    gale: {default: no, help: A gale takes 2 from the roll.}
  dice: 2d8+{craft}-2*{gale}
  outcomes:
    gutters: {text: The flame gutters. Spend 2 oil to light it again.}
    holds: {at_least: 8, text: The flame holds. Spend 1 oil.}
    blazes: {at_least: 13, text: The flame burns clean. Spend no oil.}

signal-a-ship:
  name: Signal a Ship
  kind: tower
  summary: Flash a warning to a ship that is heading for the rocks.
  cost: 1 hour
  inputs:
    craft: *craft
    weather:
      default: rain
      options: {clear: 3d8kh2, rain: 2d8, fog: 3d8kl2}
      help: Clear air adds a die and keeps the best two. Fog keeps the worst two.
    distance: {default: 9, min: 6, max: 14, help: The total that the ship can see.}
  dice: "{weather}+{craft}"
  outcomes:
    unseen: {text: The ship sails on towards the rocks.}
    seen: {at_least: "{distance}", text: The ship turns away.}
    answered: {at_least: "{distance}+5", text: "The ship turns, and sends a boat with 2 oil."}

rest:
  name: Rest
  kind: tower
  summary: Sleep by the stove, and win back 1 nerve.
  cost: 2 hours
  dice: none

row-out:
  name: Row Out
  kind: shore
  summary: Take the boat to a wreck. Roll a die for each point of nerve, and keep the highest.
  aliases: [rescue, boat]
  cost: 3 hours
  inputs:
    nerve: {default: 2, min: 1, max: 5, help: How much fear you can still bear.}
  dice: "{nerve}d8kh1"
  outcomes:
    swamped: {text: The boat is swamped. Lose 1 nerve.}
    one-saved: {at_least: 5, text: You bring one sailor back.}
    all-saved: {at_least: 8, text: You bring them all back.}

comb-the-beach:
  name: Comb the Beach
  kind: shore
  summary: Search the tide line for casks. The total is the oil that you find.
  cost: 2 hours
  dice: d4!-1
