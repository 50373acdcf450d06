"""Run generated code with each language's real tools."""

import ctypes
import os
import shutil
import subprocess

import numpy as np
import pytest

from gatheory.derive.codegen.api import load
from gatheory.derive.codegen.targets import c, numba, numpy, octave


def run_tool(tool, *arguments, folder):
    if not shutil.which(tool):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")
    done = subprocess.run([tool, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr
    return done.stdout


def in_python(language, functions, calls, folder):
    module, names = load(language.render(functions, "A test.")), language.names_of(functions)
    results = {}
    for name, columns in calls.items():
        function = module[names[name]]
        # Small and large arrays take different paths, and so do single numbers in NumPy.
        large = function(*(np.tile(column, 20_000 // len(column)) for column in columns))
        results[name] = [large[-len(columns[0]) :], function(*columns)]
        if language is numpy:
            results[name].append([function(*point) for point in zip(*columns, strict=True)])
    return results


def in_c(language, functions, calls, folder):
    (folder / "code.c").write_text(c.render(functions, "A test."), encoding="utf-8")
    flags = "-std=c99 -pedantic -Wall -Wextra -Werror -O2 -fopenmp -fPIC -shared"
    run_tool("gcc", *flags.split(), "code.c", "-o", "code.so", "-lm", folder=folder)
    library, names, results = ctypes.CDLL(str(folder / "code.so")), c.names_of(functions), {}
    for name, columns in calls.items():
        scalar = getattr(library, names[name])
        scalar.restype, scalar.argtypes = ctypes.c_double, [ctypes.c_double] * len(columns)
        arrays = [np.tile(column, 40_000 // len(column)).astype(float) for column in columns]
        pointers = [ctypes.c_void_p(array.ctypes.data) for array in (*arrays, arrays[0])]
        getattr(library, f"{names[name]}_array")(ctypes.c_size_t(len(arrays[0])), *pointers)
        singles = [scalar(*point) for point in zip(*columns, strict=True)]
        results[name] = [arrays[0][: len(singles)], arrays[0][-len(singles) :], singles]
    return results


def in_octave(language, functions, calls, folder):
    (folder / "code.m").write_text(octave.render(functions, "A test."), encoding="utf-8")
    names, script = octave.names_of(functions), ["source('code.m');"]
    for name, columns in calls.items():
        kinds = ["int64" if column.dtype.kind == "i" else "double" for column in columns]
        listed = ", ".join(f"{k}({x.tolist()})" for k, x in zip(kinds, columns, strict=True))
        script.append(f"r = {names[name]}({listed}); printf('%.17g ', r); disp('')")
    printed = run_tool("octave-cli", "--norc", "--eval", "\n".join(script), folder=folder)
    rows = ([float(word) for word in line.split()] for line in printed.splitlines())
    return {name: [row] for name, row in zip(calls, rows, strict=True)}


@pytest.fixture
def tool(tmp_path):
    return lambda *words: run_tool(*words, folder=tmp_path)


@pytest.fixture
def run(tmp_path):
    """run(target, functions, {name: points}) gives {name: the values from each way of calling}."""
    runners = {
        "numpy": (in_python, numpy),
        "numba": (in_python, numba),
        "c": (in_c, c),
        "octave": (in_octave, octave),
    }

    def call(target, functions, points):
        runner, language = runners[target]
        calls = {name: [*map(np.array, zip(*rows, strict=True))] for name, rows in points.items()}
        return runner(language, [f for f in functions if f.name in calls], calls, tmp_path)

    return call
