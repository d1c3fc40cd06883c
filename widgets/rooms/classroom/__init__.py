"""The kind of room in which a class follows the teacher's projector, and answers on phones."""
