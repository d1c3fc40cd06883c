"""The stock games. Each is a package that exports `GAME` and imports no other game."""
