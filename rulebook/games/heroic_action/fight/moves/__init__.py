"""The moves of a fight, grouped by the same topics as `actions`."""
