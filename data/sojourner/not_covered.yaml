death:
  name: Death and healing
  text: A creature is simply out once its Damage reaches its Vitality. See the game's Afflictions and Downtime Mode pages.
  aliases: [dying, killing, recovery, rest, blight, wounds]
surprise:
  name: Surprise and unit size
  text: A scene may let one side go first. The game's Tactical Mode page has these modify initiative, by numbers that we did not find.
  aliases: [unaware, preparation]
banes:
  name: What a bane does
  text: The book says when the GM may use one, and has no list of them.
  aliases: [mishap, fumble, critical failure]
statuses:
  name: What prone and other statuses do
  text: Here they do only what our page says. See the game's Status Effects page.
  aliases: [conditions, slowed, vulnerable, drowning]
equipment:
  name: Real weapons and armor
  text: Ours are samples. See the game's Weapons & Armor page.
  aliases: [equipment, shield, burden, encumbrance]
characters:
  name: Making a character
  text: Ancestry, class abilities, magic and Luck are on the game's Character pages.
  aliases: [ancestry, class, spells, magic, luck, fortune]
hover:
  name: Hover
  text: Our page names this instant for winged creatures, and gives no rule for it.
  aliases: [flying, flight]
