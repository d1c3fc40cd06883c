unarmed: {name: Unarmed, damage: -1, hands: 0, companion: unarmed}
knife: {name: Knife, damage: -1, companion: throwing-knife}
sword: {name: Sword, damage: 1, two_handed: 1, older_edition: true}
massive-axe: {name: Massive axe, damage: 2, two_handed: 1, heavy: true, companion: massive-axe}
shortbow: {name: Shortbow, damage: -1, hands: 2, ranges: [40, 120], companion: shortbow}
longbow: {name: Longbow, damage: 1, hands: 2, ranges: [60, 180], heavy: true, companion: longbow}
rifle: {name: Rifle, damage: 1, hands: 2, ranges: [60, 200, 1000], adds_muscle: false,
        companion: assault-rifle}
