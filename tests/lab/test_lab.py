import random
from collections import Counter
from contextlib import suppress
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from craps_tui.files.table_files import built_in_tables
from craps_tui.lab.array_runs import ArrayEngineCache, ArraySessionBatch
from craps_tui.lab.chain import BET_ORDER, CannotBuildMarkovChain, build_markov_chain
from craps_tui.lab.chain_runs import FlattenedMarkovChain, MarkovSessionBatch
from craps_tui.lab.exact import exact_session_figures
from craps_tui.lab.simulation import play_batch
from craps_tui.lab.study import analyze_strategy
from craps_tui.rules.catalog import SPOTS, Spot
from craps_tui.rules.dice import THROWS, Throw, ways_to_roll
from craps_tui.rules.kinds import BetKind
from craps_tui.rules.side_bets import SideBet
from craps_tui.rules.states import BettingWindow
from craps_tui.rules.table import new_table
from craps_tui.strategy.built_in import built_in_strategies, playable_strategies
from craps_tui.strategy.from_table import strategy_text_from_table
from craps_tui.strategy.memory import StrategyMemory
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from craps_tui.strategy.runner import SessionLimits, StrategyRunner, play_recorded_dice, play_session
from craps_tui.strategy.turn import StrategyContext, take_turn
from tests.support import LONG, house_rules, play, rules_of, share_of

RULES = rules_of()
MOLLY = "# Three Point Molly\ncome-out: pass to $10\npoint and come bets < 2: come to $10\nalways: odds all max"
TABLES = built_in_tables()
NO_CHAIN = ("press-everything", "ride-the-net")
OTHERS = {
    "memory": "new shooter: fire to $1; place 6 and 8 to min\nrolled 2 3 12 and not come-out: field 5\nalways: rebet",
    "endless": "point and place bets < 6: across to min\nwon place: parlay it\nalways: make-em-all to $1",
}


@cache
def strategy(name):
    return parse_strategy(name, (built_in_strategies() | OTHERS)[name], RULES)


def quietly(share):
    pass


def bets_begun(rolls):
    """How many Pass bets a run is expected to make: its count of come-outs."""
    out, on, begun = 1, dict.fromkeys((4, 5, 6, 8, 9, 10), 0), 0
    for _ in range(rolls):
        begun += out
        decided = sum(chance * (ways_to_roll(point) + 6) / 36 for point, chance in on.items())
        on = {
            point: chance * (30 - ways_to_roll(point)) / 36 + out * ways_to_roll(point) / 36
            for point, chance in on.items()
        }
        out = out / 3 + decided
    return begun


@pytest.mark.parametrize(("text", "loss"), [("come-out: pass to $10", 0.041891), (MOLLY, 0.101126)])
def test_known_figures(craps, tmp_path, text, loss):
    (tmp_path / "s").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    exact = craps("lab", tmp_path / "s", "--json", "--bankroll", 10**6, "--runs", 10).lines[0]["exact"]
    assert (round(exact["loss_per_roll"], 6), exact["broke"]) == (loss, 0)


@pytest.mark.parametrize("rolls", [1, 2, 200])
def test_with_its_bets_played_out_a_run_loses_the_edge_on_each(rolls):
    found = analyze_strategy(
        strategy("pass-odds"), RULES, SessionLimits(rolls, 10**8), runs=20_000, seed=1, with_trip=False
    )
    assert found.exact.mean == pytest.approx(-500 * 7 / 495 * bets_begun(rolls))
    assert found.simulated.expected == pytest.approx(found.exact.mean, rel=0.01)


def test_a_side_bet_is_played_out_to_its_own_edge():
    fire = parse_strategy("", "rolls = 0: fire to $1", RULES)
    assert analyze_strategy(fire, RULES, SessionLimits(1, 10**5), runs=1, with_trip=False).exact.mean == pytest.approx(
        -20.7628, abs=1e-4
    )


