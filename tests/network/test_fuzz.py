"""Whatever the other side says, nothing crashes, no escape is shown, and only a roll changes the rack."""

import asyncio
import json
from contextlib import suppress
from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network.address import read_address
from craps_tui.network.client import fetch_setup
from craps_tui.network.encryption import KeyExchange
from craps_tui.network.games import new_guest_game
from craps_tui.network.guest import Guest
from craps_tui.network.messages import VERSION, encode_setup_for_guests, encode_table
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store import codec
from tests.network.company import Company, recorded, sit, throws_of, until
from tests.support import play

_BETS = "pass 10; lay 4 for 40; hard 6 for 5; off hard 6; horn 4; fire 5"
TABLE = json.loads(json.dumps(encode_table(play(_BETS).table)))
ME = {"type": "me", "roll": 0, "ready": True, "table": TABLE}
FROM_A_GUEST = [ME, ME, ME, {"type": "say", "text": "hi"}, {"type": "pass"}, {"type": "leave"}]
_PLAYERS = [[0, "Hal", True, False, TABLE], [1, "Ann", True, False, TABLE]]
ROOM = {"type": "room", "roll": 0, "you": 1, "shooter": 0, "seconds": 5, "dice": "random", "players": _PLAYERS}
FROM_A_HOST = [
    *[ROOM] * 3,
    {"type": "rolls", "after": 0, "throws": [14, 3, 35]},
    {"type": "notice", "text": "hi", "name": "Hal"},
    {"type": "refused", "why": "full"},
]
_ODD = (
    *(None, True, False, -1, 0, 1, 2, 3, 4, 6, 36, 100, 6.0, 10**15, 10**400, float("nan"), float("inf"), [], {}, [[]]),
    *("", " ", "\x1b]0;x\x07", "\x9b2J", "[/]", "\ud800", "a\nb", "x" * 301, "You", "pass-odds", "come-6", "fire"),
    *("look", "sit", "me", "say", "rolls", "room", "different rolls", "closed", "leave", "gone", "crapless"),
)
JUNK = ("", "{", "[]", "null", "[" * 5000, "9" * 5000, b"\xff\xfe", b"{}", "\x1b[2J", "x" * 70_000)


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def mutant(messages, chance):
    """One of the messages, mostly with a part changed or missing; or junk."""
    if chance.random() < 0.1:
        return chance.choice(JUNK)
    message = json.loads(json.dumps(chance.choice(messages)))
    for _ in range(chance.choice([0, 1, 1, 1, 2])):
        holder, key = chance.choice(list(places_in(message)) or [({0: 0}, 0)])
        if chance.random() < 0.15:
            del holder[key]
        else:
            holder[key] = deepcopy(chance.choice(_ODD))
    return json.dumps(message)


def fuzz(test):
    """Hypothesis gives the seed of an async test, which tries several peers."""

    @given(st.randoms(use_true_random=True))
    def run(chance):
        async def in_company():
            async with Company() as company:
                await test(company, chance)

        asyncio.run(in_company())

    return run


async def send_anything(websocket, channel, message):
    """Encrypt text. Bytes go as they are, like a message that was damaged."""
    await websocket.send(message if isinstance(message, bytes) else channel.encrypt(message))


def check_it_is_unharmed(company, session, calls):
    game = session.game
    assert all((notice.text + notice.name).isprintable() for notice in company.heard[session])
    assert all(name.isprintable() for name in (session.name, *(seat.name for seat in game.others)))
    alone = play(calls).run(*(f"roll {throw.first} {throw.second}" for throw in throws_of(game)))
    assert game.table == alone.table
    codec.restore_state(game.copy(), codec.dump_state(game))


@fuzz
async def test_a_fuzzed_guest_harms_neither_the_host_nor_another_guest(company, chance):
    host, ann = company.open(dice=recorded((3, 3))), await company.join("Ann")
    host.call("pass 10")
    ann.call("field 5")
    for _ in range(8):
        hellos = [sit(), {"type": "look", "version": VERSION}]
        hello = mutant(hellos, chance) if chance.random() < 0.3 else json.dumps(sit())
        peer = await company.connect()
        with suppress(ConnectionClosed):
            for message in (hello, *(mutant(FROM_A_GUEST, chance) for _ in range(4)), "enough"):
                await send_anything(peer.websocket, peer.channel, message)
        await peer.websocket.wait_closed()
    assert host.roll == 0
    await company.roll(host, ann)
    assert "Ann is away. Their bets stay up." not in company.told(host)
    check_it_is_unharmed(company, host, "pass 10")
    check_it_is_unharmed(company, ann, "field 5")


async def mock_host(company, said):
    async def answer(guest):
        with suppress(ConnectionClosed):
            exchange = KeyExchange("K7QM-2XPD", is_host=True)
            channel = exchange.finish(await guest.recv())
            await guest.send(exchange.greeting)
            await guest.send(channel.proof)
            channel.check_proof(await guest.recv())
            await guest.recv()
            for message in (*said.pop(), "enough") if said else ["enough"]:
                await send_anything(guest, channel, message)
            await guest.wait_closed()

    server = await company.enter_async_context(serve(answer, "127.0.0.1", 0, max_queue=None, close_timeout=0.1))
    return read_address(f"127.0.0.1:{server.sockets[0].getsockname()[1]}/K7QM-2XPD")


@fuzz
async def test_a_fuzzed_host_changes_the_rack_only_by_a_roll(company, chance):
    address = await mock_host(company, said := [])
    for _ in range(8):
        said[:] = [[json.dumps(ROOM), *(mutant(FROM_A_HOST, chance) for _ in range(4))]]
        game = new_guest_game(lambda setup: CrapsGame(setup).run("pass 10"), address.code, Setup(), 0)
        guest = company.start(Guest(game, "Ann", address))
        await until(lambda guest=guest: guest.is_closed or guest.lost_at)
        guest.close()
        await until(lambda guest=guest: not guest.is_connected)
        check_it_is_unharmed(company, guest, "pass 10")


@fuzz
async def test_a_fuzzed_hosts_table_is_refused_or_can_be_saved_and_played(company, chance):
    table = {"type": "table", "setup": encode_setup_for_guests(Setup()), "start": 0}
    address = await mock_host(company, [[mutant([table], chance)] for _ in range(8)])
    for _ in range(8):
        try:
            setup, _ = await fetch_setup(address)
        except NotAllowed as refusal:
            assert str(refusal).isprintable()
        else:
            assert setup.title.isprintable()
            assert CrapsGame(codec.load_setup(codec.dump_setup(setup), None)).run("roll").setup == setup
