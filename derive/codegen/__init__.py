"""Generate numeric code that keeps its digits. docs/codegen.md explains how."""

from gatheory.derive.codegen.api import AccuracyWarning, to_function

__all__ = ["AccuracyWarning", "to_function"]
