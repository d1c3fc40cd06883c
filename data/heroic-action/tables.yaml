reach: 1
wait_shots: 1
setback_over_soak: 10
roles:
  hero: {name: Hero, hits: 3, by_body: true}
  villain: {name: Villain, hits: 3, by_body: true}
  henchman: {name: Henchman, hits: 3}
  minion: {name: Minion, hits: 1, named: false}
weapons:
  unarmed: {name: Bare hands, add: 0}
  dagger: {name: Dagger, add: 2}
  club: {name: Club, add: 4}
  short-sword: {name: Short sword, add: 4}
  greatsword: {name: Greatsword, add: 5}
  battle-axe: {name: Battle axe, add: 6}
  dueling-pistol: {name: Dueling pistol, add: 4, range: {step: 10, most: 150}}
  cavalry-pistol: {name: Cavalry pistol, add: 5, range: {step: 5, most: 75}}
armor:
  none: {name: No armor, add: 0}
  mail-shirt: {name: Mail shirt, add: 1}
  undercover-vest: {name: Undercover vest, add: 2}
  breastplate: {name: Breastplate, add: 3}
  full-plate: {name: Full plate, add: 5}