@pytest.mark.long_run
@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.title)
def test_no_built_in_strategy_has_a_mean_above_zero(table):
    for each in share_of(playable_strategies(table.rules), TABLES.index(table), len(TABLES)):
        with suppress(CannotBuildMarkovChain):
            bankroll = 35 * table.rules.minimum
            chain = build_markov_chain(each, table.rules, bankroll, 130)
            for run in (
                SessionLimits(1, bankroll),
                SessionLimits(3, bankroll),
                SessionLimits(40, bankroll, goal=13 * table.rules.minimum),
            ):
                assert exact_session_figures(chain, run, 0, quietly).mean <= 1e-9, (each.name, run)


def test_figures_that_can_be_worked_out_by_hand():
    # One $5 chip in the Field for two rolls: 20 of 36 lose it at once. The 16 that win have reached the goal.
    found = analyze_strategy(strategy("field"), RULES, SessionLimits(2, 500, goal=500), runs=1)
    assert (found.exact.broke, found.exact.goal) == (pytest.approx(20 / 36), pytest.approx(16 / 36))
    assert (found.exact.mean, found.loss_per_roll) == pytest.approx((-500 / 36, 500 / 36))


def with_racks(names, runs):
    """Each strategy with each of these runs, or in a short run of the tests with one of them."""
    pairs = ((name, rack) for turn, name in enumerate(names) for rack in share_of(runs, turn, len(runs)))
    return [pytest.param(name, runs[rack], id=f"{name}, {rack}") for name, rack in pairs]


@pytest.mark.long_run
@pytest.mark.parametrize(
    ("name", "run"),
    with_racks(
        [name for name in built_in_strategies() if name not in NO_CHAIN],
        {"deep rack": SessionLimits(60, 10**7), "short rack and a goal": SessionLimits(60, 12_000, goal=6000)},
    ),
)
def test_the_simulation_agrees_with_the_exact_figures(name, run):
    found = analyze_strategy(strategy(name), RULES, run, runs=30_000 if LONG else 10_000, seed=1, with_trip=False)
    exact, runs = found.exact, found.simulated
    assert found.warnings == []
    assert exact.spread.chances.sum() == pytest.approx(1)
    assert abs(runs.figures.mean - exact.mean) <= 4 * runs.stderr
    for chance, share in zip(exact[1:5], runs.figures[1:5], strict=True):
        assert chance is share is None or abs(share - chance) <= 4 * (chance * (1 - chance) / runs.runs) ** 0.5 + 1e-9


def check_the_fast_paths(strategy, run, seed=1, rules=RULES, most_states=None):
    """If `most_states` is given, the strategy must have a chain of that size or smaller."""
    chance, runs = random.Random(seed), 8 if LONG else 4
    dice = np.array([[chance.randrange(36) for _ in range(runs)] for _ in range(run.rolls + 25)], np.uint8)
    plain = [play_recorded_dice(strategy, rules, run, column.tobytes(), quietly) for column in dice.T]
    runs_played = (play_session(strategy, rules, run, map(THROWS.__getitem__, column)) for column in dice.T)
    turns = [each.turn for played in runs_played for each in played if not each.after.ended]
    skips = Counter((skip.line, skip.call) for turn in turns for skip in turn.skips)
    batches = [ArraySessionBatch(ArrayEngineCache(strategy, rules, run.bankroll, set()), runs)]
    with suppress(*([] if most_states else [CannotBuildMarkovChain])):
        chain = build_markov_chain(strategy, rules, run.bankroll, most_states or 130)
        batches.append(MarkovSessionBatch(FlattenedMarkovChain(chain), runs))
    for batch in batches:
        endings, ended = play_batch(batch, run, dice), [each.ended for each in plain]
        assert batch.nets.tolist() == [each.net for each in plain]
        assert (endings.stopped, endings.broke) == (ended.count("stop"), ended.count("broke"))
        assert endings.playing.sum() == sum(each.rolls for each in plain)
        assert Counter((skip.line, skip.call) for skip in batch.refused_bet_counts().elements()) == skips
    assert batches[0].expected == pytest.approx(batches[-1].expected)


@pytest.mark.long_run
@pytest.mark.parametrize(
    ("name", "run"),
    with_racks(
        [*built_in_strategies(), *OTHERS],
        {
            "deep rack": SessionLimits(60, 10**7),
            "short rack": SessionLimits(60, 9000),
            "a goal": SessionLimits(60, 20_000, goal=3000),
        },
    ),
)
def test_the_fast_paths_and_the_plain_runner_agree_on_the_same_dice(name, run):
    check_the_fast_paths(strategy(name), run)


