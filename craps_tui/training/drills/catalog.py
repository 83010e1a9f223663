"""The four general drills, by name."""

from craps_tui.rules.house import HouseRules
from craps_tui.training.drills import amounts, payouts, placement, table_rules
from craps_tui.training.drills.drill import Drill, Exercise
from craps_tui.training.skills import DrillName, Skill

DRILLS: dict[str, tuple[str, dict[Skill, Exercise]]] = {
    DrillName.PLACEMENT: ("Put the right chips in the right spot.", placement.SKILLS),
    DrillName.AMOUNTS: ("Work out how much to bet, and what to say.", amounts.SKILLS),
    DrillName.PAYOUTS: ("Look at the bets and the roll, and work out what you win.", payouts.SKILLS),
    DrillName.RULES: ("Learn what you can do with a bet, and when it wins.", table_rules.SKILLS),
}
"""Each drill's one-line description and its exercises, by the drill's name."""


def make_drill(name: str, rules: HouseRules) -> Drill:
    """Return the named drill, set up for a table with these rules."""
    return Drill(name, DRILLS[name][1], rules)
