"""The fight moves, in modules that mirror those of `actions`."""
