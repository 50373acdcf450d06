"""`gatheory report`: its files, its page and its failures."""

import csv
import json
import re
from dataclasses import replace
from html.parser import HTMLParser
from importlib.resources import files
from xml.etree import ElementTree

import matplotlib.image
import numpy as np
import pytest
from typer.testing import CliRunner

from gatheory import report as reporting
from gatheory.cli import app
from gatheory.crosschecks import Check
from gatheory.derive.reader import read_deriv
from gatheory.derive.verify import verify
from gatheory.report.miller_goldberg import approximation_errors
from gatheory.report.rendering import render
from gatheory.report.typesetting import Typesetter

FIGURES = [
    *(f"miller-goldberg-{name}" for name in ("figure1", "figure2", "approximations")),
    *(f"konfrst-{name}" for name in ("figure1", "figure2", "figure3", "traps")),
    "forecast",
]
TABLES = [
    *(f"miller-goldberg-{name}" for name in ("table1", "table2", "errors")),
    "konfrst-table1",
    "forecast-times",
]


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.found.append({"tag": tag, **dict(attrs)})

    def values(self, attribute):
        return [tag[attribute] for tag in self.found if attribute in tag]


@pytest.fixture(scope="module")
def written(built_in, tmp_path_factory):
    """The command's folder and JSON. It is handed the reports that the suite already has."""
    folder = tmp_path_factory.mktemp("report") / "new" / "földer"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reporting, "check_sources", lambda *_: list(built_in.values()))
        done = CliRunner().invoke(app, ["report", "-o", str(folder), "--json"])
    assert done.exit_code == 0, done.exception
    return folder, json.loads(done.stdout)


@pytest.fixture(scope="module")
def page(written):
    return (written[0] / "index.html").read_text(encoding="utf-8")


