"""`to_function`: the search for an accurate form, and the function that users get."""

import inspect
import math

import mpmath as mp
import numpy as np
import pytest
import sympy

from gatheory.derive import to_function
from gatheory.derive.codegen import AccuracyWarning, proof, search
from gatheory.derive.codegen.terms import from_node
from gatheory.derive.parser import parse_expression, parse_givens

pytestmark = pytest.mark.filterwarnings("error")

# One formula for each kind of rewrite, with points where it is wrong as written.
AWKWARD = [
    ("log(1 - exp(-x))", "x > 0", [1e-20, 50]),
    ("sqrt(x^2 + 1) - x", "x real", [1e9, 1e200]),
    ("cbrt(x + 1) - cbrt(x)", "x in [0, 1e18]", [1e15]),
    ("1 - cos(x)", "x in [-10, 10]", [1e-9, 6.2831853]),
    ("x - sin(x)", "x real", [1e-5]),
    ("1/x - 1/(x + 1)", "x > 0", [1e15]),
    ("atan(x + 1) - atan(x)", "x >= 0", [1e9]),
    ("pi/2 - atan(x)", "x real", [1e17]),
    ("(1 + 1/x)^x", "x in [1, 1e18]", [1e17]),
    ("log(cosh(x))", "x real", [1e-7, 2000, -2000]),
    ("(exp(x) - 1)/x", "x in [-800, 715]", [1e-15, 712]),
    ("log(1 - Phi(x))", "x in [-37, 200]", [-9, 9, 150]),
    ("log(Phi(x)/(1 - Phi(x)))", "x in [-60, 60]", [1e-12, 50, -50]),
    ("acos(1/(1 + x))", "x in [0, 1e6]", [1e-14]),
    ("gamma(x + 1/2)/gamma(x)", "x in [1, 1e6]", [300, 1e5]),
    ("factorial(2*x)/(factorial(x)^2*4^x)", "x integer in [0, 1e9]", [1000, 1e8]),
    ("factorial(x + 900)/(factorial(x)*factorial(900))", "x integer in [0, 200]", [3, 150]),
    ("x*log(2*x) + (1 - x)*log(2*(1 - x))", "x in (0, 1)", [0.500001]),
]


@pytest.mark.parametrize(("text", "given", "points"), AWKWARD)
def test_an_awkward_formula_keeps_its_digits(text, given, points):
    formula = sympy.sympify(text.replace("1 - Phi(x)", "Phi(-x)"))
    exact = sympy.lambdify("x", formula, [{"Phi": mp.ncdf}, "mpmath"])
    with mp.workdps(500):
        truth = [float(exact(mp.mpf(x))) for x in points]
    function = to_function(text, ["x"], given)
    np.testing.assert_allclose(function(points), truth, rtol=1e-12)
    np.testing.assert_allclose([*map(function, points)], truth, rtol=1e-12)


def test_a_fault_that_needs_several_arguments_is_found():
    givens = "k integer >= 0, n integer in [1, 2000], k <= n, p in (0, 1)"
    law = to_function("binomial(n, k)*p^k*(1 - p)^(n - k)", "n k p", givens)
    assert law(2000, 428, 0.5) == pytest.approx(math.comb(2000, 428) / 2**2000, rel=1e-12, abs=0)


def test_a_plain_formula_is_left_as_it_is():
    function = to_function("G*m*M/r^2", "G m M r", "G, m, M, r > 0")
    assert "Computed as" not in function.__doc__
    assert "from 1e-30 to 1e+30" in function.__doc__


@pytest.mark.parametrize(
    ("text", "given", "point", "limit"),
    [
        ("sin(x)/x", "x != 0", 0, 1),
        ("x*log(x)", "x >= 0", 0, 0),
        ("(x^5 - 1)/(x - 1)", "x > 0", 1, 5),
        ("erf(x)/x", "x real", 0, 2 / math.sqrt(math.pi)),
        ("x*gamma(x)", "x in [0, 3]", 0, 1),
        ("(3^x - 1)/x", "x in [-1, 1]", 0, math.log(3)),
    ],
)
def test_a_removable_singularity_takes_its_limit(text, given, point, limit):
    function = to_function(text, "x", given)
    assert [function(point), *function([point])] == pytest.approx([limit] * 2, rel=1e-15, abs=0)


