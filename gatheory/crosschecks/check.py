"""The outcome of one cross-check."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Finding(NamedTuple):
    """What a comparison found, before the catalogue names it."""

    passed: Any  # a NumPy truth value will do
    figures: str


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool
    figures: str  # what was measured, beside the threshold

    def as_json(self) -> dict[str, Any]:
        return {"name": self.name, "passed": self.passed, "figures": self.figures}
