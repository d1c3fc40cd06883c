surprise:
  name: Surprise
  text: Everybody rolls initiative here. We found no procedure for surprise, so ask your GM.
  aliases: [ambush, unaware]
death:
  name: Death and lasting wounds
  text: A fighter with no Hits is only knocked out. For the rest, see Damage on the game's wiki.
  aliases: [dying, killing, recovery, rest]
setbacks:
  name: What a Setback does
  text: The book says when one happens, and the GM decides what it is.
  aliases: [mishap, critical, fumble]
fortune:
  name: Fortune points, and Confident and Stymied rolls
  text: Every roll here is a standard one. See Mind and Actions on the game's wiki.
  aliases: [luck, reroll, hero points]
stunts:
  name: Stunts, aiming and assisting
  text: These are on the wiki's pages Stunt, Shoot and Standard Actions.
  aliases: [aim, assist, feint, taunt]
characters:
  name: Making a character
  text: Ours are samples with a few schticks. See Character Generation on the game's wiki.
  aliases: [character creation, experience, powers, magic]
