"""The fight view: the board, the story, the moves and the coach."""
