"""Tournaments. Entrants arrive in random order, so letting order settle a tie is fair."""

from gatheory.sim.draws import (
    Places,
    Reals,
    Words,
    below,
    fill_places,
    reserve,
    shuffle,
    uniform,
    word,
)
from gatheory.sim.jit import choose, compiled, is_set
from gatheory.sim.workspace import Rules, Workspace


@compiled
def select(rules: Rules, space: Workspace) -> None:
    """Fill the mating pool, in random order, with the winners of tournaments on score."""
    knockout = rules.winners == 1 and (rules.win_probability == 1 or rules.tournament == 2)
    if knockout and rules.replacement:
        hold_side_by_side(rules, space)
    else:
        hold_one_by_one(rules, space)
        shuffle(space.pool, space.stream)


@compiled
def hold_side_by_side(rules: Rules, space: Workspace) -> None:
    """The usual tournaments are independent, so all of them play each round together."""
    pool, rivals, score = space.pool, space.deck, space.score
    fill_places(pool, pool.size, space.stream)
    for _ in range(rules.tournament - 1):
        if is_set(space.cancelled):
            return
        fill_places(rivals, pool.size, space.stream)
        start = reserve(space.stream, pool.size)
        for i in range(pool.size):
            wins = score[rivals[i]] > score[pool[i]]
            if rules.win_probability < 1:
                wins ^= uniform(word(start, i)) > rules.win_probability
            pool[i] = choose(wins, rivals[i], pool[i])


@compiled
def hold_one_by_one(rules: Rules, space: Workspace) -> None:
    """Any tournament. Without replacement, entrants are dealt from a deck of everyone."""
    entrants, deck, score, stream = space.entrants, space.deck, space.score, space.stream
    size, dealt = rules.population, 0
    for i in range(size):
        deck[i] = i
    for filled in range(0, space.pool.size, rules.winners):
        if is_set(space.cancelled):
            return
        start = reserve(stream, entrants.size)
        end = size
        for i in range(entrants.size):
            if rules.replacement:
                entrants[i] = below(word(start, i), size)
                continue
            if dealt == size:  # a new deal, in which this tournament's i entrants must wait
                dealt, end = 0, size - i
            card = dealt + below(word(start, i), end - dealt)
            entrants[i] = deck[card]
            deck[card] = deck[dealt]
            deck[dealt] = entrants[i]
            dealt += 1

        rank = rules.winners - 1
        if rules.win_probability < 1:
            while rank < entrants.size - 1 and not succeeds(rules.win_probability, stream):
                rank += 1
        if rank == 0:
            best = entrants[0]
            for rival in entrants[1:]:
                best = choose(score[rival] > score[best], rival, best)
            space.pool[filled] = best
        else:
            partition(entrants, score, rank)
            for i in range(rules.winners):
                space.pool[filled + i] = entrants[rank - i]


@compiled
def succeeds(probability: float, stream: Words) -> bool:
    return uniform(word(reserve(stream, 1), 0)) < probability


@compiled
def partition(entrants: Places, score: Reals, rank: int) -> None:
    """Hoare's selection: put the entrant of this rank in its place, with the better ones before."""
    low, high = 0, entrants.size - 1
    while low < high:
        pivot = score[entrants[rank]]
        i, j = low, high
        while i <= j:
            while score[entrants[i]] > pivot:
                i += 1
            while score[entrants[j]] < pivot:
                j -= 1
            if i <= j:
                entrants[i], entrants[j] = entrants[j], entrants[i]
                i, j = i + 1, j - 1
        if j < rank:
            low = i
        if rank < i:
            high = j
