"""The form that builds a strategy without any code."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator

from textual import work
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from craps_tui.files.own_files import safe_file_name
from craps_tui.files.rule_values import parse_bankroll
from craps_tui.files.strategy_files import save_strategy
from craps_tui.files.text_files import UnusableFile
from craps_tui.rules.catalog import SPOTS, is_offered
from craps_tui.rules.house import HouseRules
from craps_tui.rules.money import DOLLAR, Cents
from craps_tui.rules.rule_types import BadRule
from craps_tui.strategy.builder import (
    HIT_ACTIONS,
    HIT_KEYS,
    BadBuilderChoice,
    BuilderChoices,
    OnWinChoice,
    default_builder_choices,
    generate_strategy_text,
    opening_bets_text,
)
from craps_tui.strategy.parsing import BadStrategy, parse_strategy
from craps_tui.strategy.runner import DEFAULT_ROLLS, SessionLimits
from craps_tui.strategy.syntax import Strategy
from craps_tui.tui.lab_process import LabProcess, LabUpdate
from craps_tui.tui.modes.play import PlayMode
from craps_tui.tui.screens.form import Form
from craps_tui.tui.table_questions import FormFieldSpec

UNSAVED_NAME = "my strategy"
_PAUSE_SECONDS = 0.3  # so that the lab does not start on every key
_RUNS = 20_000
_LONGEST_BETS = 300
_AS_ABOVE = "as above"
_EXAMPLES = {"ladder": "amounts to step up through, such as 18 30 42 60", "go down": "smaller bets, such as $44 inside"}
OpenInLab = Callable[[Strategy, bool], Awaitable[None]]
"""A function that shows a strategy in the lab, and either tests it (True) or starts editing it (False)."""


def _fields(plan: BuilderChoices, name: str, rules: HouseRules) -> Iterator[tuple[FormFieldSpec, str]]:
    """Yield each field of the form, with its starting value."""
    lines = {bet: SPOTS[bet].name for bet in ("pass", "dont-pass") if is_offered(SPOTS[bet], rules)} | {"": "none"}
    most = min(map(rules.odds_multiple, rules.numbers))
    multiples = [f"{n}x" for n in (1, 2, 3, 5, 10, 20) if n <= most] + ["max"] * bool(most)
    odds = {"": "none"} | {each: each for each in (*multiples, plan.odds) if each}
    comes = {str(n): f"up to {n}" if n else "none" for n in range(7)}
    yield FormFieldSpec("name", "Name"), name
    yield FormFieldSpec("line", "Line bet", choices=lines), plan.line
    yield FormFieldSpec("line_amount", "Amount", "per line or Come bet"), str(plan.line_amount // DOLLAR)
    yield FormFieldSpec("odds", "Odds", "has no house edge", odds), plan.odds
    after_loss = {"": "same bet", "double": "double it until a win"}
    yield (
        FormFieldSpec("loss", "If the line bet loses", choices=after_loss),
        "double" * plan.doubles_after_loss,
    )
    yield FormFieldSpec("come", "Come bets", "how many at once", comes), str(plan.come_bets)
    yield FormFieldSpec("opening", "Once a point is on, bet", longest=_LONGEST_BETS), plan.opening
    for at, (key, hit) in enumerate(zip(HIT_KEYS, plan.hits, strict=True)):
        choices = {action: label for action, label in HIT_ACTIONS.items() if key == "later" or action != "every other"}
        choices = {_AS_ABOVE: f"same as {HIT_KEYS[at - 1]} hit", **choices} if at else choices
        label = "Later hits" if key == "later" else f"{key.capitalize()} hit"
        hint = ("first Place or Buy win", "on any of your numbers", "third win and after")[at]
        yield FormFieldSpec(key, label, hint, choices), _AS_ABOVE if at and hit == plan.hits[at - 1] else hit.action
        yield FormFieldSpec(f"{key}_amounts", "", longest=_LONGEST_BETS), hit.amounts
    for key, label in (("win_goal", "Quit when up"), ("loss_limit", "Quit when down")):
        yield FormFieldSpec(key, label, "dollars (optional)"), str(getattr(plan, key) // DOLLAR or "")


class StrategyBuilder(Form):
    """The form that writes a strategy, and shows what it costs as the choices change."""

    def __init__(
        self, play: PlayMode, open_in_lab: OpenInLab, name: str = "", plan: BuilderChoices | None = None
    ) -> None:
        """Start a new strategy, or change the strategy called `name` whose choices are `plan`."""
        self._play, self._open_in_lab, self._setup, self._saved_as = play, open_in_lab, play.betting.game.setup, name
        fields = _fields(plan or default_builder_choices(self._setup.rules), name or UNSAVED_NAME, self._setup.rules)
        super().__init__("Build a strategy", fields, "save")
        self._strategy: Strategy | None = None
        self._answers: dict[str, str] = {}
        self._figures = Static(id="costs")
        self._from_table = self.add_button("Use my bets on the table", "from_table", after="opening")
        self._actions = (
            self.button,
            self.add_button("Auto-bet it", "auto_bet"),
            self.add_button("Test it", "lab(True)"),
            self.add_button("Edit as text", "lab(False)"),
        )
        for key, question in self.questions.items():
            question.set_class(key == "opening" or key.endswith("_amounts"), "-wide")
        self._input("opening").placeholder = "type bets, such as: 6 and 8 for $18 each"

    def compose_contents(self) -> Iterator[Widget]:
        with VerticalScroll(can_focus=False):
            for key, question in self.questions.items():
                yield question
                if key == "opening":
                    self._from_table.display = bool(opening_bets_text(self._play.betting.table))
                    yield self._from_table
        yield self._figures
        yield Horizontal(*self._actions, id="buttons")

    def _input(self, key: str) -> Input:
        field = self.questions[key].field
        assert isinstance(field, Input)
        return field

    def validate_answers(self) -> None:
        """Validate the form and show any error. If the strategy has changed, start recalculating its results."""
        answers = {key: question.answer for key, question in self.questions.items()}
        if answers == self._answers:
            return
        self._answers, before, self.frame.border_subtitle = answers, self._strategy, ""
        for key in HIT_KEYS:
            self.questions[f"{key}_amounts"].display = answers[key] in _EXAMPLES
            self._input(f"{key}_amounts").placeholder = _EXAMPLES.get(answers[key], "")
        try:
            plan = self._blueprint()
            self._strategy = parse_strategy(
                self._file_name(), generate_strategy_text(plan, self._setup.rules), self._setup.rules
            )
        except (BadBuilderChoice, BadStrategy) as mistake:
            key = mistake.key if isinstance(mistake, BadBuilderChoice) else "opening"
            self._show_mistake(f"{key}_amounts" if key in HIT_KEYS and answers[key] in _EXAMPLES else key, str(mistake))
            return
        self.show_errors({})
        if not before or before.text != self._strategy.text:
            self._figures.update("Working out what this costs…")
            self._test(self._strategy, plan.win_goal)

    def _show_mistake(self, key: str, message: str) -> None:
        self._strategy = None
        self.workers.cancel_node(self)
        self.show_errors({key: "←"})
        self._figures.update(Content.styled(message, "bold $error"))

    def _file_name(self) -> str:
        try:
            return safe_file_name(self._answers["name"], "Friday night")
        except UnusableFile as mistake:
            raise BadBuilderChoice("name", str(mistake)) from None

    def _dollars(self, key: str) -> Cents:
        text = self._answers[key].strip().lstrip("+-−")
        try:
            return parse_bankroll(text) if text.strip("$0") else 0
        except BadRule:
            raise BadBuilderChoice(key, "Type an amount in whole dollars, such as 25.") from None

    def _blueprint(self) -> BuilderChoices:
        answers, hits = self._answers, list[OnWinChoice]()
        for key in HIT_KEYS:
            amounts = answers[f"{key}_amounts"].strip() if answers[key] in _EXAMPLES else ""
            hits.append(hits[-1] if answers[key] == _AS_ABOVE else OnWinChoice(answers[key], amounts))
        return BuilderChoices(
            line=answers["line"],
            line_amount=self._dollars("line_amount"),
            odds=answers["odds"],
            doubles_after_loss=bool(answers["loss"]),
            come_bets=int(answers["come"]),
            opening=answers["opening"],
            hits=tuple(hits),
            win_goal=self._dollars("win_goal"),
            loss_limit=self._dollars("loss_limit"),
        )

    @work(exclusive=True)
    async def _test(self, strategy: Strategy, win_goal: Cents) -> None:
        await asyncio.sleep(_PAUSE_SECONDS)
        limits = SessionLimits(DEFAULT_ROLLS, self._setup.bankroll)
        await LabProcess(self._setup, limits, {strategy.name: strategy.text}, _RUNS, win_goal).run(80, self._show)

    def _show(self, update: LabUpdate) -> None:
        note = "" if update.details else " (Rough figures. Still working…)"
        self._figures.update(Content(update.summary.replace("\n", f"{note}\n")))
        if update.details:
            self.workers.cancel_node(self)

    async def _finished_strategy(self) -> Strategy | None:
        """Return the strategy, or focus the field that has an error and return None."""
        self.validate_answers()
        if not self._strategy:
            await self.focus_first_error()
        return self._strategy

    def _keep(self, strategy: Strategy) -> None:
        """Keep an unsaved strategy in the lab's list until the program ends."""
        if self._play.profile.strategy_texts().get(strategy.name) != strategy.text:
            self._play.profile.drafts[strategy.name] = strategy.text

    def action_from_table(self) -> None:
        self._input("opening").value = opening_bets_text(self._play.betting.table)

    async def action_finish(self) -> None:
        """Save the strategy, and stay on the form."""
        if not (strategy := await self._finished_strategy()):
            return
        if not self._play.profile.home:
            self._keep(strategy)
            self.frame.border_subtitle = "Kept until you quit, because craps was started with --no-save"
            return
        try:
            self._saved_as = save_strategy(strategy.name, strategy.text, replaces=self._saved_as)
        except UnusableFile as trouble:
            self.show_errors({"name": str(trouble)})
            await self.focus_first_error()
        else:
            self._play.profile.drafts.pop(strategy.name, None)
            self.frame.border_subtitle = Content(f"Saved as {strategy.name}")

    async def action_auto_bet(self) -> None:
        if strategy := await self._finished_strategy():
            self._keep(strategy)
            self._play.set_auto_bet(strategy)
            await self.app.run_action("back_to_table")

    async def action_lab(self, tests: bool) -> None:
        if strategy := await self._finished_strategy():
            self._keep(strategy)
            await self._open_in_lab(strategy, tests)
