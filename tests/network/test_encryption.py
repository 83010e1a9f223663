"""What someone between the players can learn or change, and what happens to someone without the code."""

import asyncio
import datetime
import json
import ssl
import threading
from contextlib import suppress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from craps_tui.network import server
from craps_tui.network.address import read_address
from craps_tui.network.client import fetch_setup, shake_hands
from craps_tui.network.encryption import DamagedMessage, KeyExchange, WrongJoinCode
from craps_tui.rules.refusal import NotAllowed
from tests.network.company import friends_of, heard_until_closed, sit, until
from tests.network.relay import TO_GUEST, TO_HOST, Relay


def channels(host_code="K7QM-2XPD"):
    guest, host = KeyExchange("K7QM-2XPD", is_host=False), KeyExchange(host_code, is_host=True)
    return guest.finish(host.greeting), host.finish(guest.greeting)


def flipped(message):
    return message[:-1] + bytes([message[-1] ^ 1])


def test_keys_agree_only_with_the_same_code_and_differ_in_each_direction():
    guest, host = channels()
    with pytest.raises(WrongJoinCode):
        guest.check_proof(guest.proof)
    host.check_proof(guest.proof)
    assert json.loads(host.decrypt(guest.encrypt('"hello"'))) == "hello"
    guest, host = channels("K7QM-2XPE")
    with pytest.raises(WrongJoinCode):
        host.check_proof(guest.proof)


def test_a_message_out_of_order_is_rejected():
    guest, host = channels()
    host.check_proof(guest.proof)
    guest.encrypt("1")
    with pytest.raises(DamagedMessage):
        host.decrypt(guest.encrypt("2"))


async def test_nothing_readable_crosses_a_relay(company):
    host, relay = company.open(), await Relay(company).open()
    ann = await company.join("Annabelle", address=relay.address)
    for call in ("say meet me at the buffet", "place 6 for 612"):
        ann.call(call)
    host.call("say bring the coupons")
    await company.roll(host, ann)
    await until(lambda: "bring the coupons" in company.told(ann))
    assert "meet me at the buffet" in company.told(host)
    messages = relay.messages[TO_HOST] + relay.messages[TO_GUEST]
    recording, code = b"".join(relay.requests + messages).lower(), host.membership.code
    secrets = (*code.split("-"), ann.membership.secret, "Annabelle", "buffet", "coupons", "place-6", "61200", '"type"')
    assert [each for each in secrets if each.lower().encode() in recording] == []
    assert len(set(messages)) == len(messages)
    assert len({len(each) for each in relay.messages[TO_HOST]}) == 3  # the greeting, the proof, and all the rest


@pytest.mark.parametrize("direction", [TO_HOST, TO_GUEST])
@pytest.mark.parametrize("attack", ["change", "repeat", "forge"])
async def test_a_tampered_message_is_rejected_and_the_guest_reconnects(company, direction, attack):
    host, relay = company.open(), await Relay(company).open()
    ann = await company.join("Ann", address=relay.address)
    await until(lambda: ann.is_published and len(relay.messages[TO_GUEST]) >= 7)  # all is quiet
    forged = json.dumps({"type": "say" if direction == TO_HOST else "notice", "text": "hello"})
    attacks = {"change": lambda it: [flipped(it)], "repeat": lambda it: [it, it], "forge": lambda it: [forged]}
    relay.tamper[direction] = attacks[attack]
    speaker, listener = (ann, host) if direction == TO_HOST else (host, ann)
    speaker.call("say hello")
    await until(lambda: "Ann is back." in company.told(host) and ann.is_connected)
    assert (company.told(listener).count("hello"), 1008 in relay.close_codes) == (attack == "repeat", True)
    await company.roll(host, ann)
    assert (list(friends_of(host)), ann.game.log[0].throw) == (["Ann"], host.game.log[0].throw)


async def test_a_recorded_connection_cannot_be_played_back(company):
    host, relay = company.open(), await Relay(company).open()
    ann = await company.join("Ann", address=relay.address)
    ann.call("say hello")
    await until(lambda: "hello" in company.told(host))
    told, replayer = company.told(host), await company.open_websocket()
    with suppress(ConnectionClosed):
        for message in relay.messages[TO_HOST][3:]:  # the second connection, which took the seat
            await replayer.send(message)
    await replayer.wait_closed()
    assert (replayer.close_code, company.told(host), ann.is_connected) == (1008, told, True)


