from dataclasses import FrozenInstanceError
from fractions import Fraction

import pytest

import craps_tui
from craps_tui import Bet, ComeOut, Outcome, Point, Table, Throw
from craps_tui.rules.money import dollars, parse_amount, signed_dollars
from craps_tui.rules.states import BettingWindow


def test_the_python_api_is_what_was_released():
    values = {"Bet", "ComeOut", "Event", "HouseRules", "Outcome", "Point", "Table", "Throw"}
    playing = {"CrapsApp", "Game", "OutOfDice", "Player", "Refusal", "Standing", "new_game"}
    analysis = {"LabFigures", "ReviewAdvice", "ReviewFigures", "ReviewedMistake", "lab_figures", "review"}
    assert set(craps_tui.__all__) == values | playing | analysis


def test_an_outcome_is_a_name_and_exact_odds():
    assert str(Outcome("1-2 Split", 17)) == "1-2 Split (17:1)"
    assert str(Outcome("Place 6", 7, 6)) == "Place 6 (7:6)"
    assert Outcome("Odds", Fraction(6, 5)).win_amount(7) == Fraction(42, 5)
    assert len({Outcome("Odds", 6, 5), Outcome("Odds", Fraction(12, 10))}) == 1


@pytest.mark.parametrize("make", [lambda: Outcome("x", 0), lambda: Outcome("x", 1, 0), lambda: Throw(3, 7)])
def test_impossible_values_are_refused(make):
    with pytest.raises(ValueError, match=r"not \d"):
        make()


@pytest.mark.parametrize(
    ("value", "field"),
    [(Outcome("Field", 1), "name"), (Throw(1, 2), "first"), (Table(), "rack"), (Point(4), "point")],
)
def test_values_are_frozen(value, field):
    with pytest.raises(FrozenInstanceError):
        setattr(value, field, 1)


def test_the_vig_is_part_of_the_price():
    assert Bet("buy-4", 2000, Outcome("Buy 4", 2), vig=100).price == 2100


@pytest.mark.parametrize(
    ("faces", "meaning"),
    [
        ((3, 4), "natural"),
        ((5, 6), "natural"),
        ((1, 1), "craps"),
        ((6, 6), "craps"),
        ((1, 3), "point"),
        ((4, 4), "point hard"),
    ],
)
def test_what_a_throw_means(faces, meaning):
    throw = Throw(*faces)
    assert [name for name in ("natural", "craps", "point", "hard") if getattr(throw, f"is_{name}")] == meaning.split()


def test_a_throw_takes_one_state_to_the_next():
    assert ComeOut().after(Throw(2, 2)) == Point(4)
    assert Point(4).after(Throw(2, 3)) == Point(4)
    assert not Point(4).after(Throw(1, 3)).new_shooter
    assert Point(4).after(Throw(3, 4)).new_shooter
    after_natural = ComeOut().after(Throw(3, 4))
    assert after_natural.allows_bets_in(BettingWindow.AFTER_SEVEN)
    assert not after_natural.allows_bets_in(BettingWindow.NEW_SHOOTER)


def test_money_in_words():
    assert [dollars(cents) for cents in (0, 120_000, 583, -1000, -5)] == ["$0", "$1,200", "$5.83", "-$10", "-$0.05"]
    assert signed_dollars(1400) == "+$14"


@pytest.mark.parametrize(
    ("text", "cents"),
    [("35", 3500), (" $ 1,200 ", 120_000), ("5.8", 580), ("5,83", 583), (".50", 50), ("35 Bucks", 3500), ("0", 0)]
    + [(text, None) for text in ("", "$", "-5", "1.200", "1,2000", "1e3", "9" * 5000)],
    ids=lambda value: str(value)[:12],
)
def test_an_amount_as_people_type_it(text, cents):
    assert parse_amount(text) == cents
