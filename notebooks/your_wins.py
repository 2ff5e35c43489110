# %% [markdown]
# # Your wins
#
# Is the one who wins most the better player, or only the luckier?

# %% [markdown] tags=["book-only"]
# This page is a worked example on simulated games.
# [Run it on your own wins](#run-it-on-your-own-wins).

# %% tags=["parameters"]
path: str = ""  # your file of results; empty for a simulated example
column: str = ""  # name or number of the column of winners or results; empty to find it
players: str = ""  # who played: their columns or their names, parted by commas; empty to find them
sheet: str = ""  # name of the sheet in a workbook; empty to find it
confidence: float = 0.95  # confidence of the intervals and of the verdict
example_games: int = 80  # games in the simulated example
seed: int = 1  # seed of the example and of the exercises

# %% tags=["hide-input"] jupyter={"source_hidden": true}
from dicebook import plots
from dicebook.errors import DicebookError, whole_number
from dicebook.page import number, percent, plural, record, say, show, table, text

seed = whole_number(seed, "seed")
example_games = whole_number(example_games, "example_games", least=1, most=10**6)
if not 0.5 <= confidence <= 0.9999:
    raise DicebookError(f"confidence must be from 0.5 to 0.9999, not {confidence}.")
SHOWN = 12  # players in a table or a figure; every player counts in the verdict

# %% [markdown]
# ## Seven of ten
#
# Say that Eve has beaten Tim in seven games of ten. If they are equal, each game is the
# toss of a coin. Of the $2^{10} = 1024$ ways in which ten games can go, $120 + 45 + 10 + 1 = 176$
# give Eve seven or more, and as many do so for Tim. The chance of so uneven a score between equals
# is the *p-value*, and this is the *sign test*.

# %%
import numpy as np
import pandas as pd
from scipy import signal, stats

alpha = 1 - confidence  # how often we are willing to mistake luck for skill
print(f"By counting: {2 * 176 / 1024:.3f}. By SciPy: {stats.binomtest(7, 10).pvalue:.3f}.")

# %% [markdown]
# So seven of ten settles nothing: equals do that one time in three. A real record has draws, more
# than two players, and evenings that somebody missed. We take those in turn.
#
# ## Who played, and who won

# %% [markdown] tags=["book-only"]
# With no file of your own, we simulate four players of a game for points, in which the highest
# score wins. Ann takes a risk that pays off half the time, and the others play safe.

# %%
from pathlib import Path
from tempfile import TemporaryDirectory

from dicebook.scores.asides import without_totals
from dicebook.scores.rows import read_rows
from dicebook.scores.wins import KNOWN, NAMED, SHARED, has_outcomes, win_columns

with TemporaryDirectory() as folder:
    if not path:
        rng = np.random.default_rng(seed)
        scores = rng.normal([45, 53, 50, 49], 5, (example_games, 4))
        scores[:, 0] += rng.choice([-20, 20], example_games)
        example = pd.DataFrame(scores, columns=["Ann", "Bob", "Cy", "Di"])
        example = example.round().assign(Winner=example.idxmax(axis=1))
        example.to_csv(Path(folder, "example.csv"), index=False)
    rows = without_totals(read_rows(path or Path(folder, "example.csv"), KNOWN, sheet=sheet))

# %% [markdown]
# People write results in many ways. We turn each into one *tidy* table, with a row for each player
# in each game. A *seat* is a place at the table: a column of names such as White, a column of one
# player's points or results, or just a name.

# %%
import re

from dicebook.errors import DicebookError, brief
from dicebook.scores import columns, headings, roles
from dicebook.scores.questions import Answer
from dicebook.scores.rows import Column, fold

if not len(rows):
    raise DicebookError("There are no games in the file.")
result, seats = win_columns(rows, column, players)
if len(seats) * len(rows) > 5_000_000:
    raise DicebookError("The games times the players in each come to over 5,000,000.")


def is_own(seat: Column | str) -> bool:
    """Whether a seat is one player's column, under their name."""
    if isinstance(seat, str) or (result and seat.is_headed(NAMED)):
        return False
    return not result or columns.mostly(seat, columns.is_number)


