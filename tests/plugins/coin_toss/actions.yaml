toss:
  name: Toss for it
  kind: move
  summary: You win if any coin shows heads.
