"""The felt at any size and with any bets, without an app."""

import random
import re
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual.geometry import Region, Size

from craps_tui.rules.catalog import offered_spots
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table
from craps_tui.tui.betting import BettingState
from craps_tui.tui.felt.animation import RollAnimation
from craps_tui.tui.felt.drawing import dice_region, draw_scene
from craps_tui.tui.felt.other_chips import PLAYER_SYMBOLS
from craps_tui.tui.felt.scene import FeltScene
from craps_tui.tui.felt.view import ByHandChipsView, FeltView, OtherPlayer, PlayerActivity, other_players_in
from craps_tui.tui.other_players import build_roll_animation
from craps_tui.tui.short_amounts import chip_label, shorten_amount, shorten_signed_amount
from craps_tui.tui.widgets.drawn import CellRow, group_by_row
from tests.support import MIX, SCRIPTS, house_rules, joined, play, rules_of, strategy_named, try_calls
from tests.tui.by_hand import ways_from
from tests.tui.player import cells_of

SIZES = st.builds(Size, st.integers(80, 230), st.integers(17, 39))
COMMON = [Size(80, 17), Size(100, 22), Size(120, 22), Size(120, 32), Size(160, 35), Size(190, 39)]
RULES = st.sampled_from(["", "", "game=crapless"]).map(rules_of) | house_rules()
STAKES = st.sampled_from([1, 5, 12, 150, 1250, 9999, 10_000, 50_000, 999_999, 10**9]).map(lambda dollars: dollars * 100)
BLOCKS = set(map(chr, range(0x2580, 0x25A0)))
SCALES = {"k": 10**3, "M": 10**6, "B": 10**9}


@st.composite
def views(draw):
    rules = draw(RULES)
    point = draw(st.sampled_from([None, *rules.numbers]))
    spots, chance = offered_spots(rules), random.Random(draw(st.integers(0, 2**32)))
    share, stakes = draw(st.sampled_from([0.1, 0.5, 1])), draw(st.lists(STAKES, min_size=1, max_size=4))
    up = [spot for spot in spots if chance.random() < share]

    def called(spot):
        return chance.choice([None, True, False]) if spot.kind.can_be_called_off else None

    bets = tuple(make_bet(spot.id, chance.choice(stakes), rules, point, called(spot)) for spot in up)
    results = {spot.id: chance.choice(stakes) * chance.choice([1, -1]) for spot in chance.sample(spots, 12)}
    table = Table(rules, Point(point) if point else ComeOut(), bets)
    selected = chance.choice(spots).id

    def other(position):
        theirs = (make_bet(spot.id, chance.choice(stakes), rules, point) for spot in spots if chance.random() < share)
        doing = chance.choice(list(PlayerActivity))
        return OtherPlayer(position, "a-long-name-骰子" * 3, Table(rules, table.state, tuple(theirs)), doing)

    others = tuple(map(other, draw(st.sampled_from([(), (1,), (0, 1, 2), (0, 1, 2)]))))
    return FeltView(table, (3, 4), results, selected, selected, more_bets=chance.random() < 0.25, others=others)


def drawn(scene, size, marks=None):
    rows = group_by_row([*scene.layout.backdrop, *(draw_scene(scene) if marks is None else marks)])
    return ["".join(CellRow.blank(size.width).with_text_runs(rows.get(y, ())).glyphs) for y in range(size.height)]


def dollars_read(label):
    return Decimal(label.strip(" $").rstrip("kMB")) * SCALES.get(label[-1], 1)


@given(SIZES | st.sampled_from(COMMON), views(), st.booleans())
def test_a_felt_with_any_bets_can_be_read(size, view, has_color):
    """One test, because laying a felt out takes longer than all the checks."""
    scene = FeltScene(size, view, has_color)
    screen = drawn(scene, size)
    check_every_bet_is_drawn_or_counted_and_a_click_finds_it(scene, screen)
    check_no_piece_covers_another_or_a_number_or_a_large_letter(scene, screen)
    check_other_players_bets_are_drawn_or_listed_and_their_nets_are_in_the_rail(scene, screen)
    check_nothing_runs_together(scene)


