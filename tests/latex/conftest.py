import os
import re
import shutil
import subprocess

import pytest

from gatheory.derive.latex import read_tex


@pytest.fixture
def read(tmp_path):
    """Read LaTeX text as a file."""

    def read(text):
        path = tmp_path / "draft.tex"
        path.write_text(text, encoding="utf-8")
        return read_tex(path)

    return read


@pytest.fixture
def steps(read):
    return lambda text: [step for claim in read(text).claims for step in claim.steps]


@pytest.fixture
def compile_cleanly(tmp_path):
    """Run pdflatex, and fail on any error, overfull line or missing letter."""
    if not shutil.which("pdflatex"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pdflatex is not installed")

    def compile_cleanly(text):
        assert text.isascii()
        if needs := re.match("% Needs (.*)", text):  # a fragment
            preamble = rf"\documentclass[11pt]{{article}}{needs[1]}\begin{{document}}"
            text = f"{preamble}\n{text}\\end{{document}}"
        (tmp_path / "out.tex").write_text(text)
        command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "out.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
        log = (tmp_path / "out.log").read_text(errors="replace")
        faults = r"^(?:!|Overfull \\hbox|Missing character|LaTeX Warning: .*multiply).*\n.*\n.*"
        assert not re.findall(faults, log, re.MULTILINE)
        assert done.returncode == 0

    return compile_cleanly
