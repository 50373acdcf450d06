"""`gatheory codegen`, as users run it."""

import json
import runpy
import sys

import pytest

from gatheory.cli import main

FILE = """\
let x in (0, 700]
# The chance of at least one event.
def some(x) = 1 - exp(-x)
def scale = 2
claim area:
  Integral(scale*t, (t, 0, x)) = ?square(x)
"""


@pytest.fixture
def codegen(tmp_path, monkeypatch, capsys):
    """Gives the exit code, the output and the messages."""
    monkeypatch.chdir(tmp_path)

    def command(*words, file=FILE):
        (tmp_path / "mine.deriv").write_bytes(file.encode())
        monkeypatch.setattr(sys, "argv", ["gatheory", "codegen", *words])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return command


def names(printed):
    return [record["name"] for record in json.loads(printed)["functions"]]


def test_a_file_becomes_a_standalone_module(codegen, tmp_path):
    assert codegen("mine.deriv", "-o", "mine.py") == (0, "", "")
    module = runpy.run_path("mine.py")
    assert (module["some"](1e-20), module["square"](3)) == (1e-20, 9)
    assert module["some"].__doc__.startswith("The chance of at least one event.")
    assert "import gatheory" not in (code := (tmp_path / "mine.py").read_text())
    assert "sympy" not in code


def test_output_is_the_same_each_time_and_however_the_file_was_saved(codegen):
    saved = "\ufeff" + FILE.replace("\n", "\r\n").replace("1 - exp", "1 − exp")
    assert codegen("mine.deriv", "--target", "c") == codegen("mine.deriv", "--target=c", file=saved)


def test_ids_choose_functions(codegen):
    assert names(codegen("konfrst:4", "miller-goldberg:9", "--json")[1]) == [
        "success_probability",
        "convergence_time",
    ]
    everything = names(codegen("--json")[1])
    assert {"expected_max", "mu4", "time_to_proportion", "ruin_population"} <= set(everything)


def test_json_states_the_error(codegen):
    printed = json.loads(codegen("mine.deriv", "--json")[1])
    some = printed["functions"][0]
    assert (some["arguments"], some["domain"]) == (["x"], "x in (0, 700]")
    assert some["error"] < 1e-15
    assert "def some(" in printed["code"]


def test_a_folder_gets_one_matlab_file_for_each_function(codegen, tool, tmp_path):
    assert "is a folder" in codegen("mine.deriv", "-o", ".")[2]
    assert codegen("mine.deriv", "--target", "octave", "-o", ".")[0] == 0
    assert sorted(file.name for file in tmp_path.glob("*.m")) == ["some.m", "square.m"]
    assert tool("octave-cli", "--norc", "--eval", "printf('%g', some(1e-20))") == "1e-20"


def test_an_authors_form_is_used_only_if_it_is_proved(codegen):
    file = (
        "let x in [0, 1]\ndef f(x) = 1 - cos(x)\nclaim form:\n  f(x) = {}*sin(x)^2/(1 + cos(x))\n"
    )
    _, printed, messages = codegen("mine.deriv", "--json", file=file.format(1))
    assert "1 + cos(x)" in json.loads(printed)["functions"][0]["computed_as"]
    assert not messages
    _, printed, messages = codegen("mine.deriv", "--json", file=file.format("(1 + 1e-18)"))
    assert "1 + cos(x)" not in json.loads(printed)["functions"][0]["computed_as"]
    assert "mine.deriv:2" in messages
    assert "could not prove" in messages


def test_a_def_that_cannot_be_generated_as_it_stands_is_reported(codegen):
    file = "let a > 0\ndef f(x) = a*x\ndef g(x) = Integral(sin(sin(t)), (t, 0, x))\n"
    code, printed, messages = codegen("mine.deriv", "--json", file=file)
    assert code == 0
    assert [record["arguments"] for record in json.loads(printed)["functions"]] == [["x", "a"]]
    assert "f also takes a" in messages
    assert "g is left out, as no closed form" in messages


@pytest.mark.parametrize(
    ("words", "file", "message"),
    [
        (["absent.deriv"], FILE, "absent.deriv"),
        (["konfrst:44"], FILE, "konfrst:4?"),
        (["miller-goldberg:table2"], FILE, "gives no function"),
        (["mine.deriv"], "def a = 1\n", "nothing to generate"),
        (["mine.deriv"], "def f(x) = x\ndef g(x) = x*y\n", "mine.deriv:2"),
        (["mine.deriv", "--target", "c"], "let x > 2\ndef f(x) = zeta(x)\n", "no zeta"),
        (["mine.deriv", "miller-goldberg:3"], "def gain(x) = x\n", "gain is defined twice"),
    ],
)
def test_bad_input_leaves_the_output_file_whole(words, file, message, codegen, tmp_path):
    (tmp_path / "out").write_text("earlier work")
    code, _, messages = codegen(*words, "-o", "out", file=file)
    assert code == 2
    assert message in messages
    assert (tmp_path / "out").read_text() == "earlier work"


@pytest.mark.parametrize("words", [["mine.deriv"], ["konfrst:4"]])
def test_a_derivation_is_never_overwritten(words, codegen, tmp_path):
    assert codegen(*words, "-o", "mine.deriv")[0] == 2
    assert (tmp_path / "mine.deriv").read_text() == FILE


def test_the_output_chooses_the_language(codegen, tmp_path):
    codegen("konfrst:4", "-o", "ruin.c")
    assert "#include <math.h>" in (tmp_path / "ruin.c").read_text()
    codegen("konfrst:4", "--target", "octave", "-o", "new/")
    assert (tmp_path / "new" / "success_probability.m").is_file()
