"""A player's tables and strategies that have the names of built-in ones."""

from contextlib import closing

import pytest

from craps_tui import lab_figures, new_game
from craps_tui.api.game import internal_game
from craps_tui.files.table_files import load_table, save_table
from craps_tui.rules.house import HouseRules
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from tests.support import play
from tests.tui.player import playing, practicing

MINE = "# Only the yo\nalways: yo to $1"


@pytest.fixture(autouse=True)
def own_files(home):
    for folder in ("tables", "strategies"):
        (home / folder).mkdir(parents=True)
    for name in ("standard", "fifteen-dollar", "strip", "local"):
        (home / "tables" / f"{name}.toml").write_text("minimum = 7")
    for name in ("pass", "iron-cross", "first-visit", "mine"):
        (home / "strategies" / f"{name}.txt").write_text(MINE)


@pytest.fixture
def profile():
    with closing(PlayerDatabase()) as home:
        yield Profile(home)


def test_the_listings_say_which_files_replace_a_built_in(craps):
    [tables], strategies = craps("tables", "--json").lines, craps("lab", "--json").lines
    assert [it["name"] for it in tables if "Replaces" in it["description"]] == ["fifteen-dollar", "standard", "strip"]
    assert {it["strategy"] for it in strategies if "Replaces" in it["description"]} == {
        "pass",
        "iron-cross",
        "first-visit",
    }
    assert "standard\n  Replaces the built-in table. Your table: $7" in craps("tables").out
    assert "pass\n  Replaces the built-in strategy. Only the yo" in craps("lab").out


def test_a_strategy_that_is_named_is_the_players_own(craps):
    assert craps("lab", "Pass", "--trace", "--json", "--seed", 1, "--rolls", 1).lines[0]["calls"] == ["yo to $1"]
    assert "pass has Yo $1" in craps("run", "--with", "pass", stdin="status").out


def test_a_file_that_cannot_be_read_does_not_fall_back_to_the_built_in(craps, home):
    (home / "strategies" / "pass.txt").write_bytes(b"%PDF")
    (home / "tables" / "standard.toml").write_text("minimum = lots")
    assert "pass.txt" in craps("lab", "pass").err
    assert "pass" not in [each["strategy"] for each in craps("lab", "--json").lines]
    assert "standard.toml" in craps("odds", "--table", "standard").err


def test_the_default_table_and_the_courses_plans_are_built_in(craps):
    assert craps("run", "--json", stdin="pass").lines[0]["bets"] == {"pass": 5}
    for bankroll in (300, 700):  # whose plans are pass and first-visit
        assert "bet $15 on the" in craps("train", "card", "--bankroll", bankroll).out


@pytest.mark.parametrize(
    ("argv", "minimum", "is_mine"), [("", 15, False), ("first-visit --table fifteen-dollar", 7, True)]
)
def test_a_rehearsal_uses_the_players_files_only_when_they_are_named(craps, monkeypatch, argv, minimum, is_mine):
    opened = []
    monkeypatch.setattr("craps_tui.cli.train.reason_full_screen_unavailable", lambda: None)
    monkeypatch.setattr("craps_tui.tui.app.TableApp.__init__", lambda app, *given: opened.extend(given))
    monkeypatch.setattr("craps_tui.tui.app.TableApp.run", lambda app: None)
    craps("train", "rehearsal", *argv.split())
    game, _, rehearse = opened
    assert (game.table.rules.minimum, rehearse.args[0].text == MINE) == (minimum * 100, is_mine)


def test_built_in_names_from_python_are_the_built_ins():
    assert new_game().table.rules.minimum == 500
    assert [new_game(name).table.rules.minimum for name in ("standard", "strip", "local")] == [500, 1500, 700]
    players = internal_game(new_game(players=["pass", "first-visit", "mine"])).setup.players
    assert [each.text == MINE for each in players] == [False, False, True]
    assert lab_figures("pass", rolls=1, runs=1).loss_per_roll == pytest.approx(500 * 7 / 495 * 165 / 557)


def test_a_table_that_replaces_a_built_in_can_be_saved_again():
    save_table("Standard", HouseRules(minimum=900), replaces=True)
    assert load_table("standard").rules.minimum == 900


async def test_a_player_who_is_chosen_is_your_own_but_filling_the_table_uses_built_ins(profile):
    async with playing(TableApp(play(), profile), (120, 40)) as player:
        await player.press("P")
        await player.click_text("Replaces the built-in strategy")
        await player.press("P enter")
        assert {seat.name: bool(seat.table.stake("yo")) for seat in player.game.others} == {
            "pass": True,
            "three-point-molly": False,
            "iron-cross": False,
        }


async def test_the_lab_screen_says_that_a_strategy_replaces_a_built_in(profile):
    async with playing(TableApp(play(), profile)) as player:
        await player.press("L down down")
        assert "Replaces the built-in strategy." in player.text


async def test_the_course_takes_your_table_over_a_built_in_with_the_same_title(profile, home):
    (home / "tables" / "a-copy.toml").write_text(f'name = "{load_table("reno").title}"\nminimum = 3')
    async with playing(practicing(profile=profile)) as player:
        await player.press("end up up up up up enter down down right down enter")
        assert "a $3 table" in player.text
