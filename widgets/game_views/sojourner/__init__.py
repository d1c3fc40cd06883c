"""Sojourner's board and pictures."""
