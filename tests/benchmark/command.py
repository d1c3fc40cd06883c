"""The CPU time of whole terminal commands, and of the same question put to icepool."""

import os
import resource
import shlex
import subprocess
import sys
from statistics import median

from tests.benchmark.report import print_table, report_target

ARGUMENTS = ("roll", "gempunks/assault", "--seed", "1")
COMMANDS = (
    f"-m widgets {shlex.join(ARGUMENTS)}",
    "-m widgets odds 4d6kh3",
    "-c 'from icepool import d6; print(d6.highest(4, 3))'",
)
REPEAT_COUNT = 15
MAX_RATIO = 3


def get_child_cpu_ms():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def measure_process_ms(arguments):
    """Run Python with `arguments`, caching bytecode as an installed package does."""
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    start_ms = get_child_cpu_ms()
    subprocess.run(
        [sys.executable, *shlex.split(arguments)], env=env, check=True, capture_output=True
    )
    return get_child_cpu_ms() - start_ms


def benchmark_command():
    """Interleave the commands to equalize noise. The first round only fills the caches."""
    rounds = [list(map(measure_process_ms, COMMANDS)) for _ in range(1 + REPEAT_COUNT)]
    medians = [median(times) for times in zip(*rounds[1:], strict=True)]
    rows = [
        [f"`python {name}`", f"{ms:.0f} ms"] for name, ms in zip(COMMANDS, medians, strict=True)
    ]
    print_table("A whole process", ["Command", "Median CPU time"], rows)
    ratio = medians[1] / medians[2]
    yield report_target(
        f"under {MAX_RATIO} times icepool's process ({ratio:.2f})", ratio < MAX_RATIO
    )
