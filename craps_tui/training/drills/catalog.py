"""The four general drills, by name."""

from craps_tui.rules.house import HouseRules
from craps_tui.training.drills import amounts, payouts, placement, table_rules
from craps_tui.training.drills.drill import Drill, Exercise
from craps_tui.training.skills import DrillName, Skill

DRILLS: dict[str, tuple[str, dict[Skill, Exercise]]] = {
    DrillName.PLACEMENT: ("Put the right chips on the right spot.", placement.SKILLS),
    DrillName.AMOUNTS: ("Proper amounts, odds limits, the vig, and what to say.", amounts.SKILLS),
    DrillName.PAYOUTS: ("See a layout and a roll; say what is paid.", payouts.SKILLS),
    DrillName.RULES: ("What you may do, who handles it, and what a roll does.", table_rules.SKILLS),
}
"""Each drill's one-line description and its exercises, by the drill's name."""


def make_drill(name: str, rules: HouseRules) -> Drill:
    """Return the named drill, set up for a table with these rules."""
    return Drill(name, DRILLS[name][1], rules)
