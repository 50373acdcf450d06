"""The built-in derivations, and the two tests that keep them honest."""

import time
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from importlib import resources

import pytest

from gatheory.derive import check
from gatheory.derive.dependencies import Dependencies
from gatheory.derive.document import Step, expand
from gatheory.derive.givens import Givens
from gatheory.derive.reader import read_deriv
from gatheory.derive.sources import BUILT_IN
from gatheory.derive.syntax import BINDERS, apply, number
from gatheory.derive.verify import verify
from gatheory.derive.worker import run


@pytest.mark.parametrize("paper", BUILT_IN)
def test_every_claim_is_proved_and_every_premise_assumed(built_in, paper):
    for result in built_in[paper].results:
        assert result.verdict == {"claim": "proved", "assume": "assumed"}[result.claim.kind], result


def test_every_equation_is_there(built_in):
    assert all(built_in["miller-goldberg"][str(label)] for label in [*range(1, 14), "table1"])
    assert all(built_in["konfrst"][str(label)] for label in range(2, 6))
    assert built_in["konfrst"]["1"].verdict == "assumed"


def test_results_list_what_they_rest_on(built_in):
    premises = {"onemax", "normal-noise", "continuous-time", "even-start", "6"}
    paper = built_in["miller-goldberg"]
    assert {f"miller-goldberg:{label}" for label in premises} <= set(paper["8"].rests_on)
    assert "miller-goldberg:onemax" not in paper["5"].rests_on
    assert "approximation as d -> 0+" in built_in["konfrst"]["5"].rests_on


def test_the_four_errata_are_found_by_computing(built_in):
    errata = {e.id: e.as_json() for report in built_in.values() for e in report.errata}
    assert len(errata) == 4
    assert all(erratum["confirmed"] for erratum in errata.values())
    assert errata["konfrst:table1"]["correct"] == "0.7568, 0.9064, 0.9679, 0.9894, 0.9966"
    assert errata["miller-goldberg:table2"]["correct"].startswith("38.60, 48.32, 63.29, 85.62")
    assert "l/(4*sigma)" in errata["miller-goldberg:13"]["correct"]
    assert errata["miller-goldberg:density"]["correct"].endswith("*phi(x)")


@pytest.mark.parametrize(
    ("paper", "premise", "changed", "label", "name", "expected", "givens"),
    [
        (
            "miller-goldberg", "= l*p*(1 - p)\n", "= l*p*(1 - p)/2\n",
            "9", "convergence_time", "pi*sqrt(2*l)/(2*mu)", "l > 1, mu > 0",
        ),
        (
            "konfrst", "sqrt(m*sigma_bb^2 +", "sqrt(3*m*sigma_bb^2 +",
            "2", "decision_probability", "Phi(d/(sqrt(6*m)*sigma_bb))", "m, sigma_bb > 0",
        ),
    ],
)  # fmt: skip
def test_results_follow_a_changed_premise(paper, premise, changed, label, name, expected, givens):
    text = resources.files("gatheory.derive.papers").joinpath(f"{paper}.deriv").read_text("utf-8")
    assert text.count(premise) == 1
    report = verify(read_deriv(text.replace(premise, changed)), timeout=60, only={label})
    assert check(f"{report.document.definitions[name].body} = {expected}", givens)
    assert [step.verdict for step in report[label].steps] == ["proved", "refuted"]  # as printed


def perturbed(node):
    """The expression with one sign, constant or exponent changed, in each possible way."""
    if node.op == "pow" and node.args[0] == number(0):
        return  # any other exponent leaves it true
    if node.op == "number":
        yield "constant", apply("add", node, number("0.5"))
    if node.op == "pow":
        yield "exponent", node.with_args(node.args[0], apply("add", node.args[1], number(1)))
    if node.op == "sqrt":
        yield "exponent", node.args[0]
    if node.op == "add":
        yield "sign", node.with_args(*node.args[:-1], apply("neg", node.args[-1]))
    for i, arg in enumerate(() if node.op in BINDERS else node.args):
        for kind, other in perturbed(arg):
            yield kind, node.with_args(*node.args[:i], other, *node.args[i + 1 :])


def false_variants(step):
    right = step.right
    if step.relation not in ("=", "~"):
        return [apply("mul", right, number(2))]
    if step.relation == "~" and not step.regime:
        digits = Decimal(right.text)
        return [
            number(digits + sign * Decimal(2).scaleb(digits.as_tuple().exponent))
            for sign in (1, -1)
        ]
    whole = [apply("add", right, number(1)) if right == number(0) else apply("neg", right)]
    if step.relation == "~" or right.op == "oo":  # a lesser term may change, and leave it true
        return whole + [apply("mul", right, number("1.01"))] * (right.op != "oo")
    return whole + list(dict(perturbed(right)).values())


def built_in_steps(report):
    document = report.document
    givens = Givens(Dependencies(document), timeout=60)
    for result in report.results:
        for step in (checked.step for checked in result.steps if checked.verdict == "proved"):
            assert isinstance(step, Step)
            left, right = (expand(side, document.definitions) for side in (step.left, step.right))
            step = replace(step, left=left, right=right)
            yield step, [condition for _, condition in givens.bearing_on(step, result.claim.givens)]


@pytest.mark.parametrize("paper", ["miller-goldberg", "konfrst"])
def test_no_perturbed_step_is_proved(built_in, paper):
    """The kernel is asked alone, so that no numeric check can catch its mistakes for it."""
    tried = 0
    for step, givens in built_in_steps(built_in[paper]):
        started = time.monotonic()
        assert run("kernel_alone:proves_step", step, givens, 60, timeout=60)
        patience = 0.2 + 2 * (time.monotonic() - started)  # a false proof would be no longer
        for right in false_variants(step):
            variant, tried = replace(step, right=right), tried + 1
            with suppress(TimeoutError):
                proved = run("kernel_alone:proves_step", variant, givens, patience, timeout=10)
                assert not proved, f"line {step.place.line}: {step.left} {step.relation} {right}"
    assert tried > 50
