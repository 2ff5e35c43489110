# %% [markdown]
# # Your game
#
# Is a dice game fair, how long does it last, and how should it be played?

# %% [markdown] tags=["book-only"]
# That is the answer for our worked example. You can [run it on your
# own](#run-it-on-your-own-game), whether that is played to win or for points.

# %% tags=["parameters"]
rules: str = ""  # a Python file that defines game; empty for the worked example
settings: str = ""  # the arguments of a game that has some, such as "goal=20, die=d8"
seed: int = 1  # seed of the simulation
games: int = 100_000  # games to simulate
max_states: int = 2_000_000  # a game with more states than this is simulated, not solved
seconds: float = 60.0  # the longest time to spend on solving, and again on simulating

# %% tags=["hide-input"] jupyter={"source_hidden": true}
import inspect
import math
from fractions import Fraction
from pathlib import Path

from dicebook import plots
from dicebook.display import html_table
from dicebook.errors import setting, whole_number
from dicebook.games.watch import read_seconds
from dicebook.page import number, percent, playground, plural, record, say, show, table, text
from dicebook.reports import game as words

games, seed = whole_number(games, "games", least=1), whole_number(seed, "seed")
seconds = read_seconds(seconds, "seconds")

# %% [markdown]
# ## How it was worked out
#
# We list every state that the rules can reach, and solve the game on that list. Unless the file
# gives `strategies`, each player plays their best against the others. A lone player who wins
# however they play needs another aim, so unless the rules give one we take the fewest turns.
#
# The other questions share the time that is left, the most useful first. Where one gets no
# answer, the report says so, or falls back on the simulation.

# %%
from contextlib import suppress
from dataclasses import replace

import dicebook as db
from dicebook.games.rules_file import open_rules
from dicebook.reports.moves import cards

example = db.data_path("example_game.py")
file = open_rules(example if rules == "" else rules, settings)
game, strategies = file.game, list(file.strategies)
unit = "turns" if isinstance(game, db.Race) else "rolls"
others = ["random"] * (game.players - 1)


def solve(game: db.Game, strategies: list) -> db.games.Solution:
    return db.solve(game, strategies, max_states=max_states)


solved = lengths = totals = moves = skill = contest = None
with db.games.time_limit(seconds), suppress(db.games.TooManyStates):
    found = solve(game, strategies)
    if found.has_choices and not (others or game.aim or found.has_points):
        # Random play tries every option. If it always wins, so does any play.
        careless = solve(game, ["random"])
        if careless.lose[0] == careless.draw == 0:
            game = replace(game, aim="fewest turns")
            found = solve(game, strategies)
    solved = found
    with suppress(db.DicebookError):
        lengths = solved.lengths(unit)
    with suppress(db.DicebookError):
        laws = [solved.scores(seat) for seat in range(game.players) if solved.has_points]
        totals = laws if all(law.beyond + law.error < 1e-6 for law in laws) else None
    if solved.has_choices:
        with suppress(db.DicebookError):
            moves = cards(game, solved)
        with suppress(db.DicebookError):
            skill = db.skill(game, max_states=max_states)
            contest = [solve(game, [mine, *others]) for mine in ("best", "random")]

# %% [markdown]
# Then we play the game roll by roll, which checks the solution a second way. For a game that was
# too big to solve, that is all we have. Its best play is unknown, so a choice for which the file
# has no strategy is made at random.

# %%
if solved and solved.mean_rolls > 1e6:
    raise db.DicebookError(
        "A game lasts over a million rolls on average, which is too long to play out. "
        "Make an ending likelier, or ask db.solve in Python for the exact answer alone."
    )
if solved:
    # Twice the time, because the simulation lists the states afresh.
    limits = {"max_states": max_states, "max_seconds": 2 * seconds, "max_rolls": 10**9}
    affordable = min(games, 1 + int(10**8 / max(solved.mean_rolls, 1)))
    played = db.simulate(game, affordable, seed, strategies, **limits)
    chosen = strategies if solved.has_choices else []
else:
    limits = {"max_states": 1, "max_seconds": seconds}
    try:
        played = db.simulate(game, games, seed, strategies, **limits)
        chosen = [] if all(each == "best" for each in strategies) else strategies
    except db.games.TooManyStates:
        chosen = ["random" if each in ("best", "exploit") else each for each in strategies]
        played = db.simulate(game, games, seed, chosen, **limits)
