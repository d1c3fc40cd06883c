"""Exercises that are generated from a seed, and whose answers the engine computes."""

from rulebook.teaching.exercises.exercise import Exercise
from rulebook.teaching.exercises.problem_set import (
    KINDS,
    MAX_EXERCISE_COUNT,
    Syllabus,
    generate_paper,
    generate_retry,
)

__all__ = [
    "KINDS",
    "MAX_EXERCISE_COUNT",
    "Exercise",
    "Syllabus",
    "generate_paper",
    "generate_retry",
]
