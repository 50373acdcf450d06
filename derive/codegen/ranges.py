"""Rewrites for a value that a float can hold, made of parts that it cannot."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from flint import fmpz

from gatheory.derive.codegen.algebra import factors, has_one, product, raised, summands, tidy
from gatheory.derive.codegen.exact import Ball
from gatheory.derive.codegen.library import meaning, tail
from gatheory.derive.codegen.terms import (
    CONDITIONS,
    ONE,
    ZERO,
    Term,
    absolute,
    choose,
    erfc,
    exp,
    expm1,
    log,
    log1p,
)

Value = Callable[[Term], Ball]

_LOGARITHMS = {"gamma": "loggamma", "beta": "logbeta", "binomial": "logbinomial"}


def _is_extreme(term: Term, at: Value) -> bool:
    size = abs(at(term))
    return bool(size > 1e290 or 0 < size < 1e-290)


def rewrites(term: Term, at: Value) -> Iterator[Term]:
    if not any(
        _is_extreme(part, at)
        for part in (*term.args, *factors(term)[1])
        if part.args or term.op == "*"
    ) and not any(
        _is_extreme(raised(base, abs(power)), at) for base, power in factors(term)[1].items()
    ):
        return
    if term.op in ("log", "log1p"):
        inside = term.args[0] if term.op == "log" else 1 + term.args[0]
        yield logarithm(scaled(inside, at), at)
        return
    if term.op in ("asinh", "acosh"):
        u = term.args[0]
        yield log(u + Term("sqrt", u**2 + (1 if term.op == "asinh" else -1)))
    coefficient, powers = factors(tidy(term))
    for base, power in powers.items():
        if power > 0 and abs(at(base)) < 2**-1074 and len(powers) > 1:
            yield choose(Term("=", base, 0), ZERO, term)
    for form in dict.fromkeys([tidy(scaled(term, at)), tidy(term)]):
        yield form
        coefficient, powers = factors(form)
        yield _balanced(coefficient, powers, at)
        growing = {b: p for b, p in powers.items() if b.op in ("exp", "^", *_LOGARITHMS)}
        for chosen in (growing, powers):
            if chosen:
                part = product(Fraction(1), chosen.items())
                side = 1 if at(part) > 0 else -1
                rest = [item for item in powers.items() if item[0] not in chosen]
                yield product(
                    side * coefficient, [*rest, (exp(logarithm(side * part, at)), Fraction(1))]
                )


def scaled(term: Term, at: Value, everywhere: bool = False) -> Term:
    """Bring out, as factors, whatever makes each part so large or so small."""
    if not term.args or not (
        everywhere
        or any(_is_extreme(part, at) for part in term.parts() if part.op not in CONDITIONS)
    ):
        return term
    u = term.args[0]
    side = 1 if term.op != "if" and at(u) > 0 else -1
    match term.op:
        case "+" | "-":
            if _is_extreme(term, at):  # 2 - erfc(-u) is tiny though neither of its terms is
                tails = [p for p in term.parts() if p.op == "erfc" and at(p.args[0]) < 0]
                term = term.replace({p: 2 - erfc(-p.args[0]) for p in tails})
            parts = [scaled(product(*part), at) for part in summands(tidy(term))]
            largest = max(parts, key=lambda part: abs(at(part)).mid())
            if not (everywhere or _is_extreme(largest, at)):
                return term
            parts.remove(largest)
            return largest * tidy(sum((part / largest for part in parts), ONE))
        case "*" | "/" | "neg":
            return term.with_args(*(scaled(arg, at, everywhere) for arg in term.args))
        case "sqrt" | "^" if term.op == "sqrt" or term.args[1].op == "number":
            power = Fraction(1, 2) if term.op == "sqrt" else term.args[1].value
            if power.denominator == 1:
                return scaled(u, at, everywhere) ** power
            coefficient, powers = factors(tidy(scaled(u, at, everywhere)))
            whole = raised(Term("number", value=abs(coefficient)), power)
            for base, inner in powers.items():
                whole *= raised(
                    base if at(base) > 0 and inner % 2 else absolute(base), inner * power
                )
            return whole
        case "cosh" if abs(at(u)) > 1:
            return exp(absolute(u)) * (1 + exp(-2 * absolute(u))) / 2
        case "sinh" if abs(at(u)) > 1:
            return -side * exp(side * u) * expm1(-2 * side * u) / 2
        case "expm1" if at(u) > 1:
            return -exp(u) * expm1(-u)
        case "erfc" if at(u) > 1:
            return exp(-(u**2)) * Term("erfcx", u)
        case "erf" if abs(at(u)) < 1e-290:
            return scaled(u, at) * Term("erf_ratio", u)
        case "tail" if abs(at(u)) > 1:
            return scaled(meaning(term), at, everywhere)
        case "log1p" | "expm1" | "sin" | "sinh" | "tan" | "tanh" | "atan" if abs(at(u)) < 1e-290:
            return scaled(u, at) * tail("exp" if term.op == "expm1" else term.op, 1, u)
    return term


def _balanced(coefficient: Fraction, powers: dict[Term, Fraction], at: Value) -> Term:
    """Multiply in an order that keeps the running product near 1."""
    steps = []
    for base, power in powers.items():
        count = int(abs(power)) if power in range(-4, 5) else 1
        steps += [(raised(base, abs(power) / count), power > 0)] * count
    term = ONE
    while steps:
        options = [
            (factor if term is ONE else term * factor) if above else term / factor
            for factor, above in steps
        ]
        distances = [abs(abs(at(option)).log()).mid() for option in options]
        allowed = [i for i, (_, above) in enumerate(steps) if above or term is not ONE]
        best = min(allowed or range(len(steps)), key=distances.__getitem__)
        term = options[best]
        del steps[best]
    return product(coefficient, [(term, Fraction(1))])


def logarithm(term: Term, at: Value) -> Term:
    """The logarithm of a positive product, as a sum."""
    coefficient, powers = factors(tidy(term))
    total = _log_of_number(abs(coefficient))
    for base, power in powers.items():
        if base.op == "exp":
            part = base.args[0]
        elif base.op == "^" and at(base.args[0]) > 0:
            part = base.args[1] * logarithm(base.args[0], at)
        elif base.op in _LOGARITHMS and at(base) > 0:
            part = Term(_LOGARITHMS[base.op], *base.args)
        elif has_one(base) and at(base) > 0.5:
            part = log1p(tidy(base - 1))
        else:
            part = log(absolute(base) if power % 2 == 0 else base if at(base) > 0 else tidy(-base))
        total += power * part
    return tidy(total)


def _log_of_number(value: Fraction) -> Term:
    """In primes, so that log(4) cancels 2*log(2) exactly."""
    top, bottom = value.as_integer_ratio()
    if not 0 < top * bottom < 10**6:
        return log(value)
    sides = ((1, fmpz(top)), (-1, fmpz(bottom)))
    return sum((side * k * log(int(p)) for side, n in sides for p, k in n.factor()), ZERO)
