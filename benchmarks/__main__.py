"""Prints the benchmarks as a Markdown table: all of them, or those named."""

import sys

from benchmarks.forecasts import cores, examples, memory, scale, speed, tactics
from benchmarks.table import history, kills, screens

BENCHMARKS = {run.__name__: run for run in (speed, scale, cores, memory, tactics, examples, screens, history, kills)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    print("| What | Measured | Target |\n|---|---|---|")
    for name in sys.argv[1:] or BENCHMARKS:
        for row in BENCHMARKS[name]():
            print("|", " | ".join(row), "|", flush=True)
