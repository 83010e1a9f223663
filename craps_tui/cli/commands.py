"""The list of commands. A command's module is imported only when that command is run."""

import importlib

import click

COMMANDS = {
    "host": "network",
    "join": "network",
    "run": "run",
    "classic": "reference",
    "dice": "reference",
    "odds": "reference",
    "train": "train",
    "lab": "lab",
    "games": "saved_games",
    "review": "saved_games",
    "stats": "saved_games",
    "export": "saved_games",
    "tables": "reference",
}
"""The module that defines each command, as a function such as `host_command`."""


class LazyCommandGroup(click.Group):
    """A Click group that imports each command on demand."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        module = importlib.import_module(f"craps_tui.cli.{COMMANDS[name]}")
        command: click.Command = getattr(module, f"{name}_command")
        command.name = name
        return command

    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments, moving any options that come before a command's name to after it."""
        options = [each for each in self.params if isinstance(each, click.Option) and not each.is_eager]
        takes_a_value = {name: not option.is_flag for option in options for name in option.opts}
        at = 0
        while at < len(args) and args[at].partition("=")[0] in takes_a_value:
            at += 2 if takes_a_value.get(args[at]) else 1
        if at < len(args) and args[at] in COMMANDS:
            args = [args[at], *args[:at], *args[at + 1 :]]
        return super().parse_args(context, args)
