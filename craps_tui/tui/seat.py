"""The player's place at the table: the chip in hand, the selected spot, and a key sequence half typed."""

from craps_tui.rules.catalogue import SPOTS, BetId, is_offered
from craps_tui.rules.money import CHIPS, Cents
from craps_tui.rules.prose import listed
from craps_tui.rules.refusal import NotAllowed
from craps_tui.rules.table import Table
from craps_tui.tui import reach
from craps_tui.tui.remarks import Remark, remark

_VERBS = {"t": "Take down", "w": "Turn off or on", "e": "Press"}


class Seat:
    def __init__(self, chip: Cents = CHIPS[1]) -> None:
        self.chip = chip
        self.selected: BetId = "pass"
        self.helps = True
        """Whether the table rounds chips up and counts out odds. Drills turn that off."""
        self.cancel()

    def cancel(self) -> None:
        self._verb = self._family = self._tens = ""

    @property
    def is_waiting(self) -> bool:
        return bool(self._verb or self._family or self._tens)

    def takes(self, key: str) -> bool:
        """Whether the key goes on with the sequence that is half typed."""
        if self._family or self._tens:
            return key.isdigit()
        return bool(self._verb) and (key.isdigit() or key in (*reach.BET_KEYS, *reach.FAMILY_KEYS, *"aoO", self._verb))

    def press(self, key: str, table: Table) -> str | None:
        """The call that this key completes, if it completes one."""
        verb, family, digits = self._verb, self._family, self._tens + key
        if key in _VERBS and not verb:
            self._verb = key
        elif key in reach.FAMILY_KEYS:
            self._family = reach.FAMILY_KEYS[key]
        elif digits == "1":
            self._tens = key
        else:
            self.cancel()
            if verb and key in ("a", "O"):
                return self._on_all(verb, "all" if key == "a" else "odds", table)
            if key in ("o", "O") and not verb:
                return self._odds(table, full=key == "O")
            bet = self._number(digits, family, verb, table) if key.isdigit() else self._named(key, verb, table)
            return self._on_one(verb, bet, table)
        return None

    def add(self, bet: BetId, table: Table) -> str:
        self.select(bet, table)
        return reach.add_chip(table, bet, self.chip, self.helps)

    def remove(self, bet: BetId, table: Table) -> str:
        self.select(bet, table)
        return reach.remove_chip(table, bet, self.chip, self.helps)

    def select(self, bet: BetId, table: Table) -> None:
        if is_offered(SPOTS[bet], table.rules):
            self.selected = bet

    def _odds(self, table: Table, full: bool) -> str:
        if full and not self.helps:
            raise NotAllowed("Count the odds out yourself here: o adds one chip.")
        odds = reach.odds_to_add_to(table, self.selected)
        self.select(odds, table)
        return reach.more_odds(table, odds, full) if self.helps else self.add(odds, table)

    def _named(self, key: str, verb: str, table: Table) -> BetId:
        if key == "o":
            return reach.odds_held(table, self.selected)
        bet = reach.BET_KEYS.get(key, self.selected)
        if verb and key in ("c", "x") and not table.stake(bet):
            travelled = (b.id for b in reversed(table.bets) if b.id == f"{bet}-{b.number}")
            return next(travelled, bet)
        return bet

    def _number(self, digits: str, family: str, verb: str, table: Table) -> BetId:
        number = int(digits) or 10
        if verb and not family:
            family = next((f for f in ("place", "buy", "lay") if table.stake(f"{f}-{number}")), "place")
        bet, choices = f"{family or 'place'}-{number}", self._choices(family or "place", table)
        if bet not in choices and (choices or bet not in SPOTS):
            numbers = listed((SPOTS[each].number for each in choices), "or") if choices else "another bet"
            raise NotAllowed(f"There is no {(family or 'place').title()} {number} here. Choose {numbers}.")
        return bet

    def _on_one(self, verb: str, bet: BetId, table: Table) -> str:
        if not verb:
            return self.add(bet, table)
        self.select(bet, table)
        return f"down {bet}" if verb == "t" else reach.switch(table, [bet]) if verb == "w" else reach.press(table, bet)

    def _on_all(self, verb: str, group: str, table: Table) -> str:
        if verb != "w":
            return f"{'down' if verb == 't' else 'press'} {'odds all' if group == 'odds' else group}"
        bets = [bet for bet in table.bets if bet.spot.kind.can_be_called_off and (group == "all" or bet.spot.flat)]
        return reach.switch(table, [bet.id for bet in bets])

    @staticmethod
    def _choices(family: str, table: Table) -> list[BetId]:
        return [
            bet
            for n in table.rules.numbers
            if (bet := f"{family}-{n}") in SPOTS and is_offered(SPOTS[bet], table.rules)
        ]

    def lit(self, table: Table) -> frozenset[BetId]:
        """The spots that the next key can choose among."""
        choices = self._choices(self._family or "place", table) if self._family or self._tens else []
        return frozenset(bet for bet in choices if not self._tens or (SPOTS[bet].number or 0) >= 10)

    def prompt(self, table: Table) -> Remark | None:
        if self._family or self._tens:
            family = self._family or "place"
            numbers = sorted(SPOTS[bet].number or 0 for bet in self.lit(table))
            keys = [str(n % 10) if self._tens or n == 10 else str(n) for n in numbers]
            title = f"{_VERBS.get(self._verb, '')} {family.title()}".strip()
            which = f"`{' '.join(keys)}` makes it {listed(numbers, 'or')}." if self._tens and numbers else ""
            return remark(title, (which or f"Which number? `{' '.join(keys)}`, where `0` is ten.") + " `esc` cancels.")
        if self._verb:
            which = f"A bet's key, `a` for all, or `{self._verb}` for {SPOTS[self.selected].name}."
            return remark(_VERBS[self._verb], f"{which} `esc` cancels.")
        return None
