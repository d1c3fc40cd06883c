skills:
  name: Skills
  url: https://www.elementalyarn.com/sojourner-rpg/skills
tactical-mode:
  name: Tactical Mode
  url: https://www.elementalyarn.com/sojourner-rpg/gameplay/tactical-mode
