import pytest
from hypothesis import given
from hypothesis import strategies as st

from craps_tui.strategy.builder import (
    BadBuilderChoice,
    BuilderChoices,
    OnWinChoice,
    generate_strategy_text,
    parse_builder_choices,
)
from craps_tui.strategy.built_in import built_in_strategies
from tests.strategy.test_hit_words import auto_bet
from tests.support import rules_of, stakes, strategy_named

RULES, SAME = rules_of(), OnWinChoice()
REGRESSION = BuilderChoices(
    "", 500, opening="$132 inside", hits=(SAME, OnWinChoice("go down", "$66 inside"), OnWinChoice("every other"))
)
LADDER = BuilderChoices("", 500, opening="6 and 8 for $18 each", hits=(OnWinChoice("ladder", "18-30-42-60-90"),) * 3)
DONT = BuilderChoices("dont-pass", 1000, "2x", doubles_after_loss=True)
CROSS = BuilderChoices(
    "", 500, opening="place 5 $10 and field $5", hits=(SAME, OnWinChoice("take down"), OnWinChoice("take down"))
)


def inside(five, six, eight, nine):
    return {"place-5": five, "place-6": six, "place-8": eight, "place-9": nine}


@pytest.mark.parametrize(
    ("plan", "rolls", "bets"),
    [
        (REGRESSION, "22 33", inside(30, 36, 36, 30)),
        (REGRESSION, "22 33 23 44", inside(15, 18, 18, 15)),
        (REGRESSION, "22 33 23 44 44 33 45", inside(15, 18, 36, 30)),
        (REGRESSION, "22 33 23 34 55", inside(30, 36, 36, 30)),
        (LADDER, "22 33 33 44", {"place-6": 42, "place-8": 30}),
        (DONT, "34 56 22", {"dont-pass": 40, "dont-pass-odds": 160}),
        (DONT, "34 22 34", {"dont-pass": 10}),
        (CROSS, "22 23", {"place-5": 10, "field": 5}),
        (CROSS, "22 23 23 33", {}),
        (CROSS, "22 23 23 34 33", {"place-5": 10, "field": 5}),
        (
            BuilderChoices("pass", 500, "1x", come_bets=1),
            "22 55",
            {"pass": 5, "pass-odds": 5, "come-10": 5, "come-odds-10": 5},
        ),
        (BuilderChoices("pass", 500, win_goal=1000), "34 34 11 22", {}),
        (BuilderChoices("pass", 500, loss_limit=1000), "11 11 22", {}),
    ],
)
def test_the_strategy_makes_the_bets_that_were_chosen(plan, rolls, bets):
    assert stakes(auto_bet(generate_strategy_text(plan, RULES), rolls)) == bets


def test_doubling_the_line_bet_leaves_the_other_bets_alone():
    plan = BuilderChoices("pass", 500, doubles_after_loss=True, opening="place 6 $6")
    assert stakes(auto_bet(generate_strategy_text(plan, RULES), "22 34")) == {"pass": 10}


_HITS = st.sampled_from(
    [
        SAME,
        OnWinChoice("press"),
        OnWinChoice("unit"),
        OnWinChoice("ladder", "18 30"),
        OnWinChoice("take down"),
        OnWinChoice("go down", "6 $6; yo $1"),
    ]
)


@given(
    st.builds(
        BuilderChoices,
        line=st.sampled_from(["pass", "dont-pass", ""]),
        line_amount=st.sampled_from([500, 150_000]),
        odds=st.sampled_from(["", "2x", "max"]),
        doubles_after_loss=st.booleans(),
        come_bets=st.integers(0, 2),
        opening=st.sampled_from(["$32 across", "buy 4 $20; hard 8 $1", "place 6 $12 and lay 10 $40 and buy 4 $20"]),
        hits=st.tuples(_HITS, _HITS, _HITS | st.just(OnWinChoice("every other"))),
        win_goal=st.sampled_from([0, 200_000]),
        loss_limit=st.sampled_from([0, 50_000]),
    )
)
def test_every_file_that_the_builder_writes_opens_in_it_again(plan):
    text = generate_strategy_text(plan, RULES)
    assert strategy_named("mine", text).rules
    assert generate_strategy_text(parse_builder_choices(text, RULES), RULES) == text


def test_any_other_file_is_left_as_text():
    edited = generate_strategy_text(LADDER, RULES) + "always: yo to $1\n"
    assert [parse_builder_choices(text, RULES) for text in (edited, *built_in_strategies().values())].count(
        None
    ) == 1 + len(built_in_strategies())


@pytest.mark.parametrize(
    ("changes", "key", "says"),
    [
        ({"line_amount": 100}, "line_amount", "minimum"),
        ({"opening": "$130 inside"}, "opening", "split evenly"),
        ({"opening": "come $5"}, "opening", "own rows"),
        ({"opening": "place 6 $x"}, "opening", "dollar sign"),
        ({"line": ""}, "opening", "Choose Pass or Don't Pass above"),
        ({"hits": (OnWinChoice("press"),) * 3}, "first", "Place or Buy"),
        ({"opening": "6 $6", "hits": (SAME, OnWinChoice("ladder"), SAME)}, "second", "list of amounts"),
    ],
)
def test_a_bad_choice_names_its_field(changes, key, says):
    with pytest.raises(BadBuilderChoice, match=says) as error:
        generate_strategy_text(BuilderChoices("pass", 500)._replace(**changes), RULES)
    assert error.value.key == key
