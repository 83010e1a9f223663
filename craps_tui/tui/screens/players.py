"""The menu that adds and removes computer players."""

from functools import partial

from textual.screen import Screen

from craps_tui.game.seat import OTHER_POSITIONS
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import dollars, signed_dollars
from craps_tui.rules.prose import pluralize
from craps_tui.strategy.built_in import built_in_strategies, playable_strategies
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.background import iterate_until_unmounted, run_in_background
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.screens.table import TableScreen

# One on the line and the Come, one on the numbers and the Field, and one on the Don't side where there is one.
_GOOD_MIX = ("three-point-molly", "iron-cross", "dont-pass-odds", "inside", "pass")


def default_computer_strategies(rules: HouseRules) -> list[Strategy]:
    """Return a varied set of built-in strategies for computer players at this table."""
    texts = built_in_strategies()
    return playable_strategies(rules, {name: texts[name] for name in _GOOD_MIX})


class PlayersMenu(Menu):
    """The computer players that can be added or removed, and the ways to play with friends."""

    def __init__(self, table: TableScreen, play: PlayMode) -> None:
        game = play.betting.game
        self._setup, room = game.setup, len(OTHER_POSITIONS) - len(game.others)
        removable = [] if game.setup.tournament else game.others
        room = 0 if game.setup.tournament else room
        here = [seat.name for seat in game.others]
        mix = [each for each in default_computer_strategies(game.setup.rules) if each.name not in here][:room]
        self._strategies = play.profile.strategies(game.setup.rules) if room else []

        def invite(*guests: Strategy) -> None:
            for strategy in guests:
                game.add_computer_player(strategy)

        def friends_form(is_host: bool) -> Screen[None]:
            from craps_tui.tui.screens.friends import HostForm, JoinForm  # with the network libraries

            return HostForm(table, play) if is_host else JoinForm(table, play)

        def dismiss_all() -> None:
            for seat in game.others[:]:
                game.remove_player(seat)

        items = (
            [MenuItem("Fill the table", f"Add {pluralize(len(mix), 'computer player')}.", partial(invite, *mix))]
            if mix
            else []
        )
        for seat in removable:
            items.append(
                MenuItem(
                    f"Remove {game.display_name(seat)}",
                    f"Plays {seat.name}. Net {signed_dollars(seat.table.net)}.",
                    partial(game.remove_player, seat),
                )
            )
        items += [MenuItem("Remove everyone", "Play alone.", dismiss_all)] if len(removable) > 1 else []
        items += [
            MenuItem(
                "Host friends", "Up to three friends can join from their own computers.", partial(friends_form, True)
            ),
            MenuItem("Join friends", "Sit at a table that a friend is hosting.", partial(friends_form, False)),
        ]
        self._first = len(items)
        items += [MenuItem(each.name, each.description, partial(invite, each), "…") for each in self._strategies]
        about = (
            f"A computer player gets {dollars(game.setup.bankroll)} and follows one of these strategies. "
            f"Each shows its average loss per hour."
        )
        why_not = "A tournament's players can't change." if game.setup.tournament else "The table is full."
        super().__init__("Play with others", about if room else why_not, items)

    def on_mount(self) -> None:
        run_in_background(self, self._price)

    def _price(self) -> None:
        from craps_tui.lab.study import hourly_cost  # with NumPy

        for at, strategy in enumerate(iterate_until_unmounted(self, self._strategies), self._first):
            cost, is_exact = hourly_cost(strategy, self._setup.rules, self._setup.bankroll)
            self.call_later(self.show_value_in_row, at, dollars(cost) if is_exact else f"~{dollars(round(cost, -2))}")
