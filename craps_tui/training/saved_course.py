"""What a player's profile keeps of the course, beside their skills."""

from craps_tui.files.rule_values import read_bankroll
from craps_tui.game.game import Setup
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.refusal import Refusal
from craps_tui.store.codec import UNREADABLE, dump_setup, load_setup
from craps_tui.store.profile import Profile
from craps_tui.training.plan import check_minimum


def course_setup(profile: Profile) -> Setup | None:
    """The table and the money that the player has given the course, if they have."""
    try:
        setup = load_setup(profile.preference("course"), None)
        check_minimum(setup.rules)
        return setup._replace(bankroll=read_bankroll(str(setup.bankroll // DOLLAR)))
    except (*UNREADABLE, Refusal):  # never given, or damaged
        return None


def remember_course(profile: Profile, setup: Setup) -> None:
    profile.remember("course", dump_setup(Setup(setup.rules, setup.bankroll, setup.title)))
