"""Exact simplification. Results equal their input wherever both are defined."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce

from flint import fmpq, fmpq_mpoly_ctx

from gatheory.derive.codegen.terms import ONE, ZERO, Term, absolute, constant, exp, sqrt

Powers = dict[Term, Fraction]
Monomial = tuple[tuple[Term, Fraction], ...]
Polynomial = dict[Monomial, Fraction]

ARITHMETIC = ("+", "-", "*", "/", "neg")
_MOST_TERMS = 40
_HALF = Fraction(1, 2)


class TooLongError(ArithmeticError):
    """Multiplying out would give a formula too long to be worth trying."""


def is_sum(term: Term) -> bool:
    return term.op in ("+", "-")


@lru_cache(maxsize=20_000)
def factors(term: Term) -> tuple[Fraction, Powers]:
    """A product as a coefficient and the powers of its factors."""
    coefficient = Fraction(1)
    powers: Powers = {}

    def visit(part: Term, power: Fraction) -> None:
        nonlocal coefficient
        whole = power.denominator == 1 and abs(power) <= 64
        if part.op == "number" and whole and (part.value or power > 0):
            coefficient *= part.value ** int(power)
        elif part.op == "neg" and whole:
            coefficient *= -1 if power % 2 else 1
            visit(part.args[0], power)
        elif part.op in ("*", "/") and whole:
            visit(part.args[0], power)
            visit(part.args[1], power if part.op == "*" else -power)
        elif part.op == "sqrt":
            visit(part.args[0], power / 2)
        elif part.op == "^" and part.args[1].op == "number" and whole:
            visit(part.args[0], power * part.args[1].value)
        elif part.op == "Abs" and power % 2 == 0:
            visit(part.args[0], power)
        elif part.op == "cbrt" and power % 3 == 0:
            visit(part.args[0], power / 3)
        elif part in powers:
            visit(part, powers.pop(part) + power)  # two roots may make a whole, which comes apart
        elif power:
            powers[part] = power

    visit(term, Fraction(1))
    return coefficient, powers


def _monomial(powers: Mapping[Term, Fraction]) -> Monomial:
    return tuple(sorted(powers.items(), key=lambda item: item[0].key))


def raised(base: Term, power: Fraction) -> Term:
    return base if power == 1 else sqrt(base) if power == _HALF else base**power


def product(coefficient: Fraction, powers: Iterable[tuple[Term, Fraction]]) -> Term:
    if not coefficient:
        return ZERO
    top, bottom = abs(coefficient).as_integer_ratio()
    sides = [[constant(top)] * (top != 1), [constant(bottom)] * (bottom != 1)]
    if bottom > 1000:
        sides = [[constant(abs(coefficient))], []]
    for base, power in powers:
        sides[power < 0].append(raised(base, abs(power)))
    above, below = (reduce(Term.__mul__, side) if side else ONE for side in sides)
    if not below.args and below.op == above.op == "number":
        return constant(coefficient)
    term = above if below is ONE else above / below
    return term if coefficient > 0 else -term


def summands(term: Term, scale: Fraction = Fraction(1)) -> list[tuple[Fraction, Monomial]]:
    if is_sum(term):
        left, right = term.args
        return summands(left, scale) + summands(right, scale if term.op == "+" else -scale)
    coefficient, powers = factors(term)
    monomial = _monomial(powers)
    if len(monomial) == 1 and monomial[0][1] == 1 and is_sum(monomial[0][0]):
        return summands(monomial[0][0], scale * coefficient)
    return [(scale * coefficient, monomial)]


def has_one(term: Term) -> bool:
    """Whether it is a sum of 1 and something else."""
    return (Fraction(1), ()) in summands(term)


def _collected(parts: Iterable[tuple[Fraction, Monomial]]) -> Polynomial:
    polynomial: Polynomial = {}
    for coefficient, monomial in parts:
        polynomial[monomial] = polynomial.get(monomial, 0) + coefficient
    return {monomial: c for monomial, c in polynomial.items() if c}


def total(parts: Iterable[tuple[Fraction, Monomial]]) -> Term:
    """The sum, with like terms collected, in a fixed order that starts with a plus."""
    ordered = sorted(
        ((c < 0, product(abs(c), monomial)) for monomial, c in _collected(parts).items()),
        key=lambda part: (part[0], part[1].key),
    )
    if not ordered:
        return ZERO
    term = -ordered[0][1] if ordered[0][0] else ordered[0][1]
    for minus, part in ordered[1:]:
        term = term - part if minus else term + part
    return term


@lru_cache(maxsize=20_000)
def tidy(term: Term) -> Term:
    """Cancel what plainly cancels, without multiplying anything out."""
    if not term.args:
        return term
    term = term.with_args(*map(tidy, term.args))
    match term.shape:
        case ("log", Term(op="exp", args=[inner])) | ("exp", Term(op="log", args=[inner])):
            return inner
        case ("log", Term(value=1)) | (("log1p" | "expm1" | "sin" | "sinh"), Term(value=0)):
            return ZERO
        case ("exp", Term(value=0)) | (("sqrt" | "cbrt"), Term(value=1)) | ("^", Term(value=1), _):
            return ONE
        case "sqrt", Term(op="^", args=[inner, Term(value=2)]):
            return absolute(inner)
        case "Abs", Term(op="exp" | "sqrt" | "Abs") as inner:
            return inner
        case (("+" | "-"), _, _):
            return total(summands(term))
        case (("*" | "/" | "^" | "neg" | "sqrt"), *_):
            coefficient, powers = factors(term)
            merged = _merge_growth(powers)
            if merged is None:
                return product(coefficient, _monomial(powers))
            return tidy(product(coefficient, merged))
    return term


def _merge_growth(powers: Powers) -> list[tuple[Term, Fraction]] | None:
    """Join exponentials of one base into one, if there are any to join."""
    groups: dict[Term | None, list[tuple[Term, Fraction]]] = {}
    for factor, power in powers.items():
        if factor.op == "exp" or (factor.op == "^" and factor.args[1].names):
            base = None if factor.op == "exp" else factor.args[0]
            groups.setdefault(base, []).append((factor, power))
    for base, group in groups.items():
        if len(group) > 1 or (base is None and group[0][1] != 1):
            exponent = total(part for f, power in group for part in summands(f.args[-1], power))
            rest = [item for item in powers.items() if item not in group]
            return [*rest, (exp(exponent) if base is None else base**exponent, Fraction(1))]
    return None


@lru_cache(maxsize=20_000)
def _lengths(term: Term) -> tuple[int, int]:
    """At most how many terms the top and the bottom have, as one fraction multiplied out."""
    if is_sum(term):
        (a, b), (c, d) = map(_lengths, term.args)
        return a * d + b * c, b * d
    lengths = [1, 1]
    for base, power in factors(term)[1].items():
        if is_sum(base):
            times = min(math.ceil(abs(power)), _MOST_TERMS)
            for side, length in enumerate(_lengths(base)):
                lengths[side ^ (power < 0)] *= math.comb(length + times - 1, times)
    return lengths[0], lengths[1]


@lru_cache(maxsize=20_000)
def expanded(term: Term) -> Polynomial:
    """Multiply out every sum that stands above the line."""
    if _lengths(term)[0] > _MOST_TERMS:
        raise TooLongError
    parts: list[tuple[Fraction, Monomial]] = []
    for coefficient, monomial in summands(tidy(term)):
        found = next((item for item in monomial if is_sum(item[0]) and item[1] >= 1), None)
        if found is None:
            parts.append((coefficient, monomial))
            continue
        base = found[0]
        rest = [(b, p - (b is base)) for b, p in monomial if b is not base or p != 1]
        for scale, factor in summands(base, coefficient):
            parts += [(c, m) for m, c in expanded(product(scale, [*rest, *factor])).items()]
    return _collected(parts)


@lru_cache(maxsize=5000)
def together(term: Term) -> Term:
    """One fraction, with its top and bottom factored."""
    coefficient, powers = factors(tidy(term))
    parts = [
        (_factored(base) if is_sum(base) and p.denominator == 1 else base, p)
        for base, p in powers.items()
    ]
    return tidy(product(coefficient, parts))


def by_function(term: Term) -> Term:
    """A sum with one term for each product of function calls, and its coefficient factored."""
    groups: dict[Monomial, list[tuple[Fraction, Monomial]]] = {}
    waiting = summands(tidy(term))
    for _ in range(_MOST_TERMS):
        coefficient, monomial = waiting.pop()
        calls = tuple(item for item in monomial if _has_call(item[0]))
        base = next((base for base, power in calls if is_sum(base) and power == 1), None)
        if base is None:
            rest = tuple(item for item in monomial if item not in calls)
            groups.setdefault(calls, []).append((coefficient, rest))
        else:
            others = [item for item in monomial if item[0] is not base]
            for scale, factor in summands(base, coefficient):
                waiting += summands(product(scale, [*others, *factor]))
        if not waiting:
            parts = (together(total(g)) * product(Fraction(1), key) for key, g in groups.items())
            return tidy(sum(parts, ZERO))
    raise TooLongError


def _has_call(term: Term) -> bool:
    return any(part.args and part.op not in (*ARITHMETIC, "^") for part in term.parts())


@lru_cache(maxsize=5000)
def _factored(term: Term) -> Term:
    if max(_lengths(term)) > _MOST_TERMS:
        raise TooLongError
    parts = [factors(together(product(c, monomial))) for c, monomial in summands(term)]
    below: Powers = {}
    for _, powers in parts:
        for base, power in powers.items():
            if power < 0:
                below[base] = max(below.get(base, Fraction(0)), -power)
    above = _collected(
        (c, monomial)
        for coefficient, powers in parts
        for monomial, c in expanded(product(coefficient, [*powers.items(), *below.items()])).items()
    )
    return _factorise(above) / product(Fraction(1), below.items())


def _factorise(polynomial: Polynomial) -> Term:
    """Factor over the rationals, with each base's least root as an unknown."""
    roots: Counter[Term] = Counter()
    for monomial in polynomial:
        for base, power in monomial:
            roots[base] = math.lcm(roots[base] or 1, power.denominator)
    bases = sorted(roots, key=lambda base: base.key)
    degrees = [
        tuple(int(dict(monomial).get(base, 0) * roots[base]) for base in bases)
        for monomial in polynomial
    ]
    if not bases or not all(0 <= d <= _MOST_TERMS for row in degrees for d in row):
        return total((c, monomial) for monomial, c in polynomial.items())
    coefficients = (fmpq(*c.as_integer_ratio()) for c in polynomial.values())
    ring = fmpq_mpoly_ctx.get(("x", len(bases)))
    content, found = ring.from_dict(dict(zip(degrees, coefficients, strict=True))).factor()

    def monomial_of(row: Iterable[int]) -> Monomial:
        return tuple((b, Fraction(int(d), roots[b])) for b, d in zip(bases, row, strict=True) if d)

    return product(
        Fraction(str(content)),
        [
            (
                total((Fraction(str(c)), monomial_of(row)) for row, c in factor.terms()),
                Fraction(int(power)),
            )
            for factor, power in found
        ],
    )
