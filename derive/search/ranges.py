"""Look inside the range of a sum, a product or an integral, for where its body goes wrong."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from sympy import Dummy, Rational

from gatheory.derive.kernel.calculus import never_defined
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, between, within
from gatheory.derive.kernel.meaning import Meaning, facts_of
from gatheory.derive.search.points import Point, Sampler, truth
from gatheory.derive.search.trial import Finding, Trial
from gatheory.derive.syntax import BINDERS, Node

_WIDTH = Rational(1, 10**9)  # of the stretch on which an integrand is shown to be undefined


def _ranged(node: Node) -> Iterator[Node]:
    """Those that must have a value at every point: not in a branch, nor under another binder."""
    if node.op in ("Sum", "Product", "Integral"):
        yield node
    elif node.op not in (*BINDERS, "Piecewise"):
        yield from chain.from_iterable(map(_ranged, node.args))


def failures(trial: Trial) -> Iterator[tuple[Point, Finding]]:
    """Points at which a body is undefined, or a factor that is not positive breaks the claim."""
    for node in dict.fromkeys(_ranged(trial.claim)):
        with suppress(OpenError):
            for point, finding in _trouble(node, trial):
                if trial.within_givens(finding, point).kind == "fails":
                    yield point, finding


def _trouble(node: Node, trial: Trial) -> Iterator[tuple[Point, Finding]]:
    context, whole, bound = trial.setting.context, node.op != "Integral", node.args[1].text
    x = Dummy(bound, **{"integer" if whole else "real": True})
    names = trial.setting.reading(context).names
    ends, body = Meaning(names), Meaning({**names, bound: x})
    low, high = map(ends.end, node.args[2:])
    value = body.value(node.args[0])
    place = within(x, low, high, strict=False) if whole else between(x, low, high)
    if whole:
        ends.need(Fact("whole", high if low.is_infinite else low), node)
    region = context.assuming(*facts_of(ends.needs), place)
    goals = [need.fact.negated() for need in body.needs if not region.holds(need.fact)]
    goals += [Fact("<=", value)] * (node.op == "Product")
    for goal in goals:
        sampler = Sampler(region.assuming(goal), {x, *trial.sampler().order})
        for point in chain(islice(sampler.simple(), 3), sampler.solved()):
            at = point.pop(x)
            needs = [need._replace(fact=need.fact.at(point)) for need in body.needs]
            if whole:
                failed = next((need for need in needs if not truth(need.fact, {x: at})), None)
                if failed and failed.certain and truth(failed.fact, {x: at}) is False:
                    yield point, Finding("fails", f"{failed.node} is undefined at {bound} = {at}")
                elif not failed:
                    yield point, trial.thoroughly(point)
            elif never_defined(needs, Context().assuming(within(x, at - _WIDTH, at + _WIDTH))):
                yield point, Finding("fails", f"{node.args[0]} is undefined near {bound} = {at}")
