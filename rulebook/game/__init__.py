"""A game's definition, the loaded game, and the interfaces that its rules implement."""
