first-fight:
  name: Over the rooftops
  blurb: One kite each. Saw at once, or climb first and dive.
  cast:
    - {name: Swift, side: heroes}
    - {name: Magpie, side: foes}
festival:
  name: The festival final
  blurb: Two against two. The champion starts high, on a worn line.
  cast:
    - {name: Swift, side: heroes}
    - {name: Dragon, side: foes, skill: 4, height: 1, frays: 1}
    - {name: Lark, side: heroes}
    - {name: Magpie, side: foes, skill: 2}
own-table:
  name: Your own rooftop
  blurb: Enter the kites at your table.
  cast:
    - {name: Swift, side: heroes}
    - {name: Magpie, side: foes}