def sitters(seat: Column | str) -> np.ndarray:
    """Who sat in a seat in each game, or "" for nobody."""
    if isinstance(seat, str):
        return np.full(len(rows), seat, object)
    absent = seat.map(columns.is_missing, bool)
    return np.where(absent, "", roles.owner(seat) if is_own(seat) else seat.map(str))


spellings = {}
names = np.column_stack([sitters(seat) for seat in seats] or [np.full(len(rows), "")])
names = pd.DataFrame(names).map(lambda name: spellings.setdefault(fold(name), name)).to_numpy()

# %% [markdown]
# A win is worth 1 and a loss 0. Those who draw share the 1 between them.


# %%
def by_winner(winner: str, sitting: np.ndarray) -> list[float]:
    """What one game gave each seat, from the name of its winner, or of several who shared it."""
    seated = [fold(name) for name in sitting]
    if re.fullmatch(headings.DRAW, fold(winner)):
        return [float(bool(name)) for name in seated]
    if fold(winner) not in seated:  # White, say, or Ann & Bob
        titles = [fold(getattr(seat, "heading", "")) for seat in seats]
        seated = titles if fold(winner) in titles else seated
    tops = {fold(winner)} & set(seated) or set(re.split(SHARED, fold(winner)))
    return [float(name in tops) if tops <= set(seated) - {""} else np.nan for name in seated]


if not result:
    worth = np.column_stack([seat.map(columns.outcome, float) for seat in seats])
elif has_outcomes(result):
    first = result.map(columns.outcome, float)
    worth = np.column_stack([first, 1 - first] + [first * np.nan] * (len(seats) - 2))
else:
    worth = np.array([by_winner(*game) for game in zip(result.map(str), names, strict=True)])

# %% [markdown]
# A row with no result is a game that was not played. Any other row that makes no sense stops the
# report, since to drop it might favour somebody.

# %%
seated = names != ""
unplayed = result.map(columns.is_missing, bool) if result else ~seated.any(axis=1)
worth = np.where(seated, worth, 0)
top = worth.max(axis=1, keepdims=True)
tops = (worth == top).sum(axis=1)
sensible = (top[:, 0] > 0) & ((worth == 0) | (worth == top)).all(axis=1)
if not result:  # a 1 stands alone, and a half does not
    sensible &= (top[:, 0] == 1) == (tops == 1)
sensible &= [len(set(row) - {""}) == sum(map(bool, row)) > 1 for row in names.tolist()]
if unplayed.all() or not (sensible | unplayed).all():
    line = rows.lines[np.argmin(sensible | unplayed)]
    raise rows.question(
        f"Line {line:,} does not give a winner or a draw among two or more players. "
        "An empty cell is an absence, not a loss. "
        f"We took those to be {brief([getattr(seat, 'name', seat) for seat in seats])}.",
        {Answer(players="Ann,Bob"): "with your players' columns or names, if that is wrong"},
    )

game, place = np.nonzero(seated & ~unplayed[:, None])
games = pd.DataFrame(
    {"game": game, "player": names[game, place], "top": (worth == top)[game, place]}
)
games["share"] = games.top / tops[game]  # 1 for a win, 1/2 for a draw of two, 0 for a loss
games["fair"] = 1 / seated.sum(axis=1)[game]  # what luck alone would give
games["chance"] = tops[game] / seated.sum(axis=1)[game]  # that of coming top, by luck alone
print(games.head(4).round(2).to_string(index=False))

# %% [markdown]
# If one player is in every game, against rivals who never meet each other, the file is that
# player's own record. It cannot rank the rivals, so the verdict takes them as one side.

# %%
played, total = games.player.value_counts(), games.game.nunique()
is_own_record = len(games) == 2 * total and len(played) > 2 and played.iloc[0] == total
sides = games
if is_own_record:
    sides = games.assign(player=games.player.where(games.player == played.index[0], "The rest"))

# %% [markdown]
# ## Each player's share
#
# A player's *share* is their wins, with their part of each draw, over their games. Its interval is
# Clopper and Pearson's: the true shares from which such a record would be no surprise. It is a
# little too wide where there are draws.
#
# Is a share more than luck? Among equals, whoever came top in a game might as well have been
# drawn from a hat. So the number of times that one player comes top is a sum of binomial counts,
# one for each size of table. A game in which everybody drew tells nothing.


