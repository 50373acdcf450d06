"""Numbers as the two papers print them."""

# Miller and Goldberg, Table 1: the expected maximum of n standard normals.
EXPECTED_MAXIMA = {2: 0.5642, 3: 0.8463, 4: 1.0294, 5: 1.1630}

# Their Table 2, by noise variance: the GA, then equations 8 (9 without noise), 11, 12 and 13.
CONVERGENCE_TIMES: dict[float, tuple[float, float, float, float, float | None]] = {
    0: (28, 27.8, 28.8, 28.8, None),
    12.5: (40, 39.9, 42.8, 38.3, 55.6),
    25: (49, 49.9, 56.5, 50.2, 60.4),
    50: (64, 65.4, 79.9, 70.9, 72.4),
    100: (87, 88.4, 118.2, 105.5, 93.3),
}

# Konfršt, Table 1: final quality by population size.
POPULATIONS = (2, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
THEORY_QUALITY = (0.5565, 0.7770, 0.9155, 0.9712, 0.9906, 0.9969, 1.0, 1.0, 1.0, 1.0, 1.0)
# By his crossover probability and mutation rate.
GA_QUALITY = {
    (0.6, 0.0): (0.53, 0.63, 0.89, 0.94, 0.97, 0.98, 0.99, 1.0, 1.0, 1.0, 1.0),
    (0.5, 0.0): (0.53, 0.65, 0.87, 0.93, 0.96, 0.95, 1.0, 1.0, 1.0, 1.0, 1.0),
    (0.5, 0.01): (0.70, 0.90, 0.94, 0.96, 0.96, 0.97, 0.97, 0.97, 0.98, 0.98, 0.98),
    (0.5, 0.001): (0.57, 0.76, 0.90, 0.95, 0.99, 0.99, 0.99, 1.0, 1.0, 1.0, 1.0),
}
