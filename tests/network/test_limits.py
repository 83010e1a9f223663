"""The server's limits: past one the peer is dropped, and an honest guest meets none."""

import asyncio
import json
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from craps_tui.network import guest, host, messages, server
from craps_tui.network.address import address_for_friends, listen_on, read_address
from craps_tui.network.client import fetch_setup
from craps_tui.rules.refusal import NotAllowed
from tests.network.company import PATIENCE, friends_of, heard_until_closed, sit, until
from tests.support import LONG


def say(text):
    return {"type": "say", "text": text}


async def open_socket(company):
    reader, writer = await asyncio.open_connection("127.0.0.1", company.host.membership.port)
    company.callback(writer.close)
    return reader, writer


async def read_all(reader):
    with suppress(ConnectionError):
        return await asyncio.wait_for(reader.read(), PATIENCE)
    return b""


async def test_a_wrong_code_is_refused_and_a_browser_gets_only_an_empty_404(company):
    company.open()

    async def wrong_code():
        with pytest.raises(NotAllowed, match=r"has that code\. Ask the host"):
            await fetch_setup(read_address(f"{company.address.where}/0000-0000"))

    async def script_in_a_page():
        with pytest.raises(InvalidStatus, match="404"):
            await company.open_websocket(origin="http://localhost")

    async def page(path):
        reader, writer = await open_socket(company)
        writer.write(f"GET /{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        head, _, body = (await read_all(reader)).partition(b"\r\n\r\n")
        assert (head.split()[1], body, b"Server" in head) == (b"404", b"", False)

    await asyncio.gather(wrong_code(), script_in_a_page(), page(company.address.code), page(""))
    assert company.told(company.host)[1:] == []  # the first says who can connect


async def test_another_version_is_told_so_whatever_else_it_says(company):
    company.open()
    peer = await company.connect({"type": "knock", "version": messages.VERSION + 1})
    assert await heard_until_closed(peer) == [{"type": "refused", "why": "version"}]


@pytest.mark.parametrize(("length", "is_seated"), [(20, True), (21, False), (0, False)])
async def test_the_length_of_a_name(company, length, is_seated):
    company.open()
    await heard_until_closed(await company.connect(sit("n" * length, secret="s"), "enough"))
    assert bool(company.host.game.others) == is_seated


@pytest.mark.parametrize(
    ("message", "is_heard"),
    [
        (say("x" * 200), True),
        (say("x" * 201), False),
        (say("x") | {"padding": " " * 16_000}, True),
        (say("x") | {"padding": " " * 16_400}, False),
    ],
)
async def test_the_length_of_chat_and_the_size_of_a_message(company, message, is_heard):
    company.open()
    await company.connect(sit(), message, "enough")
    await until(lambda: "Mock is away. Their bets stay up." in company.told(company.host))
    assert (message["text"] in company.told(company.host)) == is_heard


async def test_a_flood_is_dropped_but_not_before_all_that_a_stall_could_hold_back(company):
    table, ann = company.open(), await company.join("Ann")
    peer = await company.connect(sit())
    with suppress(ConnectionClosed):
        for _ in range(5000):
            await peer.send(json.dumps(say("flood")))
    await until(lambda: "Mock is away. Their bets stay up." in company.told(table))
    assert company.told(table).count("flood") >= 20 * 15  # an honest guest's rate, for the longest silence
    await company.roll(table, ann)


async def test_idlers_make_way_for_a_friend_oldest_first(company, monkeypatch):
    monkeypatch.setitem(messages.CONNECTION_OPTIONS, "open_timeout", 2 * PATIENCE)
    company.open()
    ann = await company.join("Ann")
    readers = [(await open_socket(company))[0] for _ in range(server.MOST_WAITING + 1)]
    assert await read_all(readers[0]) == b""
    assert not any(reader.at_eof() for reader in readers[1:])
    assert (await company.join("Bob")).is_connected
    assert company.told(ann)[0] == "You are at the table, as Ann." and ann.lost_at is None


async def test_one_who_never_finishes_connecting_is_dropped(company, monkeypatch):
    monkeypatch.setitem(messages.CONNECTION_OPTIONS, "open_timeout", 0.05)
    company.open()
    assert await read_all((await open_socket(company))[0]) == b""


async def test_one_who_never_sits_is_dropped(company, monkeypatch):
    monkeypatch.setattr(host, "_SECONDS_TO_SIT", 0.05)
    company.open()
    assert await heard_until_closed(await company.connect()) == []


async def test_one_who_answers_no_ping_is_away(company, monkeypatch):
    for key in ("ping_interval", "ping_timeout", "close_timeout"):
        monkeypatch.setitem(messages.CONNECTION_OPTIONS, key, 0.1)
    table = company.open()
    peer = await company.connect(sit())
    peer.websocket.transport.pause_reading()
    await until(lambda: "Mock is away. Their bets stay up." in company.told(table))
    peer.websocket.transport.abort()


async def test_one_who_reads_nothing_holds_no_one_up_and_is_dropped(company, monkeypatch):
    monkeypatch.setattr(server, "SILENCE_SECONDS", 1)
    monkeypatch.setitem(messages.CONNECTION_OPTIONS, "ping_interval", None)
    table = company.open(pace=0.001)
    with socket.socket() as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", table.membership.port))
        peer = await company.connect(sit(), sock=narrow)
        peer.websocket.transport.pause_reading()
        ann = await company.join("Ann")
        await until(lambda: "Mock" in friends_of(table))
        async with asyncio.timeout(PATIENCE):
            while friends_of(table)["Mock"].friend.is_here:
                for _ in range(50):
                    table.call("say " + "\N{GAME DIE}" * 200)
                await company.roll(table, ann)
        peer.websocket.transport.abort()
        await peer.websocket.wait_closed()
    assert company.told(table).count("Ann is away. Their bets stay up.") == 0


@pytest.mark.long_run
async def test_an_honest_guest_with_a_long_script_meets_no_limit(company, monkeypatch):
    """Both sides' clocks run faster, so that the chat need not take minutes."""
    faster, rounds = 20, 1000 if LONG else 100
    monkeypatch.setattr(server, "MESSAGES_PER_SECOND", server.MESSAGES_PER_SECOND * faster)
    monkeypatch.setattr(guest, "_SECONDS_BETWEEN_MESSAGES", guest._SECONDS_BETWEEN_MESSAGES / faster)
    table, ann = company.open(bankroll=10**9), await company.join("Ann")
    for call in ("field 5", "down field") * 10 * rounds + tuple(f"say {n}" for n in range(8 * rounds)):
        ann.call(call)
        await asyncio.sleep(0)
    for _ in range(rounds):
        ann.call("horn 4")
        await company.roll(table, ann)
    assert [notice.text for notice in company.heard[table] if notice.name] == list(map(str, range(8 * rounds)))
    assert "Ann is away. Their bets stay up." not in company.told(table)
    assert friends_of(table)["Ann"].table == ann.game.table


async def test_the_host_does_not_hold_small_messages_back():
    delays = []

    async def receive(caller):
        delays.append(not caller.transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))

    listener = listen_on("127.0.0.1", 0)
    async with await server.HostServer("K7QM-2XPD", receive, print).open(listener):
        with pytest.raises(NotAllowed):
            await fetch_setup(read_address(f"{address_for_friends(listener)}/K7QM-2XPD"))
    assert delays == [False]


async def test_rolls_as_fast_as_they_can_go_meet_no_limit(company, monkeypatch):
    monkeypatch.setattr(server, "BURST", 20)
    table, ann = company.open(), await company.join("Ann")
    for _ in range(200):
        await company.roll(table, ann)
    assert "Ann is away. Their bets stay up." not in company.told(table)
