"""Which steps a display holds, and whether each is a claim or an assumption."""

import pytest

from gatheory.derive.document import InputError, Unread

MARKS = {"": "", "assumption": "assume ", "tentative": "maybe "}
CHAIN = ["2*a = a + a", "a + a <= 3*a"]


@pytest.fixture
def readings(read):
    def reading(step, claim):
        if isinstance(step, Unread):
            return "unread"
        regime = f" as {step.regime.name} -> {step.regime.point}" if step.regime else ""
        conditions = "".join(f" | {g.condition}" for g in (*claim.givens, *step.context))
        return f"{MARKS[step.rule]}{step.left} {step.relation} {step.right}{regime}{conditions}"

    return lambda text: [reading(s, claim) for claim in read(text).claims for s in claim.steps]


@pytest.mark.parametrize(
    "display",
    [
        r"\[ 2a = a + a \le 3a \]",
        r"$$ 2a = a + a \leq 3a, $$",
        r"\begin{equation*} 2a = a + a \le 3a \eqno(1) \end{equation*}",
        r"\begin{align} 2a &= a + a \nonumber \\[2pt] &\le 3a. \label{x} \end{align}",
        r"\begin{align} 2a ={}& a \\ &+ a \\ \le{}& 3a \tag{2} \end{align}",
        r"\begin{align} & 2a \\ &= a + \\ &\quad + a && \text{twice} \\ &\le 3a \end{align}",
        r"\begin{align} 2a &= a + a \quad (\text{expand}) \\ &\overset{(b)}{\le} 3a \end{align}",
        r"\begin{alignat*}{2} 2a &= a + a &\quad& \text{by (1)} \\ &\le 3a \end{alignat*}",
        r"\begin{eqnarray} 2a & = & a + a \\ & \le & 3a \end{eqnarray}",
        r"\begin{gather} 2a \\ = a + a \\ \le 3a \end{gather}",
        r"\begin{multline} 2a = a \\ + a \le 3a \end{multline}",
        r"\[ \begin{split} 2a &= a + a \\ &\le 3a \end{split} \]",
        r"$\begin{aligned}[t] 2a &= a + a \\ &\le 3a \end{aligned}$",
        r"\[ \begin{array}{rcl} 2a &=& a + a \\ &\le& 3a \end{array} \]",
        r"\[ 2a = a + a \quad\text{(by algebra)}\quad \le 3a \]",
        r"\[ 2a = a + a \] which is \[ \le 3a \]",
        "\\[ 2a = a % = 7\n + a \\le 3a \\] % \\[ 1 = 2 \\]",
    ],
)
def test_each_relation_of_a_chain_is_a_step(display, readings):
    assert readings(display) == CHAIN


def test_a_step_stands_on_the_line_of_its_sign(steps):
    found = steps("\\begin{align}\n 2a\n &= a\n + a \\\\\n\n &\\le 3a\n\\end{align}")
    assert [step.place.line for step in found] == [3, 6]


@pytest.mark.parametrize(
    "remark",
    [
        r"\quad (x > 0)",
        r"\; (x > 0).",
        r", \qquad x > 0",
        r"\ \ x > 0",
        r"\quad\text{for all } x > 0",
        r"\text{ if $x > 0$}",
        r"\quad\text{for positive } x",
        r"\quad\text{(since $x > 0$)}",
    ],
)
def test_a_condition_beside_a_step_is_given(remark, readings):
    assert readings(rf"\[ |x| = x {remark} \]") == ["Abs(x) = x | x > 0"]


@pytest.mark.parametrize(
    "equation",
    [
        r"E = mc^2",
        r"PV = nRT",
        r"p + q = 1",
        r"f(x) = x^2",
        r"x_{t+1} = r x_t (1 - x_t)",
        r"p' = \frac{pw}{\bar w}",
        r"\frac{dN}{dt} = rN(1 - N/K)",
        r"\ddot x + \omega^2 x = 0",
        r"\sum_{i=1}^n p_i = 1",
        r"n \ge \frac{a}{b}",
        r"X \sim \mathcal{N}(0, 1)",
        r"2x + x^2 \coloneqq x",
        r"\sin x \overset{\text{def}}{=} x",
    ],
)
def test_a_definition_or_a_model_is_assumed(equation, steps):
    assert [step.rule for step in steps(rf"\[ {equation} \]")] == ["assumption"]


