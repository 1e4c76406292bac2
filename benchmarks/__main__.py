"""Prints the benchmarks as a Markdown table: all of them, or those named."""

import sys

from benchmarks.books import books
from benchmarks.forecasts import cores, examples, memory, scale, speed, tactics
from benchmarks.long_work import autoplay, first_figures, halting, save_size, starting
from benchmarks.table import history, kills, screens
from benchmarks.waiting import balance, live_odds, pages_and_commands
from benchmarks.wars import war_kills, war_page
from benchmarks.words import more_troops, typing

OF_FORECASTS = (speed, scale, cores, memory, tactics, examples)
OF_WAITING = (live_odds, balance, pages_and_commands)
OF_THE_TABLE = (screens, history, kills, starting, autoplay, first_figures, halting, save_size)
OF_THE_REST = (war_page, war_kills, books, typing, more_troops)
BENCHMARKS = {run.__name__: run for run in (*OF_FORECASTS, *OF_WAITING, *OF_THE_TABLE, *OF_THE_REST)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    print("| What | Measured | Target |\n|---|---|---|")
    for name in sys.argv[1:] or BENCHMARKS:
        for row in BENCHMARKS[name]():
            print("|", " | ".join(row), "|", flush=True)
