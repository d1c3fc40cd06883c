"""Dice, attacks, costs and legality, shared by panels and fights."""
