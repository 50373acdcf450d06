"""The same genetic algorithm as `gatheory.sim`, written to be obviously right instead of fast."""

import numpy as np


def run(settings, rng):
    """One run's proportion and mean, variance and best fitness, by generation."""
    s = settings
    genes = rng.random((s.population, s.blocks, s.block_size)) < s.initial_proportion
    history = []
    for _ in range(s.generations + 1):
        ones = genes.sum(axis=2)
        right = ones == s.block_size
        fitness = np.where(right, s.block_size, s.block_size - 1 - ones).sum(axis=1)
        history.append((right.mean(), fitness.mean(), fitness.var(), fitness.max()))

        noise = rng.normal(0, s.noise_sd, (s.samples, s.population)).mean(axis=0)
        genes = genes[select(fitness + noise, s, rng)]
        for _ in range(s.crossovers):
            genes = cross(rng.permutation(genes), s, rng)
        genes ^= rng.random(genes.shape) < s.mutation_rate
    return history


def select(score, s, rng):
    count = -(-s.population // s.winners)
    if s.replacement:
        entrants = rng.integers(s.population, size=(count, s.tournament))
    else:
        entrants = deal(count, s.tournament, s.population, rng)
    order = np.lexsort((rng.random(entrants.shape), -score[entrants]))
    ranked = np.take_along_axis(entrants, order, axis=1)
    if s.winners > 1:
        return rng.permutation(ranked[:, : s.winners].ravel())[: s.population]
    rank = np.minimum(rng.geometric(s.win_probability, count), s.tournament) - 1
    return ranked[np.arange(count), rank]


def deal(count, size, population, rng):
    """Shuffled decks end to end, each reshuffled until no one would meet itself."""
    cards = []
    while len(cards) < count * size:
        seated = cards[len(cards) - len(cards) % size :]
        deck = rng.permutation(population).tolist()
        if set(seated).isdisjoint(deck[: size - len(seated)]):
            cards += deck
    return np.reshape(cards[: count * size], (count, size))


def cross(genes, s, rng):
    pairs = s.population // 2
    mothers, fathers = genes[:pairs], genes[pairs : 2 * pairs]
    swap = rng.random((pairs, s.blocks, 1)) < s.swap_rate
    swap &= rng.random((pairs, 1, 1)) < s.crossover_rate
    children = [np.where(swap, fathers, mothers), np.where(swap, mothers, fathers)]
    return np.concatenate([*children, genes[2 * pairs :]])
