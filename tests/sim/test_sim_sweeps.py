"""Sweeps lose nothing, double nothing and mix nothing, however they are stopped."""

import csv
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from gatheory.sim import simulate, sweep
from gatheory.sim.table import SETTINGS, open_table

GRID = {"length": 20, "population": [6, 9], "replacement": [True, False], "runs": 20}
LONGER = {"length": 100, "population": range(300, 340), "runs": 200, "seed": 5}
COMMAND = [sys.executable, "-m", "gatheory", "sweep", "--length=100", "--population=300:339"]
COMMAND += ["--runs=200", "--seed=5"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sweep.csv"


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    output = tmp_path_factory.mktemp("sweep") / "whole.csv"
    sweep(**LONGER, output=output)
    return output.read_bytes()


def already_done(**keywords):
    counts = []
    rows = sweep(**keywords, on_progress=lambda done, _: counts.append(done))
    return counts[0], rows


def test_a_row_is_the_simulation_that_it_names():
    rows = sweep(**GRID, seed=1)
    assert [(row["population"], row["replacement"]) for row in rows] == [
        (6, True),
        (6, False),
        (9, True),
        (9, False),
    ]
    assert len({row["seed"] for row in rows}) == 4
    for row in rows:
        again = simulate(**{name: row[name] for name in (*SETTINGS, "runs", "seed")})
        assert again.summary().items() <= row.items()
    assert sweep(**GRID, seed=1, threads=5) == rows


def test_resumes_from_a_file_cut_anywhere(path):
    rows = sweep(**GRID, seed=1, output=path)
    whole = path.read_bytes()
    ends = [i for i, byte in enumerate(whole) if byte == ord("\n")]
    for size in {*range(0, len(whole), 53), *(end + i for end in ends[:-1] for i in range(-2, 3))}:
        path.write_bytes(whole[:size])
        kept = sum(size >= end for end in ends[1:])
        assert already_done(**GRID, seed=1, output=path) == (kept, rows)
        assert path.read_bytes() == whole


def test_a_grid_can_grow_and_keeps_its_seed(path):
    first = sweep(**GRID, output=path)
    kept, rows = already_done(**GRID | {"population": [4, 6, 9, 9.0]}, output=path)
    assert (kept, rows[2:]) == (4, first)
    assert [row["population"] for row in csv.DictReader(path.read_text().split())] == [*"446699"]


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"seed": 2}, "seed=1"),
        ({"runs": 21}, "runs=20"),
        ({"noise_sd": 1}, "noise_sd=0.0"),
        ({"population": 6}, "population=9"),
    ],
)
def test_refuses_results_from_other_settings(path, changes, named):
    sweep(**GRID, seed=1, output=path)
    before = path.read_bytes()
    with pytest.raises(ValueError, match=rf"other settings \({named}\)"):
        sweep(**GRID | changes, output=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda _: b"name,age\nAda,36", "not a sweep's CSV"),
        (lambda _: b"\xff\xfe\x00", "not a sweep's CSV"),
        (lambda data: data.replace(b",1\n", b",2\n"), "line 2: format '2' is unknown"),
        (lambda data: data.replace(b"\n20,9,", b"\n20,", 1), "line 4: 35 values"),
        (lambda data: data.replace(b"true", b"maybe"), "line 2: replacement"),
    ],
)
def test_leaves_a_file_that_it_cannot_read_whole(path, spoil, message):
    sweep(**GRID, output=path)
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    with pytest.raises(ValueError, match=message):
        sweep(**GRID, output=path)
    assert path.read_bytes() == spoiled


def test_resumes_a_file_saved_from_a_spreadsheet(path):
    rows = sweep(**GRID, seed=1, output=path)
    header, first, _, third, _ = path.read_text().replace("true", "TRUE").splitlines()
    text = f'\ufeff{header},note\r\n{third},"café, good"\r\n\r\n{first},'
    path.write_bytes(text.encode())
    assert already_done(**GRID, output=path) == (2, rows)
    with path.open(encoding="utf-8-sig") as file:
        assert [row["note"] for row in csv.DictReader(file)] == ["", "", "café, good", ""]


def test_opens_format_1(path):
    """The stored file stands for users' files: never regenerate it."""
    shutil.copy(Path(__file__).with_name("sweep-format-1.csv"), path)
    kept, rows = already_done(**GRID, output=path)
    assert (kept, rows[0]["sweep_seed"], rows[0]["fixed_runs"]) == (4, 1, 20)


def test_only_one_sweep_writes_a_file(path):
    with open_table(path), pytest.raises(OSError, match="another sweep"):
        sweep(**GRID, output=path)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tournament": [2, 7]}, r"tournament \(7\) cannot exceed population \(6\)"),
        ({"length": [20, 10**13]}, "not enough memory"),
        ({"length": range(1, 10**9)}, "at most 100,000 cells"),
        ({"length": []}, "length has no values"),
    ],
)
def test_checks_every_cell_before_starting(path, changes, message):
    with pytest.raises(ValueError, match=message):
        sweep(**GRID | changes, output=path)
    assert not path.exists()


@contextmanager
def started(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_killed_and_started_again(path, undisturbed):
    with started(*COMMAND, "-o", path):
        wait_until(lambda: path.exists() and path.read_bytes().count(b"\n") > 3)
    kept, _ = already_done(**LONGER, output=path)
    assert 3 <= kept < 40
    assert path.read_bytes() == undisturbed


def test_on_a_cluster_that_loses_a_worker(path, tmp_path, undisturbed):
    distributed = pytest.importorskip("distributed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    dask = [sys.executable, "-m", "dask"]
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    worker = [*dask, "worker", address, *local, "--nthreads=1", "--no-nanny"]
    options = {"env": os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}}
    with (
        started(*dask, "scheduler", f"--port={port}", *local, **options),
        started(*worker, **options) as doomed,
        started(*worker, **options),
    ):
        with distributed.Client(address, timeout=90) as client:
            client.wait_for_workers(2, timeout=90)

        def kill_one_midway(done, _):
            if done == 10:
                doomed.kill()

        sweep(**LONGER, output=path, scheduler=address, on_progress=kill_one_midway)
        assert doomed.wait(5) != 0
    assert path.read_bytes() == undisturbed
