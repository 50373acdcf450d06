"""The theory as fast numeric functions."""

from gatheory.numeric.convergence import (
    decision_probability,
    optimal_samples,
    proportion_at,
    success_probability,
    time_to_proportion,
)
from gatheory.numeric.forecasting import Forecast, forecast
from gatheory.numeric.order_statistics import expected_max, max_variance, order_statistic_mean
from gatheory.numeric.pilots import Pilot, pilot
from gatheory.numeric.planning import Plan, plan

__all__ = [
    "Forecast",
    "Pilot",
    "Plan",
    "decision_probability",
    "expected_max",
    "forecast",
    "max_variance",
    "optimal_samples",
    "order_statistic_mean",
    "pilot",
    "plan",
    "proportion_at",
    "success_probability",
    "time_to_proportion",
]
