"""The checks of closed forms and approximations, and the choice of checks for a report."""

import json
from dataclasses import replace

import pytest

from gatheory import numeric
from gatheory.crosschecks import Check, checks_for
from gatheory.crosschecks.approximations import REGIMES, in_its_regime
from gatheory.crosschecks.catalogue import CATALOGUE
from gatheory.crosschecks.closed_forms import (
    FORMS,
    against_references,
    noisy_proportion,
    order_statistics,
)
from gatheory.crosschecks.theory import Theory
from gatheory.derive.results import Report
from gatheory.derive.syntax import apply, number


def definitions_with(name, built_in):
    found = (report.document.definitions for report in built_in.values())
    return next(definitions for definitions in found if name in definitions)


def scaled(name, factor, built_in):
    definitions = definitions_with(name, built_in)
    body = apply("mul", number(factor), definitions[name].body)
    return Theory(definitions | {name: replace(definitions[name], body=body)})


def only(report, label):
    results = [result for result in report.results if result.claim.label == label]
    return Report(report.document, results, [e for e in report.errata if e.claim.label == label])


def test_every_check_applies_and_passes(built_in):
    checks = [run() for run in checks_for(list(built_in.values()))]
    assert [check for check in checks if not check.passed] == []
    assert len({check.name for check in checks}) == sum(map(len, CATALOGUE.values()))
    assert json.loads(json.dumps(checks[0].as_json()))["passed"] is True


def test_every_label_in_the_catalogue_exists(built_in):
    for name, entries in CATALOGUE.items():
        labels = {claim.label for claim in built_in[name].document.claims}
        assert {label for entry in entries for label in entry.labels.split()} <= labels


def test_every_numbered_equation_has_a_witness():
    for name, numbers in [("miller-goldberg", range(1, 14)), ("konfrst", range(2, 6))]:
        labels = {label for entry in CATALOGUE[name] for label in entry.labels.split()}
        assert set(map(str, numbers)) <= labels


def test_one_result_gets_only_its_own_checks_once(built_in):
    report = only(built_in["miller-goldberg"], "8")
    assert [run().name for run in checks_for([report, report])] == [
        "miller-goldberg:8 against quadrature",
        "miller-goldberg:8 against quadrature, inverted",
        "miller-goldberg:8 against GA runs",
    ]


def test_an_erratum_gets_its_check(built_in):
    (run,) = checks_for([only(built_in["konfrst"], "table1")])
    assert run().name == "konfrst:4 against GA runs on OneMax"


def test_a_users_file_gets_none_whatever_its_name(built_in):
    report = built_in["konfrst"]
    assert checks_for([replace(report, document=replace(report.document, built_in=False))]) == []


def test_a_form_that_was_not_derived_fails(built_in):
    report = only(built_in["miller-goldberg"], "9")
    (run,) = checks_for([replace(report, document=replace(report.document, definitions={}))])
    name = "miller-goldberg:9 against quadrature"
    assert run() == Check(name, False, "convergence_time was not derived")


@pytest.mark.parametrize("name", FORMS)
def test_a_wrong_thirtieth_digit_is_caught(name, built_in):
    assert not against_references(scaled(name, f"1.{'0' * 28}1", built_in), name).passed


def spoil(function, factor, monkeypatch):
    right = getattr(numeric, function)
    monkeypatch.setattr(numeric, function, lambda *args, **named: factor * right(*args, **named))


@pytest.mark.parametrize("factor", [1 + 1e-12, float("nan")])
@pytest.mark.parametrize(
    ("function", "check"),
    [
        ("time_to_proportion", lambda theory: against_references(theory, "time")),
        ("small_noise_time", lambda theory: in_its_regime(theory, "small_noise_time")),
        ("proportion_at", lambda _: noisy_proportion()),
        ("max_variance", lambda _: order_statistics()),
        ("order_statistic_mean", lambda _: order_statistics()),
    ],
)
def test_a_wrong_numeric_function_is_caught(function, check, factor, built_in, monkeypatch):
    spoil(function, factor, monkeypatch)
    assert not check(Theory(built_in["miller-goldberg"].document.definitions)).passed


@pytest.mark.parametrize("name", REGIMES)
def test_an_approximation_off_by_two_percent_is_caught(name, built_in, monkeypatch):
    spoil(name.replace("noisy_ruin", "ruin"), 1.02, monkeypatch)
    finding = in_its_regime(scaled(name, "1.02", built_in), name)
    assert not finding.passed
    assert "numeric" not in finding.figures  # it is the error that fails, and not the rounding


def test_equation_13_shows_its_error_against_equation_8(built_in):
    theory = Theory(built_in["miller-goldberg"].document.definitions)
    # At σ = 10, equation 8 gives 85.62, equation 13 gives 90.31, and mended it gives 85.88.
    assert in_its_regime(theory, "large_noise_time").figures.startswith("off by +5.5%, ")
    assert in_its_regime(theory, "mended_large_noise_time").figures.startswith("off by +0.30%, ")


def test_an_approximation_fails_outside_its_regime(built_in, monkeypatch):
    quiet = replace(REGIMES["large_noise_time"], path=REGIMES["small_noise_time"].path)
    monkeypatch.setitem(REGIMES, "large_noise_time", quiet)
    theory = Theory(built_in["miller-goldberg"].document.definitions)
    assert not in_its_regime(theory, "large_noise_time").passed
