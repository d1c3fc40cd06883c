attack-rules:
  name: Attack rules
  url: http://www.gempunks.com/mediawiki-1.26.0/index.php?title=Attack_rules&redirect=no
godpunks:
  name: Godpunks
  url: http://www.gempunks.com/mediawiki-1.26.0/index.php?title=Godpunks&printable=yes
round-and-actions:
  name: Round and actions
  url: http://www.gempunks.com/game/Round_and_Actions
statistics:
  name: Statistics
  url: http://www.gempunks.com/game/Statistics
status-effects:
  name: Status effects
  url: http://www.gempunks.com/game/Ridden
detection:
  name: Detection
  url: http://www.gempunks.com/game/Detection
unarmed:
  name: Unarmed
  url: http://www.gempunks.com/mediawiki-1.26.0/index.php?title=Unarmed&oldid=13741&diff=prev
throwing-knife:
  name: Throwing knife
  url: http://www.gempunks.com/mediawiki-1.26.0/index.php?title=Throwing_knife&diff=12976&oldid=8749
massive-axe:
  name: Massive axe
  url: http://www.gempunks.com/mediawiki-1.26.0/index.php?title=Massive_axe&diff=12944&oldid=5260
shortbow:
  name: Shortbow
  url: http://www.gempunks.com/mediawiki-1.44.2/index.php?diff=prev&oldid=14032&title=Shortbow
longbow:
  name: Longbow
  url: http://www.gempunks.com/mediawiki-1.26.0/index.php?title=Longbow&diff=12942&oldid=5131
assault-rifle:
  name: Assault rifle
  url: http://www.gempunks.com/mediawiki-1.44.2/index.php?diff=next&oldid=494&title=Assault_rifle
