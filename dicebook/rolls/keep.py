"""The total of the dice that are kept, without going through every way that a pool can fall."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, gcd, prod
from operator import add

from dicebook.rolls.distribution import Distribution
from dicebook.rolls.limits import MOST_WORK, check_size, count_hands, spend, step_work
from dicebook.rolls.polynomials import Sparse, collect, jumps, times_jumps

Kind = tuple[Distribution, int]  # a die, and how many of it
Score = Callable[[int], int]  # what a die adds, given its face
_Sums = dict[tuple[int, ...], Sparse]  # the sums so far, by the dice of each kind still to place


def kept(kinds: Sequence[Kind], ranks: range, score: Score | None = None) -> Distribution:
    """Roll the dice, sort them from the lowest (rank 0) up, and add those with these ranks."""
    counts = [count for _, count in kinds]
    n, k = sum(counts), len(ranks)
    if k == 0:
        return Distribution.from_weights({0: 1})
    if k == n:
        return reduce(add, (count @ scored(die, score) for die, count in kinds))
    worth = score or int
    values = sorted({worth(face) for die, _ in kinds for face in die.totals})
    if len(values) == 1:
        return Distribution.from_weights({k * values[0]: 1})
    step = gcd(*(value - values[0] for value in values))
    totals = min(count_hands(k, len(values)), k * (values[-1] - values[0]) // step + 1)
    bits = sum(count * die.bits for die, count in kinds)
    check_size(totals, bits)

    # Both methods work down from the highest die, so a low window is turned upside down.
    sign = 1 if n - ranks.stop <= ranks.start else -1
    skipped = min(n - ranks.stop, ranks.start)
    dice = [{sign * face: weight for face, weight in die.weighted()} for die, _ in kinds]
    simple = len(kinds) == 1 and not score and not skipped
    least = min(dice[0])
    in_steps = {(face - least) // step: weight for face, weight in dice[0].items()}
    faces = sum(map(len, dice))
    # `highest` makes a pass over the whole lattice for each jump in the die's weights.
    few_passes = simple and kinds[0][0].dense and len(jumps(in_steps)) <= k + 2
    plain_work = 0 if few_passes else _face_by_face_work(counts, faces, bits, skipped, k, totals)
    if few_passes or (simple and plain_work > MOST_WORK):
        found = {sign * (k * least + x * step): w for x, w in highest(in_steps, n, k).items()}
    else:
        spend(plain_work)
        found = face_by_face(dice, counts, skipped, k, lambda face: worth(sign * face))
    tails = (count * die.cut_off for die, count in kinds if die.cut_off)
    return Distribution.from_weights(found, cut_off=sum(tails, Fraction(0)))


def scored(die: Distribution, score: Score | None) -> Distribution:
    """The die with each face changed to its score."""
    if score is None:
        return die
    spend(1500 * len(die.totals))
    return Distribution.from_weights(collect((score(f), w) for f, w in die.weighted()), die)


def face_by_face(
    dice: Sequence[Sparse], counts: Sequence[int], skipped: int, k: int, worth: Score = int
) -> Sparse:
    """Drop the `skipped` highest dice and add the next k. `highest` is a short cut for like dice.

    There are `counts` of each kind of die. Go down the faces, deciding how many dice show each,
    until every kept die has been placed.
    """
    dice = [dict(die) for die in dice]
    rest = [sum(die.values()) for die in dice]  # the weight of each kind's faces that are left
    sums: _Sums = {tuple(counts): {0: 1}}
    found: Sparse = {}
    for face, kind in sorted(((f, i) for i, die in enumerate(dice) for f in die), reverse=True):
        twin = dice.index(dice[kind])
        if twin < kind:  # below 7, a d8 is as good as a d6
            sums = _merged(sums, kind, twin)
            dice[kind] = {}
        if face not in dice[kind]:
            continue
        weight = dice[kind].pop(face)
        rest[kind] = below = rest[kind] - weight
        for unplaced in sorted(sums, key=sum):
            so_far, left = sums[unplaced], unplaced[kind]
            placed = sum(counts) - sum(unplaced)
            room = skipped + k - placed
            ways = [comb(left, alike) * weight**alike for alike in range(min(room, left + 1))]
            # Each move is how many dice show this face, in how many ways, and where that leads.
            moves = [
                (alike, way, sums.setdefault(_changed(unplaced, kind, -alike), {}))
                for alike, way in enumerate(ways)
                if alike and (below or alike == left)
            ]
            if left >= room:  # enough may show this face to end it, whatever the others show
                too_few = reduce(lambda total, way: total * below + way, ways)
                enough = (weight + below) ** left - too_few * below ** (left - room + 1)
                others = prod(rest[i] ** m for i, m in enumerate(unplaced) if i != kind)
                moves.append((room, enough * others, found))
            for alike, way, later in moves:
                shift = worth(face) * max(placed + alike - max(placed, skipped), 0)
                for total, so_many in so_far.items():
                    later[total + shift] = later.get(total + shift, 0) + so_many * way
            if left and not below:
                del sums[unplaced]
    return collect(found.items())


def _face_by_face_work(
    counts: Sequence[int], faces: int, bits: float, skipped: int, k: int, totals: int
) -> float:
    """For each face, each choice of the dice placed so far makes its moves with all its sums."""
    placed = skipped + k
    choices = min(prod(count + 1 for count in counts), count_hands(placed - 1, len(counts) + 1))
    moves = min(placed, max(counts))
    most_sums = min(count_hands(k - 1, faces), totals)
    mean_sums = 1 + most_sums * (k / placed) ** 2 / 12
    each_sum = 200 + step_work(bits / 2, bits * placed / sum(counts) / 2)
    return faces * choices * (3000 + step_work(bits, bits / 2) + moves * mean_sums * each_sum)


def _changed(unplaced: tuple[int, ...], kind: int, by: int) -> tuple[int, ...]:
    return (*unplaced[:kind], unplaced[kind] + by, *unplaced[kind + 1 :])


def _merged(sums: _Sums, kind: int, twin: int) -> _Sums:
    """The same sums, with the dice of one kind counted as its twin."""
    merged: _Sums = {}
    for unplaced, so_far in sums.items():
        key = _changed(_changed(unplaced, twin, unplaced[kind]), kind, -unplaced[kind])
        merged[key] = collect([*merged.get(key, {}).items(), *so_far.items()])
    return merged


def highest(faces: Sparse, n: int, k: int) -> Sparse:
    """The k highest of n dice, by conditioning on the face of the last die kept.

    If it shows v, then some j < k dice are higher, and the other kept dice all show v. So the
    total is kv plus the excess of those j dice: a polynomial in the excess of one die, which
    Horner's rule evaluates.
    """
    check_size(k * max(faces) // 20, 0)  # twenty places in a list take the memory of one weight
    steps = jumps(faces)
    bits = n * sum(faces.values()).bit_length()
    passes = k * (k - 1) * max(faces) / 4 * (len(steps) + 2)
    spend(len(faces) * (3000 * k + step_work(bits, bits / 2) + passes * step_work(bits) / 3))
    dropped, below = n - k, 0
    found = [0] * (k * max(faces) + 1)
    for v, weight in sorted(faces.items()):
        # The jumps of the faces above v, measured from v.
        excess = {face - v: jump for face, jump in steps.items() if face > v + 1}
        if v + 1 in faces:
            excess[1] = faces[v + 1]
        # `ways` counts how m dice show v or less with at most `dropped` of them showing less.
        ways = (below + weight) ** dropped
        spoilt = below ** (dropped + 1)
        horner = [0]
        choices = comb(n, dropped)
        for m in range(dropped + 1, n + 1):
            ways = (below + weight) * ways - spoilt
            spoilt = spoilt * weight * m // (m - dropped)
            choices = choices * (n - m + 1) // m
            horner = times_jumps(horner, excess) if excess and m > dropped + 1 else [0]
            horner[0] += choices * ways
        for total, more in enumerate(horner, k * v):
            found[total] += more
        below += weight
    return {total: weight for total, weight in enumerate(found) if weight}
