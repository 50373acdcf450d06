"""Every cross-check, with the results that it bears on."""

from collections.abc import Callable
from dataclasses import dataclass

from gatheory.crosschecks import closed_forms, ga_runs, sampling
from gatheory.crosschecks.approximations import in_its_regime
from gatheory.crosschecks.check import Check, Finding
from gatheory.crosschecks.theory import NotDerivedError, Theory


@dataclass(frozen=True)
class Entry:
    labels: str  # of the results and errata that call for it; the first one names it
    witness: str
    compare: Callable[[Theory], Finding]

    def run(self, document: str, theory: Theory) -> Check:
        name = f"{document}:{self.labels.split()[0]} against {self.witness}"
        try:
            passed, figures = self.compare(theory)
        except NotDerivedError as error:
            return Check(name, False, str(error))
        return Check(name, bool(passed), figures)


def exact(labels: str, *names: str, witness: str = "quadrature") -> Entry:
    return Entry(labels, witness, lambda theory: closed_forms.against_references(theory, *names))


def approximate(labels: str, name: str, witness: str = "equation 8") -> Entry:
    return Entry(labels, witness, lambda theory: in_its_regime(theory, name))


def numerical(labels: str, witness: str, compare: Callable[[], Finding]) -> Entry:
    """These try `gatheory.numeric`, which the other checks tie to the derivations."""
    return Entry(labels, witness, lambda _: compare())


CATALOGUE = {
    "miller-goldberg": (
        exact("density", "order_density", witness="differentiation"),
        numerical("1", "quadrature", closed_forms.order_statistics),
        exact("table1", "mu2", "mu3", "mu4", "mu5"),
        exact("2", "winner_mean"),
        exact("3", "gain"),
        exact("4", "expected_fitness"),
        exact("5", "noisy_winner_mean"),
        exact("6", "rate"),
        exact("7", "noiseless_proportion", witness="ODE integration"),
        exact("8", "time"),
        numerical("8", "quadrature, inverted", closed_forms.noisy_proportion),
        exact("noiseless-time", "noiseless_time"),
        exact("9", "convergence_time"),
        approximate("10", "noisy_convergence_time"),
        approximate("11", "small_noise_time"),
        approximate("12", "medium_noise_time"),
        approximate("13", "large_noise_time"),
        approximate("13-mended", "mended_large_noise_time"),
        numerical("2 1 3 table1", "sampled tournaments", sampling.noiseless_tournaments),
        numerical("4", "sampled scores", sampling.fitness_given_score),
        numerical("5", "sampled tournaments", sampling.noisy_tournaments),
        numerical("6 7", "GA runs", ga_runs.course_of_a_run),
        numerical("8", "GA runs", ga_runs.time_to_converge),
        numerical("table2", "GA runs", ga_runs.published_convergence_times),
    ),
    "konfrst": (
        exact("2", "decision_probability"),
        exact("2-noisy", "noisy_decision_probability"),
        exact("3", "conservative_population"),
        exact("onemax-population", "onemax_population"),
        exact("ruin", "ruin", witness="a linear solve"),
        exact("4", "success_probability"),
        approximate("5", "ruin_population", "equation 4"),
        approximate("5-noisy", "noisy_ruin_population", "equation 4"),
        numerical("4 ruin", "random walks", sampling.random_walks),
        numerical("4 table1", "GA runs on OneMax", ga_runs.quality_on_onemax),
        numerical("4", "GA runs on traps", ga_runs.quality_on_traps),
    ),
    "extensions": (
        exact("variance2", "winner_variance2"),
        exact("variance3", "winner_variance3"),
        exact("truncation", "truncation_intensity"),
        exact("ranking", "ranking_intensity"),
        exact("probabilistic", "probabilistic_intensity"),
        exact("best-of", "best_of_intensity"),
        exact("samples", "optimal_samples", witness="minimisation"),
        numerical("variance2 variance3", "sampled tournaments", sampling.winners_variance),
        numerical("truncation", "sampled populations", sampling.truncation),
        numerical("ranking", "sampled populations", sampling.linear_ranking),
        numerical("probabilistic", "sampled tournaments", sampling.probabilistic_tournaments),
        numerical("best-of", "sampled tournaments", sampling.best_of_several),
        numerical("samples", "GA runs", ga_runs.cheapest_sampling),
    ),
}
