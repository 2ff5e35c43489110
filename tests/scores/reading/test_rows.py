"""The form of a file: its encoding, separator, header and sheets."""

import datetime
import gzip
import io
import zipfile

import openpyxl
import pytest
import xlwt

from dicebook import DicebookError
from dicebook.scores.rows import read_rows

CLEAN = [398, 1250, 77]
BODY = "Ann,398\nBob,1250\nCy,77\n"
GAMES = [["Who", "Score"], ["Ann", 398], ["Bob", 1250], ["Cy", 77]]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(read, encoding, end):
    text = end.join(["Résultat;Coups", "398;5", "1\xa0250;9", "77;2"])
    assert read(text.encode(encoding), "RÉSULTAT").values.tolist() == CLEAN


def test_one_late_accent(read):
    text = "Who,Score\n" + "Ann,398\n" * 30_000 + "Zoë,77\n"
    assert read(text.encode("cp1252")).players[-1] == "Zoë"


@pytest.mark.parametrize(
    "text",
    [
        "398\n1250\n77",
        "398\n1,250\n77\n",
        "398\n1 250\n77\n",
        '"398"\n"1,250"\n"77"\n',
        "\t398\n  1250\t\n77  \n",
        "398,\n1250,\n77\n",
        "398;\n1,250;\n77;\n",
        "High score\n398\n1,250\n77\n",
        "Game, Score\n1, 398\n2, 1250\n3, 77\n",
        "1,398\n2,1250\n3,77\n",
        "Score,Note\n398\n1250,a good one\n77\n",
        'Who,Score\nAnn,398\n"Lee, Bob", "1,250"\nCy,77\n',
        "Ann;398\nLee, Bob;1.250\nCy;77\n",
        "Ann\t398\nBob; or not\t1,250\nCy\t77\n",
        "sep=;\nWho;Score\nAnn;398\nBob;1,250\nCy;77\n",
        "| Who | Score |\n|:--|--:|\n| Ann | 398 |\n| Bob | 1,250 |\n| Cy | 77 |\n",
        "Score,Moves\n398,5\nScore,Moves\n1250,9\n\n77,2\n",
        "Player,398\nPlayer,1250\nPlayer,77\n",
    ],
)
def test_separators(read, text):
    assert read(text).values.tolist() == CLEAN


@pytest.mark.parametrize(
    "top",
    [
        "",
        "My games\n",
        "My games\n\nWho,Glines\n",
        "My games,\n,\nKid,Glines\n",
        "Scores\nKid,Glines\n",
        "Games, as played by us\nWho,Score\n",
        "# exported on 2 May, 2024\n# 3 games\nKid,Glines\n",
        "Season,2024\nGames,3\nWho,Score\n",
        "Club,Northside\nSeason,2024\n\nKid,Glines\n",
        "Who,Score\n,(points)\n",
        "Kid,Glines\nDi,DNB\n",
        "Player,2024\n",
        "Who,Score,,\n",
    ],
)
def test_what_stands_above_the_scores(read, top):
    assert read(top + BODY).values.tolist() == CLEAN


@pytest.mark.parametrize("separator", ";\t|")
def test_decimal_commas_in_every_row_part_no_cells(read, separator):
    dated = "05.01.2024;5,39\n08.01.2024;5,65\n11.01.2024;5,9\n"
    assert read(dated.replace(";", separator)).values.tolist() == [5.39, 5.65, 5.9]
    paired = "Ann;Bob\n5,39;4,96\n5,65;6,31\n"
    assert read(paired.replace(";", separator)).values.tolist() == [5.39, 4.96, 5.65, 6.31]


def test_a_word_in_the_data_is_no_heading(read):
    assert read("19,yes\n18,no\n21,yes\n17,no\n").values.tolist() == [19, 18, 21, 17]


def test_a_column_with_more_texts_than_it_remembers(save, monkeypatch):
    monkeypatch.setattr("dicebook.scores.rows._MOST_SEEN", 100)
    cells = [(str(n % 700), "late" if n > 900 else "") for n in range(2000)]
    rows = read_rows(save("\n".join(",".join(filter(None, row)) for row in cells[899:] + cells)))
    assert [row for _, row in rows] == cells[899:] + cells


