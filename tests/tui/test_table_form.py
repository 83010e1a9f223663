"""Making a table, by keys and by mouse, and finding it again."""

from contextlib import closing

import pytest

from craps_tui.files.rule_values import RULE_KEYS
from craps_tui.files.table_files import built_in_tables, load_table
from craps_tui.game.game import Setup
from craps_tui.rules.house import OPTIONAL_BETS, HouseRules
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.tui.app import TableApp
from craps_tui.tui.table_questions import form_answers_for, parse_form_answers
from tests.support import play
from tests.tui.player import playing

FORM = "g down enter"
TO_MINIMUM = "down down down"


@pytest.fixture
def app():
    with closing(PlayerDatabase()) as home:
        app = TableApp(home.open_game(None, Setup)[0], Profile(home))
        yield app
        app.play.betting.game.journal.close()


def test_it_asks_about_every_rule():
    assert {*form_answers_for(HouseRules()), "without"} == {*RULE_KEYS, *(f"takes-{bet}" for bet in OPTIONAL_BETS)}


@pytest.mark.parametrize("table", built_in_tables(), ids=lambda table: table.name)
def test_a_table_that_is_started_from_comes_out_as_it_went_in(table):
    assert parse_form_answers(form_answers_for(table.rules), table.rules) == (table.rules, {})


async def test_by_keys_in_one_burst(app, home):
    async with playing(app) as player:
        await player.press(
            f"{FORM} R i o space 2 down down 3 0 0 down 1 0 down down 2 0 x down down down right up enter"
        )
        rules = HouseRules(minimum=1000, odds="20x", bar=2)
        assert (player.game.table.rules, player.game.table.rack, player.game.setup.title) == (rules, 30000, "Rio 2")
        assert load_table("rio-2").rules == rules
        assert (home / "tables" / "rio-2.toml").read_text().splitlines()[:2] == ['name = "Rio 2"', "minimum = 10"]
        await player.press("g")
        assert "Rio 2" in player.text


async def test_by_mouse():
    async with playing(play()) as player:
        await player.press(FORM)
        await player.click_text("This table")
        await player.click_text("Crapless")
        await player.click_text("Play")
        assert player.game.table.rules.crapless


@pytest.mark.parametrize(
    ("typed", "label", "says"),
    [
        ("x", "Minimum bet", "whole"),
        ("9 9 9 9", "Minimum bet", "This is $9,999, which is more"),
        ("down 2", "Maximum bet", "The minimum is $5"),
    ],
)
async def test_a_mistake_is_shown_beside_its_field_and_nothing_is_saved(app, home, typed, label, says):
    async with playing(app) as player:
        await player.press(f"{FORM} {TO_MINIMUM} {typed} down enter")
        assert says in next(line for line in player.text.splitlines() if label in line)
        assert not (home / "tables").exists()


async def test_the_costs_follow_the_rules():
    async with playing(play()) as player:
        await player.press(FORM)
        assert "2.78%" in player.text  # the Field loses 1 in 36 with a triple 12, and 2 in 36 with a double
        await player.press(f"{TO_MINIMUM} down down down down 2")
        assert "5.56% ↑" in player.text


async def test_a_table_is_never_overwritten_unasked(app):
    async with playing(app) as player:
        await player.press(f"{FORM} {TO_MINIMUM} 1 0 enter {FORM} {TO_MINIMUM} 2 5 enter enter")
        assert load_table("my-casino").rules.minimum == 1000
        await player.press("enter down enter")
        assert load_table("my-casino").rules.minimum == player.game.table.rules.minimum == 2500


async def test_practice_at_your_own_table_though_another_file_is_bad(app, home):
    (home / "tables").mkdir()
    (home / "tables" / "bad.toml").write_text("minimum = lots")
    (home / "tables" / "local.toml").write_text("minimum = 3")
    async with playing(app, (120, 40)) as player:
        await player.press("T escape end up up up enter end enter")
        assert "bad.toml" in player.text
        await player.press("down enter enter")
        assert player.game.table.rules.minimum == 300


def test_a_mistake_is_in_words_and_not_in_keys():
    _, mistakes = parse_form_answers({"prop_minimum": "10", "prop_maximum": "5"}, HouseRules())
    assert mistakes == {"prop_minimum": "This is $10, which is more than the prop maximum ($5). Change one of them."}


@pytest.mark.parametrize("name", ["The Grand Riverside Hotel and Casino", "Casino" * 10])
async def test_a_pasted_name_fills_its_field(name):
    async with playing(play()) as player:
        await player.press(FORM)
        await player.paste(name)
        await player.press("enter")
        assert player.game.setup.title == name[:40]


async def test_a_bet_that_is_not_taken_says_so_in_a_word():
    async with playing(play()) as player:
        await player.press(f"{FORM} up up right")
        assert [line.split()[2] for line in player.text.splitlines() if "Repeaters  " in line] == ["No"]
        await player.press("down enter")
        assert player.game.table.rules.without == ("repeater",)
