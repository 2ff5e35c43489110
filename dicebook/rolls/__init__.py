"""Exact dice, and how many rolls it takes to trust their mean, on the standard library alone.

`reader` takes any die. Text goes through `notation` to the `parser` and its `modifiers`, where a
new one is added. A `throw` then works out the `distribution`, by `keep`, `explode` or `hands`.
"""

from dicebook.rolls.distribution import Distribution, Roll
from dicebook.rolls.limits import TooLargeError
from dicebook.rolls.means import Needed, coverage, dice_needed, normal_rolls
from dicebook.rolls.notation import NotationError
from dicebook.rolls.pools import Pool, chances_of_beating, combine, pool
from dicebook.rolls.reader import Dice, dice, numeric, read_die
from dicebook.rolls.scanner import split_rolls
from dicebook.rolls.tables import RollTable, largest_gap, roll_table

__all__ = [
    "Dice",
    "Distribution",
    "Needed",
    "NotationError",
    "Pool",
    "Roll",
    "RollTable",
    "TooLargeError",
    "chances_of_beating",
    "combine",
    "coverage",
    "dice",
    "dice_needed",
    "largest_gap",
    "normal_rolls",
    "numeric",
    "pool",
    "read_die",
    "roll_table",
    "split_rolls",
]
