"""Each stock game's board, pictures, templates and styles."""
