"""Tips and the crew's bets, from the call to the review."""

import pytest

from craps_tui.game.narration import narrate_call
from craps_tui.game_review.replay import GameReplay
from craps_tui.game_review.review import build_review
from craps_tui.game_review.wording import exit_summary
from craps_tui.rules.refusal import Ambiguous, NotAllowed, UnderMinimum, UnevenSplit
from craps_tui.strategy.parsing import BadStrategy
from tests.support import play, stakes, strategy_named


def crew(table):
    return {bet.id: bet.stake // 100 for bet in table.crew}


@pytest.mark.parametrize(
    ("said", "call"),
    [
        ("a nickel for the crew", "tip $5"),
        ("tip the dealers 3", "tip $3"),
        ("dollar hard six for the boys", "hard-6 $1 for the crew"),
        ("a dollar on the line for the dealers", "pass $1 for the crew"),
        ("horn for the crew", "horn $1 for the crew"),
        ("$1 hard six and hard eight for the boys", "hard-6 $1 for the crew + hard-8 $1 for the crew"),
        ("$15 field and $1 yo for the boys", "field $15 + yo $1 for the crew"),
        ("$15 field and tip $1", "field $15 + tip $1"),
        ("two-way place 6", "place-6 $18 + place-6 $1 for the crew"),
        ("2-way yo", "yo $1 + yo $1 for the crew"),
        ("$10 two way hard eight", "hard-8 $5 + hard-8 $5 for the crew"),
        ("$6 hard six both ways", "hard-6 $5 + hard-6 $1 for the crew"),
    ],
)
def test_what_is_said_for_the_crew(said, call):
    assert play(rules="minimum=15").call(said).call == call


@pytest.mark.parametrize(
    ("calls", "said", "theirs"),
    [
        ("", "$4 inside", {"place-5": 1, "place-6": 1, "place-8": 1, "place-9": 1}),
        ("", "$22 inside", {"place-5": 5, "place-6": 6, "place-8": 6, "place-9": 5}),
        ("", "$8 outside", {"place-4": 2, "place-5": 2, "place-9": 2, "place-10": 2}),
        ("roll 3 3", "$5 across", {"place-4": 1, "place-5": 1, "place-8": 1, "place-9": 1, "place-10": 1}),
        ("", "a dollar on the six and eight", {"place-6": 1, "place-8": 1}),
        ("", "$3 three way craps", {"two": 1, "three": 1, "twelve": 1}),
        ("", "$3 hop the sevens", {"hop-1-6": 1, "hop-2-5": 1, "hop-3-4": 1}),
    ],
)
def test_a_group_for_the_crew_has_no_minimum(calls, said, theirs):
    assert crew(play(f"{calls}; {said} for the boys", rules="minimum=15,prop_minimum=5").table) == theirs


def test_a_two_way_group_is_halved_and_your_half_has_the_minimum():
    game, half = play(rules="minimum=15"), {"place-5": 15, "place-6": 18, "place-8": 18, "place-9": 15}
    with pytest.raises(UnderMinimum, match=r"Make it \$132"):
        game.call("$88 two way inside")
    game.call("$132 two way inside")
    assert stakes(game) == crew(game.table) == half


@pytest.mark.parametrize(
    ("calls", "said", "refusal", "says"),
    [
        ("", "$25 on the nine and five for the boys", Ambiguous, "place-9 $25 + tip $5"),
        ("", "$5 inside for the boys", UnevenSplit, "Make it $4 or $8"),
        ("", "$66 two way inside", UnevenSplit, "Make it $44 or $88"),
        ("", "$7 two way hard four", Ambiguous, "hard-4 $6 + hard-4 $1 for the crew"),
        ("", "$5 hard six and a dollar for the boys", Ambiguous, "hard-6 $5 + tip $1"),
        ("", "tip the dealers", Ambiguous, "How much do you want to tip?"),
        ("", "tip $0", NotAllowed, "at least $1"),
        ("", "tip $1001", NotAllowed, "you only have $1,000"),
        ("tip $995", "two way pass", NotAllowed, "costs $6"),
        ("", "$2 two way field", NotAllowed, "minimum"),
        ("", "$5 don't pass for the crew", NotAllowed, "can't bet Don't Pass"),
        ("", "place-2 $1 for the crew", NotAllowed, "can't be a point"),
        ("roll 2 2", "$1 pass for the crew", NotAllowed, "come-out"),
        ("rebuy 9000; $5000 yo for the crew", "yo for the crew", NotAllowed, "maximum"),
        ("$1 yo for the crew", "down yo", NotAllowed, "no Yo bet"),
    ],
)
def test_a_refused_tip_changes_nothing(calls, said, refusal, says):
    game = play(calls)
    before = game.table
    with pytest.raises(refusal) as refused:
        game.call(said)
    assert says in str(refused.value)
    assert game.table is before


@pytest.mark.parametrize(
    ("bet", "rolls", "kind", "amount"),
    [
        ("pass", "5 6", "crew-won", 6),
        ("pass", "2 2, 5 6, 1 3", "crew-won", 6),
        ("pass", "2 2, 3 4", "crew-lost", 6),
        ("place-6", "3 4, 3 3, 2 4", "crew-won", 7),
        ("hard-8", "2 2, 4 4", "crew-won", 6 * 9),
        ("hard-8", "2 6", "crew-lost", 6),
        ("field", "6 6", "crew-won", 6 * 3),
        ("world", "3 4", "crew-pushed", 0),
    ],
)
def test_their_bet_stands_until_it_is_decided_and_is_never_yours(bet, rolls, kind, amount):
    game, (*waiting, last) = play(f"{bet} $6 for the crew"), rolls.split(", ")
    game.run(*(f"roll {faces}" for faces in waiting))
    assert crew(game.table) == {bet: 6}
    entry = game.call(f"roll {last}")
    assert [(event.kind, event.amount) for event in entry.events if event.to] == [(kind, amount * 100)]
    assert (game.table.crew, game.table.bets, game.table.rack, game.table.net) == ((), (), 99_400, -600)
    assert "Thank" in [line for line in narrate_call(entry) if line != "New shooter."][-1]


def test_the_crew_says_thanks_once_for_a_call():
    game = play()
    assert narrate_call(game.call("$2 hi lo for the boys + tip $3")) == [
        "$2 on Hi-Lo for the crew.",
        "$3 for the crew. Thank you!",
    ]
    assert narrate_call(game.call("roll 1 2")) == ["The crew's Hi-Lo bet loses. Thanks for the bet."]


def test_undo_and_redo_take_both_halves():
    game = play("$1 hard six for the boys; $6 hard six both ways")
    assert narrate_call(game.call("undo")) == ["You get $5 back from Hard 6.", "Tip of $1 on Hard 6 undone."]
    assert (stakes(game), crew(game.table), game.table.net) == ({}, {"hard-6": 1}, -100)
    game.call("redo")
    assert (stakes(game), crew(game.table), game.table.net) == ({"hard-6": 5}, {"hard-6": 2}, -200)


@pytest.mark.parametrize("said", ["$2 two way pass", "$0 two way pass", "$4 two way field"])
def test_your_half_of_a_two_way_bet_is_refused_as_soon_as_any_bet_of_yours(said):
    with pytest.raises(NotAllowed):
        play().parse_call(said)


@pytest.mark.parametrize("call", ["tip $1", "two way yo", "pass $5 + yo $1 for the crew"])
def test_a_strategy_may_not_tip(call):
    with pytest.raises(BadStrategy, match="can't tip"):
        strategy_named("generous", f"always: {call}")


def test_tips_are_no_part_of_luck_cost_or_mistakes():
    plain = play("pass 10; roll 2 2; roll 3 3; roll 2 2")
    game = play("pass 10; tip 9; undo; roll 2 2; $5 place 6 for the crew; roll 3 3; roll 2 2; tip 2")
    bare, review = (build_review(each.journal.entries(), each.setup) for each in (plain, game))
    assert (review.figures.luck, review.cost, review.findings) == (bare.figures.luck, bare.cost, [])
    assert (review.tips, review.figures.net) == (700, 300)
    assert exit_summary(review) == [
        "3 rolls, net +$3.",
        "You won $10. These bets lose $0.14 on average, so you were lucky. You also tipped $7.",
    ]
    replay = GameReplay(game.journal, review)
    assert [crew(replay.past_roll(roll).before) for roll in (1, 2, 3)] == [{}, {"place-6": 5}, {}]


def test_the_commands_show_tips_and_an_export_replays_them(craps):
    lines = craps("run", "--game", "g", "--json", stdin="two way pass; roll 2 2; tip 5; two way yo; undo").lines
    assert [line["crew"] for line in lines[-2:]] == [{"pass": 1, "yo": 1}, {"pass": 1}]
    [figures] = craps("stats", "--json").lines
    assert (figures["tips"], figures["net"], figures["luck"]) == (6, -6, 0)
    assert "You tipped $6." in craps("stats").out
    assert "For the crew, Pass line: $1." in craps("run", "--game", "g", stdin="status").out
    assert craps("run", "--no-save", "--json", stdin=craps("export").out).lines[-1] == lines[-1]
