"""How fast play-outs are, alone or beside those of another checkout."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean

from tests.benchmark.coaching import select_scenes
from tests.benchmark.report import print_table, report_target

BATCH_COUNT = 3
BATCH_FIGHT_COUNT = int(os.environ.get("BATCH_FIGHTS", 10))
MIN_SPEEDUP = 2
THIS_CHECKOUT = Path(__file__).parents[2]

# It imports the `rulebook` of its working directory, and uses only what version 0.1.0 has.
_WORKER_SOURCE = """
import json, sys, time, rulebook
print(json.dumps(list(rulebook.scenes())), flush=True)
for line in sys.stdin:
    scene, fight_count, seed = json.loads(line)
    if seed == 0:
        fight = rulebook.play(scene)
        fight.play_out(1, seed=-1)
    start = time.process_time()
    result = fight.play_out(fight_count, seed=seed)
    print(json.dumps([time.process_time() - start, [dict(result.wins), result.moves]]), flush=True)
"""


def start_worker(checkout):
    command = [sys.executable, "-c", _WORKER_SOURCE]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, cwd=checkout, stdin=pipe, stdout=pipe, text=True)


def measure_batch(worker, scene, seed):
    """Return the processor seconds of one batch, and its wins and mean length."""
    print(json.dumps([scene, BATCH_FIGHT_COUNT, seed]), file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def measure_scenes(checkouts):
    """Yield each scene of all `checkouts`, with their rates and whether their counts agree."""
    with ExitStack() as stack:
        workers = [stack.enter_context(start_worker(checkout)) for checkout in checkouts]
        scene_lists = [json.loads(worker.stdout.readline()) for worker in workers]
        for scene in select_scenes():
            if all(scene in scenes for scenes in scene_lists):
                batches = [
                    [measure_batch(worker, scene, seed) for worker in workers]
                    for seed in range(BATCH_COUNT)
                ]
                rates = [
                    BATCH_FIGHT_COUNT * BATCH_COUNT / sum(seconds for seconds, _ in results)
                    for results in zip(*batches, strict=True)
                ]
                yield scene, rates, all(batch[0][1] == batch[-1][1] for batch in batches)


def benchmark_play_outs(other_checkout=None):
    if other_checkout is None:
        rows = [[scene, f"{rate:.0f}"] for scene, [rate], _ in measure_scenes([THIS_CHECKOUT])]
        print_table("Play-outs", ["Scene", "Fights a second"], rows)
        return
    speedups, rows = {}, []
    for scene, (other, rate), is_same in measure_scenes([other_checkout, THIS_CHECKOUT]):
        speedups[scene] = rate / other
        rows.append([scene, f"{other:.0f}", f"{rate:.0f}", f"{rate / other:.2f}", is_same])
    columns = ["Scene", "The other's fights a second", "Fights a second", "Ratio", "Same counts"]
    print_table("Play-outs", columns, rows)
    means = {
        game_id or "all": geometric_mean(v for k, v in speedups.items() if k.startswith(game_id))
        for game_id in (*dict.fromkeys(scene.partition("/")[0] for scene in speedups), "")
    }
    rows = [[game_id, f"{mean:.2f}"] for game_id, mean in means.items()]
    print_table("Play-outs by game", ["Game", "Geometric mean of the ratios"], rows)
    description = f"play-outs are {MIN_SPEEDUP} times as fast, in the geometric mean"
    yield report_target(description, means["all"] >= MIN_SPEEDUP)
