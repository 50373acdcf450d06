"""The page: one HTML file that holds its own figures, style and font."""

import base64
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import groupby

import jinja2

from gatheory.crosschecks import Check
from gatheory.derive.results import Report
from gatheory.report.exhibits import Exhibit, Plot, Table
from gatheory.report.typesetting import Typesetter


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def column_groups(table: Table) -> list[tuple[str, int]]:
    runs = groupby(column.group for column in table.columns)
    return [(group, len(list(columns))) for group, columns in runs]


def summary(reports: Sequence[Report], checks: Sequence[Check]) -> str:
    verdicts = Counter(result.verdict for report in reports for result in report.results)
    errata = [erratum.confirmed for report in reports for erratum in report.errata]
    counts = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    return (
        f"Results: {counts}. Errata: {sum(errata)} of {len(errata)} confirmed. "
        f"Cross-checks: {sum(check.passed for check in checks)} of {len(checks)} passed."
    )


def render(
    reports: Sequence[Report], checks: Sequence[Check], exhibits: Mapping[str, Sequence[Exhibit]]
) -> str:
    """`exhibits` are listed under the headings of their sections."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "page"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"data_uri": data_uri, "column_groups": column_groups}
    templates.tests["plot"] = lambda exhibit: isinstance(exhibit, Plot)
    return templates.get_template("index.html").render(
        summary=summary(reports, checks),
        documents=[(report, Typesetter(report.document)) for report in reports],
        anchors={result.id for report in reports for result in report.results},
        checks=checks,
        exhibits=exhibits,
        font=files(__package__).joinpath("page", "math.woff2").read_bytes(),
    )
