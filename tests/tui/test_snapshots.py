"""Each scene as a picture and as text, at two sizes or three. `make snapshots` updates them."""

from itertools import chain, repeat

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from craps_tui import CrapsApp, new_game
from craps_tui.rules.house import HouseRules
from craps_tui.store.profile import Profile
from craps_tui.store.skills import SkillRecord
from craps_tui.training.course import DEFAULT_COURSE_SETUP, Course, CourseStep, save_course_setup
from craps_tui.training.drills.catalog import DRILLS, make_drill
from craps_tui.training.skills import Skill
from craps_tui.tui.screens.friends import start_network_session
from tests.support import share_of
from tests.tui.friends import guest_of, host_of, seated, started, until
from tests.tui.player import SIZES, THREE_SIZES, Player, answer, practicing

POINT = "pass 10; roll 5 3; odds 50"
BUSY = f"{POINT}; come 10; roll 4 1; odds 5 $20; place 6 $12; buy 4 $20; hard 8 $5"
DONT = "dp 10; roll 2 2; odds max; dc 25; roll 3 3; odds 6 max; dc 10; roll 4 5; odds 9 2x; lay 10; off lay-10; dc 5"
SIDE = "fire 1; all tall 5; make em all 1; repeater 8 $5; pass 10; roll 4 4; roll 4 4; roll 5 5; hop 2 3; world; lose 4"
CROWDED = (
    "rebuy 900000; fire 5; all tall 100; pass 5000; dp 5000; roll 2 2; dc 2500; roll 3 3; put 5 $5000; put 6 $150; "
    "odds all max; $3200 across; buy 4 and 6 for $2500; lay 4 and 6 for $3000; lose 6 $500; $1500 each hardways; "
    "off hard-10 buy-4 come-odds-5; working place-8; hop 2 3 $25"
)
CREW = (
    "pass 10; $1 on the line for the boys; roll 5 3; odds 50; place 6 $12; $6 on the six for the crew; "
    "$6 hard eight both ways; $1 yo for the dealers; $5 field for the crew; place 9 $5 for the crew"
)
COMPANY = f"pass 10; roll 3 3; roll 4 5; roll 5 2; {BUSY}; field 5; roll 3 3"
_BETS = "big 6 to $12; place 8 to $10; place 5 to $15"
_HANDS = ("2 3,3 3,4 4,2 4,1 5,5 3,4 1", "4 5,6 2,1 1,3 4", "5 5,3 3,2 2,6 1", "4 4,1 5,2 3,2 4,6 6,5 2")
EVENING = "; ".join(f"pass to $10; any craps $1; roll {hand.replace(',', f'; {_BETS}; roll ')}" for hand in _HANDS)
AT_THREE_SIZES = (
    "company",
    "empty",
    "busy",
    "dont-side",
    "crowded",
    "win",
    "seven-out",
    "crapless",
    "more-bets",
    "lesson",
    "course",
    "friends",
)


def app_at(calls="", rules="", animate=False, dice=None):
    game = new_game(seed=1, dice=dice, **dict(rule.split("=") for rule in rules.split()))
    for call in filter(None, calls.split(";")):
        game.call(call)
    return CrapsApp(game, animate=animate)


def table(calls="", keys="", typed="", rules=""):
    async def act(player):
        await player.press(keys)
        await player.type(typed)

    return lambda: app_at(calls, rules), act


def roll(calls, faces):
    return table(calls, f"/ r o l l space {faces[0]} space {faces[-1]} enter")


def company(keys=""):
    async def act(player):
        await player.press("P enter")
        await player.say(COMPANY)
        await player.press(keys)

    return app_at, act


def drill(name, answers=(), keys="", level=2):
    """A level and a clock are no part of the public API, so these are put together from their parts."""

    async def act(player):
        for at, right in enumerate(answers):
            await player.press("space" * bool(at))
            await answer(player, right)
        await player.press(keys)

    return lambda: practicing(drill=make_drill(name, HouseRules()), level=level), act


def friends():
    """A guest's screen: one friend is set, one shoots, and one is away."""

    async def act(player):
        host = started(host_of())
        start_network_session(player.app.screen, player.app.play, await guest_of(host, "Bob"))
        await until(lambda: player.app.play.session.is_connected)
        carmen = await seated(host, "Carmen", "dp 25", "roll")
        dev = await seated(host, "Dev", "pass 10", "field 5", "roll")
        for call in ("pass 15", "roll"):
            host.call(call)
        await player.press("p space")
        await until(lambda: player.game.counts.roll and carmen.game.counts.roll and dev.game.counts.roll)
        dev.close()
        await until(lambda: "Dev is away" in player.text)
        for call in ("odds 30", "place 8 $18", "say good luck, all"):
            host.call(call)
        await until(lambda: "good luck" in player.text)
        for call in ("hard 6 $5", "roll"):
            carmen.call(call)
        await until(lambda: any(seat.friend.is_ready for seat in player.game.others))
        await player.press("o")

    return app_at, act


def course(keys=""):
    """With the first two steps done, and a start on the third."""

    def app():
        profile = Profile()
        save_course_setup(profile, DEFAULT_COURSE_SETUP)
        for step in (CourseStep.GAME, CourseStep.MONEY):
            for skill in Course(DEFAULT_COURSE_SETUP, {}).goal(step).skills[1:]:
                profile.record_answer(step.drill, skill, right=True)
        profile.records[CourseStep.AMOUNTS.drill, Skill.PASS_LINE] = SkillRecord(2, 2, 2)
        return practicing(profile=profile)

    return app, table(keys=keys)[1]


