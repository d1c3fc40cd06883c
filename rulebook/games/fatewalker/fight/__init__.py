"""Fatewalker's fight rules: a tick clock over the mechanics that the panels use."""
