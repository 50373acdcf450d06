"""Ask the kernel directly, with none of the numeric checks that surround it."""

from contextlib import suppress

from gatheory.derive import statement
from gatheory.derive.advice import Heuristics
from gatheory.derive.kernel.facts import OpenError
from gatheory.derive.kernel.proof import Setting, prove
from gatheory.derive.patience import at_most


def proves_step(step, givens, seconds):
    step, _, givens = statement.abbreviated(step, givens)
    setting = Setting(statement.names_in(step), givens, Heuristics(60))
    if step.relation == "~" and not step.regime:
        claims = [statement.with_sides(c, setting) for c in statement.to_the_digits(step)[0]]
    else:
        claims = [statement.relation_of(step, setting)]
    for claim in claims:
        with suppress(OpenError), at_most(seconds):
            return bool(prove(claim, setting))
    return False