CONDITIONS = [
    "always", "always", "point", "come-out", "new shooter", "point 6 8", "rolled 4 or 6", "won place", "lost field",
    "won come", "not lost pass", "a < 3", "a >= b", "place bets < 2", "come bets < 2", "pass-odds = 0", "6 < 2 min",
    "win > 5", "shooter rolls > 3", "points made = 1", "rolls < 20", "shooters > 2", "shooter net < 0", "net < -20",
    "rack < 50", "rolled hard 8 or 4", "rolled easy 6", "rolled a pair", "rolled 1-2 or 9", "the point > 6",
    "the last number = the point", "place the last number < 2 min", "hits of place-6 = 1", "hits of pass < a",
    "won place and hits of it < 2", "hits of place the point > 0", "lost place the last number", "won field",
    "lost hard",
]  # fmt: skip
STEPS = [
    "pass to min", "pass to $b", "dont-pass to min", "come to min", "come 5", "dc to min", "odds all max", "odds 2x",
    "field to $a", "field $b", "across to min", "$22 inside", "inside to $b", "place 6 and 8 to min",
    "place the point", "buy 4", "lay 10", "hard 8 $1", "horn", "press it", "parlay it", "half press",
    "press everything", "press 6 and 8", "down place", "down all", "down pass + field 5", "off all", "working",
    "6 on", "rebet", "double up", "same layout", "buy it", "move 6 to 9", "no action", "put my 6 back up",
    "cut my bets in half", "fire to $1", "all-small to $1", "put 5 $5", "a += 1", "a += 1", "a = 0", "b *= 2",
    "b = min", "b = net / 3", "a -= win", "stop", "place the last number to $30", "down the last number", "down it",
    "hard the last number", "it to $b", "put it back up", "a = the last number", "b = hits of field", "b = 7 / a",
]  # fmt: skip
A_CONDITION = st.builds(
    str.join, st.sampled_from([" and ", " or "]), st.lists(st.sampled_from(CONDITIONS), min_size=1, max_size=2)
)
A_RULE = st.builds(
    "{}{}: {}".format,
    st.sampled_from(["", "", "else "]),
    A_CONDITION,
    st.lists(st.sampled_from(STEPS), min_size=1, max_size=3).map("; ".join),
)


