"""Each result again, from its definition, by quadrature, ODE integration or a linear solve.

Nothing here uses a closed form from the papers. Arguments are named as in the derivations,
except that a tournament's size s stands in for its intensity mu.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import mpmath

Real = Any  # an mpmath number

# A context of our own, so that nobody else's precision is changed, or changes ours.
mp = mpmath.MPContext()
mp.dps = 38

REACH = 13  # standard deviations, beyond which a normal law has less than 1e-38
STEP = mp.mpf(1) / 5

Phi = cache(mp.ncdf)


@cache
def normal_rule(step: Real) -> list[tuple[Real, Real]]:
    count = int(REACH / step)
    return [(i * step, step * mp.npdf(i * step)) for i in range(-count, count + 1)]


def normal_mean(function: Callable[[Real], Real], step: Real = STEP) -> Real:
    """E f(Z) by the trapezoid rule, which converges geometrically on such smooth integrands."""
    return mp.fdot((function(z), weight) for z, weight in normal_rule(step))


@cache
def expected_max(s: Real) -> Real:
    return normal_mean(lambda z: z * s * Phi(z) ** (s - 1))


def order_density(x: Real, i: Real, n: Real) -> Real:
    """The slope of the chance that at least i of n draws fall below x."""
    if x > 0:  # by symmetry, since a chance near 1 has no digits left for its slope
        x, i = -x, n + 1 - i

    def at_least(x: Real) -> Real:
        below, above = mp.ncdf(x), mp.ncdf(-x)
        counts = range(int(i), int(n) + 1)
        return mp.fsum(mp.binomial(n, j) * below**j * above ** (n - j) for j in counts)

    return mp.diff(at_least, x)


def order_moments(i: int, n: int) -> tuple[Real, Real]:
    """The mean and variance of the ith lowest of n. Its law is narrow, so the step is small."""
    rule = normal_rule(STEP / 4)
    return _moments([(z, w * Phi(z) ** (i - 1) * Phi(-z) ** (n - i)) for z, w in rule])


def _moments(weighed: list[tuple[Real, Real]]) -> tuple[Real, Real]:
    """The mean and variance of values with these weights."""
    total = mp.fsum(weight for _, weight in weighed)
    mean = mp.fdot(weighed) / total
    return mean, mp.fdot((z * z, weight) for z, weight in weighed) / total - mean**2


def winner_mean(m: Real, sd: Real, s: Real) -> Real:
    return normal_mean(lambda z: (m + sd * z) * s * Phi(z) ** (s - 1))


def gain(sd: Real, s: Real) -> Real:
    return winner_mean(1, sd, s) - 1


@cache
def moments_given(score: Real, noise: Real) -> tuple[Real, Real]:
    """E[Z | score] and E[Z² | score] by Bayes' rule, where score = Z + noise·Z′."""
    rule = normal_rule(2 * STEP * noise / mp.hypot(1, noise))
    spread = -2 * noise**2
    mean, variance = _moments([(z, w * mp.exp((score - z) ** 2 / spread)) for z, w in rule])
    return mean, variance + mean**2


def selected_moment(power: int, noise: Real, copies: Callable[[Real], Real]) -> Real:
    """E Z^power after selection that gives `copies(rank)` to each rank, from 0 to 1, in score."""
    scale = mp.hypot(1, noise)
    return normal_mean(lambda y: moments_given(scale * y, noise)[power - 1] * copies(Phi(y)))


def expected_fitness(y: Real, m: Real, sd: Real, sigma: Real) -> Real:
    return m + sd * moments_given((y - m) / sd, sigma / sd)[0]


def noisy_winner_mean(m: Real, sd: Real, sigma: Real, s: Real) -> Real:
    return m + sd * selected_moment(1, sigma / sd, lambda rank: s * rank ** (s - 1))


def winner_variance(sd: Real, sigma: Real, s: Real) -> Real:
    square = sd**2 * selected_moment(2, sigma / sd, lambda rank: s * rank ** (s - 1))
    return square - noisy_winner_mean(0, sd, sigma, s) ** 2


def rate(p: Real, l: Real, sigma: Real, s: Real) -> Real:
    return noisy_winner_mean(0, mp.sqrt(l * p * (1 - p)), sigma, s) / l


