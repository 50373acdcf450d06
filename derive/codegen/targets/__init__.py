"""One module for each language. Each has `render(functions, origin)`, which gives a whole file."""
