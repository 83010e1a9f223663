"""The player's own game, at a table that is shared with friends."""

from collections.abc import Callable
from dataclasses import replace

from craps_tui.game.game import LOG_LENGTH
from craps_tui.network.session import Notice, Session
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import Refusal
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.keymap import ROLL, Shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.modes.play import Play
from craps_tui.tui.remarks import LogNote, Remark, remark, verbatim
from craps_tui.tui.table_state import TableState


class AmongFriends(Mode):
    """What the friends do changes the game between the player's moves, and is no move: so a half-typed key stands."""

    def __init__(self, play: Play, session: Session, redraw: Callable[[], None]) -> None:
        play.sit_at(session.game)
        super().__init__(play.betting, play.profile)
        self._play, self.session, self._redraw = play, session, redraw
        self._notes: tuple[LogNote, ...] = ()
        play.friends = session
        play.use_real_dice(session.has_real_dice)
        session.play, session.tell, session.changed = self._say, self._note, redraw
        if session.join_by:
            self._note(Notice(f"Friends join with: craps join {session.join_by}"))

    def _say(self, call: str) -> None:
        self._play.say(call)
        self._redraw()

    def _note(self, notice: Notice) -> None:
        self._notes = (*self._notes[-LOG_LENGTH:], LogNote(self.session.game.counts.roll, *notice))
        if self.session.has_real_dice and not notice.name:
            self.betting.message = None  # it may say to wait for someone who is now set
        self._redraw()

    @property
    def _has_parted(self) -> bool:
        return self._play.friends is not self.session or not self.session.game.shared

    @property
    def controller(self) -> Controller:
        return self._play.controller

    @property
    def shortcuts(self) -> Shortcuts:
        keys = self._play.shortcuts
        if self._has_parted:
            return keys
        return tuple(replace(it, description="I'm set", label="I'm set") if it.key == ROLL.key else it for it in keys)

    def interrupted(self, key: str = "") -> Mode:
        self._play.interrupted(key)
        if not self._has_parted:
            return self
        self._play.part_from_friends()
        return self._play

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        self._play.refuse(refusal, is_typed)
        return self

    def view(self) -> TableState:
        session, state = self.session, self._play.view()
        if self.betting.game is not session.game:
            return state
        is_spoken_to = self.betting.message or self.betting.pointed or self._has_parted or session.is_over
        talk = None if is_spoken_to else self._how_things_stand()
        felt = state.felt
        if not self._has_parted:
            felt = felt._replace(is_set=session.is_set, seconds_left=session.seconds_left)
        return state._replace(felt=felt, talk=(talk,) if talk else state.talk, notes=self._notes)

    def _how_things_stand(self) -> Remark | None:
        session, game = self.session, self.session.game
        here = [seat.friend for seat in game.others if seat.friend and seat.friend.is_here]
        waited_for, seconds = [friend.name for friend in here if not friend.is_set], session.seconds_left
        soon = "" if seconds is None else f" The dice go in {seconds}."
        if game.is_cut_off:
            return remark("Cut off.", "Looking for the table. Your bets ride, and missed rolls will be played.", "loss")
        if not here and session.join_by:
            return verbatim("Friends join with", f"craps join {session.join_by}")
        if waited_for and (session.is_set or session.has_real_dice):
            return verbatim(
                "Set." if session.is_set else "Real dice", f"Waiting for {listed(waited_for)}.{soon}", "win"
            )
        if not (session.is_set or session.has_real_dice) and (soon or not waited_for or not game.table.bets):
            return remark("Dealer", f"Make your bets, and press `space` when you are set.{soon}")
        return None
