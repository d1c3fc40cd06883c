ground:
  name: Open ground
  symbol: "."
  help: Costs the usual movement.
cover:
  name: Cover
  symbol: "#"
  help: A table, a cart or a boulder. You cannot enter it, but you can crouch or hide beside it.
  cover: true
rough:
  name: Difficult terrain
  symbol: ":"
  help: Broken chairs or brambles, which cost more movement to enter.
  difficult: true
water:
  name: Water
  symbol: "~"
  help: You swim, which counts as difficult terrain.
  difficult: true
  water: true
ledge:
  name: Ledge
  symbol: "^"
  help: You climb up or down as through difficult terrain, or fall if you are pushed or jump off.
  height: 2
crag:
  name: Crag
  symbol: "A"
  help: A long climb, and so high that one Glide does not reach the ground.
  height: 5
spores:
  name: Spores
  symbol: "*"
  help: A Toxin. Resist it or take Stress as you enter, unless you hold your breath or Tumble through.
  toxin: {difficulty: 4, stress: 1, die: 6}
