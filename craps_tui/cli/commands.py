"""The list of commands. A command's module is imported only when that command is run."""

import importlib

import click

from craps_tui.cli.flags import UsageError
from craps_tui.rules.prose import did_you_mean, quoted

_COMMANDS_BY_HEADING = {
    "Play": {"host": "network", "join": "network", "tables": "reference", "run": "run"},
    "Learn": {"train": "train", "odds": "reference", "classic": "reference"},
    "Analyze": {"review": "saved_games", "stats": "saved_games", "lab": "lab", "dice": "reference"},
    "Saved games": {"games": "saved_games", "export": "saved_games"},
}
"""The commands as `craps --help` lists them, with the most common first under each heading."""
COMMANDS = {name: module for commands in _COMMANDS_BY_HEADING.values() for name, module in commands.items()}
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

    def resolve_command(
        self, context: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not (context.resilient_parsing or args[0].startswith("-")):
            hint = did_you_mean(args[0], COMMANDS, 'See "craps --help".')
            raise UsageError(f"There is no command named {quoted(args[0])}. {hint}")
        return super().resolve_command(context, args)

    def format_options(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the help's commands under their headings, each with its whole summary, and then the options."""
        width = max(map(len, COMMANDS))
        for heading, names in _COMMANDS_BY_HEADING.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), self._summary(context, name)) for name in names])
        click.Command.format_options(self, context, formatter)

    def _summary(self, context: click.Context, name: str) -> str:
        command = self.get_command(context, name)
        assert command and command.help
        return command.help.partition("\n\n")[0]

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
