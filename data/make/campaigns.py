"""Plan and play the campaigns that `dicebook.glines.campaign` reads."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from dicebook.files import write_whole
from dicebook.glines import play
from dicebook.glines.chance import LAPSE_RATES, Stream, key

_STEPS = 10_000  # a lapse rate that varies is a whole number of these parts


@dataclass(frozen=True)
class BotRun:
    """Games by one bot under the 2000 rules. Each draws its lapse rate evenly from a range."""

    name: str
    bot: str
    games: int
    seed: int
    lapse: tuple[float, float] = (0, 0)

    def lapse_in(self, game: int) -> float:
        low, high = (round(_STEPS * rate) for rate in self.lapse)
        if low == high:
            return low / _STEPS
        return (low + Stream(key(self.seed, game, LAPSE_RATES)).below(high - low + 1)) / _STEPS

    def plan(self) -> pd.DataFrame:
        """A row for each game, with all that it takes to play it."""
        games = range(self.games)
        lapses = [self.lapse_in(game) for game in games]
        columns = {"player": self.name, "bot": self.bot, "lapse": lapses, "seed": self.seed}
        return pd.DataFrame(columns).assign(game=games)


CAMPAIGNS = {
    "ladder": (
        BotRun("random", "random", 1000, seed=101),
        BotRun("novice", "novice", 1000, seed=102),
        BotRun("greedy", "greedy", 1000, seed=103),
        BotRun("learner", "learner", 1000, seed=104),
        BotRun("expert", "expert", 1000, seed=105),
        BotRun("planner", "planner", 200, seed=106),
        BotRun("master", "master", 100, seed=107),
    ),
    "lapses": tuple(
        BotRun(f"lapse {rate:.0%}", "expert", 1000, seed, (rate, rate))
        for seed, rate in enumerate((0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3), 201)
    ),
    "fixed": (BotRun("learner", "learner", 50_000, seed=301),),
    "moods": (
        BotRun("steady", "expert", 8000, 401, (0.075, 0.075)),
        BotRun("narrow", "expert", 8000, 402, (0.05, 0.1)),
        BotRun("wide", "expert", 8000, 403, (0, 0.15)),
    ),
    "clues": (
        BotRun("careless", "expert", 8000, 701, (0.15, 0.6)),
        BotRun("known steady", "expert", 2172, 702, (0.065, 0.065)),
        BotRun("known moody", "expert", 2172, 703, (0.04, 0.12)),
        BotRun("known wild", "expert", 2172, 704, (0.01, 0.13)),
    ),
    "holdout": (
        BotRun("learner", "learner", 20_000, seed=801),
        BotRun("expert", "expert", 2000, seed=802),
    ),
}


def store(name: str, folder: Path) -> None:
    """Play a campaign and write its file."""
    played = []
    for run in CAMPAIGNS[name]:
        plan = run.plan()
        played.append(plan.join(play(run.bot, run.games, run.seed, lapse=plan.lapse)))
    text = pd.concat(played).to_csv(index=False, lineterminator="\n")
    write_whole(folder / f"glines-{name}.csv", text)
