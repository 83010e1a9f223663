import random
import re
from collections import Counter

import pytest

from craps_tui.files.dice_files.reader import LARGEST_FILE, RecordedDice, read_dice_file
from craps_tui.files.dice_files.rows import DiceLog
from craps_tui.files.text_files import UnusableFile, read_text
from craps_tui.odds.fairness import faces_p_value
from craps_tui.reports.dice import dice_report
from craps_tui.rules.dice import THROWS, Throw
from tests.support import DATA

TWELVE = [(5, 4), (4, 4), (2, 3), (5, 4), (1, 1), (5, 6), (3, 3), (1, 2), (6, 6), (1, 6), (2, 2), (3, 4)]
SAMPLES = sorted([*(DATA / "dice").glob("*.[tc][xs][tv]"), *(DATA / "dice" / "awkward").iterdir()])
REFUSED = {
    "contradiction.csv": "line 3",
    "missing-comma.txt": "line 2",
    "no-such-face.txt": "line 3",
    "one-die.csv": "one die",
    "two-readings.txt": "--dice-format pairs or --dice-format totals",
}
SAVED_AS = {
    "as it is": None,
    "CRLF and a BOM": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": lambda text: f"#\n{text}".encode("utf-16-be").replace(b"\0#\0\n", b"\0 "),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "trailing blanks": lambda text: (text.replace("\n", "  \n") + "\n\n").encode(),
}


def saved(path, how, tmp_path):
    if SAVED_AS[how] is None:
        return str(path)
    (tmp_path / path.name).write_bytes(SAVED_AS[how](read_text(str(path))))
    return str(tmp_path / path.name)


def faces(path, wanted=None):
    return [(THROWS[place].first, THROWS[place].second) for place in read_dice_file(str(path), wanted).throws]


@pytest.fixture
def written(tmp_path):
    def write(text):
        (tmp_path / "dice").write_text(text, encoding="utf-8")
        return tmp_path / "dice"

    return write


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_gives_the_same_twelve_throws(path, how, tmp_path):
    found = faces(saved(path, how, tmp_path))
    assert list(map(sum, found)) == list(map(sum, TWELVE))
    assert found == TWELVE or path.name.startswith("totals")


