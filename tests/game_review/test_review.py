"""The judgment, from arithmetic; and the review, the replay and the retry that read it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.statistics import compute_statistics
from craps_tui.game_review import wording
from craps_tui.game_review.coach import Coach
from craps_tui.game_review.replay import GameReplay
from craps_tui.game_review.review import build_review
from craps_tui.rules.actions import combine_changes
from craps_tui.rules.engine import apply, is_allowed
from craps_tui.rules.refusal import NotAllowed
from craps_tui.training.retry import RetryQuestion
from tests.support import CALLS, ROLLS, house_rules, play, try_calls

POINT = "roll 4 5"  # a 9, which none of these bets is on
SEVEN = "roll 3 4"


def reviewed(game):
    return build_review(game.journal.entries(), game.setup)


def mistakes(calls, rules=""):
    return [(it.first.kind, it.first.bet, it.saved / 100) for it in reviewed(play(calls, rules)).findings]


@pytest.mark.parametrize("decider", ["win", "lose"])
@pytest.mark.parametrize(
    ("rules", "calls", "wins", "kind", "bet", "saving"),
    [
        ("", "place 6 $10", "3 3", "rounding", "place-6", (70 / 6 - 11) * 5 / 11),
        ("", "pass 5; odds 5", "4 5", "put-bet", "pass", (3 * 10 - 2 * (5 + 7)) / 5 - 10 * 0.04),
        ("", "big 6 $12", "3 3", "cheaper-bet", "big-6", (14 - 12) * 5 / 11),
        ("", "big 6 $10", "3 3", "cheaper-bet", "big-6", (70 / 6 - 10) * 5 / 11),
        ("", "place 10 $50", "5 5", "cheaper-bet", "place-10", 50 / 15 - 2),
        ("vig=on-win", "place 10 $50", "5 5", "cheaper-bet", "place-10", 50 / 15 - 2 / 3),
        ("", "buy 6 $60", "3 3", "cheaper-bet", "buy-6", 3 - 60 / 66),
        ("", "lay 6 $60", "3 3", "cheaper-bet", "lay-6", 2 - 60 / 55),
        ("", "lose 4 $110", "2 2", "cheaper-bet", "lose-4", 110 / 33 - 2),
        ("", "any 7 $6", "1 1", "cheaper-bet", "any-7", (26 - 24) / 6),
        ("easy_hop=12", "hop the sevens $6", "1 1", "cheaper-bet", "hop-1-6", (24 - 20) / 6),
        ("", "put 4 $30", "2 2", "put-bet", "come-4", 10 - 1),
        ("", "put 6 $30; odds 6 $30", "3 3", "put-bet", "come-6", 30 / 11 - 60 / 66),
    ],
)
def test_a_saving_is_the_same_however_the_dice_fall(rules, calls, wins, kind, bet, saving, decider):
    found = mistakes(f"{POINT}; {calls}; {f'roll {wins}' if decider == 'win' else SEVEN}", rules)
    assert found == [(kind, bet, pytest.approx(saving))]


@pytest.mark.parametrize(
    ("calls", "found"),
    [
        ("pass 10; roll 3 3; place 6 $12", [("odds-first", "place-6", 12 / 66)]),
        ("pass 10; roll 3 3; odds 20; place 6 $60", [("odds-first", "place-6", 30 / 66)]),
        ("roll 2 2; come 5; roll 3 3; place 6 $12", [("odds-first", "place-6", 12 / 66)]),
        ("dp 10; roll 2 2; lay 4 $40", [("odds-first", "lay-4", 1)]),
        # The Big 6 takes all $25 of the room, and none is left for the Place bet.
        ("pass 5; roll 3 3; big 6 $25; place 6 $12", [("odds-first", "big-6", 25 / 11)]),
        ("pass 5; roll 2 3; odds 5", [("rounding", "pass-odds", 0.5 * 2 / 5)]),
        ("dp 30; roll 2 2; down dont-pass", [("gave-up", "dont-pass", 10)]),
        ("dp 30; roll 2 2; dont-pass to $15", [("gave-up", "dont-pass", 5)]),
        ("dp 30; roll 2 2; down dont-pass; undo; redo", [("gave-up", "dont-pass", 10)]),
    ],
)
def test_mistakes_that_depend_on_the_other_bets(calls, found):
    assert mistakes(f"{calls}; {SEVEN}") == [(kind, bet, pytest.approx(saving)) for kind, bet, saving in found]


@pytest.mark.parametrize(
    ("rules", "calls"),
    [
        ("", "big 6 $12; undo"),
        ("", "big 6 $12; down big-6"),
        ("", "come 30; roll 2 2; put 4 $30; undo"),
        ("", "dc 30; roll 2 2; no action; undo"),
        ("", "hard 6 $5; horn; c and e $3; field 5; yo"),
        ("", "place 4 $15"),  # it costs $1, and so would a Buy
        ("", "any 7 $5"),  # which does not split in three
        ("", "place 6 $10; 6 off"),
        ("rounding=cent", "place 6 $10"),
        ("odds=100x", "put 6 $5; odds 6 $500"),
        ("odds=none", "come 5; roll 3 3; place 6 $12"),
        ("", "come 5; roll 3 3; odds 6 max; place 6 $12"),
    ],
)
def test_no_mistake(rules, calls):
    assert mistakes(f"{POINT}; {calls}; {SEVEN}", rules) == []


def test_a_bet_that_is_given_up_counts_at_once_and_another_each_time_that_it_is_decided():
    review = reviewed(play("dp 30; roll 2 2; big 6 $12; roll 3 3; roll 1 1; roll 3 3; no action on the 4"))
    assert [(it.first.kind, it.times, it.first_roll, it.saving) for it in review.findings] == [
        ("gave-up", 1, 4, 1000),
        ("cheaper-bet", 2, 2, 182),
    ]


@given(house_rules(), st.integers(0, 999))
def test_pass_with_full_odds_has_no_mistake_at_any_table(rules, seed):
    game = CrapsGame(Setup(rules, 10**9, dice=DiceSource(seed)))
    for _ in range(40):
        try_calls(game, ["odds max" if game.table.point else f"pass to ${rules.minimum // 100}", "roll"])
    assert reviewed(game).findings == []


FAULTY = "big 6|place 8 $20|place 4 $30|buy 6|lay 8|lose 4 $70|put 5 $20|any 7 $6|no action|odds 17|dp|dc|come|pass"
GAMES = st.tuples(
    house_rules(), st.lists(CALLS | ROLLS | st.sampled_from(FAULTY.split("|")), min_size=80, max_size=150)
)


def played(rules, script):
    """The game, and the table that each of its rolls found."""
    game, tables = CrapsGame(Setup(rules, 500_000, dice=DiceSource(1))), []
    for call in [*script, "roll"]:
        before = game.table
        if try_calls(game, [call]).counts.roll > len(tables):
            tables.append(before)
    return game, tables


@given(GAMES)
def test_the_sum_holds_to_the_cent_and_no_saving_is_negative(drawn):
    game, _ = played(*drawn)
    review, figures = reviewed(game), compute_statistics(game.journal.entries(), game.setup.rules, game.setup.bankroll)
    assert game.table.net == review.figures.luck - review.cost - review.tips
    assert abs(review.cost + sum(tally.expected for tally in figures.by_kind.values())) <= 0.501
    assert all(finding.saving > 0 for finding in review.findings)


@given(GAMES)
def test_each_replayed_table_is_the_one_that_was_played(drawn):
    game, tables = played(*drawn)
    replay = GameReplay(game.journal, reviewed(game))
    for roll, table in reversed(list(enumerate(tables, 1))):
        then = replay.past_roll(roll).before
        assert (then.state, set(then.bets), set(then.crew), then.rack, then.net) == (
            table.state,
            set(table.bets),
            set(table.crew),
            table.rack,
            table.net,
        )


def test_a_bet_that_is_off_stays_off_into_the_next_hand():
    game = play(f"{POINT}; lay 4 $40; 4 off; {SEVEN}; roll 1 1")
    assert GameReplay(game.journal, reviewed(game)).past_roll(3).before.bets == game.table.bets != ()


@given(GAMES)
def test_the_best_answer_to_a_retry_is_legal_and_right(drawn):
    game, _ = played(*drawn)
    replay = GameReplay(game.journal, reviewed(game))
    for finding in replay.review.findings:
        retry = RetryQuestion(finding, replay)
        assert is_allowed(retry.table, combine_changes(retry.best)), finding
        assert retry.grade_table(apply(retry.table, combine_changes(retry.best))[0]).is_right, finding


def graded(calls, answer):
    game = play(f"{calls}; {SEVEN}")
    replay = GameReplay(game.journal, reviewed(game))
    retry = RetryQuestion(replay.review.findings[0], replay)
    game.seat.reset_undo_history(retry.table)
    return retry.grade_table(game.run(answer).table).is_right


@pytest.mark.parametrize(
    ("calls", "right", "wrong"),
    [
        (f"{POINT}; big 6 $12", "place 6 $12|place 6 $18", "big 6 $12|place 6 $10|place 8 $12|place 6 $60|hard 6 $12"),
        (f"{POINT}; place 6 $10", "place 6 $6|place 6 $12", "place 6 $10|place 6 $11|place 6 $12; field"),
        (f"{POINT}; place 4 $20", "buy 4 $20|buy 4 $25", "buy 4 $20 off|place 4 $15|buy 4 $15|put 4 $20|lay 4 $20"),
        ("pass 10; roll 3 3; place 6 $12", "odds 10|odds 15", "place 6 $12|odds 12|pass 10"),
        ("pass 10; roll 3 3; odds 45; place 6 $60", "odds 5; place 6 $54", "odds 5|place 6 $60|odds 5; big 6 $55"),
        ("roll 2 2; any 7 $6", "hop the sevens $6|hop the sevens $3", "any 7 $6|any 7 $5|hop 3 4 $6"),
        (f"{POINT}; put 4 $30", "buy 4 $30", "put 4 $30|place 4 $30"),
        ("dp 30; roll 2 2; no action", "same bet|odds max", "down dont-pass|dont-pass to $10"),
    ],
)
def test_any_bet_as_good_as_the_best_is_right(calls, right, wrong):
    answers = [*right.split("|"), *wrong.split("|")]
    assert [answer for answer in answers if graded(calls, answer)] == right.split("|")


def test_no_bet_is_no_answer():
    with pytest.raises(NotAllowed, match="Make your bet first"):
        graded(f"{POINT}; big 6 $12", "same bet")


@pytest.mark.parametrize("bet", ["place-4", "buy-4", "place-5", "buy-6", "big-8", "lay-10", "lose-6", "any-7"])
def test_the_coach_and_the_review_agree(bet):
    for dollars in range(5, 61):
        game, coach = play(POINT), Coach(["expensive"])
        entry = game.call(f"{bet} ${dollars}")
        tip = coach.advise(game.table, entry)
        assert bool(tip) == any(each.saving >= 25 for each in reviewed(game.run(SEVEN)).findings), dollars


def test_the_way_out_is_about_this_sitting_alone():
    game = play(f"{POINT}; place 10 $50; {SEVEN}")
    start = game.journal.length
    assert wording.exit_summary(build_review(game.run("big 6 $11").journal.entries(start), game.setup)) == []
    assert wording.exit_summary(build_review(game.run(SEVEN).journal.entries(start), game.setup)) == [
        "1 roll, net -$11.",
        "You lost $11. These bets lose $1 on average, so you were unlucky.",
        "Bet $12 on Place 6 instead of Big 6. You bet $11 there in all. That change would save you $0.83 on average.",
    ]
