"""The form that makes a table, saves it and starts a game at it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from rich.table import Table
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import ContentSwitcher, Label, Static, Tab, Tabs

from craps_tui.files.rule_values import parse_bankroll
from craps_tui.files.table_files import TableFile, TableFileExists, file_name_for_table, save_table
from craps_tui.files.text_files import UnusableFile
from craps_tui.game.game import Setup
from craps_tui.odds.edges import format_percent
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.rule_types import BadRule
from craps_tui.tui.background import run_in_background
from craps_tui.tui.screens.form import Form
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.table_questions import (
    RULE_FORM_SECTIONS,
    FormFieldSpec,
    common_bet_edges,
    form_answers_for,
    parse_form_answers,
)

_FIRST_FIELDS = "name", "start", "bankroll"
_TAB_TITLES = "Limits", "The felt", "The dealer", "Center bets", "Side bets", "Bets offered"


class TableForm(Form):
    """The "Make a table" dialog. It has a tab for each group of rules, which is mounted when it is first shown."""

    def __init__(self, setup: Setup, tables: Sequence[TableFile], sit: Callable[[Setup], None], saves: bool) -> None:
        """Fill the form from `setup`, and call `sit` with the finished setup.

        Unless `saves` is set, no file is written.
        """
        self._setup, self._sit, self._saves = setup, sit, saves
        self._starts = {"": setup.rules} | {table.name: table.rules for table in tables}
        self._start = ""
        self._priced: HouseRules | None = None
        titles = {"": "This table"} | {table.name: table.title for table in tables}
        first = (
            (
                FormFieldSpec("name", "Name", "for your list of tables" if saves else "used for this game only"),
                "My casino",
            ),
            (FormFieldSpec("start", "Start from", "copies all of that table's rules", titles), ""),
            (
                FormFieldSpec("bankroll", "Your bankroll", "how much money you start with"),
                str(setup.bankroll // DOLLAR),
            ),
        )
        self._answers = answers = form_answers_for(setup.rules)
        rules = ((ask, answers[ask.key]) for asks in RULE_FORM_SECTIONS.values() for ask in asks)
        super().__init__("Make a table", (*first, *rules), "save and play" if saves else "play")
        self._costs = Static(id="costs")
        self._pages = {
            f"page-{at}": (title, [self.questions[ask.key] for ask in asks])
            for at, (title, asks) in enumerate(RULE_FORM_SECTIONS.items())
        }
        self._tabs = Tabs(*(Tab(title, id=page) for title, page in zip(_TAB_TITLES, self._pages, strict=True)))
        self._switcher = ContentSwitcher(initial="page-0")

    def compose_contents(self) -> Iterator[Widget]:
        self._tabs.can_focus = False
        yield self._tabs
        with self._switcher:
            yield self._page("page-0")
        yield from (self._costs, self.button)

    def _page(self, page: str) -> Widget:
        title, rows = self._pages[page]
        above = [self.questions[key] for key in _FIRST_FIELDS] if page == "page-0" else []
        return VerticalScroll(*above, Label(title, classes="section"), *rows, id=page, can_focus=False)

    async def focus_field(self, field: Widget) -> None:
        pages = (page for page, (_, rows) in self._pages.items() if any(row.field is field for row in rows))
        page = self._switcher.current if field is self.button else next(pages, "page-0")
        if page and page != self._switcher.current:
            if not self._switcher.query(f"#{page}"):
                await self._switcher.add_content(self._page(page))
            self._switcher.current = self._tabs.active = page
        await super().focus_field(field)

    async def on_tabs_tab_activated(self) -> None:
        if (page := self._tabs.active) != self._switcher.current:
            await self.focus_field(self._pages[page][1][0].field)

    def validate_answers(self) -> Setup | None:
        """Show any errors, and the house edges.

        Return the setup that the answers describe, or None if there is an error.
        """
        if self.questions["start"].answer != self._start:
            self._start_afresh()
        answers = {key: self.questions[key].answer for key in self._answers}
        rules, mistakes = parse_form_answers(answers, self._starts[self._start])
        title, bankroll = " ".join(self.questions["name"].answer.split()), 0
        try:
            file_name_for_table(title)
        except UnusableFile as mistake:
            mistakes["name"] = str(mistake)
        try:
            bankroll = parse_bankroll(self.questions["bankroll"].answer)
        except BadRule as mistake:
            mistakes["bankroll"] = str(mistake)
        self.show_errors(mistakes)
        if rules and rules != self._priced:
            self._priced = rules
            run_in_background(self, partial(self._show_costs, rules, self._starts[self._start]))
        return self._setup._replace(rules=rules, bankroll=bankroll, title=title) if rules and not mistakes else None

    def _show_costs(self, rules: HouseRules, start: HouseRules) -> None:
        table = _costs_table(rules, start)
        self.call_later(lambda: self._costs.update(table, layout=False) if rules == self._priced else None)

    def _start_afresh(self) -> None:
        self._start, self._priced = self.questions["start"].answer, None
        rules = self._starts[self._start]
        for key, answer in form_answers_for(rules).items():
            self.questions[key].answer = answer

    async def action_finish(self, replaces: bool = False) -> None:
        """Save the table and start a game at it. Ask first if that would replace one of the player's tables."""
        name = self.questions["name"].field
        if not (setup := self.validate_answers()):
            await self.focus_first_error()
            return
        try:
            if self._saves:
                save_table(setup.title, setup.rules, replaces)
        except TableFileExists as exists:
            items = [
                MenuItem("Keep the old table", "Go back, and choose another name.", partial(self.focus_field, name)),
                MenuItem(
                    "Replace the old table",
                    "The old rules are erased. Your saved games are kept.",
                    partial(self.action_finish, True),
                ),
            ]
            await self.app.push_screen(Menu("Replace this table?", str(exists), items))
        except UnusableFile as trouble:
            self.notify(str(trouble), severity="error", markup=False)
        else:
            self._sit(setup)
            await self.app.run_action("finish")


def _edge_text(edge: Fraction | None, was: Fraction | None) -> Text:
    if edge is None:
        return Text("no bet", "bold")
    if was is None or edge == was:
        return Text(format_percent(edge), "bold")
    return (
        Text(f"{format_percent(edge)} ↑", "bold red") if edge > was else Text(f"{format_percent(edge)} ↓", "bold green")
    )


def _costs_table(rules: HouseRules, start: HouseRules) -> Table:
    """Return a table of the house edge on some common bets, marking those that differ from the starting rules."""
    names, edges = [], []
    for (name, edge), (_, was) in zip(common_bet_edges(rules), common_bet_edges(start), strict=True):
        names.append(Text(name, "dim"))
        edges.append(_edge_text(edge, was))
    table = Table.grid(padding=(0, 2))
    table.add_row(Text("House", "dim"), *names)
    table.add_row(Text("edge", "dim"), *edges)
    return table
