discern:
  name: Discern
  lowest: 15
  roll: basic
  effect: Notice something that matters about the place. Once in a scene.
quick-rally:
  name: Quick Rally
  lowest: 17
  roll: basic
  amount: 1
  spaces: 1
  effect: Lose {amount} Stress, and move up to {spaces} space without provoking instants.
banter:
  name: Banter
  lowest: 18
  roll: basic
  effect: One Influence action costs only a maneuver, until your next turn ends.
assist:
  name: Assist
  lowest: 19
  roll: basic
  amount: 1
  effect: An ally gets +{amount} edge for any one roll, until their next turn ends.
critical-success:
  name: Critical Success
  lowest: 20
  roll: basic
  amount: 2
  effect: >-
    A failure succeeds, though the GM may use a bane. A success earns {amount} other boons, or
    something extraordinary.
assail:
  name: Assail
  lowest: 15
  roll: attack
  only_on: failure
  amount: 1
  effect: Though the Attack fails, its target takes {amount} Stress.
skirmish:
  name: Skirmish
  lowest: 17
  roll: attack
  amount: 1
  spaces: 1
  effect: The target takes {amount} Stress (Taxing), or else moves {spaces} space where you say.
muddle:
  name: Muddle
  lowest: 16
  roll: influence
  only_on: success
  effect: After a success, strike one of the target's choices from the list.
mass-influence:
  name: Mass Influence
  lowest: 18
  roll: influence
  amount: 2
  effect: The same roll also reaches up to {amount} more creatures in range.
counterattack:
  name: Counterattack
  lowest: 19
  roll: defend
  effect: Answer the attacker with a basic Attack action, if one can reach.
center:
  name: Center
  lowest: 19
  roll: focus
  amount: 1
  rounds: 12
  effect: Your Focus rolls have +{amount} edge for the next {rounds} rounds.
immunize:
  name: Immunize
  lowest: 19
  roll: resist
  amount: 2
  effect: For a day you Resist this same toxin with +{amount} edge.
soft-landing:
  name: Soft Landing
  lowest: 18
  roll: fall
  effect: Turn half your result from Damage into Stress. With no Damage left, you stay on your feet.
