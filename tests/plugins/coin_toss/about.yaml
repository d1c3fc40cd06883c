name: Coin & Toss
place: 5
tagline: Heads or tails
blurb: Toss some coins, and hope for heads.
author: The test suite
site: https://example.org/coin-toss
page: Tossing
accent: "#334455"
accent_on_dark: "#aabbcc"
kinds: {move: Move}
