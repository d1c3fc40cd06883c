"""Dice, inputs, and the tables that roll or solve a rule. Independent of any game."""
