"""Best play for an aim: by one player, by two who are opposed, or by more, each for themselves.

Value iteration makes a guess. Strategy iteration (Hoffman and Karp) then proves or mends it: the
second player improves until they can do no better, then the first does once, and so on. In a game
that need not end, a player who is behind may stall, and one who is level should not.
"""

import math
from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from dicebook.errors import DicebookError
from dicebook.games.components import Components, attractor
from dicebook.games.exact import Allowance
from dicebook.games.graph import END, START, Aim, Arrays, Graph, Policy, chain_of
from dicebook.games.kernels import Floats, Ints, fastest, ints
from dicebook.games.values import SCORE, Values, evaluate
from dicebook.games.watch import tick

# Options whose float values lie closer than this share of the stakes are tied.
_TIE = 1e-12
# Discounted by this much a step, a loop that gains for ever outweighs any ordinary score.
_DISCOUNT = Fraction(1, 2**32)
_MOST_SWEEPS, _MOST_REPLIES = 300, 30
_BARRED = -1  # The target of an edge that may not be taken, which `attractor` ignores.


class NoBestPlay(DicebookError):
    """Among three or more players, no play was found from which nobody gains by departing."""


def best_play(
    graph: Graph,
    aim: Aim,
    allowance: Allowance | None = None,
    guess: Policy | None = None,
    keep_ties: bool = False,
) -> Values:
    """The values of a graph with best play in every seat. Their `policy` is that play.

    A tie goes to the first option, unless that could stall the game or we `keep_ties` as guessed.
    """
    if graph.players > 2:
        return _equilibrium(graph, aim, allowance, guess or _first_guess(graph, aim, False))
    can_stall = _can_stall(graph)
    picks = (guess or _first_guess(graph, aim, can_stall)).picks[:]
    discount = Fraction(0)
    if can_stall and any(aim.gain(step) and not step.result for step in graph.steps):
        # From play that ends, a player improves into a loop only if they gain by it for ever.
        _end_stalls(graph, picks, may_take=lambda node, option: True)
        discount = _DISCOUNT
    tie = 0 if allowance else _TIE * _stakes(graph, aim)

    def solved(picks: Ints) -> Values:
        return evaluate(graph, Policy(picks), allowance, aim, discount)

    tried = set()
    while hash(picks.tobytes()) not in tried:  # Until no seat has a change to make.
        tried.add(hash(picks.tobytes()))
        values = solved(picks)
        for seat in reversed(range(graph.players)):
            better = picks[:]
            _improve(values, aim, tie, seat, better)
            if can_stall and not aim.must_end and better == picks:
                _stall(values, aim, tie, seat, better)
            if hash(better.tobytes()) not in tried:  # Rounding or the discount can lead in circles.
                picks = better
                break
    if not (can_stall or keep_ties):
        picks = ints(len(picks))
        _improve(values, aim, tie, 0, picks)
    # The first player's picks are proof against any reply, so they serve in either seat.
    _copy_first_seat(picks, graph.players)
    if can_stall:
        _end_stalls(graph, picks, may_take=partial(_is_level, values, aim, tie))
    if picks != values.policy.picks:
        values = solved(picks)
    regret = _improve(values, aim, tie, 0, picks)  # The other seat is its mirror image.
    if discount and regret > 1000 * tie:  # Each would gain by a loop that the other then joins.
        _copy_first_seat(picks, graph.players)
        return replace(solved(picks), regret=math.inf)
    return replace(values, regret=regret)


def _is_level(values: Values, aim: Aim, tie: float, node: int, option: int) -> bool:
    """Whether a choice and this option are both worth 0, which is the worth of a stall."""
    score = values.mean(SCORE, node * values.graph.players)
    return bool(abs(score) <= tie and abs(values.worths(node, aim)[option]) <= tie)


def _stakes(graph: Graph, aim: Aim) -> float:
    """The most that is gained or lost in one step."""
    return max(abs(float(aim.gain(step))) for step in graph.steps) or 1.0


def _copy_first_seat(picks: Ints, players: int) -> None:
    for seat in range(1, players):
        picks[seat::players] = picks[::players]


