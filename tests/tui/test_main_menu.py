"""The main menu, the glossary, and getting out of the call bar and through a form."""

import pytest

from craps_tui.rules.catalog import SPOTS
from craps_tui.tui.glossary import search_glossary
from craps_tui.tui.input.keymap import TABLE_KEYS
from craps_tui.tui.screens.main_menu import MainMenu, main_commands
from craps_tui.tui.screens.table import TableScreen
from tests.support import play, stakes, strategy_named
from tests.tui.player import playing

PLAYED = "pass 10; roll 2 2; big 6 $30; roll 3 3"


async def choose(player, *titles, by_mouse=False):
    for title in titles:
        if by_mouse:
            x, y = player.find(title)
            await player.click((x + 5 * titles.index(title), y))  # not a double-click
        else:
            row = [item.title for item in player.app.screen._items].index(title)
            await player.press("down " * row + "enter")


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        (["New game"], "Make a table"),
        (["Play with others", "Fill the table"], "Molly"),
        (["How am I doing?", "Review this game"], "What would save you the most"),
        (["How am I doing?", "All games"], "Most rolls by one shooter"),
        (["How am I doing?", "Replay this game"], "REPLAY"),
        (["How am I doing?", "Practice your mistakes"], "PRACTICE"),
        (["How am I doing?", "Next roll"], "NEXT ROLL"),
        (["Strategies", "Test a strategy"], "iron-cross"),
        (["Strategies", "Auto-bet", "full-odds"], "Auto-bet: full-odds"),
        (["Strategies", "Autoplay", "field"], "take over"),
        (["Bets and chips", "Buy more chips"], "Bought in"),
        (["Help", "How to play"], "Roll for the point"),
        (["Help", "Odds of every bet"], "Center bets"),
        (["Help", "Glossary"], "Ace-deuce"),
        (["Help", "Keys"], "The keys you need"),
        (["Settings", "Coach"], "Coach            off"),
        (["Settings", "Animation speed"], "slow"),
        (["Settings", "Real dice"], "type the dice"),
        (["Settings", "Color theme"], "Midnight"),
    ],
)
async def test_everything_is_three_choices_away(path, shown):
    async with playing(play(PLAYED)) as player:
        await player.press("escape")
        await choose(player, *path)
        assert shown in player.text


async def test_every_key_that_opens_a_screen_or_changes_a_setting_is_shown_on_a_row():
    async with playing(play()) as player:
        rows = main_commands(player.app.play)
        rows += [row for parent in rows if callable(parent.instead) for row in parent.instead()]
        wanted = {key.first_key for key in TABLE_KEYS if key.action.startswith("app.")} | {"k", "m", "D", "n"}
        assert wanted <= {row.shortcut.first_key for row in rows if row.shortcut}
        await player.press("escape")
        assert "Shift+T" in next(line for line in player.text.splitlines() if "Learn to play" in line)


async def test_the_mouse_reaches_a_theme_and_choosing_it_returns_to_the_table():
    async with playing(play()) as player:
        await player.click_text("esc menu")
        await choose(player, "Settings", "Color theme", "Midnight", by_mouse=True)
        assert (player.app.theme, type(player.app.screen)) == ("midnight", TableScreen)


async def test_escape_goes_back_one_step_and_a_rows_key_works_in_the_menu():
    async with playing(play()) as player:
        await player.press("escape g escape")
        assert isinstance(player.app.screen, MainMenu)
        await player.press("escape p escape g enter")
        assert (type(player.app.screen), stakes(player.game)) == (TableScreen, {})
        await player.press("escape q")
        assert player.app.return_code == 0


@pytest.mark.parametrize("begun", ["b", "t", "/", "n", "D 3", "A down enter"])
async def test_escape_first_cancels_whatever_is_in_progress(begun):
    async with playing(play("pass 5")) as player:
        await player.press(f"{begun} escape")
        assert (type(player.app.screen), "esc menu" in player.text) == (TableScreen, True)
        await player.press("escape")
        assert isinstance(player.app.screen, MainMenu)


async def test_the_call_bar_says_how_to_get_out():
    async with playing(play()) as player:
        await player.say("nonsense")
        assert player.text.splitlines()[-1].split() == ["nonsense", "enter", "send", "esc", "close"]


async def test_t_with_no_bets_points_to_the_lesson_and_enter_takes_down_the_selected_bet():
    async with playing(play()) as player:
        await player.press("t")
        assert "Shift+T" in player.text
        await player.press("f t enter")
        assert (player.game.journal.length, stakes(player.game)) == (2, {})


async def test_enter_on_a_list_opens_it_and_only_the_button_or_a_text_field_starts_the_game():
    async with playing(play("pass 5")) as player:
        await player.press("g down enter down enter")
        assert "Fifteen dollar" in player.text
        await player.press("down down down enter")
        assert "Make a table" in player.text
        await player.press("up up enter")
        assert player.game.setup.rules.crapless


async def test_the_glossary_is_searched_by_typing_even_with_keys_that_close_a_page():
    async with playing(play()) as player:
        await player.press("? tab tab v i g")
        assert ("vigorish" in player.text, "Ace-deuce" in player.text) == (True, False)


@pytest.mark.parametrize(
    "word",
    [
        *[
            "shooter",
            "point",
            "puck",
            "come-out",
            "odds",
            "press",
            "working",
            "vig",
            "push",
            "rail",
            "hand",
            "color up",
        ],
        *["seven out", "hardways", "stickman", "snake eyes", "house edge"],
        *sorted(
            {spot.kind.name.replace(",", "") for spot in SPOTS.values()}
            - {"Don't Pass odds", "Don't Come odds", "Pass odds"}
        ),
    ],
)
def test_the_glossary_explains_the_words_that_the_program_uses(word):
    assert search_glossary(word)


def test_computer_players_get_short_names_that_differ_and_keep_their_ids():
    game = play()
    for name in ("three-point-molly", "three-point-molly", "field"):
        game.add_computer_player(strategy_named(name))
    assert [game.display_name(seat) for seat in game.others] == ["Molly", "Rita", "Sam"]
    assert [seat.name for seat in game.others] == ["three-point-molly", "three-point-molly", "field"]


async def test_a_newcomer_starts_the_lesson_with_one_key_and_one_confirmation():
    async with playing(play()) as player:
        assert "Shift+T for a lesson" in player.text
        await player.press("T enter")
        assert "Chapter 1, page 1" in player.text
        await player.press("escape")
        assert "0 of 7 steps done" in player.text
