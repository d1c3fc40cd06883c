"""Reads the stored data recorded from release 0.1. Add fixture files, but edit none."""

import json
from pathlib import Path

FIXTURE_DIRECTORY = Path(__file__).parents[1] / "fixtures" / "release-0.1"


def read_entries(pattern):
    """Return the merged entries of every file that matches `pattern`."""
    files = (
        json.loads(path.read_text("utf-8")) for path in sorted(FIXTURE_DIRECTORY.glob(pattern))
    )
    return {name: entry for file in files for name, entry in file.items()}
