"""The screen that reviews the current game, and leads to the replay and to retrying mistakes."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial

from rich.console import RenderableType
from rich.text import Text
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList

from craps_tui.files.text_files import UnusableFile
from craps_tui.game.chips import color_up_reply
from craps_tui.game_review.advice import Advice
from craps_tui.game_review.all_games import LifetimeRecord, build_lifetime_record, summarize_game, summarize_saved_games
from craps_tui.game_review.replay import GameReplay
from craps_tui.game_review.review import BetMistakeTally, Review, build_review
from craps_tui.game_review.wording import ADVICE_SHOWN, HISTORY_DAMAGED, describe_best_hand
from craps_tui.reports import review as report
from craps_tui.reports.all_games import all_games_report
from craps_tui.reports.stats import bets_report, dice_totals_report, shooters_report, standings_report
from craps_tui.rules.money import signed_dollars
from craps_tui.rules.prose import pluralize, printable
from craps_tui.rules.refusal import NotAllowed
from craps_tui.store.player_database import PlayerDatabase
from craps_tui.store.profile import Profile
from craps_tui.training.retry import RetryRound
from craps_tui.tui.background import iterate_until_unmounted, run_in_background
from craps_tui.tui.felt.other_chips import PLAYER_SYMBOLS
from craps_tui.tui.input.keymap import BACK, NEW_GAME, TRY_AGAIN, Shortcut
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.modes.quiz import QuizMode
from craps_tui.tui.modes.replay import ReplayMode
from craps_tui.tui.screens.page import Page
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.widgets.text import TextBlock

_AT_ONCE = 2000
"""The most rolls to read before showing the screen. A longer game is read in the background."""
_TALL = 36  # rows that have room for the taller chart


def replay_screen(play: PlayMode, roll: int | None) -> Screen[None]:
    """Return a replay screen that starts at `roll`, or at the latest roll if that is None.

    For a long game, return the review page, which loads the game in the background and then opens the replay.
    """
    game = play.betting.game
    if game.counts.roll > _AT_ONCE:
        return ReviewPage(play, roll or game.counts.roll)
    try:
        replay = GameReplay(game.journal, build_review(game.journal.entries(), game.setup))
        return TableScreen(ReplayMode(replay, roll or game.counts.roll, play.profile))
    except UnusableFile as error:
        raise NotAllowed(str(error)) from None


def retry_screen(first: BetMistakeTally | None, replay: GameReplay, profile: Profile) -> Screen[None]:
    """Return a screen for retrying each of a game's mistakes, starting with `first`."""
    findings = sorted(replay.review.findings, key=lambda finding: finding is not first)
    return TableScreen(QuizMode(profile, RetryRound(replay, findings, profile)))


class AllGamesReport(TextBlock):
    """The widget that shows the player's results across all games. It loads them in the background when first shown."""

    def __init__(self, play: PlayMode) -> None:
        super().__init__(Text("Adding up your games…"))
        self._play, self._has_started = play, False

    def start(self) -> None:
        """Start reading the games, unless that has already been done."""
        if not self._has_started:
            self._has_started = True
            run_in_background(self, partial(self._read, self.app.size.height >= _TALL))

    def _read(self, is_tall: bool) -> None:
        try:
            report: RenderableType = all_games_report(self._record(), is_tall)
        except UnusableFile as error:
            report = Text(str(error))
        self.call_later(self.update, report)

    def _record(self) -> LifetimeRecord:
        if not self._play.profile.home:
            return build_lifetime_record(summarize_game(game) for game, _ in self._play.games_played)
        with closing(PlayerDatabase()) as database:  # a connection can be used only by the thread that opened it
            return database.run_on_saved_games(
                lambda games: build_lifetime_record(iterate_until_unmounted(self, summarize_saved_games(games)))
            )


