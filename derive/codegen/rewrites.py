"""Other ways to write a term, chosen by what goes wrong with it at one point.

Every rewrite is exact. None is trusted: the kernel proves whatever is kept.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations

from gatheory.derive.codegen import ranges
from gatheory.derive.codegen.algebra import (
    ARITHMETIC,
    TooLongError,
    by_function,
    expanded,
    factors,
    has_one,
    is_sum,
    product,
    summands,
    tidy,
    together,
    total,
)
from gatheory.derive.codegen.exact import Ball
from gatheory.derive.codegen.floating import folded
from gatheory.derive.codegen.library import SERIES, stirling_approximation, tail, taylor
from gatheory.derive.codegen.terms import (
    ONE,
    PI,
    ZERO,
    Term,
    atan,
    choose,
    constant,
    cos,
    cosh,
    erf,
    erfc,
    exp,
    expm1,
    log,
    log1p,
    sin,
    sinh,
    sqrt,
)

Value = Callable[[Term], Ball]  # a term's true value at the point


def rewrites(term: Term, at: Value) -> Iterator[Term]:
    """Candidates, the plainest first."""
    yield from _of_function(term, at)
    yield from _simplified(term)
    if term.op in (*ARITHMETIC, "^", "sqrt"):
        term = tidy(term)
        if is_sum(term):
            yield from _of_sum(term, at)
        yield from _joined_gammas(term)
        for exposed in _exposed(term, at):
            if exposed is not term and exposed.size < 4 * term.size + 80:
                yield from _simplified(exposed)
        for atom in _atoms(term):
            if atom.op == "atan" and abs(at(u := atom.args[0])) > 1:
                side = 1 if at(u) > 0 else -1
                reflected = tidy(term.replace({atom: side * PI / 2 - atan(tidy(1 / u))}))
                yield choose(Term(">" if side > 0 else "<", u, 0), reflected, term)
    yield from ranges.rewrites(term, at)


def _simplified(term: Term) -> Iterator[Term]:
    yield tidy(term)
    with suppress(TooLongError):
        yield together(term)
        if is_sum(tidy(term)):
            yield total((c, monomial) for monomial, c in expanded(term).items())
    with suppress(TooLongError):
        yield by_function(term)


def _of_function(term: Term, at: Value) -> Iterator[Term]:
    """A function is ill-conditioned here, so hand it its argument's distance from the bad spot."""
    match term.shape:
        case "log", u if abs(at(u) - 1) < 0.5:
            yield log1p(tidy(u - 1))
            yield -log1p(tidy(1 / u - 1))
        case "log1p", u if at(u) < -0.5:
            yield log(tidy(1 + u))
        case "^", base, power if at(base) > 0 and abs(at(power)) > 8:
            yield exp(power * _log(base))
        case "sqrt", u:
            squares = [(c, tuple((b, p / 2) for b, p in m)) for c, m in summands(tidy(u))]
            if len(squares) == 2 and all(
                c > 0 and all(p.denominator == 1 for _, p in m) for c, m in squares
            ):
                yield Term("hypot", *(tidy(sqrt(c) * product(Fraction(1), m)) for c, m in squares))
        case "acos", u:
            yield 2 * Term("asin", sqrt(tidy(1 - u) / 2))
            yield PI - 2 * Term("asin", sqrt(tidy(1 + u) / 2))
        case "asin", u:
            yield atan(u / sqrt(tidy(1 - u) * tidy(1 + u)))
        case "acosh", u:
            yield log1p(tidy(u - 1) + sqrt(tidy(u - 1) * tidy(u + 1)))
        case "atanh", u:
            yield log(tidy(1 + u) / tidy(1 - u)) / 2
        case (("sin" | "cos"), u):
            # Whole quarter turns come off exactly when the argument is a multiple of pi.
            turns = round(float(at(2 * u / PI))) if abs(at(u)) < 100 else 0
            if turns and PI in u.parts():
                with suppress(TooLongError):
                    rest = together(u - Fraction(turns, 2) * PI)
                    yield (sin(rest), cos(rest), -sin(rest), -cos(rest))[
                        (turns + (term.op == "cos")) % 4
                    ]


