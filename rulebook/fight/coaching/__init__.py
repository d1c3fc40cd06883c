"""Forecasts, play-outs and reviews, all computed by running a game's fight rules."""
