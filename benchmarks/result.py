"""A figure beside its goal, and the tools that every benchmark uses."""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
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


def turn_by_turn(what, turns, goal):
    """The median of each turn's own ratio, which a machine's drifting speed moves least."""
    ours, theirs = map(median, zip(*turns, strict=True))
    return against(what, ours, theirs, goal)._replace(value=median(mine / other for mine, other in turns))


def timed(*command, stdin=""):
    """A whole command's seconds and peak megabytes."""
    stopwatch = [sys.executable, str(Path(__file__).with_name("stopwatch.py"))]
    done = subprocess.run([*stopwatch, *command], input=stdin, capture_output=True, text=True, check=True)
    return tuple(map(float, done.stdout.split()))
