"""`gatheory latex`, and typesetting in notebooks."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from math_core import LatexToMathML

from gatheory.derive import Derivation, check, check_file
from gatheory.derive.document import Step
from gatheory.derive.latex import Notation, escape, to_latex
from gatheory.derive.latex.prose import prose
from gatheory.derive.parser import parse_expression
from gatheory.derive.sources import PAPERS

HOSTILE = r"a_b 5% & #1 \input{x} $y$ ^ ~ { σ² é < 日"
NOTES = f"""# {HOSTILE}
title "{HOSTILE}"
let x, sample_cost > 0
let e, λ > 0
let v "\\input{{x}}" > 0
claim under_score "{HOSTILE}":
  exp(x)*e*v = v*e*exp(x)    # {HOSTILE}
claim slip:
  sample_cost*(x + λ)^2 = sample_cost*(x^2 + λ^2)
  ~ x
"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    path = tmp_path_factory.mktemp("notes") / "my_notes.deriv"
    path.write_text(NOTES, encoding="utf-8")
    return check_file(path, timeout=60)


@pytest.fixture(scope="module")
def papers(built_in):
    return to_latex([built_in[name] for name in PAPERS])


def run(*arguments):
    command = [sys.executable, "-m", "gatheory", "latex", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_both_papers_compile_within_the_page(papers, compile_cleanly):
    compile_cleanly(papers)


def test_every_built_in_result_fits_a_narrow_page_as_a_fragment(built_in, compile_cleanly):
    compile_cleanly(to_latex(list(built_in.values()), fragment=True))


def test_the_papers_keep_their_numbers_and_notation(papers):
    numbers = sorted(map(int, re.findall(r"\\tag\{(\d+)\}", papers)))
    assert numbers == sorted([*range(1, 14), *range(1, 6)])
    for expected in (r"\mu_{s:s}", r"\sigma_N", r"\Phi", r"\arctan", r"\toprule", "Errata"):
        assert expected in papers
    assert not re.search(r"erf|not proved|\\resizebox", papers)


def test_the_papers_read_back_in_full(papers, steps):
    found = steps(papers)
    assert all(isinstance(step, Step) and step.rule != "tentative" for step in found)
    assert sum(not step.rule for step in found) > 25


def test_a_users_text_stays_text(notes, compile_cleanly):
    text = to_latex([notes])
    assert r"\input" not in text
    assert text.count(escape(r"5% & #1 \input{x} $y$")) >= 3
    compile_cleanly(text)


def test_a_step_that_is_not_proved_is_marked(notes):
    marks = re.findall(r"\\textbf\{(false|not proved)", to_latex([notes]))
    assert marks == ["false", "not proved"]


def test_a_draft_exports_with_its_verdicts(compile_cleanly, tmp_path):
    report = check_file(Path(__file__).parent / "drafts" / "physics.tex", timeout=60)
    text = to_latex([report])
    assert (text.count(r"\textbf{false}"), text.count("Not read:")) == (2, 1)
    compile_cleanly(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b + a - 2*c", "b + a - 2 c"),
        ("exp(x)", r"\mathrm{e}^{x}"),
        ("e*exp(x)", r"e \exp(x)"),
        ("f*(x + 1)", r"f \cdot (x + 1)"),
        ("phi*phi(x)", r"\varphi \phi(x)"),
        ("2*3^k", r"2 \cdot 3^{k}"),
        ("sample_cost + sigma_bb", r"\mathit{sample\_cost} + \sigma_{\mathrm{bb}}"),
    ],
)
def test_an_expression_is_written_in_order_and_without_ambiguity(text, expected):
    node = parse_expression(text)
    assert Notation(expressions=[node]).expression(node) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("its N/2^k copies", "its $N/2^{k}$ copies"),
        ("take p = 1 − 1/N, a guess", "take $p = 1 - 1/N$, a guess"),
        ("plan B and x_1 (in %)", r"plan B and x\_1 (in \%)"),
    ],
)
def test_a_formula_in_a_title_is_set_as_one(text, expected):
    assert prose(text, "Npka").replace("- ", "-").replace(" ", "") == expected.replace(" ", "")


def test_the_command_writes_a_fragment_for_an_id(tmp_path, compile_cleanly):
    done = run("konfrst:2", "--fragment", "-o", tmp_path / "part.tex")
    text = (tmp_path / "part.tex").read_text()
    assert (done.returncode, done.stdout, re.findall(r"\\tag\{(\d+)", text)) == (0, "", ["2"])
    assert r"\documentclass" not in text
    compile_cleanly(text)


def test_the_command_never_overwrites_a_draft(tmp_path):
    (main := tmp_path / "main.tex").write_text(r"\input{macros} \[ \x = 1 \]")
    (macros := tmp_path / "macros.tex").write_text(r"\def\x{y}")
    for path in (main, macros):
        before, done = path.read_text(), run(main, "-o", path)
        assert (done.returncode, path.read_text()) == (2, before)
        assert "one of the inputs" in done.stderr


def test_results_typeset_in_a_notebook(notes, built_in):
    refuted = check("sqrt(x^2) = x", given="x < 1", timeout=60)
    chain = Derivation("2*x", timeout=60).step("=", "x + x")
    for shown in (refuted, chain, notes, built_in["konfrst"]):
        tex = shown._repr_latex_()
        assert tex.startswith("$$") and tex.endswith("$$")
        assert "<mtable" in LatexToMathML().convert_with_local_state(tex[2:-2], displaystyle=True)
    assert r"\sqrt{x^{2}} &= x" in refuted._repr_latex_()
    assert "refuted at x = " in refuted._repr_latex_()
    assert "x < 1" in refuted._repr_latex_()


@pytest.mark.parametrize(
    ("text", "partials"),
    [
        (r"\[ f(x) = ax \] \[ f'(x) = a \]", 0),
        (r"\[ u(x, t) = xt \] \[ \pdv{u}{x} = t \]", 2),
        (r"\[ C = xt \] \[ \pdv{C}{x} = t \] \[ \pdv{C}{t} = x \]", 4),
    ],
)
def test_a_derivative_in_one_of_several_variables_is_partial(text, partials, tmp_path):
    (path := tmp_path / "draft.tex").write_text(text)
    assert to_latex([check_file(path, timeout=60)]).count(r"\partial") == partials
