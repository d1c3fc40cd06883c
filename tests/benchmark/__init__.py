"""The benchmark: `python -m tests.benchmark`. docs/performance.md gives its method."""
