"""What the kernel works on: the settings as plain numbers, and one thread's arrays."""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from gatheory.sim.draws import Places, Reals, Words
from gatheory.sim.settings import Settings

Counts = NDArray[np.int64]


class Rules(NamedTuple):
    """The settings, as the kernel needs them."""

    blocks: int
    block_size: int
    population: int
    tournament: int
    replacement: bool
    winners: int
    win_probability: float
    sampled_noise_sd: float
    crossovers: int
    crossover_rate: float
    swap_rate: float
    mutation_rate: float
    initial_proportion: float
    limit: int
    stop_proportion: float


class Workspace(NamedTuple):
    """One thread's memory. The kernel allocates nothing."""

    genes: Words
    ones: Counts  # by individual: bits set,
    right: Counts  # blocks with every bit set,
    score: Reals  # and fitness with noise
    noise: Reals
    pool: Places  # the winners of the tournaments
    deck: Places  # who is yet to enter a tournament
    entrants: Places
    mates: Places  # by crossover: who takes each place; place i pairs with i + population // 2
    crossing: Words  # by crossover and pair: all ones if the pair crosses
    masks: Words  # by crossover and pair: the blocks of this band that swap
    spare: Words
    whole: Words
    stream: Words
    cancelled: NDArray[np.uint8]


def rules_for(settings: Settings) -> Rules:
    shared = {name: getattr(settings, name) for name in Rules._fields[:-1]}
    return Rules(**shared, stop_proportion=settings.target if settings.stop == "target" else np.inf)


def workspace_for(rules: Rules, cancelled: NDArray[np.uint8]) -> Workspace:
    arrays: dict[str, Any] = {
        name: np.zeros(*spec) for name, spec in workspace_layout(rules).items()
    }
    return Workspace(**arrays, cancelled=cancelled)


def workspace_layout(rules: Rules) -> dict[str, tuple[tuple[int, ...], type]]:
    """The shape and type of each array that a thread keeps to itself."""
    size, passes = rules.population, max(rules.crossovers, 1)
    return {
        "genes": ((-(-rules.blocks // 64), rules.block_size, size), uint64),
        "ones": ((size,), np.int64),
        "right": ((size,), np.int64),
        "score": ((size,), np.float64),
        "noise": ((size + size % 2,), np.float64),
        "pool": ((size + -size % rules.winners,), np.uint32),
        "deck": ((size,), np.uint32),
        "entrants": ((rules.tournament,), np.uint32),
        "mates": ((passes, size), np.uint32),
        "crossing": ((passes, size // 2), uint64),
        "masks": ((passes, size // 2), uint64),
        "spare": ((size,), uint64),
        "whole": ((size,), uint64),
        "stream": ((1,), uint64),
    }
