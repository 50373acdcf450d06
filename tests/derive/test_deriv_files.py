"""The .deriv format: what it means, how people save it, and what they get wrong."""

import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gatheory.derive import InputError, assert_verified, check_file, worker
from gatheory.derive.parser import parse_expression
from gatheory.derive.reader import read_deriv
from gatheory.derive.verify import verify

EXAMPLES = Path(__file__).parents[2] / "examples"
NOTES = """\
# Résumé of the gain
let p in (0, 1)
let l > 0
let sigma "\\sigma_N" > 0
def v = l*p*(1 - p)
def gain(p, l, sigma) = v/sqrt(v + sigma^2)

claim rescaled:
  v/sqrt(v + sigma^2)
  = sqrt(v)/sqrt(1 + sigma^2/v)
  ~ v/sigma    as sigma -> oo

claim time:
  Integral(1/(x*(1 - x)), (x, 1/2, p))
  = ?    by antiderivative
  <= -log(p)
"""
SAVED = {
    "clean": lambda text: text,
    "CRLF and a byte-order mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace("  ", "\t"),
    "no indent or last newline": lambda text: text.replace("\n  ", "\n").rstrip(),
    "trailing and hard spaces": lambda text: text.replace("\n", "  \n").replace(" =", "\xa0="),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "pasted": lambda text: text.translate(str.maketrans({"*": "×", "~": "≈"}))
    .replace(" - ", " − ").replace("sigma^2", "σ²").replace("->", "→").replace("<=", "≤")
    .replace('"\\sigma_N"', "“\\sigma_N”"),
}  # fmt: skip


@pytest.mark.parametrize("saved", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    path = tmp_path / "notes.deriv"
    path.write_bytes(SAVED[saved](NOTES).encode())
    steps = [step for result in check_file(path).results for step in result.steps]
    assert [(step.line, step.verdict) for step in steps] == [
        (10, "proved"), (11, "proved"), (15, "proved"), (16, "refuted"),
    ]  # fmt: skip
    assert steps[2].read_as.endswith("= log(p/(1 - p))")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    path = tmp_path / "notes.deriv"
    path.write_text(NOTES, encoding)
    with pytest.raises(InputError, match=r"notes\.deriv:1: this is not UTF-8"):
        check_file(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = x", "1:1: expected `let`, `def`"),
        ("claim a:\n  (x + 1 = x", "2:10: expected '\\)'"),
        ("claim a:\n  x = (x + 1", "2:7: this '\\(' is never closed"),
        ("claim a:\n  x + 1", "2:7: expected an operator, or a relation"),
        ("claim a:\nclaim b:\n  x = x", "1:1: claim a has no steps"),
        ("claim a: x = x\nclaim a: x = x", "2:1: the label a is used twice"),
        ("claim a: 1/2x = x", "1:13: a product after / or \\^ is ambiguous"),
        ("claim a: cos^2(x) <= 1", "1:15: cos\\^2\\(...\\) is ambiguous"),
        ("claim a: 5!=121", "1:11: is this n! = or n != "),
        ("claim a: n!=n*(n - 1)!", "1:11: is this n! = or n != "),
        ("claim a: x = x by magic", "1:19: expected 'algebra' or"),
        ("def f(x) = x\nclaim a: f(1, 2) = 1", "2:10: f takes 1 argument"),
        ("def f(x) = f(x)", "1:12: unknown function f"),
        ("let x > 0\ndef x = 2", "2:1: x is used above as a variable"),
        ("claim a: x = 0,5", "1:15: expected an operator or the end"),
        ("claim a: x = $x$", "1:14: unexpected character '\\$'"),
        ("let x > 1\nlet y > 0\nlet x < 0", "3:1: the givens contradict each other"),
    ],
)
def test_an_error_names_its_cause_and_place(text, message):
    with pytest.raises(InputError, match=f"<text>:{message}"):
        verify(read_deriv(text))


def test_what_is_assumed_is_listed_by_all_that_follows():
    report = verify(
        read_deriv(
            "assume total: p + q = 1\n"
            "claim product: p*q = ?mixed(p, q) = p - p^2\n"
            "claim bound: mixed(p, q) <= 1/4\n"
            "claim apart: x + x = 2*x\n"
            "claim leap:\n  exp(x) = 1 + x  by assumption\n  >= x"
        )
    )
    assert [r.verdict for r in report.results] == ["assumed", *["proved"] * 4]
    assert set(report["bound"].rests_on) == {"total", "product"}
    assert report["apart"].rests_on == ()
    assert report["leap"].rests_on == ("the step on line 6",)


def test_nothing_is_built_on_a_result_that_was_not_derived():
    text = "claim a: ?f(x) + sin(x) < 2\nclaim b: f(x) = f(x)"
    assert [result.verdict for result in verify(read_deriv(text)).results] == ["undecided"] * 2


@pytest.mark.parametrize(
    ("printed", "slip", "confirmed"),
    [("6.2", "3.1", True), ("6.2", "3.3", False), ("6.28", "3.14", False)],
)
def test_an_erratum_needs_a_false_value_and_its_true_cause(printed, slip, confirmed):
    text = f'erratum e "rounded":\n  given c = pi\n  slip c = {slip}\n  2*c ~ {printed}0'
    (erratum,) = verify(read_deriv(text.replace("6.280", "6.28"))).errata
    assert erratum.confirmed == confirmed


def test_each_step_is_one_request_however_long_the_file(monkeypatch):
    requests, run = [], worker.run
    monkeypatch.setattr(worker, "run", lambda *a, **k: requests.append(a) or run(*a, **k))
    claims = (f"let x{i} > 0\nclaim c{i}: sqrt(x{i}^2) = x{i}\n" for i in range(40))
    assert verify(read_deriv("".join(claims))).verdict == "proved"
    assert len(requests) == 2 * 40  # the step, and its new given


@pytest.mark.parametrize("name", ["kimura.deriv", "takeover.deriv"])
def test_the_examples_are_proved(name):
    assert assert_verified(EXAMPLES / name, strict=True, timeout=60).verdict == "proved"


PIECES = st.sampled_from(
    ["x", "y", "2", "0.5", "pi", "+", "-", "*", "/", "^", "(", ")", "sin(", "!", "|", "√", "²", " "]
)


@settings(max_examples=1500)
@given(st.lists(PIECES, min_size=1, max_size=9).map("".join))
def test_what_is_printed_reads_back_as_it_was_read(text):
    try:
        printed = str(parse_expression(text))
    except InputError:
        return
    assert str(parse_expression(printed)) == printed
