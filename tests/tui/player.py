"""Playing the app in a test."""

import random
from contextlib import asynccontextmanager, suppress
from itertools import chain

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key
from textual.worker import WorkerCancelled

from craps_tui.game.game import CrapsGame
from craps_tui.rules.actions import Wager
from craps_tui.store.profile import Profile
from craps_tui.training.drills.question import ExpectedBets, MultipleChoice
from craps_tui.training.rounds import DrillRound
from craps_tui.tui.app import TableApp
from craps_tui.tui.felt.drawing import dice_region
from craps_tui.tui.screens.drills import DrillScreens
from craps_tui.tui.screens.practice import PracticeScreens
from craps_tui.tui.widgets.lab import LabResults
from tests.support import rules_of, strategy_named
from tests.tui.by_hand import Keys, place_by_hand

SIZES = {"80x24": (80, 24), "120x40": (120, 40)}
THREE_SIZES = SIZES | {"190x52": (190, 52)}


def cells_of(region):
    return [(x, y) for y in region.line_range for x in region.column_range]


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def game(self):
        return self.app.screen.betting.game

    @property
    def mode(self):
        return self.app.screen.mode

    @property
    def felt(self):
        return self.app.screen.view.felt

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    def send(self, *keys):
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key(_character_to_key(key) if len(key) == 1 else key, character))

    async def press(self, keys):
        """Keys separated by spaces, all in one burst."""
        self.send(*keys.split())
        await self.settle()

    async def type(self, text):
        self.send(*text)
        await self.settle()

    async def say(self, text):
        self.send("/", *text, "enter")
        await self.settle()

    async def settle(self):
        """A change takes a few rounds of messages to reach the screen, and a worker's result starts them afresh."""
        rounds = 0
        while rounds < 4:
            # The lab and a shared table stay open.
            workers = [it for it in self.app.workers if it.name != "friends" and not isinstance(it.node, LabResults)]
            rounds = 0 if workers else rounds + 1
            with suppress(WorkerCancelled):
                await self.app.workers.wait_for_complete(workers) if workers else None
            await self.pilot.pause(0)

    def spot(self, bet):
        """A cell of the screen that is this bet's."""
        scene = self.felt.scene
        dice, everywhere = dice_region(scene), self.felt.size.region
        cells = chain(
            [tuple(scene.chip_center(bet))], (cell for cell in cells_of(everywhere) if not dice.contains(*cell))
        )
        return tuple(self.felt.region.offset + next(cell for cell in cells if scene.bet_at(*cell) == bet))

    async def click(self, where, button=1):
        """Click a bet's spot, or a cell."""
        self.mouse(events.MouseDown, where, button)
        self.mouse(events.MouseUp, where, button)
        await self.settle()

    async def drag(self, start, end):
        self.mouse(events.MouseDown, start, 1)
        self.mouse(events.MouseMove, end, 1)
        self.mouse(events.MouseUp, end, 1)
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    def find(self, text):
        """The lowest cell where the text begins."""
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.text.splitlines()))) if text in line)
        return line.index(text), y

    async def click_text(self, text):
        await self.click(self.find(text))

    def mouse(self, kind, where, button=0):
        x, y = self.spot(where) if isinstance(where, str) else where
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))

    async def resize(self, width, height):
        self.app._driver._size = (width, height)
        self.app.post_message(events.Resize(Size(width, height), Size(width, height)))
        await self.pilot.pause(0.03)
        await self.settle()


@asynccontextmanager
async def playing(app=None, size=(80, 24)):
    """Run an app, or the table of a game."""
    app = app if isinstance(app, TableApp) else TableApp(app)
    app.animation_level = "none"
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player


def practicing(name="", drill=None, level=None, seed=1, profile=None):
    """The app at the course, the lesson or a drill, with seeded questions and a clock that ticks 3 seconds."""
    ticks, profile, chance = iter(range(0, 10**6, 3)), profile or Profile(), random.Random(seed)
    profile.chance = chance

    def new_round(drill):
        return DrillRound(drill, profile.records, profile.save_record, chance, level=level, clock=lambda: next(ticks))

    def first_screen():
        if drill:
            return DrillScreens(drill.rules, profile, new_round).drill_screen(drill)
        return PracticeScreens(profile).lesson() if name == "lesson" else PracticeScreens(profile).screen()

    return TableApp(CrapsGame(), profile, first_screen)


def rehearsing(seed, profile=None, pace=None):
    profile = profile or Profile()
    profile.chance, drills = random.Random(seed), DrillScreens(rules_of("minimum=15"), profile)
    return TableApp(CrapsGame(), profile, lambda: drills.practice_visit_screen(strategy_named("first-visit"), pace))


async def answer(player, right):
    """Answer a drill's question, rightly or wrongly."""
    question = player.mode.quiz.question
    if isinstance(question.answer, MultipleChoice):
        options = question.answer.options
        await player.press(next(option for option in options if (option == question.answer.correct) == right)[0])
    elif question.is_by_hand:
        await place_by_hand(Keys(player), question.answer.changes if right else [Wager("field", 50_000, to=True)])
        await player.press("space")
    elif isinstance(question.answer, ExpectedBets) and not question.answer.spoken:
        await player.say(question.answer_text if right else "hard 4 $1")
        await player.press("space")
    else:
        await player.type(
            question.answer_text if right else "yo $1" if isinstance(question.answer, ExpectedBets) else "1"
        )
        await player.press("enter")
