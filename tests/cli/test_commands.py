import csv
import errno
import json
import os
import re
import subprocess
import sys

import pytest

from craps_tui import __version__
from craps_tui.cli.commands import COMMANDS
from tests.support import CRAPS


@pytest.mark.parametrize(
    ("dice", "lines"),
    [
        ("2 5", ["Player rolled 2 + 5 = 7", "Player wins"]),
        ("1 2", ["Player rolled 1 + 2 = 3", "Player loses"]),
        ("1 5, 1 6", ["Player rolled 1 + 5 = 6", "Point is 6", "Player rolled 1 + 6 = 7", "Player loses"]),
        (
            "5 4, 4 4, 2 3, 5 4",
            [
                *("Player rolled 5 + 4 = 9", "Point is 9", "Player rolled 4 + 4 = 8"),
                *("Player rolled 2 + 3 = 5", "Player rolled 5 + 4 = 9", "Player wins"),
            ],
        ),
    ],
)
def test_classic(craps, tmp_path, dice, lines):
    (tmp_path / "dice").write_text(dice.replace(", ", "\n"))
    assert craps("classic", "--dice", tmp_path / "dice")[:2] == (0, "\n".join(lines) + "\n")


def test_run_speaks_in_sentences(craps):
    assert craps("run", stdin="pass 10; roll 3 4  # a natural\nstatus").out.splitlines() == [
        "$10 on Pass line. Rack $990.",
        "Rolled 3 and 4. Seven, a winner!",
        "Pass line wins $10 on $10 at 1:1.",
        "Rack $1,000, on the table $10, net +$10.",
        "There is no point yet, so the next roll is a come-out.",
        "Pass line: $10.",
        "Rack $1,000, on the table $10, net +$10.",
    ]


def test_a_refusal_drops_the_rest_of_its_line_only(craps):
    done = craps("run", "--json", stdin="come 10; pass 10\nbuy 4 20")
    assert [(line["call"], line["ok"], line["rack"]) for line in done.lines] == [
        ("come 10", False, 1000),
        ("buy-4 $20", True, 979),
    ]
    assert done.status == 1


def test_the_json_of_a_roll(craps):
    roll = craps("run", "--json", stdin="field 5; roll 1 1").lines[1]
    won = {"kind": "won", "bet": "field", "amount": 10, "stake": 5, "net": 10, "pays": "2:1", "stays": True}
    assert (roll["dice"], roll["events"], roll["net"]) == ([1, 1], [won], 10)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_as_windows_saves_it(craps, encoding):
    done = craps("run", "--json", stdin="Don’t Pass 10  # café\r\nroll 1 1\r\n".encode(encoding))
    assert [line["rack"] for line in done.lines] == [990, 1000]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("source", ["file", "redirected"])
def test_a_script_whose_first_curly_quote_comes_late(craps, tmp_path, source, encoding):
    script = ("# nothing but plain letters\n" * 1200 + "Don’t Pass 10\n").encode(encoding)
    (tmp_path / "script").write_bytes(script)
    done = craps("run", "--json", tmp_path / "script") if source == "file" else craps("run", "--json", stdin=script)
    assert [line["bets"] for line in done.lines] == [{"dont-pass": 10}]


def piped(data):
    return subprocess.run([*CRAPS, "run", "--json"], input=data, capture_output=True, check=False)


def test_a_pipe_is_read_as_utf_8_and_a_line_of_control_characters_is_one_refusal():
    lines = map(json.loads, piped("\ufeffDon’t Pass 10\r\n\x01\x81\x02\nfield 5".encode()).stdout.splitlines())
    assert [(line["ok"], line["rack"]) for line in lines] == [(True, 990), (False, 990), (True, 985)]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_bytes_in_a_pipe_are_an_error_that_says_to_name_the_file(encoding):
    done = piped("Don’t Pass 10\n".encode(encoding))
    assert (done.returncode, done.stdout, b"not UTF-8. Name the file instead" in done.stderr) == (1, b"", True)


