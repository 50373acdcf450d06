"""Run the named areas and print their rows; with none named, run all and rewrite the docs."""

import importlib
import re
import sys
from pathlib import Path

from benchmarks.harness import Row
from gatheory.files import write_whole

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs" / "benchmarks.md"
HEADER = (
    "| Feature | Interface | Time | Peer | Peer's time | Speed-up | Target |\n" + "|---" * 7 + "|"
)


def duration(seconds: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= scale:
            return f"{seconds / scale:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


def line(row: Row) -> str:
    peer = ["", ""]
    if row.peer_seconds is not None:
        peer = [duration(row.peer_seconds), f"{row.peer_seconds / row.seconds:,.1f}×"]
    cells = [row.feature, row.interface, duration(row.seconds), row.peer, *peer, row.target]
    return "| " + " | ".join(cells) + " |"


def main(named: list[str]) -> None:
    areas = named or sorted({path.stem for path in HERE.glob("[a-z]*.py")} - {"harness"})
    lines = [HEADER]
    print(HEADER)
    for area in areas:
        for row in importlib.import_module(f"benchmarks.{area}").rows():
            lines.append(line(row))
            print(lines[-1], flush=True)
    if not named:
        table = "\n".join(lines) + "\n"
        page = PAGE.read_text(encoding="utf-8")
        write_whole(PAGE, re.sub(r"(?m)^\| Feature .*\n(\|.*\n)*", lambda _: table, page))


if __name__ == "__main__":
    main(sys.argv[1:])