def _equilibrium(graph: Graph, aim: Aim, allowance: Allowance | None, guess: Policy) -> Values:
    """A Nash equilibrium: one policy for every seat, which is its own best reply from every node.

    The best reply is found with the other seats' picks fixed. If it departs from the policy, all
    take it up and it is put to the same test. The seats are alike, so testing one tests them all.
    """
    players, picks = graph.players, guess.picks[:]
    tried = set[int]()
    while hash(picks.tobytes()) not in tried and len(tried) < _MOST_REPLIES:
        tried.add(hash(picks.tobytes()))
        policy = Policy(picks)
        one_free = chain_of(graph, policy, free_seat=0)
        reply = best_play(one_free, aim, allowance, policy, keep_ties=True)
        if reply.policy.picks[::players] == picks[::players]:
            return replace(evaluate(graph, policy, allowance, aim), regret=reply.regret)
        picks[::players] = reply.policy.picks[::players]
        _copy_first_seat(picks, players)
    raise NoBestPlay(
        f"No best play was found for these {players} players: whichever way they all played, one "
        "gained by departing from it. Say how they choose, with strategies = 'random' or a list "
        "that has a function for each seat, of which one may be 'exploit'."
    )


def _first_guess(graph: Graph, aim: Aim, can_stall: bool) -> Policy:
    seats, stakes = range(graph.players), _stakes(graph, aim)
    steps = [step.taken_by(seat, graph.players) for step in graph.steps for seat in seats]
    gains = array("d", [aim.gain(step) / stakes for step in steps])
    policy = Policy.at_random(graph)
    iterate = fastest(_value_iteration, len(graph.targets))
    iterate(graph.arrays, graph.components, gains, can_stall, policy.picks)
    return policy


def _value_iteration(
    graph: Arrays, parts: Components, gains: Floats, can_stall: bool, picks: Ints
) -> None:
    """Sweep each component until its `worth` to the starter, with each seat to move, has settled.

    A tie goes to the first option or, if the game `can_stall`, to the one that reached that value
    first, which cannot owe it to a stall.
    """
    players = graph.players
    worth = [0.0] * len(picks)

    def after(edge: int, seat: int) -> float:
        label = graph.labels[edge]
        next_seat = seat + graph.seats_on[label]
        if next_seat >= players:
            next_seat -= players
        return gains[label * players + seat] + worth[graph.targets[edge] * players + next_seat]

    for part in range(len(parts.bounds) - 1):
        for _ in range(_MOST_SWEEPS):
            settled = True
            for i in range(parts.bounds[part], parts.bounds[part + 1]):
                node = parts.order[i]
                here = node * players
                first, last = graph.offsets[node], graph.offsets[node + 1]
                slot = graph.slots[graph.kinds[node]]
                tie = _TIE * max(1.0, abs(worth[here]))
                best, pick = -math.inf, 0
                if graph.choosing[node]:
                    for option, edge in enumerate(range(first, last)):
                        value = after(edge, 0)
                        if can_stall and option == picks[here]:
                            value += 0.75 * tie
                        if value > best + tie / 2:
                            best, pick = value, option
                for seat in range(players):
                    if graph.choosing[node]:
                        value = after(first + pick, seat)
                    else:
                        value = 0.0
                        for face in range(last - first):
                            value += graph.chances[slot + face] * after(first + face, seat)
                    settled &= abs(value - worth[here + seat]) < tie / 10
                    worth[here + seat] = value
                    picks[here + seat] = pick
            tick()
            if settled:
                break


def _improve(values: Values, aim: Aim, tie: float, seat: int, picks: Ints) -> Any:
    """Switch `seat` to every better option. Returns the largest gain where play is sure to end."""
    graph, scores = values.graph, values.means[SCORE]
    gains = [aim.gain(step) for step in graph.steps]
    if values.exact:
        return _switch(graph.arrays, gains, scores, values.stuck, (0, 0), seat, picks)
    switch = fastest(_switch, len(graph.targets))
    return switch(graph.arrays, array("d", gains), scores, values.stuck, (tie, _TIE), seat, picks)


