surprise:
  name: Surprise
  text: We found no rule for it. The GM decides who was noticed, and when to roll initiative.
  aliases: [surprised, surprise round, sneak attack]
dying:
  name: Dying and rest
  text: We give the HP at which you fall and die, but found no rule for bleeding or natural healing.
  aliases: [death, dead, bleeding out, recovery, injured, sleep]
armor:
  name: Armor and shields
  text: Use the AD and Toughness on your sheet. See the game’s Shield page for shields.
  aliases: [armour, shield, resistance, demolition]
characters:
  name: Classes, gems and spells
  text: See the game’s own pages for making a character, for powers, and for Will saves.
  aliases: [magic, will save, perks, races, character creation, level up]
attack-options:
  name: Disarm, Trip and area attacks
  text: See the game’s Attack rules.
  aliases: [explosion, grenade, knock down]
environment:
  name: Falls, darkness and suffocation
  text: See the game’s Environment and Detection pages. The GM sets any penalty.
  aliases: [falling damage, light, concealment, drowning, jump, swim, encumbered]
regiments:
  name: Large battles
  text: See the game’s Regiments page for shared wounds and fast rolling.
  aliases: [mass combat, mob, army]
