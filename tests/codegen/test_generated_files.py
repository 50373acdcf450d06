"""The committed, generated files are what the derivations give today."""

import difflib
from dataclasses import replace
from pathlib import Path

import pytest

from gatheory.derive.codegen import catalogue
from gatheory.derive.codegen.built_in import UPDATE, generated_files
from gatheory.derive.codegen.targets import numpy

ROOT = Path(__file__).parents[2]


def test_generated_files_are_not_stale(built_in):
    for path, fresh in generated_files(built_in.values()).items():
        committed = (ROOT / path).read_text(encoding="utf-8")
        changes = [*difflib.unified_diff(committed.splitlines(), fresh.splitlines(), n=1)]
        shown = "\n".join(line[:200] for line in changes[:40])
        assert not changes, f"{path} is stale: run `{UPDATE}`\n{shown}"


def test_the_catalogue_holds_the_functions_behind_numeric():
    code = numpy.render([entry.function for entry in catalogue.entries()], "")
    module = (ROOT / "numeric/generated.py").read_text(encoding="utf-8")
    assert module.endswith(code.partition("\n")[2])


def test_no_code_is_made_from_an_unproved_result(built_in):
    report = built_in["konfrst"]
    result = next(result for result in report.results if result.id == "konfrst:4")
    step = result.steps[0]
    doubtful = replace(step, outcome=replace(step.outcome, verdict="supported"))
    with pytest.raises(ValueError, match="konfrst:4"):
        generated_files([replace(report, results=[replace(result, steps=(doubtful,))])])
