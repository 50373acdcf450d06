"""Count verdicts on labelled claims: python -m benchmarks.accuracy.claims [FILE ...]

A file is in the form of tests/derive/claims.txt, or is JSON lines with claim, given and truth.
"""

import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from gatheory.derive import check

HERE = Path(__file__).parent
OURS = [HERE.parents[1] / "tests" / "derive" / "claims.txt", HERE / "hard_claims.txt"]


def claims_in(path: Path) -> Iterator[tuple[bool, str, list[str]]]:
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("{"):
            row = json.loads(line)
            yield row["truth"], row["claim"], row["given"]
        elif line and not line.startswith("#"):
            truth, text = line.split(maxsplit=1)
            claim, *givens = text.split("; ")
            yield truth == "true", claim, givens


def main(paths: list[Path]) -> None:
    counts: Counter[tuple[bool, str]] = Counter()
    seconds = []
    for truth, claim, givens in (row for path in paths for row in claims_in(path)):
        started = time.perf_counter()
        verdict = check(claim, givens).verdict
        seconds.append(time.perf_counter() - started)
        counts[truth, verdict] += 1
        if verdict != ("proved" if truth else "refuted"):
            print(f"{verdict}, and {str(truth).lower()}: {claim}", *givens, sep="; ")
    for (truth, verdict), count in sorted(counts.items()):
        print(f"{str(truth).lower():5} {verdict:9} {count}")
    print(f"median {statistics.median(seconds):.3f} s, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or OURS)
