"""The README's and the manual's examples are run, and what they show must be true."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from craps_tui.files.rule_values import RULE_KEYS
from craps_tui.files.table_files import load_table
from craps_tui.tui.input.keymap import TABLE_KEYS, key_label
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)
        yield from (pytest.param(block, id=f"{page.name}-{at}") for at, block in enumerate(found))


@pytest.mark.parametrize("block", blocks("calls"))
def test_calls(block, craps):
    """A comment is the rack after its line, the refusal, or the canonical call."""
    replies = iter(craps("run", "--json", stdin=block).lines)
    for line in block.splitlines():
        calls, _, comment = (part.strip() for part in line.partition("#"))
        *earlier, last = [next(replies) for _ in calls.split(";")]
        assert all(reply["ok"] for reply in earlier), line
        true = ["", last["call"], f"rack ${last['rack']:,}"] if last["ok"] else [f"{last['refusal']}: {last['error']}"]
        assert comment in true, line


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("block", blocks("console"))
def test_commands(block):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        out = subprocess.run(command, shell=True, env=env, capture_output=True, encoding="utf-8", check=False).stdout
        assert len(shown.replace("...", "").split()) >= 5, "an example shows real output"
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE), out


@pytest.mark.skipif(sys.platform == "win32", reason="the snapshot plugin wants a UTF-8 locale")
def test_the_python_page_against_the_wheel_from_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    [example] = (block.values[0] for block in blocks("python"))
    is_the_wheels = f"import craps_tui\nassert craps_tui.__file__.startswith({str(tmp_path / 'site')!r})\n"
    (tmp_path / "test_felt.py").write_text(is_the_wheels + example, encoding="utf-8")
    shutil.copy(ROOT / "docs" / "reference" / "python.md", tmp_path)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("TEXTUAL", "PYTEST"))}
    for arguments in (["test_felt.py", "--snapshot-update"], ["test_felt.py", "python.md", "--doctest-glob=*.md"]):
        command = [sys.executable, "-m", "pytest", *arguments]
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=env | {"PYTHONPATH": str(tmp_path / "site")},
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout
    assert "2 passed" in done.stdout


def test_the_readmes_moving_picture_is_under_a_megabyte():
    assert (ROOT / "docs" / "table.gif").stat().st_size < 10**6


def test_the_readmes_python():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("block", blocks("toml"))
def test_table_file(block, tmp_path):
    (tmp_path / "table.toml").write_text(block)
    assert load_table(str(tmp_path / "table.toml")).rules.minimum == 1500


def test_every_key_and_house_rule_is_in_the_manual():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    keys = [key_label(each.first_key) for each in TABLE_KEYS if each.key_display != "arrows" and not each.system]
    assert [name for name in (*keys, *RULE_KEYS) if f"`{name.lower()}`" not in text.lower()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in (re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings), anchor


@pytest.mark.parametrize("block", blocks("strategy"))
def test_strategy(block, craps, tmp_path):
    (tmp_path / "s").write_text(block)
    [found] = craps("lab", tmp_path / "s", "--json", "--runs", 10).lines
    assert (found["warnings"], found["exact"] is not None) == ([], True)


@pytest.mark.parametrize("block", blocks("opponent"))
def test_tournament_opponent(block, craps, tmp_path):
    (tmp_path / "s").write_text(block)
    [reply] = craps("run", "--json", "--tournament", 1, "--seed", 1, "--with", tmp_path / "s", stdin="roll").lines
    assert reply["players"][0]["net"] != 0
