"""Generated functions beside lambdify and SciPy, on one thread unless a row says otherwise."""

import ctypes
import inspect
import math
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numba
import numpy as np
import sympy
from scipy import integrate, special
from scipy.optimize import elementwise

from benchmarks.harness import Row, best_time, command_time
from gatheory import numeric
from gatheory.derive import to_function
from gatheory.derive.codegen.api import load
from gatheory.derive.codegen.function import Function
from gatheory.derive.codegen.sources import functions_in
from gatheory.derive.codegen.targets import c as c_target
from gatheory.derive.codegen.targets import numba as numba_target
from gatheory.derive.sources import BUILT_IN

LARGE, SMALL = 1_000_000, 1000
RANGES = {
    "p": (0.5, 0.99), "length": (50, 1000), "noise_sd": (0.5, 20), "sd": (1, 20), "mean": (0, 100),
    "observed": (0, 100), "population": (10, 400), "partitions": (10, 200), "signal": (0.5, 2),
    "block_sd": (0.3, 2), "deviate_squared": (1, 6), "noise_ratio": (0, 2), "start": (1, 10),
    "total": (10, 400), "failure_rate": (0.001, 0.1), "cut": (-1, 2), "best_copies": (1, 2),
    "win_probability": (0.5, 1), "overhead": (0, 10), "sample_cost": (0.1, 2), "x": (-4, 4),
}  # fmt: skip
WHOLE_RANGES = {"tournament": (2, 9), "block_size": (1, 6), "i": (1, 10), "n": (10, 50)}
HEADLINE = {"time_to_proportion": ("t(p)", "2×", "5×"), "success_probability": ("P_bb", "1×", "2×")}
# Where the paper prints another form than the derivation arrives at.
PRINTED = {
    "time_to_proportion": (
        "1/intensity*(sqrt(l)*atan(sqrt(l)*(2*p - 1)/(2*sqrt(s^2 + l*p*(1 - p))))"
        "+ s*log(p/(p - 1)*(-l - 2*s^2 + l*p - 2*s*sqrt(s^2 + l*p*(1 - p)))"
        "/(2*s^2 + l*p + 2*s*sqrt(s^2 + l*p*(1 - p)))))"
    )
}
NAMES = {
    "l": sympy.Symbol("length"),
    "s": sympy.Symbol("noise_sd"),
    "Phi": sympy.Function("ndtr"),
    "phi": lambda z: sympy.exp(-(z**2) / 2) / sympy.sqrt(2 * sympy.pi),
}
Arguments = dict[str, Any]


def draw(count: int) -> Arguments:
    random = np.random.default_rng(0)
    drawn = {name: random.uniform(*ends, count) for name, ends in RANGES.items()}
    drawn |= {name: random.integers(*ends, count) for name, ends in WHOLE_RANGES.items()}
    return drawn | {"intensity": numeric.expected_max(drawn["tournament"])}


def lambdified(function: Function) -> Callable[..., Any]:
    symbols = {name: sympy.Symbol(name) for name in function.parameters}
    printed = sympy.sympify(PRINTED.get(function.name, function.equation), NAMES | symbols)
    modules = [{"ndtr": special.ndtr}, "scipy", "numpy"]
    return sympy.lambdify(list(symbols.values()), printed, modules, cse=True)  # type: ignore[no-any-return]


def public(name: str, arguments: Arguments) -> Callable[[], Any]:
    """The call that a user makes: it takes tournament sizes, where the others take intensities."""
    function = getattr(numeric, name)
    wanted = inspect.signature(function).parameters
    return partial(function, **{key: arguments[key] for key in wanted if key in arguments})


def compiled_c(functions: list[Function], folder: Path) -> ctypes.CDLL:
    (folder / "forms.c").write_text(c_target.render(functions, ""), encoding="utf-8")
    build = "gcc -O2 -fopenmp -fPIC -shared forms.c -o forms.so -lm"
    subprocess.run(build.split(), cwd=folder, check=True)
    return ctypes.CDLL(str(folder / "forms.so"))


def call_c(library: ctypes.CDLL, name: str, arrays: list[Any]) -> Any:
    out = np.empty_like(arrays[0])
    pointers = (ctypes.c_void_p(array.ctypes.data) for array in (*arrays, out))
    getattr(library, f"{name}_array")(ctypes.c_size_t(out.size), *pointers)
    return out


