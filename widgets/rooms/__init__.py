"""Rooms, the only state on a server. Host-only: an export does not include this package."""
