"""A small, very fast genetic algorithm."""
