"""What one genetic algorithm does, checked before any work starts."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, get_args

import numpy as np

Stop = Literal["generations", "target", "fixation"]


def whole(name: str, value: Any, least: int, most: float = 10**15) -> int:
    """The value as an int. A float such as 1e5 will do."""
    if not (_is_number(value) and least <= value < math.inf and value % 1 == 0):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    if value > most:
        raise ValueError(f"{name} must be at most {most:,}, not {value!r}")
    return int(value)


def real(name: str, value: Any, most: float = 1) -> float:
    if not (_is_number(value) and 0 <= value <= most):
        raise ValueError(f"{name} must be a number from 0 to {most:g}, not {value!r}")
    return abs(float(value))  # -0.0 is 0.0


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Real) and not isinstance(value, bool)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keywords of `simulate`; docs/simulation.md defines each."""

    length: int
    population: int
    tournament: int = 2
    replacement: bool = True
    winners: int = 1
    win_probability: float = 1.0
    noise_sd: float = 0.0
    samples: int = 1
    crossovers: int = 1
    crossover_rate: float = 1.0
    swap_rate: float = 0.5
    mutation_rate: float = 0.0
    initial_proportion: float = 0.5
    block_size: int = 1
    target: float = 0.99
    stop: Stop | None = None
    generations: int | None = None

    def __post_init__(self) -> None:
        # Plain ints and floats give the kernel one signature, and stored results one spelling.
        given = vars(self)
        for name in ("length", "population", "tournament", "winners", "samples"):
            given[name] = whole(name, given[name], 1)
        given["block_size"] = whole("block_size", self.block_size, 1, 10_000)
        given["crossovers"] = whole("crossovers", self.crossovers, 0, 1000)
        if self.generations is not None:
            given["generations"] = whole("generations", self.generations, 0)
        for name in ("win_probability", "crossover_rate", "swap_rate", "mutation_rate"):
            given[name] = real(name, given[name])
        given["initial_proportion"] = real("initial_proportion", self.initial_proportion)
        given["target"] = real("target", self.target)
        given["noise_sd"] = real("noise_sd", self.noise_sd, 1e30)
        if not isinstance(given["replacement"], bool | np.bool_):
            raise ValueError(f"replacement must be True or False, not {self.replacement!r}")
        given["replacement"] = bool(self.replacement)
        if self.stop is None:
            open_ended = "target" if self.mutation_rate else "fixation"
            given["stop"] = open_ended if self.generations is None else "generations"
        self._check_together()

    def _check_together(self) -> None:
        if self.stop not in get_args(Stop):
            raise ValueError(f"stop must be generations, target or fixation, not {self.stop!r}")
        if self.stop == "generations" and self.generations is None:
            raise ValueError("to stop at a generation, give generations")
        if self.stop == "fixation" and self.mutation_rate:
            raise ValueError(
                "with mutation a population never stays fixed: stop at target or generations"
            )
        if self.length % self.block_size:
            raise ValueError(
                f"length ({self.length}) must be a multiple of block_size ({self.block_size})"
            )
        if self.tournament > self.population and not self.replacement:
            raise ValueError(
                f"without replacement, tournament ({self.tournament}) "
                f"cannot exceed population ({self.population})"
            )
        if self.winners > self.tournament:
            raise ValueError(
                f"winners ({self.winners}) cannot exceed tournament ({self.tournament})"
            )
        if self.winners > 1 and self.win_probability < 1:
            raise ValueError("win_probability below 1 picks a single winner, so winners must be 1")

    @property
    def blocks(self) -> int:
        return self.length // self.block_size

    @property
    def sampled_noise_sd(self) -> float:
        """The mean of several normal samples is normal, so one draw stands for them all."""
        return self.noise_sd / math.sqrt(self.samples)

    @property
    def limit(self) -> int:
        """The last generation a run may reach: by default, many times what OneMax needs."""
        if self.generations is not None:
            return self.generations
        scale = math.sqrt(self.length) + self.sampled_noise_sd * math.log(self.length + 1)
        return min(100_000, 1000 * math.ceil(scale / 50))
