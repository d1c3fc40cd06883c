exhaust:
  name: Exhaust
  amount: 1
  effect: They take {amount} Stress. This is Taxing.
be-obvious:
  name: Be Obvious
  amount: 2
  effect: They name their next action, and take {amount} Stress if they use another.
unveil:
  name: Unveil
  amount: 2
  effect: >-
    They give away a weakness or a special ability. With none left, the next Attack on them has
    +{amount} edge, if it comes by the end of the speaker's next turn.
fumble:
  name: Fumble
  effect: They drop an item or fall prone.
expose:
  name: Expose
  amount: 2
  effect: The next Attack on them has +{amount} edge, if it comes by the end of the speaker's next turn.
blunder:
  name: Blunder
  amount: 2
  effect: >-
    The next Defend against their Attack has +{amount} edge, if it comes by the end of the speaker's
    next turn.
flee:
  name: Flee
  effect: Their next maneuver takes them as far from the speaker as is safe.
relax:
  name: Relax
  effect: Their next action is a Rally.
disarm:
  name: Disarm
  amount: 2
  effect: >-
    They drop or sheathe a weapon. Or else the next Attack on them has +{amount} edge, if it comes by
    the end of the speaker's next turn.
rile:
  name: Rile
  amount: 2
  effect: >-
    Their next maneuver brings them as near the speaker as is safe. If they are adjacent already, the
    next Defend against them has +{amount} edge, until the speaker's next turn ends.
thrash:
  name: Thrash
  amount: 1
  effect: Their next action is an Attack on the speaker, who defends with +{amount} edge.