# %%
def luck(own: pd.DataFrame) -> float:
    """The chance that luck alone puts a player on top in as many of their games."""
    law = np.ones(1)
    for chance, count in own.chance.value_counts().items():
        law = signal.convolve(law, stats.binom.pmf(np.arange(count + 1), count, chance))
    return float(np.clip(law[own.top.sum() :].sum(), 0, 1))


def shares(games: pd.DataFrame) -> pd.DataFrame:
    """Each player's games, wins and share, with its interval."""
    found = games.assign(won=games.share == 1).groupby("player", sort=False)
    found = found.agg(
        games=("game", "size"), won=("won", "sum"), share=("share", "mean"), fair=("fair", "mean")
    )
    gained, lost = found.games * found.share, found.games * (1 - found.share)
    found["low"] = np.nan_to_num(stats.beta.ppf(alpha / 2, gained, lost + 1), nan=0)
    found["high"] = np.nan_to_num(stats.beta.isf(alpha / 2, gained + 1, lost), nan=1)
    return found


# %% [markdown]
# One trap remains. We look at the leader *because* they lead, and among many equals somebody is
# bound to be lucky. *Bonferroni's correction* multiplies each chance by the number of players.
# With two players, that gives the sign test again.


# %%
def standings(games: pd.DataFrame) -> pd.DataFrame:
    """The shares and their p-values, with the player who is furthest beyond luck first."""
    found = shares(games)
    found["luck"] = pd.Series({name: luck(own) for name, own in games.groupby("player")})
    found["p"] = np.minimum(found.luck * len(found), 1)
    found["edge"] = (found.share - found.fair) * found.games
    return found.round(12).sort_values(["luck", "edge"], ascending=[True, False], kind="stable")


ranking = standings(sides)
leader = ranking.index[0]

# %% tags=["remove-input"] jupyter={"source_hidden": true}
shown = ranking.head(SHOWN)
beyond = list(ranking.index[ranking.p <= alpha])
title = f"More wins than luck explains: {leader}" if beyond else "Luck could explain every share"
fig, ax = plots.figure(plots.literal(title), x="Share of the wins", height=1.9 + 0.35 * len(shown))
places = np.arange(len(shown))
ax.hlines(places, shown.low, shown.high, color=plots.SAMPLE, linewidth=5, label="interval")
ax.plot(shown.share, places, "o", color=plots.BLUE, label="share")
ax.plot(shown.fair, places, "|", color=plots.EXACT, markersize=18, label="among equals")
ax.set_yticks(places, [plots.literal(name[:20]) for name in shown.index])
ax.set(xlim=(0, 1), ylim=(len(shown) - 0.5, -0.5))
ax.legend(ncols=3, loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False, fontsize=11)
plots.percent_axis(ax.xaxis)
if not path:
    plots.mark_simulated(fig, plural(total, "game"))
show(fig, alt=f"Each player's share of the wins with its interval, beside an equal's. {title}.")

# %% [markdown]
# ## Who beats whom
#
# To win more than your share is not yet to be the best: two strong players both do so against a
# weak third. We call the leader *better* only if they also pass the sign test against each rival,
# in the games that the two played together and just one of them topped.


# %%
def head_to_head(games: pd.DataFrame, name: str) -> pd.DataFrame:
    """For each rival: the games together, and those in which just one of the two came top."""
    mine = games[games.player == name].set_index("game").top
    met = games[(games.player != name) & games.game.isin(mine.index)]
    top = met.game.map(mine).astype(bool)
    found = pd.DataFrame({"together": 1, "ahead": top & ~met.top, "behind": ~top & met.top})
    rivals = games.player[games.player != name].unique()
    found = found.groupby(met.player).sum().reindex(rivals, fill_value=0)
    tail = stats.binom.sf(found.ahead - 1, found.ahead + found.behind, 0.5)
    return found.assign(p=np.minimum(2 * tail, 1))


def best_player(games: pd.DataFrame) -> str | None:
    """The leader, if they are beyond luck and clearly ahead of every rival; otherwise None."""
    found = standings(games)
    name = found.index[0]
    return name if max(found.p[name], head_to_head(games, name).p.max()) <= alpha else None


better = best_player(sides)
rivals = head_to_head(sides, leader)

