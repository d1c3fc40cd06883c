"""Measures, sweeps, samples, exercises and challenges. Independent of any game."""
