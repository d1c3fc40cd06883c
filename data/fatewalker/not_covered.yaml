initiative:
  name: Initiative and surprise
  text: The GM sets each first tick; a later one stands for surprise. See the game's Dramatic Scenes.
  aliases: [ambush, surprised, who goes first]
wounds:
  name: Wounds, death and healing
  text: We found no health track. Agree on the harm at which each character gives up.
  aliases: [dying, dead, hit points, health, unconscious, recovery]
armour:
  name: Armour and shields
  text: The game's Armor page lists them, but we could not read how they work. The GM rules.
  aliases: [absorb, deflection, shield]
range:
  name: Range and light
  text: The GM takes dice from the roll.
  aliases: [long range, darkness, visibility]
armed-melee:
  name: Parries and weapon statistics
  text: See the game's Weapons, and later revisions of this page. Our weapons are samples.
  aliases: [parry, sword, knife, grenade]
characters:
  name: Making a character
  text: See the game's Lifepath Character Generation, and Skills.
  aliases: [character creation, traits, advancement, experience]