def test_a_redirected_file_that_is_not_text_is_called_so(craps):
    done = craps("run", "--json", stdin=b"\x01\x81\x02\nfield 5")
    assert (done.status, done.out, "is not text" in done.err) == (1, "", True)


def test_what_is_built_in_is_read_without_loading_chardet():
    code = "import sys; from craps_tui.cli.flags import Flags; from craps_tui.cli.main import main; main(['tables']); "
    code += "Flags(table='crapless', players=['pass']).setup; sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).returncode == 0


def test_an_endless_line_is_one_refusal(craps):
    done = craps("run", "--json", stdin="pass 5;" * 500_000 + "\nfield 5")
    assert [(line["ok"], line["rack"]) for line in done.lines] == [(False, 1000), (True, 995)]


def test_a_script_sets_its_table_before_its_first_call(craps):
    lines = craps("run", "--json", stdin="table minimum=10 vig=on-win\nbankroll $500\nbuy 4\nbankroll $9").lines
    assert [(line["ok"], line["rack"]) for line in lines] == [(True, 1000), (True, 500), (True, 480), (False, 480)]


@pytest.mark.parametrize("line", ["table minimun=10", "table minimum 15", "table reno", "bankroll lots", "bankroll"])
def test_a_script_stops_at_a_refused_table_or_bankroll(craps, line):
    done = craps("run", "--json", "--game", "mine", stdin=f"{line}\npass 5\nroll")
    assert (done.status, [(reply["ok"], reply["bets"]) for reply in done.lines]) == (1, [(False, {})])
    assert "mine" not in craps("games").out


def test_a_late_table_line_stops_the_script_and_keeps_its_game(craps):
    assert len(craps("run", "--json", "--game", "mine", stdin="pass 5\ntable minimum=10\nfield 5").lines) == 2
    assert craps("run", "--json", "--game", "mine", stdin="status").lines[0]["bets"] == {"pass": 5}


@pytest.mark.parametrize("script", ["pass 5\nquit\nfield 5", "pass 5; Quit; field 5\nroll", "pass 5\nexit # done\nyo"])
def test_quit_ends_a_script(craps, script):
    done = craps("run", "--json", stdin=script)
    assert (done.status, [reply["call"] for reply in done.lines]) == (0, ["pass $5"])


def test_help_lists_calls_that_can_be_played_in_order(craps):
    examples = [line.split("  ")[1] for line in craps("run", stdin="help").out.splitlines()[1:]]
    assert len(examples) >= 12
    script = "\n".join(examples).replace("roll\nroll 3 4", "roll 3 4\nroll 2 2")
    assert craps("run", stdin=script).status == 0


def test_a_scripts_table_is_said_in_words(craps):
    assert craps("run", stdin="table minimum=10 odds=none").out == "Table: $10 to $5,000, no odds. Rack $1,000.\n"


@pytest.mark.parametrize(
    ("argv", "stdin", "status", "says"),
    [
        ("run --bankroll 20", "bankroll $500", 2, "flag"),
        ("run --rule minimum=5", "table minimum=10", 2, "minimum=10"),
        ("run --rule minimun=5", "", 2, 'Did you mean "minimum"'),
        ("run --rule minimum=9000", "", 2, "more than the maximum"),
        ("run --bankroll 0", "", 2, "whole dollars"),
        ("run --sed 1", "", 2, '"--seed"'),
        ("run --game g --no-save", "", 2, "Remove one of them"),
        ("--seed 1 tables", "", 2, "is not an option for"),
        ("train rehearsal --pace 0", "", 2, "above 0"),
        ("train rules --pace 3", "", 2, "only applies to a practice visit"),
        ("lba", "", 2, "craps --help"),
        ("dice", "", 2, "craps dice --help"),
        ("run missing.txt", "", 1, "missing.txt"),
        ("classic --dice .", "", 1, "Can't read"),
        ("", "", 2, "craps run"),
    ],
)
def test_failures(craps, argv, stdin, status, says):
    done = craps(*argv.split(), stdin=stdin)
    assert (done.status, done.out) == (status, "")
    assert says in done.err


