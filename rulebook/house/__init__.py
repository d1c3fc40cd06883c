"""Loads house files, and marks what they change."""
