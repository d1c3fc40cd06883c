wiki:
  name: The Action wiki
  url: "https://hastur.net/action/"
dice:
  name: Actions (a later version)
  url: "https://hastur.net/action/wiki//Actions_(Action)"
standard-actions:
  name: Standard Actions
  url: "https://hastur.net/action/w/index.php?direction=prev&oldid=17412&title=Standard_Actions_%28Action%29"
melee:
  name: Melee
  url: "https://hastur.net/action/w/index.php?oldid=14409&title=Melee_%28Action%29"
shoot:
  name: Shoot
  url: "https://hastur.net/action/w/index.php?oldid=16844&title=Shoot_%28Action%29"
active-dodge:
  name: Dodge
  url: "https://hastur.net/action/w/index.php?direction=prev&oldid=11491&title=Dodge_%28Action%29"
hits:
  name: Damage
  url: "http://hastur.net/wiki/Hit_(Action)"
toughness:
  name: Toughness
  url: "https://hastur.net/action/w/index.php?title=Toughness_(Action)&oldid=64731"
weapons:
  name: All Weapons
  url: "https://hastur.net/action/wiki/All_Weapons_(Action)"
armor:
  name: Armor
  url: "https://hastur.net/action/w/index.php?title=Armor_(Action)&oldid=75786"
boxcars:
  name: Actions (a version with boxcars)
  url: "https://hastur.net/action/w/index.php?direction=next&oldid=8709&title=Actions_%28Action%29"
imbue-animal:
  name: Imbue Animal
  url: "https://hastur.net/action/w/index.php?oldid=18855&title=Imbue_Animal_%28Action_Powers%29"
imbue-air:
  name: Imbue Air
  url: "https://hastur.net/action/w/index.php?title=Imbue_Air_(Action_Powers)&oldid=18517"
imbue-death:
  name: Imbue Death
  url: "https://hastur.net/action/w/index.php?diff=prev&oldid=20599&title=Imbue_Death_%28Action_Powers%29"
shoot-schticks:
  name: Shoot Schticks
  url: "https://hastur.net/action/w/index.php?title=Shoot_Schticks_(Action)&oldid=16865"
melee-schticks:
  name: Melee Schticks
  url: "https://hastur.net/action/w/index.php?title=Melee_Schticks_(Action)&diff=14540&oldid=14539"
weapon-abilities:
  name: Weapon Abilities
  url: "https://hastur.net/action/w/index.php?title=Weapon_Abilities_(Action)&oldid=18000"
imbue-order:
  name: Imbue Order
  url: "https://hastur.net/action/w/index.php?title=Imbue_Order_(Action_Powers)&diff=22825&oldid=22824"
dodge-flux:
  name: Dodge Flux
  url: "https://hastur.net/action/w/index.php?diff=next&oldid=21514&title=Dodge_Flux_%28Action_Powers%29"
imbue-life:
  name: Imbue Life
  url: "https://hastur.net/action/w/index.php?title=Imbue_Life_(Action_Powers)&diff=22676&oldid=22675"
imbue-order-2010:
  name: Imbue Order (2010)
  url: "https://hastur.net/action/w/index.php?title=Imbue_Order_(Action_Powers)&oldid=22827"
emote-gifts:
  name: Emote Gifts
  url: "https://hastur.net/action/w/index.php?diff=next&oldid=19319&title=Emote_Gifts_%28Action_Powers%29"
attribute-schticks:
  name: Attribute Schticks
  url: "https://hastur.net/action/wiki/Attribute_Schticks_(Action)"
