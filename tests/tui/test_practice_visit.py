"""A whole rehearsal on the screen, by one who knows the plan and the payouts for themselves."""

import random

import pytest

from craps_tui.game.game import CrapsGame
from craps_tui.store.profile import Profile
from craps_tui.training.by_hand.mistakes import GoodMove, TableMistakeKind
from craps_tui.training.practice_visit.visit import PracticeVisit, VisitStage
from craps_tui.training.skills import DrillName
from craps_tui.tui.app import TableApp
from craps_tui.tui.screens.drills import DrillScreens, ReportCardPage, visit_screen
from tests.support import rules_of, stakes, strategy_named
from tests.tui.by_hand import Keys, Mouse
from tests.tui.player import playing

ODDS_PAY = {4: 30, 5: 24, 6: 18, 8: 18, 9: 24, 10: 30}  # on $15, or on $16 for the 5 and 9


def rehearsing(seed, profile=None, pace=None, step=None):
    profile, rules = profile or Profile(), rules_of("minimum=15")
    cash, is_guided = 100_000 if step else None, step is DrillName.GUIDED_VISIT
    visit = PracticeVisit(rules, strategy_named("first-visit"), random.Random(seed), cash, is_guided)
    return TableApp(
        CrapsGame(),
        profile,
        lambda: visit_screen(profile, visit, DrillScreens(rules, profile).drill_screen, pace, step),
    )


async def arrive(hand):
    for key in ("space", "2", "space"):
        await hand.press(key)
    await hand.touch("come")
    await hand.say("change only")
    await hand.press("space")


async def bet_the_plan(hand, table):
    if not table.point:
        return None if table.stake("pass") else await hand.make("pass", 1500)
    if not table.stake("pass-odds"):
        await hand.make("pass-odds", 1600 if table.point in (5, 9) else 1500)
    for number in (6, 8):
        if number != table.point and not table.stake(f"place-{number}"):
            await hand.make("", 2000, f"place {number}")
    return None


async def collect(hand, point):
    """Counts the chips that are drawn."""
    for spot, (payout, _) in list(hand.player.felt.view.by_hand.loose_stacks.items()):
        owed = {"pass": 15, "come": 21, "pass-odds": ODDS_PAY.get(point)}[spot]
        if sum(payout) != owed * 100:
            await hand.say(f"${owed}")
        await hand.touch(spot)


async def rehearse(hand):
    player = hand.player
    visit = player.mode.visit
    await arrive(hand)
    while visit.stage is VisitStage.PLAYING:
        if visit.question:
            await hand.press(str(len(visit.question.options)) if visit.question.bet_to_find else "1")
        await bet_the_plan(hand, visit.game.table)
        point = visit.game.table.point
        await hand.press("space")
        await hand.press("space")
        await collect(hand, point)
    await hand.touch("pass")
    await hand.rack()
    await hand.say("take down all")
    await hand.say("color up")
    return visit


@pytest.mark.parametrize(("how", "size", "seed"), [(Keys, (80, 24), 1), (Mouse, (120, 40), 2)])
async def test_a_perfect_rehearsal_gets_a_clean_card(how, size, seed):
    profile = Profile()
    async with playing(rehearsing(seed, profile), size) as player:
        visit = await rehearse(how(player))
        assert isinstance(player.app.screen, ReportCardPage)
        assert ("Passed. You made no mistakes." in player.text, "finished" in player.text) == (True, False)
        assert profile.records == {}
    done = visit.bettor.done_right
    assert (done[GoodMove.KEPT_TO_PLAN], done[GoodMove.CAUGHT] >= 2, done[GoodMove.FOUND_BET] >= 1) == (
        visit.turns,
        True,
        True,
    )


@pytest.mark.parametrize("step", [DrillName.GUIDED_VISIT, DrillName.VISIT_ALONE])
async def test_a_step_that_is_passed_is_recorded_and_its_card_leads_with_what_is_next(step):
    profile = Profile()
    async with playing(rehearsing(1, profile, step=step), (80, 24)) as player:
        await rehearse(Keys(player))
        assert 'Your next step is "How to play". Press Enter' in player.text
    assert profile.records[step, "first-visit at $15"].correct == 1


