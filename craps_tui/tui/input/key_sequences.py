"""Sequences of keys that name a bet, such as `b` `4` for Buy 4 or `t` `a` for take down all."""

from typing import NamedTuple

from craps_tui.rules.catalog import SPOTS, BetId, is_offered, make_bet_id
from craps_tui.rules.house import HouseRules
from craps_tui.rules.prose import join_words
from craps_tui.tui.quick_calls import BET_KEYS, FAMILY_KEYS
from craps_tui.tui.remarks import Remark, remark

_VERBS = {"t": "Take down", "w": "Turn off or on", "e": "Raise"}


class KeySequence(NamedTuple):
    """The keys of a sequence that have been typed so far."""

    verb: str = ""
    family: str = ""
    digits: str = ""
    last: str = ""
    """The letter that completed the sequence."""

    @property
    def is_complete(self) -> bool:
        """Whether the sequence is complete. A lone 1 is not, because it could start 10, 11 or 12."""
        return bool(self.last) or self.digits not in ("", "1")

    @property
    def is_waiting(self) -> bool:
        return any(self) and not self.is_complete

    @property
    def number(self) -> int:
        return int(self.digits) or 10

    def continues_with(self, key: str) -> bool:
        """Return whether the key continues this sequence."""
        is_digit = key.isascii() and key.isdigit()
        if self.family or self.digits:
            return is_digit
        return bool(self.verb) and (is_digit or key in (*BET_KEYS, *FAMILY_KEYS, *"aoO", self.verb, "enter"))

    def after(self, key: str) -> "KeySequence":
        """Return the sequence with another key added."""
        if key in _VERBS and not self.verb:
            return self._replace(verb=key)
        if key in FAMILY_KEYS:
            return self._replace(family=FAMILY_KEYS[key])
        return self._replace(digits=self.digits + key) if key.isdigit() else self._replace(last=key)

    def choices(self, rules: HouseRules) -> list[BetId]:
        """Return the bets that the player can select with the next key."""
        if not (self.family or self.digits):
            return []
        return [
            bet
            for bet in offered_bets_in_family(self.family, rules)
            if not self.digits or (SPOTS[bet].number or 0) >= 10
        ]

    def prompt(self, rules: HouseRules, selected: BetId) -> Remark | None:
        """Return the line that asks for the next key, or None if nothing has been typed."""
        if self.family or self.digits:
            numbers = [SPOTS[bet].number or 0 for bet in self.choices(rules)]
            keys = " ".join(f"`{n % 10 if self.digits or n == 10 else n}`" for n in numbers)
            title = f"{_VERBS.get(self.verb, '')} {(self.family or 'place').title()}".strip()
            if not numbers:
                return remark(title, "This table doesn't offer that bet. Press `Esc` to cancel.")
            which = f"Press {keys} for {join_words(numbers, 'or')}." if self.digits else f"Press {keys} (0 is 10)."
            return remark(f"{title} which number?", f"{which} `Esc` cancels.")
        if self.verb:
            which = f"Press its key, `a` for all, or `Enter` for {SPOTS[selected].name}."
            return Remark(
                f"{_VERBS[self.verb]} which bet?", (f"{which} `Esc` cancels.", which, "Press its key, or `a` for all.")
            )
        return None


def offered_bets_in_family(family: str, rules: HouseRules) -> list[BetId]:
    """Return this table's bets of one family, such as every Buy bet. An empty family means Place."""
    bets = (make_bet_id(family or "place", number) for number in rules.numbers)
    return [bet for bet in bets if bet in SPOTS and is_offered(SPOTS[bet], rules)]
