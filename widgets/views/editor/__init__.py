"""The scene editor, which a fight, a room and My turn share."""
