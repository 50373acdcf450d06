"""Derive the papers' results again, and rewrite the files that are generated from them."""

from pathlib import Path

from gatheory.derive.codegen.built_in import generated_files
from gatheory.derive.sources import BUILT_IN, check_sources
from gatheory.files import write_whole

if __name__ == "__main__":
    for path, text in generated_files(check_sources(BUILT_IN, timeout=60)).items():
        write_whole(Path(__file__).resolve().parents[2] / path, text)
