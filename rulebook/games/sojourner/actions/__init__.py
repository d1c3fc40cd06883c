"""The rules that panels run, by topic."""
