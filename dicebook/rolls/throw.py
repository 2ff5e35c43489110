"""Dice thrown together, changed by one modifier after another: reroll, explode, keep, count."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import comb, log2

from dicebook.errors import DicebookError
from dicebook.rolls.distribution import Distribution, mixture
from dicebook.rolls.explode import TAIL, ExplodingDie, exploded
from dicebook.rolls.hands import Faces, Keep, Redraw, Step, hand_by_hand
from dicebook.rolls.keep import Kind, Score, kept, scored
from dicebook.rolls.limits import TooLargeError, check_size, spend, step_work
from dicebook.rolls.polynomials import Sparse, collect

_MOST_DICE = 10**9  # in a browser, the length of a range must fit in 32 bits


class Throw:
    """Some dice on the table. Only keeping and counting apply if they are of several kinds."""

    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.die, self.n = kinds[0][0], sum(n for _, n in kinds)
        if self.n > _MOST_DICE:
            raise TooLargeError(f"A pool holds at most {_MOST_DICE:,} dice. Use fewer.")
        self.ranks = range(self.n)  # of the dice that stay, lowest first
        self.steps: list[Step] = []  # what cannot be done to one die alone, and all that follows
        self.exploding: ExplodingDie | None = None  # if explosions bring extra dice
        self.score: Score | None = None
        self._mixed = kinds if len(kinds) > 1 else ()
        self._fresh: Distribution | None = None  # what a reroll draws, once that is not `die`
        self._kept_first = False  # only the dice that were kept explode

    def faces(self) -> list[int]:
        """Every face that a die can show."""
        dice = [self.die, *(die for die, _ in self._mixed)]
        dice += [step.fresh for step in self.steps if isinstance(step, Redraw)]
        spend(200 * sum(len(die.totals) for die in dice))
        return sorted({face for die in dice for face in die.totals})

    def keep(self, step: Keep) -> None:
        if step.dice > len(self.ranks) or not step(self.ranks):
            raise DicebookError(
                f"This would {'keep' if step.keep else 'drop'} {step.dice:,} of "
                f"{len(self.ranks):,} dice. At least one must stay, and no more than there are."
            )
        if self._kept_first:
            raise DicebookError("Keep or drop before an explosion or after it, but not both.")
        if self.exploding and min(self.exploding.again) < max(self.exploding.stop):
            raise DicebookError("To keep or drop extra dice, let the highest faces explode.")
        self.ranks = step(self.ranks)
        self.steps.append(step)

    def reroll(self, faces: Faces, repeat: bool) -> None:
        fresh = self.die if self._fresh is None else self._fresh
        stay, again = self._split(faces, "reroll")
        if repeat:
            left = {face: weight for face, weight in fresh.weighted() if not faces(face)}
            if not left:
                raise DicebookError("Every face is rerolled, so the rolling would never end.")
            tail = fresh.cut_off * Fraction(fresh.denominator, sum(left.values()))
            fresh = Distribution.from_weights(left, cut_off=tail)
        tail = fresh.cut_off
        if not repeat or self._fresh is not None:  # otherwise the result is just `fresh`
            tail += self.die.cut_off
        if tail > 1000 * TAIL:
            raise DicebookError("This leaves only the explosion's far tail. Reroll fewer faces.")
        self._fresh = fresh
        if self.steps:
            self.steps.append(Redraw(faces, fresh, replaces=True))
            return
        chance = sum(again.values())
        weights = [(face, weight * fresh.denominator) for face, weight in stay.items()]
        weights += [(face, weight * chance) for face, weight in fresh.weighted()]
        self.die = Distribution.from_weights(collect(weights), cut_off=tail)

    def clamp(self, beyond: Faces, bound: int) -> None:
        self._split(beyond, "move to that bound")
        if self._fresh is None:
            self._fresh = self.die
        if self._only_keeps():  # it leaves the order alone
            self.die = scored(self.die, lambda face: bound if beyond(face) else face)
        else:
            self.steps.append(Redraw(beyond, Distribution({bound: 1}), replaces=True))

    def explode(self, faces: Faces, once: bool, same_die: bool) -> None:
        stop, again = self._split(faces, "explode")
        if not self._only_keeps():
            raise DicebookError("To reroll and explode the same dice, reroll before you keep.")
        if once:
            self.steps.append(Redraw(faces, self.die, replaces=False))
            return
        if not stop:
            raise DicebookError("Every face explodes, so the rolling would never end.")
        if min(again) <= 0:
            raise DicebookError("Only faces above 0 can explode. Choose others, as in d10!>=9.")
        if same_die:
            self.die = exploded(ExplodingDie(stop, again), 1)
            self._fresh = None
        else:
            self.exploding = ExplodingDie(stop, again)
            self._kept_first = bool(self.steps)

    def limit(self, dice: int) -> None:
        last = self.steps.pop() if self.steps else None
        if not isinstance(last, Redraw) or last.replaces or last.limit or not dice:
            raise DicebookError("A limit of 1 or more follows eo, as in 3d6eo6 limit 2.")
        self.steps.append(replace(last, limit=dice))

    def independent(self) -> bool:
        """Whether each die fares as it would alone."""
        return not any(isinstance(step, Keep) or step.limit for step in self.steps)

    def total(self) -> Distribution:
        """The sum of the dice that stay, or of their scores."""
        if self.exploding and self.n:
            if self._kept_first:
                return self._extras_of_kept(self.exploding)
            if self.steps:
                return self._kept_with_extras(self.exploding)
            return self._with_extras(self.exploding, self.n)
        if self._only_keeps():
            return kept(self._mixed or [(self.die, self.n)], self.ranks, self.score)
        if self.independent():
            return self.n @ hand_by_hand(self.die, 1, self.steps, self.score)
        return hand_by_hand(self.die, self.n, self.steps, self.score)

    def _only_keeps(self) -> bool:
        return all(isinstance(step, Keep) for step in self.steps)

    def _split(self, faces: Faces, verb: str) -> tuple[Sparse, Sparse]:
        spend(len(self.die.totals) * (3000 + 10 * step_work(self.die.bits, self.die.bits)))
        if not any(map(faces, self.faces())):
            raise DicebookError(f"These dice have no such face to {verb}. Choose one they have.")
        chosen = {face: weight for face, weight in self.die.weighted() if faces(face)}
        return {face: weight for face, weight in self.die.weighted() if face not in chosen}, chosen

    def _with_extras(self, exploding: ExplodingDie, n: int) -> Distribution:
        """n dice with their extra dice. To count successes, their scores become the faces."""
        if not self.score:
            return exploded(exploding, n)
        stop, again = (collect((self.score(f), w) for f, w in faces.items()) for faces in exploding)
        if -1 in again:
            raise DicebookError("A face that explodes cannot also take a success away.")
        if 1 in again:
            return exploded(ExplodingDie(stop, {1: again[1]}), n)
        return n @ Distribution.from_weights(stop)

    def _extras_of_kept(self, exploding: ExplodingDie) -> Distribution:
        """Add up the kept dice and how many of them explode, as the two digits of one number."""
        base = len(self.ranks) + 1
        score = self.score or int
        extra = self._with_extras(exploding, 1)
        code = {face: base * score(face) for face in exploding.stop}
        code |= {face: base * score(face) + 1 for face in exploding.again}
        both = kept([(self.die, self.n)], self.ranks, code.__getitem__)
        cases = ((total // base + total % base @ extra, ways) for total, ways in both.weighted())
        return mixture(cases).numbers()

    def _kept_with_extras(self, exploding: ExplodingDie) -> Distribution:
        """However many dice explode, n do not, and those n are the lowest. So split the window."""
        stop, again = (Distribution.from_weights(faces) for faces in exploding)
        stops, explodes = (sum(faces.values()) for faces in exploding)
        n, whole = self.n, stops + explodes
        most = exploding.most_explosions(n)
        bits = (n + most) * log2(whole)
        check_size(most, bits)
        spend(most * 2 * step_work(bits, bits))
        totals, weights = [], []
        for extra in range(most + 1):
            ranks = range(n + extra)
            for step in self.steps:
                ranks = step(ranks) if isinstance(step, Keep) else ranks
            low = range(n)[ranks.start : ranks.stop]
            high = range(max(ranks.start - n, 0), max(ranks.stop - n, 0))
            of_extras = kept([(again, extra)], high, self.score)
            totals.append(kept([(stop, n)], low, self.score) + of_extras)
            ways = comb(n + extra - 1, extra) * explodes**extra * stops**n
            weights.append(ways * whole ** (most - extra))
        denominator = whole ** (n + most)
        tail = denominator - sum(weights)
        weights[-1] += tail
        made = mixture(zip(totals, weights, strict=True)).numbers()
        return made.having(cut_off=Fraction(tail, denominator))
