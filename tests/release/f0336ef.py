"""Loads the fixtures that were recorded by running commit f0336ef. Add files, but edit none.

- `links-<house>.json`: by name, a `link`, its form `fields`, and `summarize_reply` of the link with
  those fields (`restored`) and, where it differs, without them (`opened`).
- `result-codes.json`: by house, each code with its assignment, fingerprint, ticket and marks.
- `ambiguous-notation.json`: by name, links to dice notation that is now refused.
- `digests.json`: by house, `Book.digest`.
- `best-offers.json`: by game and challenge, the best offers under the stock rules.
- `browser-storage-<house>.json`: Chromium's `local_storage`, and the texts that each panel showed.
"""

import json
from functools import cache
from pathlib import Path

import rulebook

FIXTURE_DIRECTORY = Path(__file__).parents[1] / "fixtures" / "release-f0336ef"
HOUSE_FILES = {
    "stock": None,
    "house-1": FIXTURE_DIRECTORY.parent / "house-1.yaml",
    "house-martial-kick": FIXTURE_DIRECTORY / "house-martial-kick.yaml",
}


def read_fixture(name):
    return json.loads((FIXTURE_DIRECTORY / f"{name}.json").read_text("utf-8"))


@cache
def load_book(house):
    return rulebook.load(HOUSE_FILES[house], try_out=False)


LINKS = {house: read_fixture(f"links-{house}") for house in HOUSE_FILES}
