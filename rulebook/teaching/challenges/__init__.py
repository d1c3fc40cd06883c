"""Challenges: small fight positions whose best answer is computed from the fight rules."""
