"""Every example in the manual runs."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gatheory.derive.reader import read_deriv
from gatheory.derive.verify import verify

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.fixture
def run(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return python


@pages_with("python")
def test_python_examples(page, run):
    done = run("-c", "\n".join(blocks(page, "python")))
    assert done.returncode == 0, done.stderr


@pages_with("console")
def test_commands_print_what_is_shown(page, run):
    for example in re.split(r"(?m)^\$ gatheory ", "".join(blocks(page, "console")))[1:]:
        command, *shown = example.splitlines()
        done = run("-m", "gatheory", *shlex.split(command, comments=True))
        assert done.returncode == int("refuted" in done.stdout), done.stdout + done.stderr
        for line in shown:
            assert line.strip() == "..." or line.split() in map(str.split, done.stdout.splitlines())


@pages_with("deriv")
def test_derivations_are_proved(page):
    for text in blocks(page, "deriv"):
        assert verify(read_deriv(text), timeout=60).verdict in ("proved", "assumed")


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target


def test_the_kernel_is_no_larger_than_stated():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    stated = int(re.search(r"under ([\d,]+) lines", page)[1].replace(",", ""))
    files = (ROOT / "derive" / "kernel").glob("*.py")
    assert sum(len(path.read_text("utf-8").splitlines()) for path in files) < stated
