"""The whole `craps lab` command beside crapssim."""

import json
import subprocess
from statistics import median

from benchmarks.result import CRAPS, Result, timed
from benchmarks.rival import rolls_a_second

CHAIN, ARRAYS = (1_000_000, 2000), (100_000, 100)
STRATEGIES = dict.fromkeys(("pass", "iron-cross", "three-point-molly"), CHAIN)
STRATEGIES |= dict.fromkeys(("press-everything", "ride-the-net"), ARRAYS)


def measure():
    peak = 0
    for name, (runs, goal) in STRATEGIES.items():
        command = (CRAPS, "lab", name, "--runs", str(runs), "--rolls", "200", "--seed", "1")
        # Runs that go broke stop early, so count the rolls that were really played.
        rolls = json.loads(subprocess.check_output([*command, "--json"]))["simulated"]["rolls"]
        turns = [(*timed(*command), rolls_a_second(name)) for _ in range(3)]
        seconds, memory, theirs = map(median, zip(*turns, strict=True))
        peak, detail = max(peak, memory), f"{rolls / seconds:,.0f} against {theirs:,.0f} rolls a second"
        yield Result(f"craps lab {name} against crapssim", rolls / seconds / theirs, goal, detail, at_least=True)
    yield Result("craps lab, peak memory", peak, 300, "over all of these", " MB")
    yield Result("craps lab three-point-molly", _seconds("lab", "three-point-molly"), 3, "", " s")
    yield Result("craps odds", _seconds("odds"), 1, "", " s")


def _seconds(*arguments):
    return median(timed(CRAPS, *arguments)[0] for _ in range(5))
