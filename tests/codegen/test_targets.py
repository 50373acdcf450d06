"""Each target, compiled and run, against mpmath."""

import math
import platform
import re
from pathlib import Path

import mpmath as mp
import numpy as np
import pytest

from gatheory.derive.codegen import catalogue
from gatheory.derive.codegen.api import load
from gatheory.derive.codegen.domain import Sampler
from gatheory.derive.codegen.sources import functions_in
from gatheory.derive.codegen.targets import c, numba

pytestmark = pytest.mark.filterwarnings("error")
TARGETS = ["numpy", "numba", "c", "octave"]
BUILT_IN = [entry.function for entry in catalogue.entries()]

FORMULAS = r"""
let x in [-800, 800]
let u in [0.1, 0.9]
let k integer >= 0
let j integer in [0, 2000]
# A note that ends a comment or a string: */ \"\"\" %} ??/ \
def log_logistic(x) = log(1/(1 + exp(-x)))
def remainder(x) = (exp(x) - 1 - x)/(x^2*(1 + exp(x)))
def sides(x) = Piecewise((sqrt(x) + log(x), x > 2), (asin(1/x), x < -2), (1, True))
def cubes(k) = 3^k + k^3
def third(x) = 1/3
def central(j) = binomial(2*j, j)/4^j
def int(lambda, double, end, np, t1, i, out, M_E, σ) = lambda + 2*double + 3*end + 4*np
  + (t1 + 1)^2*(t1 + 1) + 6*i + 7*out + 8*M_E + 9*σ
def library(u) = sin(u) + cos(u) + tan(u) + asin(u) + acos(u) + atan(u) + sinh(u) + cosh(u)
  + tanh(u) + asinh(u) + acosh(1 + u) + atanh(u) + erf(u) + erfc(2*u) + gamma(u) + loggamma(u)
  + cbrt(-u) + hypot(u, 2) + floor(8*u) + ceiling(4*u) + sign(u - 1/2) + Abs(u - 1/2)
  + Min(u, 1/2) + Max(u, 1/3) + Mod(-u, 1/4) + 2^u + u^u + log(u, 2) + log(u, 10) + beta(u, 2)
"""


def library(u):
    names = "sin cos tan asin acos atan sinh cosh tanh asinh atanh erf gamma loggamma"
    return (
        sum(getattr(mp, name)(u) for name in names.split())
        + mp.acosh(1 + u) + mp.erfc(2 * u) - mp.cbrt(u) + mp.hypot(u, 2) + mp.floor(8 * u)
        + mp.ceil(4 * u) + mp.sign(u - 0.5) + abs(u - 0.5) + min(u, 0.5) + max(u, mp.mpf(1) / 3)
        + -u % 0.25 + 2**u + u**u + mp.log(u, 2) + mp.log10(u) + mp.beta(u, 2)
    )  # fmt: skip


def time_to(p, l, sd, mu):
    root = mp.sqrt(sd**2 + l * p * (1 - p))
    noise = 2 * sd * mp.atanh(sd * (2 * p - 1) / root) if sd else 0
    return (mp.sqrt(l) * mp.atan2(mp.sqrt(l) * (p - 0.5), root) + noise) / mu


def success(p, n, k):
    if p in (0, 0.5):
        return 2 * p / 2**k
    return (1 - ((1 - p) / p) ** (n / 2**k)) / (1 - ((1 - p) / p) ** n)


def singles(*values):
    return [(value,) for value in values]