class ReviewPage(Page):
    """The review of a game, with its statistics in other tabs."""

    def __init__(
        self, play: PlayMode, roll: int = 0, is_the_end: bool = False, then_retry: bool = False, tab: str = ""
    ) -> None:
        """Create the review page.

        After the game loads, jump to the replay if `roll` is given, or to the quiz on mistakes if `then_retry` is true.
        """
        game = self._game = play.betting.game
        self._profile, self._roll, self._then_retry = play.profile, roll, then_retry
        self._replay: GameReplay | None = None
        self._above, self._below, self._list = (
            TextBlock(Text("Working it out…")),
            TextBlock(),
            OptionList(id="advice"),
        )
        self._list.can_focus = self._list.display = False
        self._farewell = f"{color_up_reply(game.table.rack)} Thanks for playing." if is_the_end else ""
        self._others = {
            name: TextBlock() for name in ("Shooters", "Bets", "Dice", *(["Players"] if game.others else []))
        }
        leaving = replace(NEW_GAME, action="new_game", label="new game"), replace(BACK, key="escape,q,s")
        self._all_games = AllGamesReport(play)
        parts: dict[str, list[Widget]] = {"This game": [self._above, self._list, self._below]}
        parts |= {name: [passage] for name, passage in self._others.items()}
        parts["All games"] = [self._all_games]
        super().__init__(printable(game.journal.name or "This game"), parts, tab, leaving)

    def on_tabbed_content_tab_activated(self) -> None:
        if self._all_games in self.current_tab.children:
            self._all_games.start()

    def on_mount(self) -> None:
        if self._game.counts.roll > _AT_ONCE:
            run_in_background(self, lambda: self._read(later=True))
        else:
            self._read(later=False)

    def _read(self, later: bool) -> None:
        entries = self._game.journal.entries()
        try:
            review = build_review(iterate_until_unmounted(self, entries) if later else entries, self._game.setup)
            show: Callable[[], None] = partial(self._show, review)
        except UnusableFile as error:
            show = partial(self._above.update, Text(str(error)))
        if later:
            self.call_later(show)
        else:
            show()

    def _show(self, review: Review) -> None:
        game, figures = self._game, review.figures
        played = f"{pluralize(figures.rolls, 'roll')} · {pluralize(len(figures.hands), 'shooter')}"
        name = printable(game.journal.name or "This game")
        self.frame.border_title = Content(f"{name} · {played} · net {signed_dollars(figures.net)}")
        has_gaps = game.journal.has_gaps()
        notes = list(filter(None, [self._farewell, HISTORY_DAMAGED if has_gaps else ""]))
        self._above.update(report.review_header(review, notes, is_tall=self.app.size.height >= _TALL))
        self._below.update(Text(f"\n{describe_best_hand(review)}"))
        self._list.set_options(report.advice_row(advice, game.setup.rules) for advice in review.advice[:ADVICE_SHOWN])
        self._list.highlighted, self._list.display = 0, bool(review.advice)
        self._others["Shooters"].update(shooters_report(figures))
        self._others["Bets"].update(bets_report(figures))
        self._others["Dice"].update(dice_totals_report(figures.totals))
        if game.others:
            self._others["Players"].update(standings_report(game.standings_with_display_names, PLAYER_SYMBOLS))
        if figures.rolls and not has_gaps:
            self._replay = GameReplay(game.journal, review)
            self._add_replay_keys(review)
            if self._then_retry and review.findings:
                self.app.call_next(self._go_on_to, retry_screen(None, self._replay, self._profile))
            elif self._roll:
                self.app.call_next(self._go_on_to, TableScreen(ReplayMode(self._replay, self._roll, self._profile)))

    async def _go_on_to(self, screen: Screen[None]) -> None:
        if self.is_active:
            await self.app.switch_screen(screen)

    def _add_replay_keys(self, review: Review) -> None:
        keys = [Shortcut("enter,j", "replay", label="replay")]
        keys.append(Shortcut("c", "app.same_dice", label="compare", rank=1))
        if review.findings:
            keys.append(replace(TRY_AGAIN, action="try_again", label="practice"))
        if review.advice:
            keys += [
                Shortcut("down", "", key_display="↑ ↓", label="select", rank=2, run=partial(self._select, 1)),
                Shortcut("up", "", run=partial(self._select, -1)),
            ]
        self.shortcuts = (*keys, *self.shortcuts)

    def _select(self, step: int) -> None:
        """Move the highlight through the advice. At either end of the list, or in another tab, scroll instead."""
        at = (self._list.highlighted or 0) + step
        if self._list in self.current_tab.children and at in range(self._list.option_count):
            self._list.highlighted = at
        else:
            self.current_tab.scroll_relative(y=step, animate=False)

    def _chosen(self) -> tuple[GameReplay, Advice | None]:
        assert self._replay
        advice = self._replay.review.advice
        return self._replay, advice[self._list.highlighted or 0] if advice else None

    def on_option_list_option_selected(self) -> None:
        self.app.simulate_key("enter")

    async def action_replay(self) -> None:
        replay, advice = self._chosen()
        await self.app.push_screen(TableScreen(ReplayMode(replay, advice.first_roll if advice else 1, self._profile)))

    async def action_try_again(self) -> None:
        replay, advice = self._chosen()
        finding = next((it for it in replay.review.findings if advice and it.first.bet in advice.bets), None)
        await self.app.push_screen(retry_screen(finding, replay, self._profile))

    async def action_new_game(self) -> None:
        app = self.app
        await app.run_action("finish")
        await app.run_action(NEW_GAME.action)
