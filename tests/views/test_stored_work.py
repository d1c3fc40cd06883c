"""Which rules apply to a link that was created under a house other than the site's."""

import pytest

import rulebook
from rulebook.book.links import FightLink, RollLink, unpack_link
from tests.release.f0336ef import LINKS, load_book
from tests.release.summaries import summarize_reply
from tests.views.driver import ViewDriver
from widgets.views import router
from widgets.views.fight.my_turn import MyTurnLink
from widgets.views.messages import OPEN, ORIGINAL_REPLACED, Request
from widgets.views.teaching.paper_link import ClassLink
from widgets.views.teaching.sample import SampleLink

STOCK = rulebook.load()
STOCK_NOTICE = "begun under the book’s own rules"
SPRINT = "fatewalker/sprint"
KICK = "fatewalker/kick"


@pytest.fixture(scope="module")
def load_house(tmp_path_factory):
    def load(text):
        path = tmp_path_factory.mktemp("house") / "table.yaml"
        path.write_text(f"version: 1\n{text}\n", "utf-8")
        return rulebook.load(path, try_out=False)

    return load


@pytest.fixture(scope="module")
def quick_kicks():
    return load_book("house-martial-kick")


@pytest.fixture(scope="module")
def friday():
    """Among other changes, Sprint's multiplier is 3 and the ruling `hit` is `net-one`."""
    return load_book("house-1")


def play_kicks(book):
    fight = book.play("fatewalker/first-fight", seed=3)
    while len(fight.log) < 12 and not fight.over:
        can_kick = any(o.id == "martial-kick" and not o.closed for o in fight.options())
        fight = fight.apply("martial-kick" if can_kick else fight.spar())
    return FightLink.from_fight(book, fight, "heroes")


def create_sample(book, action=SPRINT, seed=1):
    link = SampleLink(book=book.digest, action=action, inputs={}, rulings={}, seed=seed)
    driver = ViewDriver(link, book).press("roll:100")
    while continuation := driver.page.select_one("[data-continue]"):
        driver.press(continuation["data-continue"])
    return driver


def test_a_stock_fight_continues_under_stock_rules_until_it_restarts(quick_kicks):
    link = play_kicks(STOCK)
    assert link.is_reproduced_by(quick_kicks) is False
    driver = ViewDriver(link, quick_kicks)
    for _ in range(2):
        assert driver.reply.link == link
        assert STOCK_NOTICE in driver.text
        assert not driver.reply.erased
        driver.press()
    assert driver.press("undo").press("take-hint").value.game is STOCK.get_game("fatewalker")
    assert driver.reply.link.moves[:5] == link.moves[:5]
    driver.press("restart")
    assert driver.value.game is quick_kicks.get_game("fatewalker")
    assert (driver.reply.erased, driver.reply.notices) == ("The fight started again.", ())


@pytest.mark.parametrize("press", ["restart", "replay:0"])
def test_a_restarted_fight_takes_the_rulings_of_the_house(friday, press):
    driver = ViewDriver(play_kicks(STOCK), friday)
    assert driver.value.rulings["hit"] == "two-and-ahead"
    driver.press(press)
    assert driver.value.rulings["hit"] == "net-one"
    assert driver.press().value.rulings["hit"] == "net-one"


def test_a_fight_from_the_editor_follows_the_house(quick_kicks):
    link = play_kicks(STOCK)
    driver = ViewDriver(link, quick_kicks).press("edit")
    assert driver.reply.link == link
    assert driver.press("restart").value.game is quick_kicks.get_game("fatewalker")


def test_a_restored_form_without_work_follows_the_house(friday):
    driver = ViewDriver(RollLink.create(STOCK, STOCK.set_up(KICK, {})))
    assert driver.fields["ruling.hit"] == "two-and-ahead"
    driver.book = friday
    assert driver.press().reply.link.rulings["hit"] == "net-one"


def test_a_stock_roll_keeps_its_result_until_the_next_roll(friday):
    setup = STOCK.set_up(SPRINT, {"speed": 5})
    result = STOCK.roll(SPRINT, speed=5, dice=[0, 3, 7, 9])
    driver = ViewDriver(RollLink.create(STOCK, setup, result), friday)
    assert driver.value.facts["meters"] == 14
    assert STOCK_NOTICE in driver.text
    assert "Sprint (house)" in driver.press("roll").text
    assert not driver.reply.notices
    assert "was put aside" in driver.reply.erased


def test_a_teaching_tool_opened_from_stock_work_follows_the_house(friday):
    driver = ViewDriver(RollLink.create(STOCK, STOCK.set_up(KICK, {}))).press("roll")
    driver.book = friday
    assert driver.press("teach:sample").reply.link.rulings["hit"] == "net-one"


@pytest.mark.parametrize("game", STOCK.games)
def test_my_turn_without_work_follows_the_house(friday, game):
    assert ViewDriver(MyTurnLink.from_game(STOCK, game), friday).value.game is friday.get_game(game)


