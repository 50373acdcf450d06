"""Checking from Python and from the command line."""

import doctest
import json
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sympy

from gatheory.derive import Derivation, InputError, api, assert_verified, check

SLOW = "Sum(binomial(n, k)^5*sin(k*x)^9, (k, 0, 3000)) = exp(x)"


def gatheory(*arguments, **options):
    command = [sys.executable, "-m", "gatheory", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_the_docstrings_are_true():
    outcome = doctest.testmod(api)
    assert outcome.attempted and not outcome.failed


def test_sympy_objects_bring_their_assumptions():
    x, y = sympy.Symbol("x", positive=True), sympy.Symbol("y")
    area = sympy.Integral(sympy.exp(-x * y), (y, 0, sympy.oo))
    assert check(sympy.Eq(area, 1 / x)).verdict == "proved"
    assert check(sympy.Eq(sympy.sqrt(y**2), y)).verdict == "refuted"
    assert check(sympy.Eq(sympy.sqrt(y**2), y), given=[y > 0]).verdict == "proved"


def test_a_relation_that_sympy_has_already_decided_is_refused():
    x = sympy.Symbol("x")
    with pytest.raises(InputError, match="already reduced"):
        check(sympy.Eq(x / x, 1))


def test_a_derivation_is_checked_as_it_grows():
    chain = Derivation("(a + b)^2", given="a, b > 0").step("=", "a^2 + 2*a*b + b^2")
    assert chain
    assert chain.step("<", "a^2 + b^2").verdict == "refuted"
    assert "b^{2}" in chain._repr_latex_().replace("b^2", "b^{2}")


def test_a_file_fails_a_users_test_with_its_line(tmp_path):
    path = tmp_path / "notes.deriv"
    path.write_text("claim square:\n  (x + 1)^2\n  = x^2 + 1\n")
    with pytest.raises(AssertionError, match=r"notes\.deriv:3: refuted"):
        assert_verified(path)


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda n: check(f"{n} > 3").verdict, range(8))
    assert list(results) == ["refuted"] * 4 + ["proved"] * 4


def test_a_step_is_stopped_at_its_limit_and_the_next_is_unharmed():
    assert check(SLOW, "n = 4000", timeout=0.3).verdict == "undecided"
    assert check("x + x = 2*x").verdict == "proved"


def test_a_script_needs_no_main_guard_and_may_have_its_own_sim(tmp_path):
    (tmp_path / "sim.py").write_text("raise SystemExit('the wrong sim')")
    script = tmp_path / "script.py"
    script.write_text("from gatheory.derive import check\nprint(check('2 > 1').verdict)")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path)
    assert (done.stdout, done.stderr) == ("proved\n", "")


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("ending", ["SIGKILL", "SIGINT"])
def test_an_ended_command_leaves_no_worker(ending):
    arguments = ["verify", "--claim", SLOW, "--timeout", "100"]
    with subprocess.Popen([sys.executable, "-m", "gatheory", *arguments], stderr=-1) as command:
        workers = []
        while not workers and command.poll() is None:
            time.sleep(0.7)
            lists = Path(f"/proc/{command.pid}/task").glob("*/children")
            workers = [pid for children in lists for pid in children.read_text().split()]
        command.send_signal(getattr(signal, ending))
        assert b"Traceback" not in command.communicate(timeout=20)[1]
    deadline = time.monotonic() + 10
    while any(map(is_running, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert workers and not any(map(is_running, workers))


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["--claim", "sqrt(x^2) = x", "--given", "x > 0"], 0, "proved"),
        (["--claim", "sqrt(x^2) = x"], 1, "at x = -1"),
        (["--claim", "foo(x) = x"], 2, "unknown function foo"),
        (["missing.deriv"], 2, "missing.deriv is neither a file nor"),
        (["konfrst:44"], 2, "Did you mean konfrst:4?"),
        (["--claim", "9^9^9^9 = 1"], 3, "undecided"),
        (["--claim", "gamma(2*x)*2*sqrt(pi) = 4^x*gamma(x)*gamma(x + 1/2)", "--given", "x > 0",
          "--strict"], 3, "supported"),
    ],
)  # fmt: skip
def test_exit_codes(arguments, code, words):
    done = gatheory("verify", *arguments)
    output = done.stdout + done.stderr
    assert (done.returncode, words in output) == (code, True), output
    assert "Traceback" not in output and "\x1b" not in output


def test_json_holds_results_errata_and_checks():
    done = gatheory("verify", "konfrst:table1", "--json", "--timeout", "60")
    found = json.loads(done.stdout)
    (result,), (erratum,) = found["results"], found["errata"]
    assert (done.returncode, result["id"], result["verdict"]) == (0, "konfrst:table1", "proved")
    assert "konfrst:random-walk" in result["rests_on"]
    assert {"line", "verdict", "counterexample"} <= result["steps"][0].keys()
    assert (erratum["printed"][:6], erratum["correct"][:6]) == ("0.7770", "0.7568")
    assert found["checks"] and all(check["passed"] for check in found["checks"])


def test_show_lists_the_ids_and_prints_a_derivation():
    assert "miller-goldberg:8 " in gatheory("show").stdout
    assert "= Phi(d/(sqrt(2*m)*sigma_bb))" in gatheory("show", "konfrst:2").stdout