def tournament(rolls_played):
    """A six-roll tournament against the default opponents, after this many rolls."""

    def app():
        game = new_game(tournament=6, dice=[(2, 2), (3, 3), (4, 5), (2, 6), (3, 1), (5, 5)])
        for call in ("pass 25", "roll", "odds 50", "place 6 $30", *["roll"] * (rolls_played - 2), "field 100"):
            game.call(call)
        return CrapsApp(game, animate=False)

    return app, table(keys="space")[1]


REHEARSAL = "T escape end up enter enter"
FIRST_BET = "space space space R 3 6 enter space space space space space"
BOUGHT_IN = "space 2 space up up up enter / c h a n g e space o n l y enter space"
POINT_MADE = f"{BOUGHT_IN} r r r enter space space r r r w down enter space space"
SCENES = {
    "crew": table(CREW, "/", "tip $5"),
    "empty": table(),
    "point-with-odds": table(POINT),
    "busy": table(f"{BUSY}; roll 2 4; come 10; field 5; 6 off; buy 4 working"),
    "dont-side": table(DONT),
    "crowded": table(CROWDED),
    "win": roll(BUSY, "2 4"),
    "seven-out": roll(f"{BUSY}; come 10", "3 4"),
    "refusal": table(keys="c"),
    "menu": table(POINT, "escape"),
    "builder": table(keys=f"escape {'down ' * 6} enter enter"),
    "tournament": tournament(3),
    "tournament-results": tournament(6),
    "help": table(keys="?"),
    "help-keys": table(POINT, "?"),
    "help-pieces": table(keys="? left"),
    "palette": table(keys="ctrl+p", typed="odds"),
    "buy-which": table(POINT, "b"),
    "more-bets": table(SIDE, "tab"),
    "call-bar": table(POINT, "/", "$26 across"),
    "crapless": table("pass 10; roll 1 1; odds max; come 5; roll 5 6; across; buy 12; 4 off", rules="game=crapless"),
    "next-roll": table(BUSY, "n"),
    "odds": table(keys="i"),
    "review": table(EVENING, "s"),
    "review-no-mistake": table(f"{POINT}; roll 2 4; roll 4 4; take me down", "/ c o l o r space u p enter"),
    "shooters": table(EVENING, "s tab"),
    "replay": table(EVENING, "s enter"),
    "retry": table(EVENING, "s t"),
    "retry-wrong": table(EVENING, "s t 8 space"),
    "coach": table(f"{POINT}; place 6 $6", "/ b i g space 8 enter tab"),
    "autoplay": table(keys="A down down enter space space space"),
    "company": company(),
    "make-a-table": table(keys="g down enter down down down 1 5 down down 7 . 5 down down 2"),
    "friends": friends(),
    "players": table(keys="P"),
    "standings": company("s left left"),
    "lab": table(BUSY, "L"),
    "lab-mistake": table(keys="L down e down down", typed="lost field 3 times: stop"),
    "course-form": table(keys="T escape down enter"),
    "course": course(),
    "pocket-card": course("end up up up up up up enter"),
    "money": table(keys="T escape down enter enter space"),
    "hands": course("down down enter r r"),
    "lesson": table(keys=f"T enter {FIRST_BET} p space"),
    "lesson-hint": table(keys=f"T enter {FIRST_BET} f"),
    "lesson-whole-table": table(keys="T enter space"),
    "rehearsal": table(keys=f"{REHEARSAL} {POINT_MADE}"),
    "rehearsal-card": table(keys=f"{REHEARSAL} {POINT_MADE} space escape"),
    "progress": table(keys="T escape end enter"),
    **{f"drill-{name}": drill(name) for name in DRILLS},
    "drill-right": drill("payouts", [True]),
    "drill-wrong": drill("placement", [False]),
    "drill-summary": drill("rules", [True, False] * 5, "space"),
}


class Text(SingleFileSnapshotExtension):
    _file_extension = "txt"
    _write_mode = WriteMode.TEXT


def sizes_of(scene):
    return list(THREE_SIZES if scene in AT_THREE_SIZES else SIZES)


@pytest.mark.long_run
@pytest.mark.parametrize(("scene", "size"), [(scene, size) for scene in SCENES for size in sizes_of(scene)])
def test_scene(scene, size, snap_compare, snapshot, pytestconfig):
    sizes = share_of(sizes_of(scene), list(SCENES).index(scene), len(sizes_of(scene)))
    if size not in sizes and not pytestconfig.option.update_snapshots:
        pytest.skip("a short run has each scene at one size")
    check(*SCENES[scene], size, snap_compare, snapshot)


@pytest.mark.parametrize("seconds", [0.1, 0.25, 0.45, 0.65, 0.9])
def test_a_frame_of_a_roll(seconds, snap_compare, snapshot, monkeypatch):
    """A 6 takes the Field, moves a Come bet and pays a Place bet."""
    clock = chain([0], repeat(seconds))
    monkeypatch.setattr("craps_tui.tui.widgets.table_view.monotonic", lambda: next(clock))
    app = app_at(f"{BUSY}; come 25; field 5", animate=True, dice=[(2, 4)])
    check(lambda: app, lambda player: player.press("space"), "120x40", snap_compare, snapshot)


def check(make_app, act, size, snap_compare, snapshot):
    seen = []

    async def run(pilot):
        player = Player(pilot)
        await player.settle()
        await act(player)
        seen.append(player.text)

    picture_matches = snap_compare(make_app(), terminal_size=THREE_SIZES[size], run_before=run)
    assert seen[0] + "\n" == snapshot(name="text", extension_class=Text)
    assert picture_matches
