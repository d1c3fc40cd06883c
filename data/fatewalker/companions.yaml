core-mechanic:
  name: The Core Mechanic
  url: http://matrix.shadowland.cathartic.org/index.php?oldid=402&title=The_Core_Mechanic
dramatic-scenes:
  name: Dramatic Scenes
  url: http://matrix.shadowland.cathartic.org/index.php?oldid=436&printable=yes&title=Dramatic_Scenes
damage-dice:
  name: Dramatic Scenes, on damage
  url: http://matrix.shadowland.cathartic.org/index.php?diff=368&oldid=349&title=Dramatic_Scenes
later-revision:
  name: Actions and Maneuvers, a later revision
  url: http://matrix.shadowland.cathartic.org/index.php?diff=435&oldid=432&title=Actions_and_Maneuvers
