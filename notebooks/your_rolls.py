# %% [markdown]
# # Your rolls
#
# You have rolled a real die many times, and written down what fell. Is it biased? In which faces?
# And if nothing shows, how large a bias could so many rolls have missed?

# %% [markdown] tags=["book-only"]
# This page is a worked example. [Run it on your own rolls](#run-it-on-your-own-rolls).

# %% tags=["parameters"]
path: str = ""  # your list of rolls, or table of counts; empty for a simulated example
die: str = ""  # the die that you rolled, such as d20 or 2d6; the example's is d6
column: str = ""  # name or number of the column of faces, or all; empty to find it
counts: str = ""  # name or number of the column of counts, or none; empty to find it
sheet: str = ""  # name of the sheet in a workbook; empty to find it
decimal: str = ""  # the decimal mark, . or , if a count such as 1.250 could be two numbers
level: float = 0.05  # the share of dice with no bias that may be called biased
seed: int = 1  # seed of the simulations

# %% tags=["hide-input"] jupyter={"source_hidden": true}
import re
from collections.abc import Sequence
from math import nan
from pathlib import Path
from textwrap import shorten

import dicebook as db
from dicebook import plots
from dicebook.errors import brief, setting, whole_number
from dicebook.page import number, percent, plural, record, say, show, table, text
from dicebook.scores.asides import without_totals
from dicebook.scores.columns import is_number, numbers
from dicebook.scores.headings import ROLL
from dicebook.scores.questions import Answer
from dicebook.scores.rows import Column, Rows, fold, read_rows

# papermill hands over a plain 2 as a number.
path, die, column, counts, sheet = map(str, (path, die, column, counts, sheet))
seed = whole_number(seed, "seed")
if not 0.001 <= level <= 0.2:
    raise db.DicebookError(f"level must be from 0.001 to 0.2, such as 0.05, not {level}.")
if path and not die:
    raise db.DicebookError(
        "Which die did you roll? The file cannot say, since a face may never have fallen. "
        f"Give it in dice notation, such as {setting('die', 'd6')} or {setting('die', 'd20')}."
    )
if not 2 <= len(db.dice(die or "d6").totals) <= 100:
    raise db.DicebookError(
        f"die must have from 2 to 100 different faces, as d6 and d20 do, not {die!r}."
    )

# %% [markdown]
# ## Count the faces
#
# The order of the rolls does not matter here, only how often each face fell. A face's *expected
# count* is its chance, on a die with no bias, times the number of rolls.

# %%
import numpy as np
from scipy import stats

import dicebook as db

rng = np.random.default_rng(seed)
ideal = db.dice(die or "d6").chances()
faces, chances = np.array(list(ideal)), np.array(list(ideal.values()), float)
suspect = len(faces) - 1 - chances[::-1].argmax()  # the highest of the likeliest faces

if not path:  # the example: 300 rolls of a die on which one face has twice its due weight
    weights = chances * np.where(faces == faces[suspect], 2, 1)
    observed, read = rng.multinomial(300, weights / weights.sum()), {}

# %% tags=["hide-input"] jupyter={"source_hidden": true}
# Your file takes the example's place. It may be a list of rolls or a table of counts.
_FACES = f"{ROLL}|results?|values?|sides?"
_COUNTS = "counts?( of .*)?|frequency|times( rolled)?|tally|observed"
_Entries = list[tuple[int, str, float, float]]  # a line, its text, the face and its count


