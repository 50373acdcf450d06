"""Whole drafts in several authors' styles, checked by the kernel."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

from gatheory.derive import check_file

DRAFTS = Path(__file__).parent / "drafts"
SECTIONS = {"physics.tex": ["sections/oscillator.tex"]}


def verdicts(path):
    found = defaultdict(list)
    for result in check_file(path, timeout=60).results:
        for step in result.steps:
            found[Path(step.step.place.file).name, step.line].append(step.verdict)
    return found


@pytest.mark.parametrize("name", sorted(path.name for path in DRAFTS.glob("*.tex")))
def test_each_line_gets_the_verdicts_in_its_comment(name):
    expected = {
        (Path(file).name, number): stated[1].split()
        for file in (name, *SECTIONS.get(name, ()))
        for number, line in enumerate((DRAFTS / file).read_text().splitlines(), 1)
        if (stated := re.search("% => (.*)", line))
    }
    assert verdicts(DRAFTS / name) == expected


def test_the_example_has_only_the_slip_that_it_announces():
    found = verdicts(DRAFTS.parents[2] / "examples" / "logistic.tex")
    *others, last = (verdict for line in found.values() for verdict in line)
    assert last == "refuted"
    assert set(others) == {"assumed", "proved"}


def test_a_step_shows_what_it_took_from_the_text(tmp_path):
    path = tmp_path / "draft.tex"
    path.write_text(r"\[ p + q = 1 \label{sum} \] so for $x > 0$, \[ |x| (p + q)^2 = x \]")
    result = check_file(path, timeout=60).results[-1]
    assert result.verdict == "proved"
    assert result.steps[0].read_as.endswith("given p + q = 1, x > 0")
    assert "sum" in result.rests_on
