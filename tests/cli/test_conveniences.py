"""Naming a game, help for each mode, JSON everywhere, and suggestions for a mistyped command."""

import re
from pathlib import Path

import pytest

from craps_tui import lab_figures, new_game
from craps_tui.cli.commands import COMMANDS


@pytest.mark.parametrize("command", ["review", "stats", "export"])
def test_a_game_can_be_named_without_a_flag(craps, command):
    craps("run", "--game", "old", stdin="pass 10; roll 3 4")
    craps("run", "--game", "new", stdin="pass 25; roll 1 1")
    assert craps(command, "old").out == craps(command, "--game", "old").out != craps(command).out
    assert craps(command, "old", "--game", "new").status == 2


def test_a_mistyped_command_gets_a_suggestion(craps):
    done = craps("revew")
    assert (done.status, 'Did you mean "review"?' in done.err) == (2, True)


def test_dice_reads_standard_input_and_prints_json(craps):
    found = craps("dice", "-", "--json", stdin="3 4\n" * 120).lines
    totals = {str(total): 120 * (total == 7) for total in range(2, 13)}
    assert found == [
        {"rolls": 120, "format": "pairs", "skipped_lines": [], "totals": totals, "p_value": pytest.approx(0)}
    ]
    assert craps("dice", "-", "--json", stdin="7\n8\n").lines[0]["p_value"] is None


def test_show_prints_json(craps):
    assert craps("lab", "field", "--show", "--json").lines == [
        {"strategy": "field", "text": craps("lab", "field", "--show").out}
    ]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_says_what_shape_the_json_has(craps, command):
    text = " ".join(craps(command, "--help").out.split())
    assert ("--json" in text) == bool(re.search("one JSON value|one line of JSON per", text))


@pytest.mark.parametrize(
    ("mode", "flags"),
    [
        ("card", "bankroll json"),
        ("rehearsal", "seed pace"),
        ("--table strip payouts", "seed plain json count level"),
        ("lesson", "bankroll seed plain"),
    ],
)
def test_each_mode_of_train_lists_only_its_own_flags(craps, mode, flags):
    out = craps("train", *mode.split(), "--help").out
    assert f"craps train {mode.split()[-1]} " in out
    assert set(re.findall(r"--([a-z-]+)", out)) == {*flags.split(), "table", "rule", "no-save", "help"}


@pytest.mark.parametrize("form", [lambda path: "field", Path.read_text, str, Path], ids=["name", "text", "str", "Path"])
def test_a_strategy_is_a_name_text_or_a_file(form, tmp_path):
    (path := tmp_path / "field.txt").write_text("always: field to min")
    assert new_game(players=[form(path)]).players[0].table.stake("field") == 500
    assert lab_figures(form(path), rolls=1, runs=1).loss_per_roll == pytest.approx(500 / 36)
