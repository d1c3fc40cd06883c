"""Dice notation: its tokens, its parser, its limits and its parsed form."""
