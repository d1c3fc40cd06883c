"""Renders state as HTML. Independent of Jupyter and of the server."""
