"""Builds the book's pages and search results. Independent of the server."""