def read_faces(
    path: str,
    faces: Sequence[int],
    column: str = "",
    counts: str = "",
    sheet: str = "",
    decimal: str = "",
) -> tuple[list[int], dict[str, str]]:
    """The count of each face in a file, and what was read."""
    rows = read_rows(path, f"{_FACES}|{_COUNTS}", sheet=sheet, decimal=decimal)
    if not len(rows):  # In a table on its side, the row of counts may pass for a header.
        rows = read_rows(path, sheet=sheet, decimal=decimal)
    if not len(rows):
        raise db.DicebookError("The file has no rolls. Put one on each line.")
    across = [] if column else _across(rows, faces, decimal)
    rows = rows if across else without_totals(rows)
    for dice in rows.headed("die|dice"):
        if len({fold(cell) for cell in dice.texts if cell and not is_number(cell)}) > 1:
            raise rows.question("The file names several dice. Give each a file of its own.", {})
    if across:
        entries, read_as = across, {"Each column": "a face, above its count"}
    else:
        entries, read_as = _entries(rows, faces, column, counts, decimal)
    is_bare = not (column or counts or rows.headed(_FACES)) and 1 in (len(rows), len(rows.columns))
    if is_bare and not across and len(entries) == len(faces):
        problem = "There is a number for each face. If they are counts, make a table Face,Count."
        raise rows.question(problem, {Answer(column="all"): "if each is one roll"})
    tally = dict.fromkeys(map(float, faces), 0)
    for line, cell, face, count in entries:
        if not cell:
            raise db.DicebookError(f"Line {line:,} has no face. Fill it in, or remove the line.")
        if face not in tally:
            advice = f"Correct it, or give the right die with {setting('die')}."
            if re.fullmatch(r"\d+([ ,]+\d+)+", cell):
                advice = f"If every number is a roll, give {setting('column', 'all')}."
            raise db.DicebookError(f"Line {line:,}: this die has no face {brief(cell)}. {advice}")
        if not (0 <= count <= 1e9 and count == int(count)):
            raise db.DicebookError(f"Line {line:,}: a count must be whole, from 0 to a billion.")
        tally[face] += int(count)
    if not any(tally.values()):
        raise db.DicebookError("The file has no rolls: every count is 0.")
    skipped = shorten("; ".join(f"{s.line} ({s.reason})" for s in rows.skipped), 200) or "none"
    return list(tally.values()), {**read_as, "Lines skipped": skipped}


def _across(rows: Rows, faces: Sequence[int], decimal: str) -> _Entries:
    """A table on its side, with every face above its count. Labels and a total may stand beside."""
    has_header = any(rows.header)
    tops = [(column.heading if has_header else column[0], column) for column in rows.columns]
    tops = [(top, column) for top, column in tops if is_number(top)]
    if len(rows) + has_header != 2 or [top for top, _ in tops] != list(map(str, faces)):
        return []
    line = int(rows.lines[-1])
    below = {top: numbers(column, decimal, rows.form).values[-1] for top, column in tops}
    if {*below.values()} <= {*faces} and not re.fullmatch(_COUNTS, fold(rows.columns[0][-1])):
        raise db.DicebookError(
            f"Line {line:,} could hold counts or rolls. If counts, put the labels Face and Count "
            "in a column to the left. If rolls, put each on a line of its own."
        )
    return [(line, top, int(top), count) for top, count in below.items()]


def _entries(
    rows: Rows, faces: Sequence[int], column: str, counts: str, decimal: str
) -> tuple[_Entries, dict[str, str]]:
    if column == "all" or (not column and len(rows) == 1 and not any(rows.header)):
        words = [(n, word) for n, cells in rows for word in re.findall(r"[^\s,]+", " ".join(cells))]
        known = {str(face): face for face in faces}
        entries = [(line, word, known.get(word, nan), 1.0) for line, word in words]
        return entries, {"Every number": "a roll"}
    rolled, weights = _choose(rows, column, counts)
    values = numbers(rolled, decimal, rows.form).values.tolist()
    times = numbers(weights, decimal, rows.form).values.tolist() if weights else [1] * len(rows)
    entries = list(zip(rows.lines.tolist(), rolled.map(str), values, times, strict=True))
    parts = {rolled: "faces", weights: "counts"} if weights else {rolled: "rolls"}
    return entries, {f"Column {c.name}": parts.get(c, "not used") for c in rows.columns}


