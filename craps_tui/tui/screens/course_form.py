"""The form that asks where a learner will play, and with what."""

from collections.abc import Callable, Iterator, Sequence

from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from craps_tui.play.game import Setup
from craps_tui.rules.house import BadRule, HouseRules
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.store.rule_values import read_bankroll
from craps_tui.store.table_files import TableFile
from craps_tui.training.course import USUAL_SETUP
from craps_tui.training.plan import HIGHEST_MINIMUM
from craps_tui.tui.screens.form import Form
from craps_tui.tui.table_questions import Ask, answers_for, rules_of

_ABOUT = "The course makes a plan for your table and your money. If you do not know them yet, just press enter."


class CourseForm(Form):
    def __init__(self, setup: Setup, tables: Sequence[TableFile], then: Callable[[Setup], Screen[None] | None]) -> None:
        """`then` is given the answers, and may give a screen to go on to."""
        starts = (setup, USUAL_SETUP, *(Setup(table.rules, title=table.title) for table in tables))
        self._tables: dict[str, HouseRules] = {}
        for start in starts:  # the player's own come before any built-in with the same title
            self._tables.setdefault(start.title, start.rules)
        self._table, self._then = setup.title, then
        asks = (
            (Ask("minimum", "The table's minimum", "dollars: MIN on its sign"), str(setup.rules.minimum // DOLLAR)),
            (Ask("money", "Your money", "what you can afford to lose"), str(setup.bankroll // DOLLAR)),
            (Ask("table", "Its rules", "or choose one of your tables", {it: it for it in self._tables}), setup.title),
        )
        super().__init__("Where will you play?", asks, "go on")

    def contents(self) -> Iterator[Widget]:
        yield from (Static(Content(_ABOUT), id="about"), *self.questions.values(), self.button)

    def check(self) -> Setup | None:
        minimum, money, table = self.questions.values()
        start = self._tables[table.answer]
        if table.answer != self._table:
            self._table, minimum.field.value = table.answer, str(start.minimum // DOLLAR)
        rules, faults = rules_of(answers_for(start) | {"minimum": minimum.answer.strip() or "0"}, start)
        mistakes, bankroll = {"minimum": " ".join(faults.values())} if faults else {}, 0
        if rules and rules.minimum > HIGHEST_MINIMUM:
            mistakes["minimum"] = f"The course goes up to {dollars(HIGHEST_MINIMUM)}."
        try:
            bankroll = read_bankroll(money.answer)
        except BadRule as mistake:
            mistakes["money"] = str(mistake)
        self.show_mistakes(mistakes)
        return Setup(rules, bankroll, table.answer) if rules and not mistakes else None

    async def action_finish(self) -> None:
        if not (setup := self.check()):
            self.go_to_the_mistake()
        elif sequel := self._then(setup):
            await self.app.switch_screen(sequel)
        else:
            await self.app.run_action("leave")
