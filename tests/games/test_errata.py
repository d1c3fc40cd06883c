"""For each erratum of revision 3, a stored fight from before it and one from after it."""

import json
from importlib import import_module
from pathlib import Path

import pytest

import rulebook
from rulebook.book.links import FightLink, compute_result_digest, unpack_link
from rulebook.game.errata import Erratum

FIXTURE_DIRECTORY = Path(__file__).parents[1] / "fixtures"
STORED_FIGHTS = {
    revision: json.loads((FIXTURE_DIRECTORY / f"errata-revision-{revision}.json").read_bytes())
    for revision in (2, 3)
}


def replays_unchanged(stored, revision):
    link = FightLink.from_content({**unpack_link(stored["link"]), "revision": revision})
    fight, stop_reason = link.replay(rulebook.load())
    return (
        stop_reason is None
        and compute_result_digest(played.resolution for played in fight.log) == link.result
        and (fight.actor, fight.meters) == (stored["actor"], stored["meters"])
        and fight.rules.get_hidden_fighters(fight.state, "foes") == set(stored["unseen"])
    )


def test_each_erratum_is_listed_and_has_both_fixtures():
    names = set()
    for game in ("fatewalker", "gempunks", "sojourner"):
        errata = import_module(f"rulebook.games.{game}.fight.errata")
        for name, value in vars(errata).items():
            if isinstance(value, Erratum) and value.revision == 3:
                assert value in errata.ERRATA
                names.add(f"{game}/{name.lower()}")
    assert names == set(STORED_FIGHTS[2]) == set(STORED_FIGHTS[3])


@pytest.mark.parametrize("name", STORED_FIGHTS[3])
@pytest.mark.parametrize("revision", STORED_FIGHTS)
def test_stored_fight_replays_under_its_own_revision(revision, name):
    stored = STORED_FIGHTS[revision][name]
    assert unpack_link(stored["link"])["revision"] == revision
    assert replays_unchanged(stored, revision)


@pytest.mark.parametrize("name", STORED_FIGHTS[2])
def test_erratum_would_change_the_older_fight(name):
    assert not replays_unchanged(STORED_FIGHTS[2][name], 3)
