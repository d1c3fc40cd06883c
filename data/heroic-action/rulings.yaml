initiative:
  name: The initiative roll
  text: Initiative is Reflexes plus one die, which does not explode.
  reason: >-
    The page has initiative rolled but names no dice. A companion page ties it to Reflexes, and
    Feng Shui, the game that Action grew from, adds one plain die.
last-shots:
  name: The last shots of a round
  text: >-
    You may act on any shot down to 1, even if the action costs more than you have. Your counter
    stops at 0, shot 0 is not played, and no debt carries over.
  reason: The page lets you act for as long as you have shots, and mentions no debt.
ties:
  name: A tie that remains
  text: >-
    An ally run by the GM counts as an NPC. When both of the page's tests leave a tie, whoever is
    listed first acts first.
  reason: The page stops at Reflexes. A fixed order lets a fight be replayed.
waiting:
  name: Waiting
  text: On your shot you may do nothing, and drop your counter by 1.
  reason: The page has no way to wait. We borrow one from a variant on its discussion page.
dodge-timing:
  name: When the dodges fall
  text: An example of Initiative puts all your dodges between your first action and your second.
  reason: They must fall somewhere, and a fight shows what happens when they fall elsewhere.
no-shots:
  name: A reflex needs a shot
  text: >-
    With your counter at 0 you can take no reflex, finishing or focus action. Between rounds
    everybody's counter is at 0, so a Limit Break that knocks out there earns no finishing action.
  reason: >-
    The page offers a finishing action for every knock-out, but also makes it a reflex, which costs a
    shot. There would be nothing to pay with, and a later power is written as if this were the rule.
guard:
  name: Bonuses to Dodge
  text: >-
    A dodge or a Block is declared before the attack is rolled, and meets every attack on that shot.
    Of several bonuses to Dodge only the best counts. Block needs a melee weapon.
  reason: >-
    Companion pages give the size of each bonus and say that it lasts for the shot, but only Wily
    Stupor says how it combines. Block is listed as an ability of weapons.
reflex-order:
  name: Several reflexes at once
  text: >-
    Each character may answer an action once, in the order used for ties. An attacker who is knocked
    out by a reflex loses the attack.
  reason: The page gives no order, and it does put every reflex ahead of its trigger.
follow-up:
  name: Finishing and focusing
  text: >-
    A finishing or focus action follows your attack's roll and comes before you pay for the attack.
    You may take one of them for each attack, and none after a reflex.
  reason: >-
    Both need the roll's result, so they cannot come first as other reflexes do. The page makes a
    finishing action a reflex, which gives its cost and bars it from following another.
focus-cost:
  name: The cost of focusing
  text: The page gives a focus action no cost, so choose one.
  reason: >-
    Most later focus schticks are priced as reflexes. A few ways to focus take a basic action, and
    the page does list focus as a kind of its own.
  options:
    reflex: As much as a reflex
    basic: As much as a basic action
  default: reflex
  meanings:
    basic: The page gives a focus action no cost. Here it costs as much as a basic action.
keeping-focus:
  name: What breaks focus
  text: >-
    Focus outlasts damage and the end of a round. A knock-out, the end of the fight or a schtick that
    says so will break it. You cannot be focused twice over.
  reason: >-
    The page says that focus can be broken, but not by what. Eyes of the Tiger would be pointless if
    any damage did it.
limit-break:
  name: When a Limit Break happens
  text: Our copy of the page ends at this heading, and later versions disagree.
  reason: >-
    The version nearest in date makes it free and puts it between rounds, where no reflex can answer
    it; another adds that heroes go first. A later one allows it at any time, for all your shots.
  options:
    between-rounds: Between rounds, for no shots
    any-time: At any time, for all your remaining shots
  default: between-rounds
  meanings:
    any-time: A Limit Break may come at any time. During a round it takes all your remaining shots.
cutting-in:
  name: A Limit Break that cuts in
  text: >-
    If Limit Breaks are allowed at any time, one may answer a foe's declared attack in place of a
    reflex. The attack then goes ahead, unless its attacker or its target has been knocked out.
  reason: The later version does not say how its Limit Break meets an action that is under way.
between-rounds:
  name: The order between rounds
  text: Old stances lapse; then come Limit Breaks, new stances and initiative, in that order.
  reason: A stance is for the round ahead, and no page says which of the two comes first.
stances:
  name: Stances at once
  text: A stance lasts one round. The page does not say how many you may hold.
  reason: >-
    Razor Fangs forbids a second stance that boosts damage, which suggests that others combine. We
    count Crane Stance as such a boost. The page itself speaks of a stance in the singular.
  options:
    several: Several, with one damage boost
    one: Only one
  default: several
  meanings:
    one: A stance lasts one round, and you may hold only one.
damage:
  name: Which damage rules
  text: >-
    We use the latest of three versions throughout. A Damage Setback comes only from damage far
    above Toughness, and the GM decides what it does.
  reason: >-
    The versions do not mix. The latest also gives a Damage Setback for a critical success and, it
    seems, for losing the last Hit, but we found neither those rules nor the list of Setbacks.
modifier:
  name: The GM's modifier
  text: The GM may add to an attack skill, or take from it, for whatever the scene suggests.
  reason: We found no general table of modifiers.
guns:
  name: Guns
  text: >-
    A gun's damage value is Reflexes plus its add. Only whole steps of range give a penalty, and
    nobody has to reload.
  reason: >-
    Shoot is linked to Reflexes as Melee is to Body. We found no rule for a gun's damage value or for
    reloading.
closing-in:
  name: Closing in
  text: >-
    To strike in melee or to heal by touch, you first close in by up to your Move. A leap is made out
    of that movement. A shooter stands still. Places lie along one line, and nobody blocks the way.
  reason: >-
    A later version lets a basic action include your Move, but the page has no map. One line is
    enough to make distance matter.
getting-up:
  name: Getting back up
  text: >-
    Whoever knows Guts keeps their focus through a knock-out, unless they have had a Damage Setback.
    Healing gives back only Hits that were lost, and none to the paralyzed. A side loses when nobody
    on it can fight on.
  reason: Guts is a Limit Break that works at 0 Hits, so some focus must survive for it to spend.
left-out:
  name: What we leave out
  text: Every roll is a standard roll. There are no Confident or Stymied rolls, and no Fortune points.
  reason: The page uses none of them, and we could not find how the two special rolls are made.
