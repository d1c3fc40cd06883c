"""The planner of each action in a fight, grouped as in `actions/`."""