def check_every_bet_is_drawn_or_counted_and_a_click_finds_it(scene, screen):
    size, view, hidden = scene.size, scene.view, [each for each in scene.arrangements if each.hidden]
    for bet in view.table.bets:
        if bet in scene.bets_on_other_panel or scene.is_hidden(bet.id):
            continue
        piece = scene.pieces[bet.id]
        [label] = [mark for mark in piece.marks if mark.ink.startswith("chip") and not BLOCKS & set(mark.text)]
        assert label.text.strip().startswith("$")
        assert abs(dollars_read(screen[label.y][label.x :][: len(label.text)]) * 100 - bet.stake) <= bet.stake / 20
        assert {scene.bet_at(*cell) for mark in piece.marks for cell in cells_of(mark.region)} == {bet.id}
        words = " ".join(
            line[piece.region.x : piece.region.right] for line in screen[piece.region.y : piece.region.bottom]
        )
        assert {True: "ON", False: "OFF", None: ""}[bet.working] in words
        assert bet.spot.family.upper() in words or bet.spot.family not in ("buy", "lay", "lose")
    for each in hidden:
        x, y, width, _ = each.pieces[-1].region
        assert screen[y][x : x + width] in (f"{len(each.hidden)} more", f"{len(each.hidden)}…")
        assert set(each.hidden) <= set(scene.bets_in_crowded_area(scene.bet_at(x, y)))
    if scene.bets_on_other_panel:
        assert f" {len(scene.bets_on_other_panel)} bet" in screen[scene.layout.panel_link.y]
        assert set(scene.bets_on_other_panel).isdisjoint(
            FeltScene(size, view._replace(more_bets=not view.more_bets)).bets_on_other_panel
        )


def check_no_piece_covers_another_or_a_number_or_a_large_letter(scene, screen):
    size, view = scene.size, scene.view
    pieces = [piece.region for each in scene.arrangements for piece in each.pieces if piece.marks]
    pieces += [] if view.more_bets else [scene.puck_region(view.table.point), dice_region(scene)]
    pieces += [mark.region for tag in scene.other_chips for mark in tag.marks]
    assert all(size.region.contains_region(region) for region in pieces)
    assert max(Counter(cell for region in pieces for cell in cells_of(region)).values(), default=1) == 1
    reprinted = [mark.region for each in scene.arrangements for mark in each.shortened_captions]
    for mark in (mark for zone in scene.layout.zones.values() for mark in (*zone.printing, *zone.tally)):
        if (BLOCKS | set("0123456789")) & set(mark.text) and not any(map(mark.region.overlaps, reprinted)):
            assert screen[mark.y][mark.x : mark.region.right] == mark.text


def check_nothing_runs_together(scene):
    marks = [mark for each in scene.arrangements for piece in each.pieces for mark in piece.marks]
    marks += [mark for tag in scene.other_chips for mark in tag.marks]
    amounts = [mark for mark in marks if re.search(r"\d", mark.text)]
    assert {(mark.x, mark.y) for mark in amounts}.isdisjoint((mark.region.right, mark.y) for mark in amounts)
    if not scene.view.more_bets:
        dice = Region.from_union([mark.region for mark in draw_scene(scene) if mark.ink == "die" and mark.text != "::"])
        assert [mark for mark in marks if mark.region.overlaps(dice.grow((1, 1, 1, 1)))] == []


