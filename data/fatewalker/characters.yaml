# All ours. A skill that is left out is 3, and an attribute 4.
rosa:
  {name: Rosa, prowess: 5, agility: 4, ranged: 4, observe: 3, unarmed: 2, strength: 2,
   weapon: revolver}
slade:
  {name: Slade, side: foes, prowess: 5, agility: 3, ranged: 4, observe: 2, unarmed: 2,
   weapon: revolver}
mei:
  {name: Mei, prowess: 6, awareness: 5, agility: 5, unarmed: 5, observe: 4, strength: 2, ranged: 1,
   speed: 6, limit: 10}
bruno:
  {name: Bruno, prowess: 5, focus: 5, unarmed: 4, strength: 4, agility: 2, stamina: 4, ranged: 1,
   speed: 4, limit: 10}
knuckles:
  {name: Knuckles, side: foes, prowess: 6, unarmed: 4, strength: 4, agility: 2, observe: 2,
   ranged: 1, limit: 10}
dutch:
  {name: Dutch, side: foes, prowess: 5, melee: 4, unarmed: 2, agility: 3, observe: 2, ranged: 1,
   weapon: club, limit: 10}
vega:
  {name: Vega, prowess: 5, ranged: 6, observe: 4, agility: 3, unarmed: 2, weapon: carbine,
   encumbrance: light}
ace:
  {name: Ace, side: foes, prowess: 5, awareness: 7, ranged: 5, agility: 6, unarmed: 1,
   weapon: two-pistols}
wren:
  {name: Wren, side: foes, prowess: 5, ranged: 4, agility: 4, observe: 4, unarmed: 1, weapon: bow}
tao:
  {name: Tao, prowess: 6, focus: 6, unarmed: 6, agility: 4, observe: 4, physick: 3, ranged: 0,
   speed: 6}
kit:
  {name: Kit, prowess: 6, unarmed: 4, agility: 3, observe: 2, strength: 2, stamina: 1, limit: 18}
moss:
  {name: Moss, side: foes, prowess: 6, unarmed: 4, agility: 3, observe: 2, strength: 2, stamina: 1,
   limit: 18}
