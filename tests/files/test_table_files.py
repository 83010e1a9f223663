import pytest

from craps_tui.files.table_files import built_in_tables, load_table
from craps_tui.files.text_files import UnusableFile
from craps_tui.rules.house import HouseRules


def test_the_built_in_tables():
    tables = {table.name: table.rules for table in built_in_tables()}
    assert tables["standard"] == HouseRules()
    assert (tables["fifteen-dollar"].minimum, tables["fifteen-dollar"].field_twelve) == (1500, 2)
    assert (tables["10x-odds"].odds, tables["100x-odds"].odds) == ("10x", "100x")
    assert (tables["electronic"].rounding, tables["crapless"].game) == ("cent", "crapless")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        '# café\r\nminimum = "$15"\r\nodds = "10X"\r\n',
        "Minimum = $15  # weekends\nodds = 10X",
        "minimum = 15.0\rodds = 10\r",
        "minimum = “15”\nodds = “10x”",
    ],
)
def test_a_file_as_people_write_it(tmp_path, text, encoding):
    (path := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    assert load_table(str(path)).rules == HouseRules(minimum=1500, odds="10x")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("minimun = 10", '"minimun" is not a house rule. Did you mean "minimum"?'),
        ("minimum = true", "minimum must be in whole dollars"),
        ("minimum = 7.5", "minimum must be in whole dollars"),
        ("minimum = 100\nmaximum = 50", "minimum is $100, which is more than the maximum ($50)"),
        ("odds_minimum = 10", "odds_minimum is $10, which is more than the minimum"),
        ('vig = "onwin"', 'Did you mean "on-win"?'),
        ('odds = "2.5x"', "odds can't be"),
        ("odds = 0", "odds can't be"),
        ("easy_hop = 18", "easy_hop must be between 10:1 and the true odds, 17:1"),
        ("fire = [24, 249]", "fire must list 3 or 4"),
        ("put_bets = 3", "put_bets must be true or false"),
        ("minimum 10", "line 1"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, text, says):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(UnusableFile) as error:
        load_table(str(path))
    assert "mine.toml" in str(error.value)
    assert says in str(error.value)


def test_a_misspelled_table():
    with pytest.raises(UnusableFile, match='Did you mean "crapless"'):
        load_table("craples")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("title", ["€10 table", "Café", "Bob’s", "£5 – 3×"])
def test_a_title_is_read_as_it_was_typed(tmp_path, title, encoding):
    (path := tmp_path / "mine.toml").write_bytes(f'name = "{title}"'.encode(encoding))
    assert load_table(str(path)).title == title


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_is_at_the_end_of_a_large_file(tmp_path, encoding):
    (path := tmp_path / "mine.toml").write_bytes(("# a remark\n" * 30_000 + 'name = "Café"').encode(encoding))
    assert load_table(str(path)).title == "Café"


def test_a_file_that_is_not_text_is_called_so(tmp_path):
    (path := tmp_path / "mine.toml").write_bytes(bytes(range(256)))
    with pytest.raises(UnusableFile, match="is not text"):
        load_table(str(path))
