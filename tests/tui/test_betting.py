import pytest
from textual import events
from textual.widgets import OptionList

from craps_tui.files.export import export_script_lines
from craps_tui.rules.catalog import offered_spots
from craps_tui.rules.money import CHIPS
from craps_tui.tui.felt.racks import chips_in_rack
from craps_tui.tui.input.keymap import TABLE_KEYS, key_label, shortcuts_to_list, unique_by_key
from craps_tui.tui.input.router import key_name
from tests.support import LONG, play, share_of, stakes
from tests.tui.by_hand import ways_from
from tests.tui.player import SIZES, THREE_SIZES, playing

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
        await player.press("? escape p / f i e l d space 5 enter T escape escape u U p")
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
        ("roll 2 2; place 6; roll 3 4; pass 5; roll 1 1; roll 2 2", "r", "place-6 to $6"),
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


@pytest.mark.long_run
@pytest.mark.parametrize("size", [(80, 24), (120, 40)] if LONG else [(80, 24)])
@pytest.mark.parametrize("rules", ["", "game=crapless"] if LONG else [""])
async def test_every_spot_can_be_reached_by_arrows_and_hit_by_a_click(size, rules):
    async with playing(play(rules=rules, bankroll=10**6), size) as player:
        betting, by_arrows, by_click = player.app.screen.betting, set(), set()
        for _ in ("the table", "more bets"):
            scene = player.felt.scene
            for bet in ways_from(scene, betting.selected):
                await player.press(" ".join(ways_from(scene, betting.selected)[bet]))
                by_arrows.add(betting.selected)
            for bet in scene.layout.zones:
                await player.click(bet)
                by_click.add(betting.selected)
            await player.press("tab")
        spots = offered_spots(player.game.table.rules)
        printed = {spot.id for spot in spots if not (spot.number and spot.kind.rule in ("line", "odds"))}
        assert by_arrows == by_click == printed


@pytest.mark.parametrize("size", THREE_SIZES.values())
@pytest.mark.parametrize("bet", ["pass", "dont-pass"])
async def test_either_arm_of_a_line_takes_a_click(bet, size):
    async with playing(play(), size) as player:
        for arm in player.felt.scene.layout.zones[bet].regions:
            await player.click(tuple(player.felt.region.offset + arm.bottom_left - (0, 1)))
        assert stakes(player.game) == {bet: 10}


async def test_the_position_beside_a_come_bet_takes_its_odds():
    async with playing(play("roll 2 2; come 10; roll 3 3; dc 10; roll 4 5"), (120, 40)) as player:
        await player.click("come-odds-6")
        await player.click("dont-come-odds-9")
        assert stakes(player.game) == {"come-6": 10, "dont-come-9": 10, "come-odds-6": 5, "dont-come-odds-9": 6}


@pytest.mark.long_run
@pytest.mark.parametrize("size", share_of(SIZES.values(), 0, 2))
@pytest.mark.parametrize(
    ("bet", "onto", "after"),
    [
        ("place-5", "place-6", {"place-6": 12, "buy-4": 20, "field": 5}),
        ("place-5", "lay-9", {"place-9": 10, "buy-4": 20, "field": 5}),
        ("buy-4", "place-10", {"place-5": 10, "buy-10": 20, "field": 5}),
        ("field", "rail", {"place-5": 10, "buy-4": 20}),
        ("buy-4", "rail", {"place-5": 10, "field": 5}),
        *((bet, onto, {"place-5": 10, "buy-4": 20, "field": 5}) for bet, onto in [
            ("field", "place-6"), ("place-5", "hard-6"), ("place-5", "big-6"), ("place-5", "lay-5"),
            ("place-8", "place-9"), ("pass", "rail"),
        ]),
    ],
)  # fmt: skip
async def test_a_drag(bet, onto, after, size):
    async with playing(play("place 5 $10; buy 4 $20; field 5"), size) as player:
        await player.drag(bet, (40, player.felt.region.bottom - 1) if onto == "rail" else onto)
        assert stakes(player.game) == after


@pytest.mark.parametrize(("offer", "stake"), [("Press it", 24), ("take it down", None), ("same bet", 12)])
async def test_the_dealers_offers_can_be_clicked(offer, stake):
    async with playing(play("roll 2 2; place 6 $12")) as player:
        await player.say("roll 1 5")
        await player.click_text(offer)
        assert (stakes(player.game).get("place-6"), "Press it" in player.text) == (stake, False)


async def test_a_count_of_bets_with_no_room_lists_them_when_it_is_clicked():
    async with playing(play("roll 2 2; put 6 $100; place 6 $600; buy 6 $2500", bankroll=10_000)) as player:
        await player.click_text("1…")
        assert "Place 6 $600, Buy 6 $2,500" in player.text
        assert stakes(player.game) == {"come-6": 100, "place-6": 600, "buy-6": 2500}


async def test_the_second_panel_by_mouse_and_its_money_from_the_first():
    async with playing(play()) as player:
        await player.click_text("more bets")
        await player.click("fire")
        await player.press("tab")
        assert "tab 1 bet $5" in player.text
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
        assert "Lay 5  Wins on a 7 before the 5. $30 wins $20. The $1 fee is due up front." in player.text
        assert "(lay)" in player.text


