"""A figure beside its goal, and the tools that every benchmark uses."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

CRAPS = shutil.which("craps", path=Path(sys.executable).parent)


class Result(NamedTuple):
    what: str
    value: float
    goal: float
    detail: str
    unit: str = "×"
    at_least: bool = False

    def __str__(self):
        met = self.value >= self.goal if self.at_least else self.value <= self.goal
        figure = f"{self.value:,.{0 if self.value > 99 else 2}f}{self.unit}"
        goal = f"{'≥' if self.at_least else '≤'} {self.goal:,g}{self.unit}"
        return f"{self.what:<46}{figure:>9}  goal {goal:<10}{'met' if met else 'MISSED':<8}{self.detail}"


def against(what, ours, theirs, goal, unit="ms", scale=1000):
    return Result(what, ours / theirs, goal, f"{ours * scale:,.1f} against {theirs * scale:,.1f} {unit}")


def timed(*command, stdin=""):
    """A whole command's seconds and peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as program:
        program.stdin.write(stdin.encode())
        program.stdin.close()
        _, status, usage = os.wait4(program.pid, 0)
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
