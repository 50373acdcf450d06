"""`gatheory show`."""

from typing import Annotated

import typer

from gatheory.cli.common import Json, Timeout, console, print_json


def show(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="ID | FILE", help="A built-in ID, or a file. Default: list the IDs."
        ),
    ] = None,
    timeout: Timeout = 10.0,
    json: Json = False,
) -> None:
    """Print a derivation step by step, as it was read, or list the built-in results.

    Example: gatheory show miller-goldberg:8
    """
    from gatheory.cli.verdicts import as_json, plain_table, print_derivation, print_errata
    from gatheory.derive.sources import BUILT_IN, check_sources, load

    if source is None:
        rows = [
            {"id": document.id_of(claim.label), "kind": claim.kind, "title": claim.title}
            for document in map(load, BUILT_IN)
            for claim in document.claims
        ]
        if json:
            print_json({"results": rows})
            return
        table = plain_table("ID", "Kind", "What it is")
        for row in rows:
            table.add_row(*row.values())
        console().print(table)
        return
    (report,) = check_sources([source], timeout)
    if json:
        print_json(as_json([report]))
        return
    for result in report.results:
        print_derivation(result, report.document)
    print_errata(report.errata)