@pytest.mark.parametrize("how", SAVED_AS)
@pytest.mark.parametrize(("name", "says"), REFUSED.items())
def test_every_bad_sample_is_refused_with_its_line_or_cause(name, says, how, tmp_path):
    with pytest.raises(UnusableFile) as error:
        faces(saved(DATA / "dice" / "refused" / name, how, tmp_path))
    assert says in str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "3,4\n6,1",
        "3+4 6/1",
        "(3, 4) (6, 1)",
        "[[3, 4], [6, 1]]",
        "3 4, 6 1",
        "3,4 6,1",
        "3 4  6 1",
        "34, 61",
        "3.0;4.0;;\n6.0;1.0;;",
        "3,4,7\n6,1,7",
        "3,4,7 6,1,7",
        "7 (3,4)\n7 (6,1)",
        "7: 3-4\n7: 6-1",
        "7 (3, 4), 7 (6, 1)",
        "Rolls: 34 61",
        ",dice\n0,3-4\n1,6-1",
        "n,die1,die2\n#N/A,3,4\n#2,1,1\n3,6,1",
        "```csv\nroll,die1,die2\n1.0,3.0,4.0\n2.0,6.0,1.0\n```",
        "1) 3 4\n2) 6 1",
        "12/25/24\n34\n61",
        "Friday 7:30, $500 at table 4\nShooter #1: 3-4\nShooter 2: 61",
        "dice,result\n3-4,10\n6-1,5",
        "Player rolled 3 + 4 = 7\nPlayer wins\nPlayer rolled 6 + 1 = 7\nPoint is 7",
        "2026-03-04\nShooter 1: 3-4\n\nShooter 2\n6-1  # cocked",
        "#\tD1\tD2\n1\t3\t4\n2\t6\t1",
        "roll die1 die2 total\n1 3 4 7\n2 6 1 7",
        'sep=,\nRoll #,Die 1,Die 2,Note\n1,3,4,"two\nlines"\n,,,\n2,6,1,"a, b"',
        "roll,dice,total\n1,3-4,7\n2,6-1,7",
        "roll,die1,die2\n2,6,1\n1,3,4",
        "2,6,1\n1,3,4",
        "n,die1,die2\n2.0E+00,6,1\n1.0E+00,3,4",
        "2) 6 1\n1) 3 4",
        "Red,Blue\n3,4\n6,1",
        "n,x,y,z\n1,3,4,7\n2,6,1,7",
        "n,combo,sum\n1,3-4,7\n2,6-1,7",
        '{"table": "Vegas", "rolls": [[3, 4], [6, 1]]}',
        '{"rolls": [{"dice": {"a": 3, "b": 4}, "total": 7}, {"dice": {"a": 6, "b": 1}, "total": 7}]}',
        "March 3, night 2\nBob: 3-4 6-1",
        "Shooter;Roll\n1;34\n1;61",
        "| d1 | d2 |\n|----|----|\n| 3 | 4 |\n| 6 | 1 |",
    ],
)
def test_other_shapes(written, text):
    assert faces(written(text)) == [(3, 4), (6, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "7 10 3",
        "7\n10\n3",
        "7-10-3",
        "roll,total\n1,7\n2,10\n3,3",
        "#,Total\n1,7\n2,10\n3,3",
        "#,Total,\n1,7,\n2,10,\n3,3,",
        "Total,#\n7,1\n10,2\n3,3",
        ",total\n0,7\n1,10\n2,3",
        "Totals,,\n7,10,3",
        "Roll,Number\n1,7\n2,10\n3,3",
        "Roll #,Number Rolled\n1,7\n2,10\n3,3",
        "n,roll\n1,7\n2,10\n3,3",
        "Shooter 1: 7\nShooter 2: 10 3",
        "Roll,Result\n7,15\n10,25\n3,14",
    ],
)
def test_totals(written, text):
    assert list(map(sum, faces(written(text)))) == [7, 10, 3]
    assert "hardways and hop bets may not match the real game" in read_dice_file(str(written(text))).report


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("3 4\n5\n2 2", "line 2"),
        ("3 4\n2 2\n11", "line 3"),
        ("3 4\nx y\n2 2", "line 2"),
        ("3 4x\n2 2", "line 1"),
        ("04-May\n04-Apr", "line 1"),
        ("7\n8\n3-4\n9", "line 3"),
        ("7\n8\n3.5\n9", "line 3"),
        ("7\n8\n\nseven\n9", "line 4"),
        ("54 44 7 23", "7 is not two dice"),
        ("Player rolled 5 + 4 = 8", "line 1"),
        ("die1,die2\n3,4\n5,\n", "line 3"),
        ("die1,die2\n3,4\n-5,2\n", "line 3"),
        ('die1,die2,note\n3,4,"open\n5,2,\n', "line 2"),
        ("#VALUE!\n3 4", "line 1"),
        ("7\n#N/A\n8\n9", "line 2"),
        ("Date: 3/4\n5 5", "line 1"),
        ("Come out: 7\n8\n9", "line 1"),
        ("Roll 1 - 7\n8\n9", "line 1"),
        ("3 4\n\uff15 \uff15", "line 2"),
        ("roll,won,total\n7,5,5\n8,5,10", "line 2"),
        ("Die 1,Die 2,Roll\n3,4,8", "line 2"),
        ("Rolls: 36\n3 4\n2 2", "line 1"),
        ("7\n8\n9\nThrows: 3", "line 4"),
        ("8 (4,4)\n7 (3,4)\n9 (5,5)", "line 3"),
        ("Shooter,Roll 1,Roll 2,Roll 3,Total\n1,6,8,7,3\n2,4,7,,2", "several rolls"),
        ("Shooter,Rolls,Points made\n1,5,0\n2,12,2\n3,8,1", "seems to hold counts"),
        ("Total,Count\n6,14\n7,19\n8,11", "counts how often"),
        ("Bob,Alice\n9,4\n8,7\n7,", "each shooter had a column"),
        ("9,4\n8,7\n5,\n7,", "each shooter"),
        ("2,9\n3,8\n4,5", "--dice-columns"),
        ("who,total\nBob,7\nBob,9\nAverage,8", "line 4"),
        ("n,total\n1,7\nBob,9\n2,8\n3,4", "line 3"),
        ("Points: 4, 6\n7 8 9", "line 1"),
        ("date,total\n2026-03-02,7\n2026-03-02,8\n2026-03-01,9", "runs backward"),
        ("n,dice\n1,5/4/2026\n2,4/4/2026", "is a date"),
        ('[{"dice": [3, 4]}, {"dice": [3, 9]}]', "record 2"),
        ('[{"dice": [3, 4]', "JSON"),
        ("3 4 5 6 1 2", "--dice-format"),
        ("Just a title", "no rolls"),
        ("", "no rolls"),
    ],
)
def test_nothing_is_guessed_or_skipped(written, text, says):
    with pytest.raises(UnusableFile) as error:
        faces(written(text))
    assert says in str(error.value)