def _choose(rows: Rows, column: str, counts: str) -> tuple[Column, Column | None]:
    """The columns of the faces and of their counts: by a parameter, a heading or being alone."""
    weights = [] if counts else rows.headed(_COUNTS)
    if counts not in ("", "none"):
        weights = [rows.find(counts)]
    free = [c for c in rows.columns if c not in weights and any(map(is_number, c.texts))]
    found = [rows.find(column)] if column else [c for c in rows.headed(_FACES) if c in free] or free
    if len(found) != 1:
        meanings = {Answer(column="all"): "if every number in the file is a roll"}
        meanings |= {Answer(column=c.name): "if it has the faces" for c in found[:9]}
        advice = "" if found else " If these are counts, make a table Face,Count."
        raise rows.question(f"Which column has the faces that fell?{advice}", meanings)
    # A table lists each face once and a list repeats them. If the headings say otherwise, ask.
    weights = [c for c in weights if c not in found]
    others = weights or [c for c in rows.columns if c not in found]
    is_table = len(set(found[0].map(str))) == len(rows)
    if others and not counts and len(weights) != (1 if is_table else 0):
        meanings = {Answer(counts=c.name): "if it has each face's count" for c in others[:9]}
        meanings[Answer(counts="none")] = "if each line is one roll"
        raise rows.question(f"Column {found[0].name} has the faces. Are there counts?", meanings)
    return found[0], weights[0] if weights else None


if path:
    observed, read = read_faces(path, list(ideal), column, counts, sheet, decimal)

# %%
observed = np.array(observed)
rolls = int(observed.sum())
expected = rolls * chances

# %% [markdown]
# ## Is the misfit more than luck?
#
# The counts seldom match exactly. Pearson's *chi-squared statistic* adds up the misfit of all the
# faces, each against the size of its expected count:
#
# $$\chi^2 = \sum \frac{(\text{count} - \text{expected})^2}{\text{expected}}.$$
#
# Ten tosses of a coin that give 7 heads and 3 tails have $\chi^2 = 4/5 + 4/5 = 1.6$.
#
# The *p-value* is the chance that a die with no bias gives a misfit as large as yours. To find it,
# simulate many such dice, each rolled as often as yours, and count. Your own die is counted among
# them, which keeps the test valid for any number of rolls. It also means that 99,999 simulated dice
# can give no p-value below 1 in 100,000.
#
# With many rolls, the simulated misfits come close to the *chi-squared curve*. That is the test of
# the textbooks, and anyone can check its p-value in a spreadsheet. So the verdict uses the curve
# when there are at least 200 rolls and every face is expected at least 10 times. With fewer, the
# curve can mislead, and the verdict uses the simulation. The figure shows both.


# %%
def misfit(tallies: np.ndarray) -> np.ndarray:
    return ((tallies - expected) ** 2 / expected).sum(axis=-1)


by_luck = np.sort(misfit(rng.multinomial(rolls, chances, size=99_999)))
curve = stats.chi2(len(faces) - 1)
many = rolls >= 200 and expected.min() >= 10


def simulated_p(misfits: np.ndarray) -> np.ndarray:
    smaller = np.searchsorted(by_luck, misfits * (1 - 1e-9))  # rounding must not break a tie
    return 1 - smaller / (len(by_luck) + 1)


p_of = curve.sf if many else simulated_p
chi_squared = misfit(observed)
p_value = p_of(chi_squared)
verdict = "biased" if p_value <= level else "no sign of bias"


# %% tags=["hide-input"] jupyter={"source_hidden": true}
def p_text(p: float) -> str:
    """Three digits, or as many more as show on which side of the level it lies."""
    if p < 1e-300:
        return "below 1e-300"
    return number(p, 6 if number(p, 3) == number(level, 3) else 3)


