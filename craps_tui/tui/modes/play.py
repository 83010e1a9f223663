"""The mode for playing the player's own game."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from craps_tui.calls.phrases import NonBettingRequest
from craps_tui.game.dice_source import OutOfDice
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.journal import JournalEntry
from craps_tui.game.standings import Standings
from craps_tui.game.tournament_narration import announce_new_leader
from craps_tui.game_review.coach import Coach, CoachTip
from craps_tui.network.session import Disconnected, Notice, Session
from craps_tui.rules.money import CHIPS, DOLLAR, dollars
from craps_tui.rules.refusal import NotAllowed, NotEnoughChips, Refusal
from craps_tui.store.profile import Profile
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui import dealer_talk, remarks
from craps_tui.tui.betting import BettingState
from craps_tui.tui.controllers.by_key import QuickBetController
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.felt.animation import ANIMATION_SPEEDS, speed_name_or_default
from craps_tui.tui.felt.banner import current_banner
from craps_tui.tui.input.keymap import (
    AUTOPLAY,
    BETTING_KEYS,
    COACH,
    REAL_DICE,
    ROLL,
    SPEED,
    TABLE_KEYS,
    Shortcuts,
    replace_shortcuts,
)
from craps_tui.tui.milestones import HandMilestoneAnnouncer
from craps_tui.tui.modes.mode import Mode, latest_dice_faces, table_title_variants
from craps_tui.tui.modes.real_dice import REAL_DICE_HELP, RealDiceEntry
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState, scoreboard_of

STARTING_FACES = (5, 2)
"""The faces that the dice show before the first roll."""
_CHAT_KEPT = 200
_OTHER_DICE = replace(ROLL, key="y", description="Continue with random dice", label="")


_STOP_AUTO_BET = replace(AUTOPLAY, description="Stop auto-bet", label="stop auto-bet", rank=1)
_UNLISTED_BETTING_KEYS = tuple(replace(each, label="") for each in BETTING_KEYS)
_SEE_RESULTS = replace(ROLL, action="app.results", description="See the results", label="results")
_GO_ON_ALONE = replace(_OTHER_DICE, description="Leave the table and play alone")


class PlayMode(Mode):
    """Ordinary play, with the coach, auto-bet and optional real dice."""

    def __init__(self, betting: BettingState, profile: Profile, real_dice: bool = False) -> None:
        super().__init__(betting, profile)
        chip = next((chip for chip in CHIPS if chip // DOLLAR == profile.preference("chip")), CHIPS[1])
        self._by_key = QuickBetController(
            betting, self.submit_player_call, chip, lambda chip: profile.save_preference("chip", chip // DOLLAR)
        )
        self._shortcuts = replace_shortcuts(
            TABLE_KEYS,
            ROLL.with_callback(self._roll),
            COACH.with_callback(self._toggle_coach),
            REAL_DICE.with_callback(self._toggle_real_dice),
            SPEED.with_callback(self._next_speed),
        )
        self._real_dice: RealDiceEntry | None = None
        self.use_real_dice(betting.game.setup.real_dice if betting.game.setup.tournament else real_dice)
        self._coach = Coach(
            profile.preference("coached", []), lambda topics: profile.save_preference("coached", topics)
        )
        self._tip: CoachTip | None = None
        self._milestones = HandMilestoneAnnouncer(profile.longest_saved_hand)
        self._milestone: str | None = None
        self._latest: JournalEntry | None = None
        """The journal entry from the latest key, if that key made a call."""
        self._is_out_of_dice = False
        self._held_back: str | None = None
        """A call that was refused because the shared game is disconnected.

        It is played if the player chooses to leave.
        """
        self.chat: deque[Notice] = deque(maxlen=_CHAT_KEPT)
        """What friends have said at this game's table."""
        betting.session.play = self.submit_call
        self.games_played = [(betting.game, betting.game.journal.length)]
        """Each game played since the program started, with the length that its journal had when it was opened."""
        self._greets = betting.game.journal.name is not None
        """Whether the player has not done anything yet."""

    @property
    def session(self) -> Session:
        return self.betting.session

    @property
    def controller(self) -> Controller:
        return self._by_key

    @property
    def shortcuts(self) -> Shortcuts:
        keys = self._real_dice.shortcuts if self._real_dice else self._shortcuts
        if self.betting.game.is_over:
            keys = replace_shortcuts(self._shortcuts, _SEE_RESULTS, *_UNLISTED_BETTING_KEYS)
        if self.betting.game.auto_bet:
            keys = replace_shortcuts(keys, _STOP_AUTO_BET.with_callback(partial(self.set_auto_bet, None)))
        if self._held_back:
            return _GO_ON_ALONE.with_callback(partial(self._go_on_alone, self._held_back)), *keys
        if self._is_out_of_dice:
            return _OTHER_DICE.with_callback(self._use_other_dice), *keys
        return keys

    @property
    def has_something_to_cancel(self) -> bool:
        return bool(self._held_back or self._is_out_of_dice or (self._real_dice and self._real_dice.first))

    def mode_for_input(self, key: str = "") -> Mode:
        self._is_out_of_dice &= key == _OTHER_DICE.key
        self._held_back = self._held_back if key == _GO_ON_ALONE.key else None
        self._greets, self._latest, self._tip, self._milestone = False, None, None, None
        if self._real_dice and not key.isdigit():
            self._real_dice.first = 0
        return self

    def _roll(self) -> None:
        if self._real_dice and not self.session.is_shared:
            self.betting.message = remark("Real dice", "Type both dice, or press `Shift+D` to use the computer's dice.")
        else:
            self.submit_player_call("roll")

    def submit_player_call(self, call: str) -> None:
        """Carry out a request that the player made. In a network game, "roll" only marks the player as ready."""
        try:
            reply = self.session.call(call)
        except Disconnected:
            self._held_back = call
            raise
        if reply:
            self.betting.message = remarks.literal_remark("", reply)

    def submit_call(self, call: str) -> JournalEntry:
        """Apply a bet or roll to the game, and update the dealer's message and the coach's tip."""
        entry = self._latest = self.betting.play(call)
        table = self.betting.game.seat.steps[0] if entry.throw else self.betting.table  # before auto-bet's turn
        gives_tips = self.is_coached and not self.is_in_tournament  # a costly bet can be the way to win
        self._tip = self._coach.advise(table, entry) if gives_tips else None
        self.betting.has_colored_up = entry.call == NonBettingRequest.COLOR_UP and not table.bets
        if entry.throw:
            self.betting.message = None  # the log has the roll
            game = self.betting.game
            self._milestone = (
                announce_new_leader(game, game.display_name)
                if game.setup.tournament
                else self._milestones.announce(game)
            )
            self._report_auto_bet()
        elif self.is_coached and not self._tip:
            self.betting.message = remarks.explain_new_bet(table, entry) or self.betting.message
        elif changes := tuple(event for event in entry.events if event.kind != "note"):
            # The coach says more than the dealer's note would, and with the coach off neither is wanted.
            self.betting.message = remarks.describe_call(entry._replace(events=changes))
        return entry

    @property
    def is_in_tournament(self) -> bool:
        return bool(self.betting.game.setup.tournament)

    @property
    def is_coached(self) -> bool:
        """Whether the coach is on, so that the table gives tips, explains bets and names keys."""
        return bool(self.profile.preference("coach", True))

    def set_auto_bet(self, strategy: Strategy | None) -> None:
        """Start auto-betting a strategy, or stop if it is None."""
        if self.session.is_disconnected:
            self.betting.message = remark(
                "Not connected.", "Reconnect to your friends before you change auto-bet.", "loss"
            )
            return
        self.betting.game.set_auto_bet(strategy)
        how = "On. Your strategy will bet after each roll." if strategy else "Off. Your bets stay where they are."
        self.betting.message = remark("Auto-bet", how, "coach")
        self._report_auto_bet()
        self.session.send_state_to_friends()

    def _report_auto_bet(self) -> None:
        if said := self.betting.game.auto_bet_report:
            self.betting.message, self._tip = remarks.literal_remark("Auto-bet", said, "coach"), None

    def show_refusal(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        super().show_refusal(refusal)
        self._tip = None
        if isinstance(refusal, OutOfDice) and not is_typed:
            self._is_out_of_dice = True
            self.betting.message = remark(
                "The dice file has run out.", "Press `y` to continue with random dice.", "loss"
            )
        elif isinstance(refusal, Disconnected):
            leave = "leave your friends' table" if self.session.is_guest else "close your table"
            how = 'Say "leave the table"' if is_typed else "Press `y`"
            self.betting.message = remark("Not connected.", f"{how} to {leave} for good and play alone.", "loss")
        elif isinstance(refusal, NotEnoughChips) and not self.is_in_tournament:
            how = 'Say "rebuy"' if is_typed else "Press `Shift+R`"
            self.betting.message = remark("Sorry.", f"{refusal} {how} to buy more chips.", "loss")
        return self

    def _use_other_dice(self) -> None:
        game = self.betting.game
        game.dice, self._is_out_of_dice = game.dice._replace(go_on=True), False
        self.submit_call("roll")

    def _go_on_alone(self, call: str) -> None:
        self._held_back = None
        if self.session.is_disconnected:  # it may have reconnected since the player was asked
            self.session.leave()
        self.submit_player_call(call)

    def disconnect(self) -> None:
        """Close any network connection. The player can still rejoin later."""
        self.session.close()
        self.betting.session = Session(self.betting.game)
        self.session.play = self.submit_call

    def _toggle_coach(self) -> None:
        is_on = not self.is_coached
        self.profile.save_preference("coach", is_on)
        self._tip = None
        self.betting.message = remark(
            "Coach", f"The coach is {'on' if is_on else 'off'}. Press `k` to change that.", "coach"
        )

    @property
    def has_real_dice(self) -> bool:
        return self._real_dice is not None

    def use_real_dice(self, are_real: bool) -> None:
        self._real_dice = RealDiceEntry(self._shortcuts, self.submit_player_call) if are_real else None

    def _toggle_real_dice(self) -> None:
        if self.session.is_shared:
            raise NotAllowed("With friends, the host chooses the dice when opening the table.")
        if self.is_in_tournament:
            raise NotAllowed("A tournament keeps the dice that it started with.")
        self.use_real_dice(not self._real_dice)
        self.betting.message = (
            REAL_DICE_HELP
            if self._real_dice
            else remark("Real dice", "Off. Press `Space` to roll the computer's dice.", "strong")
        )

    def check_autoplay_allowed(self) -> None:
        """Raise NotAllowed if a strategy can't roll the dice in this game."""
        if self.session.is_shared:
            raise NotAllowed("Autoplay rolls the dice itself, so you can't use it with friends.")
        if self._real_dice:
            raise NotAllowed("Autoplay needs the computer's dice. Press Shift+D to turn real dice off.")

    def _next_speed(self) -> None:
        names = list(ANIMATION_SPEEDS)
        speed = names[(names.index(speed_name_or_default(self.profile.preference("speed"))) + 1) % len(names)]
        self.profile.save_preference("speed", speed)
        self.betting.message = remark("Speed", f"The animation is now {speed}. Press `m` to change it.")

    def start_new_game(self, setup: Setup) -> None:
        self.switch_game(self.profile.new_game(setup))

    def switch_game(self, game: CrapsGame) -> None:
        """Switch to another game, and close the current game."""
        self.disconnect()
        if game is not self.betting.game:
            self.chat.clear()
            self.show_game(game)

    def show_game(self, game: CrapsGame) -> None:
        """Close the current game and show another, without ending any connection to friends."""
        self.profile.close_game(self.betting.game)
        self.betting.switch_game(game)
        self.session.play = self.submit_call
        self.games_played.append((game, game.journal.length))
        self._tip = self._milestone = self._latest = None
        if game.setup.tournament:
            self.use_real_dice(game.setup.real_dice)

    def view(self) -> TableState:
        game = self.betting.game
        half_thrown = (self._real_dice.first, 0) if self._real_dice and self._real_dice.first else None
        faces = half_thrown or latest_dice_faces(game) or STARTING_FACES
        titles = table_title_variants(game.setup)
        if game.setup.tournament:
            titles = (*(f"Tournament · {title}" for title in titles), "Tournament")
        if game.auto_bet:
            orders = f"Auto-bet: {game.auto_bet.strategy.name}"
            titles = (*(f"{orders} · {title}" for title in titles), orders, "Auto-bet")
        return TableState(
            self.build_felt_view(faces)._replace(banner=current_banner(game)),
            titles,
            talk=self._talk(),
            badge="NOT SAVED" if game.journal.save_error else "",
            rolls=tuple(game.log),
            hands=tuple(game.hands),
            standings=Standings() if game.setup.tournament else game.standings_with_display_names,
            scoreboard=scoreboard_of(game),
        )

    def _talk(self) -> tuple[Remark, ...]:
        """Return the dealer's message, followed by any coaching tip or announcement of a long roll."""
        dealer = next(filter(None, self._dealer_remarks()))
        stickman = remarks.literal_remark("Stickman", self._milestone, "win") if self._milestone else None
        coach = remark("Coach", self._tip.text, "coach") if self._tip else None
        return tuple(filter(None, [dealer, stickman, coach]))

    def _dealer_remarks(self) -> Iterator[Remark | None]:
        """Yield everything that the dealer could say now, most important first."""
        betting, game, table, teaches = self.betting, self.betting.game, self.betting.table, self.is_coached
        yield remarks.describe_bet(table, betting.pointed) if betting.pointed else None
        yield betting.message
        yield dealer_talk.result_remark(game) if game.is_over else None
        yield self._real_dice.prompt() if self._real_dice else None
        if self.session.is_disconnected:
            yield remark("Not connected.", "This game is at a table with friends. Press `Shift+P` to go back.", "loss")
        if game.setup.tournament:
            yield dealer_talk.tournament_remark(game, has_just_rolled=bool(self._latest and self._latest.throw))
        if table.rack < table.rules.minimum and not table.bets:
            rebuy = f"Press `Shift+R` to buy {dollars(game.setup.bankroll)} more, or `g` for a new game."
            yield remark("Out of chips.", rebuy)
        if self._latest and self._latest.throw:
            yield remarks.crew_thanks(self._latest)
            yield dealer_talk.remark_after_roll(game, betting.selected, teaches)
        elif self._greets or not (game.counts.roll or table.bets):
            yield REAL_DICE_HELP if self._real_dice else dealer_talk.welcome_remark(game, teaches)
        yield dealer_talk.table_status_remark(game, teaches)
