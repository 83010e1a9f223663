"""The player's own game, with the table's dice or with real ones."""

from collections.abc import Iterator
from dataclasses import replace

from craps_tui.play.dice_source import OutOfDice
from craps_tui.play.game import Setup
from craps_tui.play.journal import Entry
from craps_tui.rules.money import CHIPS, DOLLAR, Cents, dollars
from craps_tui.rules.refusal import NotAllowed, Refusal, ShortRack
from craps_tui.store.profile import Profile
from craps_tui.training.coach import Coach, Tip
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.felt.animation import SPEEDS, speed_named
from craps_tui.tui.felt.banner import Banner, banner_of
from craps_tui.tui.input.keymap import AT_THE_TABLE, ROLL, Shortcuts, replacing
from craps_tui.tui.modes.mode import Mode
from craps_tui.tui.modes.real_dice import HOW, RealDice
from craps_tui.tui.remarks import Remark, remark

_AT_REST = (5, 2)
_OTHER_DICE = replace(ROLL, key="y", action="mode('use_other_dice')", description="Go on with random dice", label="")


class Play(Mode):
    def __init__(self, betting: Betting, profile: Profile, real_dice: bool = False) -> None:
        super().__init__(betting, profile)
        self._real_dice = RealDice() if real_dice else None
        self._coach = Coach(profile.preference("coached", []), lambda topics: profile.remember("coached", topics))
        self._tip: Tip | None = None
        self._latest: Entry | None = None
        """What the latest key did, if it made a call."""
        self._is_out_of_dice = False
        self._greets = betting.game.journal.name is not None
        """Whether the player has yet to do anything."""
        betting.chip = next((chip for chip in CHIPS if chip // DOLLAR == profile.preference("chip")), betting.chip)

    @property
    def shortcuts(self) -> Shortcuts:
        if self._real_dice:
            return self._real_dice.shortcuts
        return replacing(AT_THE_TABLE, _OTHER_DICE) if self._is_out_of_dice else AT_THE_TABLE

    def interrupted(self, key: str = "") -> Mode:
        self._is_out_of_dice &= key == _OTHER_DICE.key
        self._greets, self._latest = False, None
        if self._real_dice and not key.isdigit():
            self._real_dice.first = 0
        return self

    def go_on(self) -> None:
        if self._real_dice:
            self.betting.message = remark("Real dice", "Type the two faces, or press `D` to let the table roll again.")
        else:
            self.say("roll")

    def say(self, call: str) -> Entry:
        entry = self._latest = self.betting.play(call)
        self._tip = self._coach.advise(self.betting.table, entry) if self.profile.preference("coach", True) else None
        message = self.betting.message
        if entry.throw or (self._tip and message and (message.title != "Note" or self._tip.text in message.wordings)):
            self.betting.message = None  # the log has the roll, and the coach has more to say than the dealer
        return entry

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        super().refuse(refusal)
        self._tip = None
        if isinstance(refusal, OutOfDice) and not is_typed:
            self._is_out_of_dice = True
            self.betting.message = remark("The dice file has run out.", "Press `y` to go on with random dice.", "loss")
        elif isinstance(refusal, ShortRack) and not is_typed:
            self.betting.message = remark("No.", f"{str(refusal).removesuffix('.')} with `R`.", "loss")
        return self

    def pick_chip(self, chip: Cents) -> None:
        super().pick_chip(chip)
        self.profile.remember("chip", chip // DOLLAR)

    def use_other_dice(self) -> None:
        game = self.betting.game
        game.dice, self._is_out_of_dice = game.dice._replace(go_on=True), False
        self.say("roll")

    def toggle_coach(self) -> None:
        is_on = not self.profile.preference("coach", True)
        self.profile.remember("coach", is_on)
        self._tip = None
        self.betting.message = remark("Coach", f"{'On' if is_on else 'Off'}. `k` changes that.", "coach")

    def toggle_real_dice(self) -> None:
        self._real_dice = None if self._real_dice else RealDice()
        self.betting.message = HOW if self._real_dice else remark("Real dice", "Off. `space` rolls again.", "strong")

    def type_face(self, face: int) -> None:
        if self._real_dice and (roll := self._real_dice.type_face(face)):
            self.say(roll)

    def check_autoplay(self) -> None:
        if self._real_dice:
            raise NotAllowed("Autoplay uses the table's dice. Press D to put yours away first.")

    def next_speed(self) -> None:
        names = list(SPEEDS)
        speed = names[(names.index(speed_named(self.profile.preference("speed"))) + 1) % len(names)]
        self.profile.remember("speed", speed)
        self.betting.message = remark(
            "Speed", f"Rolls are {'not shown' if speed == 'off' else speed}. `m` changes that."
        )

    def start_new_game(self, setup: Setup) -> None:
        self.betting.game.journal.close()
        self.betting.sit_at(self.profile.new_game(setup))
        self._tip = None

    def talk(self) -> list[Remark]:
        return [next(filter(None, self._remarks()))]

    def _remarks(self) -> Iterator[Remark | None]:
        """The most pressing first."""
        betting, game, table = self.betting, self.betting.game, self.betting.table
        yield remarks.explained(table, betting.pointed) if betting.pointed else None
        yield betting.message
        yield self._real_dice.prompt() if self._real_dice else None
        if table.rack < table.rules.minimum and not table.bets:
            yield remark("Out of chips.", f"`R` rebuys for {dollars(game.setup.bankroll)}; `g` starts a new game.")
        yield remark("Coach", self._tip.text, "coach") if self._tip else None
        if self._latest and self._latest.throw:
            yield remarks.dealer_asks(game, betting.selected)
            yield None if table.stake(betting.selected) else remarks.state_of_play(game)
        elif self._greets or not (game.counts.roll or table.bets):
            yield HOW if self._real_dice else remarks.welcome(game)
        yield remarks.explained(table, betting.selected)

    @property
    def banner(self) -> Banner | None:
        return banner_of(self.betting.game)

    @property
    def faces(self) -> tuple[int, int] | None:
        if self._real_dice and self._real_dice.first:
            return self._real_dice.first, 0
        return super().faces or _AT_REST
