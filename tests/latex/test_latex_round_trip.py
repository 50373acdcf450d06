"""Any exported expression compiles within the page, and reads back as the same mathematics."""

import tempfile
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatheory.derive.document import Claim, Document, Place, Step
from gatheory.derive.latex import Notation, read_tex, to_latex
from gatheory.derive.parser import parse_expression
from gatheory.derive.results import Outcome, Report, Result, StepResult
from gatheory.derive.syntax import FUNCTIONS, Node, apply, name, number

PRIME = 2**61 - 1
NAMES = "x y p f e d i l n E B O x1 x_1 sigma_N phi Phi Gamma zeta Delta lambda m' sd sample_cost"
SHORTHANDS = {
    "log1p": "log(1 + a)",
    "expm1": "exp(a) - 1",
    "hypot": "sqrt(a^2 + b^2)",
    "loggamma": "log(gamma(a))",
    "sqrt": "a^(1/2)",
}

variables = st.sampled_from(NAMES.split()).map(name)
numbers = st.sampled_from(["0", "1", "2", "10", "365", "0.5", "1.25", "2.5e-9"]).map(number)


def bound(op, body, variable, *rest, text=""):
    """A binder whose body holds its variable, as every real one's does."""
    return Node(op, (apply("mul", variable, body), variable, *rest), text)


def compounds(parts):
    two, some = st.tuples(parts, parts), st.lists(parts, min_size=2, max_size=5)
    index = st.sampled_from(["t", "k"]).map(name)
    functions = st.sampled_from(sorted(FUNCTIONS))
    return st.one_of(
        st.builds(lambda op, args: apply(op, *args), st.sampled_from(["add", "mul"]), some),
        st.builds(lambda op, args: apply(op, *args), st.sampled_from(["div", "pow", "log"]), two),
        st.builds(lambda op, args: apply(op, *args[: FUNCTIONS[op][0]]), functions, two),
        st.builds(apply, st.just("neg"), parts),
        st.builds(
            bound, st.sampled_from(["Integral", "Sum", "Product"]), parts, index, parts, parts
        ),
        st.builds(
            bound, st.just("Limit"), parts, index, parts, text=st.sampled_from(["+", "-", "+-"])
        ),
        st.builds(bound, st.just("Subs"), parts, index, variables),
        st.builds(
            lambda f, t, n: bound("Derivative", f, t, t, text=n),
            parts,
            index,
            st.sampled_from("12"),
        ),
        st.builds(
            lambda a, b, x: apply("Piecewise", a, apply("<", x, b), b, Node("true")),
            parts,
            parts,
            variables,
        ),
    )


expressions = st.recursive(variables | numbers | st.just(Node("pi")), compounds, max_leaves=25)


def fingerprint(node, notation):
    """The value modulo a prime, with each name and function standing for an arbitrary one."""
    if node.op in SHORTHANDS:
        values = dict(zip("ab", node.args, strict=False))
        return fingerprint(parse_expression(SHORTHANDS[node.op]).substitute(values), notation)
    args = [fingerprint(arg, notation) for arg in node.args]
    match node.op:
        case "number":
            value = Fraction(node.text)
            return value.numerator * pow(value.denominator, -1, PRIME) % PRIME
        case "name":
            return hash("".join(c for c in notation.name(node.text) if c not in "{} ")) % PRIME
        case "add":
            return sum(args) % PRIME
        case "neg":
            return -args[0] % PRIME
        case "mul":
            return (
                args[0] * fingerprint(apply("mul", *node.args[1:]), notation) % PRIME
                if args[1:]
                else args[0]
            )
        case "div":
            return args[0] * pow(args[1], PRIME - 2, PRIME) % PRIME
        case "pow" if args[0] == 10 and (args[1] + 100) % PRIME < 200:  # as 2.5e-9 is printed
            return pow(10, (args[1] + 100) % PRIME - 100, PRIME)
    return hash((node.op, node.text, *args)) % PRIME


def report_of(chains):
    place, report = Place("notes.deriv", 1), Report(Document("notes.deriv"))
    for label, sides in enumerate(chains):
        pairs = pairwise(sides)
        steps = tuple(Step(a, "<=", b, place, bool(i)) for i, (a, b) in enumerate(pairs))
        claim = Claim(f"c{label}", steps, place)
        checked = tuple(StepResult(step, Outcome("proved", "by algebra")) for step in steps)
        report.document.claims.append(claim)
        report.results.append(Result(claim.label, claim, checked, (), ()))
    return report


def sides_of(document):
    notation = Notation.of(document)
    steps = [step for claim in document.claims for step in claim.steps]
    assert [step for step in steps if not isinstance(step, Step)] == []
    return [
        (fingerprint(s.left, notation), s.relation, fingerprint(s.right, notation)) for s in steps
    ]


@settings(max_examples=150)
@given(st.lists(expressions, min_size=2, max_size=3), st.booleans())
def test_an_export_reads_back_as_the_same_mathematics(sides, fragment):
    report = report_of([sides])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "export.tex")
        path.write_text(to_latex([report], fragment=fragment))
        assert sides_of(read_tex(path)) == sides_of(report.document)


def test_the_fingerprint_tells_different_mathematics_apart():
    texts = [
        "a/b*c",
        "a/(b*c)",
        "a - b + c",
        "a - (b + c)",
        "sin(a)^2",
        "sin(a^2)",
        "(-a)^b",
        "-a^b",
    ]
    assert len({fingerprint(parse_expression(text), Notation()) for text in texts}) == len(texts)


@pytest.mark.parametrize("fragment", [False, True])
def test_random_expressions_compile_within_the_page(fragment, compile_cleanly):
    chains = []

    @settings(max_examples=60)
    @given(st.lists(expressions, min_size=6, max_size=6))
    def collect(parts):
        wide = apply("add", *parts)
        chains.append([parts[0], apply("div", wide, apply("sqrt", wide)), apply("mul", *parts)])

    collect()
    compile_cleanly(to_latex([report_of(chains)], fragment=fragment))
