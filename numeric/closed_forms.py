"""The generated closed forms, with defaults, and with tournament sizes in place of intensities."""

from numpy.typing import ArrayLike

from gatheory.numeric import generated as g
from gatheory.numeric.order_statistics import Result, with_tournament


def winner_mean(
    mean: ArrayLike, sd: ArrayLike, tournament: ArrayLike = 2, noise_sd: ArrayLike = 0.0
) -> Result:
    """The mean true fitness of tournament winners (Miller and Goldberg, equations 2 and 5)."""
    return with_tournament(
        g.winner_mean_scalar, g.winner_mean_block, tournament, mean, sd, noise_sd
    )


def gain(sd: ArrayLike, tournament: ArrayLike = 2) -> Result:
    """The gain in mean fitness from one selection (Miller and Goldberg, equation 3)."""
    return with_tournament(g.gain_scalar, g.gain_block, tournament, sd)


def proportion_rate(
    p: ArrayLike, length: ArrayLike, tournament: ArrayLike = 2, noise_sd: ArrayLike = 0.0
) -> Result:
    """dp/dt, for the proportion p of right bits (Miller and Goldberg, equation 6)."""
    return with_tournament(
        g.proportion_rate_scalar, g.proportion_rate_block, tournament, p, length, noise_sd
    )


def convergence_time(length: ArrayLike, tournament: ArrayLike = 2) -> Result:
    """Generations to converge without noise (Miller and Goldberg, equation 9)."""
    return with_tournament(g.convergence_time_scalar, g.convergence_time_block, tournament, length)


def noisy_convergence_time(
    length: ArrayLike, tournament: ArrayLike = 2, *, noise_sd: ArrayLike
) -> Result:
    """About the generations to reach p = 1 − 1/length (Miller and Goldberg, equation 10)."""
    return with_tournament(
        g.noisy_convergence_time_scalar,
        g.noisy_convergence_time_block,
        tournament,
        length,
        noise_sd,
    )


def small_noise_time(
    length: ArrayLike, tournament: ArrayLike = 2, *, noise_sd: ArrayLike
) -> Result:
    """Equation 10 for little noise (Miller and Goldberg, equation 11)."""
    return with_tournament(
        g.small_noise_time_scalar, g.small_noise_time_block, tournament, length, noise_sd
    )


def medium_noise_time(
    length: ArrayLike, tournament: ArrayLike = 2, *, noise_sd: ArrayLike
) -> Result:
    """Equation 10 for noise_sd near √length/2 (Miller and Goldberg, equation 12)."""
    return with_tournament(
        g.medium_noise_time_scalar, g.medium_noise_time_block, tournament, length, noise_sd
    )


def large_noise_time(
    length: ArrayLike, tournament: ArrayLike = 2, *, noise_sd: ArrayLike
) -> Result:
    """Equation 10 for much noise, as printed (Miller and Goldberg, equation 13)."""
    return with_tournament(
        g.large_noise_time_scalar, g.large_noise_time_block, tournament, length, noise_sd
    )


def mended_large_noise_time(
    length: ArrayLike, tournament: ArrayLike = 2, *, noise_sd: ArrayLike
) -> Result:
    """Equation 13 with the term that Miller and Goldberg drop."""
    return with_tournament(
        g.mended_large_noise_time_scalar,
        g.mended_large_noise_time_block,
        tournament,
        length,
        noise_sd,
    )


def decision_probability(
    partitions: ArrayLike,
    signal: ArrayLike = 1.0,
    block_sd: ArrayLike = 0.5,
    noise_sd: ArrayLike = 0.0,
) -> Result:
    """The chance that the best building block wins a contest (Konfršt, equation 2)."""
    return g.decision_probability(partitions, signal, block_sd, noise_sd)


def conservative_population(
    deviate_squared: ArrayLike,
    partitions: ArrayLike,
    block_size: ArrayLike = 1,
    signal: ArrayLike = 1.0,
    block_sd: ArrayLike = 0.5,
    noise_ratio: ArrayLike = 0.0,
) -> Result:
    """The population that decides well in one generation (Konfršt, equation 3)."""
    return g.conservative_population(
        deviate_squared, partitions, block_size, signal, block_sd, noise_ratio
    )


def onemax_population(sd: ArrayLike, noise_sd: ArrayLike = 0.0) -> Result:
    """Miller and Goldberg's population, 8(sd² + noise_sd²)."""
    return g.onemax_population(sd, noise_sd)


def success_probability(p: ArrayLike, population: ArrayLike, block_size: ArrayLike = 1) -> Result:
    """P_bb, the chance that a partition converges to the best block (Konfršt, equation 4)."""
    return g.success_probability(p, population, block_size)


def ruin_population(
    failure_rate: ArrayLike,
    partitions: ArrayLike,
    block_size: ArrayLike = 1,
    signal: ArrayLike = 1.0,
    block_sd: ArrayLike = 0.5,
    noise_sd: ArrayLike = 0.0,
) -> Result:
    """About the population at which a partition fails at this rate (Konfršt, equation 5)."""
    return g.ruin_population(failure_rate, partitions, block_size, signal, block_sd, noise_sd)


def winner_variance2(sd: ArrayLike, noise_sd: ArrayLike = 0.0) -> Result:
    """The variance of true fitness among the winners of tournaments of two."""
    return g.winner_variance2(sd, noise_sd)


def winner_variance3(sd: ArrayLike, noise_sd: ArrayLike = 0.0) -> Result:
    """The variance of true fitness among the winners of tournaments of three."""
    return g.winner_variance3(sd, noise_sd)


def truncation_intensity(cut: ArrayLike, sd: ArrayLike = 1.0, noise_sd: ArrayLike = 0.0) -> Result:
    """The gain per sd from keeping the fraction 1 − Φ(cut)."""
    return g.truncation_intensity(cut, sd, noise_sd)


def ranking_intensity(
    best_copies: ArrayLike, sd: ArrayLike = 1.0, noise_sd: ArrayLike = 0.0
) -> Result:
    """The gain per sd from linear ranking that gives the best so many copies."""
    return g.ranking_intensity(best_copies, sd, noise_sd)


def probabilistic_intensity(
    win_probability: ArrayLike, sd: ArrayLike = 1.0, noise_sd: ArrayLike = 0.0
) -> Result:
    """The gain per sd when the better of two wins with this chance."""
    return g.probabilistic_intensity(win_probability, sd, noise_sd)


def best_of_intensity(
    intensity: ArrayLike, sd: ArrayLike = 1.0, noise_sd: ArrayLike = 0.0
) -> Result:
    """The gain per sd from a choice by rank that has this intensity without noise."""
    return g.best_of_intensity(intensity, sd, noise_sd)