def _of_sum(term: Term, at: Value) -> Iterator[Term]:
    """The largest terms of each sign cancel."""
    parts = sorted((product(*part) for part in summands(term)), key=lambda part: at(part).mid())
    if not at(parts[0]) < 0 < at(parts[-1]):
        return
    low, *others, high = parts
    if others:
        yield sum(others, high + low)
    for a, b in ((high, low), (low, high)):
        if not b.names and (near := folded(b)) and abs(near) < 1e300 and constant(near) is not b:
            yield sum(others, a + near + (b - near))
    for radical in dict.fromkeys(r for part in parts for r in _radicals(part)):
        a = tidy(sum((part for part in parts if radical in _radicals(part)), constant(0)))
        b = tidy(term - a)
        with suppress(TooLongError):
            if radical.op == "cbrt":
                yield together(a**3 + b**3) / tidy(a**2 - a * b + b**2)
            else:
                yield tidy(together(a**2 - b**2) / (a - b))
    if others:
        return
    if any(
        base.op in ("exp", "^") or abs(p) > 4 or p.denominator > 2
        for part in parts
        for base, p in factors(part)[1].items()
    ):
        for a, b in ((high, low), (low, high)):
            yield tidy(-a * expm1(ranges.logarithm(-b / a, at)))
    yield from _joined_logarithms(term)


def _joined_gammas(term: Term) -> Iterator[Term]:
    """Three gamma functions as one binomial or beta function, whose logarithm does not cancel."""
    powers = factors(term)[1]
    for a, b, c in permutations([base for base in powers if base.op == "gamma"][:5], 3):
        u, v, w = (base.args[0] for base in (a, b, c))
        if powers[a] == powers[b] == -powers[c]:
            joined = {ZERO: Term("beta", u, v), ONE: 1 / Term("binomial", tidy(w - 1), tidy(u - 1))}
            if (excess := tidy(u + v - w)) in joined:
                yield tidy(term * (joined[excess] * c / a / b) ** powers[a])
                return


def _radicals(term: Term) -> list[Term]:
    powers = factors(term)[1].items()
    return [
        base
        for base, p in powers
        if base.names and (p.denominator == 2 or base.op in ("cbrt", "Abs"))
    ]


def _joined_logarithms(term: Term) -> Iterator[Term]:
    """c*log(a) - c*log(b) as c*log(a/b)."""
    logarithms = [atom for atom in _atoms(term) if atom.op in ("log", "log1p")]
    for first in logarithms[:2]:
        scale = next(
            (tidy(product(c, m) / first) for c, m in summands(term) if dict(m).get(first) == 1),
            None,
        )
        if scale is None:
            continue
        inside, rest = ONE, constant(0)
        for part in summands(term):
            power, ratio = factors(tidy(product(*part) / scale))
            atom = next(iter(ratio), ONE)
            if list(ratio.values()) == [1] and atom in logarithms:
                inside *= (atom.args[0] if atom.op == "log" else 1 + atom.args[0]) ** power
            else:
                rest += product(*part)
        yield tidy(scale * log(inside) + rest)


def _atoms(term: Term) -> list[Term]:
    """The function calls that arithmetic alone joins into the term."""
    if term.op in ARITHMETIC or (term.op == "^" and term.args[1].op == "number"):
        return list(dict.fromkeys(atom for arg in term.args for atom in _atoms(arg)))
    return [term] if term.args else []


def _exposed(term: Term, at: Value) -> Iterator[Term]:
    """Write each function as a leading part plus an exact rest, so that leading parts cancel."""
    atoms = [atom for atom in _atoms(term) if atom.names]
    yield term.replace({atom: _near_zero(atom, at) for atom in atoms})
    yield term.replace({atom: _far_out(atom, at) for atom in atoms})
    for a, b in combinations(_atoms(term)[:6], 2):
        a, b = (a, b) if a.size >= b.size else (b, a)
        if a.op == b.op and abs(at(a.args[0] - b.args[0])) < abs(at(b.args[0])) / 2:
            yield term.replace({a: _beside(a, b)})
    if len([atom for atom in atoms if atom.op in ("log", "log1p")]) > 1:
        yield from _joined_logarithms(term)
    for order in range(1, 6):
        yield term.replace({atom: _series(atom, order, at) for atom in atoms})


def _log(u: Term) -> Term:
    return log1p(tidy(u - 1)) if has_one(u) else log(u)