# %% tags=["remove-input"] jupyter={"source_hidden": true}
whose = played.index[0] if is_own_record else leader
meetings = head_to_head(games, whose).sort_values("together", ascending=False, kind="stable")
table(
    [
        {"Against": name, "Ahead": row.ahead, "Behind": row.behind}
        | {"p-value": number(row.p, 2) if row.ahead > row.behind else "no lead"}
        for name, row in meetings.head(SHOWN).iterrows()
    ],
    f"{whose} against each rival"
    + (f": {SHOWN} of {len(meetings):,}" if len(meetings) > SHOWN else ""),
)
# Where everybody plays every game, this table would only repeat each player's wins.
if not is_own_record and played.min() < total:
    few = list(ranking.index[:6])
    among = games[games.player.isin(few)]
    ahead = {name: head_to_head(among, name).ahead for name in few}
    table(
        [{"": name} | {rival: ahead[name].get(rival, "–") for rival in few} for name in few],
        "Games in which the row's player came top and the column's did not",
    )

# %% [markdown]
# ## How many more games?
#
# Suppose that the lead is real, and about as large as it looks. With $w$ games ahead and $l$
# behind, Laplace's *rule of succession* puts the leader's chance at $(w + 1)/(w + l + 2)$, so that
# 2–0 is not taken for certainty. We look for the number of further games after which the whole
# record would pass the sign test four times in five. That chance is the test's *power*.


# %%
def games_to_settle(ahead: int, behind: int, together: int, level: float) -> float:
    """Further games together that would most likely show a lead, or infinity if there is none."""
    if ahead <= behind:
        return np.inf
    decided = ahead + behind
    more = np.unique(np.geomspace(1, 1e9, 2000).round())
    needed = stats.binom.isf(level / 2, decided + more, 0.5) + 1 - ahead
    power = stats.binom.sf(needed - 1, more, (ahead + 1) / (decided + 2))
    return np.ceil(np.min(more[power >= 0.8], initial=np.inf) * together / decided)


print(f"Eve's 7–3 would need about {games_to_settle(7, 3, 10, 0.05):.0f} more games")
closest = rivals.p.idxmax()
further = games_to_settle(*rivals.loc[closest, ["ahead", "behind", "together"]], alpha)

# %% [markdown]
# Below, each line adds up a player's wins beyond an equal's share. Skill makes a line
# climb in step with the number of games. Luck makes it wander, by about the square root of that
# number, so a small edge takes long to show.

# %% tags=["remove-input"] jupyter={"source_hidden": true}
fig, ax = plots.figure(
    plots.literal(f"Furthest beyond an equal's share: {ranking.edge.head(4).idxmax()}"),
    x="Games, in the order of the file",
    y="Wins beyond an equal's share",
)
for name, colour in zip(ranking.index[:4], plots.PLAYERS, strict=False):
    own = sides[sides.player == name]
    gain = (own.share - own.fair).cumsum()
    ax.plot(own.game + 1, gain, color=colour, label=plots.literal(f" {name[:20]}"))
ax.axhline(0, color=plots.EXACT, linewidth=0.8)
ax.legend(frameon=False, fontsize=11, ncols=2)
if not path:
    plots.mark_simulated(fig, plural(total, "game"))
show(fig, alt="The leading players' wins beyond an equal's share, added up game by game.")

# %% [markdown]
# ## Points and wins
#
# The player with the best average need not win most. A steady player can be second every time,
# while a bold one is first or last. Where the file has everybody's points, we compare the two
# orders. The winners' own points show whether the game is played for high or for low.


# %%
def points_of(seat: Column | str) -> list[Column]:
    """The column that has a seat's points, in a list: Ann, Home goals, My score or the like."""
    whose = re.escape(name := fold(seat if isinstance(seat, str) else roles.owner(seat)))
    if re.fullmatch(f"opponents|{headings.OPPONENT}", name):
        whose = f"their|{headings.OPPONENT}"
    elif re.fullmatch(f"you|{headings.PLAYER}", name):
        whose += "|my|your|"
    headed = rows.headed(f"({whose})('s)?[ _]?(score|points|pts|goals)")
    return [seat] if is_own(seat) else [c for c in headed if columns.mostly(c, columns.is_number)]


