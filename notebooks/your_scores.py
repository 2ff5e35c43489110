# %% [markdown]
# # Your scores
#
# What a file of scores says about its players.

# %% [markdown] tags=["book-only"]
# You have played a game many times and kept the scores. How good are you now? Are you improving?
# Will you beat your record, and are you better than your friend, or only luckier? This page is a
# worked example, on one person's real games of Words with Friends against the computer, from
# [Stat2Data](../book/bibliography.md). [Run it on your own scores](#run-it-on-your-own-scores).

# %% tags=["parameters"]
path: str = ""  # your file of scores; empty for the worked example
column: str = ""  # name or number of the column of scores; empty to find it
sheet: str = ""  # name of the sheet in a workbook; empty to find it
player: str = ""  # whom to follow in detail; empty for whoever has played most
against: str = ""  # the player to compare with; empty for all the others
lower_is_better: str = ""  # true or false; empty if the report should not take sides
players: str = ""  # a column for each player, as in Mum,Dad,Tom; empty to find them
names: str = ""  # the column of the players' names, or none; empty to find it
dates: str = ""  # the column of dates, or none; empty to find it
first_row: str = ""  # oldest or newest, where no dates tell
failure: str = ""  # the score that a mark such as X or DNF is worth, or skip
skip: str = ""  # lines that are no games, as in 6,12; "only 6,12" or none asks no more
decimal: str = ""  # the decimal mark, a point or a comma; empty to find it
date_order: str = ""  # dmy, mdy or ymd, for dates such as 3/4/24; empty to find it
next_games: int = 100  # games in which to look for a score beyond all the others
seed: int = 1  # seed of the test of Koziol's law

# %% tags=["hide-input"] jupyter={"source_hidden": true}
import contextlib
from pathlib import Path

from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator

from dicebook import plots
from dicebook.errors import whole_number
from dicebook.page import number, percent, plural, record, say, show, table, text
from dicebook.scores import law_name
from dicebook.scores.trends import quantile

next_games = whole_number(next_games, "next_games", least=1, most=10**9)
seed = whole_number(seed, "seed")

# %% [markdown]
# ## The games
#
# First we read each player's games, in order of play. A high score wins at bowling and loses at
# golf, so we take no side unless the file or a parameter says which way wins. With several
# players, the worked steps follow one: whoever has played most, unless `player` names another.

# %%
from dicebook.reports import scores as report

hints = {"sheet": sheet, "players": players, "names": names, "dates": dates, "skip": skip}
hints |= {"first_row": first_row, "failure": failure, "decimal": decimal, "date_order": date_order}
everyone = report.read_games(path, column, player=player, against=against, **hints)

name, games = next(iter(everyone.items()))  # the player whom we follow in detail
lower = report.direction(lower_is_better, games.lower_is_better if path else False)

# %% [markdown]
# ## Are the scores changing?
#
# One freak game should not sway the answer, so we replace each score by its *rank*: 1 for the
# lowest, 2 for the next, and so on.
#
# Games come in streaks. Twenty games on one tired evening are not twenty pieces of evidence, and a
# test that thinks so finds trends that are not there. So we cut the games into a few long runs, and
# keep only the mean rank of each. This is the method of *batch means*. A batch never splits a
# *sitting*, which ends at a gap of over six hours. Two sittings that start within 18 hours share a
# day's form, and count as one; without dates, each game is a sitting. With fewer than six sittings
# it is too early to say.
#
# Then we draw a line through the batch means. Its *p-value* is the chance that luck alone gives so
# clear a slope.
#
# A streak may still run on into the next batch, above all when batches are short. So with $b$ games
# in a batch we multiply the slope's variance by $1 + 2/b$, which makes up for streaks in which each
# game keeps half of the luck of the one before. `trend` does all this, and gives a larger batch a
# little more weight. It calls the scores rising or falling at a p-value of 1 in 25 or less, which
# in our simulations keeps false alarms to about 1 in 20 or fewer.

# %%
import numpy as np

from dicebook.scores import trend

trends = {
    who: trend(own, lower_is_better=lower)
    for who, own in everyone.items()
    if who == name or not own.unfinished.all()
}
found = trends[name]

# %% tags=["remove-input"] jupyter={"source_hidden": true}
whose = f"{text(name)}'s" if name else "The"
said = f"{whose} games fall into {plural(found.sittings, 'sitting')}."
if found.is_tested:
    p_value = "under 0.0001" if found.p_value < 1e-4 else number(found.p_value, 2)
    said += f" They make {found.batches} batches, and the p-value is {p_value}."