def noiseless_proportion(t: Real, l: Real, s: Real) -> Real:
    speed = expected_max(s) / mp.sqrt(l)
    return mp.odefun(lambda _, p: speed * mp.sqrt(p * (1 - p)), 0, mp.mpf(0.5), degree=24)(t)


@cache
def time(p: Real, l: Real, s: Real, sigma: Real = 0) -> Real:
    """The integral of dt/dp, over the log-odds u, in which it is smooth even up to p = 1."""

    def slope(u: Real) -> Real:
        return mp.sqrt(l / (2 * mp.cosh(u / 2)) ** 2 + sigma**2)

    span = [0, 2 * mp.atanh(2 * p - 1)] if p < 1 else [0, 5, mp.inf]
    return mp.quad(slope, span) / expected_max(s)


def truncation_intensity(z: Real, sd: Real, sigma: Real) -> Real:
    @cache
    def survives(x: Real) -> Real:
        return mp.ncdf((sd * x - z * mp.hypot(sd, sigma)) / sigma)

    step = 2 * STEP * sigma / mp.hypot(sd, sigma)
    return normal_mean(lambda x: x * survives(x), step) / normal_mean(survives, step)


def ranking_intensity(eta: Real, sd: Real, sigma: Real) -> Real:
    return selected_moment(1, sigma / sd, lambda rank: eta * rank + (2 - eta) * (1 - rank))


def probabilistic_intensity(q: Real, sd: Real, sigma: Real) -> Real:
    return selected_moment(1, sigma / sd, lambda rank: 2 * (q * rank + (1 - q) * (1 - rank)))


def best_two_copies(s: Real, rank: Real) -> Real:
    """When the best 2 of s are kept, an entrant survives if at most one rival beats it."""
    return s / 2 * (rank ** (s - 1) + (s - 1) * rank ** (s - 2) * (1 - rank))


def best_two_mean(s: Real) -> Real:
    return normal_mean(lambda z: z * best_two_copies(s, Phi(z)))


def best_two_intensity(s: Real, sd: Real, sigma: Real) -> Real:
    return selected_moment(1, sigma / sd, lambda rank: best_two_copies(s, rank))


def optimal_samples(overhead: Real, sample_cost: Real, sd: Real, sigma: Real) -> Real:
    """Population and generations each grow as the deviation of the scores."""

    def log_cost(log_samples: Real) -> Real:
        samples = mp.exp(log_samples)
        return mp.log((overhead + sample_cost * samples) * (sd**2 + sigma**2 / samples))

    return mp.exp(mp.findroot(lambda x: mp.diff(log_cost, x), (-9, 9), solver="anderson"))


def chance_to_lead(lead: Real) -> Real:
    """The chance that Z + lead exceeds Z′."""
    return normal_mean(lambda z: mp.ncdf(z + lead), step=mp.mpf(1) / 3)


def decision_probability(d: Real, m: Real, sigma_bb: Real, sigma: Real = 0) -> Real:
    return chance_to_lead(d / mp.sqrt(m * sigma_bb**2 + sigma**2))


@cache
def lead_needed(c: Real) -> Real:
    """The lead that wins with the confidence whose squared normal deviate is c."""
    return mp.findroot(lambda lead: chance_to_lead(lead) - Phi(mp.sqrt(c)), mp.sqrt(c))


def conservative_population(c: Real, m: Real, rho: Real, k: Real, sigma_bb: Real, d: Real) -> Real:
    """One individual in 2^k tries a block, and the mean of its trials must lead with confidence."""
    return 2**k * m * sigma_bb**2 * (1 + rho**2) * (lead_needed(c) / d) ** 2


def onemax_population(sd: Real, sigma: Real) -> Real:
    return conservative_population(2, 1, sigma / sd, 1, sd, 1)


def ruin(x: Real, n: Real, p: Real) -> Real:
    """Solve the walk's equations as they stand, one for each place from 0 to n."""
    size = int(n) + 1
    equations = mp.eye(size)
    for place in range(1, size - 1):
        equations[place, place + 1], equations[place, place - 1] = -p, p - 1
    return mp.lu_solve(equations, mp.unitvector(size, size))[int(x)]


def success_probability(p: Real, n: Real, k: Real) -> Real:
    """By the walk's scale function, which also serves when n/2^k is not whole."""

    def scale(place: Real) -> Real:
        return mp.quad(lambda x: ((1 - p) / p) ** x, [0, place])

    return scale(n / 2**k) / scale(n)
