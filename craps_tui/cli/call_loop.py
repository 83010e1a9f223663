"""Playing bets and rolls that are typed as plain text, for `craps run`, `craps host` and `craps join`."""

from collections.abc import Iterator
from dataclasses import replace

from craps_tui.calls.lines import LONGEST_CALL, QUIT, SCRIPT_HEADER
from craps_tui.cli.flags import Flags, UsageError, print_notices
from craps_tui.cli.replies import JsonReplyPrinter, TextReplyPrinter
from craps_tui.files.rule_values import parse_bankroll, parse_rule_settings
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.network.session import Session
from craps_tui.rules.refusal import NotAllowed, NotUnderstood, Refusal
from craps_tui.rules.rule_types import BadRule

_HELP = """Here are some things that you can say:
  pass 25                 bet $25 on the Pass line
  roll                    roll the dice
  roll 3 4                enter a roll from real dice
  full odds               take the most odds that the table allows
  come 25                 make a Come bet
  place 6 and 8 for 30    bet $30 on each number
  press the 6             double a bet
  take down the 8         take a bet back
  hard 8 for 5            bet $5 that 4-4 rolls before a 7 or another 8
  what does the 6 pay     ask the dealer
  status                  list your bets and your money
  undo                    undo your last change
  quit                    leave the table"""


class ScriptSetupRefused(Exception):
    """Raised to stop a script when a line that sets its table or bankroll is refused."""


class PlainTextGameLoop:
    """The loop that reads bets and rolls as lines of text, carries them out, and prints the dealer's replies.

    A script's first lines may set the table and the bankroll.
    """

    def __init__(self, session: Session, flags: Flags, is_resumed: bool, as_json: bool, at_prompt: bool) -> None:
        self._session, self._flags, self._is_resumed = session, flags, is_resumed
        self.replies = JsonReplyPrinter() if as_json else TextReplyPrinter(at_prompt)
        self._at_prompt = at_prompt
        self._has_begun = self.has_quit = self.was_refused = False
        self._saving_problem: str | None = None
        self._line_number = 0
        session.play = self._play

    @property
    def _game(self) -> CrapsGame:
        return self._session.game

    def play_line(self, line: str) -> Iterator[str]:
        """Carry out the semicolon-separated requests on one line, stopping at the first that is refused.

        Each is yielded just before it is played, so that a network game can wait. May raise ScriptSetupRefused.
        """
        self._line_number += 1
        for call in self._session.split(line):
            if QUIT.fullmatch(call):
                self.has_quit = True
                return
            yield call
            try:
                self._handle(call)
            except Refusal as refusal:
                self.was_refused = True
                self.replies.print_refusal(self._game, call, refusal, self._line_number)
                if not self._at_prompt and _is_about_the_table(call, refusal):
                    print_notices("The script stopped, because its bets would have been played at the wrong table.")
                    raise ScriptSetupRefused from None
                return

    def report_save_status(self) -> None:
        """Tell the player when saving starts to fail, and when it works again."""
        if self._game.journal.save_error != self._saving_problem:
            self._saving_problem = self._game.journal.save_error
            print_notices(self._saving_problem or "Saving is working again.")

    def _handle(self, call: str) -> None:
        header = SCRIPT_HEADER.fullmatch(call) if len(call) <= LONGEST_CALL else None
        if call.lower() in ("help", "?"):
            self.replies.print_note(self._game, "status", _HELP)
        elif header:
            self._play_header(header[1].lower(), header[2].strip(), call)
        elif (reply := self._session.call(call)) is not None:
            self.replies.print_note(self._game, call, reply)

    def _play(self, call: str) -> None:
        entry = self._game.call(call)
        self._has_begun |= bool(entry.throw) or any(event.kind != "note" for event in entry.events)
        self.report_save_status()
        self.replies.print_result(self._game, entry)
        if entry.throw and self._game.auto_bet_report:
            self.report_auto_bet(f"Auto-bet: {self._game.auto_bet_report}")

    def report_auto_bet(self, text: str) -> None:
        print_notices(text)

    def _play_header(self, word: str, value: str, call: str) -> None:
        if self._has_begun:
            raise NotAllowed(
                f'A "{word}" line must come before the first bet. Move it to the top. For more chips, say "rebuy".'
            )
        self._set_up(self._amended(word, value))
        self.report_save_status()
        self.replies.print_table_setup(self._game, " ".join(call.lower().split()))

    def _amended(self, word: str, value: str) -> Setup:
        setup = self._game.setup
        try:
            if word == "bankroll":
                return setup._replace(bankroll=parse_bankroll(value))
            rules = replace(setup.rules, **parse_rule_settings(value))
        except BadRule as error:
            raise NotUnderstood(str(error)) from None
        return setup if rules == setup.rules else setup._replace(rules=rules, title="House rules")

    def _set_up(self, setup: Setup) -> None:
        if has := self._flags.describe_conflict(setup):
            raise UsageError(f"The script has {has}, which conflicts with a flag that you gave. Remove the flag.")
        if setup == self._game.setup:
            return
        if self._session.is_shared:
            raise NotAllowed("The host has already chosen this table's rules and bankroll. Remove that line.")
        if self._is_resumed:
            raise UsageError(
                "The script's table or bankroll doesn't match the saved game. Add --new to start a new game."
            )
        self._game.change_setup(setup._replace(players=self._flags.load_computer_players(setup.rules)))


def _is_about_the_table(call: str, refusal: Refusal) -> bool:
    """Return whether a refused line was an attempt to set the table or bankroll, such as "table minimum 15"."""
    is_unclear = not isinstance(refusal, NotAllowed)
    return bool(SCRIPT_HEADER.fullmatch(call)) or (is_unclear and call.lower().startswith("table"))
