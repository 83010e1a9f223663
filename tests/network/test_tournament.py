"""Tournaments with friends."""

import json

import pytest

from craps_tui.network.client import RejectedByHost, fetch_setup
from craps_tui.rules.refusal import NotAllowed
from tests.network.company import friends_of, heard_until_closed, recorded, sit, until
from tests.support import stakes, strategy_named

FOURS = recorded((2, 2), (5, 5), (5, 5), (5, 5), (5, 5), (5, 5))


def chips(session):
    names = {"You": session.name}
    return {names.get(it.name, it.name): it.chips // 100 for _, it in session.game.tournament_standings()}


async def seated(company, rolls, *names):
    host = company.open(dice=FOURS, tournament=rolls)
    guests = [await company.join(name) for name in names]
    await until(lambda: all(len(each.game.others) == len(names) for each in guests))
    return host, *guests


async def drop(host, guest):
    guest.close()
    await until(lambda: not friends_of(host)[guest.name].friend.is_here)


async def test_the_first_roll_closes_the_table_and_nobody_gives_up_a_seat(company):
    host, ann = await seated(company, 3, "Ann")
    await company.roll(host, ann)
    with pytest.raises(RejectedByHost, match="already started"):
        await fetch_setup(company.address)
    for session, call in ((ann, "leave the table"), (host, "free Ann"), (host, "rematch"), (ann, "roll 3 4")):
        with pytest.raises(NotAllowed):
            session.call(call)


async def test_a_guest_who_is_ready_cannot_start_it(company):
    host = company.open(dice=FOURS, tournament=3, pace=0.001)
    ann = await company.join("Ann")
    ann.call("roll")
    await until(lambda: friends_of(host)["Ann"].friend.is_ready)
    await company.join("Bob")
    assert host.roll == 0
    host.start_tournament()
    await until(lambda: ann.roll == 1)


async def test_the_last_bets_reach_nobody_until_the_throw(company):
    host, ann, bob = await seated(company, 2, "Ann", "Bob")
    await company.roll(host, ann, bob)
    for session, call in ((host, "field 30"), (ann, "field 100"), (host, "roll"), (ann, "roll")):
        session.call(call)
    await until(lambda: all(seat.friend.is_ready for seat in bob.game.others))
    assert {seat.table.stake("field") for each in (host, ann, bob) for seat in each.game.others} == {0}
    bob.call("roll")
    await until(lambda: ann.game.is_over and bob.game.is_over)
    assert chips(host) == chips(ann) == chips(bob) == {"Ann": 1100, "Hal": 1030, "Bob": 1000}


async def test_a_late_bet_is_returned_and_a_counted_bet_is_settled_while_away(company):
    host, ann, bob = await seated(company, 5, "Ann", "Bob")
    ann.call("field 10")
    await until(lambda: friends_of(host)["Ann"].table.bets)
    await drop(host, ann)
    ann.game.run("undo; field 500")  # as if these were made just as the connection failed
    for call in ("field 20", "field 20", "down field"):
        bob.call(call)
        await company.roll(host, bob)
    ann = await company.join("Ann", ann.game)
    assert chips(host) == chips(ann) == chips(bob) == {"Hal": 1000, "Ann": 1030, "Bob": 1060}
    assert stakes(ann.game) == {"pass": 5, "field": 10}
    assert sum("returned to you" in text for text in company.told(ann)) == 1
    assert sorted(score.path for score in ann.game.standings.scores) == sorted(
        it.path for it in host.game.standings.scores
    )


async def test_auto_bet_makes_no_bets_on_missed_rolls(company):
    host, ann = await seated(company, 5, "Ann")
    ann.game.set_auto_bet(strategy_named("mine", "point: field $10"))
    await drop(host, ann)
    for _ in range(3):
        await company.roll(host)
    ann = await company.join("Ann", ann.game)
    assert (chips(ann)["Ann"], stakes(ann.game)) == (1000, {"pass": 5, "field": 10})
    assert not any("returned" in text for text in company.told(ann))


async def test_a_guest_cannot_send_chips_that_they_do_not_have(company):
    host = company.open(dice=FOURS, tournament=3)
    table = {"rack": 100_000, "buy_ins": 100_000, "bets": [["field", 200_000, None, None, []]]}
    peer = await company.connect(sit(rematches=0), {"type": "me", "roll": 0, "ready": True, "table": table})
    await heard_until_closed(peer)
    assert chips(host) == {"Hal": 1000, "Mock": 1000}


async def test_a_rematch_keeps_the_friends_and_the_code_and_moves_the_dice_on(company):
    host, ann, bob = await seated(company, 1, "Ann", "Bob")
    ann.call("dp 50")
    await company.roll(host, ann, bob)
    await drop(host, bob)
    finished = ann.game
    host.call("rematch")
    bob = await company.join("Bob", bob.game)
    await until(lambda: ann.game is not finished and len(ann.game.others) == 2)
    bob.call("field 5")
    await company.roll(host, ann, bob)
    assert chips(host) == chips(ann) == chips(bob) == {"Hal": 1000, "Ann": 1000, "Bob": 1005}
    assert (finished.is_over, stakes(finished), ann.game.log[-1].throw.total) == (True, {"dont-pass": 50}, 10)


async def test_three_programs_agree_across_a_quit_and_resume_of_each(programs):
    hal, ann, bob, _ = programs
    address = await hal.host("--tournament", "4", "--seed", "5", "--pace", "0")

    async def join(guest):
        arrivals = guest.count("You are at the table")
        await guest.start("join", address)
        await until(lambda: guest.count("You are at the table") > arrivals)

    for guest in (ann, bob):
        await join(guest)
    for roll, quitter in enumerate((None, ann, bob, hal), 1):
        for amount, player in enumerate((hal, ann, bob), 1):
            player.say(f"field to {10 * amount + roll}")
        if quitter:
            quitter.say("quit")
            assert (await quitter.ended())[0] == 0
        if quitter is hal:
            await hal.host()
            await until(lambda: hal.count("is back") == 4)
        elif quitter:
            await join(quitter)
        for player in (hal, ann, bob):
            player.say("roll")
        await until(lambda roll=roll: all(len(player.rolls) == roll for player in (hal, ann, bob)))
    field = {2: 2, 12: 3, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1}
    results = [
        json.dumps(it.rolls[-1]["tournament"]["standings"]).replace("You", it.home.name) for it in (hal, ann, bob)
    ]
    assert results[0] == results[1] == results[2]
    by_name = {it["name"]: it["chips"] for it in json.loads(results[0])}
    assert by_name["Bob"] - by_name["Ann"] == 10 * sum(field.get(sum(roll["dice"]), -1) for roll in hal.rolls)