pointed = [each for seat in seats for each in points_of(seat)[:1]]
pointed = pointed if result and len(pointed) == len(seats) else []
on_points, upsets = None, 0
if pointed:
    points = np.column_stack([columns.numbers(each, "", rows.form).values for each in pointed])
    scored = sides.assign(points=points[game, place]).dropna()
    by_game = scored.groupby("game").points
    highest, lowest = (
        (scored.top & (scored.points == by_game.transform(end))).groupby(scored.game).any()
        for end in ("max", "min")
    )
    low_wins = lowest.sum() > highest.sum()
    upsets = int((~lowest if low_wins else ~highest).sum())
    averages = scored.groupby("player").points.mean().sort_values(ascending=low_wins)
    on_points = next(iter(averages.index), None)
on_wins = ranking.share.idxmax()
disagree = on_points is not None and ranking.share[on_points] < ranking.share[on_wins]

# %% tags=["remove-input"] jupyter={"source_hidden": true}
if on_points is None:
    say("*This file does not give everybody's points.*")
else:
    table(
        [
            {"Player": name, "Average points": number(average, 4)}
            | {"Share": percent(ranking.share[name])}
            for name, average in averages.head(SHOWN).items()
        ]
    )

# %% tags=["remove-input", "answer"] jupyter={"source_hidden": true}
who, rival = text(leader), text(closest)
tally = f"{rivals.ahead[closest]:,} to {rivals.behind[closest]:,}"
drawn = int((games.groupby("game").top.sum() > 1).sum())
if better:
    verdict = f"**Better player: {who}.** The lead is more than luck: {tally} against {rival}"
    verdict += ", the closest rival." if len(ranking) > 2 else "."
elif beyond:
    verdict = f"**More wins than luck explains: {who}.** But the lead over {rival} is not clear."
else:
    verdict = "**Nobody is clearly better.** Luck could explain these results"
    verdict += f" among {len(ranking):,} players." if len(ranking) > 2 else "."
if not better and rivals.together[closest] == 0:
    verdict += f" {who} and {rival} have not met."
elif not better and np.isfinite(further):
    verdict += f"""
    The score between {who} and {rival} is {tally}. If that lead is real, about
    {plural(int(float(f"{further:.2g}")), "more game")} together would most likely settle it."""
elif not better:
    verdict += f" The score between {who} and {rival} is {tally}, so there is no lead to settle."
say(" ".join(verdict.split()))
table(
    [
        {
            "Player": name,
            "Won": f"{row.won:,.0f}/{row.games:,.0f}",
            "Share": f"{percent(row.share, 0)} ({100 * row.low:.0f}–\N{WORD JOINER}{row.high:.0%})",
            "Above luck?": "yes" if row.p <= alpha else "unclear" if row.edge > 0 else "no",
        }
        for name, row in shown.iterrows()
    ],
    f"{plural(total, 'game' if path else 'simulated game')}, {drawn:,} drawn. "
    f"Intervals of {number(100 * confidence)}%."
    + (f" The first {SHOWN} of {len(ranking):,} players." if len(ranking) > SHOWN else ""),
)
remarks = []
if disagree:
    end = "lowest" if low_wins else "highest"
    remarks.append(f"""
        **Points and wins disagree.** {text(on_points)} has the {end} average
        points, but {text(on_wins)} has the largest share of the wins.""")
if upsets:
    end = "fewest" if low_wins else "most"
    remarks.append(f"In {plural(upsets, 'game')} the winner did not have the {end} points.")
if is_own_record:
    remarks.append(f"The rest are the {len(played) - 1:,} rivals, taken together.")
if all(isinstance(seat, str) for seat in seats) and len(seats) > 2:
    remarks.append("The file does not say who played, so we take all these to be in every game.")
if remarks:
    say(" ".join(" ".join(remarks).split()))

# %% tags=["remove-input", "answer"] jupyter={"source_hidden": true}
parts = {seat: "a player's results" if is_own(seat) else "players" for seat in seats}
parts |= dict.fromkeys(pointed, "a player's points") | {result: "who won"}
table(
    [{"Column": c.heading or c.number, "Read as": parts.get(c, "not used")} for c in rows.columns],
    "What was read",
)
if skipped := sorted([*rows.skipped, *((line, "no result") for line in rows.lines[unplayed])]):
    listed = "; ".join(f"line {line:,}, {text(reason)}" for line, reason in skipped[:10])
    say(f"{plural(len(skipped), 'row')} left out: {listed}{'; and more' if skipped[10:] else ''}.")

