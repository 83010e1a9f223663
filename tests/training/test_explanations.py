"""Each explanation is read as a learner would read it, and its sums are done again from its own figures."""

import random
import re
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import Throw
from craps_tui.rules.engine import apply
from craps_tui.training.drills import lesson_questions
from craps_tui.training.drills.catalog import DRILLS
from craps_tui.training.drills.drill import Drill
from craps_tui.training.drills.explanations import explain_payout
from craps_tui.training.drills.plan_drills import make_drill_for_plan
from craps_tui.training.drills.question import ExpectedBets, MultipleChoice
from craps_tui.training.money_chapter import money_exercises
from craps_tui.training.plan import PLAN_NAMES, choose_plan, plan_without_risk_or_cost
from craps_tui.training.skills import DrillName
from tests.support import house_rules, play, rules_of

MONEY = r"\$\d+(?:,\d{3})*(?:\.\d\d)?"
WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
TENS = {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100}
COUNTS = {word: count for count, word in enumerate(WORDS.split())} | TENS
SLOTS = {"$": f"({MONEY})", "N": r"([\w.]+)", "R": r"(\d+:\d+)"}
READERS = {}


def figure(text):
    """An amount in cents, a ratio or a count. Other text is left as it is."""
    if text and re.fullmatch(MONEY, text):
        return Fraction(text[1:].replace(",", "")) * 100
    if text and re.fullmatch(r"[\d.]+(:\d+)?", text):
        return Fraction(text.replace(":", "/"))
    return COUNTS.get(text, text)


def reads(pattern):
    """Register a reader. It checks the sums in a sentence of this form, and gives the amounts that they reach."""

    def register(reader):
        READERS[re.compile(re.sub(r"<(.)>", lambda slot: SLOTS[slot[1]], pattern) + r"\.")] = reader
        return reader

    return register


def paid(exact, shown, rounded):
    assert shown == floor(exact)
    assert rounded is None or rounded == shown // 100 * 100 < shown
    return shown if rounded is None else rounded


def after_vig(win, left, vig):
    assert vig is None or left == win - vig
    return win if vig is None else left


ROUNDED, VIG = "<$>(?:, rounded down to <$>)?", "(?:, or <$> after the <$> fee)?"


@reads(f"[^:]+: <$> at <R> wins {ROUNDED}{VIG}")
def at_a_ratio(stake, ratio, shown, rounded, left, vig):
    return stake, after_vig(paid(stake * ratio, shown, rounded), left, vig)


@reads(rf"[^:]+: every <$> wins <$>\. Your <$> is <N> × <$>, so it wins <N> × <$> = <$>{VIG}")
def by_units(size, each, stake, count, size_again, count_again, each_again, win, left, vig):
    assert (size_again, count_again, each_again) == (size, count, each)
    assert (stake, win) == (count * size, count * each)
    return stake, after_vig(win, left, vig)


@reads(
    r"[^:]+: every <$> wins <$>\. Your <$> is <N> × <$> plus <$>\. "
    rf"The extra <$> wins {ROUNDED}, so you get <$> \+ <$> = <$>{VIG}"
)
def with_some_over(size, each, stake, count, size_again, over, again, shown, rounded, whole, rest, win, left, vig):
    assert (stake, again, whole, win) == (count * size + over, over, count * each, whole + rest)
    assert size_again == size
    assert rest == paid(over * each / size, shown, rounded)
    return stake, after_vig(win, left, vig)


@reads(rf"[^:]+: the <$> on the \d+ wins <$> at <R>\. The other <$> loses, which leaves {ROUNDED}")
def split(hit, win, ratio, rest, shown, rounded):
    assert win == floor(hit * ratio)
    return (paid(win - rest, shown, rounded),)


@reads(r"The payout for [^:]+ is \d+:<N>, so bet a multiple of <$>: <N> × <$> = <$>")
def proper(per, size, count, again, stake):
    assert (stake, size, again) == (count * size, per * 100, size)
    return (stake,)


