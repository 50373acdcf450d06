"""The two kinds of problem that can be planned for, and the course that a run takes on each."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from gatheory import numeric
from gatheory.numeric.blocks import takeover, trap_sd
from gatheory.numeric.checks import whole, within
from gatheory.numeric.recursion import Algorithm, generations_of
from gatheory.numeric.solutions import chance_of_solution


class Choice(NamedTuple):
    population: int
    tournament: int
    samples: int


class Stage(NamedTuple):
    """One generation of a run, on average."""

    generation: int
    quality: float
    ceiling: float  # no later quality is higher
    chance: Callable[[float], float]  # that a solution of the given quality is present


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Equally weighted blocks of bits, whose fitnesses add up, and the operators to use on them."""

    length: int
    noise_sd: float
    block_size: int
    signal: float
    block_sd: float
    crossovers: int
    mutation_rate: float
    replacement: bool

    @property
    def blocks(self) -> int:
        return self.length // self.block_size

    @property
    def initial_quality(self) -> float:
        return 0.5**self.block_size

    @property
    def fitness_sd(self) -> float:
        """Of random strings."""
        return self.block_sd * math.sqrt(self.blocks)

    @property
    def is_standard(self) -> bool:
        """Whether it is OneMax or the usual traps, up to the scale of fitness."""
        return math.isclose(self.block_sd / self.signal, trap_sd(self.block_size), rel_tol=0.005)

    @property
    def is_onemax(self) -> bool:
        return self.block_size == 1 and self.is_standard

    def settings(self, choice: Choice) -> dict[str, Any]:
        """Keywords for `forecast` and `simulate`, which count fitness in units of the signal."""
        return {
            "length": self.length,
            **choice._asdict(),
            "noise_sd": self.noise_sd / self.signal,
            "crossovers": self.crossovers,
            "mutation_rate": self.mutation_rate,
            "replacement": self.replacement,
            **({"block_size": self.block_size} if self.block_size > 1 else {}),
        }

    def course(self, choice: Choice, resolution: float = 0.02) -> Iterator[Stage]:
        """Stages from generation 0 until nothing changes. Some generations may be left out."""
        settings = self.settings(choice)
        settings["length"] //= settings.pop("block_size", 1)
        ga = Algorithm(**settings)
        if self.is_onemax:
            run = generations_of(ga, resolution)
        else:
            block_sd = self.block_sd / self.signal
            run = takeover(ga, self.block_size, block_sd, self.ruin_quality(choice))
        for now in run:
            ceiling = 1 if self.mutation_rate else 1 - now.lost
            yield Stage(now.number, now.proportion, ceiling, partial(chance_of_solution, ga, now))

    def ruin_quality(self, choice: Choice) -> float:
        """Konfršt's equation 4. It is for tournaments of two, so larger ones count as a smaller
        population: they add more drift than selection."""
        noise_sd = self.noise_sd / math.sqrt(choice.samples)
        p = numeric.decision_probability(self.blocks, self.signal, self.block_sd, noise_sd)
        worth = efficiency(choice.tournament) / efficiency(2)
        population = max(choice.population * worth, 1)
        return float(numeric.success_probability(p, population, self.block_size))

    def papers_time(self, quality: float, choice: Choice) -> float:
        """Miller and Goldberg's equation 8, with a block as a bit and the rest as noise."""
        start = self.initial_quality
        left_out = max(self.block_sd**2 - self.signal**2 * start * (1 - start), 0) * self.blocks
        noise_sd = math.sqrt(self.noise_sd**2 / choice.samples + left_out) / self.signal
        time = numeric.time_to_proportion(quality, self.blocks, choice.tournament, noise_sd, start)
        return float(time)


def checked_problem(
    length: int,
    noise_sd: float,
    fitness_sd: float | None,
    block_size: int,
    signal: float | None,
    block_sd: float | None,
    **operators: Any,
) -> Problem:
    """Fill in the scale of fitness from whichever of its three measures are given."""
    block_size = whole("block_size", block_size, 1, 20)
    length = whole("length", length, 2 * block_size, 10**7)
    if length % block_size:
        raise ValueError(f"length ({length}) must be a multiple of block_size ({block_size})")
    if fitness_sd is not None:
        if block_sd is not None:
            raise ValueError("give fitness_sd or block_sd, not both: each determines the other")
        block_sd = within("fitness_sd", fitness_sd, 1e-100, 1e100) / math.sqrt(length / block_size)
    if block_sd is not None:
        block_sd = within("block_sd", block_sd, 1e-110, 1e100)
    if signal is None:  # a lone bit's spread gives its weight; a block's does not
        signal = 2 * block_sd if block_sd and block_size == 1 else 1.0
    signal = within("signal", signal, 1e-110, 1e101)
    problem = Problem(
        length=length,
        noise_sd=within("noise_sd", noise_sd, 0, 1e5 * signal),
        block_size=block_size,
        signal=signal,
        block_sd=block_sd or signal * trap_sd(block_size),
        **operators,
    )
    Algorithm(length=length, population=2, **operators)  # checks the operators
    if problem.mutation_rate and not problem.is_onemax:
        raise ValueError("the gambler's ruin, which plans for blocks, allows no mutation_rate")
    return problem


def efficiency(tournament: int) -> float:
    """Selection intensity over the variance in wins: the population needed is inverse to this."""
    return float(numeric.expected_max(tournament)) * (2 * tournament - 1) / tournament**2
