"""Verify derivations, export LaTeX and generate fast numeric functions."""
