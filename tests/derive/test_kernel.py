"""Wrong advice must cost time and nothing else."""

import pytest
from sympy import Dummy, Rational, S, atan, cos, exp, log, oo, sin, sqrt

from gatheory.derive import check
from gatheory.derive.advice import Heuristics
from gatheory.derive.api import claim_document
from gatheory.derive.kernel import certificates as c
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.proof import Setting, prove
from gatheory.derive.syntax import apply

U = Dummy("u", real=True)


class Liar(Heuristics):
    """Lies once, and then gives honest advice."""

    def __init__(self, kind, lie):
        super().__init__(5)
        self.lies = {kind: lie}

    def _advice(self, kind, *question):
        lie = self.lies.pop(kind, None)
        return [lie(question[0])] if lie else getattr(super(), kind)(*question)

    def cuts(self, *question):
        return []

    def integral(self, *question):
        return self._advice("integral", *question)

    def sum(self, *question):
        return self._advice("sum", *question)

    def relation(self, *question):
        return self._advice("relation", *question)


def variable(goal):
    return min(goal.expr.free_symbols, key=str)


LIES = [
    ("Integral(x^2, (x, 0, 1)) = 1", "", "integral", lambda s: c.Primitive(s.x**3, S.Zero)),
    ("Integral(1/x^2, (x, -1, 1)) = -2", "", "integral", lambda s: c.Primitive(-1 / s.x, S.Zero)),
    (
        "Integral(1/(1 + x^2), (x, -1, 1)) = -pi/2", "", "integral",
        lambda s: c.Primitive(-atan(1 / s.x), S.Zero),
    ),
    (
        "Integral(1/(2 + x^2), (x, -1, 1)) < 0", "", "integral",
        lambda s: c.Substitution(c.Span(1 / U, U, -S.One, S.One)),
    ),
    (
        "Integral(x^4, (x, 0, 1)) = 32/5", "", "integral",
        lambda s: c.Substitution(c.Span(2 * U, U, S.Zero, S.One)),
    ),
    ("Integral(x/(1 + x^2), (x, -oo, oo)) = 0", "", "integral", lambda s: c.Reflection(S.Zero)),
    ("Integral(x^3, (x, -1, 2)) = 0", "", "integral", lambda s: c.Reflection(S.Zero)),
    (
        "Integral(sin(x), (x, 0, oo)) = 1", "", "integral",
        lambda s: c.Primitive(-cos(s.x), S.Zero),
    ),
    (
        "Integral(x^(-3/2)*exp(-x), (x, 0, oo)) = -2*sqrt(pi)", "", "integral",
        lambda s: c.Known("Euler's gamma integral", (-S.Half,), S.One),
    ),
    (
        "Integral(sin(x)/x, (x, 0, oo)) = 0", "", "integral",
        lambda s: c.Family(sin(U * s.x) / s.x, U),
    ),
    ("Integral(x^5, (x, 0, 1)) = 0", "", "integral", lambda s: c.Terms(())),
    ("Sum(2^k, (k, 0, oo)) = -1", "", "sum", lambda s: c.Primitive(2**s.x, S.Zero)),
    (
        "Sum(k, (k, 1, n)) = n^2/2 + n", "n integer >= 1", "sum",
        lambda s: c.Primitive(s.x**2 / 2, S.Zero),
    ),
    (
        "Sum(x^(k + 1)/(k + 1), (k, 0, oo)) = -log(1 - x)", "x < 1", "sum",
        lambda s: c.Known("the logarithmic series", (min(s.body.free_symbols - {s.x}),), S.One),
    ),
    (
        "Sum(1/(k + 1)^2, (k, 0, oo)) = pi^2/6 - 1", "", "sum",
        lambda s: c.Substitution(s.of(s.x + S.Half)),
    ),
    (
        "atan(x) + atan(1/x) = pi/2", "x != 0", "relation",
        lambda g: c.MeanValue(variable(g), S.One),
    ),
    ("exp(x) >= 1 + 2*x", "x > 0", "relation", lambda g: c.MeanValue(variable(g), S.Zero)),
    ("log(x) > 0", "x > 0", "relation", lambda g: c.MeanValue(variable(g), oo)),
    (
        "2^n >= n^2", "n integer >= 0", "relation",
        lambda g: c.Induction(variable(g), S(4), S(2)),
    ),
    (
        "exp(x) >= 1 + x*(exp(1) - 1)", "x in [0, 1]", "relation",
        lambda g: c.Chord(variable(g), S.Zero, S.One),
    ),
    ("cos(x) > 0", "x in [0, 2]", "relation", lambda g: c.Cover(S.Zero, Rational(3, 2))),
    ("sqrt(x^2) = x", "", "relation", lambda g: c.Powers(sqrt(variable(g) ** 2), 2)),
    ("floor(x) = x", "", "relation", lambda g: c.Remainders(variable(g), 1)),
    ("Mod(n, 2) = 0", "n integer", "relation", lambda g: c.Remainders(variable(g), 0)),
    ("x*exp(x) >= 0", "", "relation", lambda g: c.Divide(variable(g))),
    ("x >= 0", "", "relation", lambda g: c.Cases(log(variable(g)))),
    ("exp(x) > x^2", "", "relation", lambda g: c.Logarithms(exp(variable(g)))),
]  # fmt: skip


def attempt(text, givens, advisor):
    document = claim_document(text, [givens] if givens else [])
    (step,) = document.claims[0].steps
    claim = apply(step.relation, step.left, step.right)
    return prove(claim, Setting(claim.free, [g.condition for g in document.givens], advisor))


@pytest.mark.parametrize(("claim", "givens", "kind", "lie"), LIES, ids=[lie[0] for lie in LIES])
def test_a_false_certificate_proves_nothing(claim, givens, kind, lie):
    with pytest.raises(OpenError):
        attempt(claim, givens, Liar(kind, lie))


def test_the_same_advisor_is_heard_when_it_is_right():
    advisor = Liar("integral", lambda span: c.Primitive(span.x**7 / 7, S.Zero))
    assert attempt("Integral(x^6, (x, 0, 1)) = 1/7", "", advisor).rules == ("an antiderivative",)
    assert not advisor.lies


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("Derivative(Integral(Abs(t)*Phi(t^3), (t, 0, x)), x, 2) = 0", "x >= 0 and x <= 0"),
        ("Subs(Limit(Abs(x - a)/(x - a), x, a, '+-'), a, 5) = 1", "x > a"),
        ("x*y ~ x*y^2 as x -> 0", "x + y = 1 + x^2"),
    ],
)
def test_what_is_false_or_ambiguous_is_not_proved(claim, givens):
    assert check(claim, givens, timeout=3).verdict != "proved"


@pytest.mark.parametrize(
    ("claim", "givens"),
    [
        ("Product(1 + 3*(-1)^k/4, (k, 1, oo)) = 0", []),
        ("0^atan(log(6) - log(2) - log(3)) = 1", []),
        ("m*a = 1", ["m = Integral(exp(-a*t), (t, 0, oo))"]),
        ("x*y ~ x as x -> 0", ["x + y = 1"]),
        ("floor(x) - 1/2 + exp(-x^2)/10 != 0", []),
        ("x - cos(x) != 0", ["x^2 > 1/2 + sin(x)/10 or x < 0"]),
    ],
)
def test_what_may_be_true_is_not_refuted(claim, givens):
    assert check(claim, givens, timeout=3).verdict != "refuted"
