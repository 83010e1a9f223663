"""A dialog of labeled fields, which shows each error beside its field."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from textual import events, on
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Input, Label, OptionList, Select, Static

from craps_tui.game.game import Setup
from craps_tui.rules.prose import printable
from craps_tui.tui.input.keymap import BACK, Shortcut, Shortcuts
from craps_tui.tui.input.router import key_name, run_binding, type_into
from craps_tui.tui.screens.dialog import Dialog
from craps_tui.tui.table_questions import FormFieldSpec

_FORMS_OWN = ("down", "up", "tab", "shift+tab", "enter", "escape")
_STEPS = {"left": -1, "right": 1}


class FormRow(Horizontal):
    """A label, a field, and a hint that an error message replaces."""

    def __init__(self, ask: FormFieldSpec, value: str) -> None:
        self.ask, self._note = ask, Static(Content(ask.hint), classes="note")
        self._answer = value
        self.field: Input | Select[str]
        if ask.choices:
            options = [(Content(words), each) for each, words in ask.choices.items()]
            self.field = Select(options, value=value, allow_blank=False, compact=True)
        else:
            self.field = Input(value, compact=True, max_length=ask.longest, select_on_focus=False)
            self.field.cursor_blink = False
        super().__init__(Label(Content(ask.label)), self.field, self._note)

    @property
    def answer(self) -> str:
        return str(self.field.value) if self.is_mounted else self._answer

    @answer.setter
    def answer(self, value: str) -> None:
        self._answer = value  # a Select has no value until it is mounted
        if self.is_mounted:
            self.field.value = value

    def on_mount(self) -> None:
        self.field.value = self._answer

    def cycle_choice(self, step: int) -> None:
        """Select the next or previous choice in a list field."""
        choices = list(self.ask.choices)
        self.field.value = choices[(choices.index(self.answer) + step) % len(choices)]

    def show(self, mistake: str) -> None:
        """Show an error beside the field, or the hint if `mistake` is empty."""
        if (note := Content(mistake or self.ask.hint)) != self._note.content:
            self._note.update(note)
            self._note.set_class(bool(mistake), "-mistake")


class Form(Dialog):
    """A form. Subclasses define `action_finish`, which runs when the form is submitted."""

    def __init__(self, title: str, asks: Iterable[tuple[FormFieldSpec, str]], finish: str) -> None:
        """Create a form from fields and their starting values. `finish` is the label of the submit button."""
        super().__init__(title)
        self.questions = {ask.key: FormRow(ask, value) for ask, value in asks}
        self.button = Button(finish.capitalize(), compact=True)
        self._tab_order: list[Widget] = [*(question.field for question in self.questions.values()), self.button]
        self._button_actions: dict[Widget | None, Shortcut] = {}
        self._mistakes: Mapping[str, str] = {}
        self._submit = Shortcut("enter", "finish", label=finish)
        self._list_keys()

    def add_button(self, label: str, action: str, after: str = "") -> Button:
        """Return another button, which runs an action. It comes after the field with the key `after`, or else last."""
        button = Button(label, compact=True)
        self._button_actions[button] = Shortcut("enter", action, label=label[0].lower() + label[1:])
        at = self._tab_order.index(self.questions[after].field) + 1 if after else len(self._tab_order)
        self._tab_order.insert(at, button)
        return button

    def _list_keys(self) -> None:
        """Update the shortcuts for the focused field. Enter opens a dropdown, and otherwise submits the form."""
        enter: Shortcuts = (self._button_actions.get(self.focused, self._submit),)
        if isinstance(self.focused, OptionList):
            enter = (Shortcut("enter", "", label="choose"),)
        elif isinstance(self.focused, Select):
            opens = Shortcut("enter,space", "", label="open the list", run=partial(self._open_list, self.focused))
            enter = opens, Shortcut("right", "", key_display="← →", label="change")
        self.shortcuts = (
            Shortcut("down,tab", "", key_display="↑ ↓", label="move", run=partial(self._move, 1)),
            Shortcut("up,shift+tab", "", run=partial(self._move, -1)),
            *enter,
            replace(BACK, key="escape"),
        )

    def on_descendant_focus(self) -> None:
        self._list_keys()

    def _open_list(self, field: Select[str]) -> None:
        field.action_show_overlay()
        self.set_focus(field.query_one(OptionList), scroll_visible=False)
        self._list_keys()

    async def _take_key_in_list(self, field: Select[str], options: OptionList, key: str) -> None:
        if key in ("enter", "space") and isinstance(field.parent, FormRow):
            field.value = list(field.parent.ask.choices)[options.highlighted or 0]
        if key in ("enter", "space", "escape", "tab"):
            field.expanded = False
            await self.focus_field(field)
        else:
            await run_binding(options, OptionList.BINDINGS, key)

    def validate_answers(self) -> Setup | None:
        """Validate the answers and show any errors. Return the game setup that they describe, if they are valid."""
        return None

    def show_errors(self, mistakes: Mapping[str, str]) -> None:
        """Show error messages, given by field key, and clear all others."""
        self._mistakes = mistakes
        for key, question in self.questions.items():
            question.show(mistakes.get(key, ""))

    async def focus_first_error(self) -> None:
        """Focus the first field that has an error, or else the first field."""
        await self.focus_field(max(self.questions.values(), key=lambda each: each.ask.key in self._mistakes).field)

    async def on_mount(self) -> None:
        await self.focus_first_error()
        self.validate_answers()

    async def _move(self, step: int) -> None:
        hidden = {row.field for row in self.questions.values() if not row.display}
        fields = [field for field in self._tab_order if field.display and field not in hidden]
        at = next((at for at, field in enumerate(fields) if field is self.focused), 0)
        await self.focus_field(fields[(at + step) % len(fields)])

    async def focus_field(self, field: Widget) -> None:
        """Focus a field, scroll to it, and select its text."""
        self.set_focus(field, scroll_visible=False)
        field.scroll_visible(animate=False)
        self._list_keys()
        if isinstance(field, Input):
            field.select_all()  # now: on the focus event it would come after the keys that follow

    async def process_key(self, event: events.Key) -> None:
        field, key = self.focused, key_name(event)
        if isinstance(field, OptionList) and isinstance(field.parent, Select):
            await self._take_key_in_list(field.parent, field, key)
        elif isinstance(field, Select) and isinstance(field.parent, FormRow) and key in _STEPS:
            field.parent.cycle_choice(_STEPS[key])
        elif isinstance(field, Button) and key in _STEPS:
            await self._move(_STEPS[key])
        elif isinstance(field, Input) and key not in _FORMS_OWN:
            await type_into(field, event)
        else:
            await run_binding(self, self.shortcuts, key)
        self.validate_answers()

    async def process_paste(self, text: str) -> None:
        if isinstance(field := self.focused, Input):
            room = (field.max_length or 0) - len(field.value) + len(field.selected_text)
            field.replace(printable(text.strip())[:room], *sorted(field.selection))

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.focus_field(event.button)
        self.app.simulate_key("enter")

    @on(Select.Changed)
    @on(Input.Changed)
    def _on_a_change(self) -> None:
        self.validate_answers()
