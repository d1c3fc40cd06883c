"""Plots of the distributions of numeric facts: a histogram of one, or curves of several."""