def test_a_first_game_is_no_header(read):
    scores = read("2024-01-01,abandoned\n2024-01-02,398\n2024-01-03,77\n")
    assert (scores.column, [row.line for row in scores.skipped]) == ("", [1])


def test_rows_are_text_with_their_lines(save):
    rows = read_rows(save('Class 7\n\nName,Note\n007,"one\ntwo"\n\n Ann ,1.50\n# left\n'), "name")
    assert rows.header == ("Name", "Note")
    assert list(rows) == [(4, ("007", "one\ntwo")), (7, ("Ann", "1.50"))]
    assert [row.line for row in rows.skipped] == [8]


def test_a_spreadsheets_error_is_a_cell_but_a_fence_is_no_row(save):
    rows = read_rows(save("```\nFace,Count\n#DIV/0!,5\n#N/A,7\n```\n"), "face")
    assert [cells for _, cells in rows] == [("#DIV/0!", "5"), ("#N/A", "7")]


def test_a_list_with_decimal_commas(read, offered):
    assert read("Score\n12,5\n13,25\n").values.tolist() == [12.5, 13.25]
    assert read("12,5\n13\n7,25\n").values.tolist() == [12.5, 13, 7.25]
    assert {("column", "2"), ("decimal", ",")} <= set(offered(read, "12,5\n14,25\n"))
    assert read("12,5\n14,25\n", decimal=",").values.tolist() == [12.5, 14.25]
    assert read("12,5\n14,25\n", 2).values.tolist() == [5, 25]


