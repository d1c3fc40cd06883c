"""A fight on a map, with two actions a turn and an interruptible agenda of tasks."""
