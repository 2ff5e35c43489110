"""A clean list of scores, dressed as people and programs would save it, reads back the same."""

import csv
import io
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import dicebook as db

GAMES = st.lists(
    st.tuples(
        st.integers(0, 3000) | st.integers(10**6, 5 * 10**6), st.sampled_from(["", "", "*", "+"])
    ),
    max_size=12,
)
NAMES = st.sampled_from(["Ann", "Zoë", "Lee, Bob", 'Al "Big" Ng', "R2 D2", "a;b", "two\nlines"])
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def read(data, column=None, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scores")
        path.write_bytes(data)
        return db.read_scores(path, column, **options)


@settings(max_examples=100)
@given(GAMES, st.data())
def test_dressed_scores_read_back(games, data):
    def pick(*options):
        return data.draw(st.sampled_from(options))

    # 398 shows that the scores are whole, and a last -7 is no sum and no mean of the others.
    games = [(398, ""), (412, ""), *games, (-7, "")]
    thousands, pad = pick("", ",", ".", " ", "\xa0", "'"), pick("", " ")
    heading = pick("Score", "POINTS", "Glines")
    others = data.draw(st.sets(st.sampled_from(["Who", "Date", "No."])))
    columns = data.draw(st.permutations([heading, *sorted(others)]))
    separator = pick(",", ";", "\t", "|")
    text = io.StringIO()
    quoting = pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting)

    def write(cells):
        line = text.getvalue().count("\n") + 1
        writer.writerow([cells.get(name, "") for name in columns])
        return line

    def write_game(number, score):
        cells = {"Who": data.draw(NAMES), "Date": f"2024-05-{number:02}", "No.": number}
        return write({**cells, heading: f"{pad}{score}{pad}"})

    has_header = pick(True, False)
    skipped = []
    if has_header:
        title = pick("", "My games\n", "Games, May 2024\n\n", "# saved on 2 May, 2024\n")
        text.write(title)
        line = write({name: pad + name for name in columns})
        # Below a title, a lone word on no list could as well be a first game's mark.
        if title[:1].isalpha() and columns == ["Glines"]:
            skipped.append(line)
    for number, (score, mark) in enumerate(games, 1):
        if has_header and pick(False, False, False, True):
            skipped.append(write_game(number, pick("n/a", "DNB", "-", "nan")))
        write_game(number, f"{score:,}".replace(",", thousands) + mark)
        text.write(pick("", "", "", "\n"))
    if others and (has_header or min(others) != "No.") and pick(False, True):
        skipped.append(write({min(others): "Total", heading: sum(score for score, _ in games)}))
    saved = text.getvalue().replace("\n", pick("\n", "\r\n", "\r")).encode(pick(*ENCODINGS))

    by_place = columns.index(heading) + 1
    column = pick(None, by_place, heading.swapcase() if has_header else None)
    # Without a header, so few words may not show that they are names.
    names = columns.index("Who") + 1 if "Who" in columns and not has_header else None
    scores = read(saved, column, names=names)
    assert scores.values.tolist() == [score for score, _ in games]
    assert scores.unfinished.tolist() == [bool(mark) for _, mark in games]
    assert [row.line for row in scores.skipped] == skipped


PIECES = [*'0123,.;"\n\n\n\t #*-|e', "398", "1,250", "Score", "Total", "Max", "2024", "\0", "\xa0"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from([None, 1, 2, "score"]))
def test_any_text_gives_scores_or_a_message(pieces, column):
    try:
        scores = read("".join(pieces).encode(), column)
    except db.DicebookError:
        return
    assert 0 < len(scores.values) == len(scores.unfinished)
    lines = [row.line for row in scores.skipped]
    assert lines == sorted(lines)
    assert all(1 <= line <= pieces.count("\n") + 1 for line in lines)
