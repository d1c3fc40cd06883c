"""Pools of dice and cards: their faces, the queries on them, and the odds of those queries."""