answer = solved or played

# %% tags=["remove-input", "answer"] jupyter={"source_hidden": true}
if file.unused:
    say(f"**The file's `strategies` were not used.** {text(file.unused)}")
if not solved and chosen and chosen != strategies:
    say("""
        **How the game goes with best play is not known.** Give the rules file `strategies`, or
        raise the limits below. Until then this report puts random choices in its place, and
        thoughtful players may get quite different results.
    """)
say(words.summary(answer, chosen, skill))
if not solved:
    more = f" The limits are `{setting('max_states')}` and `{setting('seconds')}`."
    say(f"""
        The game is too big to solve within {plural(max_states, "state")} and {number(seconds)} s,
        so every figure here is an estimate.{more} Players who never meet can be solved on one
        track, as a `db.Race`.
    """)

# %% tags=["remove-input", "answer"] jupyter={"source_hidden": true}
whose = f"The game in {Path(rules).name}" if rules else "Brim, our worked example"
table(words.what_was_read(file, chosen, answer), whose)
rule = (game.game if isinstance(game, db.Race) else game).rule
told = file.doc or (inspect.getdoc(rule) if inspect.isfunction(rule) else "") or ""
paragraphs = []
for first, *rest in filter(None, (each.strip("\n").splitlines() for each in told.split("\n\n"))):
    paragraphs.append(f"> {text(first.strip())}")
    for line in rest:
        # Lines that were wrapped run on. Those of a list or a table, which are marked, do not.
        marked = line[:1] in " \t-*|" or line.partition(". ")[0].isdigit()
        paragraphs[-1] += ("<br>" if marked else " ") + text(line.strip())
if paragraphs:
    say("\n>\n".join(paragraphs))

# %% [markdown]
# ## Who wins


