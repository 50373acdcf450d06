"""How formulas are read, and which are left unread."""

import pytest

from gatheory.derive.document import Unread

READINGS = {
    # Names
    r"N + n": "N + n",
    r"E I^2 S \lambda \gamma": "E*I^2*S*lambda*gamma",
    r"\mu_{s:s} \sigma_{F,t}^2 \sigma^2_N": "mu_{s:s}*sigma_{F,t}^2*sigma_N^2",
    r"\sigma_N + \sigma_{\mathrm{N}} + \sigma_\text{N} + σ_N": " + ".join(["sigma_N"] * 4),
    r"p' + p^\prime + {p'}^2 + p^{\prime 2}": "p' + p' + p'^2 + p'^2",
    r"\bar w + \overline{w} + \hat\theta_1 + x^*": "bar{w} + bar{w} + hat{theta}_1 + x^*",
    r"\Delta t^2 + \text{cost}": "Δt^2 + cost",
    r"\mathbb{E}[X] + \operatorname{Var}(X) + \langle E \rangle": "E(X) + Var(X) + mean(E)",
    # Products and calls
    r"p(1-p)": "p*(1 - p)",
    r"a\left(b + 1\right)": "a*(b + 1)",
    r"a (x^*)^b": "a*x^*^b",
    r"f(x) + p(t)": "f(x) + p(t)",
    r"2\cdot 3 \times 10^{-3}": "2*3*10^(-3)",
    r"a \cdot -b + -p": "a*(-b) - p",
    # Fractions, roots and brackets
    r"\frac1s + \dfrac{a}{b} + {a \over b + 1} + a/b": "1/s + a/b + a/(b + 1) + a/b",
    r"\sqrt2 + \sqrt[3]{a} + \sqrt[n]{a}": "sqrt(2) + cbrt(a) + a^(1/n)",
    r"\binom nk + {n \choose 2} + n!": "binomial(n, k) + binomial(n, 2) + factorial(n)",
    r"\Bigl( a + b \Bigr) \left[ a - b \right]": "(a + b)*(a - b)",
    r"||a| - |b|| + \lfloor a \rfloor": "Abs(Abs(a) - Abs(b)) + floor(a)",
    r"\underbrace{a + b}_{\text{both}} + \boxed{p}": "(a + b) + p",
    r"1\,000 + 10{,}000 + 0{,}5": "1000 + 10000 + 0.5",
    r"\begin{cases} a & \text{if $a > 1$} \\ 0 & \text{otherwise.} \end{cases}": (
        "Piecewise((a, a > 1), (0, True))"
    ),
    r"\left\{ \begin{array}{ll} a^2 & a > 1 \\ 0 & a \le 1 \end{array} \right.": (
        "Piecewise((a^2, a > 1), (0, a <= 1))"
    ),
    # Functions
    r"\log x + \ln x^2 + \log_2 x": "log(x) + log(x^2) + log(x, 2)",
    r"\log ab + \ln{a/b} + \ln 2\pi": "log(a*b) + log(a/b) + log(2*pi)",
    r"\sin^2 x \cos 2x + \tan^{-1} x": "sin(x)^2*cos(2*x) + atan(x)",
    r"e^{-x} + \mathrm{e} + \exp\{x\}": "exp(-x) + exp(1) + exp(x)",
    r"\Phi(x)^{n-1} \phi(x) \Gamma(n)": "Phi(x)^(n - 1)*phi(x)*gamma(n)",
    r"\max\{a, b\} + ln(a)": "Max(a, b) + log(a)",
    # Calculus
    r"\int_0^1 x + 1\,dx": "Integral(x + 1, (x, 0, 1))",
    r"\int_{\mathbb{R}} \mathrm{d}x\, e^{-x^2}": "Integral(exp(-x^2), (x, -oo, oo))",
    r"\int_1^a \frac{x\,{\rm d}x}{1+x}": "Integral(x/(1 + x), (x, 1, a))",
    r"\int_0^1\int_0^y xy\,dx\,dy": "Integral(Integral(x*y, (x, 0, y)), (y, 0, 1))",
    r"\sum_{k=1}^n k + n": "Sum(k, (k, 1, n)) + n",
    r"\sum\limits_{k \ge 0} p^k": "Sum(p^k, (k, 0, oo))",
    r"\prod_{k=1}^n 2k": "Product(2*k, (k, 1, n))",
    r"\lim_{x \to 0^-} x + \lim_{x \downarrow 0} x": "Limit(x, x, 0, '-') + Limit(x, x, 0)",
    r"\frac{d}{dx} x \sin x + x": "Derivative(x*sin(x), x) + x",
    r"\frac{\partial^2 (a^3)}{\partial a^2}": "Derivative(a^3, a, 2)",
    r"\dv{x} x^2 + \partial_a a^2": "Derivative(x^2, x) + Derivative(a^2, a)",
    r"\left[ x^2 \right]_a^b": "Subs(x^2, x, b) - Subs(x^2, x, a)",
    r"\left. x^2 \right|_{x=1}": "Subs(x^2, x, 1)",
    r"a × b − x₁²": "a*b - x_1^2",
}
AMBIGUOUS = {
    r"1/2x": "above or below the slash",
    r"2^10": "new factor",
    r"3\frac12": "mixed number",
    r"1e-3": "power of ten",
    r"1,000": "cannot be read",
    r"u(x + 1)": "function or a product",
    r"{a+b}^2": "braces print no brackets",
    r"\exp{a+b}": "braces print no brackets",
    r"\sin{x}^2": "inside or outside",
    r"\sin[2](x)": "inside or outside",
    r"\ln(1+a)^2": "inside or outside",
    r"\ln a/2": "how far",
    r"\ln 2 a": "how far",
    r"\sum_{k=0}^n 1 + k": "inside the operator",
    r"\prod_{k=1}^n k \, n": "how far",
    r"\frac{d}{dx} (x+1) x": "how far",
    r"|a|b|p|": "which bars",
    r"x^{(n)}": "power, an index or a derivative",
    r"1 + 2 + \dots + n": "dots",
    r"a \pm b": "two equations",
    r"fitness": "word or a product",
    r"\operatorname{foo}(x)": "foo",
    r"\foo x": r"\foo",
    r"e^{i\pi}": "imaginary",
    r"x + O(x^2)": "order terms",
    r"\int_0^1 x": "differential",
    r"\sum_k k": "both its limits",
    r"\mathbf{v}": "vectors",
    r"\begin{pmatrix} a & b \\ 1 = 2 & 0 \end{pmatrix}": "matrices",
    r"x \, (2)": "part of this side",
    r"\Big \frac12": "lacks its bracket",
}