@reads(r"The fee is 5% of (?:the )?<$>(?: win)?, ([^:]+), which is <$>\. You give the dealer <$> \+ <$> = <$>")
def price(base, how, vig, stake, again, total):
    exact = base / 20
    allowed = {
        "rounded down": (exact // 100 * 100, floor(exact)),
        "rounded up": (ceil(exact / 100) * 100,),
        "rounded to the nearest dollar": ((exact + 50) // 100 * 100,),
        "but at least $1": (max(exact, 100),),
    }
    assert vig in allowed[how]
    assert (again, total) == (vig, stake + vig)
    return stake, total


@reads("You pay the fee only if you win, so you give the dealer <$>")
def no_vig(total):
    return (total,)


@reads(
    r"(?:On the \d+, the limit is )?<N> × <$> (?:=|is) <$>(?:, rounded up to <$> so that it pays in "
    r"whole dollars at \d+:<N>)?"
)
def times(count, each, product, raised, per):
    assert product == count * each
    assert raised is None or raised == ceil(product / per / 100) * per * 100 > product
    return (raised or product,)


@reads(
    r"(?:On the \d+, the limit is )?<N> × <$> = <$> in winnings(?:, rounded up to <$>)?\. "
    "At <R>, you lay <$> to win that much"
)
def laid(count, each, product, raised, ratio, stake):
    size = ratio.numerator * 100
    assert (product, raised or product) == (count * each, ceil(product / size) * size)
    assert stake * ratio == (raised or product)
    return (stake,)


@reads(r"<$> \+ <N> × <$> = <$>")
def pressed(held, count, size, total):
    assert total == held + count * size
    return (total,)


@reads("That's (.+), for a total of <$>")
def shared_out(shares, total):
    _, *pieces = re.split(f"({MONEY})", shares)
    each = zip(pieces[::2], pieces[1::2], strict=True)
    assert total == sum(figure(stake) * len(re.findall(r"\d+", numbers)) for stake, numbers in each)
    return (total,)


@reads(r"<$> \+ <$> \+ <$> = <$>")
def added(*amounts):
    assert sum(amounts[:-1]) == amounts[-1]
    return amounts[-1:]


@reads("<N> for 1 is the same as <N> to 1, so <$> wins <$>")
def for_one(with_stake, to_one, stake, win):
    assert (with_stake, win) == (to_one + 1, stake * to_one)
    return (win,)


@reads(
    "(?:Your plan loses about [$\\d,]+ an hour, and|A streak changes nothing, so keep to your plan:) <N> × <$> = <$>"
)
def hours(count, each, total):
    return times(count, each, total, None, None)


@reads("(?:Your limit is still|You're holding) <$>, and <$> - <$> = <$>")
def subtracted(known, whole, part, left):
    assert known in (whole, part)
    assert left == whole - part
    return (left,)


@reads("You should avoid (.+), so the answer is <$>")
def avoided(bets, total):
    assert total == sum(map(figure, re.findall(MONEY, bets)))
    return (total,)


@reads("Each time, you lose (.+), and <N> × <$> = <$>")
def shooters(bets, count, each, total):
    assert each == sum(map(figure, re.findall(MONEY, bets)))
    return times(count, each, total, None, None)


def reached_by(why):
    """The amounts that each sentence with money in it reaches. A sentence that no reader knows is a failure."""
    reached = []
    for sentence in (each for each in why if "$" in each and not each.startswith("Say ")):
        if in_all := re.fullmatch(rf"The total is ({MONEY})\.", sentence):
            assert figure(in_all[1]) == sum(amounts[-1] for amounts in reached)
            reached.append((figure(in_all[1]),))
            continue
        matches = [(reader, match) for form, reader in READERS.items() if (match := form.fullmatch(sentence))]
        assert len(matches) == 1, sentence
        reader, match = matches[0]
        reached.append(reader(*map(figure, match.groups())))
    return reached


def check(question):
    answer = question.answer
    if isinstance(answer, MultipleChoice) or (isinstance(answer, ExpectedBets) and answer.spoken):
        return
    reached = reached_by(question.explanation)
    if isinstance(answer, ExpectedBets):
        named = map(figure, re.findall(MONEY, question.prompt)[:1]) if question.level == 1 else ()
        assert sum(wager.amount for wager in answer.changes) in {*named, *(it for each in reached for it in each)}
    else:
        assert reached[-1][-1] == answer


def check_every_skill(exercises, rules, seed):
    drill, chance = Drill("any", exercises, rules), random.Random(seed)
    for skill in drill.available_skills:
        for level in range(exercises[skill].from_level, 4):
            check(drill.question(skill, level, chance))


EXERCISES = {name: DRILLS[name][1] for name in ("payouts", "amounts", "placement")} | {"game": lesson_questions.SKILLS}


@pytest.mark.long_run
@pytest.mark.parametrize("name", EXERCISES)
@given(rules=house_rules(), seed=st.integers(0, 1000))
@example(rules=rules_of("minimum=5 maximum=5"), seed=1)
@example(rules=rules_of("minimum=10 maximum=15 odds=full-double hard_four=7.5"), seed=1)
@example(rules=rules_of("minimum=25 auto_buy=true rounding=cent vig=on-win any_craps=7.5"), seed=1)
def test_the_steps_of_every_explanation_reach_its_answer(name, rules, seed):
    check_every_skill(EXERCISES[name], rules, seed)


@pytest.mark.parametrize("settings", ["minimum=1", "minimum=15 rounding=cent", "odds=none", "game=crapless"])
def test_the_steps_of_the_questions_on_money_reach_their_answers(settings):
    rules = rules_of(settings)
    check_every_skill(money_exercises(choose_plan(rules, 100_050)), rules, 1)


@pytest.mark.parametrize("name", [DrillName.AMOUNTS, DrillName.PAYOUTS, DrillName.BY_HAND])
@pytest.mark.parametrize("plan", PLAN_NAMES)
def test_the_steps_of_a_plans_drills_reach_their_answers(plan, name):
    drill, chance = (
        make_drill_for_plan(name, plan_without_risk_or_cost(plan, rules_of("minimum=15"), 0)),
        random.Random(1),
    )
    for skill in drill.available_skills * 5:
        check(drill.question(skill, 1, chance))


@given(house_rules(), st.integers(15, 50), st.sampled_from([(2, 2), (2, 3), (3, 3)]))
def test_the_steps_reach_the_win_of_any_place_bet(rules, stake, dice):
    table = replace(play(f"roll 4 4; place {sum(dice)} ${stake}").table, rules=rules)
    [win] = apply(table, Roll(Throw(*dice)))[1]
    assert reached_by([explain_payout(win, table, Throw(*dice))]) == [(stake * 100, win.amount)]


@pytest.mark.parametrize(
    ("settings", "rest"),
    [
        ("", "$2.33, rounded down to $2, so you get $70 + $2 = $72."),
        ("rounding=cent", "$2.33, so you get $70 + $2.33 = $72.33."),
    ],
)
def test_what_is_over_the_units_is_paid_too(settings, rest):
    table, throw = play("roll 2 2; place 6 $62", settings).table, Throw(3, 3)
    [win] = apply(table, Roll(throw))[1]
    start = "Place 6: every $6 wins $7. Your $62 is 10 × $6 plus $2. The extra $2 wins"
    assert explain_payout(win, table, throw) == f"{start} {rest}"
