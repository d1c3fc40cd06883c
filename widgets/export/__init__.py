"""Exports the book as a static site. The rules run in the browser, on Pyodide."""