say(f"{said} The result: **{report.change(found, lower)}**.")

# %% [markdown] tags=["book-only"]
# We can follow it by hand on twelve made-up games, in six batches of two.

# %% tags=["book-only"]
from scipy import stats

toy = [31, 25, 28, 36, 33, 30, 41, 35, 38, 47, 40, 44]
batch_means = stats.rankdata(toy).reshape(6, 2).mean(axis=1)
line = stats.linregress(range(6), batch_means)
t = line.slope / (line.stderr * np.sqrt(1 + 2 / 2))

print("Batch means:", *batch_means)
print(f"p-value by hand:  {2 * stats.t.sf(t, df=6 - 2):.4f}")
print(f"p-value by trend: {trend(toy).p_value:.4f}")

# %% [markdown] tags=["book-only"]
# ### Are you improving?
#
# That depends on the game. Rising scores mean that a bowler is improving, and that a golfer is
# getting worse, and a column called Score could belong to either. So the report says "rising" or
# "falling" until `lower_is_better`, or a heading such as Strokes, tells it which way wins. In our
# example the higher score wins.

# %% [markdown]
# ## The level now
#
# If nothing has changed, the level is the median of all the games. But last year's games say little
# about someone who has moved on since. So `trend` also looks for a *change point*: a day on which
# the earlier and the later games differ by far more than luck and streaks allow. It drops the
# earlier ones and looks again, but always leaves ten games and six sittings. What remains are the
# *recent* games.
#
# Scores that have changed may still be changing. We then draw a line through the recent games,
# whose slope is the median of the slopes between all pairs of them (Theil and Sen's line), and
# slide each game along it to the present. The level is the median of those games.

# %%
print(name or "The player")
print(f"Recent games:        {len(found.recent):,} of {len(games):,}")
print(f"Median of all games: {found.median:,g}")
print(f"Level now:           {found.level:,g}")

# %% tags=["remove-input"] jupyter={"source_hidden": true}
ranked = sorted(trends, key=lambda who: (who != name, trends[who].level * (1 if lower else -1)))
drawn = {who: trends[who] for who in ranked[:4]}
dated = all(each.games.ordered_by == "dates" and each.sittings >= 6 for each in drawn.values())
levels = [f"{who[:14]} {report.written(each.level, games)}".strip() for who, each in drawn.items()]
title = f"The level now: {', '.join(levels)}"
unit = (games.column[:30] if games.column != name else "") or "Score"
fig, ax = plots.figure(
    plots.literal(title),
    x="Date" if dated else "Game, in order of play",
    y=plots.literal(f"{unit} (seconds)" if games.in_seconds else unit),
    height=4.2,
)
for (who, each), colour in zip(drawn.items(), plots.PLAYERS, strict=False):
    values = each.games.values
    x = each.games.dates if dated else np.arange(1, len(values) + 1)
    every = len(values) // 1500 + 1
    size = 5 if len(values) < 100 else 3
    ax.plot(x[::every], values[::every], "o", ms=size, color=colour, alpha=0.45, mew=0)
    rise = trend(each.recent).slope * (len(each.recent) - 1) if each.has_changed else 0
    label = plots.literal(who[:14]).lstrip("_") or "Level in the recent games"
    ends = x[[-len(each.recent), -1]], [each.level - rise, each.level]
    ax.plot(*ends, "-o", markevery=[1], color=colour, lw=2.5, label=label, zorder=3)
if games.values.min() > 0 and found.highest > 10 * found.median:  # or it flattens all the rest
    ax.set_yscale("log")
plots.plain_axis(ax.yaxis)
if dated:
    ax.xaxis.set_major_locator(ticks := AutoDateLocator(minticks=3, maxticks=7))
    ax.xaxis.set_major_formatter(ConciseDateFormatter(ticks))
else:
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    plots.plain_axis(ax.xaxis)
ax.legend(loc="lower left", bbox_to_anchor=(-0.02, 1), ncols=4, frameon=False, fontsize=11,
          handlelength=1.2, columnspacing=1)  # fmt: skip
show(fig, alt=f"Scores in order of play, with a line through the recent games. {title}.")
say("A line spans the recent games, and ends at the level now.")