EDGES = [0.0, 1e-15, 0.3, 0.5 - 1e-15, 0.5, 0.5 + 1e-12, 0.9, 1 - 1e-15, 1.0]
CASES = {
    "log_logistic": (lambda x: -mp.log1p(mp.exp(-x)), singles(-800.0, -1.0, 0.0, 50.0, 650.0)),
    "remainder": (
        lambda x: (mp.exp(x) - 1 - x) / (x**2 * (1 + mp.exp(x))) if x else 0.25,
        singles(0.0, 1e-9, -0.3, 5.0, 712.0, 800.0, -800.0),
    ),
    "sides": (
        lambda x: mp.sqrt(x) + mp.log(x) if x > 2 else mp.asin(1 / x) if x < -2 else 1,
        singles(-5.0, -0.5, 0.0, 2.0, 9.0),
    ),
    "cubes": (lambda k: 3**k + k**3, singles(0, 2, 41, 600)),  # an integer array
    "third": (lambda x: mp.mpf(1) / 3, singles(1.0, 2.0, 3.0)),
    "central": (lambda j: mp.binomial(2 * j, j) / 4**j, singles(0, 1, 7, 600, 2000)),
    "int": (
        lambda *xs: sum(n * x for n, x in enumerate(xs, 1)) - 5 * xs[4] + (xs[4] + 1) ** 3,
        [tuple(np.arange(9.0) ** power) for power in (1, 2)],
    ),
    "library": (library, singles(0.125, 0.3, 0.5, 0.77)),
    "time_to_proportion": (
        time_to,
        [(p, l, sd, 0.75) for p in EDGES for l in (100.0, 1e7) for sd in (0.0, 1e-9, 5.0, 1e6)],
    ),
    "success_probability": (success, [(p, n, 2) for p in EDGES for n in (4.0, 1000.0)]),
}


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    file = tmp_path_factory.mktemp("formulas") / "formulas.deriv"
    file.write_text(FORMULAS, encoding="utf-8")
    return functions_in([str(file)], warn=pytest.fail) + BUILT_IN


@pytest.mark.parametrize("target", TARGETS)
def test_target_matches_mpmath(target, functions, run):
    results = run(target, functions, {name: points for name, (_, points) in CASES.items()})
    for name, (exact, points) in CASES.items():
        with mp.workdps(80):
            truth = [float(exact(*map(mp.mpf, point))) for point in points]
        limit = 1e-14 if name == "time_to_proportion" else 1e-12
        for values in results[name]:
            np.testing.assert_allclose(values, truth, rtol=limit, atol=1e-300, err_msg=name)


@pytest.mark.parametrize("target", ["c", "octave"])
def test_every_built_in_function_agrees_with_numpy(target, run):
    points = {
        f.name: [tuple(point.values()) for point in Sampler(f.domain, f.term).draw(25)]
        for f in BUILT_IN
        if f.parameters and not f.accuracy.poor_points
    }
    expected = run("numpy", BUILT_IN, points)
    for name, ways in run(target, BUILT_IN, points).items():
        for values in ways:
            np.testing.assert_allclose(values, expected[name][1], 1e-12, 1e-300, err_msg=name)


@pytest.mark.parametrize("target", ["numba", "c", "octave"])
def test_outside_the_domain_is_nan(target, functions, run):
    for values in run(target, functions, {"cubes": singles(-1.0, 1.0, 1.5)})["cubes"]:
        np.testing.assert_array_equal(values, [math.nan, 4, math.nan])


def has_vector_library():
    if platform.machine() != "x86_64" or platform.libc_ver()[0] != "glibc":
        return False
    version = tuple(map(int, platform.libc_ver()[1].split(".")))
    return version >= (2, 35) and "avx2" in Path("/proc/cpuinfo").read_text()


@pytest.mark.skipif(not has_vector_library(), reason="needs AVX2 and glibc 2.35")
def test_compiled_loops_call_vector_mathematics(tool, tmp_path):
    time = [f for f in BUILT_IN if f.name == "time_to_proportion"]
    (tmp_path / "time.c").write_text(c.render(time, ""), encoding="utf-8")
    ufunc = load(numba.render(time, ""))["time_to_proportion"]
    values = ufunc(np.linspace(0.5, 0.9, 300_000), 100, 5, 1.0)  # enough for two threads
    np.testing.assert_allclose(values[[0, -1]], [0, float(time_to(0.9, 100, 5, 1))], rtol=1e-14)
    compiled = [tool("gcc", "-O2", "-S", "time.c", "-o", "-"), *ufunc.loop.inspect_asm().values()]
    for assembly in compiled:
        assert {"atan", "log1p"} <= set(re.findall(r"_ZGV[de]N[48]v_(\w+)", assembly))
