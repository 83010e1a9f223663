"""What every mode answers, and the answers of a plain table."""

from craps_tui.play.journal import Entry
from craps_tui.rules.catalogue import BetId
from craps_tui.rules.money import Cents
from craps_tui.rules.refusal import Refusal
from craps_tui.store.profile import Profile
from craps_tui.training.by_hand.hands import Hands
from craps_tui.training.by_hand.mistakes import Correction
from craps_tui.tui import remarks
from craps_tui.tui.betting import Betting
from craps_tui.tui.felt.banner import Banner
from craps_tui.tui.input.keymap import Shortcuts
from craps_tui.tui.remarks import Remark


class Mode:
    """A shortcut's action `mode('name')` calls that method."""

    is_over = False
    is_running = False
    """Whether it moves by itself, through `step`."""
    hands: Hands | None = None
    """Where bets are made by hand, and not by key."""

    def __init__(self, betting: Betting, profile: Profile) -> None:
        self.betting, self.profile = betting, profile

    # What is allowed

    @property
    def shortcuts(self) -> Shortcuts:
        raise NotImplementedError

    @property
    def takes_bets(self) -> bool:
        return True

    @property
    def wants_answer(self) -> bool:
        """Whether the call bar stays open, for `answer`."""
        return False

    # What happens

    def interrupted(self, key: str = "") -> "Mode":
        """The mode that deals with a key, or with a click or paste, that has just come."""
        return self

    def say(self, call: str) -> Entry:
        return self.betting.play(call)

    def go_on(self) -> None:
        """What the space bar does."""
        raise NotImplementedError

    def is_due(self, seconds: float) -> bool:
        """Told how long it has been since it was last asked, it says whether to step."""
        return True

    def use_hands(self, deed: str, *details: object) -> None:
        """One of the methods of Hands."""
        assert self.hands
        try:
            if said := getattr(self.hands, deed)(*details):
                self.betting.message = remarks.verbatim("Dealer", said)
        except Correction as correction:
            self.betting.message = remarks.verbatim(correction.mistake.speaker, str(correction), "loss")

    def step(self) -> None:
        """One move of its own."""

    def answer(self, text: str) -> None:
        """Something typed that is no call: a line in the bar, or a key that has no shortcut."""

    def refuse(self, refusal: Refusal, is_typed: bool = False) -> "Mode":
        """Say why not, and give the mode to go on in."""
        self.betting.message = remarks.refused(refusal)
        return self

    def pick_chip(self, chip: Cents) -> None:
        self.betting.chip = chip

    # What is shown

    def titles(self) -> tuple[str, ...]:
        """Wordings for the top line, longest first."""
        setup = self.betting.game.setup
        return f"{setup.title} · {setup.rules}", str(setup.rules), str(setup.rules).removesuffix(" odds")

    def talk(self) -> list[Remark]:
        """A line each."""
        raise NotImplementedError

    def card(self) -> tuple[str, ...]:
        """A lesson's or a drill's text, which takes the place of the log."""
        return ()

    @property
    def needs_chips(self) -> bool:
        """Whether the chips to bet with matter more than room for the card."""
        return True

    @property
    def lit(self) -> tuple[BetId, ...]:
        return ()

    @property
    def line_up(self) -> BetId | None:
        """A bet that the player is to pick out from other players'."""
        return None

    @property
    def shows_whole_table(self) -> bool:
        return False

    @property
    def shows_results(self) -> bool:
        return True

    @property
    def banner(self) -> Banner | None:
        return None

    @property
    def faces(self) -> tuple[int, int] | None:
        log = self.betting.game.log
        return (throw.first, throw.second) if log and (throw := log[-1].throw) else None
