saw:
  name: Saw
  summary: Cross lines and pull. Roll a d6 for each point of skill, and each 5 or 6 frays their line.
  cost: 1 turn
  outcomes:
    slip: {text: The lines slide apart.}
    fray: {text: Their line frays.}
dive:
  name: Dive
  summary: Spend all your height for two extra dice a point. Each 4 or more frays their line, unless three 1s tangle yours.
  cost: 1 turn
  outcomes:
    tangle: {text: Your own line frays.}
    slip: {text: The lines slide apart.}
    fray: {text: Their line frays.}
ride-the-wind:
  name: Ride the Wind
  summary: Draw a wind card for height, then hold or draw another. A squall loses what you drew and frays your line.
  cost: 1 turn
  outcomes:
    squall: {text: A squall throws your kite down.}
    climb: {text: Your kite climbs.}
