"""Generates a paper: a list of exercises that is determined by a seed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import cycle
from typing import Self

from rulebook.book.book import Book
from rulebook.checkpoints import mark_long_running
from rulebook.engine.notation.tokens import looks_like_dice
from rulebook.errors import InputError, RefusedError, look_up
from rulebook.game.estimated_odds import find_estimate
from rulebook.game.example_rules import EXAMPLE_GAME_ID
from rulebook.game.loaded_game import Setup
from rulebook.teaching.budget import Budget
from rulebook.teaching.exercises import from_actions, from_fights, ordering
from rulebook.teaching.exercises.exercise import Exercise, StableRandom
from rulebook.teaching.exercises.situations import Topic

KINDS: Mapping[str, str] = {
    "dice": "What happens?",
    "likelier": "Which is likelier?",
    "legal": "Is it legal?",
    "next": "Who acts next?",
    "number": "Type the number",
    "order": "Put these in order",
}
MAX_EXERCISE_COUNT = 12
_MAX_ATTEMPT_COUNT = 8
_ATTEMPTS_PER_SETUP = 4


@dataclass(frozen=True)
class Syllabus:
    """The setups and scenes that a paper may ask about.

    `untaught` holds the ids of the actions that no question may mention.
    """

    book: Book
    setups: tuple[Setup, ...]
    scenes: tuple[str, ...]
    untaught: frozenset[str] = frozenset()

    @classmethod
    def from_subjects(cls, book: Book, subjects: Iterable[str]) -> Self:
        """Each subject is an action, a scene, or a game (all its actions and main scenes)."""
        ids_by_subject: dict[str, tuple[list[str], list[str]]] = {
            **{
                g: ([a.id for a in book.actions(g)], _list_main_scenes(book, g)) for g in book.games
            },
            **{scene: ([], [scene]) for scene in book.scenes()},
            **{action.id: ([action.id], []) for action in book.actions()},
        }
        matches = [
            ([book.action(subject).id], [])
            if looks_like_dice(str(subject))
            or str(subject).partition("/")[0] in (book.function_rule_game_id, EXAMPLE_GAME_ID)
            else look_up("action, scene or game", subject, ids_by_subject)
            for subject in subjects
        ]
        if not matches:
            raise InputError("subjects", "Name at least one action, scene or game to ask about.")
        actions = dict.fromkeys(action for actions, _ in matches for action in actions)
        scenes = dict.fromkeys(scene for _, scenes in matches for scene in scenes)
        return cls(book, tuple(book.set_up(action, {}) for action in actions), tuple(scenes))

    def to_strict(self) -> Self:
        """Return a copy in which the other actions of the listed actions' games are `untaught`."""
        taught = {setup.action.id for setup in self.setups}
        games = {setup.game for setup in self.setups}
        all_actions = {action.id for game in games for action in game.data.actions.values()}
        return replace(self, untaught=frozenset(all_actions - taught))

    def create_topic(self, setup: Setup) -> Topic:
        prefix = f"{setup.action.game}/"
        return Topic(setup, frozenset(action.removeprefix(prefix) for action in self.untaught))

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of exercise that its subjects support."""
        needs = {"next": self.scenes, "legal": self.setups or self.scenes}
        return tuple(kind for kind in KINDS if needs.get(kind, self.setups))


def _list_main_scenes(book: Book, game_id: str) -> list[str]:
    """Return the ids of the game's `main_scenes` and of the scenes that a house adds to it."""
    main_ids = {
        *(f"{game_id}/{key}" for key in book.registry[game_id].main_scenes),
        *book.games[game_id].list_additions(),
    }
    return [scene for scene in book.scenes(game_id) if scene in main_ids]


@lru_cache(maxsize=128)
def generate_paper(
    syllabus: Syllabus, kinds: tuple[str, ...], length: int, seed: int
) -> tuple[Exercise, ...]:
    """Generate `length` exercises, cycling through `kinds`; fewer if the subjects run out."""
    mark_long_running()
    rng = StableRandom(str(seed))
    shuffled_setups = rng.shuffle_items(syllabus.setups)
    # A function rule has time limits of its own, so its first solution precedes the budget.
    for setup in shuffled_setups[:length]:
        find_estimate(setup)
    budget, paper = Budget(), list[Exercise]()
    # Cycling distributes the questions evenly over the subjects.
    setups, scenes = cycle(shuffled_setups), cycle(rng.shuffle_items(syllabus.scenes))
    # Extra attempts are a separate pass, so that they do not change a seed's first questions.
    for attempt_count in (
        _MAX_ATTEMPT_COUNT,
        _MAX_ATTEMPT_COUNT + _ATTEMPTS_PER_SETUP * len(syllabus.setups),
    ):
        kind_queue = [kind for kind in kinds if kind in syllabus.kinds]
        while kind_queue and len(paper) < length:
            kind = kind_queue.pop(0)
            for _ in range(attempt_count):
                budget.check_deadline("Ask for fewer exercises, or make the action smaller.")
                exercise = _build_exercise(kind, syllabus, setups, scenes, rng)
                if exercise and exercise not in paper:
                    paper.append(exercise)
                    kind_queue.append(kind)
                    break
    if not paper:
        raise RefusedError("No exercise of the chosen kinds can be made on this. Try other kinds.")
    return tuple(paper)


def generate_retry(
    syllabus: Syllabus, missed: Exercise, seen: tuple[Exercise, ...], seed: str
) -> Exercise | None:
    """Return an exercise not in `seen` with the kind and subject of `missed`, or `None`."""
    mark_long_running()
    scene = missed.fight.scene_id if missed.fight else ""
    candidates = (
        _build_for_subject(syllabus, missed.kind, missed.about, scene, f"{seed}/{n}")
        for n in range(_MAX_ATTEMPT_COUNT)
    )
    return next((exercise for exercise in candidates if exercise and exercise not in seen), None)


@lru_cache(maxsize=256)
def _build_for_subject(
    syllabus: Syllabus, kind: str, action: str, scene: str, seed: str
) -> Exercise | None:
    setups = (
        tuple(setup for setup in syllabus.setups if setup.action.id == action) or syllabus.setups
    )
    narrowed = replace(syllabus, setups=setups) if scene else replace(syllabus, scenes=())
    return _build_exercise(kind, narrowed, cycle(setups), cycle([scene]), StableRandom(seed))


def _build_exercise(
    kind: str, syllabus: Syllabus, setups: Iterator[Setup], scenes: Iterator[str], rng: StableRandom
) -> Exercise | None:
    uses_fight = kind == "legal" and syllabus.scenes and (not syllabus.setups or rng.pick_bool())
    if kind == "next" or uses_fight:
        opening = syllabus.book.play(next(scenes))
        if kind == "next":
            return from_fights.build_next_actor_exercise(opening, rng)
        return from_fights.build_legality_exercise(
            opening, rng, {s.action.id for s in syllabus.setups}, syllabus.untaught
        )
    setup = next(setups)
    by_cost = kind == "order" and rng.pick_bool()
    if by_cost and (exercise := ordering.build_cost_order_exercise(setup, syllabus.setups, rng)):
        return exercise
    builder = {
        "dice": from_actions.build_dice_exercise,
        "likelier": from_actions.build_likelier_exercise,
        "legal": from_actions.build_legality_exercise,
        "number": from_actions.build_number_exercise,
        "order": ordering.build_chance_order_exercise,
    }[kind]
    return builder(syllabus.create_topic(setup), rng)
