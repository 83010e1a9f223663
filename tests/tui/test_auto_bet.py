from contextlib import closing

from craps_tui.game.game import Setup
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.tui.app import TableApp
from tests.support import play, stakes, strategy_named
from tests.tui.friends import guest_of, host_of, seated, started, until
from tests.tui.player import playing

GIVE = "A enter enter"


async def test_the_dealer_takes_the_odds_and_one_undo_takes_back_his_whole_turn():
    async with playing(game := play("pass 10; roll 2 2; come 10")) as player:
        await player.press(GIVE)
        assert (stakes(game)["pass-odds"], "Auto-bet: full-odds" in player.text) == (30, True)
        await player.say("down odds; roll 2 3")
        assert stakes(game) == {"pass": 10, "come-5": 10, "pass-odds": 30, "come-odds-5": 40}
        await player.press("u")
        assert stakes(game) == {"pass": 10, "come-5": 10}
        await player.press("A")
        await player.say("roll 3 3")
        assert (stakes(game), "Auto-bet:" in player.text) == ({"pass": 10, "come-5": 10}, False)


async def test_a_seven_out_keeps_its_banner_though_the_orders_bet_again():
    game = play("pass 5; roll 2 2")
    game.set_auto_bet(strategy_named("pass"))
    async with playing(game) as player:
        await player.say("roll 3 4")
        assert (stakes(game), player.felt.view.banner) == ({"pass": 5}, game.hands[-1])


def test_orders_are_saved_with_their_memory_and_an_export_replays_without_them(craps):
    with closing(PlayerDatabase()) as home:
        game = home.open_game("mine", Setup)[0]
        game.set_auto_bet(strategy_named("mine", "let bet = 5\nlost field: bet *= 2\nalways: field to $bet"))
        game.run("roll 3 4", "roll 3 4")
    *_, last = craps("run", "--game", "mine", "--json", stdin="roll 3 4; status").lines
    assert (last["bets"], last["net"]) == ({"field": 40}, -5 - 10 - 20)
    replayed = craps("run", "--json", stdin=craps("export", "--game", "mine").out).lines[-1]
    assert (replayed["bets"], replayed["net"]) == (last["bets"], last["net"])


def test_orders_wait_on_a_short_rack_and_end_at_a_stop():
    game = play(bankroll=5)
    game.set_auto_bet(strategy_named("mine", "rolls = 1: stop\nalways: field to $10"))
    assert ("enough chips" in game.auto_bet_report, stakes(game)) == (True, {})
    game.call("roll")
    assert ("Auto-bet is off" in game.auto_bet_report, game.auto_bet) == (True, None)


def test_the_dealer_says_once_which_call_of_the_orders_he_cannot_make():
    game = play()
    game.set_auto_bet(strategy_named("mine", "always: come to $5; field to $5; odds all max"))
    first = game.auto_bet_report
    assert first.startswith(
        'Rule "always": Field for $5. Skipped "come to $5": You can\'t bet the Come until there\'s a point.'
    )
    assert "odds" not in first
    assert game.run("roll 5 6").auto_bet_report is None


async def test_among_friends_orders_take_their_turn_after_each_missed_roll():
    host = started(host_of())
    session = await guest_of(host, "Bob")
    session.game.set_auto_bet(strategy_named("field"))
    for _ in range(12):
        host.call("roll")
    alone = play().run(*["field to 5; roll"] * 12, "field to 5")
    async with playing(TableApp(session.game, session=session)):
        await until(lambda: session.is_connected)
    assert session.game.table == alone.table


async def test_among_friends_orders_never_take_back_being_set():
    host = host_of()
    async with playing(TableApp(host.game, session=host)) as player:
        bob = await seated(host, "Bob")
        await player.press("space A f i e l d enter")
        await until(lambda: bob.game.others[0].table.stake("field"))
        assert (host.is_ready, bob.game.others[0].friend.is_ready) == (True, True)


async def test_a_strategy_that_only_takes_odds_is_not_offered_a_seat():
    async with playing(play("")) as player:
        await player.press("P o d d s")
        assert ("pass-odds" in player.text, "full-odds" in player.text) == (True, False)
