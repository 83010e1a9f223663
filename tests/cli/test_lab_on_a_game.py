import pytest


@pytest.fixture
def vegas(craps):
    craps("run", "--game", "vegas", "--rule", "minimum=10", "--bankroll", 300, stdin="pass 25; roll 3 4; roll 1 1")


def test_a_strategy_is_played_on_a_saved_games_dice_at_its_table(craps, vegas):
    [line] = craps("lab", "field", "--game", "vegas", "--json", "--runs", 10).lines
    assert line["recorded"] == {"rolls": 2, "net": -10 + 20, "low": -10, "high": 10, "ended": "rolls"}
    assert line["simulated"]["stopped_ahead"] + line["simulated"]["stopped_behind"] == line["simulated"]["stopped"]


def test_the_report_leads_with_a_few_figures_and_keeps_the_rest_for_details(craps, vegas):
    brief, full = (craps("lab", "field", "--game", "vegas", "--runs", 10, *more).out for more in ([], ["--details"]))
    assert ("prove nothing" in brief, "with $300" in brief, "±" in brief, "±" in full) == (True, True, False, True)


def test_a_flag_that_contradicts_the_game_is_refused(craps, vegas):
    assert craps("lab", "field", "--game", "vegas", "--bankroll", 5).status == 2
