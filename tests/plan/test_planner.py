"""Plans from the models alone, and the pilot sample."""

import numpy as np
import pytest

from gatheory import numeric
from gatheory.sim import simulate

NOISY = {"length": 60, "noise_sd": 4}


def forecast_quality(plan, **changes):
    return numeric.forecast(**plan.settings | changes).final_quality


@pytest.mark.parametrize(
    "request_",
    [
        {"length": 200, "noise_sd": 10, "quality": 0.99},
        {"length": 90, "quality": 0.95, "replacement": False, "crossovers": 2},
        {**NOISY, "quality": 0.97, "mutation_rate": 0.002},
    ],
)
def test_a_plan_is_neither_short_nor_wasteful(request_):
    plan = numeric.plan(**request_)

    def measured(population):
        settings = plan.settings | {"population": population}
        return simulate(**settings, runs=500, seed=3, threads=1).final_quality.mean

    assert measured(plan.population) == pytest.approx(request_["quality"], abs=0.004)
    assert measured(plan.population * 2 // 3) < request_["quality"] - 0.004
    assert plan.evaluations == plan.population * plan.generations * plan.samples


def test_no_fixed_tournament_or_samples_is_much_cheaper():
    best = numeric.plan(**NOISY, overhead=10)
    assert best.samples > 1
    for tournament, samples in [(2, 3), (4, 1), (4, 3), (4, 12), (10, 3)]:
        other = numeric.plan(**NOISY, overhead=10, tournament=tournament, samples=samples)
        assert (other.tournament, other.samples) == (tournament, samples)
        assert other.cost > 0.97 * best.cost


def test_the_tournament_for_a_deadline_is_the_smallest_that_meets_it():
    plan = numeric.plan(length=100, population=300, generations=15)
    assert (plan.population, plan.generations) == (300, 15)
    assert forecast_quality(plan) >= 0.99 > forecast_quality(plan, tournament=plan.tournament - 1)


def test_a_budget_is_kept_and_well_spent():
    plan = numeric.plan(**NOISY, budget=1000)
    assert plan.evaluations <= 1000
    for population in (25, 50, 100):
        other = forecast_quality(plan, population=population, generations=1000 // population)
        assert other < plan.quality + 0.001


@pytest.mark.parametrize(
    ("limit", "named"),
    [
        ({"population": 20}, "population 20"),
        ({"generations": 3}, "generations 3"),
        ({"budget": 300, "quality": 0.99}, "budget 300"),
        ({"mutation_rate": 0.05, "tournament": 4}, "mutation rate 0.05"),
        ({"quality": 1}, "for certain"),
    ],
)
def test_an_unreachable_goal_gives_the_nearest_and_the_cause(limit, named):
    plan = numeric.plan(length=60, **limit)
    assert not plan.reachable
    assert named in plan.as_dict()["answer"]
    assert forecast_quality(plan) == pytest.approx(plan.quality, abs=1e-4)
    if plan.quality < 0.99:
        assert not numeric.plan(length=60, **limit | {"quality": plan.quality + 0.005}).reachable


def test_blocks_are_sized_by_the_gamblers_ruin():
    plan = numeric.plan(length=120, block_size=3, signal=2, block_sd=1.5, quality=0.95)
    p = numeric.decision_probability(40, 2, 1.5)
    enough, too_few = numeric.success_probability(
        p, [plan.papers.population, plan.papers.population - 1], 3
    )
    assert enough >= 0.95 > too_few
    assert plan.population * 2 // 3 < plan.papers.population <= plan.population


@pytest.mark.parametrize(("length", "block_size"), [(60, 2), (60, 3), (80, 4)])
def test_traps_are_given_the_generations_that_they_need(length, block_size):
    plan = numeric.plan(length=length, block_size=block_size, quality=0.98)
    runs = simulate(**plan.settings, runs=500, seed=3, threads=1).proportion.mean(axis=0)
    assert runs[-1] > 0.98 - 0.004 > runs[plan.generations * 3 // 4]
    assert plan.papers.generations > 1.4 * plan.generations


@pytest.mark.parametrize(
    ("request_", "rival"),
    [
        ({"length": 150, "noise_sd": 5, "mutation_rate": 1 / 150}, (16, 12)),
        ({"length": 200, "noise_sd": 10, "population": 100}, (3, 13)),
        ({"length": 80, "block_size": 4, "generations": 15}, (6, 1)),
    ],
)
def test_the_search_follows_narrow_valleys(request_, rival):
    fixed = numeric.plan(**request_, tournament=rival[0], samples=rival[1])
    assert numeric.plan(**request_).cost < 1.05 * fixed.cost


def test_rare_mutation_does_not_stall_the_search():
    without = numeric.plan(length=1000)
    assert numeric.plan(length=1000, mutation_rate=1e-7).cost < 1.05 * without.cost


def test_a_tiny_budget_is_kept_however_many_samples_the_papers_favour():
    assert numeric.plan(length=200, noise_sd=1e4, overhead=0.1, budget=50).evaluations <= 50


def test_the_scale_of_fitness_does_not_matter():
    scaled = numeric.plan(length=64, noise_sd=0.03, fitness_sd=0.04)
    assert scaled.settings == pytest.approx(numeric.plan(length=64, noise_sd=3).settings)


@pytest.mark.parametrize(
    "wrong",
    [
        {"quality": 99},
        {"quality": 0.4},
        {"confidence": 1},
        {"budget": 50, "population": 100},
        {"block_size": 7},
        {"mutation_rate": 0.01, "block_size": 4},
        {"fitness_sd": 1, "block_sd": 1},
        {"signal": 0},
        {"tournament": 1},
        {"overhead": -1},
    ],
)
def test_a_bad_request_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        numeric.plan(length=60, **wrong)


def test_a_pilot_separates_spread_from_noise():
    noise = np.random.default_rng(1)
    pilot = numeric.pilot(
        lambda bits: (3 * bits.sum() + noise.normal(0, 20),),
        length=100,
        individuals=2000,
        samples=3,
        seed=2,
    )
    # The raw spread of the strings' means is 19, so this fails if the noise is left in.
    assert abs(pilot.fitness_sd - 15) < 3 * pilot.fitness_sd_error < 1.5
    assert abs(pilot.noise_sd - 20) < 3 * pilot.noise_sd_error < 1
    assert numeric.pilot(lambda bits: 0.1 * bits.sum(), length=9, seed=1).noise_sd == 0


@pytest.mark.parametrize(
    ("result", "message"),
    [(1.0, "no differences"), (np.nan, "finite"), (None, "None"), ((1, 2), "one")],
)
def test_a_pilot_refuses_a_useless_function(result, message):
    with pytest.raises(ValueError, match=message):
        numeric.pilot(lambda bits: result, length=10)
