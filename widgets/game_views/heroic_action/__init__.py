"""Action's board and pictures."""
