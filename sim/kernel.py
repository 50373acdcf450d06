"""The genetic algorithm: evaluate, select, cross, mutate.

The population is stored by locus. `genes[band, bit]` is a row with one word per individual, and
that word holds the same bit of 64 blocks (for OneMax, a block is one bit). Once the mating pool is
chosen, each row breeds by itself, in cache and in place. Rows of one band share a crossover mask,
which keeps blocks whole, and the AND of those rows marks the blocks that are right.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from gatheory.sim.draws import (
    ALL_BITS,
    Places,
    Reals,
    Words,
    fill_bits,
    fill_normal,
    flip_bits,
    shuffle,
    word,
)
from gatheory.sim.jit import compiled, entry_point, is_set, popcount
from gatheory.sim.selection import select, succeeds
from gatheory.sim.workspace import Counts, Rules, Workspace


@entry_point
def evolve(
    rules: Rules,
    space: Workspace,
    key: uint64,
    runs: tuple[int, int],
    history: Reals,
    last: Counts,
    fixed: NDArray[np.bool_],
) -> None:
    """Make these runs. Fill `history[generation, run]`, and say how and when each run ended."""
    for run in range(runs[0], runs[1]):
        space.stream[0] = word(key, run)
        for generation in range(rules.limit + 1):
            if generation:
                select(rules, space)
                pair_off(rules, space)
            if is_set(space.cancelled):
                return
            breed(rules, space, generation)
            proportion, _, variance, _ = record = evaluate(rules, space)
            for i in range(4):
                history[generation, run, i] = record[i]
            is_fixed = variance == 0 and rules.mutation_rate == 0 and all_alike(space.genes)
            if is_fixed or proportion >= rules.stop_proportion or generation == rules.limit:
                last[run], fixed[run] = generation, is_fixed
                break


@compiled
def pair_off(rules: Rules, space: Workspace) -> None:
    """The first crossover pairs the winners. Each later one shuffles the children."""
    for crossover in range(len(space.mates)):
        mates, crossing = space.mates[crossover], space.crossing[crossover]
        for i in range(mates.size):
            mates[i] = i if crossover else space.pool[i]
        if crossover:
            shuffle(mates, space.stream)
        if rules.crossover_rate < 1:
            for i in range(crossing.size):
                crosses = succeeds(rules.crossover_rate, space.stream)
                crossing[i] = ALL_BITS if crosses else uint64(0)
        if is_set(space.cancelled):
            return


@compiled
def breed(rules: Rules, space: Workspace, generation: int) -> None:
    """Make this generation's genes, and count each individual's ones and right blocks."""
    for band in range(len(space.genes)):
        used = ALL_BITS >> uint64(max(0, 64 * (band + 1) - rules.blocks))
        for crossover in range(rules.crossovers):
            masks = space.masks[crossover]
            fill_bits(masks, rules.swap_rate, space.stream)
            if rules.crossover_rate < 1:
                for i in range(masks.size):
                    masks[i] &= space.crossing[crossover, i]
        for bit in range(rules.block_size):
            if is_set(space.cancelled):
                return
            row = space.genes[band, bit]
            if generation == 0:
                fill_bits(row, rules.initial_proportion, space.stream)
            else:
                for crossover in range(len(space.mates)):
                    cross(row, space.mates[crossover], space.masks[crossover], space.spare)
                if rules.mutation_rate:
                    flip_bits(row, rules.mutation_rate, space.spare, space.stream)
            for i in range(row.size):
                row[i] &= used
                space.ones[i] = popcount(row[i]) + (space.ones[i] if band or bit else 0)
            if rules.block_size > 1:
                for i in range(row.size):
                    space.whole[i] = row[i] & space.whole[i] if bit else row[i]
        if rules.block_size > 1:
            for i in range(rules.population):
                space.right[i] = popcount(space.whole[i]) + (space.right[i] if band else 0)


@compiled
def cross(row: Words, mates: Places, masks: Words, parents: Words) -> None:
    """Uniform crossover of one row. In an odd population, the last parent passes unchanged."""
    for i in range(row.size):
        parents[i] = row[i]
    row[-1] = parents[mates[-1]]
    fathers, sons = mates[masks.size :], row[masks.size :]
    for i in range(masks.size):
        mother, father = parents[mates[i]], parents[fathers[i]]
        swapped = (mother ^ father) & masks[i]
        row[i], sons[i] = mother ^ swapped, father ^ swapped


@compiled
def evaluate(rules: Rules, space: Workspace) -> tuple[float, float, float, float]:
    """Score everyone. Return the share of right blocks, and fitness's mean, variance and best."""
    size, k = rules.population, rules.block_size
    fitness, right = space.ones, 0
    if k > 1:  # a trap is worth k when right, and otherwise k - 1 less its ones
        for i in range(size):
            fitness[i] = (k - 1) * rules.blocks - fitness[i] + (k + 1) * space.right[i]
            right += space.right[i]
    total = best = squares = 0
    for i in range(size):
        total += fitness[i]
        best = max(best, fitness[i])
        squares += (fitness[i] - fitness[0]) ** 2  # small, and exact
        space.score[i] = fitness[i]
    if rules.sampled_noise_sd:
        fill_normal(space.noise, rules.sampled_noise_sd, space.stream)
        for i in range(size):
            space.score[i] += space.noise[i]
    variance = squares / size - ((total - size * fitness[0]) / size) ** 2
    return (right if k > 1 else total) / (size * rules.blocks), total / size, variance, float(best)


@compiled
def all_alike(genes: Words) -> bool:
    for band in range(genes.shape[0]):
        for bit in range(genes.shape[1]):
            for i in range(genes.shape[2]):
                if genes[band, bit, i] != genes[band, bit, 0]:
                    return False
    return True


@entry_point
def hold_last_values(history: Reals, last: Counts) -> None:
    """Carry each run's final record on through the generations after it ended."""
    for generation in range(1, len(history)):
        for run in range(last.size):
            if generation > last[run]:
                for i in range(4):
                    history[generation, run, i] = history[generation - 1, run, i]
