"""Short drafts whose last steps rest on what is said elsewhere in them."""

import pytest

from gatheory.derive import check_file

U = r"\[ u = y^2 + t \] "
RATE = U + r"\[ \frac{du}{dt} = 1 \]"
SQUARE = r"\[ f(x) = x^2 \] \[ a = 3 \] "
ROOT = r"\[ \sqrt{x^2} = x \]"
LIKELIHOOD = r"\[ \ell(s) = n\log s - s\sum_{i=1}^n x_i \] "


@pytest.fixture
def last(tmp_path):
    """The verdicts of as many last steps as are expected."""

    def last(text, expected):
        path = tmp_path / "draft.tex"
        path.write_text(text.replace("LET", "\n% gatheory: let").replace(";;", "\n"))
        found = [s.verdict for result in check_file(path, timeout=60).results for s in result.steps]
        return " ".join(found[-len(expected.split()) :])

    return last


@pytest.mark.parametrize(
    "evidence",
    [
        r"\[ \dot y = 3 \]",
        r"\[ \ddot{y} + y = 0 \]",
        r"\[ y' = 3 \]",
        r"\[ y^{\prime\prime}(0) = 3 \]",
        r"\[ \frac{\mathrm{d}^2 y}{\mathrm{d}t^2} = 3 \]",
        r"\[ \frac{d}{dt} y = 3 \]",
        r"\[ \partial_t y = 3 \]",
        r"\[ \frac{dy}{dz} = 3, \quad \frac{dz}{dt} = 2 \]",
        r"\[ \pm y(t) \]",
        r"Recall $y(z, t)$.",
        r"Here $y$ is a smooth function of $t$.",
        r"Both $z$ and $y$ depend on time.",
    ],
)
@pytest.mark.parametrize("order", ["{0} {1}", "{1} {0}"])
def test_a_name_shown_anywhere_to_vary_is_not_held_fixed(evidence, order, steps):
    reasons = [getattr(step, "reason", "") for step in steps(order.format(evidence, RATE))]
    assert "how y depends on t is not stated" in reasons


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (RATE, "proved"),
        (r"\[ x^2 + y^2 = r^2 \] \[ \frac{d}{dx}(y^2 + x) = 1 \]", "unread"),
        (r"\[ PV = nRT \] \[ \frac{\partial}{\partial T}(nRT) = nR \]", "proved"),
        (r"\[ \frac{dp}{dt} = sp \] \[ \frac{d}{dp}(sp) = s \]", "proved"),
        (r"Here $y$ is not a function of $t$. " + RATE, "proved"),
        (r"\[ \dot y = 3 \]" + U + r"\[ \frac{du}{dt} = 6y + 1 \]", "unread"),
        (r"\[ \dot y = 3 \] \[ \int_0^1 y \, dt = y \]", "unread"),
        (r"\[ y \dot y = 3 \] \[ \frac{d}{dt}(\dot y + t) = 1 \]", "unread"),
        (r"\[ y' = 3 \] \[ g(s) = y + s \] \[ g'(s) = 1 \]", "unread"),
        (r"\[ y' = 3 \] \[ g(x) = y + x \] \[ g'(x) = 1 \]", "unread"),
        (r"\[ L = \dot q^2 - q^2 \] \[ \frac{\partial L}{\partial q} = -2q \]", "proved"),
        (r"LET y' > 0;; \[ y' = 2y \]" + RATE, "proved"),
        (r"\[ \int_0^1 y' \, dy' = 1/2 \]" + RATE, "proved"),
        ("\\[ \\dot y = 3 \\]\n% gatheory: forget y\n" + RATE, "proved"),
        ("% gatheory: forget y\n" + RATE + r"\[ \dot y = 3 \]", "unread assumed"),
    ],
)
def test_only_what_may_vary_stops_a_derivative(text, expected, last):
    assert last(text, expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SQUARE + r"\[ f(a) = a^2 = 9 \]", "proved proved"),
        (SQUARE + r"\[ f(a) = 9 \] \[ f(a) = 8 \] \[ f(2) = 4 \]", "proved refuted proved"),
        (SQUARE + r"\[ g(a) = 0 \] \[ a^2 = 9 \]", "assumed proved"),
        (SQUARE + r"Suppose \[ f(a) = 9 \] \[ f(2) = 4 \]", "assumed proved"),
        (SQUARE + r"\[ g(a) = a + 1 \] \[ g(1) = 3 \] \[ a^2 = 3a \]", "assumed refuted unread"),
        (
            r"LET k > 0;; \[ C(Q) = k/Q + Q \] \[ Q^* = \sqrt k \] \[ C(Q^*) = 2\sqrt k \]",
            "proved",
        ),
    ],
)
def test_a_function_at_a_defined_name_is_its_value_there(text, expected, last):
    assert last(text, expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\[ \sum_{n=0}^\infty a_n = \frac{1}{1-r} \]", "proved"),
        (r"\[ a_{n+1} = r a_n \] \[ a_2 = r \]", "proved refuted"),
        (r"\[ b_k = (-1)^k, \quad k \in \mathbb{N} \] \[ b_k^2 = 1 \]", "proved"),
        (
            r"\[ g(x) = \begin{cases} 1 & x \in \mathbb{Z} \\ 0 & \text{else} \end{cases} \]"
            r"\[ g(2) = 1 \] \[ g(1/2) = 1 \]",
            "proved refuted",
        ),
    ],
)
def test_a_sequence_may_state_the_range_of_its_index(text, expected, last):
    sequence = r"LET r in (0, 1);; \[ a_n = r^n, \qquad n = 0, 1, 2, \dots \]"
    assert last(sequence + text, expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LIKELIHOOD + r"\[ \ell''(s) = n/s^2 \]", "unread"),
        (LIKELIHOOD + r"\[ \frac{d\ell}{ds} = n/s \]", "unread"),
        (r"\[ \frac{dy}{dt} = 3 \] \[ \frac{d}{dt}(y^2 + t) = 1 \]", "unread"),
        (r"\[ E = v^2 + x^2 \] \[ \dot E = 0 \]", "unread"),
        (r"\[ m = \sum_{i=1}^n x_i \] \[ \sum_{i=1}^n (x_i - m) = 0 \]", "unread"),
        (r"LET a, b > 0;; \[ \int_0^\infty e^{-at} dt = \frac1b \]", "unread"),
        (r"Let $A > 0$. \[ y(t) = A\cos t \] \[ y(0) = 0 \]", "unread"),
        (r"\[ y(t) = A\cos t + B\sin t \] \[ y(0) = 0 \]", "assumed"),
        (r"\[ p = mv \] \[ \frac{dp}{dt} = F \]", "assumed"),
        (r"\[ \frac{d}{dt}(mv) = F \]", "assumed"),
        (r"\[ p = mv \] \[ \dot p = -kx \]", "assumed"),
        (r"\[ y'(t) = -ky(t) \] \[ y''(t) = 0 \]", "assumed assumed"),
        (U + r"We require \[ \frac{du}{dt} = 2y \frac{dy}{dt} \]", "assumed"),
    ],
)
def test_a_consequence_does_not_pass_for_a_model(text, expected, last):
    assert last(text, expected) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let $x > 0$. \[ 1 = 1 \] Next" + ROOT, "proved"),
        (r"Throughout, $0 < x < 1$. \[ 1 = 1 \] \section{Next}" + ROOT, "proved"),
        (r"In this note we assume that $x$ is positive. \[ 1 = 1 \]" + ROOT, "proved"),
        (r"Calls come at rate $x > 0$. \[ 1 = 1 \]" + ROOT, "proved"),
        (r"Let $x > 0$. \[ 1 = 1 \] \[ \sqrt{x^2} = -x \]", "refuted"),
        (r"Let $x > 0$. \[ 1 = 1 \] Now suppose $x > -1$. \[ 1 = 1 \]" + ROOT, "unread"),
        (r"Let $x > 0$. \[ 1 = 1 \] For all real $x$," + ROOT + "Also" + ROOT, "unread proved"),
        (r"Let $x > 0$. \[ 1 = 1 \] In general" + ROOT, "unread"),
        (r"Let $x > 0$. \[ 1 = 1 \] \[ |x| = x \quad (x > -1) \]", "unread"),
        (r"Suppose $x = 1$. \[ 1 = 1 \] Next" + ROOT, "refuted"),
        ("Let $x > 0$. \\[ 1 = 1 \\]\n% gatheory: forget x\n" + ROOT, "refuted"),
    ],
)
def test_a_range_in_the_prose_lasts_until_another_is_given(text, expected, last):
    assert last(text, expected) == expected