def check_other_players_bets_are_drawn_or_listed_and_their_nets_are_in_the_rail(scene, screen):
    view = scene.view
    for (position, bets, stakes), marks in scene.other_chips:
        shown = " ".join(screen[m.y][m.x : m.region.right] for m in marks)
        labels = re.findall(r"\$[\d.]+[kMB]?", shown)
        besides = set(re.sub(r"\$[\d.]+[kMB]?| ", "", shown))
        if scene.has_color:
            assert besides <= set("▐▌") if labels else besides == {"●"}
            assert {mark.ink for mark in marks} == {f"chip-of-{position}" if labels else f"player-{position}"}
        else:
            assert besides == {PLAYER_SYMBOLS[position]}
        assert all(
            abs(dollars_read(label) * 100 - stake) <= stake / 20
            for label, stake in zip(labels, stakes, strict=bool(labels))
        )
        assert scene.other_player_bets_at(marks[0].x, marks[0].y)[:2] == (position, bets)
    for player in view.others:
        for bet in (bet.id for bet in player.table.bets if bet.id in scene.layout.chip_areas_by_bet):
            assert scene.is_selectable(bet)
            assert [each.position for each in scene.other_players_bets_beside(bet) if bet in each.bets].count(
                player.position
            ) == 1
        place = scene.layout.rail.rack_region(player.position)
        net = shorten_signed_amount(player.table.net, 4 + place.height)
        assert net in screen[place.bottom - 1][place.x : place.right]


@pytest.mark.parametrize("size", COMMON)
def test_each_player_has_one_position_in_every_area(size):
    game = play()
    for _ in range(3):
        game.add_computer_player(
            strategy_named(
                "all", "always: pass to 5; dp to 5; come to 5; dc to 5; field to 5; across to min\npoint: odds all 1x"
            )
        )
    scene = FeltScene(size, FeltView(game.run("roll 2 2; roll 3 3").table, others=other_players_in(game)))
    columns = {}
    for holding, marks in scene.other_chips:
        columns.setdefault(holding.bets, []).append(marks[0].x)
    for bets in (("pass",), ("pass-odds",), ("place-5",), ("come-6", "come-odds-6"), ("come",), ("field",)):
        first, second, third = columns[bets]
        assert first < second < third < scene.layout.chip_areas_by_bet[bets[0]].region.right
    assert columns["pass",] == columns["pass-odds",]


@given(RULES, st.booleans(), SIZES)
def test_printing_keeps_to_its_zone_and_arrows_reach_every_spot(rules, more_bets, size):
    scene = FeltScene(size, FeltView(Table(rules), more_bets=more_bets))
    for zone in scene.layout.zones.values():
        assert all(any(region.contains_region(mark.region) for region in zone.regions) for mark in zone.printing)
    booked = set(scene.layout.zones) & {spot.id for spot in offered_spots(rules)}
    assert set(ways_from(scene, "horn" if more_bets else "pass")) == booked
    assert all(
        char.isascii() or char in BLOCKS or "─" <= char <= "╿" or char in "●·" for char in "".join(drawn(scene, size))
    )


@given(RULES, SIZES)
def test_the_felt_has_room_for_every_bet_that_is_booked_and_prints_no_other(rules, size):
    layouts = [FeltScene(size, FeltView(Table(rules), more_bets=more)).layout for more in (False, True)]
    booked = {spot.id for spot in offered_spots(rules)}
    assert booked <= {bet for layout in layouts for bet in layout.chip_areas_by_bet}
    assert {bet for layout in layouts for bet, zone in layout.zones.items() if zone.printing} <= booked


@pytest.mark.parametrize("words", ["DON'T PASS BAR 2 ", "ANY CRAPS  15:2"])
def test_the_felt_prints_the_tables_own_rules(words):
    scene = FeltScene(COMMON[0], FeltView(Table(rules_of("bar=2 any_craps=7.5"))))
    assert words in "".join(drawn(scene, COMMON[0]))


def middles(calls, size):
    scene = FeltScene(size, FeltView(play(calls, bankroll=10**6).table))
    return scene, {bet: scene.chip_center(bet) for bet in scene.pieces}