def test_the_player_settles_what_could_be_either(written):
    assert faces(written("11\n12"), "pairs") == [(1, 1), (1, 2)]
    assert list(map(sum, faces(written("11\n12"), "totals"))) == [11, 12]
    assert faces(written("3 4 5 6"), "pairs") == [(3, 4), (5, 6)]
    assert list(map(sum, faces(written("2 5"), "totals"))) == [2, 5]


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(UnusableFile, match="50 MB"):
        faces(tmp_path / "huge")


@pytest.mark.parametrize("throw", ["{}-{}, ", "({}.0, {}.0) ", "{}{} "])
def test_a_file_that_is_one_very_long_line(written, throw):
    assert faces(written("".join(throw.format(*each) for each in TWELVE * 4000))) == TWELVE * 4000


def test_numbers_that_only_happen_to_add_up_in_threes(written):
    assert list(map(sum, faces(written("3 4 7 2 6 8")))) == [3, 4, 7, 2, 6, 8]
    assert faces(written("3-1, 4-2, 2-4")) == [(3, 1), (4, 2), (2, 4)]


DOUBTFUL = {
    "labelled-lines.txt": None,
    "totals-column-per-shooter.csv": "each shooter has a column",
    "totals-row-numbers.csv": None,
    "totals-row-per-shooter.csv": "several rolls by one shooter",
    "totals-throw-in-title.txt": "could be a roll",
    "turned-into-dates.csv": "Spreadsheets often turn a roll like 5-4",
}


@pytest.mark.parametrize("path", sorted((DATA / "dice" / "doubtful").iterdir()), ids=lambda path: path.name)
def test_a_doubtful_sample_is_read_right_or_refused_with_its_cause(path):
    if DOUBTFUL[path.name]:
        with pytest.raises(UnusableFile, match=DOUBTFUL[path.name]):
            faces(path)
    else:
        assert list(map(sum, faces(path))) == list(map(sum, TWELVE))


def test_a_log_whose_times_run_backwards_is_played_from_its_end(written):
    assert faces(written("at,dice\n1:02 pm,6-1\n12:58 pm,2-2\n11:59 am,3-4")) == [(3, 4), (2, 2), (6, 1)]


@pytest.mark.parametrize("text", ["roll,die1,die2\n2,6,1\n1,3,4", "2) 6 1\n1) 3 4"])
def test_a_log_that_is_played_from_its_end_is_said_to_be(craps, written, text):
    assert "from the last line up" in read_dice_file(str(written(text))).report
    assert "newest first" in craps("dice", written(text)).out


def test_a_lone_total_with_its_dice_is_one_throw(written):
    assert faces(written("8 (4,4)")) == [(4, 4)]


def test_ten_bad_lines_are_listed_at_once(written):
    with pytest.raises(UnusableFile) as error:
        faces(written("3 4\n3 4\n3 9\n" * 20))
    assert re.findall(r"line (\d+)", str(error.value)) == [str(3 * at) for at in range(1, 11)]


@pytest.mark.parametrize(("columns", "dice"), [("c,Bob", [2, 3]), ("1,2", [3, 1]), ("4", [6, 6])])
def test_the_player_names_the_columns(craps, written, columns, dice):
    path = written("Bob,Al,c,d\n3,1,2,6-6\n4,4,4,1-2")
    assert craps("run", "--json", "--dice", path, "--dice-columns", columns, stdin="roll").lines[0]["dice"] == dice


