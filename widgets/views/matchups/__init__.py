"""The matchup grid, and the chart of effect against cost."""
