"""Endless practice, progress on the cover, and the challenges that teachers share."""
