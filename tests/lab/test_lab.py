import random
from functools import cache

import numpy as np
import pytest

from craps_tui.calls.recent import Recent
from craps_tui.lab import simulation
from craps_tui.lab.built_in import built_in_strategies
from craps_tui.lab.chain import Chain
from craps_tui.lab.conditions import Moment
from craps_tui.lab.figures import Run
from craps_tui.lab.strategy import BadStrategy, read_strategy
from craps_tui.lab.study import study
from craps_tui.rules.actions import Roll
from craps_tui.rules.dice import THROWS
from craps_tui.rules.engine import apply
from craps_tui.rules.table import new_table
from tests.support import play, rules_of

RULES = rules_of()
MOLLY = "# Three Point Molly\ncome-out: pass to $10\npoint and come bets < 2: come to $10\nalways: odds all max"
OTHERS = {
    "memory": "new shooter: fire to $1; place 6 and 8 to min\nrolled 2 3 12 and not come-out: field 5\nalways: rebet",
    "endless": "point and place bets < 6: across to min\nwon place: parlay it\nalways: make-em-all to $1",
}


@cache
def strategy(name):
    return read_strategy(name, (built_in_strategies() | OTHERS)[name], RULES)


def quietly(share):
    pass


@pytest.mark.parametrize(
    ("text", "loss", "mean", "ahead"),
    [("come-out: pass to $10", 0.041891, -7.107, 0.4342), (MOLLY, 0.101126, -17.049, None)],
)
def test_known_figures(craps, tmp_path, text, loss, mean, ahead):
    (tmp_path / "s").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    exact = craps("lab", tmp_path / "s", "--json", "--bankroll", 10**6, "--runs", 10).lines[0]["exact"]
    assert (round(exact["loss_per_roll"], 6), round(exact["mean"], 3), exact["broke"]) == (loss, mean, 0)
    assert ahead in (None, round(exact["ahead"], 4))


def test_figures_that_can_be_worked_out_by_hand():
    # One $5 chip in the Field for two rolls: 20 of 36 lose it at once. The 16 that win have reached the goal.
    found = study(strategy("field"), RULES, Run(2, 500, goal=500), runs=1)
    assert (found.exact.broke, found.exact.goal) == (pytest.approx(20 / 36), pytest.approx(16 / 36))
    assert (found.exact.mean, found.loss_per_roll) == pytest.approx((-500 / 36, 500 / 36))


@pytest.mark.parametrize(
    "run", [Run(60, 10**7), Run(60, 12_000, goal=6000)], ids=["deep rack", "short rack and a goal"]
)
@pytest.mark.parametrize("name", built_in_strategies())
def test_the_simulation_agrees_with_the_exact_figures(name, run):
    found = study(strategy(name), RULES, run, runs=30_000, seed=1)
    exact, runs = found.exact, found.simulated
    assert list(found.strategy.warnings()) == []
    assert exact.spread.chances.sum() == pytest.approx(1)
    assert abs(runs.figures.mean - exact.mean) < 4 * runs.stderr
    for chance, share in zip(exact[1:4], runs.figures[1:4], strict=True):
        assert chance is share is None or abs(share - chance) <= 4 * (chance * (1 - chance) / runs.runs) ** 0.5 + 1e-9


def on_the_plain_engine(strategy, run, throws):
    """One run with a real rack, every bet and roll going through `apply`."""
    moment = Moment(new_table(RULES, run.bankroll), Recent())
    for rolls, throw in enumerate(throws):
        table = moment.table
        if run.goal and table.net >= run.goal:
            return rolls, table.net, "goal"
        after, _ = strategy.turn(moment)
        if after.on_felt - table.on_felt > table.rack:
            return rolls, table.net, "broke"
        table, events = apply(after, Roll(THROWS[throw]))
        moment = Moment(table, moment.recent.after(events), THROWS[throw].total)
    return len(throws), moment.table.net, "rolls"


@pytest.mark.parametrize("name", [*built_in_strategies(), *OTHERS])
def test_the_fast_path_and_the_plain_engine_agree_on_the_same_dice(name, monkeypatch):
    monkeypatch.setattr(simulation, "MOST_STATES_KEPT", 150)
    chain, chance = Chain(strategy(name), RULES), random.Random(1)
    dice = np.array([[chance.randrange(36) for _ in range(8)] for _ in range(80)], np.uint8)
    for run in (Run(80, 10**7), Run(80, 9000), Run(80, 1500), Run(80, 20_000, goal=3000)):
        plain = [on_the_plain_engine(strategy(name), run, column) for column in dice.T.tolist()]
        batch = simulation.play_batch(chain, run, dice, 8)
        assert batch.nets.tolist() == [net for _, net, _ in plain]
        assert (batch.rolls, batch.broke) == (sum(each[0] for each in plain), sum(each[2] == "broke" for each in plain))
        replay = simulation.replay(chain, run, dice[:, 0].tobytes(), quietly)
        assert (replay.rolls, replay.net, replay.ended) == plain[0]