# %% tags=["remove-cell"] jupyter={"source_hidden": true}
everyone = shares(games).sort_values("share", ascending=False, kind="stable")
record(
    subject=Path(path).name if path else "A simulated example",
    games=total,
    wins=everyone.won,
    draws=drawn,
    shares=everyone.share,
    better=None if is_own_record and better != whose else better,
    beyond_luck=beyond,
    p_value=ranking.p[leader],
    more_games=None if better else further,
    best_on_points=on_points,
    points_disagree=bool(disagree),
)

# %% [markdown]
# ## Where it breaks
#
# - The file must hold every game once, lost ones too.
# - Each game is taken to be a fresh trial. A player who always goes first, or who has a week of
#   good form, can pass for the better one.
# - "Unclear" does not mean equal. The interval says how large an edge could be hiding.
# - The number of further games is a rough guide. A lead that owes something to luck takes longer.
# - The test is for one look. If you run it after every game, and stop when you like the answer,
#   luck will oblige you far more often than the confidence allows.

# %% [markdown] tags=["book-only"]
# ## Run it on your own wins
#
# ```sh
# dicebook run your_wins -p path results.csv -o my-wins.html
# ```
#
# Keep one game on each row, in any of these ways. Other columns do no harm.
#
# | Header | A row |
# |---|---|
# | `Date,Winner` | `2025-01-08,Ann` |
# | `Winner,Ann,Bob,Cy` | `Ann,10,7,` where Cy did not play |
# | `Opponent,Result,Score,Opponent score` | `Sam,Win,21,17`, with or without the points |
# | `White,Black,Result` | `Ann,Sam,½-½` |
# | `Ann,Sam` | `1,0` |
#
# A bare list of winners leaves out whoever has never won, so name everybody with
# `-p players Ann,Bob,Cy`. [Score files](../book/manual/score-files.md) has more.
#
# ## What we found
#
# A win carries little information, so it takes many to tell skill from luck, and more where there
# are many players to be lucky. Who wins most and who scores most are different questions.
#
# That is the last of the reports. The [claims ledger](ledger.ipynb) closes the book, with what our
# three authors printed beside what we found.
#
# ## Exercises
#
# **1.** Ann wins every game against Bob. How many games does she need to pass the sign test, at
# this run's `confidence`? How many if she loses just one of them?

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
clean, with_a_loss = (
    next(n for n in range(3, 100) if stats.binomtest(n - losses, n).pvalue <= alpha)
    for losses in (0, 1)
)
say(f"""
    At a confidence of {number(100 * confidence)}% she needs {clean} games, since the p-value of $n$
    straight wins is $2/2^n$. With one loss it is $2(n + 1)/2^n$, and she needs {with_a_loss}.
    """)

# %% [markdown] tags=["book-only"]
# **2.** Eight equal players play this run's `example_games` games. How often does the leader seem
# to be beyond luck if we forget Bonferroni's correction, and how often with it? Simulate it.

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
clubs = np.random.default_rng(seed).multinomial(example_games, [1 / 8] * 8, size=20_000)
by_luck = stats.binom.sf(clubs.max(axis=1) - 1, example_games, 1 / 8)
say(f"""
    In {len(clubs):,} simulated clubs, the leader passed {percent(np.mean(by_luck <= alpha))} of the
    time without the correction, and {percent(np.mean(8 * by_luck <= alpha))} with it. We had
    allowed {percent(alpha)}.
    """)

# %% [markdown] tags=["book-only"]
# **3.** Ann rolls a die with the faces 0, 0, 5, 5, 5, 5. Bob's has 4 on every face. The higher
# roll wins. Who has the higher average, and who wins more often?

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
bold, steady = np.array([0, 0, 5, 5, 5, 5]), np.full(6, 4)
say(f"""
    Bob averages {number(steady.mean())} to Ann's {number(bold.mean(), 3)}, yet Ann wins
    {percent(np.mean(bold[:, None] > steady))} of the games. A loss by four costs no more than a
    loss by one.
    """)
