import pytest
from textual import events

from craps_tui.rules.catalogue import offered
from craps_tui.rules.money import CHIPS
from craps_tui.tui.commands import AT_THE_TABLE, BETTING, key_name
from craps_tui.tui.widgets.chip_stack import colour_up
from tests.support import play, stakes
from tests.tui.player import SIZES, playing

POINT = "pass 10; roll 2 2"


async def test_a_burst_of_keys_is_obeyed_in_order():
    game = play()
    game.dice = game.dice._replace(recorded=bytes([7]))  # 2-2
    async with playing(game) as player:
        await player.press("p p space O 6 6 8 8")
        assert stakes(game) == {"pass": 10, "pass-odds": 30, "place-6": 12, "place-8": 12}
        assert "Rack $936" in player.text


async def test_a_burst_crosses_screens_and_the_call_bar():
    async with playing(play()) as player:
        await player.press("? escape p / f i e l d space 5 enter T escape u U p")
        assert (stakes(player.game), player.game.counts.roll) == ({"pass": 10, "field": 5}, 0)


async def test_a_thousand_keys():
    async with playing(play(bankroll=100_000)) as player:
        await player.press("f space " * 500)
        assert player.game.table == play("field 5; roll; " * 500, bankroll=100_000).table
        assert f"Rack ${player.game.table.rack // 100:,}" in player.text


@pytest.mark.parametrize("size", SIZES.values())
@pytest.mark.parametrize(
    ("setup", "keys", "bet", "stake"),
    [
        ("", "p", "pass", 5),
        (POINT, "c", "come", 5),
        ("pass 5; roll 2 2", "o", "pass-odds", 5),
        (POINT, "6", "place-6", 6),
        (POINT, "b 4", "buy-4", 20),
        (POINT, "l 5", "lay-5", 30),
    ],
)
async def test_a_bet_by_key_and_by_mouse(setup, keys, bet, stake, size):
    async with playing(play(setup), size) as player:
        await player.press(keys)
        assert stakes(player.game)[bet] == stake
        await player.click(bet, button=3)
        assert bet not in stakes(player.game)
        await player.click(bet)
        assert stakes(player.game)[bet] == stake


@pytest.mark.parametrize(
    ("setup", "keys", "calls"),
    [
        ("", "d x f 0 h 8", "dont-pass $5; field $5; place-10 $5; hard-8 $5"),
        ("", "+ 6 = = + 5 - - - - - f f", "place-6 $30; place-5 $500; field $5; field $1"),
        ("pass 5; roll 2 3", "o o o o o", "pass-odds to $6; pass-odds to $10; pass-odds to $16; pass-odds to $20"),
        ("dp 10; roll 2 2", "o O", "dont-pass-odds to $20; dont-pass-odds to $60"),
        (f"{POINT}; come 10; roll 3 3", "O O", "pass-odds to $30; come-odds-6 to $50"),
        (f"{POINT}; buy 4; place 6", "e 6 t 4 t t", "place-6 $6; down buy-4"),
        (f"{POINT}; buy 4; place 4", "t b 4 t 4", "down buy-4; down place-4"),
        (f"{POINT}; odds 10; place 6", "w o w o w a", "off pass-odds; normal pass-odds; off pass-odds place-6"),
        (
            "place 6; lay 4",
            "w 6 w 6 w l 4 w a",
            "working place-6; normal place-6; off lay-4; working place-6 + normal lay-4",
        ),
        (f"{POINT}; place 6 and 8", "t a u U", "down place-6 place-8; undo; redo"),
        ("roll 2 2; dc 10; roll 3 3", "t x", "down dont-come-6"),
        ("field 5; roll 2 3", "r R", "field to $5; rebuy $1000"),
        ("", "b escape 6 b p", "place-6 $6; pass $5"),
        ("", "up enter enter backspace", "dont-pass $5; dont-pass $5; dont-pass to $5"),
        (POINT, "p e p", ""),
        (POINT, "D c 3 3 enter", "come $5; roll 3 3"),
        ("", "D 3 9 4 escape 5 2 v 6 space", "roll 5 2; place-6 $6"),
    ],
)
async def test_what_keys_say(setup, keys, calls):
    game = play(setup)
    before = len(list(game.journal.entries()))
    async with playing(game) as player:
        await player.press(keys)
    assert "; ".join(entry.call for entry in list(game.journal.entries())[before:]) == calls


