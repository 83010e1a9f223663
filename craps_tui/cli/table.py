"""`craps`: open the table."""

from argparse import Namespace
from functools import partial

from craps_tui.cli.flags import Flags, check_saving, tell
from craps_tui.cli.screen import collector_paused, require_screen
from craps_tui.play.game import Game
from craps_tui.rules.prose import quoted
from craps_tui.store.profile import Profile


def main(args: Namespace) -> int:
    check_saving(args)
    flags = Flags(args)
    require_screen()
    with collector_paused():
        home = None
        if args.no_save:
            game = Game(flags.setup)
        else:
            from craps_tui.store.home import Home

            home = Home()
            game, _ = flags.open_game(home)

        from craps_tui.tui.app import CrapsApp
        from craps_tui.tui.screens.table import TableScreen

        app = CrapsApp(game, Profile(home, flags.notices), partial(TableScreen, real_dice=bool(args.real_dice)))
    app.run()
    if home:
        assert isinstance(app.first_screen, TableScreen)
        journal = app.first_screen.game.journal
        tell(*home.notices, journal.trouble or f'Saved as {quoted(journal.name or "")}. "craps" resumes it.')
        home.close()
    return app.return_code or 0
