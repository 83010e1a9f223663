"""Tab completion for bash, zsh and fish. It fixes Click's handling of quotes and of `--option=value`."""

import os
import re

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    FishComplete,
    ShellComplete,
    ZshComplete,
    add_completion_class,
    shell_complete,
    split_arg_string,
)

# Bash splits words at "=" and ":", and inserts a reply unquoted. So this script sends the whole line, and the part
# of the last word that a reply will replace.
_BASH_SCRIPT = """\
%(complete_func)s() {
    local type value
    while IFS=, read -r type value; do
        case $type in
            file) compopt -o default ;;
            plain) COMPREPLY+=("$value") ;;
            unfinished) COMPREPLY+=("$value"); compopt -o nospace ;;
        esac
    done < <(_CRAPS_LINE=${COMP_LINE:0:COMP_POINT} _CRAPS_TAIL=$2 %(complete_var)s=bash_complete "${1/#\\~/$HOME}")
}
complete -o nosort -F %(complete_func)s %(prog_name)s
"""


def run_shell_completion(command: click.Command, variable: str, instruction: str) -> int:
    """Answer a shell's request for the completion script or for completions. Return the exit status."""
    for shell in (_Bash, _Zsh, _Fish):
        add_completion_class(shell)
    return shell_complete(command, {}, "craps", variable, instruction)


class _WholeWords(ShellComplete):
    """A mixin for shell completion that keeps the `--table=` prefix when completing a word such as `--table=fif`."""

    def get_completions(self, args: list[str], incomplete: str) -> list[CompletionItem]:
        option = match[0] if (match := re.match(r"--[\w-]+=", incomplete)) else ""
        items = super().get_completions(args, incomplete)
        return [CompletionItem(option + each.value, help=each.help) if each.type == "plain" else each for each in items]


class _Zsh(_WholeWords, ZshComplete):
    pass


class _Fish(_WholeWords, FishComplete):
    pass


class _Bash(_WholeWords, BashComplete):
    source_template = _BASH_SCRIPT

    def complete(self) -> str:
        if not (line := os.environ.get("_CRAPS_LINE")):
            return ""
        head = line.removesuffix(os.environ["_CRAPS_TAIL"])
        _, *args, word = _words(line)
        kept = len(_words(head)[-1])
        replies = []
        for item in self.get_completions(args, word):
            kind = "unfinished" if item.type == "plain" and item.value.endswith("=") else item.type
            replies.append(f"{kind},{_escaped(item.value[kept:], head[-1])}")
        return "\n".join(replies)


def _words(line: str) -> list[str]:
    """Return the line's words without their quotes. The last is the word at the cursor, even if it is empty."""
    *words, last = split_arg_string(f"{line}_")
    return [*words, last[:-1]]


def _escaped(text: str, after: str) -> str:
    """Return the text escaped for bash. `after` is the character before it, which may be an opening quote."""
    if after == "'":
        text = text.replace("'", r"'\''")
    elif after == '"':
        text = re.sub(r'["$`\\]', r"\\\g<0>", text).replace("!", r'"\!"')
    else:
        return re.sub(r"[^\w=./+-]", r"\\\g<0>", text)
    return text + after if text.endswith(after) else text  # bash would take that last quote for the closing one
