tick:
  name: Tick
  forms: [ticks]
  basis: companion
  text: Half a second. Every action costs ticks, and you act again when the clock reaches your tick.
target-number:
  name: Target number
  forms: [TN]
  basis: companion
  text: The highest face that counts as a success. A better skill raises it.
requisite:
  name: Requisite
  forms: [requisites]
  basis: page
  text: The skill level that a maneuver expects. You lose a die for each level that you lack.
degree-of-failure:
  name: Degree of failure
  basis: companion
  text: How badly a roll with no successes went, found by taking the TN from its lowest face.
action-tick:
  name: Action tick
  forms: [priority]
  basis: companion
  text: >-
    The tick on which you next act. When the clock reaches it you have priority, and must do
    something, if only hold.
attribute:
  name: Attribute
  forms: [attributes]
  basis: companion
  text: >-
    A natural talent, such as Prowess, Focus or Awareness. It gives the number of dice in a roll.
prowess:
  name: Prowess
  basis: companion
  text: The attribute behind most physical rolls.
skill:
  name: Skill
  forms: [skills]
  basis: companion
  text: Something learned, such as Agility, Ranged or Unarmed. It sets the target number of a roll.
pool:
  name: Pool
  forms: [pools]
  basis: companion
  text: The dice of one roll. Bonuses add dice to it and penalties take dice away.
success:
  name: Success
  forms: [successes]
  basis: companion
  text: A die that shows the target number or less. The faces run from 0 to 9.
net-successes:
  name: Net successes
  forms: [net success]
  basis: page
  text: What is left of one side's successes once the other side's are taken off.
maneuver:
  name: Maneuver
  forms: [maneuvers]
  basis: page
  text: >-
    An action that expects some training. Anyone may try one, at a penalty if they lack its
    requisites.
reaction:
  name: Reaction
  forms: [reactions]
  basis: companion
  text: A move made in answer to somebody else's action, without waiting for your tick.
counterattack:
  name: Counterattack
  forms: [counterattacks]
  basis: ruling
  text: A reaction that stops an attack on a tie, and strikes back if it does better.
preempt:
  name: Preempt
  forms: [preempts, preemptive, preempting]
  basis: page
  text: To cut in ahead of another character's action, by having held your own.
speed:
  name: Speed
  not_in: [speed loader, speed loaders]
  basis: page
  text: >-
    The meters that a character walks in 6 ticks. Every other rate of movement is worked out from
    it.
gait:
  name: Gait
  forms: [gaits]
  basis: page
  text: A way of moving. The five are walking, running, crawling, swimming and climbing.
prone:
  name: Prone
  basis: page
  text: Lying on the ground. You can crawl, but must stand up to move in any other way.
encumbrance:
  name: Encumbrance
  basis: companion
  text: How loaded down you are, from none through light and medium to heavy.
damage-dice:
  name: Damage dice
  basis: companion
  text: >-
    Written like 4x1/1x3 @5, which is four dice worth 1 point and one worth 3, each scoring on 5 or
    less.
stun:
  name: Stun
  basis: page
  text: The kind of damage that unarmed attacks deal.
recoil:
  name: Recoil
  basis: page
  text: A number on an automatic weapon. A burst costs a multiple of it in ticks.
searching:
  name: Searching
  basis: page
  text: A burst that is spread out, to hit more often.
mdk:
  name: MDK
  basis: page
  text: >-
    A burst that is kept tight, to hit less often but harder. The page does not spell out the
    letters.
aoe:
  name: AoE
  basis: page
  text: Area of effect, such as the blast of a grenade.
special:
  name: Special
  basis: page
  text: >-
    A value that the page's tables leave to a description. Where we found none, the GM supplies it.
close-quarters:
  name: Close quarters
  forms: [close-quarters]
  basis: ruling
  text: Said of an unarmed attack that still works in a grapple or from the ground.
gm:
  name: GM
  basis: page
  text: The game master, who runs the scene and rules on whatever the rules leave open.
close-attack:
  name: Close attack
  forms: [close attacks]
  basis: ruling
  text: Any attack made within arm's reach, with or without a weapon.
blow:
  name: Blow
  forms: [blows]
  basis: ruling
  text: An unarmed attack that strikes rather than grabs, such as a punch, a kick or a headbutt.
hand-strike:
  name: Hand strike
  basis: ruling
  text: A blow made with the hand or the elbow.
grab:
  name: Grab
  basis: ruling
  text: A grapple, a takedown, a throw or either kind of hold.
