"""Write the module behind gatheory.numeric to the path given."""

import sys
from pathlib import Path

from gatheory.derive.codegen.built_in import numeric_module
from gatheory.derive.sources import BUILT_IN, check_sources
from gatheory.files import write_whole

if __name__ == "__main__":
    write_whole(Path(sys.argv[1]), numeric_module(check_sources(BUILT_IN)))
