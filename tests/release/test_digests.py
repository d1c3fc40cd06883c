"""Links store a digest for each game, so the digest of a house's changes must never change."""

import json
import shutil
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from rulebook.book.loading import StockBook
from rulebook.book.registry import Registry
from rulebook.catalogue.yaml_reader import YamlFile
from rulebook.house.loading import load_house
from rulebook.paths import DATA_DIRECTORY
from tests.release.f0336ef import HOUSE_FILES, load_book
from tests.release.summaries import summarize_reply
from widgets.views import router
from widgets.views.messages import OPEN, Request

FIXTURE = json.loads(
    (Path(__file__).parents[1] / "fixtures" / "game-digests-1.json").read_text("utf-8")
)


def get_house_digests(book):
    return {game_id: book.get_game_digest(game_id).house for game_id in book.games}


@pytest.mark.parametrize("house", FIXTURE["house_digests"])
def test_a_house_has_the_recorded_digests(house):
    assert get_house_digests(load_book(house)) == FIXTURE["house_digests"][house]


def test_a_house_digest_hashes_only_the_assignments_in_the_file():
    expected = sha256(b'[["actions/martial-kick/ticks", 5.0]]').hexdigest()[:6]
    assert load_book("house-martial-kick").get_game_digest("fatewalker").house == expected


@pytest.mark.parametrize("name", FIXTURE["links"])
def test_a_link_with_game_digests_opens_with_the_recorded_values(name):
    entry = FIXTURE["links"][name]
    reply = router.respond(load_book(entry["house"]), Request(state=entry["link"], press=OPEN))
    assert (summarize_reply(reply), reply.notices, reply.erased) == (entry["opened"], (), "")
    assert "have changed" not in reply.html


def test_an_edit_to_stock_data_changes_only_the_stock_digest_of_its_game(tmp_path):
    data_directory = shutil.copytree(DATA_DIRECTORY, tmp_path / "data")
    actions = data_directory / "fatewalker" / "actions.yaml"
    actions.write_text(actions.read_text("utf-8").replace("  name: ", "  name: New "), "utf-8")
    with (data_directory / "gempunks" / "actions.yaml").open("a", encoding="utf-8") as file:
        file.write("# A comment is not data.\n")
    stock = load_book("stock")
    games = [replace(g, data_directory=data_directory / g.id) for g in stock.registry.values()]
    edited = StockBook(Registry({game.id: game for game in games}))
    changed = [g for g in stock.games if edited.get_game_digest(g) != stock.get_game_digest(g)]
    assert changed == ["fatewalker"]
    assert edited.digest != stock.digest
    path = HOUSE_FILES["house-1"]
    file = YamlFile.parse(path, path.read_text("utf-8"), as_text=True)
    house_book = load_house(edited, file, is_validated=True)
    assert get_house_digests(house_book) == FIXTURE["house_digests"]["house-1"]