# %% [markdown]
# ## A new high, or a new low
#
# Say that $n$ games have been played and $m$ more will be. If nothing changes, the highest of all
# $n + m$ is as likely to be any one of them as any other, and so is the lowest. It is among the new
# ones with chance
#
# $$\frac{m}{n + m},$$
#
# whatever law the scores follow. The argument needs three things, and `record_chance` gives no
# figure if one of them is in doubt.
#
# - **Few ties.** The extreme score must have come once, the ten nearest to it must have over five
#   different values, and the middle half of all the scores must span 15 steps, such as strokes.
# - **Room to go further.** Nobody bowls over 300. A round score such as 0, 100 or 300 may be the
#   limit of the game, so it gets no figure. Of other limits a file shows nothing.
# - **Steady scores,** because a small step towards an extreme makes it much easier to pass. So here
#   a mere hint of change is enough to stop us. We compare the earlier ranks with the later ones at
#   every split of the games, and stop if they differ more than they do for 85% of steady players.
#   Fewer than 30 games are too few for this check.

# %% tags=["book-only"]
steady = np.arange(1, 61, 2) * 37 % 101  # made up: 30 scores that jump about
rising = steady + 3 * np.arange(30)
print("By the formula: ", 10 / (30 + 10))
print("30 steady games:", trend(steady).record_chance(10))
print("30 rising games:", trend(rising).record_chance(10))

# %% tags=["remove-input"] jupyter={"source_hidden": true}
say(
    "\n".join(
        f"- {f'{text(who)}: ' if who else ''}{report.next_extreme(each, lower, next_games)}"
        for who, each in list(trends.items())[: report.LISTED]
    )
)

# %% [markdown]
# ## Who is ahead?
#
# The favourite is the player more likely to win the next game, with a tie counted as half a win.
# To estimate that chance, set each recent game of one player against each of the other's, and
# count.

# %% tags=["book-only"]
from dicebook.scores import compare

ann, bob = np.array([12, 15, 9, 14, 11, 16]), np.array([10, 8, 13, 9, 12, 7])  # made up
wins = (ann[:, None] > bob) + (ann[:, None] == bob) / 2

print(f"Ann's share by hand:    {wins.mean():.1%}")
print(f"Ann's share by compare: {compare(ann, bob).chance:.1%}")

# %% [markdown]
# Games that were played together are *paired*: each is set only against its partner, which cancels
# whatever the two shared, such as a hard course. To tell a lead from luck, `compare` turns again to
# batch means, with Student's $t$-test, and asks for a p-value of 1 in 40. It ranks both players'
# games together. Of paired games it tests the margins in rank, with a cap on the widest; other
# ranks it first spreads out as on the normal curve (*normal scores*).
#
# That shows who has been ahead, but the other may have caught up. So we slide the games along their
# line to the present, and count again. The share must still be 1.75 standard errors above a half,
# or 6 if the scores are known to have changed.
#
# All this uses the same recent games as the levels. Unless counts, test and levels point to one
# player, the two are too close to call.
# `standings` names a player only if they are clearly ahead of every rival who has six sittings.

# %%
from dicebook.scores import standings

field = standings(trends, name if player or against else "", lower_is_better=bool(lower))

# %% tags=["remove-input"] jupyter={"source_hidden": true}
if field.rivals:
    goal = "with the higher score" if lower is None else "won"
    table(report.rivals_table(field), f"Share of the recent games {goal}")
    say('"More games" is how many each would need to be likely to settle a lead of this size.')
else:
    say("There is one player here. To compare two, add a column called Player to the file.")

# %% tags=["answer", "remove-input"] jupyter={"source_hidden": true}
if games.unused_result:
    say(f"""
        This report is on the scores alone, and does not use the column
        {text(games.unused_result)}. To see who wins most, run the report `your_wins`.
        """)
say(report.answer(trends, field, lower, next_games))
if len(trends) > 1:
    cut = f"The first {report.LISTED} of {len(trends):,}" if len(trends) > report.LISTED else ""
    table(report.players_table(trends, field, lower), cut)
counts = report.counts_table(everyone)
if counted_above := 0 < len(counts) < len(games):  # a column of ones would be no answer
    table(counts, "Games with each score")

# %% tags=["answer", "remove-input"] jupyter={"source_hidden": true}
subject = Path(str(path)).name or "Words with Friends"
source = text(subject) if path else f"the worked example ({subject}, from Stat2Data)"
say(report.what_was_read(everyone, source, lower))
table([{"Column": heading, "Read as": role} for heading, role in games.read_as])

