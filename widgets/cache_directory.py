"""Locates the directory for cached files, all of which can be regenerated."""

import os
from pathlib import Path

from platformdirs import user_cache_path

CACHE_ENV_VAR = "RULEBOOK_CACHE"
"""The environment variable that overrides the cache directory."""


def get_cache_directory() -> Path:
    return Path(
        os.environ.get(CACHE_ENV_VAR) or user_cache_path("running-rulebook", appauthor=False)
    )
