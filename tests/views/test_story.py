import pytest

from tests.fight.coaching.positions import play_to_end
from tests.games.sojourner.support import build_foe, build_hero, start_brawl
from widgets.views.story import build_story


@pytest.mark.parametrize(
    ("game", "final_condition"), [("gempunks", "down"), ("sojourner", "defeated")]
)
def test_the_final_hit_is_narrated_without_the_capped_meter(game, final_condition):
    lines = build_story(play_to_end(f"{game}/first-fight", 1), revealed=True)
    *earlier, last = (effect for line in lines for effect in line.effects if ", from " in effect)
    assert final_condition in last
    assert "(now" not in last
    assert any("(now" in effect for effect in earlier)


def get_story_text(fight, revealed, reader):
    lines = build_story(fight, revealed, reader=reader)
    texts = [text for line in lines for text in (line.text, *line.effects)]
    texts += [step.text for line in lines for step in line.result.steps]
    return " ".join(texts + [roll.label for line in lines for roll in line.result.rolls])


def test_the_story_omits_a_hidden_foe_for_the_other_side():
    fight = start_brawl(build_hero(), build_foe(), build_foe("e3", "Yan", hidden=True))
    while len(fight.log) < 6:
        fight = fight.apply("end-turn")
    assert "Yan" not in get_story_text(fight, False, "heroes")
    assert "Yan" in get_story_text(fight, True, "heroes")
    assert "Yan" in get_story_text(fight, False, "foes")
