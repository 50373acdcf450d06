"""Find what the command line names: files, papers and the IDs of built-in results."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from importlib import resources
from pathlib import Path

from gatheory.derive.document import Claim, Document, InputError, Place
from gatheory.derive.reader import MAX_CHARACTERS, read_deriv
from gatheory.derive.results import Report
from gatheory.derive.verify import TIMEOUT, verify

PAPERS = ("miller-goldberg", "konfrst")
BUILT_IN = (*PAPERS, "extensions")
Selection = tuple[Document, set[str] | None]  # None selects every claim


def load(source: str | Path) -> Document:
    """A built-in document by its name, or a .deriv or .tex file."""
    if source in BUILT_IN:
        text = (
            resources.files("gatheory.derive.papers").joinpath(f"{source}.deriv").read_text("utf-8")
        )
        return replace(read_deriv(text, f"{source}.deriv"), name=str(source), built_in=True)
    path = Path(source)
    if not path.exists() or path.is_dir():
        raise InputError(
            f"{path} is {'a folder' if path.is_dir() else 'neither a file nor a built-in ID'}"
        )
    if path.suffix.lower() == ".tex":
        from gatheory.derive.latex import read_tex

        return read_tex(path)
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_deriv(file.read(MAX_CHARACTERS + 1), str(path))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            "this is not UTF-8 text: save the file as UTF-8", Place(str(path), line)
        ) from None


def select(sources: Sequence[str] | None) -> list[Selection]:
    chosen: dict[str, Selection] = {}
    for source in sources or PAPERS:
        paper, _, label = source.replace("š", "s").partition(":")
        if paper not in BUILT_IN or (source not in BUILT_IN and Path(source).is_file()):
            chosen[source] = load(source), None
            continue
        document, labels = chosen.get(paper) or (load(paper), set())
        known = [claim.label for claim in document.claims]
        if label and label not in known:
            like = get_close_matches(label, known, 1)
            advice = f"Did you mean {paper}:{like[0]}?" if like else "`gatheory show` lists them."
            raise InputError(f"there is no built-in result {source}. {advice}")
        chosen[paper] = document, labels | {label} if label and labels is not None else None
    return list(chosen.values())


def check_sources(
    sources: Sequence[str] | None,
    timeout: float = TIMEOUT,
    on_claim: Callable[[Claim], None] = lambda _: None,
) -> list[Report]:
    return [verify(document, timeout, labels, on_claim) for document, labels in select(sources)]
