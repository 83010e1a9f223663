"""The player's own game, with the table's dice or with real ones."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

from craps_tui.calls.phrases import Request
from craps_tui.game.dice_source import OutOfDice
from craps_tui.game.game import Game, Setup
from craps_tui.game.journal import Entry
from craps_tui.game_review.coach import Advice, Coach
from craps_tui.rules.money import CHIPS, DOLLAR, dollars
from craps_tui.rules.refusal import NotAllowed, Refusal, ShortRack
from craps_tui.store.profile import Profile
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.controllers.by_key import ByKey
from craps_tui.tui.controllers.controller import Controller
from craps_tui.tui.felt.animation import SPEEDS, speed_named
from craps_tui.tui.felt.banner import banner_of
from craps_tui.tui.input.keymap import AT_THE_TABLE, AUTOPLAY, COACH, REAL_DICE, ROLL, SPEED, Shortcuts, replacing
from craps_tui.tui.modes.mode import Mode, latest_faces, titles_of
from craps_tui.tui.modes.real_dice import HOW, RealDice
from craps_tui.tui.remarks import Remark, remark
from craps_tui.tui.table_state import TableState

if TYPE_CHECKING:
    from craps_tui.strategy.syntax import Strategy

AT_REST = (5, 2)
"""The faces of the dice before the first roll."""
_OTHER_DICE = replace(ROLL, key="y", description="Go on with random dice", label="")


_END_ORDERS = replace(AUTOPLAY, description="End the standing orders", label="end orders", rank=2)
_GO_ON_ALONE = replace(_OTHER_DICE, description="Go on alone")


class CutOff(NotAllowed):
    """A call that would take a shared game away from its table."""


class Friends(Protocol):
    def call(self, text: str) -> object: ...

    def publish(self) -> None: ...

    def end(self) -> None: ...


class Play(Mode):
    def __init__(self, betting: Betting, profile: Profile, real_dice: bool = False) -> None:
        super().__init__(betting, profile)
        chip = next((chip for chip in CHIPS if chip // DOLLAR == profile.preference("chip")), CHIPS[1])
        self._by_key = ByKey(betting, self.speak, chip, lambda chip: profile.remember("chip", chip // DOLLAR))
        self._shortcuts = replacing(
            AT_THE_TABLE,
            ROLL.running(self._roll),
            COACH.running(self._toggle_coach),
            REAL_DICE.running(self._toggle_real_dice),
            SPEED.running(self._next_speed),
        )
        self._real_dice = RealDice(self._shortcuts, self.speak) if real_dice else None
        self._coach = Coach(profile.preference("coached", []), lambda topics: profile.remember("coached", topics))
        self._tip: Advice | None = None
        self._latest: Entry | None = None
        """What the latest key did, if it made a call."""
        self._is_out_of_dice = False
        self._held_back: str | None = None
        """A call that would take a shared game away from its table, until the player says yes."""
        self.friends: Friends | None = None
        self.sitting = [(betting.game, betting.game.journal.length)]
        """The games played since the table opened, each with how long its journal was at first."""
        self._greets = betting.game.journal.name is not None
        """Whether the player has yet to do anything."""

    @property
    def controller(self) -> Controller:
        return self._by_key

    @property
    def shortcuts(self) -> Shortcuts:
        keys = self._real_dice.shortcuts if self._real_dice else self._shortcuts
        if self.betting.game.orders:
            keys = replacing(keys, _END_ORDERS.running(partial(self.give_orders, None)))
        if self._held_back:
            return _GO_ON_ALONE.running(partial(self._go_on_alone, self._held_back)), *keys
        if self._is_out_of_dice:
            return _OTHER_DICE.running(self._use_other_dice), *keys
        return keys

    def interrupted(self, key: str = "") -> Mode:
        self._is_out_of_dice &= key == _OTHER_DICE.key
        self._held_back = self._held_back if key == _GO_ON_ALONE.key else None
        self._greets, self._latest = False, None
        if self._real_dice and not key.isdigit():
            self._real_dice.first = 0
        return self

    def _roll(self) -> None:
        if self._real_dice and not self.friends:
            self.betting.message = remark("Real dice", "Type the two faces, or press `D` to let the table roll again.")
        else:
            self.speak("roll")

    def speak(self, call: str) -> None:
        """Make a call of the player's own. Among friends it goes by way of the shared table."""
        if self.betting.game.is_cut_off and self.betting.game.would_change(call):
            self._held_back = call
            ends = "leaves your friends' table" if self.betting.game.is_a_guests else "closes your table to friends"
            raise CutOff(f"That {ends} for good.")
        if self.friends:
            self.friends.call(call)
        else:
            self.say(call)

    def say(self, call: str) -> Entry:
        entry = self._latest = self.betting.play(call)
        # There is one line to speak on, and the coach's remark will keep.
        is_coached = self.profile.preference("coach", True) and not remarks.thanks(entry)
        self._tip = self._coach.advise(self.betting.table, entry) if is_coached else None
        self.betting.has_colored_up = entry.call == Request.COLOR_UP and not self.betting.table.bets
        notes = [event.text for event in entry.events if event.kind == "note"]
        if entry.throw or (self._tip and (not notes or self._tip.text == notes[-1])):
            self.betting.message = None  # the log has the roll, and the coach has more to say than the dealer
        if entry.throw:
            self._follow_orders()
        return entry

    def give_orders(self, strategy: "Strategy | None") -> None:
        self.betting.game.give_orders(strategy)
        how = (
            "The dealer follows them after each roll. `u` takes a turn back." if strategy else "Ended. Your bets stay."
        )
        self.betting.message = remark("Orders", how, "coach")
        self._follow_orders()
        if self.friends:
            self.friends.publish()

    def _follow_orders(self) -> None:
        if said := self.betting.game.follow_orders():
            self.betting.message, self._tip = remarks.verbatim("Orders", said, "coach"), None

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> Mode:
        super().refuse(refusal)
        self._tip = None
        if isinstance(refusal, OutOfDice) and not is_typed:
            self._is_out_of_dice = True
            self.betting.message = remark("The dice file has run out.", "Press `y` to go on with random dice.", "loss")
        elif isinstance(refusal, CutOff):
            self.betting.message = remark("Cut off.", f"{refusal} `y` goes on alone.", "loss")
        elif isinstance(refusal, ShortRack) and not is_typed:
            self.betting.message = remark("No.", f"{str(refusal).removesuffix('.')} with `R`.", "loss")
        return self

    def _use_other_dice(self) -> None:
        game = self.betting.game
        game.dice, self._is_out_of_dice = game.dice._replace(go_on=True), False
        self.say("roll")

    def _go_on_alone(self, call: str) -> None:
        self._held_back = None
        if self.betting.game.is_cut_off:  # or the table has been found again meanwhile
            self.part_from_friends()
            self.say(call)
        else:
            self.speak(call)

    def part_from_friends(self) -> None:
        if self.friends:
            self.friends.end()
            self.friends = None

    def _toggle_coach(self) -> None:
        is_on = not self.profile.preference("coach", True)
        self.profile.remember("coach", is_on)
        self._tip = None
        self.betting.message = remark("Coach", f"{'On' if is_on else 'Off'}. `k` changes that.", "coach")

    @property
    def has_real_dice(self) -> bool:
        return self._real_dice is not None

    def use_real_dice(self, are_real: bool) -> None:
        self._real_dice = RealDice(self._shortcuts, self.speak) if are_real else None

    def _toggle_real_dice(self) -> None:
        if self.friends:
            raise NotAllowed("Among friends the host chooses the dice, as the table opens.")
        self.use_real_dice(not self._real_dice)
        self.betting.message = HOW if self._real_dice else remark("Real dice", "Off. `space` rolls again.", "strong")

    def check_autoplay(self) -> None:
        if self.betting.game.shared:
            raise NotAllowed("Autoplay rolls by itself, so it cannot sit among friends.")
        if self._real_dice:
            raise NotAllowed("Autoplay uses the table's dice. Press D to put yours away first.")

    def _next_speed(self) -> None:
        names = list(SPEEDS)
        speed = names[(names.index(speed_named(self.profile.preference("speed"))) + 1) % len(names)]
        self.profile.remember("speed", speed)
        self.betting.message = remark(
            "Speed", f"Rolls are {'not shown' if speed == 'off' else speed}. `m` changes that."
        )

    def start_new_game(self, setup: Setup) -> None:
        self.sit_at(self.profile.new_game(setup))

    def sit_at(self, game: Game) -> None:
        self.part_from_friends()
        if game is not self.betting.game:
            self.profile.leave(self.betting.game)
            self.betting.sit_at(game)
            self.sitting.append((game, game.journal.length))
        self._tip = None

    def view(self) -> TableState:
        game = self.betting.game
        half_thrown = (self._real_dice.first, 0) if self._real_dice and self._real_dice.first else None
        faces = half_thrown or latest_faces(game) or AT_REST
        titles = titles_of(game.setup)
        if game.orders:
            orders = f"Orders: {game.orders.strategy.name}"
            titles = (*(f"{orders} · {title}" for title in titles), orders, "Orders")
        return TableState(
            self.felt(faces)._replace(banner=banner_of(game)),
            titles,
            talk=(next(filter(None, self._remarks())),),
            badge="NOT SAVED" if game.journal.trouble else "",
            rolls=tuple(game.log),
            hands=tuple(game.hands),
            standings=game.standings,
        )

    def _remarks(self) -> Iterator[Remark | None]:
        """What there is to say, the most pressing first."""
        betting, game, table = self.betting, self.betting.game, self.betting.table
        yield remarks.explained(table, betting.pointed) if betting.pointed else None
        yield betting.message
        yield self._real_dice.prompt() if self._real_dice else None
        if game.is_cut_off:
            yield remark("Cut off.", "This game is at a table of friends. `P` goes back to it.", "loss")
        if table.rack < table.rules.minimum and not table.bets:
            yield remark("Out of chips.", f"`R` rebuys for {dollars(game.setup.bankroll)}; `g` starts a new game.")
        yield remark("Coach", self._tip.text, "coach") if self._tip else None
        if self._latest and self._latest.throw:
            yield remarks.thanks(self._latest)
            yield remarks.dealer_asks(game, betting.selected)
            yield None if table.stake(betting.selected) else remarks.state_of_play(game)
        elif self._greets or not (game.counts.roll or table.bets):
            yield HOW if self._real_dice else remarks.welcome(game)
        yield remarks.explained(table, betting.selected)
