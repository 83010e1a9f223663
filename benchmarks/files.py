"""Dice files take time and memory in step with their size."""

import os
from pathlib import Path

from benchmarks.result import CRAPS, Result, timed

SHAPES = {"pairs": ("", "3 4\n6 1\n"), "one line of totals": ("", "7,10,3,8,"), "CSV": ("n,die1,die2\n", "1,3,4\n")}


def measure():
    path = Path(os.environ["CRAPS_HOME"]) / "dice"
    for shape, (header, piece) in SHAPES.items():
        costs = []
        for megabytes in (2, 8):
            path.write_text(header + piece * (megabytes * 2**20 // len(piece)))
            costs.append(min(timed(CRAPS, "run", "--dice", str(path)) for _ in range(3)))
        (small_time, small_memory), (time, memory) = costs
        detail = f"8 MB in {time:.1f} s and {memory:.0f} MB"
        yield Result(f"4× the dice file, {shape}", max(time / small_time, memory / small_memory), 4.4, detail)
