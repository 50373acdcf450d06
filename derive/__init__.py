"""Read, derive and check mathematics; write it as LaTeX and as code."""

from typing import TYPE_CHECKING, Any

from gatheory.derive.api import Derivation, assert_verified, check, check_file
from gatheory.derive.document import InputError
from gatheory.derive.results import Report, Result

if TYPE_CHECKING:
    from gatheory.derive.codegen import to_function

__all__ = [
    "Derivation",
    "InputError",
    "Report",
    "Result",
    "assert_verified",
    "check",
    "check_file",
    "to_function",
]


def __getattr__(name: str) -> Any:
    """The code generator is imported on demand: checking a claim needs none of its libraries."""
    if name != "to_function":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gatheory.derive.codegen import to_function

    return to_function
