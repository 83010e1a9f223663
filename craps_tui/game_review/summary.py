"""A review as plain data, for `craps review --json` and the Python API. Money is in cents."""

from dataclasses import dataclass

from craps_tui.game_review.review import Review
from craps_tui.game_review.wording import call_for_better_bets, describe_advice
from craps_tui.rules.money import Cents


@dataclass(frozen=True, kw_only=True)
class ReviewedMistake:
    """One kind of mistake on one bet, with how often it was made and a better call to make."""

    kind: str
    bet: str
    times: int
    first_roll: int
    saving: Cents
    better: str


@dataclass(frozen=True, kw_only=True)
class ReviewAdvice:
    """One piece of advice, what it would have saved on average, and the ids of the bets that it is about."""

    text: str
    saving: Cents
    bets: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ReviewFigures:
    """A game's net result, split into luck, the cost of the bets and tips, with its mistakes."""

    rolls: int
    net: Cents
    luck: Cents
    cost: Cents
    tips: Cents
    mistakes: tuple[ReviewedMistake, ...]
    advice: tuple[ReviewAdvice, ...]


def summarize_review(review: Review) -> ReviewFigures:
    """Return a review as plain data."""
    figures, rules = review.figures, review.setup.rules
    mistakes = tuple(
        ReviewedMistake(
            kind=str(each.first.kind),
            bet=each.first.bet,
            times=each.times,
            first_roll=each.first_roll,
            saving=each.saving,
            better=call_for_better_bets(each.first, rules),
        )
        for each in review.findings
    )
    advice = tuple(
        ReviewAdvice(text=describe_advice(it, rules), saving=it.saving, bets=tuple(it.bets)) for it in review.advice
    )
    return ReviewFigures(
        rolls=figures.rolls,
        net=figures.net,
        luck=figures.luck,
        cost=review.cost,
        tips=review.tips,
        mistakes=mistakes,
        advice=advice,
    )
