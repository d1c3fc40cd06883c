rope: {name: Rope, binds: true}
chain: {name: Chain, binds: true}
gem: {name: Gem}
