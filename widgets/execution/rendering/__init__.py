"""Renders an executed notebook as HTML."""
