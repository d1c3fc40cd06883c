"""The benchmark prints Markdown, ready for docs/performance.md."""

import time


def print_table(title, columns, rows):
    print(f"\n## {title}\n")
    for row in (columns, ["---"] * len(columns), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def report_target(description, is_met):
    print(f"- {'met' if is_met else 'MISSED'}: {description}", flush=True)
    return is_met


def measure_ms(function, clock=time.perf_counter):
    start = clock()
    function()
    return 1000 * (clock() - start)
