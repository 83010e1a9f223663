"""The form that makes a table, saves it and sits down at it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from rich.table import Table
from rich.text import Text
from textual import events, on
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Label, OptionList, Select, Static

from craps_tui.odds.edges import percent
from craps_tui.play.game import Setup
from craps_tui.rules.house import BadRule, HouseRules
from craps_tui.rules.money import DOLLAR
from craps_tui.rules.prose import printable
from craps_tui.store.rule_values import read_bankroll
from craps_tui.store.table_files import TableExists, TableFile, name_for, save_table
from craps_tui.store.text_files import UnusableFile
from craps_tui.tui.input.keymap import BACK, Shortcut
from craps_tui.tui.input.router import key_name, run_binding, type_into
from craps_tui.tui.screens.dialog import Dialog
from craps_tui.tui.screens.menu import Menu, MenuItem
from craps_tui.tui.table_questions import SECTIONS, Ask, answers_for, common_costs, rules_of

_LONGEST_ANSWER = 40
_FORMS_OWN = ("down", "up", "tab", "shift+tab", "enter", "escape")
_STEPS = {"left": -1, "right": 1, "space": 1}


class Question(Horizontal):
    """A label, its field, and beside them a hint or a mistake."""

    def __init__(self, ask: Ask, value: str) -> None:
        self.ask, self._note = ask, Static(Content(ask.hint), classes="note")
        self.field: Input | Select[str]
        if ask.choices:
            options = [(Content(words), each) for each, words in ask.choices.items()]
            self.field = Select(options, value=value, allow_blank=False, compact=True)
        else:
            self.field = Input(value, compact=True, max_length=_LONGEST_ANSWER, select_on_focus=False)
            self.field.cursor_blink = False
        super().__init__(Label(Content(ask.label)), self.field, self._note)

    @property
    def answer(self) -> str:
        return str(self.field.value)

    def choose_another(self, step: int) -> None:
        choices = list(self.ask.choices)
        self.field.value = choices[(choices.index(self.answer) + step) % len(choices)]

    def show(self, mistake: str) -> None:
        if (note := Content(mistake or self.ask.hint)) != self._note.content:
            self._note.update(note)
            self._note.set_class(bool(mistake), "-mistake")


class TableForm(Dialog):
    def __init__(self, setup: Setup, tables: Sequence[TableFile], sit: Callable[[Setup], None], saves: bool) -> None:
        """Begin from the setup's own table. Without a home nothing `saves`, and the table lasts for one game."""
        super().__init__("Make a table")
        self._setup, self._sit, self._saves = setup, sit, saves
        self._starts = {"": setup.rules} | {table.name: table.rules for table in tables}
        self._start = ""
        self._priced: HouseRules | None = None
        self._mistaken: Widget | None = None
        titles = {"": "This table"} | {table.name: table.title for table in tables}
        first = (
            (Ask("name", "Name", "what it is saved as" if saves else "kept for this game only"), "My casino"),
            (Ask("start", "Start from", "this fills in the rest", titles), ""),
            (Ask("bankroll", "Your bankroll", "dollars, for this game"), str(setup.bankroll // DOLLAR)),
        )
        self._answers = answers = answers_for(setup.rules)
        rules = ((ask, answers[ask.key]) for asks in SECTIONS.values() for ask in asks)
        self._questions = {ask.key: Question(ask, value) for ask, value in (*first, *rules)}
        self._costs, self._go = Static(id="costs"), "save and play" if saves else "play"
        self.shortcuts = (
            Shortcut("down,tab", "", key_display="↑ ↓", label="move", run=partial(self._move, 1)),
            Shortcut("up,shift+tab", "", run=partial(self._move, -1)),
            Shortcut("right", "", key_display="← →", label="change"),
            Shortcut("enter", "finish", label=self._go),
            replace(BACK, key="escape"),
        )

    def contents(self) -> Iterator[Widget]:
        with VerticalScroll(can_focus=False):
            yield from (self._questions[key] for key in ("name", "start", "bankroll"))
            for title, asks in SECTIONS.items():
                yield Label(title, classes="section")
                yield from (self._questions[ask.key] for ask in asks)
        button = Button(self._go.capitalize(), compact=True)
        button.can_focus = False
        yield from (self._costs, button)

    def on_mount(self) -> None:
        self._go_to(self._questions["name"].field)
        self._check()

    def _move(self, step: int) -> None:
        fields = [question.field for question in self._questions.values()]
        at = next((at for at, field in enumerate(fields) if field is self.focused), 0)
        self._go_to(fields[(at + step) % len(fields)])

    def _go_to(self, field: Widget) -> None:
        self.set_focus(field, scroll_visible=False)
        field.scroll_visible(animate=False)
        if isinstance(field, Input):
            field.select_all()  # now: on the focus event it would come after the keys that follow

    async def take_key(self, event: events.Key) -> None:
        field, key = self.focused, key_name(event)
        if field and isinstance(menu := field.parent, Select):  # one that a click has opened
            await run_binding(field, [*field.BINDINGS, *OptionList.BINDINGS], event.key)
            menu.expanded &= key != "escape"
        elif isinstance(field, Select) and isinstance(field.parent, Question) and key in _STEPS:
            field.parent.choose_another(_STEPS[key])
        elif isinstance(field, Input) and key not in _FORMS_OWN:
            await type_into(field, event)
        else:
            await run_binding(self, self.shortcuts, key)
        self._check()

    async def take_paste(self, text: str) -> None:
        if isinstance(field := self.focused, Input):
            room = _LONGEST_ANSWER - len(field.value) + len(field.selected_text)
            field.replace(printable(text.strip())[:room], *sorted(field.selection))

    def on_button_pressed(self) -> None:
        self.app.simulate_key("enter")

    @on(Select.Changed)
    @on(Input.Changed)
    def _on_a_change(self) -> None:
        self._check()

    def _check(self) -> Setup | None:
        """Show each mistake, and the costs. With no mistake, give the game that the answers make."""
        if self._questions["start"].answer != self._start:
            self._start_afresh()
        answers = {key: self._questions[key].answer for key in self._answers}
        rules, mistakes = rules_of(answers, self._starts[self._start])
        title, bankroll = " ".join(self._questions["name"].answer.split()), 0
        try:
            name_for(title)
        except UnusableFile as mistake:
            mistakes["name"] = str(mistake)
        try:
            bankroll = read_bankroll(self._questions["bankroll"].answer)
        except BadRule as mistake:
            mistakes["bankroll"] = str(mistake)
        for key, question in self._questions.items():
            question.show(mistakes.get(key, ""))
        self._mistaken = next((it.field for key, it in self._questions.items() if key in mistakes), None)
        if rules and rules != self._priced:
            self._priced = rules
            self._costs.update(_costs_table(rules, self._starts[self._start]))
        return self._setup._replace(rules=rules, bankroll=bankroll, title=title) if rules and not mistakes else None

    def _start_afresh(self) -> None:
        self._start, self._priced = self._questions["start"].answer, None
        rules = self._starts[self._start]
        for key, answer in answers_for(rules).items():
            self._questions[key].field.value = answer

    async def action_finish(self, replaces: bool = False) -> None:
        name = self._questions["name"].field
        if not (setup := self._check()):
            self._go_to(self._mistaken or name)
            return
        try:
            if self._saves:
                save_table(setup.title, setup.rules, replaces)
        except TableExists as exists:
            items = [
                MenuItem("Keep it", "Go back, and choose another name.", partial(self._go_to, name)),
                MenuItem(
                    "Replace it", "Its rules are lost. Games played at it are not.", partial(self.action_finish, True)
                ),
            ]
            await self.app.push_screen(Menu("Replace it?", str(exists), items))
        except UnusableFile as trouble:
            self.notify(str(trouble), severity="error", markup=False)
        else:
            self._sit(setup)
            await self.app.run_action("leave")


def _edge_text(edge: Fraction | None, was: Fraction | None) -> Text:
    if edge is None:
        return Text("none", "bold")
    if was is None or edge == was:
        return Text(percent(edge), "bold")
    return Text(f"{percent(edge)} ↑", "bold red") if edge > was else Text(f"{percent(edge)} ↓", "bold green")


def _costs_table(rules: HouseRules, start: HouseRules) -> Table:
    """What the house keeps of some common bets, and how that differs from the table that was started from."""
    names, edges = [], []
    for (name, edge), (_, was) in zip(common_costs(rules), common_costs(start), strict=True):
        names.append(Text(name, "dim"))
        edges.append(_edge_text(edge, was))
    table = Table.grid(padding=(0, 2))
    table.add_row(Text("The house", "dim"), *names)
    table.add_row(Text("keeps", "dim"), *edges)
    return table
