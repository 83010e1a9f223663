"""Delivering key presses to a screen strictly in order.

Textual queues each key on the focused widget, so fast typing can be handled out of order when the focus changes. Here
each key is fully handled before the next is read.
"""

from collections.abc import Iterable
from inspect import isawaitable
from typing import Protocol, runtime_checkable

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input

from craps_tui.tui.input.keymap import Shortcut

_APP_KEYS = ("ctrl+c", "ctrl+q", "ctrl+z")
# With the kitty keyboard protocol each of these is a key of its own, sent before the key that it modifies.
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")
_ALIASES = {
    "add": "+", "subtract": "-", "divide": "/",
    "ctrl+h": "backspace", "delete": "backspace",
}  # fmt: skip


@runtime_checkable
class OrderedInputScreen(Protocol):
    """A screen that handles each key or paste before the next is read."""

    async def process_key(self, event: events.Key) -> None: ...

    async def process_paste(self, text: str) -> None: ...


async def route_input(screen: Screen[object], event: events.Event) -> bool:
    """Pass a key or a paste to a screen. Return False if Textual should handle the event instead."""
    if not isinstance(screen, OrderedInputScreen) or (isinstance(event, events.Key) and event.key in _APP_KEYS):
        return False
    if isinstance(event, events.Paste):
        await screen.process_paste(event.text)
    elif isinstance(event, events.Key) and not event.key.endswith(_MODIFIERS):
        # A terminal makes a line feed of an Enter that is typed before the program has started.
        await screen.process_key(events.Key("enter", "\r") if event.key == "ctrl+j" else event)
    return True


async def run_binding(node: Widget, bindings: Iterable[BindingType], key: str) -> bool:
    """Run the first binding for this key. Return whether there was one."""
    for binding in bindings:
        if isinstance(binding, Binding) and key in binding.key.replace(" ", "").split(","):
            await invoke_binding(node, binding)
            return True
    return False


async def invoke_binding(node: Widget, binding: Binding) -> None:
    """Call a binding's function, or run its action."""
    if isinstance(binding, Shortcut) and binding.run:
        if isawaitable(result := binding.run()):
            await result
    elif binding.action:
        await node.run_action(binding.action)


async def type_into(field: Input, event: events.Key) -> None:
    """Apply one key press to a text field, without this app's key aliases (which treat Delete as Backspace)."""
    if character := typed_character(event):
        field.replace(character, *sorted(field.selection))
    else:
        await run_binding(field, Input.BINDINGS, event.key)


def key_name(event: events.Key) -> str:
    """Return the name that the key map uses for a key event."""
    character = typed_character(event)
    return "space" if character == " " else character or _ALIASES.get(event.key, event.key)


def typed_character(event: events.Key) -> str | None:
    """Return the character that a key types, or None if it types nothing."""
    *modifiers, name = event.key.split("+")
    if set(modifiers) - {"shift"}:
        return None
    if modifiers and len(name) == 1 and name.isalpha():
        return name.upper()
    if event.is_printable:
        return event.character
    return " " if name == "space" else name if len(name) == 1 and name.isprintable() and not modifiers else None
