shot:
  name: Shot
  forms: [shots]
  basis: page
  text: One beat of a round. The GM counts shots downward, and actions are paid for in them.
shot-counter:
  name: Shot counter
  basis: page
  text: The shots that you have left this round. You act when the countdown reaches this number.
schtick:
  name: Schtick
  forms: [schticks]
  basis: page
  text: A special move that a character has learned, such as a stance or a signature attack.
trigger:
  name: Trigger
  basis: page
  text: The event that a reflex action answers. The reflex is resolved first.
focus:
  name: Focus
  forms: [focused]
  not_in: [Flux Focus]
  basis: page
  text: A peak of concentration. You keep it until you spend it on a Limit Break or it is broken.
npc:
  name: NPC
  forms: [NPCs]
  basis: page
  text: A non-player character, run by the GM. On a tied shot, NPCs act after player characters.
gm:
  name: GM
  basis: page
  text: The game master, who counts down the shots and plays everybody that the players do not.
exploding-die:
  name: Exploding die
  forms: [explodes, explode]
  basis: companion
  text: A die that is rolled again and added whenever it shows a 6, with no limit.
outcome:
  name: Outcome
  basis: companion
  text: Your total less the difficulty. At 0 or more you succeed, and a hit adds it to the damage.
boxcars:
  name: Boxcars
  basis: companion
  text: Both dice start with a 6. A success brings a windfall, and a failure brings a Setback.
snake-eyes:
  name: Snake eyes
  basis: companion
  text: Both dice show 1. It causes a mishap only if you rely on something unreliable.
setback:
  name: Setback
  forms: [Setbacks]
  basis: companion
  text: A turn for the worse in the story, chosen by the GM. A very heavy blow gives a Damage Setback.
damage-value:
  name: Damage value
  basis: companion
  text: What an attack deals before its Outcome is added. In melee it is Body plus the weapon's add.
toughness:
  name: Toughness
  forms: [soak, soaks, soaked]
  basis: companion
  text: Body plus armor. Damage below it is soaked and does no harm.
hits:
  name: Hits
  basis: companion
  text: How many harmful blows you can take. Each costs one Hit, and at 0 Hits you are knocked out.
minion:
  name: Minion
  forms: [minions]
  basis: companion
  text: An unnamed extra, who drops at the first harmful blow.
