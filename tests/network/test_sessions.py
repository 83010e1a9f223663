"""A host and its guests, on real sockets."""

import pytest

from craps_tui.files.export import export_script_lines
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.seat import YOU
from craps_tui.network.client import fetch_setup
from craps_tui.network.messages import ROLLS_PER_MESSAGE
from craps_tui.network.session import Notice
from craps_tui.rules.refusal import NotAllowed, NotUnderstood
from tests.network.company import friends_of, heard_until_closed, recorded, sit, throws_of, until
from tests.support import rules_of


def faces(game):
    return [(throw.first, throw.second) for throw in throws_of(game)]


async def leave(company, guest):
    guest.close()
    await until(lambda: not friends_of(company.host)[guest.name].friend.is_here)


async def test_a_guest_gets_the_hosts_table_and_everyone_sees_their_chips(company):
    host = company.open(rules=rules_of("minimum=25"), bankroll=50_000)
    ann, bob = await company.join("Ann"), await company.join("Bob")
    ann.call("pass")
    await until(lambda: friends_of(bob)["Ann"].table.bets)
    assert [friends_of(each)["Ann"].table.rack for each in (host, bob)] == [47_500, 47_500]


async def test_a_new_bet_takes_back_being_set_and_a_question_does_not(company):
    host, ann = company.open(), await company.join("Ann")
    ann.call("roll")
    ann.call("status")
    await until(lambda: friends_of(host)["Ann"].friend.is_ready)
    ann.call("field 5")
    await until(lambda: friends_of(host)["Ann"].table.bets)
    host.call("roll")
    assert host.roll == 0


async def test_free_odds_are_a_bet_and_not_a_place_to_free(company):
    host = company.open(dice=recorded((3, 3)))
    for call in ("pass 10", "roll", "free odds 20"):
        host.call(call)
    assert host.game.table.stake("pass-odds") == 2000


async def test_being_set_for_a_roll_that_has_gone_does_not_count_for_the_next(company):
    host = company.open()
    host.call("roll")
    table = {"rack": 0, "buy_ins": 0, "bets": []}
    await company.connect(
        sit(), {"type": "me", "roll": 0, "ready": True, "table": table}, {"type": "say", "text": "hi"}
    )
    await until(lambda: "hi" in company.told(host))
    assert not friends_of(host)["Mock"].friend.is_ready


async def test_the_dice_move_on_from_an_idle_shooter_and_then_go_without_them(company):
    host, ann = company.open(pace=0.02, dice=recorded((3, 3))), await company.join("Ann")
    await company.roll(ann)
    assert "The table has waited long enough. Ann has the dice." in company.told(host)


async def test_a_seven_out_passes_the_dice_and_they_can_be_declined(company):
    host, ann = company.open(dice=recorded((3, 3), (3, 4))), await company.join("Ann")
    await company.roll(host, ann)
    await company.roll(host, ann)
    await until(lambda: ann.game.shooter == YOU)
    ann.call("pass the dice")
    await until(lambda: host.game.shooter == YOU)
    assert company.told(host)[-1] == "Ann passes the dice to Hal."


async def test_chat_reaches_everyone_once_and_without_escapes(company):
    host, ann, bob = company.open(), await company.join("Ann"), await company.join("Bob")
    ann.call("say [b]good\x1b[2J luck")
    await until(lambda: company.heard[bob][-1].name)
    for each in (host, ann, bob):
        assert [notice for notice in company.heard[each] if notice.name] == [Notice("[b]good?[2J luck", "Ann")]


async def test_a_big_win_is_announced_and_is_in_the_standings(company):
    host, ann = company.open(dice=recorded((6, 6))), await company.join("Ann")
    ann.call("twelve 10")
    await company.roll(host, ann)
    await until(lambda: "Ann wins $300!" in company.told(ann))
    assert (host.game.standings.leader_sentence, ann.game.standings.leader_sentence) == (
        "Ann leads by $300.",
        "You lead by $300.",
    )


async def test_one_who_comes_in_mid_hand_first_plays_that_hand_with_no_bets(company, craps):
    host = company.open(dice=recorded((2, 2), (3, 4), (5, 6), (4, 4), (1, 2), (2, 6)))
    for _ in range(5):
        host.call("roll")
    ann = await company.join("Ann")
    assert (ann.game.table.point, faces(ann.game)) == (8, [(5, 6), (4, 4), (1, 2)])
    ann.call("place 8 for 12")
    await company.roll(host, ann)
    assert craps("run", "--json", stdin="\n".join(export_script_lines(ann.game))).lines[-1]["net"] == 14


