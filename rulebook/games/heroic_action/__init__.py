"""Action: one exploding die less another, on a countdown of shots."""

from rulebook.authoring import CHAPTER_DIRECTORY, DATA_DIRECTORY, Game, GameCode, collect_rules


def _import_code() -> GameCode:
    from rulebook.games.heroic_action import actions
    from rulebook.games.heroic_action.action_effects import format_effect
    from rulebook.games.heroic_action.data import HeroicAction
    from rulebook.games.heroic_action.fight.rules import HeroicActionFightRules
    from rulebook.games.heroic_action.lookups import build_reference_tables
    from rulebook.games.heroic_action.matchups import plan_matchups

    return GameCode(
        collect_rules(actions),
        HeroicAction,
        HeroicActionFightRules,
        build_reference_tables,
        format_effect=format_effect,
        plan_matchups=plan_matchups,
    )


GAME = Game(
    "heroic-action",
    _import_code,
    DATA_DIRECTORY / "heroic-action",
    CHAPTER_DIRECTORY / "heroic-action",
    views="widgets.game_views.heroic_action",
    main_scenes=("rooftop",),
)