@pytest.mark.parametrize("size", COMMON)
def test_chips_are_where_a_dealer_puts_them(size):
    calls = "pass 10; dp 10; roll 2 2; put 5 $10; dc 10; roll 4 5; odds all 2x; place 5 and 8; buy 8; buy 10; lay 6"
    scene, at = middles(calls, size)
    box = {n: scene.layout.zones[f"place-{n}"].regions[0] for n in (5, 6, 8, 9, 10)}
    assert (at["pass-odds"].x, at["pass-odds"].y > at["pass"].y) == (at["pass"].x, True)
    assert (at["dont-pass-odds"].x < at["dont-pass"].x, at["dont-pass-odds"].y) == (True, at["dont-pass"].y)
    assert box[5].contains_point(at["come-5"])
    assert scene.pieces["come-5"].region.right == scene.pieces["come-odds-5"].region.x
    assert at["place-5"].y == at["place-8"].y == at["buy-8"].y == at["buy-10"].y == box[5].bottom - 1
    assert at["buy-8"].x < at["place-8"].x
    assert box[10].contains_point(at["buy-10"])
    for bet, number in (("dont-come-9", 9), ("dont-come-odds-9", 9), ("lay-6", 6)):
        assert (at[bet].x in box[number].column_range, at[bet].y < box[number].y) == (True, True)


@pytest.mark.parametrize(
    ("calls", "amounts"),
    [
        ("put 6 $1000000000; odds 6 $1000000000", "▐$1B▌▐$1B▌"),
        ("put 6 $10000; odds 6 $50000", "$10k $50k"),
        ("put 6 $1000; odds 6 $5000; off odds", "$1k OFF$5k"),
        ("put 6 $10000; odds 6 $50000; off odds", "1… OFF$50k"),
    ],
)
def test_large_come_bets_can_be_read_inside_their_box_at_the_smallest_size(calls, amounts):
    game = play(f"rebuy 1000000000; rebuy 1000000000; roll 2 2; {calls}", "maximum=1000000000")
    scene = FeltScene(COMMON[0], FeltView(game.table))
    assert f"│{amounts:>10}│" in drawn(scene, COMMON[0])[3]


@pytest.mark.parametrize(
    ("dollars", "width", "text"),
    [
        (1250, 6, "$1,250"), (1250, 5, "$1250"), (1250, 4, "1250"), (19_990, 4, "20k"), (12_499, 3, "12k"),
        (12_500, 4, "13k"), (123_456, 4, "123k"), (999_999, 4, "1.0M"), (10**9, 4, "1.0B"), (10_000, 4, "10k"),
    ],
)  # fmt: skip
def test_an_amount_loses_digits_only_when_it_must_and_is_then_rounded(dollars, width, text):
    assert shorten_amount(dollars * 100, width) == text


@pytest.mark.parametrize(
    ("cents", "text"),
    [(500, "$5"), (550, "$5.50"), (10_000, "$100"), (125_000, "$1250"), (500_000, "$5k"), (1_250_000, "$13k")],
)
def test_a_chip_always_has_its_dollar_sign(cents, text):
    assert chip_label(cents) == text


@pytest.mark.parametrize("size", COMMON)
def test_a_place_chip_is_under_its_numeral_when_alone_and_off_the_line_in_company(size):
    game = play("roll 2 2; $160 across")
    alone = FeltScene(size, FeltView(game.table))
    in_company = FeltScene(size, FeltView(game.table, others=other_players_in(joined(game, *MIX))))
    for bet in game.table.bets:
        zone = alone.layout.zones[bet.id]
        numeral = Region.from_union([mark.region for mark in zone.printing])
        assert abs(alone.pieces[bet.id].region.center[0] - numeral.center[0]) <= 0.5
        assert in_company.pieces[bet.id].region.right < zone.regions[0].right


