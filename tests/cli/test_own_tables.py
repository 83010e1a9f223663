"""The player's folder of tables."""

import pytest

from craps_tui.files.table_files import load_table


@pytest.fixture
def folder(home):
    (home / "tables").mkdir(parents=True)
    return home / "tables"


def minimum_at(craps, table):
    return craps("run", "--table", table, "--json", stdin="pass").lines[0]["bets"]["pass"]


@pytest.mark.parametrize(
    ("name", "minimum"), [("local", 7), ("Local", 7), ("strip", 7), ("fifteen-dollar", 7), ("standard", 7)]
)
def test_a_table_of_your_own_is_found_by_its_name(craps, folder, name, minimum):
    (folder / f"{name}.toml").write_text("minimum = 7")
    assert minimum_at(craps, name) == minimum
    [tables] = craps("tables", "--json").lines
    assert [table["rules"]["minimum"] for table in tables if table["name"] == name.lower()] == [minimum]


def test_a_file_in_this_folder_that_has_a_built_ins_name_needs_its_path(craps, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "reno").write_text("minimum = 7")
    assert (minimum_at(craps, "reno"), minimum_at(craps, "./reno")) == (load_table("reno").rules.minimum / 100, 7)


def test_a_bad_file_is_named_without_hiding_the_rest(craps, folder):
    (folder / "bad.toml").write_text("minimum = lots")
    (folder / "good.toml").write_text("minimum = 7")
    done = craps("tables")
    assert (done.status, "bad.toml: minimum must be" in done.err, done.out.split()[0]) == (0, True, "good")
