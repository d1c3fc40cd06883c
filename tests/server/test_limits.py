"""A request that exceeds a limit is refused with a message that names the limit."""

import json
import re
import subprocess
import sys

import pytest

EXPECTED_REFUSALS = {
    "inflated link": "more than the limit of 256000 bytes",
    "nested link": "This link is damaged",
    "pool": r"must be a whole number from \d+ to \d+",
    "faces": "at most 1000 faces",
    "choices": "at most 100 choices",
    "cast": r"takes 2 to \d+ characters",
    "cast in a link": r"takes 2 to \d+ characters",
    "moves": "at most 1000 moves",
    "sample": "from 1 to 10000",
    "sweep": r"must be a whole number from \d+ to \d+",
    "exercises": "from 1 to 12",
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_oversized_requests_are_refused_within_memory_and_cpu_limits(request):
    command = [sys.executable, "-m", "tests.server.oversized_requests"]
    process = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, timeout=120)
    assert process.returncode == 0, process.stderr.decode()
    refusals = json.loads(process.stdout)
    assert refusals.keys() == EXPECTED_REFUSALS.keys()
    for name, expected in EXPECTED_REFUSALS.items():
        assert re.search(expected, refusals[name]), name