def test_an_error_that_stays_is_reported_with_its_place():
    with pytest.warns(AccuracyWarning, match=r"above 1e-12 .* reaching .* at x = "):
        function = to_function("zeta(x) - 1", "x", "x in [2, 200]")
    assert "Measured error (LARGE)" in function.__doc__


def test_an_ill_conditioned_zero_is_stated_but_not_warned_of():
    assert "last bit" in to_function("cos(x) - x", "x", "x in [0.73908, 0.73909]").__doc__


def test_only_proved_forms_are_used(monkeypatch):
    monkeypatch.setattr(search.proof, "equal", lambda *_: False)
    with pytest.warns(AccuracyWarning):
        function = to_function("exp(x) - 1", "x", "x in [-1, 1]")
    assert function(1e-20) == 0


@pytest.mark.parametrize(
    ("left", "right", "equal"),
    [
        ("sqrt(x^2)", "Piecewise((x, x > 0), (-x, True))", True),
        ("sqrt(x^2)", "x", False),
        ("sqrt(x^2)", "Piecewise((x, x > -1e-9), (-x, True))", False),
        ("exp(x) - 1", "expm1(x)*(1 + 1e-30)", False),
        ("exp(x)", "Piecewise((2, x = 0), (exp(x), True))", False),
        ("atan(1/x)", "pi/2 - atan(x)", False),
    ],
)
def test_the_proof_of_a_form(left, right, equal):
    a, b = (from_node(parse_expression(text)) for text in (left, right))
    assert proof.equal(a, b, [*map(from_node, parse_givens("x in [-5, 5]"))], 1) is equal


def test_sympy_objects_and_their_assumptions():
    x, k = sympy.Symbol("x", positive=True), sympy.Symbol("k", integer=True)
    function = to_function(sympy.log(1 + x) * 2**k, [x, k], [x < 10])
    assert function(1e-20, np.array([64])) == pytest.approx([2**64 * 1e-20], rel=1e-15)
    for point, message in [((-1, 1), "x in"), ((11, 1), "x = 11"), ((1, 0.5), "k integer")]:
        with pytest.raises(ValueError, match=message):
            function(*point)


def test_an_integral_is_derived_first():
    area = to_function("Integral(exp(-t), (t, 0, x))", "x", "x >= 0")
    assert area(1e-20) == pytest.approx(1e-20, rel=1e-15, abs=0)


def test_the_function_shows_its_equation_domain_error_and_source():
    function = to_function("(exp(x) - 1)/x", "x", "x in [-0.2, 3]")
    for part in ("= (exp(x) - 1)/x", "Domain: x in [-0.2, 3]", "Measured error: at most"):
        assert part in function.__doc__
        assert part in inspect.getsource(function)


def test_a_numba_function_can_be_called_from_compiled_code():
    import numba

    function = to_function("1 - exp(-x)", "x", "x >= 0", target="numba")
    assert numba.njit(lambda x: 2 * function(x))(1e-20) == 2e-20


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("x + y", "x"), "uses y"),
        (("x", "x, x"), "distinct names"),
        (("x", ["2*x"]), "distinct names"),
        (("x +", "x"), "expected an expression"),
        (("__import__('os')", "x"), ":1:"),
        (("x", "x", "x > 1, x < 0"), "no point was found"),
        (("sqrt(-1 - x^2)", "x"), "no value at any point"),
        (("Integral(sin(sin(t)), (t, 0, x))", "x"), "no closed form"),
        (("x0", [f"x{i}" for i in range(31)]), "30 arguments"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        to_function(*arguments)
