"""A small, very fast genetic algorithm. It knows nothing of the theory that it is used to check."""

from gatheory.sim.results import Estimate, Simulation
from gatheory.sim.runner import simulate
from gatheory.sim.settings import Settings
from gatheory.sim.sweeps import sweep

__all__ = ["Estimate", "Settings", "Simulation", "simulate", "sweep"]
