"""Read, derive and check mathematics; write it as LaTeX and as code."""