@pytest.mark.parametrize("size", COMMON[3:])
def test_the_fields_circles_are_whole_and_split_bets_show_what_they_cover(size):
    scene = FeltScene(size, FeltView(Table()))
    printed = {bet: [mark.text for mark in zone.printing] for bet, zone in scene.layout.zones.items()}
    assert {"╭───╮", "│ 2 │", "╰───╯", "╭────╮", "│ 12 │", "╰────╯"} <= set(printed["field"])
    assert re.findall(r"pays (\d)x", " ".join(printed["field"])) == ["2", "3"]
    assert [printed[bet][1] for bet in ("horn", "c-and-e", "hi-lo")] == ["2 3 11 12", "2 3 11 12", "2 12"]
    assert printed["world"][1] in ("2 3 7 11 12", "horn+7")


@pytest.mark.parametrize("size", COMMON)
def test_chips_by_hand_can_be_counted_from_their_letters_alone(size):
    scene = FeltScene(size, FeltView(play("pass 637").table, by_hand=ByHandChipsView(0, {}, {})))
    assert "pbgrrww" in drawn(scene, size)[scene.layout.chip_areas_by_bet["pass"].line]


def test_cents_are_rounded_too():
    assert [shorten_signed_amount(-583, width) for width in (6, 5, 4)] == ["-$5.83", "-5.83", "-5.8"]


def animation(calls, roll):
    game = play(calls)
    before, entry = game.table, game.call(roll)
    return RollAnimation(before, game.table, entry.events), FeltView(game.table, (1, 1))


def test_the_dealer_works_in_order():
    show, still = animation("hard 4 $1; pass 5; roll 2 2; odds 5; place 4; come 5; yo 1; field 5", "roll 2 2")
    frames = [show.frame(still, at / 100) for at in range(int(show.total_seconds * 100))]
    moved = dict.fromkeys(flight.bet for frame in frames for flight in frame.motion.flights)
    assert list(moved) == ["yo", "pass-odds", "pass", "field", "come", "place-4", "hard-4"]
    assert (frames[0].table, frames[0].results) == (show.before, {})
    assert show.total_seconds < 2


@given(SCRIPTS)
def test_others_are_paid_in_the_same_sweep_with_no_longer_a_wait(script):
    betting = BettingState(try_calls(joined(play(), *MIX), script))
    betting.play("roll")
    show, game = build_roll_animation(betting.new_roll, betting.game), betting.game
    assert show.own_chips_end_seconds == show._replace(others=()).own_chips_end_seconds
    last = show.frame(FeltView(game.table), show.total_seconds + 0.001)
    assert [(each.table.rack, each.table.net) for each in last.others] == [
        (seat.steps[0].rack, seat.table.net) for seat in game.others
    ]


def test_an_ordinary_roll_takes_under_a_second():
    assert animation("roll 2 2; place 6; come 5; field 5", "roll 2 4")[0].total_seconds < 1


def test_the_dice_come_off_the_left_wall_and_stop_in_the_come():
    show, still = animation("", "roll 1 1")

    def leftmost_die(seconds):
        return min(mark.x for mark in draw_scene(FeltScene(COMMON[3], show.frame(still, seconds))) if mark.ink == "die")

    path, layout = (
        [leftmost_die(show.landing_seconds * at / 50) for at in range(51)],
        FeltScene(COMMON[3], still).layout,
    )
    assert path[0] > path[-1] > min(path) == layout.rail.cloth.x
    assert (
        layout.zones["come"]
        .regions[0]
        .contains_region(dice_region(FeltScene(COMMON[3], still))._replace(x=path[-1], width=15))
    )


@given(SCRIPTS)
def test_an_animation_ends_on_the_table_that_the_rules_gave(script):
    game = try_calls(play(), script)
    before, entry = game.table, game.call("roll")
    show = RollAnimation(before, game.table, entry.events)
    table = show.frame(FeltView(game.table), show.total_seconds + 0.001).table
    assert (table.rack, table.point) == (game.table.rack, game.table.point)
    assert {bet.id: bet.stake for bet in table.bets} == {bet.id: bet.stake for bet in game.table.bets}


