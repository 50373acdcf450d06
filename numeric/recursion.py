"""The recursion behind the forecast: OneMax, a finite population, one generation after another.

The state is the distribution of one bit's frequency, and the parts of fitness's variance and skew
that come from linkage between bits. docs/planning.md explains the steps. Nothing is fitted.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gatheory.numeric import frequencies
from gatheory.numeric.checks import whole, within
from gatheory.numeric.frequencies import GRID, Array
from gatheory.numeric.tournaments import Tournaments, Winners

MOST_GENERATIONS = 10_000_000
MOST_INDIVIDUALS = 10**12
MOST_SAMPLES = 10**9
_SPENT = 1e-6  # with less variance than this, in bits², a run is over
_SPREAD, _TILT = GRID * (1 - GRID), 1 - 2 * GRID


@dataclass(frozen=True, kw_only=True)
class Algorithm:
    """A genetic algorithm on OneMax. The names are those of `gatheory.sim.simulate`."""

    length: int
    population: int
    tournament: int = 2
    noise_sd: float = 0.0
    samples: int = 1
    crossovers: int = 1
    mutation_rate: float = 0.0
    replacement: bool = True
    initial_proportion: float = 0.5

    def __post_init__(self) -> None:
        vars(self).update(
            length=whole("length", self.length, 1, 10**9),
            population=whole("population", self.population, 2, MOST_INDIVIDUALS),
            tournament=whole("tournament", self.tournament, 1, 1000),
            noise_sd=within("noise_sd", self.noise_sd, 0, 1e5),
            samples=whole("samples", self.samples, 1, MOST_SAMPLES),
            crossovers=whole("crossovers", self.crossovers, 1, 10_000),
            mutation_rate=within("mutation_rate", self.mutation_rate, 0, 0.5),
            initial_proportion=within("initial_proportion", self.initial_proportion, 0, 1),
        )
        if not isinstance(vars(self)["replacement"], bool | np.bool_):
            raise ValueError(f"replacement must be True or False, not {self.replacement!r}")
        if self.tournament > self.population and not self.replacement:
            raise ValueError(
                f"without replacement, tournament ({self.tournament}) "
                f"cannot exceed population ({self.population})"
            )

    @property
    def sampled_noise_sd(self) -> float:
        return self.noise_sd / math.sqrt(self.samples)


class Generation(NamedTuple):
    """Averages over runs."""

    number: int
    proportion: float  # of right bits
    variance: float  # of fitness within a population
    third_cumulant: float
    lost: float  # the share of bits that are wrong in everyone
    pace_variance: float  # of mean fitness between runs, from being ahead or behind


class _Linkage(NamedTuple):
    """What links between bits add to fitness's cumulants, per unit of the bits' own variance."""

    variance: float = 0.0
    pair_skew: float = 0.0  # from two bits at a time
    triple_skew: float = 0.0  # from three, which crossover breaks up faster
    # A bit's covariance with the rest of fitness varies by chance. Times N: its variance, in bits²,
    luck_variance: float = 0.0
    luck_covariance: float = 0.0  # and its covariance with the bit's frequency


def generations_of(ga: Algorithm, resolution: float = 0.02) -> Iterator[Generation]:
    """Generation 0 and later ones, until nothing changes any more.

    Where frequencies move by less than `resolution` (in log odds) a generation, several generations
    are taken in one stride. So some hundreds of steps take even the slowest run to 99%.
    """
    l, n, flip = ga.length, ga.population, ga.mutation_rate
    tournaments = Tournaments(ga.tournament, n, ga.sampled_noise_sd, ga.replacement)
    unbiased = n / (n - 1)  # from a population's variance to that of the law it is a sample of
    kept = (0.5 * (n - 2) / (n - 1)) ** ga.crossovers  # of the link between two bits

    weights = frequencies.sampled(ga.initial_proportion, n)
    mean, own, own_skew = frequencies.cumulants(weights, l)
    links = _Linkage(luck_variance=own)
    number, pace_variance, last_speed, still, scatter = 0, own / n, math.inf, 0, 0.0

    while True:
        variance = max(own * (1 + links.variance), 0.0)
        skew = own_skew + own * (3 * links.pair_skew + links.triple_skew)
        skew = _clip(skew, variance + variance**1.5)
        lost = max(float(weights[0]), 0.0)
        yield Generation(number, min(max(mean / l, 0), 1), variance, skew, lost, pace_variance)
        if (own < _SPENT and not flip) or still > 10 or number >= MOST_GENERATIONS:
            return

        law_variance = max(variance * unbiased, _SPENT**2)
        fourth = law_variance - max(own, 0) * frequencies.flatness(weights)
        winners = tournaments.winners(law_variance, skew * unbiased**3, fourth)
        surviving = max(1 - winners.wins_variance / n, 1e-9)
        pool_variance = winners.variance * surviving / unbiased
        hitchhiking, luck = _hitchhiking(winners, law_variance, own, pool_variance, kept, links, ga)
        drift = -math.log(surviving) + max(hitchhiking, 0) * surviving / (n - 1)
        # Variance differs between runs (relatively, by `scatter`), and the gain is concave in it.
        heritability = _heritability(law_variance, ga)
        concavity = heritability / 2 - 3 * heritability**2 / 8
        pull = winners.gain * (1 - concavity * scatter) / max(own, _SPENT)
        rate = max(pull, drift, 2 * flip, 1 / MOST_GENERATIONS)
        stride = max(1, min(int(resolution / rate), number // 8))

        tilt = _clip(winners.lopsidedness, 1)
        push = stride * pull / max(1 + tilt * own_skew / max(own, _SPENT), 0.1)
        shape = _SPREAD * (1 + (tilt + (stride - 1) * pull / 2) * _TILT)
        weights = frequencies.move(weights, (GRID + push * shape).clip(0, 1))
        weights = frequencies.drift(weights, stride * drift)
        mean_before, own_before, skew_before = mean, own, own_skew
        mean, own, own_skew = frequencies.cumulants(weights, l)

        # Whatever the bits' own cumulants do not explain in the mating pool is linkage.
        pool_own = max(own_before + (own - own_before) / stride, _SPENT)
        pool_own_skew = skew_before + (own_skew - skew_before) / stride
        pool_skew = winners.third_cumulant * (surviving / unbiased) ** 3
        linked = min(max(pool_variance / pool_own - 1, -1), 0)
        pair_skew = linked * pool_own_skew / pool_own - 2 * luck[1] / n
        triple_skew = (pool_skew - pool_own_skew) / pool_own - 3 * pair_skew
        share = 1.0  # of the children's variance that was there before mutation
        if flip:
            share = pool_own * (1 - 2 * flip) ** 2
            share /= share + l * flip * (1 - flip)
            weights = _mutate(weights, (1 - (1 - 2 * flip) ** stride) / 2, n)
            mean, own, own_skew = frequencies.cumulants(weights, l)
        skew_share = share * kept * (1 - 2 * flip)
        links = _Linkage(
            linked * kept * share,
            pair_skew * skew_share,
            triple_skew * kept * skew_share,
            luck[0],
            luck[1] * kept * (1 - 2 * flip),
        )

        # A run that is ahead stays as many generations ahead, which is less fitness as runs slow.
        speed = abs(mean - mean_before) / stride
        pace_variance *= min(speed / last_speed, 1.0) ** 2 if number and last_speed else 1.0
        inherited = scatter * (winners.gain * (1 - heritability / 2)) ** 2
        pace_variance += stride * (inherited + _gain_variance(winners, law_variance, kept, ga))
        number, last_speed, scatter = number + stride, speed, min(2 * kept * drift, 1)
        unchanged = speed + abs(own - own_before) / stride < 1e-6 * l * flip
        still = still + 1 if unchanged else 0


def _hitchhiking(
    winners: Winners,
    variance: float,
    own: float,
    pool_variance: float,
    kept: float,
    links: _Linkage,
    ga: Algorithm,
) -> tuple[float, tuple[float, float]]:
    """Drift from the company that a bit keeps, in the units of the variance of wins.

    By chance a bit is linked to better or worse bits, and selection moves it for as long as the
    link lasts. Tournaments and crossover both make such links, and the ones that tournaments make
    go with the drift of the same generation. Also returns the luck of `_Linkage` for the next one.
    """
    slope, narrowing = winners.gain / variance, winners.variance / variance
    with_drift = winners.wins_fitness - slope * narrowing * variance
    from_selection = winners.wins_fitness2 - narrowing**2 * variance
    # Each crossover adds own/2 + variance/4, and takes the variance halfway to own.
    left = 0.5**ga.crossovers
    from_crossover = own * (1 - left**2) + (pool_variance - own) * (left - left**2)
    from_crossover *= (ga.population / (ga.population - 1)) ** 2  # mates are distinct
    # A brood whose variance is low by chance is selected more steeply, and the square is convex.
    from_crossover *= 1 + 2 * _heritability(variance, ga) ** 2 / (ga.population - 1)
    fresh = kept**2 * from_selection + from_crossover
    lasting = slope / max(1 - narrowing * kept, 0.25)  # a link's effect over all its generations
    extra = lasting**2 * fresh + 2 * lasting * kept * with_drift - slope**2 * variance
    covariance = narrowing * (links.luck_covariance + slope * links.luck_variance) + with_drift
    return extra, ((kept * narrowing) ** 2 * links.luck_variance + fresh, covariance)


def _gain_variance(winners: Winners, variance: float, kept: float, ga: Algorithm) -> float:
    """How much one generation's gain varies between runs that draw on the same law."""
    s = ga.tournament
    from_spread = (winners.gain / max(1 - kept * winners.variance / variance, 0.25)) ** 2 / 2
    from_noise = variance * (1 - _heritability(variance, ga)) * (s - 1) ** 2 / (2 * s - 1)
    from_draws = winners.variance
    if not ga.replacement:
        from_draws = max(from_draws - (variance + winners.gain**2 / 2 + from_noise) / s, 0)
    return (from_spread + from_noise + from_draws) / ga.population


def _heritability(variance: float, ga: Algorithm) -> float:
    """The share of observed variance that is not noise."""
    return variance / (variance + ga.sampled_noise_sd**2)


def _mutate(weights: Array, flip: float, population: int) -> Array:
    weights = frequencies.move(weights, GRID + flip * _TILT)
    # The number of flips varies too, which is a little more drift.
    spread = max(frequencies.cumulants(weights, 1)[1], flip * (1 - flip))
    return frequencies.drift(weights, -math.log1p(-flip * (1 - flip) / population / spread))


def _clip(value: float, limit: float) -> float:
    return min(max(value, -limit), limit)
