"""Fights that are defined by a `Fighter` subclass."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

import rulebook
from rulebook.authoring import Move
from rulebook.book.links import FightLink
from rulebook.book.loading import StockBook
from rulebook.book.registry import Registry
from rulebook.teaching.balance import get_lab
from rulebook.teaching.challenges.challenge import get_challenges
from tests.views.driver import ViewDriver
from widgets.cli.main import main
from widgets.pages.contents import Contents
from widgets.views.fight.my_turn import MyTurnLink

CHECKOUT = Path(__file__).parents[2]
KITE_DUEL = CHECKOUT / "examples/games/kite-duel"
RULES = """\
from typing import Annotated
from rulebook.authoring import Fighter, Meter, move, rule

@rule
def roll_bonus(table):
    return int(table.choose_option("Bonus?", [0, 2]))

class Brawler(Fighter):
    armour: int = 4
    harm: Annotated[int, Meter("harm", weight=0.25, limit=4)] = 0
    dazed: Annotated[bool, Meter("dazed", weight=0.01)] = False
    _history: tuple[str, ...] = ()

    def is_defeated(self):
        return self.harm >= 4

    def start_turn(self):
        self.dazed = False

    @move(when=lambda self: self.harm > 0, reason="You are unhurt.")
    def rest(self, table):
        self.harm -= 1

    @move
    def shout(self, table, foes):
        for foe in foes:
            foe.dazed = True
        self._history += ("shout",)

    @move
    def punch(self, table, foe, heavy: bool = False):
        is_hit = table.roll("d6") >= foe.armour
        foe.harm += is_hit * (3 if heavy else 1)
        return is_hit

    @move
    def feint(self, table):
        self.harm += 2 - roll_bonus(table)
"""
CAST = """
  cast:
    - {name: Ada, side: heroes}
    - {name: <i>Bo, side: foes, armour: 6}
    - {name: Cy, side: foes, armour: 2}
"""
SCENES = "".join(f"{key}:\n  name: Yard\n  blurb: A yard.{CAST}" for key in ("yard", "own-table"))
CHALLENGES = """\
weak-spot:
  name: The weak spot
  topic: attacking
  misconception: A shout hurts.
  situation: Ada faces Cy.
  goal: {kind: hurt, fighter: Cy, before: Cy, text: Hurt Cy.}
  scene: yard
  cast: [{name: Ada, side: heroes}, {name: Cy, side: foes, armour: 2}]
  offers:
    punch: {move: punch, params: {target: Cy}, line: It hits on a 2.}
    rest: {move: end-turn, line: It does nothing.}
