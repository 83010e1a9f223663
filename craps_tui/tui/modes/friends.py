"""The mode for playing at a shared table."""

from collections.abc import Callable
from dataclasses import replace

from craps_tui.game.game import LOG_LENGTH, CrapsGame, Setup
from craps_tui.network.live_session import LiveSession
from craps_tui.network.session import Notice
from craps_tui.network.tournament_host import TournamentHost
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import Refusal
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.keymap import ROLL, Shortcuts, replace_shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.remarks import LogNote, Remark, literal_remark, remark
from craps_tui.tui.table_state import TableState


class FriendsMode(Mode):
    """The mode for a network game. It adds friends' bets, rolls and chat to ordinary play."""

    def __init__(self, play: PlayMode, session: LiveSession, redraw: Callable[[], None]) -> None:
        play.switch_game(session.game)
        super().__init__(play.betting, play.profile)
        self._play, self.session, self._redraw = play, session, redraw
        self._notes: tuple[LogNote, ...] = ()
        self._was_connected = session.is_connected
        self.betting.session = session
        play.use_real_dice(session.has_real_dice)
        session.play, session.on_notice, session.on_change = self._play_call, self._add_note, self._on_change
        session.replace_game = self._show_rematch
        if session.join_address:
            self._add_note(Notice(f"Friends join with: craps join {session.join_address}"))

    def _show_rematch(self, setup: Setup) -> CrapsGame:
        self._play.show_game(self.profile.new_game(setup))
        self._play.use_real_dice(self.session.has_real_dice)
        self.betting.session, self._notes = self.session, ()
        return self.betting.game

    @property
    def _is_waiting_to_start(self) -> bool:
        return bool(self.session.game.setup.tournament) and not self.session.has_tournament_started

    def _play_call(self, call: str) -> None:
        self._play.submit_call(call)
        self._redraw()

    def _add_note(self, notice: Notice) -> None:
        self._notes = (*self._notes[-LOG_LENGTH:], LogNote(self.session.game.counts.roll, *notice))
        if notice.name:
            self._play.chat.append(notice)
        elif self.session.has_real_dice:
            self.betting.message = None  # it may say to wait for someone who is now ready
        self._on_change()

    def _on_change(self) -> None:
        if self.session.is_connected != self._was_connected and not self._has_parted:
            self.betting.message = None  # an old reply must not hide that the connection has changed
        self._was_connected = self.session.is_connected
        self._redraw()

    @property
    def _has_parted(self) -> bool:
        return self.betting.session is not self.session or not self.session.is_shared

    @property
    def controller(self) -> Controller:
        return self._play.controller

    @property
    def shortcuts(self) -> Shortcuts:
        keys = self._play.shortcuts
        if self._has_parted or self.session.game.is_over:
            return keys
        if self._is_waiting_to_start and isinstance(self.session, TournamentHost):
            start = replace(ROLL, description="Start the tournament", label="start")
            return replace_shortcuts(keys, start.with_callback(self.session.start_tournament))
        ready = "I'm ready"
        return tuple(replace(key, description=ready, label=ready) if key.key == ROLL.key else key for key in keys)

    @property
    def has_something_to_cancel(self) -> bool:
        return self._play.has_something_to_cancel

    def mode_for_input(self, key: str = "") -> Mode:
        self._play.mode_for_input(key)
        if not self._has_parted:
            return self
        self._play.disconnect()
        return self._play

    def show_refusal(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self._play.show_refusal(refusal, is_typed)
        return self

    def view(self) -> TableState:
        session, state = self.session, self._play.view()
        if self.betting.game is not session.game:
            return state
        state = state._replace(notes=self._notes)
        if self._has_parted:
            return state
        if dice := session.dice_kind:
            titles = (*(f"{title} · {dice.label}" for title in state.titles), dice.label.capitalize())
            state = state._replace(titles=titles)
        is_pointing = self.betting.pointed and not session.is_disconnected
        status = None if self.betting.message or is_pointing or session.is_closed else self._status()
        return state._replace(
            felt=state.felt._replace(is_ready=session.is_ready, seconds_left=session.seconds_left),
            talk=(status, *(state.talk[1:] if state.scoreboard else ())) if status else state.talk,
            badge=state.badge or ("OFFLINE" if session.is_disconnected else ""),
        )

    def _status(self) -> Remark | None:
        """Return a line about the connection or who the table is waiting for, if there is anything to say."""
        session, game = self.session, self.session.game
        here = [seat.friend for seat in game.others if seat.friend and seat.friend.is_here]
        waiting_for, seconds = [friend.name for friend in here if not friend.is_ready], session.seconds_left
        soon = "" if seconds is None else f" The dice roll in {seconds}."
        if session.is_disconnected:
            return remark("Not connected.", "Reconnecting. Your bets stay up for any rolls that you miss.", "loss")
        if not here and session.join_address and not session.has_tournament_started:
            return literal_remark("Friends join with", f"craps join {session.join_address}")
        if self._is_waiting_to_start and session.join_address:
            return remark("Tournament", "Press `Space` to start when everyone is here. Nobody can join after that.")
        if self._is_waiting_to_start:
            return remark("Tournament", "Waiting for the host to start. You can make your first bets now.")
        if game.is_over or (game.rolls_left == 1 and not (session.is_ready or soon)):
            return None
        if waiting_for and (session.is_ready or session.has_real_dice):
            title = "Ready." if session.is_ready else "Real dice"
            return literal_remark(title, f"Waiting for {join_words(waiting_for)}.{soon}", "win")
        if not (session.is_ready or session.has_real_dice) and (soon or not waiting_for or not game.table.bets):
            return remark("Dealer", f"Make your bets, and press `Space` when you're ready.{soon}")
        return None
