"""Gempunks' board and pictures."""
