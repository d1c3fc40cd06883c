"""A fight as an immutable value, with its cast, corrections and coaching."""