async def test_a_step_that_is_left_early_is_not_passed():
    profile = Profile()
    async with playing(rehearsing(1, profile, step=DrillName.VISIT_ALONE), (80, 24)) as player:
        await player.press("escape")
        assert "Not passed. You left early." in player.text
    assert profile.records[DrillName.VISIT_ALONE, "first-visit at $15"].correct == 0


@pytest.mark.parametrize(
    ("step", "said"),
    [(DrillName.GUIDED_VISIT, "Pick up $15 by pressing r r r."), (DrillName.VISIT_ALONE, "There are no hints")],
)
async def test_only_a_guided_visit_says_what_to_do(step, said):
    async with playing(rehearsing(1, step=step), (80, 24)) as player:
        await arrive(Keys(player))
        await player.press("?")
        assert said in player.text


async def test_a_seven_out_is_called_with_what_it_took_though_a_question_follows():
    async with playing(rehearsing(1, step=DrillName.VISIT_ALONE), (80, 24)) as player:
        hand, visit = Keys(player), player.mode.visit
        await arrive(hand)
        while not visit.game.recent.is_seven_out:
            if not visit.game.table.stake("pass"):
                await hand.make("pass", 1500)
            await player.press("space space")
            await collect(hand, None)
        assert ("Seven out, line away. You lose $15." in player.text, "take the dice" in player.text) == (True, True)


async def test_a_mistake_is_on_the_card_comes_due_and_leads_to_its_drill():
    profile = Profile()
    async with playing(rehearsing(1, profile)) as player:
        await arrive(Keys(player))
        await Keys(player).make("place-6", 1800)
        assert "Only I can touch the numbered boxes" in player.text
        await player.press("escape")
        assert TableMistakeKind.BOXES.title in player.text
        assert profile.records["rules", "who handles a bet"].asked == 1
        await player.press("d")
        assert "Table rules 1 of 10, level 1 · $15" in player.text


async def test_nothing_is_counted_or_explained_and_no_key_bets():
    async with playing(rehearsing(1), (120, 40)) as player:
        await arrive(Keys(player))
        await player.press("f c 6 o")
        assert stakes(player.game) == {}
        await Keys(player).make("field", 1800)
        felt = "".join(player.text.splitlines()[:32])
        assert ("$18" in felt, "Net" in felt, "wins on" in player.text) == (False, False, False)
        [piece] = [each for area in player.felt.scene.arrangements for each in area.pieces if each.marks]
        assert [mark.ink for mark in piece.marks if mark.y == piece.region.y] == ["chip-5"] * 3 + ["chip-1"] * 3


async def test_the_plan_is_shown_again_only_on_asking():
    async with playing(rehearsing(1)) as player:
        await arrive(Keys(player))
        assert "single odds" not in player.text
        await player.press("i")
        assert "single odds" in player.text


@pytest.mark.parametrize(("pace", "is_out"), [(None, False), (0.1, True)])
async def test_only_at_a_pace_does_the_table_not_wait(pace, is_out):
    async with playing(rehearsing(1, pace=pace)) as player:
        await arrive(Keys(player))
        for _ in range(40 if is_out else 8):
            if "dice are out" not in player.text:
                await player.pilot.pause(0.1)
        assert ("dice are out" in player.text) == is_out


async def test_the_words_of_an_answer_can_be_clicked():
    async with playing(rehearsing(1)) as player:
        await player.press("space")
        await player.click_text("$15   3")
        assert ("Right." in player.text, "watch the roll" in player.text) == (True, True)


@pytest.mark.parametrize("step", [None, DrillName.GUIDED_VISIT, DrillName.VISIT_ALONE])
async def test_the_whole_card_stays_in_view_with_or_without_the_speech_box(step):
    def is_whole(player):
        card = player.app.screen.view.log_or_card
        return card.virtual_size.height <= card.size.height

    async with playing(rehearsing(1, step=step)) as player:
        assert is_whole(player)
        await arrive(Keys(player))
        for keys in ("r r r enter space space", "/", "z z z enter"):
            await player.press(keys)
            assert is_whole(player), player.text
