"""`craps host` and `craps join`, without the screen."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from craps_tui.cli import plain_network
from craps_tui.cli.flags import Flags
from craps_tui.cli.main import main
from craps_tui.cli.saved_games import read_saved_game
from craps_tui.network import messages
from craps_tui.network.client import fetch_setup
from craps_tui.network.games import resume_shared_game
from craps_tui.network.session import membership_of, save_membership
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.player_database import PlayerDatabase
from tests import loopback
from tests.conftest import Done
from tests.network.company import recorded, throws_of, until
from tests.network.programs import HOST
from tests.support import play

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="signals and pipes differ")


@pytest.fixture
def plain(capsys, monkeypatch, tmp_path):
    """Run a command in this process, with a real file as its input."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(*argv, stdin=""):
        (script := tmp_path / "input").write_text(stdin)
        with script.open() as file:
            monkeypatch.setattr(sys, "stdin", file)
            return Done(main([str(each) for each in argv]), *capsys.readouterr())

    return run


@pytest.fixture
def dead_port():
    """It is held, so that nothing else can answer there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def test_the_host_prints_the_line_to_join_by_and_then_answers_each_call(plain):
    done = plain(*HOST, "--json", "--name", "Hal", stdin="pass 10; say hello\nroll 3 4; field 5\nroll")
    join, _, bet, chat, said, refused, roll = done.lines
    assert (list(join), chat, bet["rack"]) == (["join"], {"name": "Hal", "say": "hello"}, 990)
    assert (said["ok"], refused["ok"], "dice" in roll, done.status) == (True, False, True, 1)


def test_in_plain_words_and_with_the_name_remembered(plain):
    plain(*HOST, "--name", "Hal")
    first, _, second = plain(*HOST, "--plain", stdin="say hello").out.splitlines()
    assert (first.startswith("Friends join with:  craps join 127.0.0.1:"), second) == (True, "Hal says: hello")


@POSIX
def test_at_a_terminal_a_name_is_asked_for_once(plain, capsys, monkeypatch):
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", 0) as keys, os.fdopen(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        for typed, asked in ((b"Zoe\nsay hi\nquit\n", True), (b"say hi\nquit\n", False)):
            keys.write(typed)
            main([*HOST, "--plain"])
            out, err = capsys.readouterr()
            assert ("Zoe says: hi" in out, "What should your friends call you?" in err) == (True, asked)


def test_the_host_goes_on_with_the_same_code_and_dice_unless_asked_for_a_new_table(plain):
    runs = [plain(*HOST, "--json", "--seed", 3, *new, stdin="roll").lines for new in ([], [], ["--new"])]
    first, again, new = (lines[0]["join"].partition("/")[2] for lines in runs)
    assert first == again != new
    assert [lines[2]["call"] for lines in runs[:2]] == [entry.call for entry in play("roll; roll", seed=3).log]


def test_a_busy_port_says_what_to_do_and_starts_no_game(plain):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = plain("host", "--listen", "127.0.0.1", "--port", busy.getsockname()[1])
    assert (done.status, "Choose another with --port" in done.err) == (1, True)
    assert "no saved game" in plain("export").err


def test_an_absent_host_says_what_to_do(plain, dead_port):
    done = plain("join", f"127.0.0.1:{dead_port}/K7QM-2XPD")
    assert (done.status, f"No table answers at 127.0.0.1:{dead_port}. Check the address" in done.err) == (1, True)


async def test_another_version_says_what_to_do(company, monkeypatch):
    company.open()
    monkeypatch.setattr(
        "craps_tui.network.client.encode_message",
        lambda kind, version: messages.encode_message(kind, version=version + 1),
    )
    with pytest.raises(NotAllowed, match=r"different version of craps\. You should both upgrade"):
        await fetch_setup(company.address)


def test_an_unrelated_game_is_refused_and_left_as_it_is(plain, dead_port):
    plain("run", "--game", "mine", stdin="pass 10")
    plain(*HOST, "--game", "hosted")
    join = ("join", f"127.0.0.1:{dead_port}/K7QM-2XPD")
    for command, game in ((HOST, "mine"), (join, "mine"), (join, "hosted")):
        done = plain(*command, "--game", game)
        assert (done.status, f'The game "{game}" is not at this table' in done.err) == (1, True)
    assert read_saved_game("mine").table.rack == 99_000


@pytest.mark.parametrize("call", ["pass 5", "roll", "roll 3 4", "rebuy", "tip $1"])
def test_craps_run_changes_no_shared_game_until_the_player_leaves_the_table(plain, call):
    plain(*HOST, "--game", "hosted")
    assert plain("run", "--game", "hosted", stdin="status").status == 0
    refused = plain("run", "--game", "hosted", stdin=call)
    assert (refused.status, 'say "leave the table"' in refused.err) == (1, True)
    assert (read_saved_game("hosted").journal.length, bool(membership_of(read_saved_game("hosted")))) == (0, True)
    left, played = plain("run", "--game", "hosted", "--json", stdin=f"leave the table; {call}").lines
    assert (left["events"][0]["text"].startswith("You closed your table"), played["ok"]) == (True, True)
    assert membership_of(read_saved_game("hosted")) is None


async def test_a_guest_is_answered_by_the_roll_comes_back_and_leaves_by_playing_alone(company, plain):
    host = company.open()
    host.call("pass 25")

    def join(*flags, stdin=""):
        return asyncio.to_thread(plain, "join", host.join_address, "--json", "--name", "Ann", *flags, stdin=stdin)

    joining = asyncio.create_task(join(stdin="field 5; roll"))
    await until(lambda: host.game.others and host.game.others[0].friend.is_ready)
    host.call("roll")
    notice, _, bet, roll = (await joining).lines
    assert (notice, bet["players"][0]["bets"]) == ({"notice": "You are at the table, as Ann."}, {"pass": 25})
    assert roll["call"] == host.game.log[0].call
    await until(lambda: not host.game.others[0].friend.is_here)
    host.call("roll")
    assert (await join()).lines[0]["call"] == host.game.log[1].call
    assert throws_of(read_saved_game(None)) == throws_of(host.game)

    assert [(await join("--no-save")).lines[-2]["notice"] for _ in range(2)] == [
        f"You are at the table, as Ann {n}." for n in (2, 3)
    ]
    assert "You left your friends' table" in plain("run", "--game", "game 1", stdin="leave the table; roll").out


async def test_a_guest_with_calls_left_gives_up_on_a_missing_host_and_plays_none(company, plain, monkeypatch):
    monkeypatch.setattr(plain_network, "_SECONDS_TO_FIND_HOST", 0)
    host = company.open()
    await asyncio.to_thread(plain, "join", host.join_address)
    host.close()
    done = await asyncio.to_thread(plain, "join", host.join_address, stdin="pass 10")
    assert (done.status, "Can't reach the host" in done.err) == (1, True)
    assert (read_saved_game(None).table.bets, membership_of(read_saved_game(None)).is_guest) == ((), True)


@POSIX
@pytest.mark.parametrize("calls", [["roll"], ["field 5", "down field"] * 20_000], ids=["set", "busy"])
async def test_ctrl_c_is_quiet_and_throws_no_dice(programs, calls):
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        pytest.skip("a background job's programs ignore it")
    host, ann, *_ = programs
    await ann.start("join", await host.host("--pace", "0"))
    await until(lambda: ann.count("You are at the table"))
    host.say("say ready", *calls)
    await until(lambda: any("say" in line for line in ann.lines))
    for program in (host, ann):
        program.process.send_signal(signal.SIGINT)
        assert await program.ended() == (130, "\n")
    assert host.rolls == ann.rolls == []


@POSIX
async def test_a_closed_pipe_ends_a_guest_quietly(company, programs):
    host, ann = company.open(), programs[1]
    reading, writing = os.pipe()
    os.close(reading)
    await ann.start("join", host.join_address, stdout=writing)
    os.close(writing)
    assert await ann.ended() == (0, "")


async def test_a_closed_pipe_ends_the_host_after_the_roll_that_found_it_has_been_sent(company, monkeypatch):
    host, ann = company.open(), await company.join("Ann")

    def closed(*_):
        raise BrokenPipeError

    monkeypatch.setattr("craps_tui.cli.replies.print_json", closed)
    plain_network.NetworkGameLoop(host, Flags(), as_json=True)
    await company.roll(host, ann)
    assert (host.is_closed, throws_of(ann.game)) == (True, throws_of(host.game))


def test_playing_alone_imports_nothing_that_connects():
    code = """if True:
        import sys
        import craps_tui.tui.app, craps_tui.tui.screens.players
        from craps_tui.cli.main import main
        main(["run", "--game", "mine"])
        network = ("craps_tui.network.", "websockets", "ifaddr", "spake2", "cryptography", "nacl")
        print([name for name in sys.modules if name.startswith(network)])
    """
    done = subprocess.run([sys.executable, "-c", code], input="roll", capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "['craps_tui.network.session']"


def test_everything_after_say_is_chat(plain):
    lines = plain(*HOST, "--json", stdin="field 5; say nice; hard eight\nsay we are #1\nstatus # say nothing").lines
    assert [line["say"] for line in lines if "say" in line] == ["nice; hard eight", "we are #1"]
    assert lines[-1]["bets"] == {"field": 5}


@pytest.fixture
def interfaces(monkeypatch):
    """The interfaces that were asked for. The sockets themselves stay on loopback."""
    asked = []
    monkeypatch.setattr("socket.create_server", lambda at, **_: asked.append(at[0]) or loopback.create_server(at))
    for module in ("cli.network", "network.host"):
        monkeypatch.setattr(f"craps_tui.{module}.listening_interface", lambda _: asked[-1])
    return asked


def test_the_interface_is_remembered_until_the_player_changes_it(plain, interfaces):
    flags = ([], ["--listen", "127.0.0.1"], [], ["--new"], ["--rule", "minimum=25"], ["--listen", "all"], ["--new"])
    told = [plain("host", "--json", *each).lines[1]["notice"] for each in flags]
    assert interfaces == ["", *["127.0.0.1"] * 4, "", ""]
    assert [text.split()[0] for text in told] == ["Anyone", *["Only"] * 4, "Anyone", "Anyone"]


def test_a_table_keeps_its_own_interface_when_another_was_opened_to_everyone(plain, interfaces):
    plain("host", "--game", "private", "--listen", "127.0.0.1")
    plain("host", "--new", "--listen", "all")
    plain("host", "--game", "private")
    assert interfaces[-1] == "127.0.0.1"


def test_a_table_reopens_on_its_own_port(plain):
    first = plain(*HOST, "--json").lines[0]
    assert plain("host", "--json").lines[0] == first


@pytest.mark.parametrize(
    "flag", [["--bankroll", "500"], ["--rule", "minimum=25"], ["--table", "strip"], ["--seed", "4"]]
)
def test_a_changed_flag_never_strands_guests(plain, flag):
    without_guests = [plain(*HOST, "--json", *each).lines[0]["join"][-9:] for each in (flag, ["--new"])]
    with closing(PlayerDatabase()) as home:
        game = resume_shared_game(home, None, None)
        save_membership(game, membership_of(game)._replace(guests=(("Ann", "token"), None, None)))
    refused = plain(*HOST, *flag)
    assert (refused.status, "seats for Ann" in refused.err, "--new" in refused.err, refused.out) == (2, True, True, "")
    assert plain(*HOST, "--json").lines[0]["join"][-9:] == without_guests[1]
    assert plain(*HOST, "--json", "--new", *flag).lines[0]["join"][-9:] not in without_guests


def test_a_changed_flag_opens_a_new_table_when_there_are_no_guests(plain):
    first, second = (plain(*HOST, "--json", *flag).lines[0]["join"][-9:] for flag in ([], ["--bankroll", "500"]))
    assert first != second


def test_a_table_remembers_real_dice_until_it_is_switched_back(plain):
    flags = (["--real-dice"], [], ["--no-real-dice"], [], ["--real-dice"], ["--new"])
    runs = [plain(*HOST, "--json", *each, stdin="roll").lines for each in flags]
    assert [lines[-1]["ok"] for lines in runs] == [False, False, True, True, False, True]
    assert ["real dice" in lines[1]["notice"] for lines in runs] == [True, True, False, False, True, False]


async def test_a_guest_who_leaves_without_the_screen_frees_the_seat_and_plays_on(company, plain):
    host = company.open()
    done = await asyncio.to_thread(
        plain, "join", host.join_address, "--json", stdin="say bye\nleave the table; roll 3 4"
    )
    await until(lambda: not host.game.others)
    assert (done.status, done.lines[-1]["dice"], company.told(host)[-2:]) == (
        0,
        [3, 4],
        ["bye", "Player has left the table."],
    )


async def test_a_guest_can_leave_while_the_host_is_missing(company, plain):
    host = company.open()
    await asyncio.to_thread(plain, "join", host.join_address)
    host.close()
    done = await asyncio.to_thread(plain, "join", host.join_address, stdin="leave the table; pass 10")
    assert (done.status, "weren't told" in done.out, read_saved_game(None).table.rack) == (0, True, 99_000)


async def test_a_guest_with_different_rolls_plays_no_call_and_gets_a_new_game_next_time(company, plain):
    host = company.open(dice=recorded((2, 2)))
    host.call("roll")
    await asyncio.to_thread(plain, "join", host.join_address)
    restored = company.restore(host, (3, 3))
    done = await asyncio.to_thread(plain, "join", restored.join_address, stdin="field 5")
    assert (done.status, "Join again to get a seat with a new game" in done.out) == (1, True)
    assert (read_saved_game("game 1").table.point, read_saved_game("game 1").table.bets) == (4, ())
    again = await asyncio.to_thread(plain, "join", restored.join_address, "--json", stdin="status")
    assert (again.lines[-1]["point"], [seat.name for seat in restored.game.others]) == (6, ["Player"])
