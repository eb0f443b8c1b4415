"""The program's random streams: PCG32, with a stream for each purpose, seat and game."""

from __future__ import annotations

from ludometer._runtime.state import now

DICE, PICKS = 0, 1
MASK = 2**64 - 1
MULTIPLIER = 6364136223846793005
INCREMENT = 0x0A02BDBF7BB3C0A7 << 1 | 1


def branch(root: int, index: int) -> int:
    """With an `index` of -1, it only mixes the root."""
    word = root + (index + 1) * 0x9E3779B97F4A7C15 & MASK
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 & MASK
    word = (word ^ word >> 27) * 0x94D049BB133111EB & MASK
    return word ^ word >> 31


def roots(seed: int, seats: int) -> list[list[int]]:
    """For each purpose and seat, the word from which each game's stream branches."""
    stems = (branch(branch(seed, -1), purpose) for purpose in (DICE, PICKS))
    return [[branch(stem, seat) for seat in range(seats)] for stem in stems]


def below(purpose: int, seat: int, bound: int) -> int:
    """A uniform number. `roll` and `choose` have the first pass of this loop written out."""
    states = now.picks if purpose else now.dice
    while True:
        old = states[seat]
        if old is None:
            old = branch(now.roots[purpose][seat], now.number)
        states[seat] = old * MULTIPLIER + INCREMENT & MASK
        # The word is laid twice end to end, so that a shift rotates it.
        doubled = ((old >> 45 ^ old >> 27) & 0xFFFFFFFF) * 0x100000001
        product = (doubled >> (old >> 59) & 0xFFFFFFFF) * bound
        # The first test is quick, with 30 bits, and nearly always settles the second.
        if product & 0x3FFFFFFF >= bound or product & 0xFFFFFFFF >= 0x100000000 % bound:
            return product >> 32
