"""Claims of every kind, and the faults that other tools have."""

import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatheory.derive import InputError, check

LINES = Path(__file__).with_name("claims.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if not line.startswith("#")])
def test_claim(line):
    truth, text = line.split(maxsplit=1)
    claim, *givens = text.split("; ")
    assert check(claim, givens, timeout=30).verdict == {"true": "proved", "false": "refuted"}[truth]


@pytest.mark.parametrize("name", ["E", "I", "S", "N", "O", "Q", "lambda", "gamma", "beta", "e"])
def test_every_name_is_a_plain_real_variable(name):
    assert check(f"{name}^2 >= 0").verdict == "proved"
    assert set(check(f"{name}*x^2 = -{name}").counterexample) == {name, "x"}


def test_no_name_is_the_imaginary_unit():
    assert check("E*I^2 = -E").verdict == "refuted"


@pytest.mark.parametrize("function", ["sin", "cos", "tan", "sinh", "tanh"])
def test_inverse_functions_have_both_spellings(function):
    assert check(f"arc{function}(x) = a{function}(x)", "x in (0, 1)").verdict == "proved"


@pytest.mark.parametrize("name", ["foo", "eval", "__import__", "Sin"])
def test_an_unknown_function_is_named(name):
    with pytest.raises(InputError, match=f"claim:1:1: unknown function {name}"):
        check(f"{name}(x) = x")


@pytest.mark.parametrize(
    ("claim", "left"),
    [
        ("Integral(sqrt(2-x)*sqrt(1/(2-x)), (x,0,1)) = -1", "1"),
        ("Integral(1/(1+x^2), (x,-1,1)) = -pi/2", "pi/2 = 1.57080"),
        ("Sum(1/k, (k,1,oo)) = 20", "oo"),
        ("Limit(1/sqrt(1-p), p, 1, '-') = -oo", "oo"),
    ],
)
def test_a_refutation_gives_the_right_value(claim, left):
    (step,) = check(claim).steps
    assert (step.verdict, step.outcome.left_value) == ("refuted", left)


@pytest.mark.parametrize(("centre", "width"), [(9000, 3), (-(10**9), 1), (5, "1e-12")])
def test_a_far_or_narrow_peak_is_not_missed(centre, width):
    area = f"Integral(phi((x - {centre})/{width})/{width}, (x, -oo, oo))"
    assert check(f"{area} = 1").verdict == "proved"
    assert check(f"{area} = 0").verdict == "refuted"


@pytest.mark.parametrize("digits", [20, 40, 300])
def test_no_difference_is_too_small(digits):
    assert check(f"10^(-{digits}) = 2*10^(-{digits})").verdict == "refuted"
    assert check(f"cosh(x)^2 - sinh(x)^2 = 1 + 1e-{digits}").verdict == "refuted"


def test_a_declared_number_before_a_bracket_is_a_product():
    assert check("p(1-p) = p - p^2", "p in (0, 1)").verdict == "proved"
    assert check("N + n = 2*n").verdict == "refuted"


@pytest.mark.parametrize(
    "givens",
    [["x > 1", "x < 0"], ["x^2 < 0"], ["x integer", "0 < x < 1"], ["x > y", "y > z", "z > x"]],
)
def test_givens_that_contradict_are_an_error(givens):
    with pytest.raises(InputError, match="contradict"):
        check("x = x + 1", givens)


@pytest.mark.parametrize("condition", ["sin(x) + cos(x) > 3/2", "exp(x) < x^2/2 + x and x > 0"])
def test_nothing_is_proved_of_no_point(condition):
    try:
        assert check("x = x", condition, timeout=3).verdict == "undecided"
    except InputError as error:
        assert "contradict" in str(error)


@pytest.mark.parametrize("claim", ["9^9^9^9 = 1", "factorial(10^100) = 1", "(x + 1)^(10^9) = x"])
def test_huge_numbers_are_never_proved_and_do_not_hang(claim):
    started = time.monotonic()
    assert check(claim, timeout=2).verdict in ("undecided", "refuted")
    assert time.monotonic() - started < 30


@pytest.mark.parametrize(
    "side", ["(" * 5000 + "x" + ")" * 5000, "-" * 5000 + "x", "x" + "^x" * 5000, "x" + "/x" * 5000]
)
def test_deep_nesting_is_refused(side):
    with pytest.raises(InputError, match="nested more than"):
        check(f"{side} = x")


@pytest.mark.parametrize(
    ("claim", "point", "mend"),
    [
        ("sqrt(x^2) = x", {"x": "-1"}, "if also given x >= 0"),
        ("x/x = 1", {"x": "0"}, "if also given x != 0"),
        ("Derivative(cos(x), x) = sin(x)", {"x": "1"}, "sign of the right side reversed"),
        ("Integral(t, (t, 0, x)) = x^2", {"x": "1"}, "multiplied by 1/2"),
        ("(x - 1)^2 = x^2 + 2*x + 1", {"x": "1"}, "opposite sign before 2*x"),
        ("exp(x) > 1 + x", {"x": "0"}, "if also given x != 0"),
    ],
)
def test_a_failure_teaches(claim, point, mend):
    result = check(claim, timeout=30)
    assert result.counterexample == point
    assert mend in result.steps[0].outcome.mend


POSITIVE = st.recursive(
    st.sampled_from(["x", "y", "2", "(1/3)", "pi"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["({} + {})", "({}*{})", "({}/{})", "sqrt({} + {})", "log(1 + {}*{})"]),
        inner,
        inner,
    ),
    max_leaves=3,
)
IDENTITIES = st.sampled_from(
    [
        ("({a} + {b})^2", "{a}^2 + 2*{a}*{b} + {b}^2"),
        ("log({a}*{b})", "log({a}) + log({b})"),
        ("exp({a} - {b})", "exp({a})/exp({b})"),
        ("sqrt({a})*sqrt({b})", "sqrt({a}*{b})"),
        ("sin({a} + {b})", "sin({a})*cos({b}) + cos({a})*sin({b})"),
        ("1/{a} - 1/({a} + {b})", "{b}/({a}*({a} + {b}))"),
        ("Derivative({a}*{b}, x)", "Derivative({a}, x)*{b} + {a}*Derivative({b}, x)"),
        ("Integral({a}*exp(-{b}*t), (t, 0, oo))", "{a}/{b}"),
        ("Sum({a}*k + {b}, (k, 1, n))", "{a}*n*(n + 1)/2 + {b}*n"),
        ("Limit((1 + {a}/t)^({b}*t), t, oo)", "exp({a}*{b})"),
    ]
)
# Each of these changes a value of either sign, and zero too.
CORRUPTIONS = st.sampled_from(["{} + 1e-30", "{} - x/10^9", "{} + Max(x - 1000, 0)", "{} + x^2/x"])


@settings(max_examples=40)
@given(IDENTITIES, POSITIVE, POSITIVE, CORRUPTIONS)
def test_true_identities_are_never_refuted_and_false_ones_never_proved(identity, a, b, corruption):
    left, right = (side.format(a=a, b=b) for side in identity)
    givens = ["x > 0", "y > 0", "n integer >= 1"]
    assert check(f"{left} = {right}", givens).verdict != "refuted"
    assert check(f"{left} = {corruption.format(right)}", givens).verdict != "proved"


def test_a_strict_inequality_whose_sides_touch_is_not_supported():
    assert check("3*sin(x) + 4*cos(x) < 5", timeout=30).verdict == "undecided"
