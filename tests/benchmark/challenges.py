"""The CPU time of a new challenge, and the variety of the answers."""

import time
from collections import Counter
from statistics import median, quantiles

import rulebook
from rulebook.teaching.challenges.generator import ChallengeGenerator
from tests.benchmark.report import print_table, report_target

SEEDS = (9003, 9004)
"""The generator was not tuned on these."""
COUNT = 20


def measure_challenges(game, seed):
    """Return each challenge of one set, and the CPU seconds to find and to solve it."""
    generator, results = ChallengeGenerator(game, game.read_rulings(None), seed), []
    for _ in range(COUNT):
        start = time.process_time()
        challenge = generator.generate_challenge()
        challenge.chances()
        results.append((challenge, time.process_time() - start))
    return results


def benchmark_challenges():
    rows, percentiles, shares = [], [], []
    for game in rulebook.load().games.values():
        sets = [measure_challenges(game, seed) for seed in SEEDS]
        challenges, seconds = zip(*(result for each in sets for result in each), strict=True)
        answers = Counter(challenge.best[0] for challenge in challenges)
        indices = Counter(list(c.offers).index(c.best[0]) for c in challenges)
        percentiles.append(quantiles(seconds, n=20, method="inclusive")[-1])
        shares += [max(Counter(c.best[0] for c, _ in each).values()) / COUNT for each in sets]
        ((answer, answer_count),) = answers.most_common(1)
        rows.append(
            [
                game.data.about.name,
                f"{median(seconds):.2f} s",
                f"{percentiles[-1]:.2f} s",
                len({challenge.idea.id for challenge in challenges}),
                len(answers),
                f"{answer}, {answer_count / len(challenges):.0%}",
                f"{indices[0] / len(challenges):.0%}",
            ]
        )
    columns = ["Game", "Median", "p95", "Ideas", "Answers", "Commonest", "Listed first"]
    print_table("Challenges", columns, rows)
    yield report_target("a new challenge takes under 1 s at p95", max(percentiles) < 1)
    yield report_target("no move is the answer in most of a set", max(shares) <= 0.5)