def closed_forms(functions: list[Function], library: ctypes.CDLL) -> Iterator[Row]:
    arguments, ufuncs = draw(LARGE), load(numba_target.render(functions, ""))
    pairs: dict[str, list[tuple[float, float]]] = {}

    def use_threads(count: int) -> None:
        numba.set_num_threads(count)
        library.omp_set_num_threads(count)

    for function in functions:
        name = function.name
        floats = [arguments[key].astype(float) for key in function.parameters]
        baseline = partial(lambdified(function), *floats)
        calls = {
            "gatheory.numeric": public(name, arguments),
            "generated Numba": partial(ufuncs[name], *floats),
            "generated C": partial(call_c, library, name, floats),
        }
        use_threads(1)
        peer = best_time(baseline)
        for interface, call in calls.items():
            np.testing.assert_allclose(call(), baseline(), rtol=1e-5, atol=1e-12, err_msg=name)
            pairs.setdefault(interface, []).append((seconds := best_time(call), peer))
            if name in HEADLINE:
                label, *wanted = HEADLINE[name]
                target = wanted[interface != "gatheory.numeric"]
                yield Row(f"{label}, 1e6 points", interface, seconds, "lambdify", peer, target)
        if name == "time_to_proportion":
            use_threads(numba.config.NUMBA_NUM_THREADS)
            for interface in ("generated Numba", "generated C"):
                seconds = best_time(calls[interface], repeat=15)
                yield Row("t(p), 1e6 points, all cores", interface, seconds, "lambdify", peer)
    for interface, times in pairs.items():
        ours, peer = map(statistics.geometric_mean, zip(*times, strict=True))
        target = "1.5×" if interface == "gatheory.numeric" else "3×"
        feature = f"{len(times)} closed forms, 1e6 points, geometric mean"
        yield Row(feature, interface, ours, "lambdify", peer, target)


def small_calls(functions: dict[str, Function]) -> Iterator[Row]:
    arrays = draw(SMALL)
    numbers = {name: values[0].item() for name, values in arrays.items()}
    for name, (label, *_) in HEADLINE.items():
        baseline, keys = lambdified(functions[name]), functions[name].parameters
        for size, arguments, target in (
            ("1e3 points", arrays, ""),
            ("one point", numbers, "< 5 µs"),
        ):
            ours = best_time(public(name, arguments), number=500)
            peer = best_time(partial(baseline, *(1.0 * arguments[key] for key in keys)), number=500)
            yield Row(f"{label}, {size}", "gatheory.numeric", ours, "lambdify", peer, target)
    seconds = best_time(public("proportion_at", numbers | {"t": 20.0}), number=500)
    yield Row("p(t), one point", "gatheory.numeric", seconds, target="< 20 µs")
    seconds = best_time(partial(numeric.expected_max, 12345), number=500)
    yield Row("μ(n:n), one value", "gatheory.numeric", seconds, target="< 5 µs")


def inverse(time: Callable[..., Any]) -> Row:
    arguments = draw(100_000)
    t = public("time_to_proportion", arguments)()
    others = (t, *(arguments[key] for key in ("length", "noise_sd", "intensity")))

    def by_root_finding() -> Any:
        return elementwise.find_root(
            lambda p, t, *rest: time(p, *rest) - t, (0.5, 1 - 1e-12), args=others
        ).x

    ours = public("proportion_at", arguments | {"t": t})
    np.testing.assert_allclose(ours(), by_root_finding(), rtol=1e-12)
    seconds, peer = best_time(ours, repeat=15), best_time(by_root_finding)
    return Row("p(t), 1e5 parameter sets", "gatheory.numeric", seconds, "find_root", peer, "20×")


def maximum() -> Row:
    sizes = np.geomspace(2, 1e9, 100_000).round()

    def by_quadrature(n: float) -> float:
        """In log space, over the range that holds the density, to the accuracy of ours."""

        def moment(x: float) -> float:
            return float(x * math.exp((n - 1) * special.log_ndtr(x) - x * x / 2))

        low, high = special.ndtri(1e-17 ** (1 / n)), -special.ndtri(1e-17 / n)
        area: float = integrate.quad(moment, low, high, epsabs=0, epsrel=1e-13)[0]
        return n * area / math.sqrt(2 * math.pi)

    few = sizes[::1000].tolist()
    np.testing.assert_allclose(numeric.expected_max(few), [*map(by_quadrature, few)], rtol=1e-12)
    ours = best_time(partial(numeric.expected_max, sizes), repeat=15) / len(sizes)
    peer = best_time(lambda: [*map(by_quadrature, few)]) / len(few)
    return Row("μ(n:n), per value of 1e5", "gatheory.numeric", ours, "quad", peer, "1,000×")


def rows() -> Iterator[Row]:
    functions = {f.name: f for f in functions_in(BUILT_IN, print)}
    fitted = ("expected_max", "max_variance")
    forms = [f for name, f in functions.items() if name in numeric.__all__ and name not in fitted]
    with tempfile.TemporaryDirectory() as folder:
        yield from closed_forms(forms, compiled_c(forms, Path(folder)))
    yield inverse(lambdified(functions["time_to_proportion"]))
    yield maximum()
    yield from small_calls(functions)
    start = partial(subprocess.run, [sys.executable, "-c", "import gatheory.numeric"], check=True)
    yield Row("Start Python and import", "gatheory.numeric", best_time(start), target="< 0.4 s")
    generate = partial(to_function, "log(1 - exp(-x))", ["x"], "x > 0")
    yield Row("Generate log(1 − exp(−x))", "to_function", best_time(generate, repeat=2))
    seconds = command_time("codegen", "miller-goldberg:8", "--target", "c")
    yield Row("Write equation 8 as C", "command line", seconds)
