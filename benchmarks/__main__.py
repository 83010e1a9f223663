import compileall
import os
import sys
import tempfile

import craps_tui
from benchmarks import all_games, calls, course, engine, files, friends, lab, review, saving, table, tournament, waits

PARTS = {
    "table": table,
    "saving": saving,
    "friends": friends,
    "calls": calls,
    "review": review,
    "course": course,
    "all-games": all_games,
    "tournament": tournament,
    "waits": waits,
    "engine": engine,
    "lab": lab,
    "files": files,
}

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No benchmark named {unknown.pop()}. Choose among: {', '.join(PARTS)}.")
compileall.compile_dir(craps_tui.__path__[0], quiet=1)  # as an installer would
with tempfile.TemporaryDirectory() as folder:
    os.environ["CRAPS_HOME"] = folder
    for name in sys.argv[1:] or PARTS:
        for result in PARTS[name].measure():
            print(result, flush=True)
