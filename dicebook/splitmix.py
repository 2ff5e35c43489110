"""SplitMix64: random numbers in whole-number arithmetic, the same on every machine.

A stream's state goes up by `STEP` for each number, and the number is a `scramble` of that state.
So a stream can start anywhere, and games can be played in any order by any number of workers.
"""

from dataclasses import dataclass

MASK = 2**64 - 1
STEP = 0x9E3779B97F4A7C15  # 2**64 divided by the golden ratio


def scramble(bits: int) -> int:
    """Mix 64 bits, so that neighbouring inputs give unrelated outputs.

    >>> hex(scramble(STEP))
    '0xe220a8397b1dcdaf'
    """
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
    return bits ^ bits >> 31


@dataclass
class Stream:
    """A source of random whole numbers.

    >>> stream = Stream(0)
    >>> [stream.below(6) for _ in range(5)]
    [5, 2, 0, 5, 0]
    """

    state: int

    def bits(self) -> int:
        """The next 64 random bits."""
        self.state = self.state + STEP & MASK
        return scramble(self.state)

    def below(self, limit: int) -> int:
        """One of 0 to `limit` - 1, each with the same chance to within one part in 2**32."""
        return (self.bits() >> 32) * limit >> 32
