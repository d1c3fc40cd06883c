from fractions import Fraction

import rulebook
from tests.views.driver import ViewDriver
from widgets.views.matchups.view import MatchupsLink

RULES = """
from rulebook.authoring import (
    MatchupAttack, MatchupDefence, MatchupGroup, MatchupMeasure, MatchupPlan
)

def plan_matchups(data, attacker, foe):
    attacks = [MatchupAttack(data.actions["defy-danger"], {})]
    defences = [MatchupDefence("none", "None", {}), MatchupDefence("curse", "Curse", {"stat": -1})]
    chance = MatchupMeasure("Chance of success", lambda odds: odds.outcomes["success"])
    return MatchupPlan([MatchupGroup("Moves", attacks, defences)], chance)
"""


def test_a_rules_file_may_plan_matchups(write_game):
    book = rulebook.load(games=[write_game(rules=RULES)])
    driver = ViewDriver(MatchupsLink(book=book.get_digest("ember"), game="ember"), book)
    assert driver.value == {
        ("ember/defy-danger", "ember/none"): Fraction(10, 36),
        ("ember/defy-danger", "ember/curse"): Fraction(3, 36),
    }
    assert "1 action" in driver.text