@pytest.mark.parametrize("name", ["", " Lee, Ann", " 2024", ' "Bob', " Total"])
@pytest.mark.parametrize("suffix", ["", "#", "#moves 12"])
def test_five_or_more(read, name, suffix):
    scores = read("".join(f"{s}{suffix} {1700000000 + 7 * s}{name}\r\n" for s in CLEAN) + "41")
    assert (scores.values.tolist(), set(scores.players)) == (CLEAN, {name.strip()})
    assert str(scores.dates[0]) == "2023-11-14T22:59:46"
    assert [row.line for row in scores.skipped] == [4]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("", "no scores"),
        ("Who,Score\n", "no scores"),
        ("398 1250 77\n", "one game on each line"),
        ("[398, 1250, 77]\n", "one game on each line"),
        ("Ann 398\nBob 1,250\nCy 77\n", "one game on each line"),
        ("Name Score\nAnn 1,250\nBob 3,100\n", "one game on each line"),
        ("Game Score\n1 398\n2 412\n", "one number or two"),
        ("Scores, March\n12,5\n13,25\n", "a title or a header"),
        ("Who,Score\nAnn,398\nBob,1,250\n", "Line 3 has more cells"),
        ('Score,Note\n398,"good\n1250,fine\n', "Line 2 has a quotation mark"),
        ("Score,Moves\n398,5\n\nmoves,score\n2,77\n", "Line 4 .* another table"),
        ("Who,Score\n" + BODY + "\nWho,Age\nAnn,31\n", "Line 6 .* another table"),
        ("Score\n" + "7," * 20_000, "16,384 cells"),
        (b"%PDF-1.7\n398\n", "neither text nor"),
        (gzip.compress(b"398\n", mtime=0), "neither text nor|no scores"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\n398\n", "damaged"),
        (b"PK\x03\x04\n398\n", "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_forms_that_get_a_message_and_never_a_number(read, contents, message):
    with pytest.raises(DicebookError, match=message):
        read(contents)


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_a_sheet_as_people_lay_it_out(read):
    day = datetime.datetime(2024, 5, 2, 19, 30)
    rows = [
        [],
        [None, "My games", 2024],
        [],
        [None, "When", "Seen", "Glines"],
        [None, day, True, 398.0],
        [None, day.date(), False, " 1,250* "],
        [None, day, False, "#DIV/0!"],
        [None, day, True, "77"],
        [None, "Total", None, 1725],
    ]
    scores = read(workbook(Games=rows))
    assert (scores.values.tolist(), scores.dates[0]) == (CLEAN, day)
    assert [row.line for row in scores.skipped] == [7, 9]


def test_a_workbooks_decimals_and_times(read):
    assert read(workbook(Games=[[14.233], [13.966], [12]])).values.tolist() == [14.233, 13.966, 12]
    times = [["Time"], [datetime.time(0, 1, 3, 520_000)], [datetime.timedelta(hours=25)], [9.87]]
    assert read(workbook(Games=times)).values.tolist() == [63.52, 90_000, 9.87]


def test_xls(read):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Games")
    for row, cells in enumerate(GAMES):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(data := io.BytesIO())
    assert read(data.getvalue()).values.tolist() == CLEAN


def test_ods(read):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(f"<table:table-row>{cell.format(n)}</table:table-row>" for n in CLEAN)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Games">{rows}</table:table>')
    assert read(data.getvalue()).values.tolist() == CLEAN


def test_the_only_sheet_that_can_be_meant(read):
    data = workbook(["Old"], Empty=[], About=[["Season", 2024]], Old=GAMES[:2], Games=GAMES)
    assert read(data).values.tolist() == CLEAN
    assert read(data, sheet="old").values.tolist() == [398]


def test_a_sheet_is_never_guessed(read, offered):
    data = workbook(**{"2023": GAMES[:2], "2024": GAMES})
    assert offered(read, data) == [("sheet", "2023"), ("sheet", "2024")]
    assert read(data, sheet=2024).values.tolist() == CLEAN
    with pytest.raises(DicebookError, match="no sheet 'May'"):
        read(data, sheet="May")
    with pytest.raises(DicebookError, match="no sheets"):
        read("398\n", sheet="May")


def test_the_limit_holds_for_the_unpacked_size(save):
    path = save(workbook(Games=[["x" * 30_000 + str(n)] for n in range(40)]))
    assert path.stat().st_size < 10**5
    with pytest.raises(DicebookError, match=r"Unpacked.*1 MB"):
        read_rows(path, limit=10**6)


def test_one_wide_row_cannot_fill_the_memory(save):
    with pytest.raises(DicebookError, match="too wide"):
        read_rows(save("1,2\n" * 2000 + "1," * 9000), limit=10**6)


@pytest.mark.parametrize("rule", ["|:-:|:-:|", "|--:|--:|", "|:--|---|", "|:---:|---|"])
def test_a_markdown_table_may_be_aligned(read, rule):
    assert read(f"|Who|Score|\n{rule}\n|Ann|398|\n|Ann|77|\n").values.tolist() == [398, 77]
    assert read(f"|Ann|Bob|\n{rule}\n|398|350|\n|377|412|\n").values.tolist() == [
        398,
        350,
        377,
        412,
    ]


def test_a_sheet_with_no_numbers_or_without_the_named_column_is_not_meant(read, offered):
    games = [["Name", "Points"], ["Ann", 398], ["Ann", 77]]
    data = workbook(Players=[["Name", "Town"], ["Ann", "Ely"]], Games=games)
    assert read(data).values.tolist() == [398, 77]
    data = workbook(Players=[["Name", "Age"], ["Ann", 31]], Games=games)
    assert offered(read, data) == [("sheet", "Players"), ("sheet", "Games")]
    assert read(data, "Points").values.tolist() == [398, 77]


@pytest.mark.parametrize("games", [[["Score"], ["3-1"], ["2-2"]], [["Winner"], ["Ann"], ["Bob"]]])
def test_a_sheet_headed_as_games_is_not_passed_over_for_other_numbers(read, games):
    data = workbook(Games=games, Fees=[["Month", "Paid"], ["Jan", 20], ["Feb", 25]])
    with pytest.raises(DicebookError, match=r"your_wins|no scores in column 'Score'"):
        read(data)
