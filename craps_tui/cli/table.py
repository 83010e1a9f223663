"""`craps`: open the table."""

from argparse import Namespace

from craps_tui.cli.flags import Flags, check_saving, tell
from craps_tui.cli.screen import collector_paused, require_screen
from craps_tui.play.game import Game
from craps_tui.rules.prose import quoted
from craps_tui.store.home import Home
from craps_tui.store.profile import Profile


def main(args: Namespace) -> int:
    check_saving(args)
    flags = Flags(args)
    require_screen()
    with collector_paused():
        home = None if args.no_save else Home()
        game = flags.open_game(home)[0] if home else Game(flags.setup)

        from craps_tui.tui.app import CrapsApp

        app = CrapsApp(game, Profile(home, flags.notices), real_dice=bool(args.real_dice))
    app.run()
    if home:
        journal = app.play.betting.game.journal
        tell(*home.notices, journal.trouble or f'Saved as {quoted(journal.name or "")}. "craps" resumes it.')
        home.close()
    return app.return_code or 0
