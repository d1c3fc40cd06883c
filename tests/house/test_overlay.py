"""What a house file does to the book."""

from fractions import Fraction

import pytest

import rulebook

SPRINT = {"prowess": 4, "agility": 3, "speed": 5, "dice": [0, 3, 7, 9]}


def test_the_committed_file_still_opens(friday):
    assert friday.house.name == "Friday table"
    assert friday.additions() == ["fatewalker/haymaker", "heroic-action/kitchen"]
    assert friday.get_game("gempunks").read_character({"character": "zoe"}).name == "Zoë"


def test_a_changed_number_reaches_the_rule_and_leaves_the_stock_book_alone(friday):
    assert friday.roll("fatewalker/sprint", **SPRINT).facts["meters"] == (5 + 2) * 3
    assert rulebook.roll("fatewalker/sprint", **SPRINT).facts["meters"] == (5 + 2) * 2


def test_a_changed_table_reaches_the_odds(friday):
    only_a_ten_hits = {"accuracy": 0, "avoid_defense": 10}
    odds = friday.odds("gempunks/heavy-attack", **only_a_ten_hits)
    assert abs(odds.facts["hit"][True] - Fraction(1, 6)) <= odds.cutoff
    assert True not in rulebook.odds("gempunks/heavy-attack", **only_a_ten_hits).facts["hit"]


def test_a_chosen_ruling_is_the_default_and_can_still_be_switched(friday):
    def get_margin_odds(book, **rulings):
        return book.odds("sojourner/strike", edge=2, rulings=rulings).facts["margin"]

    assert (
        get_margin_odds(friday)
        == get_margin_odds(rulebook, edge="flat")
        != get_margin_odds(rulebook)
    )
    assert get_margin_odds(friday, edge="dice") == get_margin_odds(rulebook)


def test_a_new_action_starts_as_a_copy(friday):
    haymaker, kick = friday.action("fatewalker/haymaker"), friday.action("fatewalker/kick")
    assert (haymaker.ticks, haymaker.roll, haymaker.aliases) == (9, kick.roll, ())
    assert dict(haymaker.requisites) == {"unarmed": 1}
    assert friday.search("haymaker")[0].id == haymaker.id
    with pytest.raises(rulebook.UnknownNameError):
        rulebook.action(haymaker.id)


def test_a_copy_takes_the_house_version_wherever_that_is_written(house):
    book = house("gempunks: {weapons: {dirk: {like: knife}, knife: {damage: 4}}}")
    assert book.get_game("gempunks").data.weapons["dirk"].damage == 4


def test_a_new_action_is_a_move_in_a_fight(friday):
    fight = friday.play("fatewalker/brawl", seed=1)
    while "fatewalker/kick" not in (offered := [option.action for option in fight.options()]):
        fight = fight.apply(fight.spar())
    assert "fatewalker/haymaker" in offered


def test_a_new_scene_plays_to_its_end(friday):
    fight = friday.play("heroic-action/kitchen", seed=3)
    assert (fight.cast[0].name, fight.cast[0].weapon) == ("The cook", "frying-pan")
    while not fight.over:
        fight = fight.apply(fight.spar())


def test_a_value_equal_to_the_stock_value_is_no_change(house):
    rulebook.play("fatewalker/high-noon").options()  # What a fight caches is no change either.
    book = house("fatewalker: {actions: {sprint: {multiplier: 2}}}\ngempunks:")
    assert book.digest == rulebook.load().digest
    assert book.action("fatewalker/sprint").name == "Sprint"


def test_an_edited_file_is_read_again(house):
    books = [house(f"gempunks: {{characters: {{ann: {{hp: {hp}}}}}}}") for hp in (3, 4)]
    assert books[0].digest != books[1].digest


def test_the_active_book_ignores_later_edits_to_its_file(house, write):
    book = house("gempunks: {characters: {ann: {hp: 3}}}")
    with rulebook.api.activate_book(book):
        write("not: [valid")
        assert rulebook.load().digest == book.digest
    assert rulebook.load().house is None


@pytest.mark.parametrize("more", [0, 1, 8700])
def test_a_game_takes_300_entries_and_no_more(house, refusal, more):
    rows = "".join(f"\n    w{n}: {{{'add: 3' * (not more)}}}" for n in range(300 + more))
    content = f"heroic-action:\n  weapons:{rows}"
    if more:
        assert refusal(content).endswith("A house adds or changes at most 300 entries of a game.")
    else:
        assert "w299" in house(content).get_game("heroic-action").data.tables.weapons


def test_a_house_can_point_a_companion_page_at_its_own_copy(house, refusal):
    stock = rulebook.load().get_game("sojourner").data.companions
    step = next(s for s in rulebook.roll("sojourner/wrestle", seed=1).steps if s.companion)
    book = house(
        f"sojourner: {{companions: {{{step.companion}: {{url: 'https://wiki.test/a#1'}}}}}}"
    )
    page = book.get_game("sojourner").data.companions[step.companion]
    assert (page.url, page.name) == (
        "https://wiki.test/a#1",
        f"{stock[step.companion].name} (house)",
    )
    assert step in book.roll("sojourner/wrestle", seed=1).steps
    assert "url" in refusal("sojourner: {companions: {wiki: {name: W, url: 'javascript:x'}}}")


def test_a_house_adds_a_challenge_that_the_engine_solves(house):
    """At Agility 5, of these dice the 0, 1 and 5 succeed."""
    book = house("""
        fatewalker:
          challenges:
            Count them:
              topic: rolling
              misconception: A die must be under the target number.
              situation: Rosa makes a Quick Draw.
              goal: {kind: fact, fact: successes, text: "How many succeed?"}
              scene: High noon
              cast: [{character: rosa, at: 4, prowess: 4, agility: 5}, {character: slade, at: 16}]
              reveal: [{id: quick-draw, dice: [0, 1, 5, 6]}]
              offers: {two: {answer: 2}, three: {answer: 3}}
    """)
    challenges = rulebook.challenges("fatewalker", book=book).values()
    *_, challenge = (each for each in challenges if each.entry.part == 1)
    assert challenge.entry.name == "Count them (house)"
    assert challenge.chances() == {"two": 0, "three": 1}
