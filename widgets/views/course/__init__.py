"""A game's course of challenges."""