# %% tags=["hide-input"] jupyter={"source_hidden": true}
def histogram(title: str, x: str, simulated: dict, exact: dict | None, span: tuple) -> None:
    """Show the simulated share of each value within `span`, in 60 bars at most."""
    low, high = map(Fraction, span)
    # Points may come in halves or in fifties, so the bars keep to the values' own step.
    gaps = [Fraction(value) - low for value in {*simulated, *(exact or ())} if low <= value <= high]
    scale = math.lcm(*(gap.denominator for gap in gaps))
    step = Fraction(math.gcd(*(int(gap * scale) for gap in gaps)), scale) or Fraction(1)
    width = step * math.ceil(((high - low) / step + 1) / 60)
    count = (high - low) // width + 1
    middles = [float(low + n * width + (width - step) / 2) for n in range(count)]

    def grouped(law: dict) -> list[float]:
        shares = [0.0] * count
        for value, chance in law.items():
            if 0 <= (n := (Fraction(value) - low) // width) < count:
                shares[n] += float(chance)
        return shares

    groups = f", in groups of {number(width, 3)}" if width > step else ""
    fig, ax = plots.figure(title, x=x + groups, y="Share of games")
    ax.bar(middles, grouped(simulated), 0.9 * float(width), color=plots.SAMPLE, label="Simulated")
    if exact:
        dots = [share or math.nan for share in grouped(exact)]
        ax.plot(middles, dots, "o", color=plots.EXACT, markersize=4, label="Exact")
        ax.legend(frameon=False, fontsize=11)
    ax.set_ylim(bottom=0)
    ax.locator_params(axis="x", integer=step.denominator == 1, nbins=7)
    plots.plain_axis(ax.xaxis)
    plots.percent_axis(ax.yaxis)
    plots.mark_simulated(fig, f"the bars, from {plural(played.games, 'game')}")
    show(fig, alt=f"A histogram, without the rarest values. Across: {x.lower()}. {title}.")


verdicts = words.verdicts(answer)
if "win" in verdicts:
    figures = answer.figures().items()
    endings = {title: p for title, (p, name, _) in figures if name in ("win", "lose", "draw")}
    colours = [*plots.PLAYERS[: len(endings) - bool(answer.draw)], "#c8c8c8"]
    fig = plots.bars.named(verdicts["win"][0], endings, "Share of games", colours, words.share)
    if not solved:
        plots.mark_simulated(fig, plural(played.games, "game"))
    each = "; ".join(f"{name}: {words.share(chance)}" for name, chance in endings.items())
    show(fig, alt=f"A bar for each ending. {each}")
else:
    say("No game ends in a win or a loss. It is the points that count.")

laws = totals or [played.scores(seat) for seat in range(game.players) if answer.has_points]
if laws:
    span, x = (laws[0].quantile(0.001), laws[0].quantile(0.999)), f"{answer.seats[0]}'s points"
    histogram(verdicts["points"][0], x, played.scores().pmf, totals and laws[0].pmf, span)
    how = "" if totals else ". The spread is that of the simulated games"
    table(words.spread(answer, laws), f"Points in one game{how}")

if game.players > 2 and "best" in chosen:
    say("""
        With more than two players, best play means a *Nash equilibrium*. We checked that no seat
        gains by departing from it alone, in any state. Two who work together might. There may be
        other such plays: a player whose options tie takes the first, which can favour one rival.
    """)

# %% [markdown]
# A 95% interval from the simulation holds the true value about 19 times in 20, once there are
# plenty of games. The rows come from the same games, so they tend to miss together.

# %% tags=["remove-input"] jupyter={"source_hidden": true}
caption = plural(played.games, "simulated game")
table(words.comparison(solved, played), f"The exact answer, and {caption}" if solved else caption)
if played.games < games:
    say(f"""
        Playing the {plural(games, "game")} asked for would have taken too long. To get these very
        figures again, ask for `{setting("games", played.games)}`.
    """)

# %% [markdown]
# ## How long it lasts

# %% tags=["hide-input"] jupyter={"source_hidden": true}
simulated = played.lengths(unit)
law = lengths or simulated
typical, extremes = words.how_long(law)
shortest = next((length for length, chance in law.pmf.items() if chance > 1e-6), 1)
longest = max(law.quantile(0.999) if law.beyond < 0.001 else max(law.pmf), 5)
span = shortest if 3 * shortest > longest + 20 else 1, longest
histogram(typical, f"Length of the game in {unit}", simulated.pmf, lengths and lengths.pmf, span)
say(f"{'' if lengths else 'These are the lengths of the simulated games. '}{typical}. {extremes}")

# %% [markdown]
# ## How much skill it holds
#
# We measure skill as in the chapter [Pig](pig.ipynb): by what best play gains over choosing at
# random. Any other players choose at random, and each seat is taken equally often. For two who
# play to win it runs from 0, where choices make no difference, to 1, where they decide every game.

# %% tags=["remove-input"] jupyter={"source_hidden": true}
say(words.on_skill(answer, skill).replace("**", ""))
if contest:
    rows = []
    for name, solution in zip(("Best play", "Random choices"), contest, strict=True):
        starts = [solution.at(game.start, starter) for starter in range(game.players)]
        sums = {"Mean turns": sum(each.mean_turns for each in starts)}
        if "points" in answer.aim:
            sums = {"Mean points": sum(each.points[0] for each in starts)}
            if game.players == 2:
                sums["The opponent's"] = sum(each.points[1] for each in starts)
        elif answer.aim == "win":
            ends = zip(*((each.win[0], each.draw, each.lose[0]) for each in starts), strict=True)
            sums = dict(zip(("Wins", "Draws", "Losses"), map(sum, ends), strict=True))
        written = words.share if answer.aim == "win" else lambda mean: number(round(mean, 9), 4)
        rows.append({"": name} | {title: written(sums[title] / game.players) for title in sums})
    table(rows, "Two ways to play, against random choices" if others else "Two ways to play")

# %% [markdown]
# ## The best moves

# %% tags=["remove-input"] jupyter={"source_hidden": true}
if solved and not solved.has_choices:
    say("There are none to make.")
elif moves is None:
    say("They are not known: no best play was worked out within the limits.")
elif not moves:
    say("With best play afterwards, every option is as good as every other.")
else:
    whose = "the best reply of the seat that exploits" if "exploit" in chosen else "best play"
    say(f"This card shows where {whose} changes its option.")
for rows, caption, usual in moves or []:
    otherwise = f". In any other case, take {usual}"
    if not rows:
        table([{"When": "always", "Best option": usual}], caption)
    elif len(rows) <= 30:
        table(rows, caption + otherwise)
    else:
        some, kept = rows[:: math.ceil(len(rows) / 12)], rows[:2000]
        table(some, f"{caption}. These are {len(some)} of the {len(rows):,} rows, evenly spread")
        title, caption = ("All", caption + otherwise) if kept == rows else ("The first", caption)
        whole = html_table(list(rows[0]), [list(row.values()) for row in kept], caption)
        say(f"<details><summary>{title} {len(kept):,} rows</summary>\n{whole}\n</details>")

# %% [markdown] tags=["book-only"]
# In Brim, `level` is the tea already in the cup, and `top` and `bottom` are the faces that you may
# pour. Find your roll on the left, and pour the face whose column holds the level.

# %% tags=["remove-cell"] jupyter={"source_hidden": true}
record(
    subject=Path(rules).name or "Brim",
    win=answer.win,
    draw=answer.draw,
    points=answer.points if answer.has_points else None,
    points_deviation=[words.deviation(law) for law in laws] or None,
    mean_turns=answer.mean_turns,
    mean_rolls=answer.mean_rolls,
    aim=answer.aim,
    skill=0 if solved and not solved.has_choices else skill,
    states=solved and solved.states,
    simulated_games=played.games,
    strategies=words.names(chosen),
)

# %% [markdown] tags=["book-only"]
# ## Run it on your own game
#
# A game is one function, from a state and a roll to what happens next. Write it in a file that
# defines `game`. If `game` is itself a function, its arguments are the game's *settings*. Here is
# the whole of the worked example.

# %% tags=["remove-input", "book-only"] jupyter={"source_hidden": true}
source = example.read_text(encoding="utf-8")
say(f"```python\n{source}```")
say(f"A small game needs no installing: {playground('edit it in the playground', rule=source)}.")

# %% [markdown] tags=["book-only"]
# Save yours as `my_game.py`. The first line makes this report for it, and the second tries three
# settings and gathers the results in a CSV file.
#
# ```text
# dicebook run your_game -p rules my_game.py
# dicebook sweep your_game -p rules my_game.py -p settings cup=10 cup=15 cup=20
# ```
#
# The file is run as a program, so use only one that you trust. The manual's page on [writing a
# game](../book/manual/writing-a-game.md) covers strategies, points, draws, extra rolls, other
# dice, races and more players.
#
# To ask about one choice, give it to the solution. `policy` names the best option, and `worth`
# says what each one brings. Here Brim's cup is empty, and the starter has rolled a 1.

# %% tags=["book-only"]
brim = open_rules(example).game
best = db.solve(brim)
choice = brim.rule(0, 1)

print("The best option:", best.policy(choice))
for option, worth in best.worth(choice).items():
    print(f"Wins less losses after {option}: {float(worth):+.3f}")

# %% [markdown] tags=["book-only"]
# A game that people have really played leaves a list of scores behind. [Your
# scores](your_scores.ipynb) reads those.
#
# ## Exercises
#
# **1.** Take this run's game, as `rules` and `settings` give it. The same player starts ten games
# running. What is the chance that they win at least six?

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
p = float(answer.win[0])
at_least_six = sum(math.comb(10, k) * p**k * (1 - p) ** (10 - k) for k in range(6, 11))
say(f"""
    {percent(at_least_six)}. The starter wins each game with chance {number(p, 4)}, so their number
    of wins is binomial. Add up its chances from 6 to 10.
""")

# %% [markdown] tags=["book-only"]
# **2.** A designer tests a game with friends, and wants to know the starter's share of wins to
# within 5 percentage points, 19 times in 20. Roughly how many games must they play?

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
needed = math.ceil(1.96**2 * 0.5 * 0.5 / 0.05**2)
say(f"""
    About {needed}. A share from $n$ games is within 1.96 standard errors, $1.96\\sqrt{{pq/n}}$, of
    the true chance about 19 times in 20. That is widest when $p = q = 1/2$. Solving is quicker.
""")

# %% [markdown] tags=["book-only"]
# **3.** Tune the worked example. Which cup, from 8 to 20 spoonfuls, makes Brim fairest?

# %% tags=["hide-cell", "book-only"] jupyter={"source_hidden": true, "outputs_hidden": true}
cups = range(8, 21)
starter = {n: db.solve(open_rules(example, f"cup={n}").game).win[0] for n in cups}
fairest = min(cups, key=lambda cup: abs(2 * starter[cup] - 1))
say(f"""
    A cup of {fairest} spoonfuls, with which the starter wins {percent(starter[fairest])} of games.
    Over all these cups, the starter's share runs from {percent(min(starter.values()))} to
    {percent(max(starter.values()))}.
""")