def test_too_many_states_are_said_and_simulated_all_the_same(monkeypatch):
    monkeypatch.setattr("craps_tui.lab.study.MOST_STATES", 50)
    found = study(strategy("endless"), RULES, Run(20, 100_000), runs=50, seed=1)
    assert (found.exact, "more than 50 states" in found.reason, found.simulated.rolls) == (None, True, 1000)


def test_the_martingale_starts_again_at_the_maximum():
    rules, stakes = rules_of("maximum=30"), []
    martingale, moment = read_strategy("", built_in_strategies()["martingale"], rules), Moment(new_table(rules))
    for _ in range(5):
        table, _ = martingale.turn(moment)
        stakes.append(table.stake("pass") // 100)
        table, events = apply(table, Roll(THROWS[0]))
        moment = Moment(table, moment.recent.after(events), 2)
    assert stakes == [5, 10, 20, 5, 10]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("point 4 and 6", True),
        ("Point 6 8", False),
        ("not come out and rolled 6", True),
        ("won place 6 and not lost place-6", True),
        ("lost field and won pass", False),
        ("place-6 >= 2 min and place-6<$13", True),
        ("pass odds = 0 and come bets < 1", True),
        ("new shooter", False),
    ],
)
def test_conditions(condition, holds):
    game = play("pass 5; roll 2 2; place 6 $12; field 5; roll 3 3")
    _, changes = read_strategy("", f"{condition}: yo $1", RULES).turn(Moment(game.table, game.recent, 6))
    assert bool(changes) == holds


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("\ncome-uot: pass 5", 'line 2: Unknown condition "come-uot". Did you mean "come-out"?'),
        ("point: plcae 6", 'line 1: Unknown word "plcae". Did you mean "place"?'),
        ("pass to min", "line 1: A rule is a condition, a colon"),
        ("point 7: field 5", "4, 5, 6, 8, 9 or 10"),
        ("always: roll", "only changes bets"),
        ("pass < lots: field 5", "line 1"),
        ("# nothing", "no rules"),
    ],
)
def test_a_mistake_names_its_line(text, says):
    with pytest.raises(BadStrategy) as mistake:
        read_strategy("", text, RULES)
    assert says in str(mistake.value)


def test_a_come_bet_that_wins_on_its_number_has_won():
    game = play("roll 2 2; come 10; roll 3 3; roll 3 3")
    assert read_strategy("", "won come: yo $1", RULES).turn(Moment(game.table, game.recent, 6))[1]


def test_a_bet_that_is_added_to_on_every_turn_is_warned_of():
    found = study(
        read_strategy("", "come-out: pass 100", rules_of("maximum=500")), rules_of("maximum=500"), Run(9, 10**5), 1
    )
    assert list(found.strategy.warnings()) == [
        'line 1: "pass 100" adds to the bet each time. Did you mean "pass to $100"?'
    ]


def test_warnings(craps, tmp_path):
    (tmp_path / "s").write_text("come-out: pass to min; come 5\npoint and come-out: field 5")
    warnings = craps("lab", tmp_path / "s", "--runs", 10).err
    assert 'line 1: "come 5" is always refused. Come bets need a point.' in warnings
    assert "line 2: this rule never fires" in warnings


def test_the_report_and_recorded_rolls(craps, tmp_path):
    (tmp_path / "dice").write_text("3 4\n2 2\n2 2\n1 1\n5 6\n")
    report = craps("lab", "pass", "dont-pass", "--dice", tmp_path / "dice", "--runs", 100).out
    rows = [line.split() for line in report.partition("On the recorded rolls")[2].splitlines()[3:5]]
    assert [row[:5] for row in rows] == [["pass", "5", "+$10", "$0", "+$10"], ["dont-pass", "5", "-$10", "-$10", "$0"]]
    assert "No strategy beats the house edge" in report


def test_a_mean_above_zero_is_explained(craps):
    # After one roll the Pass line has won on 8 throws of 36, and lost on 4.
    assert "is no edge" in craps("lab", "pass", "--rolls", 1, "--runs", 10).out
    assert "is no edge" not in craps("lab", "pass", "--runs", 10).out


def test_the_built_in_strategies_are_listed_and_shown(craps):
    assert len([line for line in craps("lab", "--json").lines if line["description"]]) >= 15
    assert craps("lab", "field", "--show").out.endswith("always: field to min\n")


@pytest.mark.parametrize("argv", ["lab pass --rolls 100001", "lab pass --runs 100000001", "train rules --count 100001"])
def test_limits(craps, argv):
    assert craps(*argv.split()).status == 2