# %% [markdown]
# ## Koziol's law
#
# Everything so far needed no law of scores. The rest is for those who want one.
# [Koziol](../book/bibliography.md) found a curve in his own games of Glines, also called the
# log-logistic law. It says that the share of games that end on a score of $S$ or less is
#
# $$P(S) = \frac{(S/k)^a}{1 + (S/k)^a}.$$
#
# Half of the games end below $k$, and the larger $a$ is, the closer the scores keep to $k$. We
# choose the pair under which the scores are most likely, and do the same for four other laws. The
# fit takes all of one player's games, so if they have changed, it mixes the old level with the new.

# %%
import dicebook as db

fit, reason = None, "With a dozen different scores or fewer, counting them says all there is."
if len(np.unique(games.values)) > 12:
    try:
        fit = db.fit_scores(games, seed=seed)
    except db.DicebookError as error:
        reason = str(error)

# %% tags=["remove-input"] jupyter={"source_hidden": true}
if fit:
    follow = "do not follow" if fit.p_value <= 0.05 else "give no clear evidence against"
    say(f"""
        **{whose} scores {follow} Koziol's law.** Scores that do follow it stray as far from
        their own curve with chance {number(fit.p_value, 2)}, by simulation.
        """)
    constants = [("k", fit.k, fit.k_interval, 398), ("a", fit.a, fit.a_interval, 3.6)]
    table(
        [
            {
                "": letter,
                "Fitted": number(value, 4),
                "95% interval": f"{number(low, 4)} to {number(high, 4)}",
                "Koziol at Glines": his,
            }
            for letter, value, (low, high), his in constants
        ]
    )
else:
    say(f"**{whose} scores get no law.** {text(reason)}")
    if not counted_above and (own_counts := report.counts_table({name: games})):
        table(own_counts, "Games with each score")

# %% tags=["remove-input"] jupyter={"source_hidden": true}
if fit:
    say("""
        Akaike's criterion, AIC, ranks the five laws. It rewards a close fit and charges for each
        number that was fitted. A law within 2 of the first is about as good, and one that is 10
        behind has almost no support. One stray score can decide the order, so we also rank them
        without the lowest and the highest game.
        """)
    gaps = {"AIC behind the first": fit.table["delta_aic"]}
    with contextlib.suppress(db.DicebookError):  # too few finished games may be left
        inner = games.take(np.argsort(games.values, kind="stable")[1:-1])
        gaps["Without the two extremes"] = db.fit_scores(inner, samples=0).table["delta_aic"]
    table(
        [
            {"Law": law_name(law).capitalize()} | {k: f"{gap[law]:,.1f}" for k, gap in gaps.items()}
            for law in fit.table.index
        ]
    )

    say("""
        A law says what share of the games stay at or under each score. We can check that by
        counting, wherever there are games enough.
        """)
    counted, ladder = fit.observed()[1][-1], []
    for share in (0.01, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99):
        if len(games) * min(share, 1 - share) > 0.999 and share <= counted:
            row = {"Share of games": percent(share, 0)}
            row["Counted"] = report.written(quantile(games, share), games)
            for law in ("log-logistic", fit.best):
                score = fit.quantile(share, law)
                seen = games.values.min() <= score <= games.values.max()
                row[law_name(law).capitalize()] = (
                    report.written(score, games) if seen else "beyond all these games"
                )
            ladder.append(row)
    if ladder:
        table(ladder)

    say("""
        Last come the five views that Koziol took of his own scores; a law that fits more closely
        than his is dashed. The third view is the hardest to pass, because it magnifies both ends.
        """)
    for view in plots.scores.FIGURES:
        show(plots.scores.koziol(fit, view, rival=fit.best), alt=plots.scores.describe(fit, view))

# %% [markdown]
# The chapter [A law of scores](law_of_scores.ipynb) explains the fit and the five views, and
# [Where the law holds](where_the_law_holds.ipynb) the rival laws.
#
# ## Where it breaks
#
# - The file must hold all the games, good and bad, under the same rules. A list that is sorted by
#   score says nothing about change.
# - A trend may come from other opponents or new equipment as well as from skill, and it need not
#   go on. A long run of good or bad form can pass for one.
# - "No clear trend" is not "no change". And each player is tested alone, so in a club of thirty,
#   expect one false trend.
# - A rise too slow to be seen makes a new high likelier than we say, and a new low less likely. And
#   a player who has only just caught up may still be called behind, up to about 1 time in 8.
# - The tests are for one look at the scores. If you run them after every game, and stop when you
#   like the answer, luck will oblige you far more often than 1 time in 20.

# %% tags=["remove-input"] jupyter={"source_hidden": true}
if games.skipped:
    say("## Skipped rows")
    table(
        [{"Line": line, "Why it was skipped": why} for line, why in games.skipped[: report.LISTED]],
        f"The first {report.LISTED}" if len(games.skipped) > report.LISTED else "",
    )

