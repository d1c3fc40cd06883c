"""Sojourner: opposed skill dice, with a d20 that earns boons."""

from rulebook.authoring import CHAPTER_DIRECTORY, DATA_DIRECTORY, Game, GameCode, collect_rules


def _import_code() -> GameCode:
    from rulebook.games.sojourner import actions
    from rulebook.games.sojourner.action_effects import format_effect
    from rulebook.games.sojourner.data import Sojourner
    from rulebook.games.sojourner.fight.rules import SojournerFightRules
    from rulebook.games.sojourner.lookups import build_reference_tables
    from rulebook.games.sojourner.matchups import plan_matchups

    return GameCode(
        collect_rules(actions),
        Sojourner,
        SojournerFightRules,
        build_reference_tables,
        format_effect=format_effect,
        plan_matchups=plan_matchups,
    )


GAME = Game(
    "sojourner",
    _import_code,
    DATA_DIRECTORY / "sojourner",
    CHAPTER_DIRECTORY / "sojourner",
    views="widgets.game_views.sojourner",
    main_scenes=("tavern-brawl", "ambush"),
)