async def test_the_call_bar_previews_completes_and_recalls():
    async with playing(play()) as player:
        await player.press("/ b u tab 4")
        assert "$20 on Buy 4, plus the $1 fee (costs $21)" in player.text
        await player.press("enter / up enter")
        assert stakes(player.game) == {"buy-4": 40}


async def test_a_refused_call_stays_in_the_bar_and_markup_is_text():
    async with playing(play()) as player:
        await player.say("pass 5; [/bold] 骰; field 5")
        assert 'understand "[/bold]"' in player.text
        assert (player.app.screen.view.bar.value, stakes(player.game)) == ("[/bold] 骰; field 5", {"pass": 5})


async def test_a_paste_is_calls_and_never_keys():
    async with playing(play()) as player:
        player.app.post_message(events.Paste("pass 10  # the line\r\nfield 5\n"))
        await player.settle()
        assert stakes(player.game) == {}
        await player.press("enter")
        assert stakes(player.game) == {"pass": 10, "field": 5}


@pytest.mark.parametrize(
    ("pastes", "after"),
    [
        (["field 5\n", "yo 1\n"], {"field": 5, "yo": 1}),
        (["field 5\r", "yo 1"], {"field": 5, "yo": 1}),
        (["field 5 # first", "yo 1"], {"field": 5, "yo": 1}),
        (["field", " 1", "5"], {"field": 15}),
    ],
)
async def test_a_line_end_parts_two_pastes(pastes, after):
    async with playing(play()) as player:
        for text in pastes:
            await player.paste(text)
        await player.press("enter")
        assert stakes(player.game) == after


async def test_a_pasted_export_is_pointed_to_craps_run():
    async with playing(play()) as player:
        await player.paste("\n".join(export_script_lines(play("pass 10; roll 2 2"))))
        assert '"craps run FILE"' in player.text
        assert stakes(player.game) == {}


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("left left delete", "pass 15"),
        ("left left backspace", "pass 25"),
        ("home shift+end f", "f"),
        ("shift+tab left_shift shift+o", "pass 125O"),
    ],
)
async def test_the_call_bar_edits_as_any_input_does(keys, text):
    async with playing(play()) as player:
        await player.type("/pass 125")
        await player.press(keys)
        assert player.app.screen.view.bar.value == text


async def test_the_call_bar_suggests_the_rest_of_a_word():
    async with playing(play()) as player:
        await player.type("/$32 acr")
        assert player.text.splitlines()[-1][:50].strip() == "$32 across"


@pytest.mark.parametrize("modifier", ["left_shift", "right_alt", "iso_level3_shift", "caps_lock", "left_control"])
async def test_a_bare_modifier_is_no_key(modifier):
    async with playing(play(f"{POINT}; odds 10")) as player:
        await player.press(f"t {modifier} O")
        assert stakes(player.game) == {"pass": 10}


@pytest.mark.parametrize("rules", ["", "game=crapless odds=none"])
async def test_the_key_line_the_help_and_the_palette_have_the_same_commands(rules):
    async with playing(play(rules=rules), (170, 70)) as player:
        listed, key_line = shortcuts_to_list(player.game.table.rules, TABLE_KEYS), player.text.splitlines()[-1]
        assert ("odds" in key_line) == (not rules)
        assert all(f"{each.display_text} {each.label}" in key_line for each in listed if each.label)
        await player.press("? tab")
        assert all(f"{each.display_text} {each.description}" in player.text for each in unique_by_key(listed))
        assert ("Don't Pass" in player.text) == (not rules)
        await player.press("escape ctrl+p")
        commands = [each for each in listed if each.key != "ctrl+p"]
        assert player.app.screen.query_one(OptionList).option_count == len(commands) + 2  # and two calls
        seen = ""
        for _ in range(4):
            seen += " ".join(player.text.split())
            await player.press("pagedown")
        assert [
            each for each in commands if f"{each.tooltip or each.description} {key_label(each.first_key)}" not in seen
        ] == []


async def test_the_palette_runs_what_was_typed_however_quickly():
    async with playing(play()) as player:
        await player.press("ctrl+p z z enter backspace backspace f i e enter p")
        assert (stakes(player.game), player.game.counts.roll) == ({"field": 5, "pass": 5}, 0)


@pytest.mark.parametrize(
    ("key", "character", "name"),
    [("shift+o", None, "O"), ("shift+o", "o", "O"), ("add", None, "+"), ("divide", None, "/"), ("minus", "-", "-")],
)
def test_other_terminals_keys(key, character, name):
    assert key_name(events.Key(key, character)) == name


@pytest.mark.parametrize("rack", [0, 3, 19, 876, 1000, 123_456])
def test_the_chips_in_the_rack_add_up(rack):
    assert sum(chip * count for chip, count in zip(CHIPS, chips_in_rack(rack * 100), strict=True)) == rack * 100


@pytest.mark.parametrize(
    ("keys", "spot", "after"),
    [
        ("t", "place-6", {}),
        ("e", "place-6", {"place-6": 24}),
        ("b", "place-8", {"place-6": 12, "buy-8": 20}),
        ("b", "field", {"place-6": 12}),
    ],
)
async def test_a_click_ends_a_chord(keys, spot, after):
    async with playing(play("place 6 $12")) as player:
        await player.press(keys)
        await player.click(spot)
        assert stakes(player.game) == after


async def test_a_click_on_the_puck_bets_nothing():
    async with playing(play("roll 2 2"), (120, 44)) as player:
        await player.click_text(" ON ▋")
        assert stakes(player.game) == {}
