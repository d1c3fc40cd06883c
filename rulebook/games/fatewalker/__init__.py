"""Fatewalker: pools of ten-sided dice that roll low, on a clock of half-second ticks."""

from rulebook.authoring import CHAPTER_DIRECTORY, DATA_DIRECTORY, Game, GameCode, collect_rules


def _import_code() -> GameCode:
    from rulebook.games.fatewalker import actions
    from rulebook.games.fatewalker.action_effects import format_effect
    from rulebook.games.fatewalker.data import Fatewalker
    from rulebook.games.fatewalker.fight.rules import FatewalkerFightRules
    from rulebook.games.fatewalker.lookups import build_reference_tables
    from rulebook.games.fatewalker.matchups import plan_matchups

    return GameCode(
        collect_rules(actions),
        Fatewalker,
        FatewalkerFightRules,
        build_reference_tables,
        format_effect=format_effect,
        plan_matchups=plan_matchups,
    )


GAME = Game(
    "fatewalker",
    _import_code,
    DATA_DIRECTORY / "fatewalker",
    CHAPTER_DIRECTORY / "fatewalker",
    views="widgets.game_views.fatewalker",
    main_scenes=("high-noon", "brawl"),
)
