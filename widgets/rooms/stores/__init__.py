"""The stores of rooms: SQLite and Redis."""
