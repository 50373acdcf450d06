"""The forecast beside the simulation that it replaces, and the planner against its time limit."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.harness import Row, best_time, command_time
from gatheory import numeric
from gatheory.confirmation import confirmed_plan
from gatheory.sim import simulate

FORECASTS: list[dict[str, Any]] = [
    {"length": 100, "population": 400, "noise_sd": 5, "generations": 50},
    {"length": 1000, "population": 4000, "noise_sd": 16, "generations": 150},
]
PLANS: list[dict[str, Any]] = [
    {"length": 200, "noise_sd": 10},
    {"length": 2000, "noise_sd": 30},
    {"length": 200, "noise_sd": 10, "generations": 30},
]


def options(settings: dict[str, Any]) -> list[str]:
    return [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]


def rows() -> Iterator[Row]:
    for settings in FORECASTS:
        name, generations = "forecast, l = {length}, N = {population}", settings["generations"]
        name = name.format(**settings)
        ours = best_time(partial(numeric.forecast, **settings))
        runs = best_time(partial(simulate, **settings, runs=100, seed=1, threads=1), repeat=1)
        peer = "100 simulated runs"
        yield Row(
            f"{name}, a generation",
            "Python",
            ours / generations,
            peer,
            runs / generations,
            "< 1 ms",
        )
        yield Row(name, "command line", command_time("forecast", *options(settings)))
    for settings in PLANS:
        name = "plan, l = {length}, σ = {noise_sd}".format(**settings)
        name += ", for a deadline" if "generations" in settings else ""
        yield Row(f"{name}, unconfirmed", "Python", best_time(partial(numeric.plan, **settings), 1))
        yield Row(name, "Python", best_time(partial(confirmed_plan, **settings), 1), target="< 5 s")
        yield Row(
            name, "command line", command_time("plan", *options(settings), repeat=1), target="< 5 s"
        )
