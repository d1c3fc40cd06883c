"""The kind of room in which friends share one fight."""
