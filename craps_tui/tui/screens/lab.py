"""The lab's screen, where the player picks or writes strategies and tests them."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from textual import events
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static, TextArea

from craps_tui.files.rule_values import parse_bankroll
from craps_tui.files.strategy_files import is_custom_strategy, notes_for_overridden_built_ins, save_strategy
from craps_tui.files.text_files import UnusableFile
from craps_tui.odds.edges import ROLLS_AN_HOUR
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import printable
from craps_tui.rules.refusal import NotAllowed, Refusal
from craps_tui.rules.rule_types import BadRule
from craps_tui.strategy.builder import BuilderChoices, parse_builder_choices
from craps_tui.strategy.built_in import drop_unplayable_built_ins
from craps_tui.strategy.from_table import strategy_text_from_table
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from craps_tui.strategy.runner import DEFAULT_ROLLS, MAX_ROLLS, SessionLimits
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.input.keymap import Shortcut
from craps_tui.tui.input.router import key_name, run_binding, type_into, typed_character
from craps_tui.tui.lab_process import LabProcess
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.builder import StrategyBuilder
from craps_tui.tui.screens.dialog import Dialog
from craps_tui.tui.screens.drills import DrillScreens
from craps_tui.tui.screens.form import Form
from craps_tui.tui.screens.menus import start_autoplay
from craps_tui.tui.screens.table import TableScreen
from craps_tui.tui.table_questions import FormFieldSpec
from craps_tui.tui.themes import stylesheet_paths
from craps_tui.tui.widgets.lab import LabResults, StrategyEditor

_MY_FELT, _NEW = "my current bets", "a new strategy"
_BLANK = "# Describe your strategy here.\ncome-out: pass to min\n"
_MOST_COMPARED = 3
_LONGEST_TEXT = 20_000
_WELCOME = (
    "Press Enter to test this strategy and see how much it wins or loses. To compare up to three strategies, mark "
    "them with Space first.\n\nEach line of a strategy says when to act, then what to do. For example:\n\n"
    "  point and place bets = 0: inside to $44\n  second hit: press it\n  net <= -300: stop\n\n"
    "To fill in a form instead, choose Strategies in the main menu, and then Build a strategy."
)
_SCROLL = (
    Shortcut("pagedown", "page_down", key_display="pgdn", label="scroll", rank=2),
    Shortcut("pageup", "page_up"),
)
_CHOOSING = (
    Shortcut("enter", "run", label="test"),
    Shortcut("space", "mark", label="compare"),
    Shortcut("e", "open", label="edit"),
    Shortcut("tab", "edit"),
    Shortcut("o", "session", label="session"),
    Shortcut("i", "details", label="details"),
    Shortcut("s,ctrl+s", "name", label="save", rank=1),
    Shortcut("w", "watch", label="watch", rank=1),
    Shortcut("d", "drill", label="practice", rank=1),
    *_SCROLL,
    *(
        Shortcut(key, f"move({to!r})")
        for key, to in (("up", "cursor_up"), ("down", "cursor_down"), ("home", "first"), ("end", "last"))
    ),
    Shortcut("escape,q,L", "back", key_display="esc", label="back"),
)
_EDITING = (
    Shortcut("ctrl+r", "run", key_display="^r", label="test"),
    Shortcut("ctrl+s", "name", key_display="^s", label="save"),
    Shortcut("escape,tab", "choose", key_display="esc", label="back to the list"),
    *_SCROLL,
)
_NAMING = (Shortcut("enter", "save", label="save"), Shortcut("escape", "choose", key_display="esc", label="cancel"))


class LabPage(Dialog):
    """A list of strategies, an editor, and the results of the latest test."""

    CSS_PATH = stylesheet_paths("dialogs", "lab")

    def __init__(self, table: TableScreen, play: PlayMode, first: str = "", tests: bool = False) -> None:
        """Open the lab. If `first` names a strategy, open it for editing, or test it if `tests` is true."""
        game, profile = play.betting.game, play.profile
        super().__init__(f"Strategy lab · {game.setup.rules}", _CHOOSING)
        self._setup, self._profile, self._table, self._play = game.setup, profile, table, play
        listed = drop_unplayable_built_ins(game.setup.rules, profile.strategy_texts())
        starters = {_MY_FELT: strategy_text_from_table(game.table), _NEW: _BLANK}
        self._texts = starters | profile.drafts | listed | profile.drafts  # unsaved strategies are listed first
        self._first, self._tests_first = first, tests
        self._limits = SessionLimits(DEFAULT_ROLLS, game.setup.bankroll)
        self._notes = notes_for_overridden_built_ins() if profile.home else {}
        self._shown = _MY_FELT
        self._marked: list[str] = []
        self._list, self.editor = OptionList(*map(self._entry, self._texts)), StrategyEditor(self._texts[_MY_FELT])
        self._verdict = Static(id="verdict")
        self._name_field = Input(placeholder="Type a name for this strategy", compact=True, select_on_focus=False)
        self.results = LabResults(_WELCOME)

    def compose_contents(self) -> Iterator[Widget]:
        with Horizontal():
            yield self._list
            yield Vertical(self.editor, self._verdict, self._name_field, self.results)

    def on_mount(self) -> None:
        self.action_choose()
        self._check()
        if self._first:
            self._list.highlighted = list(self._texts).index(self._first)
            self._show_highlighted()
            if self._tests_first:
                self.call_after_refresh(self.action_run)  # once the width of the results is known
            else:
                self.action_edit()

    def _entry(self, name: str) -> Content:
        changed = "*" if name in self._profile.drafts else ""
        return Content.assemble(("● " if name in self._marked else "  ", "$accent"), name, changed)

    async def process_key(self, event: events.Key) -> None:
        try:
            if await run_binding(self, self.shortcuts, key_name(event) if self.shortcuts is _CHOOSING else event.key):
                return
        except (Refusal, UnusableFile, BadStrategy) as fault:
            self._say(str(fault), "$error")
            return
        if self.shortcuts is _NAMING:
            await type_into(self._name_field, event)
        elif self.shortcuts is _EDITING and (text := "\n" if event.key == "enter" else typed_character(event)):
            await self.process_paste(text)
        elif self.shortcuts is _EDITING:
            await run_binding(self.editor, TextArea.BINDINGS, event.key)
            self._check()

    async def process_paste(self, text: str) -> None:
        if len(self.editor.text) + len(text) > _LONGEST_TEXT:
            self._say(
                f"The editor holds up to {_LONGEST_TEXT:,} characters. Put a longer strategy in a file.", "$error"
            )
        elif self.shortcuts is _NAMING:
            self._name_field.insert_text_at_cursor(printable(text))
        else:
            self.action_edit()
            lines = map(printable, f"{text}.".splitlines())
            self.editor.replace("\n".join(lines)[:-1], *self.editor.selection, maintain_selection_offset=False)
            self._check()

    def on_option_list_option_highlighted(self) -> None:
        self._show_highlighted()

    def on_descendant_focus(self) -> None:
        if self.shortcuts is not _NAMING:
            self._use(_EDITING if self.focused is self.editor else _CHOOSING)

    def _use(self, shortcuts: tuple[Shortcut, ...]) -> None:
        self.shortcuts = shortcuts
        self._name_field.display = shortcuts is _NAMING

    def _show_highlighted(self) -> None:
        if (name := list(self._texts)[self._list.highlighted or 0]) != self._shown:
            self._shown = name
            self.editor.load_text("\n".join(map(printable, self._texts[name].split("\n"))))
            self._texts[name] = self.editor.text
            self._check()

    def _check(self) -> None:
        """Keep the editor's text as a draft, and mark any error in it."""
        if self.editor.text != self._texts[self._shown]:
            self._texts[self._shown] = self._profile.drafts[self._shown] = self.editor.text
            self._relabel()
        try:
            self._read(self._shown)
        except BadStrategy as mistake:
            self.editor.mark_error(mistake.line)
            self._say(str(mistake), "$error")
        else:
            self.editor.mark_error(0)
            self._say(f"{self._notes.get(self._shown, '')}No errors found.", "$success")

    def _relabel(self) -> None:
        self._list.replace_option_prompt_at_index(list(self._texts).index(self._shown), self._entry(self._shown))

    def _say(self, text: str, color: str) -> None:
        self._verdict.update(Content.styled(text, color))

    def _read(self, name: str) -> Strategy:
        return parse_strategy(name, self._texts[name], self._setup.rules)

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)
        self._show_highlighted()

    def action_page_down(self) -> None:
        self.results.scroll_page_down(animate=False)

    def action_page_up(self) -> None:
        self.results.scroll_page_up(animate=False)

    def action_mark(self) -> None:
        if self._shown not in self._marked and len(self._marked) == _MOST_COMPARED:
            raise NotAllowed(
                f"You can compare up to {_MOST_COMPARED} strategies. Press Space on a marked one to unmark it."
            )
        if self._shown in self._marked:
            self._marked.remove(self._shown)
        else:
            self._marked.append(self._shown)
        self._relabel()

    def action_run(self) -> None:
        strategies = {}
        for name in [*dict.fromkeys([*self._marked, self._shown])][:_MOST_COMPARED]:
            try:
                strategies[name] = self._read(name).text
            except BadStrategy as mistake:
                raise NotAllowed(f"{name}, {mistake}") from None
        self.results.start_analysis(LabProcess(self._setup, self._limits, strategies))

    def action_details(self) -> None:
        self.results.toggle_details()

    async def action_session(self) -> None:
        await self.app.push_screen(SessionLimitsForm(self._limits, self._use_limits))

    def _use_limits(self, limits: SessionLimits) -> None:
        self._limits = limits
        with suppress(NotAllowed):  # the strategy's error is already shown
            self.action_run()

    async def action_open(self) -> None:
        """Open the selected strategy in the builder form if it was made there, and otherwise in the text editor."""
        if not (plan := parse_builder_choices(self._texts[self._shown], self._setup.rules)):
            self.action_edit()
        elif self._tests_first and self._shown == self._first:  # its form is still open under this screen
            await self.app.pop_screen()
        else:
            await self.app.switch_screen(make_strategy_builder(self._table, self._play, self._shown, plan))

    def action_edit(self) -> None:
        self._use(_EDITING)
        self.set_focus(self.editor)

    def action_choose(self) -> None:
        self._use(_CHOOSING)
        self.set_focus(self._list)

    def action_name(self) -> None:
        if not self._profile.home:
            raise NotAllowed("You can't save a strategy, because craps was started with --no-save.")
        self._use(_NAMING)
        self._name_field.value = self._shown if is_custom_strategy(self._shown) or self._shown == self._first else ""
        self._name_field.action_end()
        self.set_focus(self._name_field)

    def action_save(self) -> None:
        text, old = self.editor.text, self._shown
        name = save_strategy(self._name_field.value, text, replaces=old)
        self._profile.drafts.pop(old, None)
        self._texts |= {old: self._profile.strategy_texts().get(old, text), name: text}
        self._shown = name
        self._list.set_options(map(self._entry, self._texts))
        self._list.highlighted = list(self._texts).index(name)
        self.action_choose()
        self._say(f'Saved. You can also test it with the command "craps lab {name}".', "$success")

    async def action_watch(self) -> None:
        start_autoplay(self._table, self._play, self._read(self._shown))
        await self.app.run_action("back_to_table")

    async def action_drill(self) -> None:
        await self.app.push_screen(
            DrillScreens(self._setup.rules, self._profile).strategy_drill_screen(self._read(self._shown))
        )

    async def action_back(self) -> None:
        if self.results.is_working:
            self.results.cancel()
        else:
            await self.app.pop_screen()


