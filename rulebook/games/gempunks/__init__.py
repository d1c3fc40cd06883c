"""Gempunks: one six-sided die, two actions a turn, and moves borrowed from the turn to come."""

from rulebook.authoring import CHAPTER_DIRECTORY, DATA_DIRECTORY, Game, GameCode, collect_rules


def _import_code() -> GameCode:
    from rulebook.games.gempunks import actions
    from rulebook.games.gempunks.action_effects import format_effect
    from rulebook.games.gempunks.data import Gempunks
    from rulebook.games.gempunks.fight.rules import GempunksFightRules
    from rulebook.games.gempunks.lookups import build_reference_tables
    from rulebook.games.gempunks.matchups import plan_matchups

    return GameCode(
        collect_rules(actions),
        Gempunks,
        GempunksFightRules,
        build_reference_tables,
        format_effect=format_effect,
        plan_matchups=plan_matchups,
    )


GAME = Game(
    "gempunks",
    _import_code,
    DATA_DIRECTORY / "gempunks",
    CHAPTER_DIRECTORY / "gempunks",
    views="widgets.game_views.gempunks",
    main_scenes=("guarded-yard", "capture"),
)