async def test_a_guest_whose_handshake_is_damaged_once_still_reconnects(company):
    host, relay = company.open(), await Relay(company).open()
    ann = await company.join("Ann", address=relay.address)
    ann.close()
    await until(lambda: not friends_of(host)["Ann"].friend.is_here)
    relay.tamper[TO_GUEST] = lambda greeting: [KeyExchange("0000-0000", is_host=True).greeting]
    assert (await company.join("Ann", ann.game, relay.address)).is_connected


@pytest.mark.parametrize("greeting", ["text", b"", b"A" + b"\xff" * 32, b"B" + bytes(32), b"A" + b"\1" + bytes(31)])
async def test_a_malformed_greeting_is_closed_with_1008(company, greeting):
    company.open()
    stranger = await company.open_websocket()
    await stranger.send(greeting)
    await stranger.wait_closed()
    assert stranger.close_code == 1008


async def test_a_malformed_message_is_closed_with_1008(company):
    company.open()
    await heard_until_closed(peer := await company.connect(sit(), {"type": "dance"}))
    assert peer.websocket.close_code == 1008


async def guess_wrong(company):
    with pytest.raises(WrongJoinCode):
        await shake_hands(await company.open_websocket(), "0000-0000")


async def test_a_wrong_guess_holds_up_the_next_on_any_connection_and_a_right_code_holds_up_nobody(company, monkeypatch):
    monkeypatch.setattr(server, "SECONDS_PER_GUESS", 3600)
    company.open()
    assert [(await company.join(name)).is_connected for name in ("Ann", "Bob")] == [True, True]
    await guess_wrong(company)
    second = await company.open_websocket()
    await second.send(KeyExchange("0000-0001", is_host=False).greeting)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(second.recv(), 0.5)
    second.transport.abort()


async def test_a_friend_gets_in_while_others_keep_guessing(company, monkeypatch):
    monkeypatch.setattr(server, "SECONDS_PER_GUESS", 0.02)
    company.open()

    async def keep_guessing():
        while True:
            await guess_wrong(company)

    guessers = [asyncio.create_task(keep_guessing()) for _ in range(5)]
    assert (await company.join("Ann")).is_connected
    assert not any(each.done() for each in guessers)
    for each in guessers:
        each.cancel()


async def test_the_handshake_is_worked_out_off_the_screens_thread(company, monkeypatch):
    threads = []

    def watched(method):
        return lambda *given, **named: threads.append(threading.current_thread()) or method(*given, **named)

    for name in ("__init__", "finish"):
        monkeypatch.setattr(KeyExchange, name, watched(getattr(KeyExchange, name)))
    company.open()
    await fetch_setup(company.address)
    assert (len(threads), threading.main_thread() in threads) == (4, False)


async def test_a_guest_of_release_1_2_is_told_to_upgrade_and_the_host_is_warned_once(company):
    host, replies = company.open(), []
    for code in ("0000-0000", host.membership.code.lower(), host.membership.code):
        old = await company.open_websocket(f"ws://{company.address.where}/{code}")
        await old.send(json.dumps({"type": "look", "version": 1}))
        replies.append(json.loads(await old.recv()))
        await old.wait_closed()
        if code == "0000-0000":
            assert company.told(host)[1:] == []
    await until(lambda: company.told(host)[1:])
    [warning] = company.told(host)[1:]
    assert ("must upgrade" in warning, "new code" in warning) == (True, True)
    assert replies == [{"type": "refused", "why": "version"}] * 3


async def test_a_host_of_release_1_2_may_need_to_upgrade():
    async with serve(None, "127.0.0.1", 0, process_request=lambda guest, _: guest.respond(404, "")) as old:
        with pytest.raises(NotAllowed, match="The host may need to upgrade"):
            await fetch_setup(read_address(f"127.0.0.1:{old.sockets[0].getsockname()[1]}/K7QM-2XPD"))


async def test_a_bad_certificate_is_named(tmp_path):
    key, today = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "localhost")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, today, today + datetime.timedelta(1))
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "self-signed.pem").write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "self-signed.pem")
    async with serve(None, "127.0.0.1", 0, ssl=context) as tunnel:
        with pytest.raises(NotAllowed, match=r"The certificate of .* can't be trusted: self.signed certificate"):
            await fetch_setup(read_address(f"wss://127.0.0.1:{tunnel.sockets[0].getsockname()[1]}/K7QM-2XPD"))
