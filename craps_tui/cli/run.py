"""`craps run`: calls from a file, a pipe or a prompt."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

import click

from craps_tui.calls.lines import LONGEST_CALL, QUIT, SCRIPT_HEADER, split_calls
from craps_tui.calls.phrases import Request
from craps_tui.cli import completion, options
from craps_tui.cli.flags import Flags, UsageError, tell
from craps_tui.cli.replies import JsonReplies, TextReplies
from craps_tui.files.rule_values import read_bankroll, read_settings
from craps_tui.files.text_files import open_binary, read_lines, standard_input
from craps_tui.game.game import Game, Setup
from craps_tui.game.journal import Journal
from craps_tui.game.narration import describe_table
from craps_tui.rules.events import Event
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal
from craps_tui.rules.rule_types import BadRule
from craps_tui.store.home import Home

_LONGEST_LINE = 2**20
_GREETING = 'Say a bet, such as "pass", and then "roll". Say "help" for more examples, or "quit" to leave.'
_HELP = """Here are some things that you can say:
  pass 25                 bet $25 on the Pass line
  roll                    roll the dice
  roll 3 4                enter a roll of your own dice
  full odds               take the most odds that the table allows
  come 25                 make a Come bet
  place 6 and 8 for 30    bet $30 on each number
  press the 6             double a bet
  take down the 8         get a bet back
  hard 8 for 5            bet $5 on a hardway
  what does the 6 pay     ask the dealer
  status                  list your bets and your money
  undo                    take back your last call
  quit                    leave the table"""


class _WrongTable(Exception):
    """A script's table or bankroll line was refused, so its bets would be played at the wrong table."""


@options.command("echo 'pass 10; roll 3 3; odds max; roll' | craps run --seed 1")
@click.argument("file", required=False, shell_complete=completion.files)
@options.playing
@options.as_json
def run_command(file: str | None, as_json: bool, **given: Any) -> int:
    """Play calls from FILE or standard input, in plain text."""
    flags = Flags(**given)
    at_prompt = file is None and sys.stdin is not None and sys.stdin.isatty()
    with suppress(_WrongTable), ExitStack() as stack:
        lines = _prompted() if at_prompt else script_lines(_source(file, stack))
        game, resumed = _open_game(flags, stack, at_prompt)
        tell(*flags.notices, *filter(None, [game.journal.trouble]))
        if at_prompt:
            tell(*describe_table(game.table), _GREETING)
        script = Script(game, flags, resumed, JsonReplies() if as_json else TextReplies(at_prompt), at_prompt)
        for number, line in enumerate(lines, 1):
            script.play_line(line, number)
            if script.has_quit:
                break
    return int(script.refusals > 0 or game.journal.trouble is not None)


def _source(path: str | None, stack: ExitStack) -> io.BufferedReader:
    return standard_input() if path is None or path == "-" else stack.enter_context(open_binary(path))


def _open_game(flags: Flags, stack: ExitStack, at_prompt: bool) -> tuple[Game, bool]:
    if not flags.given.game_name:
        return Game(flags.setup, Journal()), False
    home = Home(sync_each_roll=at_prompt)
    stack.callback(home.close)
    game, resumed = flags.open_game(home)

    def close(error: type[BaseException] | None, *_: object) -> None:
        said, has_calls = game.journal.trouble, game.journal.length > 0
        game.journal.close()
        tell(*(notice for notice in home.notices if notice not in flags.notices))
        if game.journal.trouble != said:
            tell(game.journal.trouble or "Saved again.")
        if error in (UsageError, _WrongTable) and not (resumed or has_calls or game.journal.trouble):
            # The script's opening lines were wrong, so this game never began.
            home.games(lambda games: games.delete(games.require(game.journal.name)))

    stack.push(close)
    return game, resumed


def script_lines(stream: io.BufferedReader) -> Iterator[str]:
    pieces = read_lines(stream, _LONGEST_LINE)
    for line in pieces:
        endless = len(line) > _LONGEST_LINE // 4 and not line.endswith("\n") and len(line.encode()) >= _LONGEST_LINE
        # Such a line is refused as one call that is too long, and the rest of it is not kept.
        yield line.replace(";", " ") if endless else line
        while endless and not next(pieces, "\n").endswith("\n"):
            pass


def _prompted() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - gives input() line editing and history
    with suppress(EOFError):
        while True:
            yield input("> ")


def _is_about_the_table(call: str, refusal: Refusal) -> bool:
    """Return whether a refused call was meant to set the table or bankroll, as "table minimum 15" is."""
    is_unclear = not isinstance(refusal, NotAllowed)
    return bool(SCRIPT_HEADER.fullmatch(call)) or (is_unclear and call.lower().startswith("table"))


class Script:
    """A player of lines of calls. Before the first call, they may set the table and the bankroll."""

    def __init__(
        self, game: Game, flags: Flags, resumed: bool, replies: TextReplies | JsonReplies, at_prompt: bool
    ) -> None:
        self._game, self._flags, self._resumed, self._replies = game, flags, resumed, replies
        self._at_prompt = at_prompt
        self._begun = self.has_quit = False
        self._trouble = game.journal.trouble
        self.refusals = 0

    def play_line(self, line: str, number: int) -> None:
        for call in split_calls(line):
            if QUIT.fullmatch(call):
                self.has_quit = True
                return
            try:
                self._play(call)
            except Refusal as refusal:
                self.refusals += 1
                self._replies.refused(self._game, call, refusal, number)
                if not self._at_prompt and _is_about_the_table(call, refusal):
                    tell("The script stopped there, so that no bet is made at the wrong table.")
                    raise _WrongTable from None
                return

    def _play(self, call: str) -> None:
        header = SCRIPT_HEADER.fullmatch(call) if len(call) <= LONGEST_CALL else None
        if call.lower() in ("help", "?"):
            self._replies.accepted(self._game, self._game.play(Request.STATUS, (Event("note", text=_HELP),)))
        elif header:
            self._play_header(header[1].lower(), header[2].strip(), call)
        else:
            entry = self._game.call(call)
            self._begun = self._begun or bool(entry.throw) or any(event.kind != "note" for event in entry.events)
            self._tell_of_saving()
            self._replies.accepted(self._game, entry)
            if entry.throw and (said := self._game.follow_orders()):
                tell(f"Standing orders: {said}")

    def _play_header(self, word: str, value: str, call: str) -> None:
        if self._begun:
            raise NotAllowed(f'A "{word}" line goes before the first call. Move it to the top, or say "rebuy".')
        self._set_up(self._amended(word, value))
        self._tell_of_saving()
        self._replies.set_up(self._game, " ".join(call.lower().split()))

    def _tell_of_saving(self) -> None:
        if self._game.journal.trouble != self._trouble:
            self._trouble = self._game.journal.trouble
            tell(self._trouble or "Saved again.")

    def _amended(self, word: str, value: str) -> Setup:
        setup = self._game.setup
        try:
            if word == "bankroll":
                return setup._replace(bankroll=read_bankroll(value))
            rules = replace(setup.rules, **read_settings(value))
        except BadRule as error:
            raise NotUnderstood(str(error)) from None
        return setup if rules == setup.rules else setup._replace(rules=rules, title="House rules")

    def _set_up(self, setup: Setup) -> None:
        if has := self._flags.contradiction(setup):
            raise UsageError(f"The script has {has}, and a flag says otherwise. Leave the flag out.")
        if setup == self._game.setup:
            return
        if self._resumed:
            raise UsageError("The script's table or bankroll is not the saved game's. Add --new to start another.")
        self._game.set_up(setup._replace(players=self._flags.players_at(setup.rules)))
