"""The payouts drill: the player sees some bets and a roll, and says how much is paid."""

from contextlib import suppress
from functools import partial

from craps_tui.rules import kinds
from craps_tui.rules.actions import Roll
from craps_tui.rules.catalog import SPOTS, make_bet_id
from craps_tui.rules.dice import THROWS
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.payouts import field_payout
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.training.drills.drill import Exercise, QuestionBuilder
from craps_tui.training.drills.explanations import describe_vig_rounding
from craps_tui.training.drills.question import DrillQuestion
from craps_tui.training.skills import ODDS_NUMBERS, PLACE_NUMBERS, Skill

_PROPS = ("hard-4", "hard-6", "hard-8", "hard-10", "any-7", "any-craps", "two", "three", "yo", "twelve")
_SPLITS = ("horn", "c-and-e", "horn-high-11", "horn-high-12", "horn-high-2", "world", "hi-lo")
_MOST_WINNERS = 5


def _ask(builder: QuestionBuilder, roll: Roll | None = None) -> DrillQuestion:
    """Return a question that asks how much a roll wins. If no roll is given, choose a random winning roll."""
    throws = [roll.throw] if roll else builder.chance.sample(THROWS, len(THROWS))
    throw = next((each for each in throws if 0 < len(builder.winning_events(Roll(each))) <= _MOST_WINNERS), None)
    if throw is None:
        raise NotAllowed("Nothing wins.")
    bets = [bet.spot.kind for bet in builder.table.bets]
    question = "How much do your winning bets pay in total?" if len(bets) > 1 else "How much do you win?"
    text = f"The roll is {throw.first}-{throw.second}. {question}"
    if kinds.BUY in bets:
        text += f" Subtract the Buy bet's 5% fee (vig), {describe_vig_rounding(builder.rules)}."
    if kinds.PLACE in bets and builder.rules.auto_buy:
        text += " This table pays a Place bet as a Buy bet if that wins more, with the fee "
        text += f"{describe_vig_rounding(builder.rules)}."
    if kinds.LAY in bets:
        text += (
            f" The Lay bet's fee (vig) "
            f"{'comes out of its winnings' if builder.rules.vig == 'on-win' else 'is already paid'}."
        )
    if kinds.FIELD in bets and throw.total in (2, 12):
        text += f" At this table, the Field pays {field_payout(throw.total, builder.rules).ratio} on the {throw.total}."
    return builder.make_payout_question(text, Roll(throw))


def _number_bet(builder: QuestionBuilder, family: str, numbers: tuple[int, ...] = ()) -> DrillQuestion:
    builder.set_point()
    number = builder.pick_number_for_bet_type(family, numbers)
    bet = make_bet_id(family, number)
    improper = builder.pick([0, 0, 0, DOLLAR, 2 * DOLLAR]) if builder.level == 3 and family == "place" else 0
    builder.bet(bet, builder.pick_amount(bet) + improper)
    return _ask(builder)


def _with_odds(builder: QuestionBuilder, numbers: tuple[int, ...], dont: bool = False) -> DrillQuestion:
    line = builder.pick_line_bet(dont)
    builder.add_random_odds(builder.make_line_bet_with_point(line, builder.pick_box_number(numbers)))
    return _ask(builder)


def _one_of(builder: QuestionBuilder, bets: tuple[str, ...]) -> DrillQuestion:
    builder.set_point()
    builder.bet(bet := builder.pick(bets))
    return _ask(builder, builder.pick_roll(builder.pick([2, 12])) if bet == "field" and builder.level > 1 else None)


def _busy(builder: QuestionBuilder) -> DrillQuestion:
    flats = [
        builder.make_line_bet_with_point(builder.pick(["pass", "pass", "pass", "dont-pass"]), builder.pick_box_number())
    ]
    flats.append(
        builder.make_line_bet_with_point(
            "dont-come" if SPOTS[flats[0]].kind.dont else "come", builder.pick_box_number()
        )
    )
    for flat in flats if builder.rules.odds != "none" else ():
        builder.add_random_odds(flat)
    numbers = builder.chance.sample(builder.rules.numbers, builder.level + 1)
    extras = [make_bet_id(builder.pick(["place", "place", "place", "buy"]), n) for n in numbers]
    extras += ["field", builder.pick(_PROPS), *([builder.pick(_SPLITS), "come"] if builder.level == 3 else [])]
    for bet in extras:
        with suppress(Refusal):
            builder.bet(bet)
    return _ask(builder)


SKILLS = {
    **{
        skill: Exercise(partial(_number_bet, family="place", numbers=numbers), 1 if 6 in numbers else 2)
        for skill, numbers in PLACE_NUMBERS.items()
    },
    **{skill: Exercise(partial(_with_odds, numbers=numbers)) for skill, numbers in ODDS_NUMBERS.items()},
    Skill.FIELD: Exercise(partial(_one_of, bets=("field",)), 2),
    Skill.PROPS: Exercise(partial(_one_of, bets=_PROPS), 2),
    Skill.BUY: Exercise(partial(_number_bet, family="buy"), 2),
    Skill.LAY: Exercise(partial(_number_bet, family="lay"), 2),
    Skill.LAID_ODDS: Exercise(partial(_with_odds, numbers=(), dont=True), 2),
    Skill.SPLITS: Exercise(partial(_one_of, bets=_SPLITS), 2),
    Skill.BUSY: Exercise(_busy, 2),
}
