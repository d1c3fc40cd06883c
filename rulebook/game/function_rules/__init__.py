"""Reads, calls and solves a function rule: one with the signature `(table, bonus=2)`."""
