"""Random draws, a whole array at a time.

The generator is SplitMix64 (Steele, Lea and Flood, 2014). Its i-th word is a function of i alone,
so the loops below carry no state and compile to whatever vector instructions the CPU has.
A stream is an array that holds one number: the counter of its next word.
"""

import math
from typing import Any

from numpy import float64, int32, int64, uint32, uint64
from numpy.typing import NDArray

from gatheory.sim.jit import compiled, popcount

Words = NDArray[uint64]
Places = NDArray[uint32]
Reals = NDArray[float64]

STEP = uint64(0x9E3779B97F4A7C15)
ALL_BITS = uint64(2**64 - 1)
SPARSE = 1 / 16  # below this rate it is quicker to jump from one flipped bit to the next

# Taylor coefficients, highest first, enough for 1e-10. The C library's functions are not
# vectorised, and differ in the last bit from one machine to the next.
ATANH = tuple(1 / n for n in range(11, 0, -2))
SINE = tuple((-1) ** (n // 2) / math.factorial(n) for n in range(15, 0, -2))
COSINE = tuple((-1) ** (n // 2) / math.factorial(n) for n in range(14, -1, -2))
ROOT_HALF_BITS = int(float64(math.sqrt(0.5)).view(int64))


@compiled
def reserve(stream: Words, count: int) -> uint64:
    """Set aside `count` words of the stream, and return the counter of the first."""
    start: uint64 = stream[0]
    stream[0] = start + uint64(count) * STEP
    return start


@compiled
def word(start: uint64, i: int) -> uint64:
    z = start + uint64(i) * STEP
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return z ^ (z >> uint64(31))


@compiled
def below(bits: Any, bound: int) -> uint32:
    """A place from 0 to bound - 1, from the low 32 random bits."""
    return uint32((uint64(uint32(bits)) * uint64(uint32(bound))) >> uint64(32))


@compiled
def uniform(bits: uint64) -> float:
    """A number strictly between 0 and 1."""
    return (float64(int64(bits >> uint64(12))) + 0.5) * 2.0**-52


@compiled
def polynomial(coefficients: tuple[float, ...], x: float) -> float:
    total = coefficients[0]
    for coefficient in coefficients[1:]:
        total = total * x + coefficient
    return total


@compiled
def log(x: float) -> float:
    """With x = m 2^e and m near 1, log x = e log 2 + 2 atanh((m - 1)/(m + 1))."""
    bits = float64(x).view(int64)
    exponent = (bits - ROOT_HALF_BITS) >> 52
    m = int64(bits - (exponent << 52)).view(float64)
    ratio = (m - 1) / (m + 1)
    return float(exponent * math.log(2) + 2 * ratio * polynomial(ATANH, ratio * ratio))


@compiled
def fill_normal(out: Reals, sd: float, stream: Words) -> None:
    """Box and Muller's method: each word gives a radius and an angle, and so two deviates."""
    half = out.size // 2
    first, second = out[:half], out[half:]
    start = reserve(stream, half)
    for i in range(half):
        bits = word(start, i)
        radius = sd * math.sqrt(-2 * log(uniform(bits | uint64(2**25 - 1))))
        angle = int32(bits << uint64(8)) * (math.pi / 2**32)  # within a right angle of zero
        if bits & uint64(1 << 24):
            radius = -radius
        first[i] = radius * polynomial(COSINE, angle * angle)
        second[i] = radius * angle * polynomial(SINE, angle * angle)


@compiled
def fill_places(out: Places, bound: int, stream: Words) -> None:
    start = reserve(stream, out.size)
    for i in range(out.size):
        out[i] = below(word(start, i), bound)


@compiled
def shuffle(items: Places, stream: Words) -> None:
    start = reserve(stream, items.size)
    for i in range(items.size):
        j = below(word(start, i), i + 1)
        items[i], items[j] = items[j], items[i]


@compiled
def fill_bits(out: Words, rate: float, stream: Words) -> None:
    """Set each bit with this probability, by one AND or OR per binary digit of it."""
    digits = int64(rate * 2.0**40 + 0.5)
    if digits == 0 or digits == 1 << 40:
        out[:] = ALL_BITS if digits else uint64(0)
        return
    start = reserve(stream, out.size)
    for i in range(out.size):
        out[i] = word(start, i)  # the last digit that is a one
    for place in range(popcount(uint64(digits ^ (digits - 1))), 40):
        start = reserve(stream, out.size)
        for i in range(out.size):
            out[i] = out[i] | word(start, i) if digits >> place & 1 else out[i] & word(start, i)


@compiled
def flip_bits(row: Words, rate: float, spare: Words, stream: Words) -> None:
    """Flip each bit with this probability."""
    if rate >= SPARSE:
        fill_bits(spare[: row.size], rate, stream)
        for i in range(row.size):
            row[i] ^= spare[i]
        return
    # The gaps between flips are geometric. This is -1/log(1 - rate), even for tiny rates.
    ratio = rate / (2 - rate)
    mean_gap = 1 / (2 * ratio * polynomial(ATANH, ratio * ratio))
    size, place = 64 * row.size, int64(-1)
    while True:
        count = min(spare.size, int((size - place) * rate) + 4)
        start = reserve(stream, count)
        for i in range(count):
            spare[i] = int(min(-log(uniform(word(start, i))) * mean_gap, size))
        for i in range(count):
            place += int64(spare[i]) + 1
            if place >= size:
                return
            row[uint64(place >> 6)] ^= uint64(1) << uint64(place & 63)