async def test_one_who_comes_after_a_seven_out_has_no_rolls_to_play(company):
    host = company.open(dice=recorded((2, 2), (3, 4)))
    host.call("roll")
    host.call("roll")
    ann = await company.join("Ann")
    assert (ann.roll, faces(ann.game)) == (2, [])


async def test_one_who_drops_is_not_waited_for_and_later_plays_every_missed_roll(company):
    host, ann = company.open(), await company.join("Ann")
    ann.call("pass 10")
    await leave(company, ann)
    for _ in range(2 * ROLLS_PER_MESSAGE + 1):
        host.call("roll")
    await company.join("Ann", ann.game)
    alone = CrapsGame(Setup(dice=DiceSource(1))).run("pass 10", *["roll"] * host.roll)
    assert (ann.game.table, throws_of(ann.game)) == (alone.table, throws_of(alone))


async def test_a_place_is_known_by_its_secret_and_not_its_name(company):
    company.open()
    await leave(company, await company.join("Ann"))
    assert (await company.join("Ann")).name == "Ann 2"


async def test_guests_are_told_when_the_host_goes_and_come_back_by_themselves(company):
    host, ann = company.open(), await company.join("Ann")
    host.close()
    await until(lambda: ann.lost_at)
    assert company.told(ann)[-1] == "Lost the connection to the host. Your game is safe. Trying again."
    ann.call("roll")
    company.open(host.game, host.membership.port)
    await until(lambda: ann.is_connected)
    company.host.call("roll")
    await until(lambda: ann.roll == 1)


async def test_a_fifth_is_told_that_the_table_is_full_until_a_place_is_freed(company):
    host = company.open()
    ann, *_ = [await company.join(name) for name in ("Ann", "Bob", "Cy")]
    with pytest.raises(NotAllowed, match="The table is full"):
        await fetch_setup(company.address)
    assert await heard_until_closed(await company.connect(sit())) == [{"type": "refused", "why": "full"}]
    host.call("free ann")
    await until(lambda: ann.is_closed)
    assert company.told(ann)[-1] == "The host removed you from the table. Ask them before you join again."
    assert (await company.join("Di")).seat_number == ann.seat_number


async def test_a_second_program_with_the_same_secret_takes_over(company):
    host, ann = company.open(), await company.join("Ann")
    await company.connect(sit("Ann", secret=ann.membership.secret))
    await until(lambda: ann.is_closed)
    assert "another window" in company.told(ann)[-1]
    assert [seat.friend.is_here for seat in host.game.others] == [True]


async def test_what_only_the_host_may_do_or_no_one_is_refused(company):
    host, ann = company.open(), await company.join("Ann")
    for who, call, answer in (
        (ann, "roll 3 4", "Only the host rolls"),
        (ann, "free Hal", "Only the host"),
        (ann, "say " + "x" * 201, "up to 200"),
        (ann, "say", "up to 200"),
        (host, "roll 3 4", "--real-dice"),
        (host, "free Hal", "No guest is named"),
    ):
        with pytest.raises((NotAllowed, NotUnderstood), match=answer):
            who.call(call)


async def test_with_real_dice_there_is_no_pace_and_the_host_enters_the_throw_once_all_are_set(company):
    host, ann = company.open(pace=15, real_dice=True), await company.join("Ann")
    with pytest.raises(NotAllowed, match="Wait for Ann"):
        host.call("roll 3 3")
    ann.call("roll")
    await until(lambda: "Everyone is ready. Throw the dice." in company.told(host))
    assert host.room.shooter_change_time is None
    with pytest.raises(NotAllowed, match="Throw your dice"):
        host.call("roll")
    host.call("roll 2 3")
    await until(lambda: ann.roll)
    assert faces(ann.game) == [(2, 3)]


async def test_when_the_recorded_dice_run_out_others_take_over(company):
    host, ann = company.open(dice=recorded((3, 3))), await company.join("Ann")
    await company.roll(host, ann)
    await company.roll(host, ann)
    assert faces(ann.game) == faces(host.game)
    assert "The dice file has run out, so random dice take over." in company.told(host)


async def test_proxy_settings_are_not_used(company, monkeypatch):
    company.open()
    for name in ("ws_proxy", "http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://{company.address.where}")  # which is no proxy
    monkeypatch.setenv("no_proxy", "")
    assert (await company.join("Ann")).is_connected