async def test_crapless_numbers_by_key():
    async with playing(play(rules="game=crapless")) as player:
        await player.press("2 3 1 1 b 1 2 1 0 l 4 d")
        assert list(stakes(player.game)) == ["place-2", "place-3", "place-11", "buy-12", "place-10"]


@pytest.mark.parametrize("size", [*SIZES.values(), (100, 30), (200, 60)])
@pytest.mark.parametrize("rules", ["", "game=crapless"])
async def test_every_spot_can_be_reached_by_arrows_and_hit_by_a_click(size, rules):
    async with playing(play(rules=rules), size) as player:
        felt, reached = player.app.screen.felt, set()
        for more, start in ((False, "pass"), (True, "hop-1-1")):
            plan = felt.plan(felt.view, more)
            for shown in (lambda bet: True, felt.view.shows):
                found = [start]
                for bet in found:
                    steps = [plan.neighbour(bet, *step, shown) for step in ((0, 1), (0, -1), (1, 0), (-1, 0))]
                    found += set(steps) - set(found)
                assert set(found) == set(filter(shown, plan.berths))
            assert all(plan.berth_at(*b.region.offset, lambda bet: True) == b.bet for b in plan.berths.values())
            reached |= set(plan.berths)
        assert reached == {spot.id for spot in offered(player.game.table.rules)}


async def test_the_second_panel_by_mouse_and_its_money_from_the_first():
    async with playing(play()) as player:
        await player.click_text("more bets")
        await player.click("fire")
        await player.press("tab")
        assert "more bets  Fire $5" in player.text
        await player.press("tab backspace")
        assert stakes(player.game) == {}


async def test_the_whole_game_can_be_played_by_mouse():
    async with playing(play()) as player:
        await player.click_text("$25")
        await player.click_text("SIX")
        await player.click_text("●")
        await player.click_text("space roll")
        assert next(player.game.journal.entries()).call == "place-6 $30"
        assert player.game.counts.roll == 2


async def test_hovering_explains_a_spot():
    async with playing(play()) as player:
        player.mouse(events.MouseMove, "lay-5")
        await player.settle()
        assert "Lay 5  wins on 7 before 5 · 2:3, $30 wins $20 · costs $31 · tell the dealer" in player.text


async def test_the_call_bar_previews_completes_and_recalls():
    async with playing(play()) as player:
        await player.press("/ b u tab 4")
        assert "$20 on Buy 4 · costs $21" in player.text
        await player.press("enter / up enter")
        assert stakes(player.game) == {"buy-4": 40}


async def test_a_refused_call_stays_in_the_bar_and_markup_is_text():
    async with playing(play()) as player:
        await player.say("pass 5; [/bold] 骰; field 5")
        assert 'Cannot read "[/bold]"' in player.text
        assert (player.app.screen.bar.value, stakes(player.game)) == ("[/bold] 骰; field 5", {"pass": 5})


async def test_a_paste_is_calls_and_never_keys():
    async with playing(play()) as player:
        player.app.post_message(events.Paste("pass 10  # the line\r\nfield 5\n"))
        await player.settle()
        assert stakes(player.game) == {}
        await player.press("enter")
        assert stakes(player.game) == {"pass": 10, "field": 5}


async def test_the_palette_lists_every_command_and_runs_one():
    async with playing(play(), (120, 40)) as player:
        await player.press("ctrl+p")
        listed = player.text
        await player.press("end")
        commands = [each for each in BETTING + AT_THE_TABLE if each.action != "palette" and each.shown != "4-0"]
        assert all(title in listed + player.text for title in ["Place the 6", *(each.does for each in commands)])
        await player.press("z enter backspace f i e enter p")
        assert stakes(player.game) == {"field": 5, "pass": 5}


@pytest.mark.parametrize(
    ("key", "character", "name"),
    [("shift+o", None, "O"), ("shift+o", "o", "O"), ("add", None, "+"), ("divide", None, "/"), ("minus", "-", "-")],
)
def test_other_terminals_keys(key, character, name):
    assert key_name(key, character) == name


@pytest.mark.parametrize("rack", [0, 3, 19, 876, 1000, 123_456])
def test_the_chips_in_the_rack_add_up(rack):
    assert sum(chip * count for chip, count in zip(CHIPS, colour_up(rack * 100), strict=True)) == rack * 100
