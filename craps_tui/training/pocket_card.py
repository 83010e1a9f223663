"""One page for a phone or a pocket."""

from craps_tui.training.plan import Plan


def pocket_card(plan: Plan) -> list[str]:
    return [plan.as_orders()]