@pytest.mark.parametrize("name", LINKS["stock"])
def test_stock_work_of_the_first_release_is_unchanged_under_a_house(friday, name):
    entry = LINKS["stock"][name]
    reply = router.respond(friday, Request(state=entry["link"], fields=entry["fields"]))
    assert not reply.erased
    if unpack_link(entry["link"])["kind"] in ("roll", "fight", "my-turn", "sample", "course"):
        assert summarize_reply(reply) == entry["restored"]


@pytest.mark.parametrize("press", [OPEN, "", "undo", "take-hint"])
def test_a_fight_whose_house_is_gone_is_truncated_and_reported_as_erased(quick_kicks, press):
    link = play_kicks(quick_kicks)
    replayed, refusal = link.replay(STOCK)
    assert refusal
    reply = router.respond(STOCK, Request(state=link.pack(), press=press))
    assert reply.link.moves == link.moves[: len(replayed.log)]
    assert reply.erased == ORIGINAL_REPLACED
    assert "this book has none" in reply.notices[0]
    assert not router.respond(quick_kicks, Request(state=link.pack(), press=OPEN)).erased


@pytest.mark.parametrize("press", [OPEN, "", "spar"])
@pytest.mark.parametrize("reader", ["heroes", "foes"])
def test_the_partner_does_not_move_when_a_truncated_fight_opens(quick_kicks, reader, press):
    link = play_kicks(quick_kicks).model_copy(update={"reader": reader})
    reply = router.respond(STOCK, Request(state=link.pack(), press=press))
    assert len(reply.link.moves) == len(link.replay(STOCK)[0].log)


def test_a_truncated_fight_names_its_cause_and_labels_its_unplayed_moves(quick_kicks):
    notices = " ".join(ViewDriver(play_kicks(quick_kicks), STOCK).reply.notices)
    assert "The rest needs the house file that it was played under." in notices
    assert "Martial Kick" in notices
    assert not any(text in notices for text in ("martial-kick", "must be", "link"))


def test_class_results_have_no_house_notice(friday):
    assert not ViewDriver(ClassLink(book=STOCK.digest), friday).reply.notices
    assert not ViewDriver(ClassLink(book=friday.digest), STOCK).reply.notices


def test_a_roll_whose_house_is_gone_is_reported_as_erased(friday):
    result = friday.roll(SPRINT, speed=5, dice=[0, 3, 7, 9])
    driver = ViewDriver(RollLink.create(friday, friday.set_up(SPRINT, {"speed": 5}), result), STOCK)
    assert driver.reply.erased == ORIGINAL_REPLACED
    assert not driver.press().reply.erased


def test_a_house_change_to_another_game_does_not_affect_a_link(load_house, quick_kicks):
    link = play_kicks(quick_kicks)
    extended = load_house(
        "fatewalker: {actions: {martial-kick: {ticks: 5}}}\ngempunks: {tables: {six_counts_as: 10}}"
    )
    reply = ViewDriver(link, extended).reply
    assert (reply.link, reply.notices, reply.erased) == (link, (), "")
    other_game = FightLink.from_fight(STOCK, STOCK.play("sojourner/first-fight"), "heroes")
    assert ViewDriver(other_game, extended).reply.notices == ()


def test_a_first_release_fight_that_its_house_did_not_affect_continues_under_stock(quick_kicks):
    link = play_kicks(STOCK).model_copy(update={"book": "fa392b65+123456"})
    reply = ViewDriver(link, quick_kicks).reply
    assert (reply.link.moves, reply.link.result, reply.erased) == (link.moves, link.result, "")


def test_a_stock_sample_continues_under_stock_rules_until_it_is_cleared(friday):
    driver = ViewDriver(create_sample(STOCK).reply.link, friday)
    assert driver.press("roll:1").value.rolls == 101
    assert STOCK_NOTICE in driver.text
    assert "Sprint (house)" in driver.press("clear").text
    assert driver.reply.erased == "The count of 101 rolls was cleared."


def test_a_sample_continues_after_data_changes_that_leave_its_odds_alone(quick_kicks):
    link = create_sample(quick_kicks).reply.link
    for changes in ({}, {"book": "fatewalker:000000"}, {"inputs": {}}):
        driver = ViewDriver(link.model_copy(update=changes), STOCK)
        assert (driver.value, driver.reply.erased) == (link.sample, "")
        assert driver.press("roll:1").value.rolls == 101


@pytest.mark.parametrize("changes", [{}, {"book": "fa392b65+123456", "odds_digest": ""}])
def test_a_sample_whose_odds_changed_is_shown_and_is_not_extended(friday, changes):
    link = create_sample(friday).reply.link.model_copy(update=changes)
    driver = ViewDriver(link, STOCK)
    assert driver.press("more:10").value == link.sample
    assert "have changed since these 100 rolls" in driver.text
    for value, count in link.sample.counts["meters"].items():
        assert f"{value} {count} time" in driver.text
    assert driver.press("roll:1").value.rolls == 1
    assert driver.reply.erased == "The count of 100 rolls was cleared."


def test_a_cleared_sample_does_not_reuse_its_seed():
    driver = create_sample(STOCK, seed=1)
    assert driver.value.seed == 1
    seeds = {driver.press("clear").press("roll:1").value.seed for _ in range(3)}
    assert len(seeds - {1}) == 3
