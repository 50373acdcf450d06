"""The built-in derivations, as .deriv files."""
