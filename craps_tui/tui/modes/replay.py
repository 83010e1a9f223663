"""The screen mode that replays a game's past rolls on the felt."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace

from craps_tui.calls.history import RecentRolls
from craps_tui.game.game import CrapsGame
from craps_tui.game.journal import Journal
from craps_tui.game.narration import narrate_events, sort_in_settlement_order, stickman_call
from craps_tui.game_review.replay import GameReplay
from craps_tui.game_review.review import BetMistakeTally
from craps_tui.game_review.wording import describe_mistake, explain_mistake
from craps_tui.rules.events import net_profit_of
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.profile import Profile
from craps_tui.tui.betting import BettingState
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.input.keymap import BACK, SCROLL_TEXT_KEYS, TRY_AGAIN, Shortcut, Shortcuts
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState

_SECONDS_A_ROLL = 0.9
_BACK = replace(BACK, key="escape,q,j")


class ReplayMode(Mode):
    """A view of a game's past rolls, one at a time. It never changes the game."""

    def __init__(self, replay: GameReplay, roll: int, profile: Profile) -> None:
        super().__init__(BettingState(CrapsGame(replay.review.setup.for_playing_alone(), Journal())), profile)
        self.replay, self._last = replay, replay.review.figures.rolls
        self._mistakes = sorted(replay.review.by_roll)
        self._hand_starts = [end + 1 for end in replay.hand_ends if end < self._last]
        self._controller, self._waited = Controller(), 0.0
        self._navigation = self._navigation_keys()
        self._go_to(roll)

    @property
    def controller(self) -> Controller:
        return self._controller

    @property
    def shortcuts(self) -> Shortcuts:
        play = Shortcut("space", "", label="pause" if self.is_running else "play", rank=3, run=self._play_or_pause)
        return *self._navigation, play, *SCROLL_TEXT_KEYS, _BACK

    def _navigation_keys(self) -> Shortcuts:
        def pair(keys: str, shown: str, label: str, step: Callable[[int], None], rank: int) -> Shortcuts:
            back, on = keys.split()
            later = Shortcut(on, "", key_display=shown, label=label, rank=rank, run=lambda: step(1))
            return later, Shortcut(back, "", run=lambda: step(-1))

        by_mistake = pair("M m", "m", "next mistake", lambda way: self._skip(self._mistakes, way, "mistake"), 1)
        return (
            *pair("left right", "← →", "roll", lambda way: self._go_to(self.roll + way), 0),
            *pair("up down", "↑ ↓", "shooter", lambda way: self._skip(self._hand_starts, way, "shooter"), 2),
            *((*by_mistake, replace(TRY_AGAIN, label="try again")) if self._mistakes else ()),
            *pair("home end", "home end", "first or last", lambda way: self._go_to(way * self._last), 4),
        )

    @property
    def current_mistake(self) -> BetMistakeTally | None:
        """The betting mistake that the review found on the current roll, or None."""
        here = {(misplay.kind, misplay.bet) for misplay in self.replay.review.by_roll.get(self.roll, ())}
        return next((it for it in self.replay.review.findings if (it.first.kind, it.first.bet) in here), None)

    def mode_for_input(self, key: str = "") -> Mode:
        self.is_running &= key == "space"
        return self

    def _go_to(self, roll: int) -> None:
        self.roll = max(1, min(roll, self._last))
        self._moment, seat = self.replay.past_roll(self.roll), self.betting.game.seat
        seat.reset_undo_history(self._moment.before)
        seat.recent, self.betting.more_bets = RecentRolls(self._moment.roll.events), False

    def _skip(self, rolls: Sequence[int], way: int, what: str) -> None:
        at = bisect_right(rolls, self.roll) if way > 0 else bisect_left(rolls, self.roll) - 1
        if at not in range(len(rolls)):
            raise NotAllowed(f"There is no {'later' if way > 0 else 'earlier'} {what}.")
        self._go_to(rolls[at])

    def _play_or_pause(self) -> None:
        self.is_running, self._waited = not self.is_running, 0
        if self.is_running and self.roll == self._last:
            self._go_to(1)

    def is_auto_step_due(self, seconds: float) -> bool:
        self._waited += seconds
        return self._waited >= _SECONDS_A_ROLL

    def step(self) -> None:
        self._go_to(self.roll + 1)
        self.is_running, self._waited = self.roll < self._last, 0

    def view(self) -> TableState:
        roll = self._moment.roll
        assert roll.throw
        where, settled = f"Roll {self.roll:,} of {self._last:,}", any(event.bet for event in roll.events)
        result = (
            f"Result: {signed_dollars(net_profit_of(roll.events))}." if settled else "None of your bets won or lost."
        )
        heading = f"{roll.throw.first}+{roll.throw.second}, {stickman_call(roll)} {result}"
        lit = (misplay.bet for misplay in self.replay.review.by_roll.get(self.roll, ()))
        return TableState(
            self.build_felt_view((roll.throw.first, roll.throw.second), lit),
            titles=(f"{where} · shooter {roll.counts.shooter:,}, roll {roll.counts.roll_of_hand:,}", where),
            talk=(self.betting.message or self._talk(),),
            card=(heading, *narrate_events(sort_in_settlement_order(roll.events))),
            needs_chips=False,
            badge="REPLAY",
        )

    def _talk(self) -> Remark:
        misplays, rules = self.replay.review.by_roll.get(self.roll, ()), self.replay.review.setup.rules
        if not misplays:
            return remark("Replay", "This is the table just before the roll. Your game isn't affected.", "strong")
        worst = max(misplays, key=lambda misplay: misplay.saving)
        done, extra = describe_mistake(worst), f"That mistake costs {dollars(round(worst.saving))} on average."
        more = f" {len(misplays)} mistakes are highlighted." if misplays[1:] else ""
        told = f"{done}. {explain_mistake(worst, rules)}"
        wordings = f"{told} {extra}{more}", f"{told}{more}", told
        return Remark("Mistake", wordings, "coach")
