"""Seats, dice and chat across drops and restarts."""

import asyncio

import pytest

from craps_tui.game.dice_source import DiceSource
from craps_tui.network import client
from craps_tui.network.host import Host
from craps_tui.network.session import Disconnected, Session, membership_of
from tests.network.company import friends_of, recorded, until


async def drop(company, guest):
    guest.close()
    await until(lambda: not friends_of(company.host)[guest.name].friend.is_here)


@pytest.mark.parametrize(
    ("table", "told"),
    [
        ({"dice": DiceSource()}, "random dice"),
        ({"dice": DiceSource(0)}, "dice that the host chose, from a seed or a file"),
        ({"dice": recorded((3, 3))}, "dice that the host chose, from a seed or a file"),
        ({"real_dice": True}, "real dice that the host types in"),
    ],
)
async def test_a_guest_is_told_what_dice_are_in_use(company, table, told):
    company.open(**table)
    assert company.told(await company.join("Ann"))[-1] == f"This table uses {told}."


async def test_a_guest_is_told_when_a_dice_file_gives_way_to_random_dice(company):
    host, ann = company.open(dice=recorded((3, 3))), await company.join("Ann")
    await company.roll(host, ann)
    await until(lambda: "The dice have changed. This table now uses random dice." in company.told(ann))


async def test_a_guest_is_told_when_the_dice_changed_while_they_were_away(company):
    host, ann = company.open(dice=DiceSource()), await company.join("Ann")
    await drop(company, ann)
    host.close()
    company.open(host.game, real_dice=True)
    told = company.told(await company.join("Ann", ann.game))
    assert told[-1] == "The dice have changed. This table now uses real dice that the host types in."


POINT_OF_4, SEVEN_OUT = (2, 2), (3, 4)


@pytest.mark.parametrize(
    ("before_joining", "played", "restored", "is_seated"),
    [
        ([], [POINT_OF_4], [POINT_OF_4, (1, 1)], True),
        ([], [POINT_OF_4], [], False),
        ([], [POINT_OF_4], [(3, 3)], False),
        ([], [POINT_OF_4, (1, 1)], [(1, 3), (1, 1), (5, 5)], False),
        # The guest's own rolls match, but the host's came in the middle of another hand.
        ([POINT_OF_4, SEVEN_OUT], [(1, 1)], [(3, 3), (4, 4), (1, 1)], False),
        ([POINT_OF_4, SEVEN_OUT], [], [(3, 3), (4, 4)], False),
    ],
)
async def test_a_guest_is_seated_only_on_the_same_rolls(company, before_joining, played, restored, is_seated):
    host = company.open(dice=recorded(*before_joining, *played))
    for _ in before_joining:
        host.call("roll")
    ann = await company.join("Ann")
    for _ in played:
        await company.roll(host, ann)
    await drop(company, ann)
    host = company.restore(host, *restored)
    ann = await company.join("Ann", ann.game)
    assert (ann.is_connected, ann.needs_new_game, ann.is_shared) == (is_seated, not is_seated, is_seated)
    if not is_seated:
        assert ("don't match" in company.told(ann)[-1], ann.game.counts.roll) == (True, len(played))
        ann = await company.join("Ann")
    assert (ann.name, ann.game.table.point) == ("Ann", host.game.table.point)


async def test_a_bet_made_while_disconnected_is_refused_and_the_seat_is_kept(company):
    host, ann = company.open(), await company.join("Ann")
    host.close()
    await until(lambda: ann.lost_at)
    with pytest.raises(Disconnected, match="leave the table"):
        ann.call("pass 5")
    company.open(host.game, host.membership.port)
    await until(lambda: ann.is_connected)
    assert (ann.name, ann.game.table.bets) == ("Ann", ())


async def test_a_guest_who_leaves_is_announced_and_the_seat_is_freed(company):
    host, ann, bob = company.open(), await company.join("Ann"), await company.join("Bob")
    assert ann.call("leave the table") == "You left your friends' table, and now you're playing alone."
    await until(lambda: "Ann has left the table." in company.told(bob) and "Ann" not in friends_of(bob))
    assert membership_of(host.game).guests[0] is None
    ann.call("roll 3 3")
    assert (ann.game.table.point, ann.game.others, membership_of(ann.game), host.roll) == (6, [], None, 0)


async def test_a_host_who_leaves_closes_the_table_and_every_game_is_kept(company):
    host, ann = company.open(dice=recorded((3, 3), (1, 1))), await company.join("Ann")
    ann.call("pass 10")
    await company.roll(host, ann)
    host.call("leave the table")
    host.call("roll")
    await until(lambda: ann.is_closed)
    assert company.told(ann)[-1] == "The host closed the table, so now you're playing alone."
    assert (ann.is_shared, ann.game.table.stake("pass"), ann.game.counts.roll) == (False, 1000, 1)


@pytest.mark.parametrize("name", ["A;B", "No. #1", "; #"])
async def test_a_name_with_a_separator_in_it_can_be_freed(company, name):
    host, _, guest = company.open(), await company.join("A"), await company.join(name)
    for call in host.split(f"free {name}; field 5 # a comment"):
        host.call(call)
    await until(lambda: guest.is_closed)
    assert (list(friends_of(host)), host.game.table.stake("field")) == (["A"], 500)


async def test_standings_keep_the_loss_of_a_guest_who_drops_and_plays_on_alone(company):
    host, ann, bob = company.open(dice=recorded((3, 4))), await company.join("Ann"), await company.join("Bob")
    ann.call("field 100")
    await until(lambda: friends_of(bob)["Ann"].table.bets)
    await drop(company, ann)
    await company.roll(host, bob)
    Session(ann.game).call("leave the table")
    ann.game.run("down field")
    await company.roll(host, bob)
    assert ann.game.table.net == 0
    for friend in (host, bob):
        assert {score.name: score.net for score in friend.game.standings.scores}["Ann"] == -10_000
        assert friends_of(friend)["Ann"].table.net == -10_000


async def test_a_host_that_never_gives_a_seat_does_not_keep_a_guest_waiting(company, monkeypatch):
    async def only_chat(self, outbox, *_):
        while True:
            await outbox.connection.send_message('{"type": "notice", "text": "soon"}')
            await asyncio.sleep(0.05)

    async def shake_hands(*arguments, shake_hands=client.shake_hands):
        monkeypatch.setattr(client, "ANSWER_SECONDS", 20)
        connection = await shake_hands(*arguments)
        monkeypatch.setattr(client, "ANSWER_SECONDS", 1)
        return connection

    monkeypatch.setattr(Host, "_seat", only_chat)
    monkeypatch.setattr(client, "shake_hands", shake_hands)
    company.open()
    ann = await company.join("Ann")
    assert ("never gave you a seat" in company.told(ann)[-1], ann.is_closed, ann.is_shared) == (True, True, True)
