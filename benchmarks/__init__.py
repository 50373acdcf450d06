"""Side-by-side timings. `python -m benchmarks` runs them all and rewrites the table in the docs."""
