"""The case files in tests/data/cases, played through `craps run --json`.

A case is a `== title` line, an optional `flags:` line, then lines of calls. After `=>` come checks on the
line's last call: `rack 990`, `point 4`, `point off`, `bets pass=10`, `bets none`, `refused`, `says WORD`,
`omits TEXT`.
"""

import shlex

import pytest

from tests.support import DATA


def cases():
    for path in sorted((DATA / "cases").glob("*.cases")):
        for block in path.read_text(encoding="utf-8").split("\n== ")[1:]:
            title, *lines = filter(None, block.splitlines())
            yield pytest.param(lines, id=f"{path.stem}: {title}")


@pytest.mark.parametrize("lines", cases())
def test_case(lines, craps):
    flags = shlex.split(lines[0])[1:] if lines[0].startswith("flags:") else []
    steps = []
    for line in lines[bool(flags) :]:
        calls, _, checks = line.partition("=>")
        steps += [(call, {}) for call in calls.split(";")]
        steps[-1][1].update(check.strip().partition(" ")[::2] for check in checks.split(",") if check)
    replies = craps("run", "--json", *flags, stdin="\n".join(call for call, _ in steps)).lines
    before = None
    for (call, checks), reply in zip(steps, replies, strict=True):
        state = {key: reply[key] for key in ("rack", "point", "bets")}
        if checks.pop("or", None) and not reply["ok"]:
            assert before == state, call
            return
        assert reply["ok"] == ("refused" not in checks), (call, reply)
        assert reply["ok"] or before in (None, state), call
        assert checks.get("says", "").lower() in reply.get("error", "").lower(), call
        assert "omits" not in checks or checks["omits"].strip('"') not in reply["error"], call
        for key in checks.keys() - {"refused", "says", "omits"}:
            assert (sorted(reply[key]) if key == "off" else state[key]) == expected(key, checks[key]), call
        before = state


def expected(key, text):
    if key == "off":
        return sorted(set(text.split()) - {"none"})
    if key == "bets":
        return {bet: int(stake) for bet, stake in (pair.split("=") for pair in text.split() if pair != "none")}
    return None if text == "off" else float(text)
