"""`gatheory simulate` and `gatheory sweep`."""

import csv
import json

import numpy as np
import pytest
from typer.testing import CliRunner

from gatheory.cli import app
from gatheory.cli.sweep import values
from gatheory.sim import simulate
from gatheory.sim.table import SETTINGS

ONEMAX = "--length 100 --population 400 --runs 20 --seed 1"


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_theory_stands_beside_measurement():
    text = run(f"simulate {ONEMAX} --noise-sd 10 --samples 4 --crossovers 2")
    measured = simulate(length=100, population=400, runs=20, seed=1, noise_sd=5, crossovers=2)
    assert "{:.1f} ({:.1f} to {:.1f})".format(*measured.convergence_time) in text
    assert ["Miller–Goldberg", "48.3"] in [line.split()[:2] for line in text.splitlines()]


@pytest.mark.parametrize(
    ("options", "theories"),
    [
        ("", {"miller_goldberg", "gamblers_ruin", "forecast"}),
        ("--generations 5", {"miller_goldberg", "forecast"}),
        ("--mutation-rate 0.01 --generations 30", {"forecast"}),
        ("--block-size 4", {"gamblers_ruin"}),
        ("--crossovers 0", set()),
        ("--win-probability 0.7", set()),
    ],
)
def test_only_theories_that_apply_are_shown(options, theories):
    assert set(json.loads(run(f"simulate {ONEMAX} {options} --json"))["theory"]) == theories


def test_the_gamblers_ruin_on_traps():
    # With 20 traps of 4 bits, σ_bb² = 1.215 and p = 0.55851, so 160 individuals give 0.9047.
    data = json.loads(run("simulate --length 80 --block-size 4 --population 160 --runs 2 --json"))
    assert data["theory"]["gamblers_ruin"]["final_quality"] == pytest.approx(0.9047, abs=2e-4)


def test_missed_targets_are_plain_to_see():
    text = run("simulate --length 100 --population 50 --no-replacement --target 1 --seed 1")
    assert "at least" in text
    assert "counts as 1000 generations" in text


def test_files_hold_what_is_printed(tmp_path):
    printed = run(f"simulate {ONEMAX} --generations 9 --json -o a.json --plot a.svg")
    run(f"simulate {ONEMAX} --generations 9 -o a.csv")
    assert (tmp_path / "a.json").read_text() == printed
    assert "simulated mean" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    data, rows = json.loads(printed), np.genfromtxt("a.csv", delimiter=",", names=True)
    assert {name: rows[name].tolist() for name in rows.dtype.names} == data["by_generation"]
    assert data["by_run"]["time_to_target"] == [None] * 20


@pytest.mark.parametrize("option", ["-o a.txt", "--plot a.gif", "-o missing/a.csv"])
def test_a_bad_file_name_is_refused_before_the_work(option):
    with pytest.raises(ValueError, match=r"must end in|no folder"):
        run(f"simulate {ONEMAX} --runs 0 {option}")


def test_both_commands_take_every_setting_with_the_same_default():
    [swept] = json.loads(run(f"sweep {ONEMAX} --json"))
    simulated = json.loads(run(f"simulate {ONEMAX} --json"))["settings"]
    assert simulated == {name: swept[name] for name in SETTINGS}
    assert simulated == vars(simulate(length=100, population=400, runs=1).settings)


def test_sweep_writes_a_row_for_each_cell(tmp_path):
    grid = "--length 20 --population 4:8:2 --noise-sd 0,2 --noise-sd 3 --no-replacement"
    assert "Cells: 9" in run(f"sweep {grid} -o s.csv")
    rows = list(csv.DictReader((tmp_path / "s.csv").read_text().split()))
    assert [(row["population"], row["noise_sd"], row["replacement"]) for row in rows] == [
        (population, noise, "false") for population in "468" for noise in ("0.0", "2.0", "3.0")
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0:0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("2:4, 1e3", [2, 3, 4, 1000]),
        ("1:6:2,.5", [1, 3, 5, 0.5]),
    ],
)
def test_lists_and_ranges(text, expected):
    assert values("noise_sd", [text]) == expected


@pytest.mark.parametrize("text", ["", "1,000", "nan", "5:1", "1:5:0", "1:2:3:4", "1:1e9", "1;2"])
def test_bad_lists_name_the_option(text):
    with pytest.raises(ValueError, match="--noise-sd"):
        values("noise_sd", [text])
