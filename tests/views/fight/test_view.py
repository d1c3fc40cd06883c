import pytest

import rulebook
from rulebook.book.links import FightLink, LoggedMove
from tests.views.driver import ViewDriver

BOOK = rulebook.load()

pytestmark = pytest.mark.parametrize("scene", BOOK.scenes())


def open_view(scene, reader=None):
    return ViewDriver(FightLink.from_fight(BOOK, BOOK.play(scene), reader))


def play_partner_move(panel):
    """Play the sparring partner's choice of move through the panel."""
    if "spar" in panel.presses:
        return panel.press("spar")
    move = panel.value.spar()
    panel.press(f"pick:{move.id}")
    if "play" in panel.presses:
        raw_values = {name: str(value) for name, value in move.params.items()}
        raw_values |= {name: list(v) for name, v in move.params.items() if isinstance(v, tuple)}
        panel.press("play", **{f"param__{name}": text for name, text in raw_values.items()})
    return panel


@pytest.mark.slow
def test_the_partner_plays_the_foes_and_the_link_replays(scene):
    panel = open_view(scene, "heroes")
    for _ in range(12):
        if panel.value.over:
            break
        play_partner_move(panel)
        assert not panel.page.select(".rb-notice")
        assert panel.value.side_of(panel.value.actor) != "foes"
    assert panel.reply.link.replay(BOOK) == (panel.value, None)


def test_undo_goes_back_to_before_the_readers_move(scene):
    panel = open_view(scene, "heroes").press("spar")
    before = panel.value
    assert play_partner_move(panel).value != before
    assert panel.press("undo").value == before


def test_real_dice_are_asked_for_and_used(scene):
    panel = open_view(scene).press(own="yes")
    while "dice.typed" not in panel.fields:
        play_partner_move(panel)
    assert panel.page.select_one(".rb-picked .rb-title").text.startswith(f"{panel.value.actor}: ")
    assert not panel.page.select(".rb-error")
    assert panel.press("faces", dice__typed="many").page.select_one(".rb-error").text == (
        "A face must be a whole number; got 'many'."
    )
    panel.press(dice__typed="")
    move_count = len(panel.value.log)
    assert len(panel.press("chance").value.log) == move_count + 1
    assert panel.value.result.dice


@pytest.mark.slow
def test_characters_can_be_edited_and_added_and_their_names_stay_text(scene):
    panel = open_view(scene).press("edit")
    fighter_count = len(panel.value.cast)
    panel.press(fighter__name="<b>Zoë</b>")
    if "add:foes" in panel.presses:
        fighter_count += 1
        panel.press("add:foes")
    assert "<b>Zoë" not in panel.reply.html
    fighters = panel.press("cancel").value.rules.get_fighters(panel.value.state)
    assert (fighters[0].name, len(fighters)) == ("<b>Zoë</b>", fighter_count)
    for _ in range(5):
        if not panel.value.over:
            assert "<b>Zoë" not in play_partner_move(panel).reply.html


def test_a_link_opens_at_its_last_legal_move_and_lists_the_rest(scene):
    link = play_partner_move(open_view(scene)).reply.link
    illegal = LoggedMove(id="somersault", params={}, rolls=())
    panel = ViewDriver(link.model_copy(update={"moves": (*link.moves, illegal)}))
    assert len(panel.value.log) == 1
    assert "do not allow the next move. Not played: 1 move, Somersault" in panel.text
