"""The book: its games, chapters, links and search."""