title = f"Luck alone reaches your misfit in {percent(max(p_value, 1e-9))} of dice"
fig, ax = plots.figure(title, x="Misfit, χ²", y="Dice that reach it")
# The axis stops short of a huge misfit, which would squeeze all the others into a line.
usual = max(by_luck[-100], curve.isf(0.001))
end = 1.1 * np.clip(chi_squared, usual, 3 * usual)
along = np.linspace(0, end, 400)
ax.fill_between(along, simulated_p(along), color=plots.SAMPLE, label="Simulated dice")
ax.plot(along, curve.sf(along), color=plots.MODEL, label="Chi-squared curve")
yours = f"Yours: {number(chi_squared, 4)}{'' if chi_squared < end else ', off to the right'}"
ax.axvline(min(chi_squared, end), ymax=0.65, color=plots.EXACT, linestyle="--", label=yours)
ax.set(xlim=(0, 1.01 * end), ylim=(0, 1.03))
ax.legend(loc="upper right", fontsize=11, framealpha=1, edgecolor="white")
plots.percent_axis(ax.yaxis)
plots.mark_simulated(fig, f"{len(by_luck):,} dice with no bias, {plural(rolls, 'roll')} each")
show(fig, alt=f"The share of simulated dice that reach each misfit, and its curve. {title}.")
as_large = round(simulated_p(chi_squared) * (len(by_luck) + 1)) - 1
say(f"""
    Your misfit is {number(chi_squared, 4)}, and {as_large:,} of the {len(by_luck):,} simulated dice
    reached it. Counting yours, that is a p-value of {p_text(simulated_p(chi_squared))}. The curve
    gives {p_text(curve.sf(chi_squared))}. The verdict uses the {"curve" if many else "simulation"}.
    """)

# %% [markdown]
# ## Which faces?
#
# Each face's share of the rolls estimates its true chance. The *Clopper–Pearson interval* holds the
# chances that the count does not rule out. Among many faces, one is likely to stray by luck, so we
# share the level of the test among them, which is *Bonferroni's correction*. A face stands out if
# its interval misses the chance that it should have.

# %%
tests = [stats.binomtest(count, rolls) for count in observed]
low, high = np.array([test.proportion_ci(1 - level / len(faces)) for test in tests]).T
too_often, too_seldom = faces[low > chances], faces[high < chances]


# %% tags=["hide-input"] jupyter={"source_hidden": true}
def falling(which: np.ndarray, how: str) -> str:
    *others, last = map(str, which)
    if len(others) > 7:
        return f"{len(which)} faces fell {how}"
    if others:
        return f"Faces {', '.join(others)} and {last} fell {how}"
    return f"Face {last} fell {how}"


