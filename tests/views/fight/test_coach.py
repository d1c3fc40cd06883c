import pytest
from bs4 import BeautifulSoup

import rulebook
from rulebook.book.links import FightLink
from rulebook.fight.coaching import coach as coaching
from tests.fight.coaching.positions import play_to_end
from tests.views.driver import ViewDriver
from widgets.views import router
from widgets.views.fight import coach, slices
from widgets.views.messages import Request
from widgets.views.story import build_story

BOOK = rulebook.load()


def open_view(fight):
    return ViewDriver(FightLink.from_fight(BOOK, fight, None))


def fetch_extra(panel, key):
    """Return a placeholder's final content, requested slice by slice as a browser does."""
    fields = panel.fields
    state = fields.pop("rb.state")
    while True:
        reply = router.respond(BOOK, Request(state=state, fields=fields, press=f"extra:{key}"))
        page = BeautifulSoup(reply.extras[key], "html.parser")
        if not (placeholder := page.select_one("[data-extra]")):
            return page
        key = placeholder["data-extra"]


def test_each_move_is_described_by_its_own_forecast_unless_that_is_turned_off():
    panel = open_view(BOOK.play("fatewalker/brawl"))
    panel.press("tab:All")
    slot = panel.page.select_one('.rb-move:has([data-press="expand:kick"]) [data-extra]')
    forecast = panel.value.forecast("kick")
    assert fetch_extra(panel, slot["data-extra"]).b.text == f"{forecast.success_chance:.0%}"
    assert fetch_extra(panel.press("expand:kick"), "picked-outcomes").p.text == forecast.text
    assert not panel.press(forecasts="no").page.select(".rb-play [data-extra]")


def test_a_hint_persists_after_a_redraw_and_can_be_played():
    panel = open_view(BOOK.play("fatewalker/brawl"))
    hint = panel.value.hint()
    assert hint.reason in panel.press("coach:hint").press().text
    assert panel.press("take-hint").value.log[0].move.id == hint.move.id


def test_a_time_sliced_play_out_equals_an_unsliced_one(monkeypatch):
    monkeypatch.setattr(coach, "PLAY_OUT_COUNT", 12)
    monkeypatch.setattr(slices, "TIME_SLICE_SECONDS", 0)
    panel = open_view(BOOK.play("fatewalker/high-noon")).press("coach:play-out")
    wins = panel.value.play_out(12, seed=1).wins
    rows = fetch_extra(panel, "play-out").select("tbody tr")
    assert [int(row.td.text) for row in rows] == [wins["heroes"], wins["foes"]]


def test_a_turning_point_is_compared_with_other_moves_and_replayed():
    fight = play_to_end("fatewalker/high-noon", 1)
    panel, start = open_view(fight).press("coach:review"), fight.review().turning_points[0].start
    assert fetch_extra(panel, "review").select(f'[data-press="replay:{start}"]')
    compared = fetch_extra(panel.press(f"coach:rivals:{start}"), f"rivals:{start}")
    assert compared.p.text.startswith(f"Move {start + 1} was {fight.log[start].actor}’s")
    rows = compared.select("tbody tr")
    assert rows[0].th.text == fight.log[start].label
    assert len(rows) > 1
    assert len(panel.press(f"replay:{start}").value.log) == start
    assert panel.reply.erased


@pytest.mark.parametrize("key", ["rivals:5", "play-out:x", "review:-1", "review:7", "what"])
def test_an_invalid_key_gets_an_error_message(key):
    assert "does not fit" in fetch_extra(open_view(BOOK.play("fatewalker/brawl")), key).text


@pytest.mark.parametrize("game", BOOK.games)
def test_the_story_tells_every_change_to_a_meter_and_who_caused_it(game):
    fight = play_to_end(f"{game}/first-fight", 1)
    completed_indices = [n for n, entry in enumerate(fight.log) if entry.resolution.pending is None]
    for index, line in zip(completed_indices, build_story(fight, revealed=True), strict=True):
        before, after = fight.rewound(index).meters, fight.rewound(index + 1).meters
        changed = {name for name in before if after.get(name, before[name]) != before[name]}
        assert {e.partition(":")[0] for e in line.effects if ", from " in e} == changed


def test_the_partner_waits_at_a_replayed_position_through_a_reload_and_a_play_out():
    fight = play_to_end("fatewalker/high-noon", 1)
    start = next(n for n, entry in enumerate(fight.log) if fight.side_of(entry.actor) == "foes")
    panel = open_view(fight).press(f"replay:{start}", reader="heroes")
    panel.press().press("coach:play-out").press("cancel")
    assert len(panel.value.log) == start
    assert len(panel.press("spar").value.log) > start


@pytest.mark.parametrize("game", BOOK.games)
def test_a_time_sliced_review_is_complete_and_forecasts_each_move_once(game, monkeypatch):
    fight = play_to_end(f"{game}/first-fight", 1)
    expected, compute_surplus, move_numbers = fight.review(), coaching._compute_surplus, []

    def record_call(rules, opening, log):
        move_numbers.append(len(log))
        return compute_surplus(rules, opening, log)

    monkeypatch.setattr(coaching, "_compute_surplus", record_call)
    monkeypatch.setattr(slices, "TIME_SLICE_SECONDS", 0)
    page = fetch_extra(open_view(fight).press("coach:review"), "review")
    assert expected.text.endswith(page.p.text)
    assert page.p.text.startswith("The heroes dealt")
    for item, point in zip(page.select("li"), expected.turning_points, strict=True):
        assert f"Move {point.start + 1}: {point.actor}’s {point.label}. {point.text}" in item.text
    assert move_numbers == [number for number, move in enumerate(fight.log, 1) if move.rolls]


def test_the_sliced_review_of_choices_equals_the_unsliced_one_and_precedes_the_luck():
    fight = BOOK.play("fatewalker/high-noon").apply("detailed-search")
    panel = ViewDriver(FightLink.from_fight(BOOK, fight, "heroes")).press("coach:review")
    keys = [slot["data-extra"] for slot in panel.page.select(".rb-coach [data-extra]")]
    assert keys == ["choices:0", "review"]
    [choice] = fight.review("heroes").choices
    assert choice.text in fetch_extra(panel, "choices:0").text


@pytest.mark.parametrize("key", ["choices:0:0:1", "choices:0:0:99:0:0"])
def test_a_choices_key_that_does_not_fit_the_fight_gets_a_message(key):
    assert "does not fit" in fetch_extra(open_view(BOOK.play("fatewalker/brawl")), key).text
