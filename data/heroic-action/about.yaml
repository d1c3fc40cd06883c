name: Action
place: 3
tagline: Count down the shots
blurb: >-
  Action-film fights on a countdown. Every move spends shots from your counter, so each dodge delays
  your next blow, and a moment of focus buys a show-stopping Limit Break.
author: Starfox
site: https://hastur.net/action/
page: Actions (Action)
accent: "#1d3f9c"
accent_on_dark: "#9db8ff"
kinds:
  round: Between rounds
  basic: Basic action
  reflex: Reflex action
  focus: Focus action
sheet: [skill, own_dodge, body, mind, reflexes, move]
cost_fact: shots