def test_a_column_that_is_not_there_is_refused_with_those_that_are(craps, written):
    assert '1 "a" or 2 "b"' in craps("dice", written("a,b\n3,4"), "--dice-columns", "z").err


@pytest.mark.parametrize(
    ("text", "encoding", "throws"),
    [("5–4\n4–4\n", "cp1252", [(5, 4), (4, 4)]), ("⚄⚃ ⚃⚃", "utf-8", [(5, 4), (4, 4)])],
)
def test_a_short_file_with_few_clues_to_its_encoding(tmp_path, text, encoding, throws):
    (tmp_path / "dice").write_bytes(text.encode(encoding))
    assert faces(tmp_path / "dice") == throws


def test_craps_dice_says_how_a_log_was_read(craps):
    out = craps("dice", DATA / "dice" / "awkward" / "totals-with-footer.csv").out
    assert all(part in out for part in ('from "total"', "9 8 5 9 2", "line 14: Average, 7", "once every 6 rolls"))


@pytest.mark.parametrize(
    ("extra", "verdict"),
    [("", "nothing unusual"), ("6 6\n" * 30, "very unusual"), ("3 4\n" * 70, "very unusual")],
)
def test_craps_dice_says_whether_the_dice_look_fair(craps, written, extra, verdict):
    every = "".join(f"{throw.first} {throw.second}\n" for throw in THROWS)
    assert verdict in " ".join(craps("dice", written(every * 10 + extra)).out.split())


def test_a_short_csv_with_an_empty_column(written):
    assert list(map(sum, faces(written("shooter,roll,total,notes\n1,1,7,\n1,2,4,")))) == [7, 4]


@pytest.mark.parametrize("rows", [2, 3, 6, 7, 12])
@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("shooter,roll,total", "1,{number},{total}"),
        ("x,y,z", "{first},{second},{total}"),
        ("roll,die1,die2", "{number},{first},{second}"),
        ("shooter,roll,dice", "1,{number},{first}-{second}"),
    ],
)
def test_an_empty_column_anywhere_changes_nothing(written, header, row, place, rows):
    def with_cell(line, cell):
        cells = line.split(",")
        return ",".join([*cells[:place], cell, *cells[place:]])

    throws = TWELVE[:rows]
    lines = [row.format(number=n, first=a, second=b, total=a + b) for n, (a, b) in enumerate(throws, 1)]
    text = "\n".join([with_cell(header, "notes"), *(with_cell(line, "") for line in lines)])
    assert list(map(sum, faces(written(text)))) == list(map(sum, throws))


def verdict_on(throws):
    log = DiceLog(bytes(map(THROWS.index, throws)), True, "by line", (), False)
    return dice_report("log", RecordedDice(log.values, "", log)).renderables[-1]


EASY_WAY = {4: Throw(1, 3), 6: Throw(1, 5), 8: Throw(2, 6), 10: Throw(4, 6)}


@pytest.mark.parametrize(
    "swaps",
    [
        {Throw(total // 2, total // 2): easy for total, easy in EASY_WAY.items()},
        {Throw(1, 6): Throw(3, 4), Throw(6, 1): Throw(4, 3)},
    ],
    ids=["no hardway", "no six-ace"],
)
def test_faces_that_are_wrong_are_found_though_every_total_is_perfect(swaps):
    assert "very unusual" in verdict_on([swaps.get(throw, throw) for throw in THROWS * 100])


@pytest.mark.parametrize("rolls", [108, 1000])
def test_fair_dice_are_called_unusual_in_at_most_one_log_in_twenty(rolls):
    chance = random.Random(1)
    alarms = sum("nothing unusual" not in verdict_on(chance.choices(THROWS, k=rolls)) for _ in range(600))
    assert 6 <= alarms <= 30


def test_the_chance_of_uneven_faces_is_that_of_the_published_table():
    # 72 faces, with 18, 6, 16, 8, 14 and 10 of each, give 9.33; with five degrees of freedom 9.236 is at 10%.
    thrown = Counter({Throw(face, face): count // 2 for face, count in enumerate((18, 6, 16, 8, 14, 10), 1)})
    assert faces_p_value(thrown) == pytest.approx(0.0965, abs=0.0005)