decimals = max(len(str(rolls)) // 2 - 1, 1)  # errors shrink as the root of the number of rolls
culprits = {
    falling(which, how): np.isin(faces, which)
    for which, how in [(too_often, "too often"), (too_seldom, "too seldom")]
    if len(which)
}
title = ". ".join(culprits) or "No single face stands out"
fig, ax = plots.figure(title, x="Face", y="Chance")
places, thick = np.arange(len(faces)), min(220 / len(faces), 18)
ax.vlines(places, low, high, color=plots.SAMPLE, linewidth=thick, label="Not ruled out")
ax.plot(places, observed / rolls, "o", color=plots.BLUE, ms=min(thick, 6), label="Share of rolls")
edges = np.arange(len(faces) + 1) - 0.5
ax.stairs(chances, edges, baseline=None, color=plots.EXACT, zorder=3, label="No bias")
every = -(-len(faces) // 12)
ax.set_xticks(places[every - 1 :: every], faces[every - 1 :: every])
ax.set_ylim(0, 1.25 * max(high.max(), chances.max()))
ax.legend(loc="upper left", ncols=3, fontsize=11, frameon=False, columnspacing=1, handlelength=1.2)
plots.percent_axis(ax.yaxis)
if not path:
    plots.mark_simulated(fig, f"{rolls} rolls of a loaded die")
show(fig, alt=f"Each face's share of the rolls with its interval, against its due chance. {title}.")
table(
    [
        {
            "Face": face,
            "Count": count,
            "Expected": number(due, 3),
            "Its chance": f"{percent(least, decimals)} to {percent(most, decimals)}",
        }
        for face, count, due, least, most in zip(faces, observed, expected, low, high, strict=True)
    ],
    f"All the intervals hold together at least {number(100 * (1 - level))}% of the time",
)

# %% [markdown]
# ## What could these rolls have missed?
#
# A test that finds nothing may only have been too small. Its *power* is its chance of finding a
# bias that is there. To measure it, give one face another chance, let the other faces share the
# rest, and put many such dice through the same test. Then look for the bias that is found four
# times in five. A smaller one could well be missed.

# %%
from scipy.optimize import bisect


def power(chance: float) -> float:
    loaded = chances * (1 - chance) / (1 - chances[suspect])
    loaded[suspect] = chance
    tallies = np.random.default_rng(seed).multinomial(rolls, loaded, size=4000)
    return np.mean(p_of(misfit(tallies)) <= level)


def least_found(extreme: float) -> float | None:
    """The chance nearest the face's own, on the way to `extreme`, that has a power of 80%."""
    if power(extreme) < 0.8:
        return None
    return bisect(lambda p: power(p) - 0.8, chances[suspect], extreme, xtol=0.001 / rolls**0.5)


found_below, found_above = least_found(0), least_found(1)

# %% tags=["hide-input"] jupyter={"source_hidden": true}
due = chances[suspect]
lowest, highest = found_below or 0, found_above or 1
span = f"{percent(lowest, decimals)} to {percent(highest, decimals)}"
title = f"A chance from {span} could well be missed"
fig, ax = plots.figure(title, x=f"True chance of face {faces[suspect]}", y="Power of the test")
reach = 1.5 * (highest - due)
tried = np.linspace(max(due - reach, 0), min(due + reach, 1), 41)
ax.axvspan(lowest, highest, color="#eeeeee")
ax.plot(tried, [power(chance) for chance in tried], color=plots.BLUE)
ax.axhline(0.8, color=plots.GREY, linestyle="--", linewidth=1)
plots.label(ax, due, 0.8, "Four times in five", plots.GREY, offset=(0, 5))
ax.axvline(due, ymax=0.7, color=plots.EXACT, linewidth=1)
plots.label(ax, due, 0.6, "No bias")
ax.set_ylim(0, 1.03)
ax.locator_params(axis="x", nbins=5)
plots.percent_axis(ax.xaxis)
plots.percent_axis(ax.yaxis)
plots.mark_simulated(fig, f"4,000 dice at each point, {plural(rolls, 'roll')} each")
show(fig, alt=f"The power of the test, which rises as one face strays from its chance. {title}.")

# %% [markdown]
# The test assumes that you chose the number of rolls beforehand, and wrote down every one. If you
# test again and again as you roll, and stop when the verdict pleases you, you will call far more
# dice biased than the level allows. The
# [chapter on testing a die](fair_die.ipynb#stopping-when-it-looks-good) shows by how much. The
# book's [playground](../book/playground.md#your-rolls) has a *sequential test*, which you may watch
# as you roll. It pays for that with more rolls, so its verdict can differ from this one.

# %% tags=["answer", "remove-input"] jupyter={"source_hidden": true}
name = die or "d6"
your_die = text(name) if path else f"simulated {text(name)}"
standing_out = " ".join(
    f"{words}: {plural(int(observed[which].sum()), 'time')} in {rolls:,}, against "
    f"{number(expected[which].sum(), 3)} expected."
    for words, which in culprits.items()
)
if verdict == "biased":
    headline = f"**This {your_die} looks biased.** {standing_out or 'No single face stands out.'}"
else:
    headline = f"**There is no sign of bias in this {your_die}.**"
    if culprits:
        headline += f" Face by face there is a hint, to try on fresh rolls. {standing_out}"
if many:
    method = """the chi-squared curve, because there are at least 200 rolls and every face is
    expected at least 10 times. The curve is an approximation, and a rough one for tiny p-values"""
else:
    method = f"""{len(by_luck):,} simulated dice, because these rolls are too few for the
    chi-squared curve. That needs at least 200 rolls, and every face expected at least 10 times"""
say(f"""
    {headline}

    The p-value is {p_text(p_value)}{"" if many or as_large else " or less"}. That is the chance
    that a die with no bias strays as far from the expected counts in {plural(rolls, "roll")}. A
    p-value of {number(level)} or less counts as bias. This one comes from {method}.

    A test of {plural(rolls, "roll")} could well miss a bias that gives one face, such as
    {faces[suspect]}, any chance from {span} in place of {percent(due, decimals)}. Such a bias goes
    unseen at least one time in five.
    """)

# %% tags=["answer", "remove-input"] jupyter={"source_hidden": true}
source = Path(path).name if path else f"simulated, with face {faces[suspect]} at double weight"
facts = {"Rolls": f"{rolls:,}", "From": source, "Die": f"{name}: {db.dice(name).reading}", **read}
table([{"What was read": what, "": value} for what, value in facts.items()])

# %% tags=["remove-cell"] jupyter={"source_hidden": true}
record(
    subject=Path(path).name if path else f"a simulated {name}",
    rolls=rolls,
    p_value=p_value,
    verdict=verdict,
    chi_squared=chi_squared,
    simulated=not many,
    counts=dict(zip(faces, observed, strict=True)),
    too_often=too_often,
    too_seldom=too_seldom,
    could_miss=[lowest, highest],
)

# %% [markdown] tags=["book-only"]
# ## Run it on your own rolls
#
# Decide how many rolls to make, and put each on a line of a text file or a spreadsheet. Or make a
# table with the headings `Face` and `Count`. With the package installed:
#
# ```
# dicebook run your_rolls -p path rolls.csv -p die d20 -o report.html
# ```
#
# The die may be any roll in the [notation](../book/manual/notation.md) with up to 100 totals, such
# as `2d6`, or `d{0,1,2,3,4,5,6,7,8,9}` for a d10 that shows 0. A face that it does not have is an
# error, with its line.
#
# The column of faces is the only one with numbers, or is headed Roll, Throw, Face, Side, Result,
# Value, Die or d20. The column of counts is headed Count, Count of anything, Frequency, Times,
# Tally or Observed. You can name them with `-p column` and `-p counts`, or give `-p column all` if
# every number is a roll. A table may also lie on its side, with each face above its count. If the
# file could mean two things, the report stops and shows what to say for each. Add `-p level 0.01`
# for a stricter test.
#
# ## Exercises
#
# **1.** Take this run's `die` and counts. Suppose that four times as many rolls gave every face
# just the same share. What would the misfit be, and its p-value by the curve?

# %% tags=["book-only", "hide-cell"] jupyter={"source_hidden": true, "outputs_hidden": true}
fourfold = stats.chisquare(4 * observed, 4 * expected)
say(f"""
    Each squared difference grows 16 times and each expected count 4 times, so the misfit grows 4
    times, to {number(fourfold.statistic, 4)}. Its p-value is {p_text(fourfold.pvalue)}.
    """)

# %% [markdown] tags=["book-only"]
# **2.** You test a bag of 30 dice, none of them biased, at this run's `level`. What is the chance
# that you call at least one biased? What level for each die would hold that chance to `level`?

# %% tags=["book-only", "hide-cell"] jupyter={"source_hidden": true, "outputs_hidden": true}
some_alarm = 1 - (1 - level) ** 30
say(f"""
    All 30 pass with a chance of $(1 - {number(level)})^{{30}}$, which leaves {percent(some_alarm)}.
    Bonferroni's correction tests each die at a thirtieth of the level, {number(level / 30, 3)}.
    """)

# %% [markdown] tags=["book-only"]
# **3.** A player cares most about the mean. From this run's counts and `level`, give an interval
# for the true mean of the die. Does it hold the mean that the `die` should have?

# %% tags=["book-only", "hide-cell"] jupyter={"source_hidden": true, "outputs_hidden": true}
mean = observed @ faces / rolls
error = np.sqrt(observed @ (faces - mean) ** 2) / rolls
margin, due_mean = stats.norm.isf(level / 2) * error, chances @ faces
say(f"""
    The rolls average {number(mean, 4)}. By the normal approximation, the true mean is from
    {number(mean - margin, 4)} to {number(mean + margin, 4)}, which
    {"holds" if abs(mean - due_mean) <= margin else "misses"} the {number(due_mean, 4)} that it
    should be.
    """)