@pytest.fixture
def step(steps):
    def step(formula):
        (found,) = steps(f"% gatheory: let a, b, p > 0\n% gatheory: claim\n\\[ 0 = {formula} \\]")
        return found

    return step


@pytest.mark.parametrize("formula", READINGS)
def test_a_formula_is_read_as_its_author_meant(formula, step):
    assert str(step(formula).right) == READINGS[formula]


@pytest.mark.parametrize("formula", AMBIGUOUS)
def test_what_has_two_readings_or_none_is_unread_with_the_reason(formula, step):
    assert AMBIGUOUS[formula] in step(formula).reason


@pytest.mark.parametrize(
    "marked",
    [
        r"\frac{a}{b}@(1 + c",
        r"\frac{a}{b}@(1 + c = \frac{a + ac}{b}",
        r"x = @[a + b(1 - b)",
        r"x = \left@( \frac{a}{b} + 1",
        r"x = \frac{@(a}{b}",
        r"x = \frac{a}@{b + 1",
        r"x = 2@|a + b",
        r"x = @\{a + b",
        r"x = a + b@)",
        r"x = a + b@}",
        r"x = @(a + b]",
    ],
)
def test_an_unmatched_bracket_is_pointed_at(marked, steps):
    (found,) = steps("\n\\[ " + marked.replace("@", "") + r" \]")
    assert isinstance(found, Unread)
    assert (found.place.line, found.place.column) == (2, marked.index("@") + 4)
    assert "never closed" in found.reason or "closes nothing" in found.reason


def test_a_bracket_on_another_line_than_the_sign_is_named(steps):
    (found,) = steps("\\[ x = a\n + (b \\]")
    assert found.place.line == 1
    assert "line 2, column 4" in found.reason


@pytest.mark.parametrize(
    ("directive", "conditions"),
    [
        (r"\theta in (0, pi/2]", "theta > 0; theta <= pi/2"),
        (r"$x \in [0, \infty)$.", "x >= 0"),
        (r"m, n integer >= 1", "m integer; m >= 1; n integer; n >= 1"),
        (r"n \in \mathbb{N}", "n integer; n > 0"),
        (r"0 < a < b  # in order", "0 < a; a < b"),
        (r"Abs(r) < 1e-3; let y > a**2", "Abs(r) < 1*10^(-3); y > a^2"),
        (r"sigma_bb > 2^10, x_12 != 0", "sigma_bb > 2^10; x_12 != 0"),
        (r"e in [0, 1)", "e >= 0; e < 1"),
    ],
)
def test_let_takes_the_spelling_of_either_format(directive, conditions, read):
    givens = read(f"% gatheory: let {directive}\n\\[ 1 = 1 \\]").givens
    assert "; ".join(str(given.condition) for given in givens) == conditions