@pytest.mark.parametrize("size", COMMON)
def test_the_word_off_is_whole_or_left_out_among_other_players(size):
    game = joined(play(), *MIX).run("roll 2 2; place 6; roll 2 2")
    scene = FeltScene(size, FeltView(game.table, others=other_players_in(game)))
    x, _, width, _ = scene.layout.chip_areas_by_bet["place-6"].others_region
    assert drawn(scene, size)[scene.layout.chip_areas_by_bet["place-6"].line][x : x + width].count("f") in (0, 2)


@pytest.mark.parametrize("size", COMMON)
@pytest.mark.parametrize("more_bets", [False, True])
def test_every_bet_of_the_crew_has_a_chip_that_covers_none_of_yours(size, more_bets):
    game = try_calls(play(), (f"two way {spot.id}" for spot in offered_spots(rules_of())))
    scene = FeltScene(size, FeltView(game.table, more_bets=more_bets))
    here = [bet for bet in game.table.crew if bet.id in scene.layout.chip_areas_by_bet]
    assert len(scene.crew_chips) == len(here) > 10
    marks = [mark for chip in scene.crew_chips for mark in chip.marks]
    assert not any(mark.region.overlaps(piece.region) for mark in marks for piece in scene.pieces.values())
    assert all(re.fullmatch(r"▐(crew )?\$1▌|●", read(chip.marks)) for chip in scene.crew_chips)


@pytest.mark.parametrize(("bet", "shown"), [("hard-6", "▐$1▌▍ $1▋"), ("hop-2-3", "2●3▐$1▌")])
def test_the_crews_chip_goes_in_a_gap_of_the_printing_and_hides_no_number(bet, shown):
    scene = FeltScene(COMMON[-1], FeltView(play(f"two way {bet}").table))
    assert shown in "\n".join(drawn(scene, scene.size))


def read(marks):
    return "".join(mark.text for mark in sorted(marks))


@pytest.mark.parametrize(
    ("calls", "has_color", "shown"),
    [
        ("$6 hard eight both ways", True, " H8▐$1▌▐$5▌"),
        ("two way place 9", True, "▐$1▌▐$5▌"),
        ("$1 hard six for the boys", True, "HARD 6▐$1▌"),
        ("$1 hard six for the boys", False, "▐c$1▌"),
        ("hop-2-3 $2 for the crew", True, " tab 1 bet $2 "),
        ("hop-2-3 $2 for the crew; hop-1-1 $5", True, " tab 2 bets $7 "),
    ],
)
def test_the_smallest_felt_shows_what_the_crew_has(calls, has_color, shown):
    scene = FeltScene(COMMON[0], FeltView(play(calls).table), has_color)
    assert shown in "\n".join(drawn(scene, scene.size))


@pytest.mark.parametrize(("roll", "dollars"), [("roll 5 6", 1 + 15), ("roll 2 3", 1)])
def test_the_crews_chips_slide_off_the_felt_with_what_they_won(roll, dollars):
    show, still = animation("roll 2 2; yo for the crew", roll)
    scene = FeltScene(COMMON[3], show.frame(still, (show.landing_seconds + show.total_seconds) / 2))
    assert not scene.crew_chips
    assert [mark.text for mark in draw_scene(scene) if mark.ink == "crew" and "$" in mark.text] == [f"${dollars}"]


def test_a_bet_of_the_crew_does_not_move_the_puck_or_slow_the_roll():
    (show, still), (plain, _) = (animation(f"roll 2 2; {tip}", "roll 5 6") for tip in ("yo for the crew", ""))
    assert (show.own_chips_end_seconds, show.frame(still, show.landing_seconds + 0.1).motion.puck) == (
        plain.own_chips_end_seconds,
        1,
    )
