"""Action's fight rules, state, moves and sparring partner."""
