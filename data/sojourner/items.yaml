dagger: {name: Dagger, kind: light}
sword: {name: Sword, kind: flex}
club: {name: Club, kind: heavy}
stool: {name: Stool, kind: heavy}
spear: {name: Spear, kind: flex, hands: 2, reach: 2}
great-axe: {name: Great axe, kind: heavy, hands: 2}
bow: {name: Bow, kind: ranged, hands: 2, increment: 4}
crossbow: {name: Crossbow, kind: ranged, hands: 2, increment: 5, reloads: true}
throwing-knife: {name: Throwing knife, kind: thrown, increment: 2}
tankard: {name: Tankard, kind: thrown, increment: 2}
lantern: {name: Lantern}