@pytest.mark.parametrize(
    "equation",
    [r"N + n = 2n", r"(a+b)^2 = a^2 + b^2", r"\int_0^\infty e^{-st} dt = 1", r"\ln x \le x - 2"],
)
def test_a_false_identity_is_not_taken_for_a_model(equation, steps):
    assert [step.rule for step in steps(rf"\[ {equation} \]")] == [""]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # Conditions in the prose
        (r"For $x > 0$, \[ 2x = x \]", ["2*x = x | x > 0"]),
        (r"Let $x$ be positive. Then \[ 2x = x \]", ["2*x = x | x > 0"]),
        (r"\[ 2x = x \] for $x < 0$ or $x > 1$.", ["2*x = x | x < 0 or x > 1"]),
        (r"\[ 2x = x \] when $x > 0$, and \[ 3x = x \]", ["2*x = x | x > 0", "3*x = x"]),
        (r"For $x > 0$, \[ 2x = x \] Also \[ 3x = x \]", ["2*x = x | x > 0", "3*x = x"]),
        ("Let $x > 0$.\n\nLater, \\[ 2x = x \\]", ["2*x = x | x > 0"]),
        (r"\[ 2x \le x \] with equality when $x = 0$.", ["2*x <= x"]),
        (r"For $x = 0$ this is easy, but we claim \[ 2x = x \]", ["2*x = x"]),
        (r"The bound, tight at $x = 0$, is \[ 2x \le x \]", ["2*x <= x"]),
        (r"Since $(x+y)^2 = x^2 + y^2$, \[ 2xy = xy \]", ["maybe 2*x*y = x*y"]),
        (r"\[ 2x = x \quad\text{using } x + y = 1 \]", ["2*x = x | x + y = 1"]),
        (r"\[ 2x = x + x \quad\text{(by algebra)} - 1 \]", ["unread"]),
        (r"\[ 2x = x + x \quad\text{divide by } -1 \]", ["2*x = x + x"]),
        (r"For $x \in A$, \[ 2x = x \]", ["maybe 2*x = x"]),
        # Definitions in the prose
        (r"\[ pq = p \] where $q = 1 - p$.", ["assume q = 1 - p", "p*q = p"]),
        (r"Let $g(t) = t^2$. \[ g'(t) = t \]", ["assume g(t) = t^2", "Derivative(g(t), t) = t"]),
        (r"If $y = 2x$ we stop. Next \[ xy = y \]", ["x*y = y"]),
        (r"Where $q = \foo p$, \[ pq = p \]", ["maybe p*q = p"]),
        (r"\[ 2x = x \quad\text{for } x > \int z dz \]", ["unread"]),
        # Regimes
        (r"For large $n$, \[ n + 1 \approx n \]", ["n + 1 ~ n as n -> oo"]),
        (r"\[ e^x \approx 1 + x \quad (x \ll 1) \]", ["maybe exp(x) - 1 ~ x as x -> 0"]),
        (r"\[ 1/n \xrightarrow{n \to \infty} 0 \]", ["Limit(1/n, n, oo, '+-') = 0"]),
        (r"As $x \to 0$, \[ \sin x = x \]", ["maybe sin(x) = x"]),
        (r"\[ n! \sim n^n \]", ["unread"]),
        # Purposes
        (r"We assume that \[ x = \cos x \]", ["assume x = cos(x)"]),
        (r"By assumption, \[ 2x = x \]", ["2*x = x"]),
        (r"Define \[ y = 2x, \quad y + x = x \]", ["assume y = 2*x", "y + x = x"]),
        (r"We must solve \[ x = \cos x \]", ["maybe x = cos(x)"]),
        (r"\[ y = 2x \] For small noise \[ y = x \]", ["assume y = 2*x", "maybe y = x"]),
        (r"\[ y = 2x \] Hence \[ y = x \]", ["assume y = 2*x", "y = x"]),
        # An earlier meaning does not outlive a definition that was not read.
        (
            r"\[ y = 2x \] \[ y = \foo x \] \[ 2y = xy \]",
            ["assume y = 2*x", "unread", "maybe 2*y@1 = x*y@1"],
        ),
        # Directives
        ("% gatheory: assume\n\\[ 2x = x \\]", ["assume 2*x = x"]),
        ("% gatheory: claim\n\\[ y = x \\]", ["y = x"]),
        ("% gatheory: skip\n\\[ 1 = 2 \\] \\[ 2x = x \\]", ["2*x = x"]),
        ("% gatheory: given x > 1\n\\[ 2x = x \\] \\[ 3x = x \\]", ["2*x = x | x > 1", "3*x = x"]),
        ("% gatheory: as x -> 0\n\\[ \\sin x \\approx x \\]", ["sin(x) ~ x as x -> 0"]),
        ("% gatheory: let x > 0\n% gatheory: forget x\n\\[ 2x = x \\]", ["2*x = x"]),
        ("% gatheory: ignore \\note\n\\[ 2x = x \\note{so} \\]", ["2*x = x"]),
        # Nothing is skipped in silence.
        (r"\[ a + b \]", ["unread"]),
        (r"\begin{equation} 1 = 1 \[ 2x = x \]", ["unread", "2*x = x"]),
        (r"\begin{equaton} 1 = 1 \end{equation}", ["unread"]),
        (r"\[ y \propto x \]", ["unread"]),
        (
            r"\begin{align} 2a &= a + a & 2b &= b + b \\ &= 3a \end{align}",
            ["2*a = a + a", "2*b = b + b", "unread"],
        ),
    ],
)
def test_the_text_around_a_step_bears_on_it(text, expected, readings):
    assert readings(text) == expected


@pytest.mark.parametrize("directive", ["lett x > 0", "let", "let x >", "as x", "def y = (x"])
def test_a_bad_directive_is_an_error_on_its_line(directive, read):
    with pytest.raises(InputError) as error:
        read(f"\n% gatheory: {directive}\n\\[ 1 = 1 \\]")
    assert error.value.place.line == 2
