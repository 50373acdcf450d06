"""The theory as fast numeric functions."""

from gatheory.numeric.convergence import proportion_at, success_probability, time_to_proportion
from gatheory.numeric.forecasting import Forecast, forecast
from gatheory.numeric.order_statistics import expected_max, max_variance, order_statistic_mean

__all__ = [
    "Forecast",
    "expected_max",
    "forecast",
    "max_variance",
    "order_statistic_mean",
    "proportion_at",
    "success_probability",
    "time_to_proportion",
]