# %% tags=["remove-cell"]
own_results = {
    who: {
        "games": len(each.games),
        "median": each.median,
        "mean": float(each.games.values.mean()),
        "level": each.level,
        "recent_games": len(each.recent),
        "highest": each.highest,
        "lowest": each.lowest,
        "record": None if lower is None else each.record,
        "change": each.change,
        "trend": None if lower is None else each.verdict,
        "trend_p_value": each.p_value,
        "change_per_game": each.slope,
        "record_chance": each.record_chance(next_games),
    }
    for who, each in trends.items()
}
rival, duel = next(iter(field.rivals.items()), (None, None))
laws = {"k": fit.k, "a": fit.a, "p_value": fit.p_value, "best_law": fit.best} if fit else {}
record(
    subject=subject,
    player=name or None,
    **own_results[name],
    lower_is_better=lower,
    higher=(standings(trends, lower_is_better=False) if lower else field).better,
    better=None if lower is None else field.better,
    compared=[field.player, rival] if duel else None,
    win_chance=duel.chance if duel and duel.favourite is not None else None,
    more_games=duel.more_games if duel else None,
    players=own_results if len(trends) > 1 else None,
    **laws,
)

# %% [markdown] tags=["book-only"]
# ## Run it on your own scores
#
# Keep one score on each line of a text file, or use a spreadsheet with columns such as Date,
# Player and Score. Put `*` after the score of a game that you did not finish. Then:
#
# ```sh
# dicebook run your_scores -p path scores.csv -o my-scores.html
# ```
#
# | Add | When |
# |---|---|
# | `-p lower_is_better true` | the lowest score wins, as in golf; `false` if the highest does |
# | `-p player Ann -p against Bob` | you want these two, whether they have rows or columns |
# | `-p names none` | all the rows should count as one player's, such as the marks of a class |
#
# Where the file could mean two things, the report stops and shows the parameter for each. Five or
# More's log can be read as it is, and so can the games that you save from the
# [playground](../book/playground.md). [Score files](../book/manual/score-files.md) says what else
# a file may look like.
#
# ## What we found
#
# A player's first questions need no law of scores, only the order of the games and some counting.
# The hard part is to count the evidence honestly: an evening's games share that evening's form.
#
# Some games leave no score, only a winner. [Your wins](your_wins.ipynb) is the report for those.
#
# ## Exercises
#
# **1.** The chance $m/(n + m)$ is said to hold for any law. Test that: simulate players who play
# 400 games and then 100 more, first with scores spread evenly and then with Koziol's own curve.

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
rng = np.random.default_rng(seed)
shape = (4000, 400 + 100)  # players, and games for each
careers = [rng.uniform(0, 1000, shape), 398 * np.exp(rng.logistic(size=shape) / 3.6)]
even, his = (np.mean(career.argmax(axis=1) >= 400) for career in careers)
say(f"""
    Of {shape[0]:,} simulated players, {percent(even)} set a new record with evenly spread scores,
    and {percent(his)} with Koziol's curve. The formula says {percent(100 / 500)}.
    """)

# %% [markdown] tags=["book-only"]
# **2.** A steady player has played 50 games, whose scores never tie. With what chance does game 51
# set a record? How many records should they expect in this run's `next_games` further games?

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
from scipy.special import digamma

expected = digamma(51 + next_games) - digamma(51)  # 1/51 + 1/52 + ... + 1/(50 + next_games)
say(f"""
    Game 51 is the best so far with chance 1/51, game 52 with chance 1/52, and so on. Over
    {plural(next_games, "game")} those chances add up to {number(expected, 3)} records.
    """)

# %% [markdown] tags=["book-only"]
# **3.** Why bother with batches? Simulate streaky players who never change: each of 60 scores is
# half of the one before, plus fresh luck. How often does a line through all 60 scores have a
# p-value under 1 in 25? How often does `trend` find a change?

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
streaky = np.random.default_rng(seed).normal(size=(500, 60))
for game in range(1, 60):
    streaky[:, game] += streaky[:, game - 1] / 2
by_games = np.mean([stats.linregress(range(60), row).pvalue < 1 / 25 for row in streaky])
by_batches = np.mean([trend(row).change != "unclear" for row in streaky])
say(f"""
    Game by game, {percent(by_games)} of {len(streaky)} such players seem to have a trend. By batch
    means, {percent(by_batches)} do.
    """)