def test_a_flag_may_come_before_the_command(craps):
    assert craps("--bankroll", "$2,000", "run", "--json", stdin="status").lines[0]["rack"] == 2000


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ta", ["tables"]),
        ("odds --table tw", ["twenty-five-dollar"]),
        ("lab pass three", ["three-point-dolly", "three-point-molly"]),
        ("--with mart", ["martingale"]),
        ("train re", ["rehearsal"]),
        ("train strategy fib", ["fibonacci"]),
        ("stats --game v", ["vegas"]),
        ("games --delete v", ["vegas"]),
    ],
)
def test_shell_completion(craps, monkeypatch, typed, offered):
    craps("run", "--game", "vegas", stdin="pass")
    monkeypatch.setenv("_CRAPS_COMPLETE", "bash_complete")
    monkeypatch.setenv("_CRAPS_LINE", f"craps {typed}")
    monkeypatch.setenv("_CRAPS_TAIL", typed.split()[-1])
    assert craps().out.split() == [f"plain,{name}" for name in offered]


def test_version(craps):
    assert craps("--version").out == f"craps {__version__}\n"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_an_example(craps, command):
    assert f"craps {command}" in craps(*command.split(), "--help").out.partition("example:")[2]


@pytest.mark.parametrize("columns", ["80", "120"])
def test_help_groups_the_commands_before_the_options_and_cuts_no_summary_short(craps, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", columns)
    out = craps("--help").out
    sections = dict(re.findall(r"(?m)^(\w[\w ]*):\n((?:  .*\n)+)", out))
    assert list(sections) == ["Play", "Learn", "Analyze", "Saved games", "Options"]
    listed = [re.findall(r"(?m)^  (\w+)", text) for text in sections.values()]
    assert [names[0] for names in listed[:4]] == ["host", "train", "review", "games"]
    assert sorted(name for names in listed for name in names) == sorted(COMMANDS)
    assert max(map(len, out.splitlines())) <= int(columns)
    for command in COMMANDS:
        summary = craps(command, "--help").out.split("\n\n")[1]
        assert " ".join([command, *summary.split()]) in " ".join(out.split())


def test_a_script_that_runs_out_of_chips_is_told_how_to_buy_more(craps):
    told = 'That costs $25, and you only have $20. You can bet up to $20. Say "rebuy" to buy more chips.'
    assert craps("run", "--bankroll", 20, stdin="pass 25").err == f'line 1, "pass 25": {told}\n'
    assert craps("run", "--bankroll", 20, "--json", stdin="pass 25").lines[0]["error"] == told


def test_odds(craps):
    rows = {row["bet"]: row for row in craps("odds", "--json").lines[0]}
    assert (rows["place-6"]["pays"], rows["place-6"]["edge"]) == ("7:6", "1/66")
    assert "dont-come-6" not in rows
    assert sum(bet.startswith("hop-") for bet in rows) == 21
    assert "5.38%" in craps("odds", "--table", "crapless").out


def test_tables(craps):
    assert "minimum=15 field_twelve=2" in craps("tables").out
    assert craps("tables", "--json").lines[0][0]["rules"]["odds"] == "3-4-5x"


def test_stats_and_csv(craps, tmp_path):
    craps("run", "--game", "g", stdin="field 36; roll 1 1; roll 6 4; roll 3 4")
    figures = craps("stats", "--json").lines[0]
    assert [figures[key] for key in ("rolls", "net", "expected", "luck")] == [3, 72, -3, 75]
    assert "luck accounts for +$75" in craps("stats").out
    (sheet := tmp_path / "rolls.csv").write_text(craps("export", "--csv").out)
    assert [row["result"] for row in csv.DictReader(sheet.read_text().splitlines())] == ["72", "36", "-36"]
    replayed = craps("run", "--json", "--dice", sheet, stdin="roll; roll; roll").lines
    assert [line["dice"] for line in replayed] == [[1, 1], [6, 4], [3, 4]]


def test_another_program_can_play_through_a_pipe():
    with subprocess.Popen([*CRAPS, "run", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:
        for call, rack in (("pass 10", 990), ("roll 3 4", 1000)):
            print(call, file=game.stdin, flush=True)
            assert json.loads(game.stdout.readline())["rack"] == rack


@pytest.mark.parametrize("command", ["tables", "odds"])
def test_a_closed_pipe_is_silent(command):
    read, write = os.pipe()
    os.close(read)
    done = subprocess.run([*CRAPS, command], stdout=write, stderr=subprocess.PIPE, check=False)
    os.close(write)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("library", ["textual", "cryptography"])
def test_listing_the_commands_imports_neither_the_screen_nor_the_encryption(library):
    modules = [f"craps_tui.cli.{module}" for module in COMMANDS.values()]
    code = f"import sys, {', '.join(modules)}; sys.exit({library!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_table_with_no_strategy_opens_without_the_lab():
    code = "import sys, craps_tui.cli.table, craps_tui.tui.app; sys.exit('craps_tui.lab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_table_imports_no_numpy():
    screens = ", ".join(f"craps_tui.tui.screens.{name}" for name in ("menus", "review", "odds"))
    code = f"import sys, craps_tui.cli.table, {screens}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_short_line_of_figures_is_not_taken_for_utf_16(craps):
    assert craps("run", "--json", stdin="$12 6\n").lines[0]["bets"] == {"place-6": 12}


def test_showing_a_strategy_sends_no_escape_to_the_terminal(craps, tmp_path):
    rules = "always: field to min\n" * 10  # a shorter file with an escape in it is refused as not being text
    (tmp_path / "s").write_text(f"# \x1b[2Jmine\n{rules}")
    assert craps("lab", tmp_path / "s", "--show").out == f"# ?[2Jmine\n{rules}"


def test_a_closed_pipe_on_windows_is_no_error(craps, monkeypatch):
    def closed():
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("craps_tui.cli.reference.all_tables", closed)
    monkeypatch.setattr("os.dup2", lambda *files: None)
    monkeypatch.setattr("sys.platform", "linux")
    assert craps("tables").status == 1
    monkeypatch.setattr("sys.platform", "win32")
    assert craps("tables") == (0, "", "")


INTERRUPT_AN_IMPORT = """
import runpy, signal, sys

def interrupt(*_):
    signal.raise_signal(signal.SIGINT)

class Interrupter:
    def find_spec(self, name, *_):
        if name == "{module}" or ("{module}" == "the first" and name.partition(".")[0] != "craps_tui"):
            sys.meta_path.remove(self)
            {deed}

for name in ("signal", "typing"):
    sys.modules.pop(name, None)
sys.meta_path.insert(0, Interrupter())
runpy.run_module("craps_tui", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "deed"),
    [
        ("the first", "interrupt()"),
        ("craps_tui.rules.bet", "interrupt()"),
        ("click", "type('Wraps', (), {'it': type('Named', (), {'__set_name__': interrupt})()})"),
        ("numpy", "type('Drops', (), {'__del__': interrupt})()"),
    ],
    ids=["the first import", "the rules", "wrapped in another error", "dropped by a finalizer"],
)
def test_ctrl_c_while_a_command_loads_is_quiet(module, deed):
    code = INTERRUPT_AN_IMPORT.format(module=module, deed=deed)
    done = subprocess.run([sys.executable, "-c", code, "lab", "pass"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr.strip()) == (130, "", "")