def make_strategy_builder(
    table: TableScreen, play: PlayMode, name: str = "", plan: BuilderChoices | None = None
) -> Form:
    """Return the strategy builder form, set up so that its buttons can open the strategy in the lab."""

    async def open_in_lab(strategy: Strategy, tests: bool) -> None:
        # After a test the player comes back to the form. After editing the text, the form would be out of date.
        show = table.app.push_screen if tests else table.app.switch_screen
        await show(LabPage(table, play, strategy.name, tests))

    return StrategyBuilder(play, open_in_lab, name, plan)


class SessionLimitsForm(Form):
    """The form that sets the length, bankroll and win goal of the sessions that the lab tests."""

    def __init__(self, limits: SessionLimits, use: Callable[[SessionLimits], None]) -> None:
        self._use = use
        fields = (
            (FormFieldSpec("rolls", "Length", f"in rolls, at {ROLLS_AN_HOUR} an hour"), str(limits.rolls)),
            (FormFieldSpec("bankroll", "Bankroll", "how much money you start with"), str(limits.bankroll // DOLLAR)),
            (
                FormFieldSpec("goal", "Quit when up", "dollars (optional)"),
                str((limits.goal or 0) // DOLLAR or ""),
            ),
        )
        super().__init__("The session to test", fields, "test")

    def compose_contents(self) -> Iterator[Widget]:
        yield from (*self.questions.values(), self.button)

    async def action_finish(self) -> None:
        amounts, mistakes = {}, {}
        for key, question in self.questions.items():
            try:
                amounts[key] = parse_bankroll(question.answer) if key != "goal" or question.answer.strip() else 0
            except BadRule:
                mistakes[key] = "Type a whole number, such as 300."
        if amounts.get("rolls", 0) // DOLLAR > MAX_ROLLS:
            mistakes["rolls"] = f"The most is {MAX_ROLLS:,} rolls."
        self.show_errors(mistakes)
        if mistakes:
            await self.focus_first_error()
            return
        self._use(SessionLimits(amounts["rolls"] // DOLLAR, amounts["bankroll"], amounts["goal"] or None))
        await self.app.run_action("leave")
