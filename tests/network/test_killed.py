"""Four real programs are killed at random and come back, and no one gains or loses by it."""

import asyncio
import random

import pytest

from craps_tui.cli.saved_games import read_saved_game
from craps_tui.network.session import membership_of
from tests.network.company import throws_of, until
from tests.support import LONG, play

ROLLS, KILLS = (1000, 40) if LONG else (40, 4)
SEED, BANKROLL = 5, 100_000
BETS = (
    "pass 10",
    "come 10",
    "odds all max",
    "field 5",
    "place 6 for 12",
    "down place",
    "dont-come 10",
    "horn 4",
    "undo",
)
SEATED = "You are at the table"


def turn(chance):
    return [*chance.sample(BETS, chance.randint(0, 3)), "roll"]


class Evening:
    """The guests have their calls all at once. The host is given them a roll at a time."""

    def __init__(self, programs):
        self.host, *self.guests = programs
        self.chance, self.address = random.Random(SEED), None

    async def open(self):
        before = self.address
        self.address = await self.host.host("--seed", str(SEED), "--bankroll", str(BANKROLL), "--pace", "0")
        if before and before != self.address:  # another test has taken the port
            assert before.partition("/")[2] == self.address.partition("/")[2]
            for guest in self.guests:
                await guest.kill()
                await self.join(guest)

    async def join(self, guest):
        await guest.start("join", self.address)
        guest.say(*(call for _ in range(ROLLS + 10 * KILLS) for call in turn(self.chance)))

    async def roll(self, times=1):
        for _ in range(times):
            rolls = len(self.host.rolls)
            self.host.say(*turn(self.chance))
            await until(lambda rolls=rolls: len(self.host.rolls) > rolls)

    async def kill_in_mid_roll(self, victim):
        self.host.say(*turn(self.chance))
        await asyncio.sleep(self.chance.uniform(0, 0.01))
        assert await victim.kill() == ""

    async def lose(self, victim):
        await self.kill_in_mid_roll(victim)
        if victim is self.host:
            seatings = {guest: guest.count(SEATED) for guest in self.guests}
            await self.open()
            await self.roll(self.chance.randint(0, 9))
        else:
            await self.roll(self.chance.randint(0, 9))
            if self.chance.random() < 0.5:
                await self.kill_as_it_catches_up(victim)
            seatings = {victim: victim.count(SEATED)}
            await self.join(victim)
        await until(lambda: all(guest.count(SEATED) > before for guest, before in seatings.items()))

    async def kill_as_it_catches_up(self, guest):
        lines = len(guest.lines)
        await self.join(guest)
        await until(lambda: len(guest.lines) > lines)
        assert await guest.kill() == ""


@pytest.mark.long_run
async def test_each_game_equals_the_same_calls_and_dice_played_alone(programs, monkeypatch):
    evening = Evening(programs)
    await evening.open()
    for guest in evening.guests:
        await evening.join(guest)
    await until(lambda: all(guest.count(SEATED) for guest in evening.guests))
    victims = evening.chance.sample(programs * (KILLS // 4), KILLS)
    for roll, victim in zip(sorted(evening.chance.sample(range(ROLLS - 10), KILLS)), victims, strict=True):
        await evening.roll(roll - len(evening.host.rolls))
        await evening.lose(victim)
    await evening.roll(ROLLS - len(evening.host.rolls))
    evening.host.process.stdin.close()
    assert (await evening.host.ended())[1] == ""
    await until(
        lambda: all("Lost the connection to the host" in guest.lines[-1].get("notice", "") for guest in evening.guests)
    )

    games = []
    for program in programs:
        assert await program.kill() == ""
        monkeypatch.setenv("CRAPS_HOME", str(program.home))
        games.append(read_saved_game(None))
    assert games[0].counts.roll >= ROLLS
    dice = throws_of(play("roll;" * games[0].counts.roll, seed=SEED))
    for program, game in zip(programs, games, strict=True):
        journal = list(game.journal.entries())
        assert throws_of(game) == dice
        alone = play(bankroll=BANKROLL, seed=SEED).run(*("roll" if entry.throw else entry.call for entry in journal))
        assert (game.table, membership_of(game) is not None) == (alone.table, True)
        assert [(it.call, it.rack, it.counts) for it in journal] == [
            (it.call, it.rack, it.counts) for it in alone.journal.entries()
        ]
        check_the_journal_is_what_the_player_was_told(journal, program.lines, kills=program.lives)


def check_the_journal_is_what_the_player_was_told(journal, lines, kills):
    """Each kill may come between saving one call and answering it."""
    changes = [line for line in lines if line.get("ok") and ("dice" in line or line["events"])]
    told, saved = [(line["call"], line["rack"] * 100) for line in changes], iter((it.call, it.rack) for it in journal)
    assert all(each in saved for each in told)
    assert len(journal) - kills <= len(told)
    assert len(journal) > 1.3 * ROLLS
