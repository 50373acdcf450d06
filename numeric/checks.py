"""Checks on the settings that users pass, each with an error that names the setting."""

import math
from numbers import Real


def whole(name: str, value: float, least: int, most: int) -> int:
    """The value as an int, if it is a whole number within the limits."""
    if not (isinstance(value, Real) and least <= value <= most and value == math.floor(value)):
        raise ValueError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}")
    return int(value)


def within(name: str, value: float, least: float, most: float) -> float:
    """The value as a float, if it is within the limits. NaN is not."""
    if not (isinstance(value, Real) and least <= value <= most):
        raise ValueError(f"{name} must be a number from {least:g} to {most:g}, not {value!r}")
    return float(value)
