"""`gatheory verify`."""

from typing import TYPE_CHECKING, Annotated

import typer

from gatheory.cli.common import Json, Sources, Timeout, print_json, progress

if TYPE_CHECKING:
    from gatheory.crosschecks import Check
    from gatheory.derive.results import Report


def verify(
    sources: Sources = None,
    claim: Annotated[str | None, typer.Option(metavar="TEXT", help="One claim to check.")] = None,
    given: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="A condition for --claim. May be repeated."),
    ] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 3 if a step is only supported.")
    ] = False,
    timeout: Timeout = 10.0,
    json: Json = False,
) -> None:
    """Check derivations: the two papers, your own files, or one claim.

    Exit code: 0 all is well, 1 refuted or a cross-check failed, 2 bad input, 3 undecided or unread.

    Example: gatheory verify --claim "sqrt(x^2) = x" --given "x > 0"
    """
    from gatheory.cli.verdicts import as_json, print_verdicts
    from gatheory.crosschecks import checks_for
    from gatheory.derive.api import claim_document
    from gatheory.derive.sources import select
    from gatheory.derive.verify import verify as verify_document

    if given and claim is None:
        raise ValueError("--given goes with --claim; in a file, write `let x > 0`")
    chosen = select(sources) if sources or claim is None else []
    for document, _ in chosen:
        if not (document.claims or document.definitions):
            raise ValueError(f"{document.name} holds nothing to check")
    if claim is not None:
        chosen.append((claim_document(claim, given or ()), None))
    with progress() as bar:
        task = bar.add_task("Deriving", total=sum(len(document.claims) for document, _ in chosen))
        reports = [
            verify_document(d, timeout, labels, lambda _: bar.advance(task)) for d, labels in chosen
        ]
        checks = [check() for check in bar.track(checks_for(reports), description="Cross-checking")]
    if json:
        print_json(as_json(reports) | {"checks": [check.as_json() for check in checks]})
    else:
        print_verdicts(reports, checks)
    raise typer.Exit(exit_code(reports, checks, strict))


def exit_code(reports: list["Report"], checks: list["Check"], strict: bool) -> int:
    verdicts = {report.verdict for report in reports}
    if "refuted" in verdicts or not all(check.passed for check in checks):
        return 1
    return 3 if verdicts & {"undecided", "unread"} or (strict and "supported" in verdicts) else 0
