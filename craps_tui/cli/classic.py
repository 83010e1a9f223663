"""`craps classic`: one textbook game, on the same game states as the table."""

from typing import Any

from craps_tui.cli import options
from craps_tui.cli.flags import Flags, tell
from craps_tui.play.dice_source import OutOfDice
from craps_tui.rules.states import ComeOut, GameState
from craps_tui.store.text_files import UnusableFile


@options.command("craps classic --seed 3")
@options.dice
def main(**given: Any) -> int:
    """One textbook game, with no bets."""
    flags = Flags(**given)
    tell(*flags.notices)
    dice = flags.dice
    state: GameState = ComeOut()
    while True:
        try:
            throw, dice = dice.throw()
        except OutOfDice:
            raise UnusableFile("The dice file ran out before the game was decided. Add more throws.") from None
        print(f"Player rolled {throw.first} + {throw.second} = {throw.total}")
        if (wins := state.passes(throw)) is not None:
            print("Player wins" if wins else "Player loses")
            return 0
        if state.point is None:
            print(f"Point is {throw.total}")
        state = state.after(throw)
