version: 1
name: Kite Duel
author: the authors of The Running Rulebook
tagline: Cut their line before the wind cuts yours
blurb: >-
  Fighting kites circle over the rooftops. Climb for height, spend it on a dive, and fray the other
  side's lines until they snap.
accent: "#0f6674"
sheet: [skill]