@settings(max_examples=max(settings().max_examples // 2, 1))
@given(
    st.lists(A_RULE, min_size=1, max_size=6),
    st.sampled_from(["", "vig=on-win rounding=cent", "game=crapless"]).map(rules_of) | house_rules(),
    st.integers(0, 99),
)
def test_any_strategy_nets_the_same_on_each_path(rules, house, seed):
    text = "\n".join(["let a = 0", "let b = 22", "come-out: pass to min", *rules])
    run = SessionLimits(40, [10**7, 15_000][seed % 2], [None, 4000][seed % 3 == 0])
    check_the_fast_paths(parse_strategy("", text, house), run, seed, house)


EVERY_RULE = """
come-out: dont-pass to min; pass to min
point: odds all max
always: place-4 to $25
always: buy-10 to $30
always: hard-4 to $5
always: horn to $9
always: any-craps to $5
always: big-6 to min
"""


@settings(max_examples=max(settings().max_examples // 4, 1))
@given(house_rules(), st.integers(0, 99))
def test_the_paths_agree_on_any_mix_of_house_rules(house, seed):
    check_the_fast_paths(parse_strategy("", EVERY_RULE, house), SessionLimits(40, 10**7), seed, house)


def changes_on(game, text):
    strategy = parse_strategy("", text, RULES)
    variables = StrategyRunner.at_session_start(strategy, game.table).moment.memory.variables
    return take_turn(strategy, StrategyContext(game.table, game.recent, StrategyMemory(variables, rolled=6))).changes


def test_too_many_states_are_said_and_simulated_all_the_same(monkeypatch):
    monkeypatch.setattr("craps_tui.lab.study.MAX_STATES", 50)
    found = analyze_strategy(strategy("endless"), RULES, SessionLimits(20, 100_000), runs=50, seed=1)
    assert (found.exact, "more than 50 different situations" in found.reason, found.simulated.rolls) == (
        None,
        True,
        1000,
    )


def test_the_martingale_starts_again_at_the_maximum():
    rules, stakes = rules_of("maximum=30"), []
    martingale = parse_strategy("", built_in_strategies()["martingale"], rules)
    for played in play_session(martingale, rules, SessionLimits(5, 10**5), [THROWS[0]] * 5):
        stakes.append(played.turn.after.table.stake("pass") // 100)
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
        ("6 = 12 and 8 = 0", True),
        ("point 6 or 4 and rolled 5 or 6", True),
        ("point 4 and 8 = 0", True),
        ("come-out and point or rolled 6", True),
        ("come-out and (point or rolled 6)", False),
        ("place-6 = 2 min and 2 min = place 6 and place-6 != 2 * min and pass = a nickel", True),
        ("win = 14 and net = $9 and rack = 1009 - 17", True),
        ("-7 / 2 = -4 and 7 / 0 = 0 and 2 + 3 * (hits - 1) = 5", True),
        ("1000000000 * 1000000000 * 9 = 1000000000 and net > -$300", True),
        ("place 6 + pass > 8 * hits and place bets * 2 = hits", True),
    ],
)
def test_conditions(condition, holds):
    game = play("pass 5; roll 2 2; place 6 $12; field 5; roll 3 3")
    changes = changes_on(game, f"let hits = 2\n{condition}: yo $1")
    assert bool(changes) == holds


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("\ncome-uot: pass 5", 'line 2: Unknown condition "come-uot". Did you mean "come-out"?'),
        ("point: plcae 6", 'line 1: I don\'t know the word "plcae". Did you mean "place 6"?'),
        ("pass to min", "line 1: A rule needs a condition, a colon"),
        ("point 7: field 5", "4, 5, 6, 8, 9 or 10"),
        ("always: roll", "can only make or change bets"),
        ("pass < lots: field 5", "line 1"),
        ("# nothing", "no rules"),
        ("lost field 3 times: field 5", "losses += 1"),
        ("lost field twice: field 5", "losses += 1"),
        ("won field $5: field 5", "just one bet"),
        ("won press 6: field 5", "just one bet"),
        ("nett < 5: stop", 'Did you mean "net"?'),
        ("let hits = 0\nhits-1 > 0: stop", '"hits - 1"'),
        ("let field = 1\nalways: stop", "name of a bet"),
        ("let step = 5\nalways: field to step", '"$step"'),
        ("always: field to $step", "no variable"),
        ("else: field 5", "first rule cannot start with"),
        ("".join(f"let v{n} = 0\n" for n in range(17)), "line 17"),
        ("(" * 300 + "point" + ")" * 300 + ": stop", "too complicated"),
        ("__import__('os') > 0: stop", "line 1"),
    ],
)
def test_a_mistake_names_its_line(text, says):
    with pytest.raises(BadStrategy) as mistake:
        parse_strategy("", text, RULES)
    assert says in str(mistake.value)


def test_a_come_bet_that_wins_on_its_number_has_won():
    game = play("roll 2 2; come 10; roll 3 3; roll 3 3")
    assert changes_on(game, "won come: yo $1")


def test_a_bet_that_is_added_to_on_every_turn_is_warned_of():
    found = analyze_strategy(
        parse_strategy("", "come-out: pass 100", rules_of("maximum=500")),
        rules_of("maximum=500"),
        SessionLimits(9, 10**5),
        1,
    )
    assert found.warnings == ['line 1: "pass 100" adds to the bet before every roll. Did you mean "pass to $100"?']


def test_warnings(craps, tmp_path):
    (tmp_path / "s").write_text("come-out: pass to min; come 5\npoint and come-out: field 5")
    warnings = craps("lab", tmp_path / "s", "--runs", 10).err
    assert "line 1: \"come 5\" is always refused. You can't bet the Come until there's a point." in warnings
    assert "line 2: this rule never runs" in warnings


def test_the_report_and_recorded_rolls(craps, tmp_path):
    (tmp_path / "dice").write_text("3 4\n2 2\n2 2\n1 1\n5 6\n")
    report = craps("lab", "pass", "dont-pass", "--dice", tmp_path / "dice", "--runs", 100).out
    rows = [line.split() for line in report.partition("On the recorded rolls")[2].splitlines()[3:5]]
    assert [row[:5] for row in rows] == [["pass", "5", "+$10", "$0", "+$10"], ["dont-pass", "5", "-$10", "-$10", "$0"]]
    assert "No strategy beats the house edge" in report


PRESS_THE_8 = """point and 8 = 0: place 8 $18
won place-8 and 8 = 18: place 8 to $24
else won place-8 and 8 = 24: place 8 to $42"""


@pytest.fixture
def lab(craps, tmp_path):
    def run(text, *flags, dice=None):
        (tmp_path / "s").write_text(text)
        (tmp_path / "dice").write_text((dice or "").replace(",", "\n"))
        return craps("lab", tmp_path / "s", "--runs", 10, *flags, *(["--dice", tmp_path / "dice"] if dice else []))

    return run


def test_else_lets_one_press_follow_a_hit_and_without_it_there_is_a_warning(lab):
    [found] = lab(PRESS_THE_8, "--json", dice="1 4, 2 6, 5 3, 4 4, 1 6").lines
    assert (found["recorded"]["net"], found["warnings"]) == (21 + 28 + 49 - 42, [])
    assert "line 2 and line 3 both change Place 8" in lab(PRESS_THE_8.replace("else ", "")).err


def test_a_put_bet_is_warned_of(lab):
    assert "makes a put bet" in lab("point: pass to min").err


def test_a_stop_drops_its_turn_and_the_line_is_played_out(lab):
    text = "come-out: pass to $10\npoint: odds max; place 6 to $6\nrolls = 2: field $5; stop"
    [found] = lab(text, "--json", dice="2 2, 3 3, 3 3, 6 6, 3 4, 5 6").lines
    assert found["recorded"] == {"rolls": 2, "net": 7 - 10, "low": -3, "high": 7, "ended": "stop"}
    assert (found["exact"]["stopped"], found["simulated"]["stopped"]) == (1, 1)


def test_what_is_undecided_when_the_file_ends_counts_at_its_price(lab):
    assert lab("come-out: pass to $10", "--json", "--rolls", 1, dice="2 2, 6 6").lines[0]["recorded"]["net"] == 0


def test_a_variable_of_nothing_takes_a_bet_down_or_does_nothing(lab):
    text = "let step = 10\nalways: place 5 to $step; field $step; step -= 15"
    first, second = lab(text, "--trace", "--json", dice="1 2, 1 2").lines
    assert (first["calls"], first["variables"], first["net"]) == (["place-5 to $10", "field $10"], {"step": -5}, 10)
    assert (second["calls"], second["refused"], second["dice"], second["roll"]) == (["place-5 to $0"], [], [1, 2], 2)


def test_a_trace_tells_each_turn(lab):
    told = lab("let n = 0\nalways: come 5; field 5; n += 1", "--trace", "--seed", 1, "--rolls", 1).out
    assert all(
        part in told for part in ("line 2: always", "refused, come 5: You can't bet the Come", "field $5", "n = 1")
    )


@pytest.mark.parametrize(
    "text",
    [
        "let hits = 0\nnet <= -$300: stop\nnew shooter: hits = 0\npoint and place bets = 0: inside to $220\n"
        "won place: hits += 1\nwon place and hits = 2: inside to $66",
        "shooter rolls >= 4 and points made < 2: field to min\nshooters > 3 or rack < 900: stop",
    ],
)
def test_counts_and_a_stop_on_the_net_stay_exact(text):
    found = analyze_strategy(
        parse_strategy("", text, RULES), RULES, SessionLimits(50, 10**5), runs=20_000, seed=1, with_trip=False
    )
    assert abs(found.exact.mean - found.simulated.figures.mean) < 4 * found.simulated.stderr
    assert 0 < found.exact.stopped == pytest.approx(found.simulated.figures.stopped, abs=0.015)


def test_the_figures_for_a_trip():
    # $5 on the 2 loses 35 rolls in 36, so $100 is gone in 20 rolls more often than not.
    trip = analyze_strategy(
        parse_strategy("", "always: two to $5", RULES), RULES, SessionLimits(10, 10_000), runs=1, seed=1
    ).trip
    assert (trip.bankroll_needed, trip.lasts, trip.most_at_risk) == (10 * 500, 20, 500)


def test_the_bankroll_to_last_is_for_95_runs_in_100():
    # Of all runs of eight $5 Field bets, 53% need $15 or more, 11% need $30 or more, and 2.9% need more than that.
    field = parse_strategy("", "always: field to $5", RULES)
    assert analyze_strategy(field, RULES, SessionLimits(8, 10**5), runs=1, seed=1).trip.bankroll_needed == 3000


def test_the_players_own_are_found_by_name(craps, home, tmp_path, monkeypatch):
    (home / "strategies").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    for path in (
        home / "strategies" / "Mine.txt",
        home / "strategies" / "pass.txt",
        tmp_path / "paroli",
        tmp_path / "field",
    ):
        path.write_text("# Of my own\nalways: yo to $1")
    found = {
        name: "Of my own" in craps("lab", name, "--show").out
        for name in ("mine", "pass", "paroli", "field", "./paroli")
    }
    assert found == {"mine": True, "pass": True, "paroli": False, "field": False, "./paroli": True}
    assert {"strategy": "mine", "description": "Of my own"} in craps("lab", "--json").lines


def test_the_felt_written_as_a_strategy_makes_the_same_bets():
    game = play(
        "pass 10; roll 2 2; odds 20; come 5; roll 3 3; odds 6 max; place 8 $12; buy 10; hard 6 $2; working buy-10"
    )
    strategy = parse_strategy("", strategy_text_from_table(game.table), RULES)
    runner = StrategyRunner.at_session_start(strategy, new_table(RULES))
    for throw in (Throw(2, 2), Throw(3, 3)):
        runner = runner.bet()[0].roll(throw)
    assert set(runner.bet()[0].table.bets) == set(game.table.bets)


def test_the_built_in_strategies_are_listed_and_shown(craps):
    assert len([line for line in craps("lab", "--json").lines if line["description"]]) >= 15
    assert craps("lab", "field", "--show").out.endswith("always: field to min\n")


@pytest.mark.parametrize("argv", ["lab pass --rolls 100001", "lab pass --runs 100000001", "train rules --count 100001"])
def test_limits(craps, argv):
    assert craps(*argv.split()).status == 2


def row_of(done, title):
    return next(line for line in done.out.splitlines() if line.startswith(title)).removeprefix(title).strip()


@pytest.mark.parametrize("rolls", [5, 200])
def test_the_bet_in_an_hour_is_the_long_runs_however_short_the_run(craps, rolls):
    # $5 is decided every 557/165 rolls.
    assert row_of(craps("lab", "pass", "--rolls", rolls, "--runs", 10, "--details"), "Total bet per hour") == "$148"


@pytest.mark.parametrize("rolls", [5, 200])
def test_a_simulated_hour_is_a_whole_first_hour_however_short_the_run(craps, tmp_path, rolls):
    (path := tmp_path / "flat.txt").write_text("net > -100000: field to $18")
    done = craps("lab", path, "--rolls", rolls, "--runs", 10, "--bankroll", 50_000, "--details")
    # $18 a roll, at 1/36.
    assert (row_of(done, "Average loss per hour"), row_of(done, "Total bet per hour")) == (
        "$50 in hour 1",
        "$1,800 in hour 1",
    )


def test_no_one_is_said_to_lose_more_than_their_bankroll(craps):
    assert row_of(craps("lab", "pass", "--bankroll", 30, "--runs", 10, "--details"), "Poor night (1 in 4)") == "-$30"


@pytest.mark.parametrize(("runs", "signs"), [(1, 0), (1000, 2)])
def test_the_standard_error_is_explained_and_a_flat_bet_is_not_blamed(craps, runs, signs):
    out = craps("lab", "pass", "--runs", runs, "--seed", 2, "--details").out
    assert (out.count("±"), "huge" in out, "unsteady" in out) == (signs, False, False)


@pytest.mark.parametrize("test", ["always", "net > -1000"], ids=["chain", "arrays"])
def test_skipped_calls_are_counted_and_the_worst_line_is_named(lab, test):
    # With three rolls, the Field is under the minimum three times, and the Come is refused on one come-out.
    text = f"rolls = 0: come to $5\n{test}: odds all max; down place; field $1"
    assert lab(text, "--rolls", 3, "--json").lines[0]["simulated"]["skipped"] == 4
    done = lab(text, "--rolls", 3, "--details")
    assert row_of(done, "Bets refused per session") == "4.00"
    assert 'is "field $1", on line 2: The minimum Field bet is $5.' in " ".join(done.out.split())


@pytest.mark.parametrize(("house", "is_listed"), [("", True), ("game=crapless", True), ("odds=none", False)])
def test_full_odds_is_listed_where_odds_are_taken(house, is_listed):
    assert ("full-odds" in [each.name for each in playable_strategies(rules_of(house))]) == is_listed


class LowPoint(SideBet):
    """Even money that the first roll with a point on finds a point under 7."""

    id, name, label, spoken = "low-point", "Low Point", "Low", "low point"
    kind = BetKind("Low Point", "side", "stickman", BettingWindow.NEW_SHOOTER, table_minimum=False)
    steps, depends_on_point = {1: "low"}, True

    def payouts_by_steps_completed(self, rules):
        return {1: 1}

    def advance(self, hits, throw, state):
        if not state.point:
            return hits
        return frozenset({1}) if state.point < 7 else None

    def describe_how_to_win(self, rules):
        return "a point under 7"


def test_a_side_bet_that_reads_which_point_is_on_settles_alike_on_each_path(monkeypatch):
    bet = LowPoint()
    monkeypatch.setitem(SPOTS, bet.id, Spot(bet.id, bet.name, bet.kind, side_bet=bet))
    monkeypatch.setitem(BET_ORDER, bet.id, len(BET_ORDER))
    check_the_fast_paths(parse_strategy("", "new shooter: low-point to $5", RULES), SessionLimits(150, 10**7))


@pytest.mark.parametrize("rolls", [1, 200])
@pytest.mark.parametrize("test", ["new shooter", "new shooter and net > -9000"], ids=["chain", "arrays"])
def test_a_shooter_with_one_field_bet_has_the_fields_results(lab, test, rolls):
    found = lab(f"{test}: field $18\nelse: down field", "--json", "--seed", 1, "--rolls", rolls).lines[0]["simulated"]
    assert found["shooter_mean"] == pytest.approx(-18 / 36)
    assert found["shooter_ahead"] == pytest.approx(16 / 36, abs=0.035)


def test_a_shooter_is_played_to_the_seven_out(craps):
    # A shooter makes 495/196 Pass bets, which each lose 7/495 of $5.
    assert (
        row_of(craps("lab", "pass", "--rolls", 20, "--runs", 1, "--seed", 1, "--details"), "Average per shooter")
        == "-$0.18"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rolls >= 5000: stop", "it counts so many rolls"),
        ("let n = 0\nalways: n += 1\nn / 2 * 2 = n: field to min", '"n" can have so many values'),
        ("always: place 6 $6", "its Place 6 bet keeps growing"),
    ],
)
def test_a_search_that_is_given_up_says_why_after_few_turns(text, cause):
    turns, flat = [], parse_strategy("", f"{text}\ncome-out: pass to min", RULES)
    with pytest.raises(CannotBuildMarkovChain, match=cause):
        build_markov_chain(flat, RULES, 10**5, 300, turns.append)
    assert len(turns) < 11 * 300 / 3  # to try each total in each state would take 11 turns a state


def test_a_strategy_that_never_bets_has_no_charts(craps):
    reports = [craps("lab", name, "--runs", 10, "--rolls", 5).out for name in ("full-odds", "pass")]
    assert ["how much you win or lose" in report for report in reports] == [False, True]
