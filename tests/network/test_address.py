"""Addresses and codes."""

from contextlib import suppress
from types import SimpleNamespace

import ifaddr
import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_tui.network.address import (
    address_for_friends,
    join_code_from_url_path,
    listen_on,
    new_join_code,
    read_address,
)
from craps_tui.rules.refusal import NotUnderstood


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("127.0.0.1:9000/K7QM-2XPD", "ws://127.0.0.1:9000/K7QM-2XPD"),
        ("localhost/k7qm2xpd", "ws://localhost:7711/k7qm2xpd"),
        (" craps join [::1]:9000/K7QM-2XPD/ ", "ws://[::1]:9000/K7QM-2XPD/"),
        ("wss://localhost/a/tunnel/K7QM-2XPD", "wss://localhost/a/tunnel/K7QM-2XPD"),
    ],
)
def test_an_address_is_read_however_it_was_copied(typed, url):
    address = read_address(typed)
    assert (address.url, address.code) == (url, "K7QM-2XPD")


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "K7QM-2XPD",
        "localhost:7711",
        "localhost/K7QM",
        "localhost:0/K7QM-2XPD",
        "localhost:99999/K7QM-2XPD",
        "http://localhost/K7QM-2XPD",
        "local..host/K7QM-2XPD",
        "\x1b[2J/K7QM-2XPD",
    ],
)
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(NotUnderstood, match="one like") as refusal:
        read_address(typed)
    assert str(refusal.value).isprintable()


@given(st.text(), st.sampled_from(["", "/K7QM-2XPD"]))
def test_any_text_is_an_address_that_can_be_shown_or_is_refused(text, end):
    with suppress(NotUnderstood):
        assert read_address(text + end).where.isprintable()


def test_a_code_is_eight_of_32_letters_which_is_40_bits():
    codes = [new_join_code().replace("-", "") for _ in range(2000)]
    assert [len(set(letters)) for letters in zip(*codes, strict=True)] == [32] * 8


def test_letters_that_look_like_digits_are_read_as_them():
    assert join_code_from_url_path("/oOil-IL01") == "0011-1101"


def test_the_address_for_friends_is_the_one_listened_on():
    with listen_on("127.0.0.1", 0) as listener:
        assert address_for_friends(listener) == f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize(
    ("own", "found"), [(["169.254.0.9", ("fe80::1", 0, 0), "192.0.2.7"], "192.0.2.7"), ([], "127.0.0.1")]
)
def test_on_every_interface_it_is_one_that_friends_can_reach(monkeypatch, own, found):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ("127.0.0.1", *own)])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert address_for_friends(SimpleNamespace(getsockname=lambda: ("::", 7711, 0, 0))) == f"{found}:7711"
