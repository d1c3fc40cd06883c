version: 1
name: Lantern Watch
author: the authors of The Running Rulebook
tagline: Keep the light burning until dawn
blurb: >-
  You keep a lighthouse through one bad night. Every roll spends an hour or two, and the oil never
  lasts as long as the dark.
accent: "#8a5a00"
kinds:
  tower: In the tower
  shore: On the shore
sheet: [nerve, craft]
