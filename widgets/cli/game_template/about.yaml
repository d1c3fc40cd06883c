version: 1
name: GAME_NAME
author: Your name
# The rest is optional.
tagline: Roll two dice, and see what it costs
blurb: Say here what the game is about. The cover shows it.
accent: "#8a3b12"
sheet: [stat]  # The inputs that My character fills in.
