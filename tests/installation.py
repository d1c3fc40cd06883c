"""Installs the book and the example games outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
EXAMPLE_GAMES = sorted(path.parent for path in CHECKOUT.glob("examples/games/*/about.yaml"))
PIP = [sys.executable, "-m", "pip", "--quiet"]


def build_wheel(directory):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", directory, CHECKOUT], check=True)
    return next(directory.glob("*.whl"))


def install_book(source, directory):
    """Install `source` in `directory`, and return the options of a process that uses it."""
    target = directory / "installed"
    subprocess.run([*PIP, "install", "--no-deps", "--target", target, source], check=True)
    return {"cwd": directory, "env": {**os.environ, "PYTHONPATH": str(target)}}


def copy_example_games(directory):
    """Copy the example games into `directory`, and return their `--game` flags."""
    return [f"--game={shutil.copytree(game, directory / game.name)}" for game in EXAMPLE_GAMES]


def install_example_games(target):
    """Write what pip would install for a distribution with an entry point for each game."""
    (metadata := target / "example_games-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: example-games\nVersion: 1\n")
    lines = ["[rulebook.games]"]
    for game in EXAMPLE_GAMES:
        package = shutil.copytree(game, target / game.name.replace("-", "_"))
        lines.append(f"{game.name} = {package.name}")
    (metadata / "entry_points.txt").write_text("\n".join(lines))
