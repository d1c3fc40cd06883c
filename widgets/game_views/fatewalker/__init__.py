"""Fatewalker's board and pictures."""