"""


@pytest.fixture
def book(write_game):
    return rulebook.load(games=[write_game(rules=RULES, scenes=SCENES, challenges=CHALLENGES)])


@pytest.fixture
def fight(book):
    return book.play("ember/yard")


def test_a_move_changes_copies_and_passes_the_turn(fight):
    after = fight.apply("punch", target="Cy", dice=[2])
    assert (after.meters["Cy"]["harm"], fight.meters["Cy"]["harm"]) == (1, 0)
    assert (after.actor, after.result.text) == ("<i>Bo", "Ada uses Punch on Cy: Success.")
    assert after.undo() == fight
    assert {o.id: o.closed for o in fight.options() if o.closed} == {"rest": "You are unhurt."}


def test_start_turn_applies_only_to_the_next_actor(fight):
    assert [meters["dazed"] for meters in fight.apply("shout").meters.values()] == [0, 0, 1]


def test_a_defeated_fighter_is_clamped_skipped_and_no_target(fight):
    fight = fight.apply("gm:set-harm", fighter="<i>Bo", value=3)
    after = fight.apply("punch", target="<i>Bo", heavy=True, dice=[6])
    assert after.meters["<i>Bo"] == {"harm": 4, "dazed": 0, "defeated": 1}
    assert after.actor == "Cy"
    assert list(after.apply("end-turn").params_for("punch", {})[0].options) == ["Cy"]
    assert after.apply("gm:set-harm", fighter="Cy", value=9).winner == "heroes"


def test_the_partner_selects_the_best_forecast(fight):
    assert fight.forecast("punch", target="Cy").changes["Cy"]["harm"][1] == Fraction(5, 6)
    assert fight.spar() == fight.hint().move == Move("punch", {"target": "Cy", "heavy": True})
    assert "83% to hurt Cy" in fight.hint().reason


def test_a_choice_belongs_to_the_actor_and_its_hint_uses_forecasts(fight):
    assert fight.forecast("feint").changes["Ada"]["harm"] == {2: 1}
    pending = fight.apply("feint")
    assert (pending.actor, pending.spar()) == ("Ada", Move("0"))
    assert pending.hint().move == pending.spar(level="hard") == Move("2")


def test_corrections_keep_the_order_of_turns(fight):
    second_turn = fight.apply("end-turn")
    assert second_turn.apply("gm:remove", fighter="<i>Bo").actor == "Cy"
    assert second_turn.apply("gm:set-harm", fighter="<i>Bo", value=4).actor == "Cy"
    added = second_turn.apply("gm:add", name="Di", side="heroes")
    assert added.apply("gm:remove", fighter="Ada").actor == "<i>Bo"


def test_it_reviews_plays_out_and_solves_a_challenge(book, fight):
    review = fight.apply("punch", target="Cy", dice=[2]).review()
    assert review.luck["heroes"]["harm"] == Fraction(1, 6)
    assert sum(fight.play_out(20, seed=1).wins[side] for side in ("heroes", "foes")) == 20
    (challenge,) = get_challenges(book, "ember").values()
    assert not challenge.error


def test_the_default_board_selects_a_target(book, fight):
    view = ViewDriver(FightLink.from_fight(book, fight, "heroes"), book)
    assert "<i>Bo , of the foes. Harm 0/4" in view.text
    assert {"spot:<i>Bo", "spot:Cy"} <= set(view.press("pick:punch").presses)
    view.press("spot:Cy").press("play")
    assert view.value.log[0].move.params["target"] == "Cy"
    assert not view.press("undo").value.log


def test_the_editor_offers_the_games_fields_without_sample_characters(book, fight):
    view = ViewDriver(FightLink.from_fight(book, fight, "heroes"), book).press("edit")
    assert "Stranger" in view.text
    assert not {"fighter.defeated", "fighter.place"} & view.fields.keys()
    view.press(fighter__harm="2").press(fighter__name="Zoë").press(fighter__armour="6")
    fighter = view.value.rules.get_fighters(view.value.state)[0]
    assert (fighter.name, fighter.harm, fighter.armour) == ("Zoë", 2, 6)


def test_my_turn_lists_the_moves(book):
    assert "pick:punch" in ViewDriver(MyTurnLink.from_game(book, "ember"), book).presses


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("foe.dazed = True", "foe.dazzed = True", "assigns to dazzed, which is not a field"),
        ("self.harm > 0", "self.hurt > 0", r"rules.py, line 20: AttributeError"),
        ("armour: int = 4", "armour: int", "line 8: In Brawler, the field armour needs"),
        ("def is_defeated", "def is_down", "line 8: Brawler must define is_defeated"),
        ("def rest(self, table)", "def rest(self)", r"def rest\(self, table, ...\)"),
        ("return is_hit", "return 3", "The move punch returned 3"),
        ("(3 if heavy else 1)", "0.5", "The meter harm must be a whole number"),
        ('+= ("shout",)', '= ["shout"]', "_history must be hashable"),
    ],
)
def test_check_reports_a_fault(write_game, capsys, old, new, expected):
    assert main(["check", str(write_game(rules=RULES.replace(old, new), scenes=SCENES))]) == 2
    assert re.search(expected, capsys.readouterr().err)


def test_the_template_and_the_documented_fight_have_no_faults(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "brawl", "--fight"]) == main(["check", "brawl"]) == 0
    page = (CHECKOUT / "docs" / "own-game.md").read_text("utf-8")
    files = re.findall(r"```\w+\n# (brawl/\S+)\n(.*?)```", page, re.DOTALL)
    for path, text in files:
        Path(path).write_text(text, "utf-8")
    assert (len(files), main(["check", "brawl"])) == (2, 0)
    assert capsys.readouterr().out.count("Brawl: no faults") == 2


def test_the_example_is_short_and_has_no_faults():
    assert sum(len(path.read_text().splitlines()) for path in KITE_DUEL.glob("*.py")) <= 300
    assert main(["check", str(KITE_DUEL)]) == 0


def test_the_sparring_partner_uses_every_move_of_the_example():
    fight = rulebook.load(games=[KITE_DUEL]).play("kite-duel/first-fight")
    assert fight.play_out(20, seed=1).move_counts.keys() >= {"saw", "dive", "ride-the-wind"}


def test_the_example_draws_without_replacement():
    fight = rulebook.load(games=[KITE_DUEL]).play("kite-duel/first-fight")
    pending = fight.apply("ride-the-wind", dice="gust")
    assert pending.forecast("draw").changes["Swift"]["frays"][1] == Fraction(2, 9)
    assert pending.apply("draw", dice="breeze").meters["Swift"]["height"] == 3


def test_the_balance_lab_changes_the_numbers_of_the_cast(book):
    lab = get_lab(book, "ember/yard")
    assert lab.default_entry_id == "scenes/yard"
    changes = lab.read_changes({"scenes/yard/cast/0/armour": 5, "scenes/yard/cast/2/armour": 3})
    game = lab.build_fight(changes, with_dry_run=True).game
    cast = [game.read_character(member) for member in game.data.scenes["yard"].cast]
    armour_values = {fighter.name: fighter.to_values()["armour"] for fighter in cast}
    assert armour_values == {"Ada": 5, "<i>Bo": 6, "Cy": 3}


def test_a_site_of_one_game_has_the_balance_lab_only_with_a_scene(book, write_game):
    def list_addresses(game):
        contents = Contents(StockBook(Registry({game.id: game})))
        return [chapter.address for chapter in contents.list_chapters()]

    assert "teaching/balance" in list_addresses(book.registry["ember"])
    data_only_game = rulebook.load(games=[write_game("plain")]).registry["plain"]
    assert "teaching/balance" not in list_addresses(data_only_game)


def test_a_move_succeeds_as_it_returns_or_as_its_meters_change(fight):
    assert fight.forecast("punch", target="Cy").success_chance == Fraction(5, 6)
    assert fight.forecast("shout").success_chance is None
    duel = rulebook.load(games=[KITE_DUEL]).play("kite-duel/first-fight")
    saw = duel.forecast("saw")
    unharmed = min(chances.get(0, 0) for chances in saw.changes["Magpie"].values())
    assert saw.success_chance == 1 - unharmed
