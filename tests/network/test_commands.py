"""`craps host` and `craps join`, without the screen."""

import asyncio
import os
import signal
import socket
import subprocess
import sys

import pytest

from craps_tui.cli import plain_friends
from craps_tui.cli.main import main
from craps_tui.cli.saved_games import saved_game
from craps_tui.network import messages
from craps_tui.network.guest import look
from craps_tui.rules.refusal import NotAllowed
from tests.conftest import Done
from tests.network.company import throws_of, until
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
    join, bet, chat, said, refused, roll = done.lines
    assert (list(join), chat, bet["rack"]) == (["join"], {"name": "Hal", "say": "hello"}, 990)
    assert (said["ok"], refused["ok"], "dice" in roll, done.status) == (True, False, True, 1)


def test_in_plain_words_and_with_the_name_remembered(plain):
    plain(*HOST, "--name", "Hal")
    first, second = plain(*HOST, "--plain", stdin="say hello").out.splitlines()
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
    assert [lines[1]["call"] for lines in runs[:2]] == [entry.call for entry in play("roll; roll", seed=3).log]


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
    monkeypatch.setattr("craps_tui.network.guest.dump", lambda kind, version: messages.dump(kind, version=version + 1))
    with pytest.raises(NotAllowed, match=r"another version of craps\. Both of you upgrade"):
        await look(company.address)


def test_an_unrelated_game_is_refused_and_left_as_it_is(plain, dead_port):
    plain("run", "--game", "mine", stdin="pass 10")
    plain(*HOST, "--game", "hosted")
    join = ("join", f"127.0.0.1:{dead_port}/K7QM-2XPD")
    for command, game in ((HOST, "mine"), (join, "mine"), (join, "hosted")):
        done = plain(*command, "--game", game)
        assert (done.status, f'The game "{game}" is not at this table' in done.err) == (1, True)
    assert saved_game("mine").table.rack == 99_000


def test_craps_run_closes_a_hosts_table_with_a_note_but_not_for_a_question(plain):
    plain(*HOST, "--game", "hosted")
    plain("run", "--game", "hosted", stdin="status")
    assert saved_game("hosted").shared
    assert "Your table is closed to friends" in plain("run", "--game", "hosted", stdin="pass 5").out
    assert saved_game("hosted").shared is None


async def test_a_guest_is_answered_by_the_roll_comes_back_and_leaves_by_playing_alone(company, plain):
    host = company.open()
    host.call("pass 25")

    def join(*flags, stdin=""):
        return asyncio.to_thread(plain, "join", host.join_by, "--json", "--name", "Ann", *flags, stdin=stdin)

    joining = asyncio.create_task(join(stdin="field 5; roll"))
    await until(lambda: host.game.others and host.game.others[0].friend.is_set)
    host.call("roll")
    notice, bet, roll = (await joining).lines
    assert (notice, bet["players"][0]["bets"]) == ({"notice": "You are at the table, as Ann."}, {"pass": 25})
    assert roll["call"] == host.game.log[0].call
    await until(lambda: not host.game.others[0].friend.is_here)
    host.call("roll")
    assert (await join()).lines[0]["call"] == host.game.log[1].call
    assert throws_of(saved_game(None)) == throws_of(host.game)

    assert [(await join("--no-save")).lines[-1]["notice"] for _ in range(2)] == [
        f"You are at the table, as Ann {n}." for n in (2, 3)
    ]
    assert "You have left your friends' table" in plain("run", "--game", "game 1", stdin="roll").out


async def test_a_guest_with_calls_left_gives_up_on_a_missing_host_and_plays_none(company, plain, monkeypatch):
    monkeypatch.setattr(plain_friends, "_PATIENCE", 0)
    host = company.open()
    await asyncio.to_thread(plain, "join", host.join_by)
    host.end()
    done = await asyncio.to_thread(plain, "join", host.join_by, stdin="pass 10")
    assert (done.status, "The host is not there" in done.err) == (1, True)
    assert (saved_game(None).table.bets, saved_game(None).is_a_guests) == ((), True)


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
    await ann.start("join", host.join_by, stdout=writing)
    os.close(writing)
    assert await ann.ended() == (0, "")


async def test_a_closed_pipe_ends_the_host_after_the_roll_that_found_it_has_been_sent(company, monkeypatch):
    host, ann = company.open(), await company.join("Ann")

    def closed(*_):
        raise BrokenPipeError

    monkeypatch.setattr("craps_tui.cli.replies.print_json", closed)
    plain_friends.PlainPlayer(host, as_json=True)
    await company.roll(host, ann)
    assert (host.is_over, throws_of(ann.game)) == (True, throws_of(host.game))


def test_playing_alone_imports_nothing_of_this():
    code = """if True:
        import sys
        import craps_tui.tui.app, craps_tui.tui.screens.players
        from craps_tui.cli.main import main
        main(["run", "--game", "mine"])
        print([name for name in sys.modules if name.startswith(("craps_tui.network", "websockets", "ifaddr"))])
    """
    done = subprocess.run([sys.executable, "-c", code], input="roll", capture_output=True, text=True, check=True)
    assert done.stdout.splitlines()[-1] == "[]"
