"""Reads YAML into validated data."""
