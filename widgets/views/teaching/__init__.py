"""The teaching tools. Each is a view with its own link model, and supports any action."""