def _switch(
    graph: Arrays, gains: Sequence[Any], scores: Sequence[Any], stuck: Ints,
    tie: tuple[float, float], seat: int, picks: Ints,
) -> Any:  # fmt: skip
    """The loop of `_improve`. A `tie` has an absolute and a relative tolerance."""
    sign = -1 if seat else 1  # The scores are the first player's.

    def worth(edge: int) -> Any:
        label = graph.labels[edge]
        next_seat = (seat + graph.seats_on[label]) % graph.players
        return gains[label] + sign * scores[graph.targets[edge] * graph.players + next_seat]

    regret = 0.0
    for node in range(len(graph.choosing)):
        if graph.choosing[node]:
            here, first = node * graph.players + seat, graph.offsets[node]
            present = best = worth(first + picks[here])
            for option, edge in enumerate(range(first, graph.offsets[node + 1])):
                value = worth(edge)
                if value > best + max(tie[0], tie[1] * abs(best)):
                    best, picks[here] = value, option
                if stuck[here] < 0:
                    regret = max(regret, value - present)
    return regret


def _can_stall(graph: Graph) -> bool:
    """Whether some choices keep the game from ever ending.

    A roll is sure to lead to an end if one of its faces is, and a choice if all its options are.
    """
    faces = [len(die) for die in graph.dice]
    nodes = zip(graph.kinds, graph.choosing, strict=True)
    need = array("i", [faces[k] if choosing else min(faces[k], 1) for k, choosing in nodes])
    attractor(graph.offsets, array("i", graph.targets.tobytes()), need)
    return any(need)


def _stall(values: Values, aim: Aim, tie: float, seat: int, picks: Ints) -> None:
    """Switch to stalling wherever `seat` is behind and can keep it up with no gain to either side.

    The second player answers the first's picks as they stand. The first must hold out against
    every reply that is as good as the present one.
    """
    graph, players = values.graph, values.graph.players
    chain = chain_of(graph, Policy.at_random(graph))
    gains = [aim.gain(step) for step in chain.steps]
    edges = zip(chain.targets, chain.labels, strict=True)
    targets = array("i", (END if gains[label] else target for target, label in edges))
    # How many of a node's edges must lead out of the stall before the node is out too: none where
    # `seat` is not behind, all that are open at its own choices, and one anywhere else.
    need = ints(len(chain))
    own_choices = []
    for node in range(START * players, len(chain)):
        score = values.mean(SCORE, node)
        if (-1) ** seat * score >= -tie:
            continue
        need[node] = 1
        tick()
        place, chooser = divmod(node, players)
        if graph.choosing[place]:
            for option, worth in enumerate(values.worths(place, aim, chooser)):
                is_open = chooser >= seat or option == picks[node]
                if not is_open or abs(worth - score) > tie:
                    targets[chain.offsets[node] + option] = _BARRED
            if chooser == seat:
                need[node] = sum(targets[e] != _BARRED for e in chain.edges(node))
                own_choices.append(node)
    attractor(chain.offsets, targets, need)  # Outside the attractor, `seat` can keep the game.
    for node in own_choices:
        onward = enumerate(targets[e] for e in chain.edges(node))
        staying = [option for option, target in onward if target != _BARRED and need[target]]
        if need[node] and picks[node] not in staying:
            picks[node] = staying[0]


def _end_stalls(graph: Graph, picks: Ints, may_take: Callable[[int, int], bool]) -> None:
    """Where play may never end, take options after which it surely does, if there are such.

    `may_take` says whether an option of a node may replace its pick.
    """
    players = graph.players
    stuck = chain_of(graph, Policy(picks)).components.stuck
    if max(stuck) < 0:
        return
    choices = [node for node in range(START, len(graph)) if graph.choosing[node]]
    rolls = [node for node in range(START, len(graph)) if not graph.choosing[node]]
    targets = array("i", graph.targets)
    for node in choices:
        for option, e in enumerate(graph.edges(node)):
            is_free = stuck[node * players] >= 0 and may_take(node, option)
            if not is_free and option != picks[node * players]:
                targets[e] = _BARRED
    # A node can reach the end if one of its edges can. Afterwards `need` is 0 for those that can.
    first_need = ints(len(graph), 1)
    first_need[END] = 0
    while True:  # Rule out each roll that may lead to where no end can be reached, and look again.
        need = first_need[:]
        via = attractor(graph.offsets, targets, need)
        ending = (node for node in rolls if not need[node])
        risky = [node for node in ending if any(need[targets[e]] for e in graph.edges(node))]
        if not risky:
            break
        for node in risky:
            first_need[node] = len(targets) + 1  # More edges than it has, so it never joins.
        tick()
    for node in choices:
        if not need[node]:
            for seat in range(players):
                picks[node * players + seat] = via[node] - graph.offsets[node]
