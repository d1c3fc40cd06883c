"""Dice, attacks, costs and legality checks, shared by panels and fights."""
