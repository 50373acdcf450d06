"""Plans checked by simulation, the two commands, and the DEAP example."""

import json
import runpy
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from gatheory import numeric
from gatheory.cli import app
from gatheory.confirmation import confirm, confirmed_plan
from gatheory.sim import simulate
from gatheory.simulator_process import Simulator, UnavailableError


@pytest.fixture(scope="module")
def simulator():
    simulate(length=1, population=2, runs=1)  # compiles here, so that the process need not
    with Simulator(time.monotonic() + 600) as process:
        yield process


def measured(plan, **changes):
    return simulate(**plan.settings | changes, runs=3000, seed=99, threads=1)


@pytest.mark.parametrize("factor", [0.6, 3])
def test_a_short_or_wasteful_plan_is_corrected(simulator, factor):
    good = numeric.plan(length=60, noise_sd=3, quality=0.97)
    plan = confirm(replace(good, population=round(good.population * factor)), simulator)
    assert plan.confirmation.status == "corrected"
    assert measured(plan).final_quality.mean > 0.97 - 0.004
    assert measured(plan, population=plan.population * 2 // 3).final_quality.mean < 0.97


def test_traps_are_corrected(simulator):
    model = numeric.plan(length=30, block_size=3, quality=0.95, replacement=False)
    plan = confirm(model, simulator)
    assert plan.evaluations < model.evaluations
    assert measured(plan).final_quality.mean == pytest.approx(0.95, abs=0.004)


def test_a_limited_plan_promises_what_the_runs_reach(simulator):
    model = numeric.plan(length=80, block_size=4, population=100)
    plan = confirm(model, simulator)
    limit = measured(plan, generations=60).final_quality.mean
    assert not plan.reachable
    assert plan.quality == pytest.approx(limit, abs=0.006)
    assert model.quality < limit - 0.02


def test_fixed_settings_stay_and_both_questions_are_answered(simulator):
    fixed = {"population": 60, "tournament": 2, "samples": 1, "generations": 20}
    plan = confirm(numeric.plan(length=100, quality=0.95, confidence=0.9, **fixed), simulator)
    assert {name: getattr(plan, name) for name in fixed} == fixed
    found = (measured(plan, generations=40).best_fitness >= 95).mean(axis=0)
    assert plan.chance.runs >= 2000
    assert plan.chance.probability == pytest.approx(found[20], abs=0.05)
    assert plan.chance.generation == np.argmax(found >= 0.9)


def test_confidence_sizes_the_plan_for_one_perfect_string(simulator):
    plan = confirm(numeric.plan(length=50, quality=1, confidence=0.9), simulator)
    assert plan.reachable
    assert plan.chance.generation == plan.generations
    assert plan.chance.probability >= 0.9
    found = np.mean(measured(plan).best_fitness[:, -1] == 50)
    assert found == pytest.approx(plan.chance.probability, abs=0.05)


def test_a_correction_keeps_the_budget(simulator):
    model = numeric.plan(length=100, quality=0.8)
    plan = confirm(numeric.plan(length=100, quality=0.8, budget=model.evaluations), simulator)
    assert plan.evaluations <= model.evaluations
    assert plan.quality == pytest.approx(measured(plan).final_quality.mean, abs=0.004)


@pytest.mark.parametrize(
    ("request_", "why"),
    [({"time_limit": 0}, "time"), ({"block_size": 4, "block_sd": 3}, "traps do not")],
)
def test_it_says_when_it_did_not_simulate(simulator, request_, why):
    plan = confirmed_plan(length=40, **request_)
    assert plan.confirmation.status == "skipped"
    assert why in plan.confirmation.note
    assert "Not confirmed" in str(plan)


def test_runs_that_finished_count_when_later_ones_are_late(simulator, monkeypatch):
    def only_the_first_batches(batch, totals=simulator.totals):
        if batch.runs > 32:
            raise UnavailableError("late")
        return totals(batch)

    monkeypatch.setattr(simulator, "totals", only_the_first_batches)
    plan = confirm(numeric.plan(length=200, noise_sd=10), simulator)
    assert plan.confirmation.status in ("confirmed", "corrected")
    assert plan.confirmation.runs == 128


def command(line):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def test_plan_command(simulator):
    plan = json.loads(command("plan --length 200 --noise-sd 10 --time-limit 100 --json"))
    assert plan["confirmed"]
    assert plan["evaluations"] == plan["population"] * plan["generations"] * plan["samples"]
    assert plan["papers"].pop("forecast_quality") < 0.96
    assert plan["papers"] == {"population": 100, "tournament": 2, "samples": 1, "generations": 90}
    text = " ".join(command("plan --length 50 --confidence 0.9 --budget 1e5 --no-confirm").split())
    for words in ("90% sure", "Not confirmed", "like OneMax", "Harder problems"):
        assert words in text


def test_forecast_command():
    result = json.loads(command("forecast --length 100 --population 20 --generations 70 --json"))
    assert len(result["proportion"]) == len(result["fitness_sd"]) == 71
    assert result["convergence_time"] is None
    assert "Final quality: 0.8" in command("forecast --length 100 --population 20")


def test_the_deap_example_keeps_its_promise(simulator, capsys):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "plan_with_deap.py"))
    assert example["main"]() == 0
    assert "The promise was kept." in capsys.readouterr().out
