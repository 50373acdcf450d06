"""The numerical side of a verdict: counterexamples, support, and what would mend a step."""
