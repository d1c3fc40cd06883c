import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

import rulebook
from widgets.cli.main import main
from widgets.cli.simulate import Simulation, simulate_scene

SCENE = "fatewalker/high-noon"


@pytest.mark.slow
@pytest.mark.parametrize("worker_count", [1, 3])
def test_a_seed_gives_the_counts_of_play_out_on_any_number_of_cores(worker_count):
    play_out = simulate_scene(Simulation(SCENE, (), 45, 7), rulebook.load(), worker_count)
    assert play_out == rulebook.play(SCENE).play_out(45, seed=7)


@pytest.mark.slow
def test_compare_gives_the_counts_of_compare_rules(tmp_path, capsys):
    house = tmp_path / "table.yaml"
    house.write_text("version: 1\nfatewalker:\n  characters:\n    slade: {ranged: 6}\n")
    expected = rulebook.compare_rules(SCENE, house, fight_count=10, seed=3, level="hard")
    command = ["simulate", SCENE, "--times", "10", "--seed", "3", "--level", "hard", "--compare"]
    assert main([*command, str(house), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["before"]["move_counts"] == expected.before.move_counts
    assert printed["after"]["move_counts"] == expected.after.move_counts
    assert printed["differences"]["foes"] == expected.get_difference("foes")._asdict()
    assert main([*command, "--house", str(house)]) == 0
    text = capsys.readouterr().out
    assert "Before: the book’s own rules. After: the house rules of This table." in text
    assert f"{expected.before.moves:.1f} moves before and {expected.after.moves:.1f} after" in text
    assert "the same rules" not in text
    assert main(["simulate", "gempunks/capture", "--times", "1", "--compare", str(house)]) == 0
    assert "the same rules" in capsys.readouterr().out


def test_the_command_prints_counts_and_intervals(capsys):
    assert main(["simulate", SCENE, "--times", "20", "--seed", "1", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert sum(printed["wins"].values()) == 20
    low, high = printed["intervals"]["heroes"]
    assert low < printed["wins"]["heroes"] / 20 < high


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["high-noon"], "Did you mean 'fatewalker/high-noon'"),
        ([SCENE, "--times", "0"], "times"),
        ([SCENE, "--level", "best"], "easy, normal or hard"),
        ([SCENE, "--compare"], "needs a house file"),
    ],
)
def test_the_command_refuses_with_the_cause(arguments, cause, capsys):
    assert main(["simulate", *arguments]) == 2
    assert cause in capsys.readouterr().err


@pytest.fixture
def simulation():
    """A long simulation in its own process group, as a shell starts it."""
    if sys.platform != "linux":
        pytest.skip("relies on the process tree of the forkserver start method")
    with subprocess.Popen(
        [sys.executable, "-m", "widgets", "simulate", SCENE, "--times", "1000000"],
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        yield process
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def wait_for_descendants(process, count):
    """Return the descendants in start order: resource tracker, fork server, then workers."""
    while len(descendants := psutil.Process(process.pid).children(recursive=True)) < count:
        assert process.poll() is None
        time.sleep(0.01)
    return descendants


@pytest.mark.slow
def test_a_killed_worker_ends_the_command_with_one_message(simulation):
    wait_for_descendants(simulation, 2 + os.process_cpu_count())[-1].kill()
    [message] = simulation.communicate(timeout=60)[1].splitlines()
    assert message.startswith("rulebook: A worker process was killed")
    assert simulation.returncode == 2


@pytest.mark.slow
@pytest.mark.parametrize("descendant_count", [2, 3])
def test_ctrl_c_during_startup_gives_one_message(simulation, descendant_count):
    wait_for_descendants(simulation, descendant_count)
    os.killpg(simulation.pid, signal.SIGINT)
    assert simulation.communicate(timeout=60)[1] == "rulebook: interrupted\n"
    assert simulation.returncode == 130


@pytest.mark.slow
def test_workers_exit_when_the_command_is_killed(simulation):
    wait_for_descendants(simulation, 3)
    simulation.kill()
    simulation.communicate(timeout=60)  # Returns once every descendant has closed stderr.
    assert simulation.returncode == -signal.SIGKILL
