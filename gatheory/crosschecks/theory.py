"""The derived definitions of one document, evaluated to high precision without the kernel."""

from collections.abc import Mapping

from gatheory.crosschecks.references import Real, mp
from gatheory.derive.document import Definition, expand
from gatheory.derive.search.estimates import estimate
from gatheory.derive.syntax import number

DIGITS = 60  # enough to lose twenty to cancellation


class NotDerivedError(LookupError):
    """The derivation did not get as far as this definition."""


class Theory:
    def __init__(self, definitions: Mapping[str, Definition]) -> None:
        self.definitions = definitions

    def value(self, name: str, point: Mapping[str, Real]) -> Real:
        """The definition at a point, which may name more than it needs. NaN if it is not real."""
        if name not in self.definitions:
            raise NotDerivedError(f"{name} was not derived")
        definition = self.definitions[name]
        arguments = {key: number(mp.nstr(point[key], DIGITS)) for key in definition.parameters}
        others = {key: value for key, value in self.definitions.items() if key not in arguments}
        value = estimate(expand(definition.body, others), arguments, DIGITS)
        return mp.nan if value is None else mp.mpf(value)
