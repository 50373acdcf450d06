"""Macros, \\input, files as people save them, and the limits."""

import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatheory.derive.document import InputError, Unread
from gatheory.derive.latex import read_tex
from gatheory.derive.latex.macros import MAX_BYTES

DRAFT = """% gatheory: let \\sigma > 0
Konfršt writes
\\begin{align}
  2 \\times \\sigma - 1 &= \\sigma^2 \\\\
  &\\le \\sigma \\cdot \\sigma'
\\end{align}
"""


def summary(document):
    steps = [step for claim in document.claims for step in claim.steps]
    givens = [given.condition for given in document.givens]
    return givens, [(step.left, step.relation, step.right, step.place.line) for step in steps]


def pasted(text):
    signs = {
        r"\times": "×",
        r"\sigma": "σ",
        "-": "−",
        r"\le": "≤",
        r"\cdot": "·",
        "^2": "²",
        "'": "′",
    }
    for typed, sign in signs.items():
        text = text.replace(typed, sign)
    return text


@pytest.mark.parametrize(
    "saved",
    [
        DRAFT.replace("\n", "\r\n").encode(),
        DRAFT.replace("\n", "\r").encode(),
        DRAFT.encode("utf-8-sig"),
        DRAFT.encode("cp1252"),
        DRAFT.rstrip().encode(),
        DRAFT.replace(" ", "\t").encode(),
        DRAFT.replace(" ", "\u00a0").encode(),
        DRAFT.replace("\n", " \u200b\n").encode(),
        pasted(DRAFT).encode(),
    ],
    ids=["crlf", "cr", "bom", "cp1252", "unended", "tabs", "no-break", "zero-width", "pasted"],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, read, tmp_path):
    (tmp_path / "saved.tex").write_bytes(saved)
    assert summary(read_tex(tmp_path / "saved.tex")) == summary(read(DRAFT))


def test_another_encoding_is_named_where_it_matters(tmp_path):
    path = tmp_path / "draft.tex"
    path.write_bytes(DRAFT.encode("utf-16"))
    with pytest.raises(InputError, match="UTF-8"):
        read_tex(path)
    path.write_bytes(r"\[ 2 × 3 = 6 \]".encode("cp1252"))
    assert "UTF-8" in read_tex(path).claims[0].steps[0].reason


@pytest.mark.parametrize(
    ("preamble", "formula"),
    [
        (r"\newcommand{\f}[2]{\frac{#1}{#2}}", r"\f{a}2"),
        (r"\newcommand*\f[2][2]{#2/#1}", r"\f{a}"),
        (r"\newcommand*\f[2][3]{#2/#1}", r"\f[2]{a}"),
        (r"\def\f#1#2{{#1 \over #2}}", r"\f a2"),
        (r"\NewDocumentCommand{\f}{m m}{#1/#2}", r"\f{a}{2}"),
        (r"\newcommand{\x}{b} \renewcommand{\x}{a} \providecommand{\x}{c}", r"\x/2"),
        (r"\def\x{a} \let\y\x \def\x{2}", r"\y/\x"),
        (r"\def\x{a} \begingroup \def\x{b} \endgroup", r"\x/2"),
        (r"\newif\iflong \longtrue \iflong \def\x{a} \else \def\x{b} \fi", r"\x/2"),
        (r"\begin{verbatim} \[ 1 = 2 \] \end{verbatim} \verb|$$| \$\$ 5\%", r"a/2"),
    ],
)
def test_macros_expand_as_in_tex(preamble, formula, steps):
    assert [str(step.right) for step in steps(rf"{preamble} \[ y = {formula} \]")] == ["a/2"]


@pytest.mark.parametrize(
    "preamble", [r"\def\x#1.{#1}", r"\ifx\a\b \def\x{a} \else \def\x{b} \fi", r"\edef\x{\y}"]
)
def test_a_macro_that_only_tex_could_expand_is_unread(preamble, steps):
    (step,) = steps(rf"{preamble} \[ y = \x \]")
    assert r"\x cannot be expanded" in step.reason


def test_a_step_of_an_input_file_has_its_own_place(steps, tmp_path):
    (tmp_path / "part").mkdir()
    (tmp_path / "mine.sty").write_text(r"\newcommand{\x}{a}")
    (tmp_path / "part" / "one.tex").write_text("\n\n\\[ y = \\x \\]\\endinput \\[ 1 = 2 \\]")
    (step,) = steps(r"\usepackage{amsmath,mine} \input{part/one}")
    assert (Path(step.place.file).name, step.place.line, str(step.right)) == ("one.tex", 3, "a")


@pytest.mark.parametrize(
    "written", ["{outside}", "../outside.txt", "link", "draft", "none", "|ls", "."]
)
def test_an_input_that_is_unsafe_or_missing_is_unread(written, tmp_path):
    outside, path = tmp_path / "outside.txt", tmp_path / "paper" / "draft.tex"
    outside.write_text(r"\[ private \]")
    path.parent.mkdir()
    (path.parent / "link.tex").symlink_to(outside)
    path.write_text(rf"\input{{{written.format(outside=outside)}}}")
    (claim,) = read_tex(path).claims
    assert "was not read" in claim.steps[0].reason


def test_a_tex_file_beside_the_folder_may_be_input(tmp_path):
    (tmp_path / "macros.tex").write_text(r"\def\x{a}")
    (path := tmp_path / "paper" / "draft.tex").parent.mkdir()
    path.write_text(r"\input{../macros} \[ y = \x \]")
    assert str(read_tex(path).claims[0].steps[0].right) == "a"


@pytest.mark.parametrize(
    "macros",
    [r"\def\a{\a}", r"\def\a{\a\a}", r"\def\a{\b}\def\b{x\a}", r"\def\b#1{\b{#1#1}}\def\a{\b x}"],
)
def test_a_macro_without_end_is_refused(macros, read):
    with pytest.raises(InputError, match="without end"):
        read(rf"{macros} \[ \a = 1 \]")


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("(", ")"), ("{", "}"), (r"\sqrt{", "}"), (r"\left|", r"\right|"), ("x^{", "}"),
     (r"\sin ", ""), (r"\quad(\text{by }", ")")],
)  # fmt: skip
def test_deep_nesting_is_unread(opening, closing, steps):
    (step,) = steps(rf"\[ 1 = {opening * 5000} x {closing * 5000} \]")
    assert "nested more than" in step.reason


def test_a_file_past_the_limit_or_without_mathematics_is_refused(read):
    with pytest.raises(InputError, match="bytes"):
        read(" " * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="no displayed mathematics"):
        read("Only $x = 1$ here.")


TOKENS = re.findall(
    r"\\(?:begin|end)\{\w+\}|\\[A-Za-z]+|\\.|% gatheory: \w+|\w{3,}|\s+|.",
    re.sub("% =>.*", "", (Path(__file__).parent / "drafts" / "genetics.tex").read_text()),
)


@settings(max_examples=60)
@given(st.dictionaries(st.integers(0, len(TOKENS) - 1), st.sampled_from(["", *TOKENS]), min_size=9))
def test_a_damaged_draft_gives_steps_or_a_clear_error(tmp_path_factory, changes):
    path = tmp_path_factory.getbasetemp() / "damaged.tex"
    path.write_text("".join(changes.get(index, token) for index, token in enumerate(TOKENS)))
    with contextlib.suppress(InputError):
        for claim in read_tex(path).claims:
            assert all(step.reason for step in claim.steps if isinstance(step, Unread))
            assert all(step.place.line > 0 for step in claim.steps)
