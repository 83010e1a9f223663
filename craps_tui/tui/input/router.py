"""The ordered key router.

Textual queues a key on the focused widget and lets it bubble, so a burst can overtake itself:
`p/field 5⏎p` arrives as `p` and an empty call. Here each key is obeyed before the next is looked at.
"""

from collections.abc import Iterable
from typing import Protocol, runtime_checkable

from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input

_APP_KEYS = ("ctrl+c", "ctrl+q", "ctrl+z")
# With the kitty keyboard protocol each of these is a key of its own, sent before the key that it modifies.
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")
_ALIASES = {
    "add": "+", "subtract": "-", "divide": "/",
    "ctrl+h": "backspace", "delete": "backspace", "shift+tab": "tab",
}  # fmt: skip


@runtime_checkable
class TakesTyping(Protocol):
    """A screen with more to do for a key than to run its binding."""

    async def take_key(self, event: events.Key) -> None: ...

    async def take_paste(self, text: str) -> None: ...


async def route(screen: Screen[object], event: events.Event) -> bool:
    """Give a key or a paste to a screen. False leaves it to the app."""
    if isinstance(event, events.Paste):
        if isinstance(screen, TakesTyping):
            await screen.take_paste(event.text)
    elif not isinstance(event, events.Key) or event.key in _APP_KEYS:
        return False
    elif not event.key.endswith(_MODIFIERS):
        if isinstance(screen, TakesTyping):
            await screen.take_key(event)
        else:
            await run_binding(screen, screen.BINDINGS, key_name(event))
    return True


async def run_binding(node: Widget, bindings: Iterable[BindingType], key: str) -> bool:
    """Run the first of the bindings that has this key, if any has."""
    for binding in bindings:
        if isinstance(binding, Binding) and key in binding.key.replace(" ", "").split(","):
            await node.run_action(binding.action)
            return True
    return False


async def type_into(field: Input, event: events.Key) -> None:
    """Aliases are for commands, and never come here: Delete is not Backspace."""
    if character := typed(event):
        field.replace(character, *sorted(field.selection))
    else:
        await run_binding(field, Input.BINDINGS, event.key)


def key_name(event: events.Key) -> str:
    """The key as the key map spells it."""
    character = typed(event)
    return "space" if character == " " else character or _ALIASES.get(event.key, event.key)


def typed(event: events.Key) -> str | None:
    """The character that a key types, if any."""
    *modifiers, name = event.key.split("+")
    if set(modifiers) - {"shift"}:
        return None
    if modifiers and len(name) == 1 and name.isalpha():
        return name.upper()
    if event.is_printable:
        return event.character
    return " " if name == "space" else name if len(name) == 1 and name.isprintable() and not modifiers else None
