"""Games and Hypothesis strategies that many tests share."""

import os
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

from hypothesis import strategies as st

from craps_tui.files.rule_values import parse_rule_settings
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.rules.catalog import SPOTS
from craps_tui.rules.house import HOUSE_RULES, OPTIONAL_BETS, HouseRules
from craps_tui.rules.refusal import Refusal
from craps_tui.strategy.built_in import built_in_strategies
from craps_tui.strategy.parsing import parse_strategy

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
CRAPS = [sys.executable, "-m", "craps_tui"]
# Set by `make test-long`, which runs the tests marked `long_run`.
LONG = bool(os.environ.get("LONG"))
MIX = ("three-point-molly", "iron-cross", "dont-pass-odds")


def share_of(items, turn, turns):
    """All the items in a long run. In a short one each of several tests takes its turn, and together they have all."""
    return list(items) if LONG else list(items)[turn % turns :: turns]


def rules_of(settings=""):
    return HouseRules(**parse_rule_settings(settings)) if settings else HouseRules()


def play(calls="", rules="", bankroll=1000, seed=1):
    return CrapsGame(Setup(rules_of(rules), bankroll * 100, dice=DiceSource(seed))).run(calls)


def strategy_named(name, text=None, rules=""):
    return parse_strategy(name, text or built_in_strategies()[name], rules_of(rules))


def joined(game, *names):
    for name in names:
        game.add_computer_player(strategy_named(name))
    return game


def stakes(game):
    return {bet.id: bet.stake // 100 for bet in game.table.bets}


def try_calls(game, calls):
    for call in calls:
        with suppress(Refusal):
            game.call(call)
    return game


@st.composite
def house_rules(draw):
    minimum = draw(st.sampled_from([1, 3, 5, 5, 10, 15]))
    return HouseRules(
        minimum=minimum * 100,
        maximum=draw(st.sampled_from([minimum, 50, 5000, 5000])) * 100,
        odds=draw(st.sampled_from(["3-4-5x", "1x", "2x", "10x", "100x", "none", "full-double", "10-20-30x"])),
        field_two=draw(st.integers(1, 3)),
        field_twelve=draw(st.integers(1, 3)),
        odds_minimum=draw(st.integers(1, minimum)) * 100,
        vig=draw(st.sampled_from(list(HOUSE_RULES["vig"].type.choices))),
        rounding=draw(st.sampled_from(["dollar", "cent"])),
        put_bets=draw(st.booleans()),
        hardways=draw(st.sampled_from(["working", "off"])),
        hard_hop=draw(st.integers(10, 35)),
        easy_hop=draw(st.integers(10, 17)),
        small_tall_all=draw(st.sampled_from([(30, 30, 150), (34, 34, 175)])),
        game=draw(st.sampled_from(["standard", "standard", "crapless"])),
        auto_buy=draw(st.booleans()),
        vig_rounding=draw(st.sampled_from(list(HOUSE_RULES["vig_rounding"].type.choices))),
        bar=draw(st.sampled_from([12, 2])),
        any_seven=draw(st.sampled_from([4, Fraction(9, 2), 5])),
        any_craps=draw(st.sampled_from([7, Fraction(15, 2), 6])),
        hard_four=draw(st.sampled_from([7, Fraction(15, 2), 8])),
        hard_six=draw(st.sampled_from([9, Fraction(19, 2), 8])),
        two_twelve=draw(st.sampled_from([None, 29, Fraction(61, 2)])),
        three_eleven=draw(st.sampled_from([None, 14, Fraction(31, 2)])),
        prop_minimum=draw(st.sampled_from([1, min(minimum, 5)])) * 100,
        prop_maximum=draw(st.sampled_from([None, 2000, 10_000])),
        side_maximum=draw(st.sampled_from([None, 500, 2500])),
        without=tuple(name for name in OPTIONAL_BETS if draw(st.integers(0, 3)) == 3),
    )


_BETS = st.sampled_from(list(SPOTS)) | st.sampled_from(["pass", "dont-pass", "come", "dont-come", "buy-4", "lay-6"])
_DOLLARS = st.sampled_from([0, 1, 2, 4, 5, 7, 10, 12, 15, 20, 30, 100, 6000])
_FACE = st.integers(1, 6)
_GROUPS = st.sampled_from(["all", "odds", "place", "buy", "lay", "hardways", "props"])
_TALK = (
    "undo|redo|rebet|rebuy|press it|parlay it|odds all max|odds 2x|min across|no action|move 6 to 9|double up|status"
    "|same layout|half press|buy it|back it up|cut my bets in half|put it back up"
)
_TIPS = ("tip ${1}", "{0} ${1} for the crew", "{0} for the boys", "two way {0}", "${1} two way {0}")
_CREW_BETS = st.sampled_from(["pass", "field", "place-6", "hard-8", "world"])
ROLLS = st.just("roll") | st.builds("roll {} {}".format, _FACE, _FACE)
CALLS = st.one_of(
    ROLLS,
    ROLLS.map(str),
    _BETS,
    st.builds("{} ${}".format, _BETS, _DOLLARS),
    st.builds("{} to ${}".format, _BETS, _DOLLARS),
    st.builds("{} ${} + {}".format, _BETS, _DOLLARS, _BETS),
    st.builds(
        "{} {}".format,
        st.sampled_from(["down", "off", "on", "working", "off-come-out", "normal", "press"]),
        _GROUPS | _BETS,
    ),
    st.sampled_from(_TALK.split("|")),
    st.builds(str.format, st.sampled_from(_TIPS), _CREW_BETS | _BETS, _DOLLARS),
)
SCRIPTS = st.lists(CALLS, min_size=20, max_size=80)
