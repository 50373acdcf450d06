"""Where to cut the range of an integral: at kinks, jumps and poles."""

from contextlib import suppress

from sympy import Abs, Expr, Pow, S, cos, pi, sin

from gatheory.derive.advice.gaussian import is_gaussian
from gatheory.derive.advice.library import roots
from gatheory.derive.advice.shapes import coefficients
from gatheory.derive.kernel.certificates import Span
from gatheory.derive.kernel.context import Context
from gatheory.derive.kernel.facts import Fact, OpenError, all_of, within
from gatheory.derive.kernel.functions import BySign, Floor, Phi, regularity
from gatheory.derive.kernel.integrals import inside

REACH = 12  # how many half turns, or whole numbers, are tried on each side of zero


def propose(span: Span, needs: list[Fact], context: Context) -> list[Expr]:
    body, x, low, high = span
    interior = inside(span, context)
    edges = [leaf.expr for need in needs if not interior.holds(need) for leaf in need.leaves()]
    with suppress(OpenError):
        body = interior.simplify(body)
    edges += [e.args[0] for e in body.atoms(Abs, BySign)]
    edges += [e.args[0] - j for e in body.atoms(Floor) for j in range(-REACH, REACH + 1)]
    points = []
    for edge in edges:
        with suppress(OpenError):
            for factor, _ in context.factors(edge)[1] if x in edge.free_symbols else ():
                points += _zeros(
                    factor.args[0] if isinstance(factor, Abs) else factor, span, context
                )
    if needs_half_angles(span.of(body)):  # tan(x/2) must be smooth on each piece
        points += [j * pi for j in range(1 - REACH, REACH, 2)]
    whole_line = low is S.NegativeInfinity and high is S.Infinity
    plain = body.has(Phi) or body.is_rational_function(x)
    if whole_line and not (plain or is_gaussian(body, x, context) or is_odd(span, context)):
        points.append(S.Zero)  # the tables hold integrals from zero
    kept: list[Expr] = []
    for point in dict.fromkeys(points):
        place = within(point, low, high)
        if not context.holds(all_of(*regularity(point, x, "defined"))) or context.holds(
            place.negated()
        ):
            continue
        context.require([place], "a kink or a pole may or may not lie inside the range")
        if all(context.known_sign(point - other) for other in kept):
            kept.append(point)
    return sorted(kept, key=lambda a: sum(context.known_sign(a - b) for b in kept))


def _zeros(factor: Expr, span: Span, context: Context) -> list[Expr]:
    if span.x not in factor.free_symbols:
        return []
    if isinstance(factor, sin | cos) and (line := coefficients(factor.args[0], span.x, 1, context)):
        angles = (
            pi * (j + S.Half * int(isinstance(factor, cos))) for j in range(-REACH, REACH + 1)
        )
        return [(angle - line[0]) / line[1] for angle in angles]
    return roots(factor, span.x, context)


def is_odd(span: Span, context: Context) -> bool:
    """Whether the body is odd over a range centred on zero. Waves may converge only by halves."""
    with suppress(OpenError):
        centred = span.low == -span.high and not span.body.has(sin, cos)
        return centred and context.simplify(span.body + span.at(-span.x)) == 0
    return False


def needs_half_angles(span: Span) -> bool:
    """Whether the body is algebraic, and no polynomial, in sin(x) and cos(x)."""
    waves = sin(span.x), cos(span.x)
    plain = span.body.xreplace(dict.fromkeys(waves, pi))
    bounded = not (span.low.is_infinite or span.high.is_infinite)
    powers = (p for p in span.body.atoms(Pow) if p.base.has(*waves) and p.exp.is_Rational)
    algebraic = any(p.exp < 0 or (p.exp.q == 2 and p.base.is_Add) for p in powers)
    return bounded and span.x not in plain.free_symbols and algebraic