def _near_zero(atom: Term, at: Value) -> Term:
    u = atom.args[0]
    match atom.op:
        case "cos" if at(atom) < 0:
            return 2 * cos(u / 2) ** 2 - 1
        case "cos":
            return 1 - 2 * sin(u / 2) ** 2
        case "sin" if abs(at(atom)) > 0.9:
            side = 1 if at(atom) > 0 else -1
            return side * (1 - cos(u) ** 2 / (1 + side * atom))
        case "tan":
            return sin(u) / cos(u)
        case "^" if at(u) > 0 and abs(at(atom) - 1) < 0.5:
            return 1 + expm1(atom.args[1] * _log(u))
        case _ if not abs(at(u)) < 1:
            return atom
        case "exp":
            return 1 + expm1(u)
        case "cosh":
            return 1 + 2 * sinh(u / 2) ** 2
        case "erfc":
            return 1 - erf(u)
    return atom


def _far_out(atom: Term, at: Value) -> Term:
    u = atom.args[0]
    side = 1 if at(u) > 0 else -1
    match atom.op:
        case _ if not abs(at(u)) > 0.5:
            return atom
        case "erfc" if side < 0:
            return 2 - erfc(-u)
        case "erfc" if at(u) > 3:
            return exp(-(u**2)) * Term("erfcx", u)
        case "erf":
            return side * (1 - erfc(side * u))
        case "tanh":
            return side * (1 - 2 / (exp(2 * side * u) + 1))
        case "sinh" | "cosh":
            return (exp(u) + exp(-u) * (1 if atom.op == "cosh" else -1)) / 2
        case "expm1":
            return exp(u) - 1
        case "logbinomial" | "logbeta":
            v = atom.args[1]
            sizes = (u + 1, v + 1, u - v + 1) if atom.op == "logbinomial" else (u + v, u, v)
            a, b, c = (_far_out(Term("loggamma", tidy(size)), at) for size in sizes)
            return a - b - c if atom.op == "logbinomial" else b + c - a
        case "asinh" | "acosh":
            return log(u + sqrt(u**2 + (1 if atom.op == "asinh" else -1)))
        case "loggamma":
            return stirling_approximation(u) + Term("stirling", u)
        case "log" | "log1p":
            inside = u if atom.op == "log" else 1 + u
            return ranges.logarithm(ranges.scaled(inside, at, everywhere=True), at)
    return atom


def _beside(a: Term, b: Term) -> Term:
    """f(u) as f(v) plus a difference that does not cancel."""
    u, v = a.args[0], b.args[0]
    gap, middle = tidy(u - v), tidy((u + v) / 2)
    differences = {
        "exp": exp(v) * expm1(gap),
        "expm1": exp(v) * expm1(gap),
        "log": log1p(gap / v),
        "log1p": log1p(gap / (1 + v)),
        "sin": 2 * cos(middle) * sin(gap / 2),
        "cos": -2 * sin(middle) * sin(gap / 2),
        "tan": sin(gap) / (cos(u) * cos(v)),
        "sinh": 2 * cosh(middle) * sinh(gap / 2),
        "cosh": 2 * sinh(middle) * sinh(gap / 2),
        "tanh": sinh(gap) / (cosh(u) * cosh(v)),
        "atan": choose(Term(">", u * v, 0), atan(gap / (1 + u * v)), a - b),
    }
    return b + differences[a.op] if a.op in differences else a


def _series(atom: Term, order: int, at: Value) -> Term:
    """The Taylor terms below the order, and the exact rest."""
    function, u = atom.op, atom.args[0]
    if function == "expm1":
        return atom if (whole := _series(exp(u), order, at)) is exp(u) else whole - 1
    if function == "erf" and abs(at(u)) < 0.5:
        return u * Term("erf_ratio", u)
    if function == "log":
        function, u = "log1p", tidy(u - 1)
        with suppress(TooLongError):
            u = together(u)
    elif function == "^" and at(u) > 0:
        function, u = "exp", atom.args[1] * _log(u)
    if function not in SERIES or not abs(at(u)) < 0.5:
        return atom
    inner = u.replace({part: _series(part, order, at) for part in _atoms(u) if part.names})
    if function in ("cos", "cosh") and order <= 2:  # half angles are accurate at every turn
        half = tail(function.replace("cos", "sin"), 1, u / 2)
        return 1 + inner**2 * half**2 / (2 if function == "cosh" else -2)
    first = next(power for power, _ in taylor(function) if power >= order)
    series = inner**first * tail(function, first, u)
    for power, coefficient in taylor(function):
        if power < first:
            series += coefficient * inner**power if power else coefficient
    return series