def table(written, name):
    with (written[0] / "tables" / f"{name}.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    return {key: [float(row[key]) for row in rows if row[key]] for key in rows[0]}


def test_it_writes_every_figure_and_table(written):
    folder, answer = written
    expected = [folder / "figures" / f"{name}.{end}" for name in FIGURES for end in ("svg", "png")]
    expected += [folder / "tables" / f"{name}.csv" for name in TABLES]
    assert sorted(answer["files"]) == sorted(map(str, expected))
    for name in FIGURES:
        assert matplotlib.image.imread(folder / "figures" / f"{name}.png").std() > 0.05
        assert ElementTree.parse(folder / "figures" / f"{name}.svg").getroot().tag.endswith("svg")


def test_the_page_loads_nothing_and_its_links_lead_somewhere(written, page):
    tags = Tags(page)
    assert "script" not in tags.values("tag")
    loaded = tags.values("src") + re.findall(r'url\("?([^)]*)', page)
    assert len(loaded) == len(FIGURES) + 1
    assert all(address.startswith("data:") for address in loaded)
    ids = tags.values("id")
    assert len(ids) == len(set(ids))
    for link in set(tags.values("href")) - {"data:,"}:
        assert link[1:] in ids if link.startswith("#") else (written[0] / link).is_file()


def test_the_page_typesets_every_step_and_lists_every_finding(written, page, built_in):
    results = [result for report in built_in.values() for result in report.results]
    assert {result.id for result in results} <= set(Tags(page).values("id"))
    assert page.count("<math") > sum(len(result.steps) for result in results)
    assert "\\frac" not in page
    assert page.count('"badge confirmed"') == 4
    assert page.count('"badge passed"') == len(written[1]["checks"]) > 30


def test_table_2_puts_printed_recomputed_and_simulated_side_by_side(written):
    columns = table(written, "miller-goldberg-table2")
    assert columns["equation 8 recomputed"] == [27.84, 38.60, 48.32, 63.29, 85.62]
    assert columns["equation 11 recomputed"] == [27.84, 41.45, 54.73, 77.31, 114.41]
    assert columns["equation 12 recomputed"] == [27.84, 37.10, 48.59, 68.63, 102.13]
    assert columns["equation 13 recomputed"] == [53.86, 58.45, 70.12, 90.31]
    assert columns["equation 13 mended"] == [41.33, 49.59, 63.86, 85.88]
    assert columns["GA simulated"] == pytest.approx(columns["GA printed"], abs=3)
    for equation in (11, 12, 13):
        slipped = np.multiply(columns[f"equation {equation} recomputed"], 0.5642 / 0.5462)
        assert columns[f"equation {equation} printed"] == pytest.approx(slipped, abs=0.06)


def test_both_tables_1(written):
    maxima = table(written, "miller-goldberg-table1")
    printed = maxima["expected maximum printed"]
    assert maxima["expected maximum recomputed"] == pytest.approx(printed, abs=5e-5)
    assert maxima["expected maximum simulated"] == pytest.approx(printed, abs=0.01)
    recomputed = table(written, "konfrst-table1")["equation 4 recomputed"]
    assert recomputed[:6] == [0.5565, 0.7568, 0.9064, 0.9679, 0.9894, 0.9966]


def test_the_forecast_is_closer_than_equation_8_at_every_setting(written):
    columns = table(written, "forecast-times")
    for group in ("one crossover", "two crossovers"):
        simulated = np.array(columns[f"{group} simulated"])
        papers, forecast = columns["equation 8 predicted"], columns[f"{group} forecast"]
        assert (abs(forecast - simulated) < abs(papers - simulated)).all()


def test_the_map_gives_each_shortcut_its_own_regime():
    errors = abs(approximation_errors(10_000, np.array([3, 50, 1000])))
    assert list(11 + errors[1:4].argmin(axis=0)) == [11, 12, 13]


def test_abbreviations_and_derived_names_are_stated_once_before_their_use():
    text = (
        "let x > 0\nclaim first:\n  x + x = 2*x\n"
        "def w = x^2\nclaim second:\n  Derivative(w, x) = ?v(x)\n"
        "claim third:\n  x*w = x^3\n"
    )
    report = verify(read_deriv(text))
    lefts = [
        [row.line.left.tex for row in Typesetter(report.document).result(result) if row.line.left]
        for result in report.results
    ]
    assert [len(found) for found in lefts] == [1, 2, 1]
    assert [tex[0] for tex in lefts[1]] == ["w", "v"]


def test_the_font_comes_with_its_licence_and_credit(page):
    assert (
        "LaTeX Project Public License"
        in (files(reporting) / "page" / "GUST-FONT-LICENSE.txt").read_text()
    )
    assert "Latin Modern Math" in page


def test_failures_are_marked_and_text_stays_text():
    report = verify(read_deriv("let x > 0\nclaim wrong:\n  x + 1\n  = x\n"))
    report.document = replace(report.document, title="<script>&")
    page = render([report], [Check("<b>", False, "1 < 2")], {})
    assert '"badge refuted"' in page
    assert '<span class="badge">false</span>' in page
    assert "at x = " in page
    assert '"badge failed"' in page
    assert "0 of 1 passed" in page
    assert not {"script", "b"} & set(Tags(page).values("tag"))


def test_a_failed_run_leaves_the_old_report_whole(tmp_path, monkeypatch):
    def fail():
        raise ValueError("no figure")

    (tmp_path / "index.html").write_text("old")
    first = reporting.miller_goldberg.table_1
    monkeypatch.setattr(reporting, "SECTIONS", {"Figures": (first, fail)})
    monkeypatch.setattr(reporting, "check_sources", lambda *_: [])
    with pytest.raises(ValueError, match="no figure"):
        reporting.write_report(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_file_in_the_folders_place_is_refused(tmp_path):
    (tmp_path / "taken").write_text("mine")
    done = CliRunner().invoke(app, ["report", "-o", str(tmp_path / "taken")])
    assert "cannot use" in str(done.exception)
    assert (tmp_path / "taken").read_text() == "mine"
